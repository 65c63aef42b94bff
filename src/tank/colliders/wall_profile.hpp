#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>

namespace alluvium::fluid {

/// What a flat wall adds to the density of a particle, by its distance, as a share of the rest
/// density. It stands in for the liquid that would be there.
class WallProfile {
 public:
  struct Sample {
    float share = 0;
    float slope = 0;  ///< Per metre; negative.
  };

  WallProfile() = default;

  /// What becomes of a profile nearer than where it is steepest.
  enum class Near : std::uint8_t {
    straight,  ///< It goes on in a line, so that a wall pushes no less on a particle that is
               ///< closer.
    as_given
  };

  /// `share(d)` takes spacings, and is 0 from `reach` on.
  template <class Share>
  WallProfile(const Share& share, double reach, double spacing, Near nearby = Near::straight)
      : reach_(static_cast<float>(reach * spacing)),
        samples_a_metre_(static_cast<float>(intervals / (reach * spacing))) {
    // In even shear, all the layers in reach together feel the stress that the first alone would.
    double moment = 0;
    for (int layer = 0; layer + 0.5 < reach; ++layer) moment += share(layer + 0.5) * (layer + 0.5);
    contact_ = static_cast<float>(0.5 / (moment * spacing));

    const double pitch = reach / intervals;
    double steepest = 0;
    for (int i = intervals - 1; i >= 0; --i) {
      const double at = i * pitch;
      const double slope = (share(at + 1e-6) - share(at)) / 1e-6;
      if (nearby == Near::as_given) steepest = slope;
      const double value =
          slope <= steepest ? share(at) : samples_[i + 1].share - (steepest * pitch);
      steepest = std::min(steepest, slope);
      samples_[i] = {static_cast<float>(value), static_cast<float>(steepest / spacing)};
    }
  }

  [[nodiscard]] float reach() const { return reach_; }
  /// From a wall's share of a particle's density to its area over the particle's volume.
  [[nodiscard]] float contact() const { return contact_; }

  /// Evenly spaced, from 0 to `reach()`.
  [[nodiscard]] std::span<const Sample> samples() const { return samples_; }

  /// For a distance below `reach()`.
  [[nodiscard]] Sample at(float distance) const {
    const float place = std::max(distance, 0.0F) * samples_a_metre_;
    const int i = std::min(static_cast<int>(place), intervals - 1);
    const float t = place - static_cast<float>(i);
    const Sample a = samples_[i];
    const Sample b = samples_[i + 1];
    return {a.share + (t * (b.share - a.share)), a.slope + (t * (b.slope - a.slope))};
  }

 private:
  static constexpr int intervals = 240;

  float reach_ = 0;
  float samples_a_metre_ = 0;
  float contact_ = 0;
  std::array<Sample, intervals + 1> samples_{};
};

/// A wall's shear stress, over the density and the speed of the layer that touches it. The boundary
/// layer of a thin liquid is far thinner than a particle, so this is that of a smooth pipe:
/// Blasius's 0.0225 u² (ν / uy)^¼, or the laminar νu / y if that is more. `laminar` is ν / y.
[[nodiscard]] inline float wall_friction(float speed, float laminar) {
  return std::max(laminar, 0.0225F * std::sqrt(speed * std::sqrt(speed * laminar)));
}

/// A wall is softer than liquid would be, so beside one the same stress takes more of a solver's
/// pressure. The factor is that measured in still water.
[[nodiscard]] inline float stress_of(float pressure, float wall_share) {
  return pressure / (1 + (1.6F * wall_share));
}

}  // namespace alluvium::fluid
