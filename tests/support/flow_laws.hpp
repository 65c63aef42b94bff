#pragma once

// Laws of thick liquids, periodic ends and inlets, for any back end.

#include <gtest/gtest.h>

#include "support/fluids.hpp"

namespace alluvium::test {

inline void expect_no_ends(SolverKind solver, const fluid::Execution& execution) {
  fluid::Scene scene = tank_of(solver, 0.05, {0.8, 0.6, 0.3}, {0.8, 0.3, 0.3});
  scene.tank.is_periodic = true;
  scene.liquids.front().velocity = {1.5, 0, 0};
  scene.probes = {{.name = "end", .kind = ProbeKind::flow, .size = {0, 0.6, 0.3}}};
  fluid::World world(scene, execution);
  world.advance(0.6);
  EXPECT_NEAR(world.read_probes()[0], 1.5 * 0.3 * 0.3, 0.015);
  EXPECT_EQ(world.outside(), 0);
  EXPECT_NEAR(means_of(world).velocity.x, 1.5, 0.05);
  EXPECT_NEAR(means_of(world).position.x, 0.4, 0.03);
  EXPECT_NEAR(means_of(world).position.y, 0.15, 0.012);
  for (const fluid::Particle& particle : world.particles())
    ASSERT_NEAR(particle.velocity.x, 1.5, 0.5);
}

inline void expect_a_rectangular_inlet(SolverKind solver, const fluid::Execution& execution) {
  fluid::Scene scene = tank_of(solver, 0.02, {1, 0.5, 0.3}, Point(0));
  scene.liquids.clear();
  scene.settings.gravity = Point(0);
  scene.emitters = {{.position = {0, 0.25, 0.15}, .velocity = {2, 0, 0}, .size = {0.21, 0.05}}};
  fluid::World world(scene, execution);
  world.advance(0.2);
  EXPECT_NEAR(world.size() * std::pow(0.02, 3) / (0.21 * 0.05 * 2 * 0.2), 1, 0.01);
  Point squares(0);
  for (const fluid::Particle& particle : world.particles()) {
    const Point offset = Point(particle.position) - Point(0, 0.25, 0.15);
    squares += offset * offset / static_cast<double>(world.size());
  }
  EXPECT_NEAR(std::sqrt(12 * squares.z), 0.21, 0.02);
  EXPECT_NEAR(std::sqrt(12 * squares.y), 0.05, 0.02);
}

/// A film of depth h has a mean speed of a h² / 3 ν, less 0.63 × 2h / b of that for the channel's
/// sides.
inline void expect_a_film_to_creep(double viscosity, const fluid::Execution& execution) {
  fluid::Scene scene = tank_of(SolverKind::dfsph, 0.005, {0.06, 0.1, 0.2}, {0.06, 0.03, 0.2});
  scene.tank.is_periodic = true;
  scene.settings.viscosity = viscosity;
  scene.settings.gravity = {3, -g, 0};
  fluid::World world(scene, execution);
  world.advance(std::min(0.002 / viscosity, 0.2) + 0.02);
  const double speed = 3 * 0.03 * 0.03 / (3 * viscosity) * (1 - (0.63 * 0.06 / 0.2));
  EXPECT_NEAR(means_of(world).velocity.x / speed, 1, 0.15) << viscosity;
}

}  // namespace alluvium::test
