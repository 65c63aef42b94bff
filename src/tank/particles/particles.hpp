#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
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
  /// What `mpm` keeps besides: see its transfer.hpp. All zeros is a particle that is at ease.
  std::array<std::vector<Record>, 4> matter;
  bool has_matter = false;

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
    return bytes_of(position, velocity, pressure, warm_start, density, id, substance) +
           (matter.size() * bytes_of(matter[0]));
  }

  void add(const Vec3& at, const Vec3& moving, std::uint32_t new_id, std::uint8_t made_of = 0) {
    position.emplace_back(at, 0);
    velocity.emplace_back(moving, 0);
    pressure.push_back(0);
    warm_start.push_back(0);
    density.push_back(1);
    id.push_back(new_id);
    substance.push_back(made_of);
    resize_matter();
  }

  void resize(std::size_t count) {
    position.resize(count);
    velocity.resize(count);
    pressure.resize(count);
    warm_start.resize(count);
    density.resize(count);
    id.resize(count);
    substance.resize(count);
    resize_matter();
  }

  void keep_matter(bool keeps) {
    has_matter = keeps;
    if (!keeps) matter = {};
    resize_matter();
  }

  void copy(int to, const Particles& other, std::uint32_t from) {
    position[to] = other.position[from];
    velocity[to] = other.velocity[from];
    pressure[to] = other.pressure[from];
    warm_start[to] = other.warm_start[from];
    density[to] = other.density[from];
    id[to] = other.id[from];
    substance[to] = other.substance[from];
    for (std::size_t k = 0; has_matter && k < matter.size(); ++k)
      matter[k][to] = other.matter[k][from];
  }

  /// Becomes `other`, in a new order.
  void gather(const Particles& other, std::span<const std::uint32_t> order, ThreadPool& pool) {
    has_matter = other.has_matter;
    resize(order.size());
    for_each_block(pool, size(), [&](Block block, int) {
      for (int i = block.first; i < block.end; ++i) copy(i, other, order[i]);
    });
  }

  [[nodiscard]] std::vector<std::uint32_t> order_of_ids() const {
    std::vector<std::uint32_t> order(id.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::uint32_t i) { return id[i]; });
    return order;
  }

 private:
  void resize_matter() {
    for (std::size_t k = 0; has_matter && k < matter.size(); ++k) matter[k].resize(id.size());
  }
};

}  // namespace alluvium::fluid
