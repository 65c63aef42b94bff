#pragma once

#include <array>
#include <span>

#include "core/bits.hpp"
#include "tank/colliders/obstacle.hpp"

namespace alluvium::fluid {

/// Finds the few of many obstacles that may be near a place. The tank is cut into slabs along each
/// axis, and each has a bit for every obstacle in it. Every 64th obstacle shares a bit.
class Slabs {
 public:
  void sort(const Vec3& tank, std::span<const Obstacle> obstacles) {
    scale_ = static_cast<float>(count) / tank;
    masks_ = {};
    for (std::size_t k = 0; k < obstacles.size(); ++k) {
      const Vec3 reach = obstacles[k].extent + obstacles[k].radius;
      const glm::ivec3 first = slab_of(obstacles[k].middle - reach);
      const glm::ivec3 last = slab_of(obstacles[k].middle + reach);
      for (int axis = 0; axis < 3; ++axis) {
        for (int slab = first[axis]; slab <= last[axis]; ++slab)
          masks_[axis][slab] |= std::uint64_t{1} << (k % 64);
      }
    }
  }

  [[nodiscard]] std::uint64_t find(const Vec3& low, const Vec3& high) const {
    const glm::ivec3 first = slab_of(low);
    const glm::ivec3 last = slab_of(high);
    std::uint64_t found = ~std::uint64_t{0};
    for (const int axis : {1, 0, 2}) {
      std::uint64_t any = 0;
      for (int slab = first[axis]; slab <= last[axis]; ++slab) any |= masks_[axis][slab];
      found &= any;
      if (found == 0) break;
    }
    return found;
  }

 private:
  static constexpr int count = 32;

  [[nodiscard]] glm::ivec3 slab_of(const Vec3& point) const {
    // In this order, what is not a number gives 0.
    return glm::min(Vec3(count - 1), glm::max(Vec3(0), point * scale_));
  }

  Vec3 scale_{0};
  std::array<std::array<std::uint64_t, count>, 3> masks_{};
};

}  // namespace alluvium::fluid
