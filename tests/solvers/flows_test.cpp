// Thick liquids, periodic ends and inlets.

#include <set>

#include "support/flow_laws.hpp"

namespace alluvium::test {
namespace {

class Flows : public EitherSolver {};
INSTANTIATE_TEST_SUITE_P(Fluid, Flows, both_solvers(), solver_label);

TEST_P(Flows, AStreamGoesRoundAPeriodicTankAsIfItHadNoEnds) { expect_no_ends(GetParam(), {}); }

TEST_P(Flows, ASolidAtOneEndOfAPeriodicTankShutsTheOther) {
  fluid::Scene scene = tank_of(GetParam(), 0.05, {0.8, 0.6, 0.3}, {0.6, 0.2, 0.3});
  scene.tank.is_periodic = true;
  scene.liquids.front().velocity = {-2, 0, 0};
  scene.obstacles = {Box{{0.7, 0, 0}, {0.1, 0.6, 0.3}}};
  fluid::World world(scene);
  world.advance(0.5);
  EXPECT_EQ(world.outside(), 0);
  EXPECT_GT(means_of(world).velocity.x, -0.5);
}

TEST_P(Flows, ARectangularInletGivesItsAreaTimesItsSpeed) {
  expect_a_rectangular_inlet(GetParam(), {});
}

TEST(Periodic, EveryInstructionSetAndThreadCountGivesTheSameBytes) {
  fluid::Scene scene = tank_of(SolverKind::dfsph, 0.05, {0.7, 0.6, 0.3}, {0.7, 0.2, 0.3});
  scene.tank.is_periodic = true;
  scene.liquids.front().velocity = {1, 0, 0};
  scene.substances.push_back({.viscosity = 0.1});
  scene.liquids.push_back({.shape = Sphere{{0.1, 0.35, 0.15}, 0.1}, .substance = 1});
  std::set<std::uint64_t> hashes;
  int threads = 0;
  for (const std::string& simd : fluid::simd_names()) {
    fluid::World world(scene, {.threads = ++threads, .simd = simd});
    world.advance(0.25);
    hashes.insert(world.hash());
  }
  EXPECT_EQ(hashes.size(), 1U);
}

TEST(Thick, AFilmRunsDownASlopeAtNusseltsSpeed) {
  for (const double viscosity : {0.01, 1.0}) expect_a_film_to_creep(viscosity, {});
}

TEST(Thick, ABlobFallsAndSpinsAsARigidBodyWould) {
  fluid::Scene scene = tank_of(SolverKind::dfsph, 0.01, {0.3, 0.6, 0.3}, Point(0));
  scene.settings.viscosity = 0.1;
  scene.liquids = {{Box{{0.11, 0.45, 0.12}, {0.04, 0.06, 0.06}}, {0, 0, 0.2}},
                   {Box{{0.15, 0.45, 0.12}, {0.04, 0.06, 0.06}}, {0, 0, -0.2}}};
  fluid::World world(scene);
  const auto spin = [&] {
    double sum = 0;
    for (const fluid::Particle& particle : world.particles())
      sum += glm::cross(Point(particle.position) - Point(0.15), Point(particle.velocity)).y;
    return sum;
  };
  const double before = spin();
  world.advance(0.2);
  EXPECT_NEAR(means_of(world).velocity.y, -g * 0.2, 0.01);
  EXPECT_NEAR(spin() / before, 1, 0.1);
  EXPECT_LT(world.effort().steps, 200);  // Explicit steps would number 1,700.
}

/// What falls at each speed has the width that its flow needs.
TEST(Stream, ThinsAsItFallsAndStaysWhole) {
  fluid::Scene scene = tank_of(SolverKind::dfsph, 0.005, {0.2, 0.4, 0.2}, Point(0));
  scene.liquids.clear();
  scene.emitters = {{.position = {0.1, 0.38, 0.1}, .radius = 0.0125, .velocity = {0, -0.5, 0}}};
  fluid::World world(scene);
  world.advance(0.22);
  std::vector<float> heights;
  double squares = 0;
  for (const fluid::Particle& particle : world.particles()) {
    if (particle.position.y < 0.15 || particle.position.y > 0.25) continue;
    heights.push_back(particle.position.y);
    squares += std::pow(particle.position.x - 0.1, 2) + std::pow(particle.position.z - 0.1, 2);
  }
  std::ranges::sort(heights);
  for (std::size_t i = 1; i < heights.size(); ++i) EXPECT_LT(heights[i] - heights[i - 1], 0.005);
  const double radius = 0.0125 * std::sqrt(0.5 / std::sqrt(0.25 + (2 * g * 0.18)));
  EXPECT_NEAR(std::sqrt(2 * squares / static_cast<double>(heights.size())), radius, 0.0025);
}

TEST(Momentum, IsNearlyKeptWhenFallingBlobsCollide) {
  fluid::Scene scene = tank_of(SolverKind::dfsph, 0.02, {1.6, 1.6, 1.6}, Point(0));
  scene.liquids = {{Sphere{{0.6, 1.2, 0.8}, 0.12}, {1, 0, 0}}, {Sphere{{0.9, 1.22, 0.82}, 0.15}}};
  fluid::World world(scene);
  const Point before = means_of(world).velocity;
  world.advance(0.25);
  EXPECT_LT(glm::distance(means_of(world).velocity, before - Point(0, g * 0.25, 0)),
            0.03 * before.x);
}

}  // namespace
}  // namespace alluvium::test
