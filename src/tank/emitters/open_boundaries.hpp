#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "tank/scene/contents.hpp"

// Emitters and drains.
//
// An emitter lays down a layer of lattice each time that its last one has travelled a spacing. The
// layers differ by a particle, so that together they hold just its area times that distance. They
// go in whatever is there, and the pressure makes room. The liquid in its mouth is driven at its
// velocity, like a heavy piston, and bears the pressure as all liquid does, so it works at any
// depth.

namespace alluvium::fluid {

/// In spacings: how far ahead of itself an emitter drives the liquid.
inline constexpr double mouth_depth = 2;

/// A cylinder in which the liquid has a given velocity.
struct Mouth {
  Vec3 origin;
  float radius;
  Vec3 velocity;
  float depth;
  Record axis;  ///< Of length 1.

  [[nodiscard]] bool holds(const Vec3& point) const {
    const Vec3 offset = point - origin;
    if (glm::dot(offset, offset) > (radius * radius) + (depth * depth)) return false;
    const Vec3 ahead = Vec3(axis);
    const float along = glm::dot(offset, ahead);
    return along >= 0 && along < depth && glm::distance(offset, along * ahead) <= radius;
  }
};

/// A particle to be added.
struct Newcomer {
  Vec3 position;
  std::uint32_t substance;
  Record velocity;  ///< The fourth number is 0.
};

/// What comes and goes at the end of a step.
struct OpenBoundaries {
  std::span<const Shape> drains;
  std::vector<Mouth> mouths;
  std::vector<Newcomer> newcomers;

  /// The last that holds a point, or null.
  [[nodiscard]] const Mouth* mouth_at(const Vec3& point) const {
    const Mouth* found = nullptr;
    for (const Mouth& mouth : mouths) found = mouth.holds(point) ? &mouth : found;
    return found;
  }
};

struct FlowPeriod {
  double start;
  double end;
  double particle_volume;
  std::int64_t room;  ///< For this many more particles. With none, the emitters pause.
};

[[nodiscard]] OpenBoundaries plan_boundaries(const Scene& scene, const Solids& solids,
                                             const FlowPeriod& period);

/// Adds a line for each emitter that solids keep from giving its whole flow.
void warn_of_blocked_emitters(const Scene& scene, const Solids& solids,
                              std::vector<std::string>& warnings);

/// The highest speed of the emitters that run at some time from `start` to `end`.
[[nodiscard]] double fastest_jet(const Scene& scene, double start, double end);

/// On the CPU.
void apply_boundaries(const OpenBoundaries& boundaries, Contents& contents);

}  // namespace alluvium::fluid
