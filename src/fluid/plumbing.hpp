#pragma once

#include <cstdint>
#include <glm/mat3x3.hpp>
#include <span>
#include <vector>

#include "fluid/body.hpp"

// Emitters and drains.
//
// An emitter lays down a disc of lattice each time that its last one has travelled a spacing, and
// skips the sites that are taken. It also drives the liquid in its mouth, so it works under water.

namespace alluvium::fluid {

/// In spacings: a site is taken if a particle is nearer than this.
inline constexpr float elbow_room = 0.8F;
/// In spacings: how far ahead of itself an emitter drives the liquid.
inline constexpr float mouth_depth = 1.5F;

/// An emitter in one step. Its own frame is in spacings, with z along the jet.
struct Jet {
  Jet(const Emitter& emitter, double spacing);

  [[nodiscard]] Vec3 to_local(const Vec3& point) const { return (point - origin) * axes / pitch; }
  [[nodiscard]] Vec3 to_tank(const Vec3& local) const { return origin + (axes * local * pitch); }
  [[nodiscard]] bool covers(const Vec3& local) const {
    return (local.x * local.x) + (local.y * local.y) <= (radius * radius) + 0.01F;
  }
  /// Sites run from minus this to this, in x and y.
  [[nodiscard]] int half() const { return static_cast<int>(radius + 0.01F); }

  /// Calls `visit(x, y, position, velocity)` for each site of a layer whose mouth is not in a
  /// solid.
  template <class Visit>
  void for_each_site(float depth, const Solids& solids, const Visit& visit) const {
    for (int y = -half(); y <= half(); ++y) {
      for (int x = -half(); x <= half(); ++x) {
        const Vec3 mouth = to_tank(Vec3(x, y, 0));
        if (!covers(Vec3(x, y, 0)) || !solids.is_free(mouth)) continue;
        Vec3 moving = velocity;
        const Vec3 position = solids.move(mouth, to_tank(Vec3(x, y, depth)), moving, 0);
        visit(x, y, position, moving);
      }
    }
  }

  Vec3 origin;
  Vec3 velocity;
  float pitch;
  float radius;
  glm::mat3 axes;
  std::vector<float> layers;  ///< How far each new one has come.
};

/// What comes and goes at the end of a step.
struct Flows {
  std::span<const Shape> drains;
  std::vector<Jet> jets;
  std::int64_t capacity = 0;  ///< Jets add nothing beyond this many particles.
};

[[nodiscard]] Flows plan_flows(const Scene& scene, double start, double end, int count,
                               std::int64_t capacity);

/// The highest speed of the emitters that run at some time from `start` to `end`.
[[nodiscard]] double fastest_jet(const Scene& scene, double start, double end);

/// On the CPU.
void apply_flows(const Flows& flows, Body& body);

}  // namespace alluvium::fluid
