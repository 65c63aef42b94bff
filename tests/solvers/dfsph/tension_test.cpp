#include <gtest/gtest.h>

#include <numbers>

#include "support/fluids.hpp"

namespace alluvium::test {
namespace {

using fluid::World;
using std::numbers::pi;

fluid::Scene water_in_millimetres(const fluid::Shape& liquid, double gravity) {
  fluid::Scene scene = tank_of(SolverKind::dfsph, 0.001, Point(0.06), Point(0));
  scene.settings.gravity = {0, -gravity, 0};
  scene.settings.surface_tension = 0.072;
  scene.liquids = {{liquid}};
  return scene;
}

double furthest_from(World& world, const Point& centre) {
  double furthest = 0;
  for (const fluid::Particle& particle : world.particles())
    furthest = std::max(furthest, glm::distance(Point(particle.position), centre));
  return furthest;
}

TEST(Tension, AWeightlessDropStaysWhereItIsAndWhole) {
  World world(water_in_millimetres(Sphere{Point(0.03), 0.007}, 0));
  world.advance(1.5);
  EXPECT_LT(glm::distance(means_of(world).position, Point(0.03)), 1e-5);
  EXPECT_LT(furthest_from(world, Point(0.03)), 0.0075);
}

TEST(Tension, DropsThatMergeKeepTheirMomentum) {
  fluid::Scene scene = water_in_millimetres(Sphere{{0.024, 0.03, 0.03}, 0.004}, 0);
  scene.liquids.push_back({Box{{0.031, 0.029, 0.027}, {0.004, 0.007, 0.005}}, {-0.1, 0, 0.02}});
  World world(scene);
  const Means before = means_of(world);
  world.advance(0.3);
  const Means after = means_of(world);
  EXPECT_LT(glm::distance(after.velocity, before.velocity), 1e-6);
  EXPECT_LT(furthest_from(world, after.position), 0.006) << "they should have merged";
}

TEST(Tension, APuddleHasTheDepthThatItsContactAngleGives) {
  // The apex of 1,600 mm³, from Young and Laplace's equation. A wider puddle tends to
  // 2 √(σ / ρg) sin(θ / 2), which is 3.8 mm at 90°.
  for (const auto& [angle, depth] : {std::pair(45, 2.23e-3), {90, 4.10e-3}, {135, 5.27e-3}}) {
    fluid::Scene scene = water_in_millimetres(Box{{0.02, 0, 0.02}, {0.02, 0.004, 0.02}}, g);
    scene.settings.contact_angle = angle;
    scene.probes = {{"depth", ProbeKind::height, Point(0.03)}};
    World world(scene);
    world.advance(angle == 90 ? 1 : 0.4);
    EXPECT_NEAR(world.read_probes()[0], depth, 0.0003) << angle;
    EXPECT_LT(furthest_from(world, {0.03, 0, 0.03}), 1.3 * std::sqrt(1.6e-6 / (pi * depth)))
        << angle;
    EXPECT_LT(means_of(world).rms_speed, 0.005) << angle;
  }
}

TEST(Tension, ADropThatLandsOnASolidStaysWhole) {
  for (const double angle : {30, 90, 180}) {
    fluid::Scene scene = water_in_millimetres(Sphere{{0.03, 0.017, 0.03}, 0.004}, g);
    scene.settings.contact_angle = angle;
    scene.obstacles = {Box{Point(0), {0.06, 0.01, 0.06}}};
    World world(scene);
    world.advance(0.3);
    EXPECT_LT(furthest_from(world, means_of(world).position), angle < 90 ? 0.012 : 0.0075) << angle;
  }
}

}  // namespace
}  // namespace alluvium::test
