#pragma once

#include <atomic>
#include <memory>

#include "solvers/mpm/surfaces.hpp"
#include "solvers/mpm/transfer.hpp"

namespace alluvium::fluid::mpm {

/// The first two are the phases.
enum class Channel : std::uint8_t { grains, water, pores };

/// What a node holds, once the walls have been folded in.
struct Load {
  Vec3 grain_velocity{0};
  float density = 0;  ///< Of loose grains, in kg/m³ of the cell.
  Vec3 water_velocity{0};
  float water = 0;  ///< This and the next three are shares of the cell.
  float solid = 0;
  float fixed = 0;
  float packing = 0;   ///< What the grains would fill, as they were at the start.
  float fineness = 0;  ///< 1 / the size of a grain.
  float grip = 0;      ///< The speed that the walls' friction can take from the grains.
  /// For each phase, a bit for each side of the tank that holds it back.
  std::array<std::uint8_t, 2> held{};
};

/// The nodes as the particles on one side of a thin solid have them.
struct Layer {
  alignas(64) std::array<PerNode<Sum>, 3> sums{};  ///< By channel. They are zero between steps.
  std::array<PerNode<Record>, 2> velocity{};       ///< These two as `Handed` has them.
  PerNode<Wetness> wetness{};
};

/// What a node's neighbours read of it, where there is water.
struct Waters {
  /// The flow of water and of the grains under it, and their share of the cell. That is −1 in a
  /// solid.
  PerNode<Record> flow{};
  PerNode<float> solid{};
  PerNode<float> pressure{};  ///< Over the water's density, from `surface_head`.
  PerNode<Load> loads{};
  PerNode<std::uint8_t> shut{};  ///< A bit for each side on which the next node is out of reach.
  std::uint64_t occupied = 0;
};

/// What a brick's nodes have done to a body.
struct BodyLoad {
  int body;
  Recoil recoil;
  Wetting wetting;
};

/// 4 × 4 × 4 nodes. There are bricks only around particles.
struct Brick {
  Site first{0};
  Layer own;
  std::unique_ptr<Layer> twin;  ///< Once a thin solid has been near.
  std::unique_ptr<Waters> waters;
  std::unique_ptr<PerNode<Surface>> surfaces;  ///< While a solid is near.
  bool is_split = false;                       ///< A thin one is.
  bool knows_surfaces = false;                 ///< And none of them can move.
  std::array<const Brick*, 6> next{};          ///< By side. They may be null.

  std::atomic_flag busy;  ///< Sums are being added.
  unsigned channels = 0;  ///< A bit for each that has had any in this step.

  std::vector<BodyLoad> body_loads;
  float energy = 0;         ///< The most for a kilogram, where it is dense.
  std::int64_t excess = 0;  ///< The sum of each node's water times its overfilling, in mass units.

  [[nodiscard]] bool has(Channel channel) const {
    return (channels >> static_cast<unsigned>(channel) & 1) != 0;
  }
};

}  // namespace alluvium::fluid::mpm
