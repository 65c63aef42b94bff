#pragma once

#include <numbers>

#include "support/fluids.hpp"
#include "tank/geometry/forms.hpp"

// Checks of bodies and of mixed liquids that the CPU and the GPU must both pass.

namespace alluvium::test {

/// The mean of `read(world)` over the steps until then.
template <class Read>
double mean_until(fluid::World& world, double end, const Read& read) {
  const double start = world.time();
  double sum = 0;
  while (!world.has_reached(end)) {
    const double before = world.time();
    world.step(end);
    sum += (world.time() - before) * read(world);
  }
  return sum / (end - start);
}

inline void expect_draught(SolverKind solver, double density, const fluid::Execution& execution) {
  constexpr double spacing = 0.025;
  const Point size{0.2, 0.1, 0.2};
  const double draught = density / 1000 * size.y;
  fluid::Scene scene = tank_of(solver, spacing, {0.4, 0.5, 0.4}, {0.4, 0.2, 0.4});
  scene.bodies = {{.shape = Box{{0.1, 0.21 - draught, 0.1}, size}, .density = density}};
  fluid::World world(scene, execution);
  world.advance(1);
  const double centre = mean_until(
      world, 1.5, [](fluid::World& now) { return now.bodies().states()[0].pose.place.y; });
  // `relaxed` squeezes its water, so the level is twice the height of the water's centre.
  const double held = world.size() * spacing * spacing * spacing;
  const double displaced = size.x * size.z * draught;
  const double level =
      2 *
      ((held * means_of(world).position.y) + (displaced * (centre + ((draught - size.y) / 2)))) /
      (held + displaced);
  EXPECT_NEAR(level - (centre - (size.y / 2)), draught, spacing / 2) << density;
}

/// No particle is under it at first.
inline void expect_lift_off(SolverKind solver, const fluid::Execution& execution) {
  fluid::Scene scene = tank_of(solver, 0.025, {0.3, 0.4, 0.3}, {0.3, 0.25, 0.3});
  scene.bodies = {{.shape = Box{{0.075, 0, 0.075}, {0.15, 0.1, 0.15}}, .density = 500}};
  fluid::World world(scene, execution);
  world.advance(1);
  EXPECT_GT(world.bodies().states()[0].pose.place.y, 0.17);
}

/// Some free bodies of any shape and of 0.05 to 20 times water's density, and a stirrer.
inline fluid::Scene random_bodies(int seed, SolverKind solver) {
  Draws draw(seed);
  const double s = std::pow(10, draw.between(-2.3, 0));
  const double speed = std::sqrt(g * s);
  const Point tank = draw.point({12, 20, 8}, {18, 24, 12}) * s;
  fluid::Scene scene = tank_of(solver, s, tank, tank * Point(1, draw.between(0.25, 0.5), 1));
  scene.seed = seed;
  scene.tank.rotation = {0, 0, seed % 3 == 0 ? draw.between(-40, 40) : 0};
  for (int k = 0; k < 4; ++k) {
    const Point size = draw.point(Point(k == 0 ? 0.5 : 3), Point(5.5)) * s;
    const Point centre = draw.point(Point(3.5 * s), tank - (3.5 * s));
    fluid::Shape shape = Box{centre - (size / 2.0), size};
    if (k == 1) shape = Sphere{centre, size.x / 2};
    if (k == 2)
      shape = fluid::field_of({{centre - (size.x / 2), {size.x, size.y, size.x}},
                               seed % 2 == 0,
                               seed % 4 < 2 ? 0.6 * s : 0},
                              40000);
    scene.bodies.push_back({.shape = shape,
                            .density = 50 * std::pow(400, draw.between(0, 1)),
                            .rotation = draw.point(Point(-180), Point(180)),
                            .velocity = draw.point(Point(-3), Point(3)) * speed,
                            .motion = {.spin = draw.point(Point(-40), Point(40)) * speed / s}});
  }
  if (seed % 2 == 1) {
    scene.bodies.push_back(
        {.shape = Box{tank * Point(0.5, 0.2, 0.5) - Point(1.5, 1.5, 0.1) * s, Point(3, 3, 0.2) * s},
         .motion = {.spin = {0, 50 * speed / s, 0}}});
  }
  if (seed % 5 == 0) scene.obstacles = {Box{Point(0), Point(3, 4, 12) * s}};
  return scene;
}

/// No particle is lost or in a solid, no body leaves the tank, and nothing is far faster than a
/// fall.
inline void expect_sound_bodies(const fluid::Scene& scene, int looks,
                                const fluid::Execution& execution) {
  fluid::World world(scene, execution);
  const int count = world.size();
  const double fall = std::sqrt(2 * g * scene.tank.size.y);
  for (int look = 0; look < looks; ++look) {
    world.advance(scene.tank.size.y / fall);
    ASSERT_EQ(world.size(), count);
    ASSERT_EQ(world.outside(), 0) << world.time();
    ASSERT_LT(means_of(world).rms_speed, 0.6 * fall) << world.time();
    for (const fluid::BodyState& body : world.bodies().states()) {
      ASSERT_GT(fluid::smallest(glm::min(body.pose.place, scene.tank.size - body.pose.place)), 0);
      ASSERT_LT(glm::length(body.velocity.along), 2.5 * fall) << world.time();
    }
  }
}

/// In weightless space, a body is thrown at a ball of two liquids.
inline void expect_momentum_kept(SolverKind solver, double density,
                                 const fluid::Execution& execution) {
  constexpr double spacing = 0.04;
  fluid::Scene scene = tank_of(solver, spacing, Point(4), Point(0));
  scene.settings.gravity = Point(0);
  scene.substances.push_back({.density = 600, .viscosity = 0.003});
  scene.liquids = {{Box{{1.84, 1.84, 1.84}, {0.16, 0.32, 0.32}}},
                   {.shape = Box{{2, 1.84, 1.84}, {0.16, 0.32, 0.32}}, .substance = 1}};
  scene.bodies = {{.shape = Box{{1.55, 1.95, 1.9}, Point(0.2)},
                   .density = density,
                   .rotation = {0, 20, 30},
                   .velocity = {1, 0, 0}}};
  fluid::World world(scene, execution);
  const double mass = density * 0.008;
  world.advance(0.4);
  const Point own = mass * world.bodies().states()[0].velocity.along;
  Point total = own;
  for (const fluid::Particle& particle : world.particles())
    total += (particle.liquid == 0 ? 1000 : 600) * spacing * spacing * spacing *
             Point(particle.velocity);
  EXPECT_LT(own.x, 0.95 * mass) << density;
  EXPECT_LT(glm::distance(total, {mass, 0, 0}), 0.02 * mass) << density;
}

/// From side by side.
inline void expect_oil_above_water(SolverKind solver, const fluid::Execution& execution) {
  fluid::Scene scene = tank_of(solver, 0.025, {0.6, 0.6, 0.125}, {0.3, 0.3, 0.125});
  scene.substances.push_back({.density = 800});
  scene.liquids.push_back({.shape = Box{{0.3, 0, 0}, {0.3, 0.3, 0.125}}, .substance = 1});
  fluid::World world(scene, execution);
  world.advance(3);
  int oil = 0;
  int high = 0;
  for (const fluid::Particle& particle : world.particles()) {
    oil += int{particle.liquid == 1};
    high += int{particle.liquid == 1 && particle.position.y > 0.14};
  }
  EXPECT_EQ(2 * oil, world.size());
  EXPECT_GT(high, 0.85 * oil);
}

}  // namespace alluvium::test
