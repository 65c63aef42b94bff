#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "tank/geometry/geometry.hpp"
#include "tank/particles/blocks.hpp"

namespace alluvium::fluid {

/// All that the particles keep from one step to the next, in the tank's frame. Their order changes
/// with every sort.
struct Particles {
  std::vector<Record> position;   ///< The fourth number is 0.
  std::vector<Record> velocity;   ///< The fourth number is 0.
  std::vector<float> pressure;    ///< Of the last step, over the rest density: m²/s².
  std::vector<float> warm_start;  ///< A running mean of the pressure: a solve's first guess.
  std::vector<float> density;     ///< As the solver last saw it, over the rest density.
  std::vector<std::uint32_t> id;
  std::vector<std::uint8_t> substance;

  /// A number for each particle, by its name in a save.
  struct Channel {
    std::string_view name;
    std::vector<float> Particles::* values;
  };
  static constexpr Channel pressures{"pressure", &Particles::pressure};
  static constexpr Channel warm_starts{"warm_start", &Particles::warm_start};
  static constexpr Channel densities{"density", &Particles::density};

  [[nodiscard]] int size() const { return static_cast<int>(id.size()); }
  [[nodiscard]] std::size_t bytes() const {
    return bytes_of(position, velocity, pressure, warm_start, density, id, substance);
  }

  void add(const Vec3& at, const Vec3& moving, std::uint32_t new_id, std::uint8_t made_of = 0) {
    position.emplace_back(at, 0);
    velocity.emplace_back(moving, 0);
    pressure.push_back(0);
    warm_start.push_back(0);
    density.push_back(1);
    id.push_back(new_id);
    substance.push_back(made_of);
  }

  void resize(std::size_t count) {
    position.resize(count);
    velocity.resize(count);
    pressure.resize(count);
    warm_start.resize(count);
    density.resize(count);
    id.resize(count);
    substance.resize(count);
  }

  void copy(int to, const Particles& other, std::uint32_t from) {
    position[to] = other.position[from];
    velocity[to] = other.velocity[from];
    pressure[to] = other.pressure[from];
    warm_start[to] = other.warm_start[from];
    density[to] = other.density[from];
    id[to] = other.id[from];
    substance[to] = other.substance[from];
  }

  /// Becomes `other`, in a new order.
  void gather(const Particles& other, std::span<const std::uint32_t> order, ThreadPool& pool) {
    resize(order.size());
    for_each_block(pool, size(), [&](Block block, int) {
      for (int i = block.first; i < block.end; ++i) copy(i, other, order[i]);
    });
  }
};

}  // namespace alluvium::fluid
