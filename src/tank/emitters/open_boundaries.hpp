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

/// A cylinder, or a box, in which the liquid has a given velocity.
struct Mouth {
  Vec3 origin;
  float radius;  ///< Or half of the width.
  Vec3 velocity;
  float depth;
  Vec3 axis;          ///< Of length 1.
  float half_height;  ///< 0 if it is round.
  Record across;      ///< The way of the width.

  [[nodiscard]] bool holds(const Vec3& point) const {
    const Vec3 offset = point - origin;
    const float along = glm::dot(offset, axis);
    if (along < 0 || along >= depth) return false;
    if (half_height == 0) return glm::distance(offset, along * axis) <= radius;
    return std::abs(glm::dot(offset, Vec3(across))) <= radius &&
           std::abs(glm::dot(offset, glm::cross(axis, Vec3(across)))) <= half_height;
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

/// For these emitters, in place of the scene's own.
[[nodiscard]] OpenBoundaries plan_boundaries(const Scene& scene, std::span<const Emitter> emitters,
                                             const Solids& solids, const FlowPeriod& period);

/// Adds a line for each emitter that solids keep from giving its whole flow.
void warn_of_blocked_emitters(const Scene& scene, const Solids& solids,
                              std::vector<std::string>& warnings);

/// The highest speed of the emitters that run at some time from `start` to `end`.
[[nodiscard]] double fastest_jet(std::span<const Emitter> emitters, double start, double end);

/// On the CPU.
void apply_boundaries(const OpenBoundaries& boundaries, Contents& contents);

}  // namespace alluvium::fluid
