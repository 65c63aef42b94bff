#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>

#include "support/fluids.hpp"

namespace alluvium::test {
namespace {

using fluid::World;
using std::numbers::pi;

class Physics : public EitherSolver {};
INSTANTIATE_TEST_SUITE_P(Fluid, Physics, both_solvers(), solver_label);

/// The first time after `from` at which `value` is no longer positive.
template <class Value>
double next_crossing(World& world, double from, const Value& value) {
  world.advance(from);
  while (value() > 0 && world.time() < 20 * from) world.step();
  return world.time();
}

TEST_P(Physics, ADropFallsFreelyInTheWorldsFrameWhateverTheTanksTurn) {
  fluid::Scene scene = tank_of(GetParam(), 0.05, Point(4), Point(0));
  scene.tank.rotation = {30, 50, -70};
  scene.liquids = {{Sphere{Point(2), 0.2}}};
  World world(scene);
  world.turn_tank({60, 0, 0});
  world.advance(0.5);
  const Means means = means_of(world);
  EXPECT_LT(glm::distance(means.velocity, {0, -g * 0.5, 0}), 0.05);
  EXPECT_LT(glm::distance(means.position, {2, 2 - (g * 0.125), 2}), 0.03);
  EXPECT_GT(glm::length(world.tank().spin()), 0.5);
}

TEST_P(Physics, APoolKeepsItsVolumeAtAnyScaleAndDepth) {
  for (const auto& [spacing, layers] : {std::pair(0.002, 6), {0.04, 12}, {2.0, 28}}) {
    const double depth = layers * spacing;
    fluid::Scene scene = tank_of(GetParam(), spacing, Point(8 * spacing, 2 * depth, 8 * spacing),
                                 Point(8 * spacing, depth, 8 * spacing));
    scene.probes = {{"level", ProbeKind::height, Point(4 * spacing)},
                    {"p", ProbeKind::pressure, {4 * spacing, depth / 3, 4 * spacing}}};
    World world(scene);
    world.advance(12 * std::sqrt(depth / g));
    const bool exact = GetParam() == SolverKind::dfsph;
    EXPECT_NEAR(2 * means_of(world).position.y / depth, 1, exact ? 0.025 : 0.1) << spacing;
    EXPECT_NEAR(world.read_probes()[0] / depth, 1, exact ? 0.06 : 0.1) << spacing;
    EXPECT_NEAR(world.read_probes()[1] / (1000 * g * depth * 2 / 3), 1, exact ? 0.08 : 0.25)
        << spacing;
    EXPECT_LT(means_of(world).rms_speed, 0.04 * std::sqrt(g * depth)) << spacing;
  }
}

TEST_P(Physics, TiltingTheTankLeavesTheSurfaceLevelInTheWorld) {
  fluid::Scene scene = tank_of(GetParam(), 0.04, {0.8, 0.8, 0.2}, {0.8, 0.32, 0.2});
  scene.settings.viscosity = 0.02;
  scene.probes = {{"left", ProbeKind::height, {0.1, 0, 0.1}},
                  {"right", ProbeKind::height, {0.7, 0, 0.1}}};
  World world(scene);
  world.turn_tank({0, 0, 25});
  world.advance(3);
  const std::vector<double> heights = world.read_probes();
  EXPECT_NEAR(heights[0] - heights[1], 0.6 * std::tan(25 * pi / 180), 0.04);
  EXPECT_EQ(count_leaks(world), 0);
}

TEST_P(Physics, WaterSloshesAtThePeriodOfLinearTheory) {
  fluid::Scene scene = tank_of(GetParam(), 0.025, {0.8, 0.6, 0.125}, {0.8, 0.25, 0.125});
  World world(scene);
  const double k = pi / 0.8;
  const double period = 2 * pi / std::sqrt(g * k * std::tanh(k * 0.25));
  fluid::Settings settings = world.settings();
  settings.gravity.x = 6;
  world.set_settings(settings);
  world.advance(0.05);
  world.set_settings(scene.settings);
  const double half =
      next_crossing(world, 0.2, [&] { return means_of(world).position.x - 0.4; }) - 0.025;
  EXPECT_NEAR(2 * half / period, 1, 0.1);
}

TEST_P(Physics, ShrinkingTheTankRaisesTheLevelAndStopsShortOfCrushingTheLiquid) {
  fluid::Scene scene = tank_of(GetParam(), 0.05, {0.8, 0.8, 0.3}, {0.8, 0.2, 0.3});
  scene.obstacles = {Sphere{{0.65, 0.1, 0.15}, 0.08}};
  World world(scene);
  const double volume = world.size() * std::pow(0.05, 3);
  world.resize_tank({0.4, 0.8, 0.3});
  while (!world.has_reached(2.5)) {
    world.advance(0.05);
    ASSERT_EQ(count_leaks(world), 0) << world.time();
  }
  EXPECT_EQ(world.tank().size().x, 0.4);
  EXPECT_NEAR(2 * means_of(world).position.y * 0.4 * 0.3 / volume, 1, 0.15);
  world.resize_tank(Point(0.05));
  world.advance(1.5);
  EXPECT_GT(fluid::volume_of(world.tank().size()), volume);
  EXPECT_EQ(count_leaks(world), 0);
}

TEST_P(Physics, ThePointerLiftsWaterAndPushesItAway) {
  const auto near_the_hand = [&](double strength, const Point& at) {
    World world(tank_of(GetParam(), 0.05, {0.8, 1, 0.4}, {0.8, 0.25, 0.4}));
    world.set_pointer(fluid::Pointer{at, 0.3, strength});
    world.advance(0.8);
    return std::ranges::count_if(world.particles(), [&](const fluid::Particle& p) {
      return glm::distance(Point(p.position), at) < 0.15;
    });
  };
  EXPECT_EQ(near_the_hand(0, {0.4, 0.42, 0.2}), 0);
  EXPECT_GT(near_the_hand(60, {0.4, 0.42, 0.2}), 80);
  EXPECT_GT(near_the_hand(0, {0.4, 0.15, 0.2}), 80);
  EXPECT_LT(near_the_hand(-60, {0.4, 0.15, 0.2}), 10);
}

TEST_P(Physics, AnEmitterGivesItsAreaTimesItsSpeedAndADrainTakesIt) {
  fluid::Scene scene = tank_of(GetParam(), 0.02, {0.6, 1, 0.4}, Point(0));
  scene.emitters = {{.position = {0.1, 0.8, 0.2},
                     .radius = 0.06,
                     .velocity = {0.6, -0.8, 0},
                     .start = 0.1,
                     .until = 0.4}};
  scene.drains = {Box{Point(0), {0.6, 0.1, 0.4}}};
  World world(scene);
  world.advance(0.1);
  EXPECT_EQ(world.size(), 0);
  world.advance(0.25);
  EXPECT_NEAR(world.size() * std::pow(0.02, 3) / (pi * 0.06 * 0.06 * 0.25), 1, 0.08);
  world.advance(1.5);
  EXPECT_EQ(world.size(), 0);
}

TEST_P(Physics, ASubmergedEmitterPumpsUntilTheTankIsNearlyFull) {
  fluid::Scene scene = tank_of(GetParam(), 0.05, Point(0.4), {0.4, 0.2, 0.4});
  scene.emitters = {{.position = {0.2, 0, 0.2}, .radius = 0.08, .velocity = {0, 1.5, 0}}};
  World world(scene);
  world.advance(2.5);
  EXPECT_EQ(world.size(), 460);
  EXPECT_LT(means_of(world).rms_speed, 0.5);
  scene.particle_limit = 300;
  World limited(scene);
  limited.advance(1);
  EXPECT_EQ(limited.size(), 300);
}

TEST_P(Physics, ViscosityDampsAShearWaveAtItsRate) {
  fluid::Scene scene = tank_of(GetParam(), 0.05, Point(3), Point(0));
  scene.settings.gravity = Point(0);
  scene.settings.numerical_viscosity = 0;
  scene.settings.viscosity = 0.03;
  const auto wave = [](double y) { return std::cos(2 * pi * (y - 1) / 0.8); };
  for (int layer = 0; layer < 16; ++layer) {
    const double y = 1 + (0.05 * layer);
    scene.liquids.push_back({Box{{1, y, 1}, {0.7, 0.05, 0.7}}, {0.1 * wave(y + 0.025), 0, 0}});
  }
  World world(scene);
  world.advance(0.1);
  double amplitude = 0;
  double norm = 0;
  for (const fluid::Particle& p : world.particles()) {
    if (fluid::largest(glm::abs(Point(p.position) - Point(1.35, 1.4, 1.35))) > 0.15) continue;
    amplitude += p.velocity.x * wave(p.position.y);
    norm += 0.1 * wave(p.position.y) * wave(p.position.y);
  }
  EXPECT_NEAR(-std::log(amplitude / norm) / (0.03 * std::pow(2 * pi / 0.8, 2) * 0.1), 1, 0.25);
}

TEST(Dfsph, ADropOscillatesAtRayleighsFrequency) {
  constexpr double spacing = 0.0005;
  fluid::Scene scene = tank_of(SolverKind::dfsph, spacing, Point(0.02), Point(0));
  scene.settings.gravity = Point(0);
  scene.settings.surface_tension = 0.072;
  scene.liquids = {{Box{{0.006, 0.0075, 0.0075}, {0.008, 0.005, 0.005}}}};
  World world(scene);
  const double volume = world.size() * std::pow(spacing, 3);
  const double period = 2 * pi * std::sqrt(1000 * volume * 3 / (4 * pi) / (8 * 0.072));
  const auto stretch = [&] {
    double sum = 0;
    for (const fluid::Particle& p : world.particles())
      sum += std::pow(p.position.x - 0.01, 2) - std::pow(p.position.y - 0.01, 2);
    return sum;
  };
  const double first = next_crossing(world, period / 8, stretch);
  const double second = next_crossing(world, period / 8, [&] { return -stretch(); });
  EXPECT_NEAR(2 * (second - first) / period, 1, 0.15);
}

TEST(Relaxed, NoSettingInItsRangeBlowsItUp) {
  for (const fluid::SettingDescription& setting : fluid::setting_descriptions()) {
    if (setting.only_for == SolverKind::dfsph) continue;
    for (const double value :
         {setting.whole ? 1 : setting.min, std::min(setting.max, setting.whole ? 20.0 : 1e9)}) {
      World world(tank_of(SolverKind::relaxed, 0.05, {0.5, 1.2, 0.3}, {0.3, 0.4, 0.3}));
      world.advance(0.1);
      fluid::Settings settings;
      settings.*setting.field = value;
      world.set_settings(settings);
      world.advance(1.5);
      EXPECT_EQ(count_leaks(world), 0) << setting.name << ' ' << value;
      EXPECT_LT(means_of(world).rms_speed, 1) << setting.name << ' ' << value;
    }
  }
}

TEST(Relaxed, AParticleBouncesWithItsDamping) {
  fluid::Scene scene = tank_of(SolverKind::relaxed, 0.05, Point(1), Point(0));
  scene.settings.gravity = Point(0);
  scene.liquids = {{Box{Point(0.5), Point(0.05)}, {0, -30, 0}}};
  World world(scene);
  world.advance(0.05);
  EXPECT_NEAR(means_of(world).velocity.y, 12, 1.5);
}

}  // namespace
}  // namespace alluvium::test
