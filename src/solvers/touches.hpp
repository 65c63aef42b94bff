#pragma once

#include <vector>

#include "tank/bodies/bodies.hpp"
#include "tank/particles/blocks.hpp"

namespace alluvium::fluid {

/// A particle that a body adds to the density of.
struct Touch {
  int particle;
  int body;
  Record share;  ///< Its gradient, and itself.
  Vec3 arm;

  /// What the body gets from a pressure impulse of 1 at the particle.
  [[nodiscard]] Screw push() const { return Screw::of(Point(share), arm); }
};

/// By block, and within one by particle. Sums go in this order, so threads never show in them.
class Touches {
 public:
  void reset(int particles) {
    blocks_.resize(divide_up(particles, block_size));
    for (std::vector<Touch>& block : blocks_) block.clear();
  }

  /// As `Solids::share`, and keeps the bodies' parts.
  Record share(Block block, int particle, const Vec3& point, const Solids& solids,
               const WallProfile& profile) {
    return solids.share(point, profile, [&](int body, const Record& own) {
      blocks_[block.index].push_back({particle, body, own, point - solids.bodies()[body].pivot});
    });
  }

  [[nodiscard]] std::span<const Touch> in(Block block) const { return blocks_[block.index]; }
  /// Those at the front of `rest` that are this particle's, which are taken off it.
  [[nodiscard]] static std::span<const Touch> take(std::span<const Touch>& rest, int particle) {
    std::size_t count = 0;
    while (count < rest.size() && rest[count].particle == particle) ++count;
    const auto own = rest.first(count);
    rest = rest.subspan(count);
    return own;
  }

  /// For each body, the sum of its pushes, each times `strength(touch)`.
  template <class Strength>
  [[nodiscard]] std::vector<Screw> sum(int bodies, const Strength& strength) const {
    std::vector<Screw> sums(bodies);
    for (const std::vector<Touch>& block : blocks_) {
      for (const Touch& touch : block) sums[touch.body] += strength(touch) * touch.push();
    }
    return sums;
  }

  [[nodiscard]] std::vector<Wetting> wettings(int bodies, std::span<const float> pressure) const {
    std::vector<Wetting> sums(bodies);
    for (const std::vector<Touch>& block : blocks_) {
      for (const Touch& touch : block)
        sums[touch.body].add(touch.share, touch.arm, pressure[touch.particle]);
    }
    return sums;
  }

 private:
  std::vector<std::vector<Touch>> blocks_;
};

}  // namespace alluvium::fluid
