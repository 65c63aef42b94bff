#pragma once

#include <gtest/gtest.h>

#include <cmath>

#include "core/random.hpp"
#include "tank/world/world.hpp"

namespace alluvium::test {

using fluid::Box;
using fluid::Point;
using fluid::SolverKind;
using fluid::Sphere;
using ProbeKind = fluid::Probe::Kind;

inline constexpr double g = fluid::standard_gravity;

/// A stream of numbers that is the same on every platform.
class Draws {
 public:
  explicit Draws(int seed) : dice_(seed) {}

  double between(double low, double high) {
    return low + ((high - low) * 0x1p-53 * static_cast<double>(dice_.at(next_++, 0) >> 11));
  }
  Point point(const Point& low, const Point& high) {
    return {between(low.x, high.x), between(low.y, high.y), between(low.z, high.z)};
  }

 private:
  Dice dice_;
  int next_ = 0;
};

/// A tank, with liquid from its corner to `liquid`.
inline fluid::Scene tank_of(SolverKind solver, double spacing, const Point& tank,
                            const Point& liquid) {
  fluid::Scene scene{.solver = solver, .spacing = spacing, .tank = {.size = tank}};
  if (liquid.x > 0) scene.liquids.push_back({Box{Point(0), liquid}});
  return scene;
}

/// Blocks, a ball, obstacles, an emitter and a drain in a tank of any scale, turn and gravity.
inline fluid::Scene random_fluid(int seed, SolverKind solver) {
  Draws draw(seed);
  fluid::Scene scene{.solver = solver, .spacing = std::pow(10, draw.between(-3, 0.5))};
  const double s = scene.spacing;
  const Point size = scene.tank.size = draw.point({5, 8, 1.2}, {18, 20, 12}) * s;
  scene.tank.rotation = draw.point(Point(-180), Point(180));
  scene.settings.gravity = draw.point(Point(-1), Point(1)) * std::pow(10, draw.between(0, 1.7));
  scene.liquids.push_back({Box{Point(0), size * draw.point({0.3, 0.3, 0.7}, {1, 0.7, 1.2})}});
  scene.liquids.push_back({Sphere{draw.point(Point(0), size), draw.between(2, 4) * s}});
  if (seed % 2 == 0)
    scene.obstacles.emplace_back(Sphere{draw.point(Point(0), size), draw.between(0.5, 3) * s});
  if (seed % 3 != 0)
    scene.obstacles.emplace_back(
        Box{draw.point(Point(0), size * 0.8), draw.point(Point(0.1), Point(5)) * s});
  if (seed % 4 == 0) {
    const double speed = std::sqrt(glm::length(scene.settings.gravity) * s);
    scene.emitters.push_back(
        {draw.point(Point(0), size), 1.5 * s, draw.point(Point(-2), Point(2)) * speed});
    scene.drains.emplace_back(Sphere{draw.point(Point(0), size), 2 * s});
  }
  return scene;
}

struct Means {
  Point position{0};
  Point velocity{0};
  double rms_speed = 0;
  double top_speed = 0;
};

template <class World>
Means means_of(World& world) {
  Means means;
  const std::vector<fluid::Particle> particles = world.particles();
  const auto count = static_cast<double>(particles.size());
  for (const fluid::Particle& particle : particles) {
    const Point velocity(particle.velocity);
    means.position += Point(particle.position) / count;
    means.velocity += velocity / count;
    means.rms_speed += glm::dot(velocity, velocity) / count;
    means.top_speed = std::max(glm::length(velocity), means.top_speed);
  }
  means.rms_speed = std::sqrt(means.rms_speed);
  return means;
}

/// Counted here, from the scene, and not by the world.
template <class World>
int count_leaks(World& world) {
  const double slack = 0.005 * world.scene().spacing;
  int leaks = 0;
  for (const fluid::Particle& particle : world.particles()) {
    const Point at = world.tank().from_world(particle.position);
    bool free = fluid::smallest(glm::min(at, world.tank().size() - at)) > -slack;
    for (const fluid::Shape& shape : world.scene().obstacles) {
      if (const auto* box = std::get_if<Box>(&shape)) {
        free &= fluid::smallest(glm::min(at - box->corner, box->corner + box->size - at)) < slack;
      } else {
        free &= glm::distance(at, std::get<Sphere>(shape).centre) >
                std::get<Sphere>(shape).radius - slack;
      }
    }
    leaks += free ? 0 : 1;
  }
  return leaks;
}

class EitherSolver : public testing::TestWithParam<SolverKind> {};

inline auto both_solvers() { return testing::Values(SolverKind::dfsph, SolverKind::relaxed); }
inline std::string solver_label(const testing::TestParamInfo<SolverKind>& info) {
  return fluid::solver_names()[static_cast<std::size_t>(info.param)];
}

}  // namespace alluvium::test
