#pragma once

#include "solvers/mpm/tuning.hpp"

// The vector passes between particles and nodes: quadratic splines, with an affine velocity around
// each particle (Jiang et al., 2015; Hu et al., 2018).
//
// The first three records of `Particles::matter` are how the velocity changes over a cell along x,
// y and z. Their fourth numbers are the moisture, how much it has been packed, and the xx of the
// stress's deviator; the last record is its yy, xy, yz and zx. `Particles::density` is over that
// at the start, and `Particles::warm_start` is the moisture plus the share of its pores that is
// full; for water, it is the packing of the grains around it.

namespace alluvium::fluid::mpm {

inline constexpr int tile_side = 8;
inline constexpr int tile_size = tile_side * tile_side * tile_side;

/// A momentum and a mass.
using Sum = glm::ivec4;

/// The nodes around some particles, with x running fastest; and then their twins, which stand in
/// for them behind a thin solid.
template <class T>
struct alignas(64) Tile : std::array<T, std::size_t{2} * tile_size> {};

[[nodiscard]] constexpr int tile_index(int x, int y, int z) {
  return x + (tile_side * (y + (tile_side * z)));
}

/// For each node of a tile, the back of a thin solid: a normal and a distance, in cells. A particle
/// behind that takes the twin.
using Backs = std::array<std::array<float, tile_size + 1>, 4>;

/// Particles of one substance, all of whose nodes are in one tile.
struct Batch {
  Particles& particles;
  int first;
  int end;
  Site corner;  ///< The tile's first node.
  Site low;     ///< The nodes that they reach are from the one to the other, in the tile.
  Site high;
  const Tuning& tuning;
  const Rule& rule;
  /// For each particle, a bit for each of its 27 nodes that is hidden; or null.
  std::uint32_t* hidden;
};

struct Wetness {
  float soaked = 0;  ///< The share of the pores that is full.
  float packing = 0;
  float gauge = 0;  ///< The water's pressure, over its density.
};

/// What a node hands back.
struct Handed {
  /// With the packing for grains, and with the roughness for water: how much fuller the node is
  /// than those around it.
  const Tile<Record>& velocity;
  const Tile<Wetness>* wetness;  ///< Null if there is no water.
  Vec3 room;                     ///< The tank, at the end of the step.
};

/// Nodes of one brick that have only dry, plain grains, and feel nothing but gravity.
struct OpenNodes {
  std::uint64_t nodes;  ///< A bit for each. The others hand back zeros.
  const PerNode<Sum>& sums;
  PerNode<Record>& handed;
  float height;  ///< Of the brick's first node, times gravity.
};

/// What `gather` has found.
struct Moved {
  float fastest = 0;  ///< The highest squared speed.
  Vec3 low{0};        ///< A box around the particles.
  Vec3 high{0};
  std::size_t crushed = 0;  ///< Particles that are near `most_squeeze`.
};

/// Every instruction set computes the same bytes.
struct Transfers {
  void (*find_hidden)(const Batch&, const Backs&);
  /// Adds mass, momentum and the impulse of the stress. `spare` is all zeros, and is left so.
  void (*scatter)(const Batch&, Tile<Sum>&, Tile<Sum>& spare);
  /// Adds `Rule::pores`.
  void (*scatter_pores)(const Batch&, Tile<Sum>&);
  /// Moves the particles, and gives them their next stress.
  Moved (*gather)(const Batch&, const Handed&);
  /// Only moves them, down the slope of the nodes' fourth number.
  void (*slide)(const Batch&, const Handed&);
  /// Returns the most energy of a dense node.
  float (*move_open)(const OpenNodes&, const Tuning&);
};

/// By the name of some `Kernels`.
[[nodiscard]] const Transfers& find_transfers(std::string_view name);

}  // namespace alluvium::fluid::mpm
