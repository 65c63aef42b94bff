#pragma once

#include <numbers>

#include "support/errors.hpp"
#include "support/fluids.hpp"

// Checks that the CPU and the GPU must both pass. Each takes how its world is to be computed.

namespace alluvium::test {

/// Still water of these sides, in spacings, stays within its compression after every step. Its
/// level, as twice the height of its centre, stays within half a spacing.
inline void expect_still(const glm::ivec3& sides, int seed, double spacing, double falls,
                         const fluid::Execution& execution) {
  SCOPED_TRACE(testing::Message() << sides.x << " by " << sides.y << " by " << sides.z << ", seed "
                                  << seed << ", spacing " << spacing);
  const Point size = Point(sides) * spacing;
  fluid::Scene scene = tank_of(SolverKind::dfsph, spacing, size * Point(1, 2, 1), size);
  scene.seed = seed;
  scene.probes = {{"p", ProbeKind::pressure, size / 2.0}};
  fluid::World world(scene, execution);
  const double end = falls * std::sqrt(2 * size.y / g);
  // A tall column rings as its lattice buckles, so the pressure is a mean over the run.
  double pressures = 0;
  int readings = 0;
  while (!world.has_reached(end)) {
    world.step();
    ASSERT_LE(world.compression(), scene.settings.max_compression) << world.time();
    if (world.effort().steps % 8 != 0) continue;
    pressures += world.read_probes()[0];
    ++readings;
    ASSERT_NEAR(2 * means_of(world).position.y / spacing, sides.y, 0.5) << world.time();
  }
  // The lattice is still buckling, which stirs even the shallowest pool.
  EXPECT_LT(means_of(world).rms_speed, 0.04 * std::sqrt(g * (size.y + (15 * spacing))));
  EXPECT_NEAR(pressures / readings / (1000 * g * size.y / 2), 1, 0.25);
}

/// A block that has fallen flat on the floor cannot be stopped in one step by a solve that must be
/// this exact, so the step is taken again in parts.
inline void expect_a_missed_solve_to_be_taken_again(const fluid::Execution& execution) {
  fluid::Scene scene = tank_of(SolverKind::dfsph, 0.02, {0.08, 3, 0.08}, Point(0));
  scene.liquids = {{Box{{0, 0.01, 0}, {0.08, 2, 0.08}}, {0, -8, 0}}};
  scene.settings.gravity = Point(0);
  scene.settings.max_compression = 0.0001;
  scene.settings.cfl = 0.8;
  fluid::World world(scene, execution);
  int calls = 0;
  for (; calls < 3; ++calls) {
    world.step();
    ASSERT_LE(world.compression(), 0.0001);
  }
  EXPECT_GT(world.effort().steps, calls);
  EXPECT_LE(world.effort().peak_divergence, 0.00002);
  EXPECT_EQ(world.size(), std::ssize(world.particles()));
  EXPECT_GT(means_of(world).velocity.y, -1);
}

inline void expect_liquid_with_no_room_to_stop_the_run(const fluid::Execution& execution) {
  fluid::World overfull(tank_of(SolverKind::dfsph, 0.05, Point(0.18), Point(0.18)), execution);
  EXPECT_TRUE(fails_with([&] { overfull.step(); }, ErrorCode::unstable,
                         {"stopped at 0 s", "max_compression", "room"}));

  fluid::Scene sealed = tank_of(SolverKind::dfsph, 0.05, {0.25, 1, 0.25}, {0.25, 0.2, 0.25});
  sealed.obstacles = {Box{{0, 0.25, 0}, {0.25, 0.05, 0.25}}};
  sealed.emitters = {{.position = {0.125, 0, 0.125}, .radius = 0.06, .velocity = {0, 1, 0}}};
  fluid::World pumped(sealed, execution);
  pumped.advance(0.1);
  EXPECT_TRUE(fails_with([&] { pumped.advance(1); }, ErrorCode::unstable,
                         {"stopped at 0.", "max_compression", "room"}));
}

/// The pool rises by what the inlet gives.
inline void expect_an_inlet_to_fill(SolverKind solver, const glm::ivec3& pool, const Point& place,
                                    const Point& velocity, const fluid::Execution& execution) {
  SCOPED_TRACE(testing::Message() << "at " << place.x << ", " << place.y << " under " << pool.y);
  constexpr double spacing = 0.01;
  const Point size = Point(pool) * spacing;
  fluid::Scene scene = tank_of(solver, spacing, size + Point(0, 0.2, 0), size);
  scene.emitters = {
      {.position = place * spacing, .radius = 0.02, .velocity = velocity, .until = 0.2}};
  fluid::World world(scene, execution);
  const int before = world.size();
  world.advance(0.2);
  EXPECT_NEAR(world.size() - before, std::numbers::pi * 4 * glm::length(velocity) * 20, 1);
  EXPECT_EQ(count_leaks(world), 0);
  const double level = spacing * world.size() / (pool.x * pool.z);
  EXPECT_NEAR(2 * means_of(world).position.y / level, 1, solver == SolverKind::dfsph ? 0.04 : 0.1);
  if (solver != SolverKind::dfsph) return;
  // The deep liquid does not rush into its mouth.
  EXPECT_LT(means_of(world).top_speed, (3 * glm::length(velocity)) + 0.4);
  // Stirred particles are out of order, and take a little more room until they have settled.
  if (std::abs((2 * means_of(world).position.y / level) - 1) > 0.02) world.advance(0.5);
  EXPECT_NEAR(2 * means_of(world).position.y / level, 1, 0.02);
}

/// A slug of honey slides down a duct of 12 by 60 mm at Poiseuille's speed: g w² / 12 ν, less
/// 0.63 w / b of that for the narrow sides.
inline void expect_walls_to_grip(SolverKind solver, double viscosity, double smoothing_radius,
                                 double seconds, const fluid::Execution& execution) {
  fluid::Scene scene = tank_of(solver, 0.003, {0.012, 0.3, 0.06}, Point(0));
  scene.liquids = {{Box{{0, 0.22, 0}, {0.012, 0.06, 0.06}}}};
  scene.settings.viscosity = viscosity;
  scene.settings.smoothing_radius = smoothing_radius;
  fluid::World world(scene, execution);
  world.advance(seconds);
  const double speed = g * 0.012 * 0.012 / (12 * viscosity) * (1 - (0.63 * 0.012 / 0.06));
  EXPECT_NEAR(-means_of(world).velocity.y / speed, 1, 0.15) << viscosity << ' ' << smoothing_radius;
}

}  // namespace alluvium::test
