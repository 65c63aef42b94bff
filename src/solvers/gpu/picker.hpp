#pragma once

#include <vector>

#include "gpu/gpu.hpp"
#include "solvers/solver.hpp"

namespace alluvium::fluid_gpu {

/// Fetches just the particles in a box.
class Picker {
 public:
  struct Picked {
    fluid::Record position;
    fluid::Record velocity;
    std::uint32_t id;
    std::array<std::uint32_t, 3> padding;
  };

  /// `particles` must have the `positions`, `velocities` and `ids`.
  Picker(gpu::Device& device, const gpu::Resources& particles);

  /// Of the first so many slots, in the order of their ids.
  [[nodiscard]] std::vector<Picked> pick(const fluid::Surround& box, const fluid::Period& period,
                                         std::uint32_t slots);

 private:
  void make_room(std::size_t particles);

  gpu::Device& device_;
  gpu::Resources resources_;
  gpu::Stage stage_;
};

}  // namespace alluvium::fluid_gpu
