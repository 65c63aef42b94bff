#include <gtest/gtest.h>

#include "support/errors.hpp"
#include "support/grain_scenes.hpp"
#include "support/seeds.hpp"

namespace alluvium::test {
namespace {

using fluid::World;

/// The share of its mean height that a tower keeps.
double kept_by_tower(std::string_view keys, std::string_view more = "") {
  World world(grains_in(
      {0.4, 0.26, 0.02},
      fmt::format("[[grains]]\nbox = [0.14, 0, 0, 0.12, 0.2, 0.02]\n{}\n{}", keys, more)));
  world.advance(1.5);
  return grain_means(world).position.y / 0.1;
}

TEST(Grains, DampSandStandsAndDryOrDrownedSandSlumps) {
  EXPECT_GT(kept_by_tower("moisture = 0.5"), 0.96);
  EXPECT_LT(kept_by_tower(""), 0.55);
  EXPECT_LT(kept_by_tower("moisture = 0.5\ngrain_size = 0.002",
                          "[[liquid]]\nbox = [0, 0, 0, 0.4, 0.24, 0.02]"),
            0.65);
}

TEST(Grains, ClayStandsAndMudSpreadsUntilItsYieldStressBearsIt) {
  EXPECT_GT(kept_by_tower("material = 'clay'"), 0.96);
  EXPECT_LT(kept_by_tower("material = 'mud'"), 0.45);
  EXPECT_GT(kept_by_tower("material = 'mud'\ncohesion = 500"),
            kept_by_tower("material = 'mud'") + 0.05);
}

TEST(Grains, SnowPacksUnderABlowAndSandDoesNot) {
  const auto kept = [](const char* material) {
    World world(
        grains_in({0.04, 0.3, 0.04}, fmt::format("[[grains]]\nmaterial = '{}'\nbox = [0, 0, 0, "
                                                 "0.04, 0.2, 0.04]\nvelocity = [0, -2.5, 0]",
                                                 material)));
    world.advance(0.6);
    return grain_means(world).position.y / 0.1;
  };
  EXPECT_LT(kept("snow"), 0.85);
  EXPECT_GT(kept("sand"), 0.97);
}

TEST(Grains, ABedBearsItsWeightAndUnderWaterItsBuoyantWeight) {
  const std::string bed =
      "[[grains]]\nbox = [0, 0, 0, 0.08, 0.16, 0.08]\ngrain_size = 0.005\n[[probe]]\nname = "
      "'g'\npressure = [0.04, 0.06, 0.04]\nof = 'grains'\n";
  World dry(grains_in({0.08, 0.4, 0.08}, bed));
  World wet(
      grains_in({0.08, 0.4, 0.08}, bed + "[[probe]]\nname = 'w'\npressure = [0.04, 0.06, "
                                         "0.04]\n[[liquid]]\nbox = [0, 0, 0, 0.08, 0.3, 0.08]"));
  for (World* world : {&dry, &wet}) world->advance(1.5);
  // The mean stress, where the sides bear 3/7 of the load.
  const double share = 13.0 / 21;
  EXPECT_NEAR(dry.read_probes()[0], share * 1590 * g * 0.1, 60);
  EXPECT_NEAR(wet.read_probes()[0], share * 990 * g * 0.1, 90);
  EXPECT_NEAR(wet.read_probes()[1], 1000 * g * 0.24, 100);
  EXPECT_LT(means_of(wet).top_speed, 0.01);
}

TEST(Grains, ABlockSlidesOnAFloorByCoulombsLaw) {
  for (const char* floor : {"", "[[obstacle]]\nbox = [0, 0, 0, 1, 0.08, 0.04]"}) {
    World world(grains_in({1, 0.2, 0.04},
                          fmt::format("[[grains]]\nmaterial = 'clay'\nbox = [0.02, {}, 0, 0.2, "
                                      "0.06, 0.04]\nvelocity = [2, 0, 0]\n{}",
                                      *floor != 0 ? 0.08 : 0, floor),
                          "floor_friction = 0.3\nobstacle_friction = 0.3"));
    world.advance(0.3);
    EXPECT_NEAR(grain_means(world).velocity.x, 2 - (0.3 * g * 0.3), 0.07) << floor;
  }
}

TEST(Grains, WhatHasComeToRestDoesNotCreep) {
  World world(grains_in({0.4, 0.2, 0.02}, "[[grains]]\nbox = [0, 0, 0, 0.12, 0.16, 0.02]"));
  world.advance(3);
  const Point before = grain_means(world).position;
  world.advance(5);
  EXPECT_LT(glm::distance(grain_means(world).position, before), 5e-5);
}

TEST(Grains, LightOnesFloatUp) {
  World world(grains_in({0.08, 0.3, 0.04},
                        "[[grains]]\nbox = [0, 0, 0, 0.08, 0.04, 0.04]\ndensity = 400\ngrain_size "
                        "= 0.01\n[[liquid]]\nbox = [0, 0, 0, 0.08, 0.2, 0.04]"));
  world.advance(3);
  EXPECT_GT(grain_means(world).position.y, 0.17);
}

TEST(Grains, ACurrentCarriesSandAndDropsIt) {
  const auto carried = [](double erosion) {
    World world(grains_in({0.8, 0.3, 0.02},
                          "[[grains]]\nbox = [0, 0, 0, 0.8, 0.06, 0.02]\n[[liquid]]\nbox = [0, 0, "
                          "0, 0.8, 0.06, 0.02]\n[[liquid]]\nbox = [0, 0.06, 0, 0.24, 0.2, 0.02]",
                          fmt::format("erosion = {}", erosion)));
    world.advance(0.7);
    const double moved = grain_means(world).position.x - 0.4;
    world.advance(2.3);
    EXPECT_LT(grain_means(world).position.y, 0.034);
    return moved;
  };
  EXPECT_GT(carried(1), (1.5 * carried(0)) + 0.002);
}

TEST(Grains, StillWaterStaysStillOnASlope) {
  World world(grains_in({0.5, 0.3, 0.04},
                        "[[liquid]]\nbox = [0, 0, 0, 0.5, 0.16, 0.04]\n[[obstacle]]\nbox = [0.1, "
                        "0, 0, 0.4, 0.24, 0.04]\nheights = [0, 1, 0.3]"));
  EXPECT_TRUE(world.warnings().empty());
  world.advance(3);
  EXPECT_LT(means_of(world).rms_speed, 0.01 * std::sqrt(g * 0.16));
}

TEST(Grains, StillWaterDoesNotRingOrStirItself) {
  World deep(grains_in({0.04, 2.1, 0.04},
                       "[[liquid]]\nbox = [0, 0, 0, 0.04, 2, 0.04]\n[[probe]]\nname = "
                       "'p'\npressure = [0.02, 0, 0.02]"));
  for (int look = 0; look < 10; ++look) {
    deep.advance(0.037);
    EXPECT_NEAR(deep.read_probes()[0], 1000 * g * 2, 800) << deep.time();
  }
  World shallow(grains_in({0.2, 0.2, 0.04}, "[[liquid]]\nbox = [0, 0, 0, 0.2, 0.1, 0.04]"));
  shallow.advance(30);
  EXPECT_LT(means_of(shallow).top_speed, 0.005);
}

TEST(Grains, PoreWaterStartsByItsOwnBedAndNotByAnother) {
  const auto first_pressure = [](const char* porosity) {
    World world(grains_in(
        {0.3, 1.1, 0.04},
        fmt::format(
            "[[grains]]\nbox = [0.26, 1, 0, 0.04, 0.04, 0.04]\nfixed = true\nporosity = {}\n"
            "[[grains]]\nbox = [0, 0, 0, 0.3, 0.8, 0.04]\nfixed = true\ngrain_size = 0.02\n"
            "[[liquid]]\nbox = [0, 0, 0, 0.3, 0.8, 0.04]\n"
            "[[probe]]\nname = 'p'\npressure = [0.1, 0.1, 0.02]",
            porosity)));
    world.advance(0.002);
    return world.read_probes()[0];
  };
  EXPECT_NEAR(first_pressure("0.9"), first_pressure("0.2"), 0.05 * 1000 * g * 0.7);
}

TEST(Grains, AStillLakeLeavesAFineBedAlone) {
  for (const char* keys : {"material = 'clay'", "material = 'mud'", "grain_size = 1e-5"}) {
    World world(grains_in({0.16, 0.36, 0.04},
                          fmt::format("[[liquid]]\nbox = [0, 0, 0, 0.16, 0.3, "
                                      "0.04]\n[[grains]]\nbox = [0, 0, 0, 0.16, 0.12, 0.04]\n{}",
                                      keys)));
    world.advance(6);
    EXPECT_LT(means_of(world).rms_speed, 0.003) << keys;
    EXPECT_NEAR(grain_means(world).position.y, 0.06, 0.001) << keys;
  }
}

TEST(Grains, SandKeepsItsVolumeInAnyCup) {
  for (int seed = 1; seed <= seeds_or(5); ++seed) {
    Draws draw(seed);
    const double wall = draw.between(0.004, 0.03);
    const Point low = draw.point(Point(0.01), Point(0.03));
    const std::string cup =
        seed % 2 == 0 ? fmt::format("box = [{}, {}, {}, 0.15, 0.17, 0.15]", low.x, low.y, low.z)
                      : fmt::format("cylinder = [{}, {}, {}, 0.08, 0.17]", low.x + 0.075, low.y,
                                    low.z + 0.075);
    fluid::Scene scene = grains_in(
        Point(0.2),
        fmt::format("[[obstacle]]\n{}\nwall = {}\n[[grains]]\ncylinder = [{}, {}, {}, 0.075, 0.1]",
                    cup, wall, low.x + 0.075, low.y + wall, low.z + 0.075));
    World world(scene);
    world.advance(0.6);
    const double settled = grain_means(world).position.y;
    world.advance(2);
    EXPECT_GT(settled - low.y - wall, 0.036) << "seed " << seed;
    EXPECT_NEAR(grain_means(world).position.y, settled, 0.002) << "seed " << seed;
  }
}

TEST(Grains, FixedOnesBearABody) {
  World world(grains_in({0.2, 0.24, 0.12},
                        "[[grains]]\nbox = [0, 0, 0, 0.2, 0.12, 0.12]\nfixed = "
                        "true\n[[body]]\nsphere = [0.1, 0.18, 0.06, 0.04]\ndensity = 3000"));
  world.advance(0.5);
  EXPECT_NEAR(world.bodies().states()[0].pose.place.y, 0.16, 0.002);
}

TEST(Grains, APistonThatLeavesThemNoRoomStopsTheRun) {
  World world(
      grains_in({0.12, 0.25, 0.04},
                "[[grains]]\nbox = [0, 0, 0, 0.12, 0.12, 0.04]\n[[obstacle]]\nbox = [-0.1, 0.13, "
                "-0.1, 0.5, 0.05, 0.5]\npath = [{ time = 1, move = [0, -0.08, 0] }]"));
  EXPECT_TRUE(fails_with([&] { world.advance(1); }, ErrorCode::unstable, {"no room"}));
}

TEST(Grains, ABodyFloatsAtItsDraughtAndRestsOnSand) {
  const std::string block =
      "[[body]]\nname = 'b'\nbox = [0.08, 0.11, 0.04, 0.16, 0.08, 0.08]\ndensity = "
      "500\n[[probe]]\nname = 'y'\nbody = 'b'\nread = 'y'\n[[probe]]\nname = 'f'\nbody = 'b'\nread "
      "= 'force_y'\n";
  World pool(grains_in({0.32, 0.3, 0.16}, block + "[[liquid]]\nbox = [0, 0, 0, 0.32, 0.1, 0.16]"));
  World beach(grains_in({0.32, 0.3, 0.16}, block + "[[grains]]\nbox = [0, 0, 0, 0.32, 0.1, 0.16]"));
  for (World* world : {&pool, &beach}) world->advance(1.5);
  EXPECT_NEAR(pool.read_probes()[0], 0.11, 0.007);
  EXPECT_NEAR(beach.read_probes()[0], 0.14, 0.01);
  EXPECT_NEAR(beach.read_probes()[1], 0.512 * g, 0.3);
}

TEST(Grains, TheHandDigsWetsAndSmoothsOnlyWhereItIs) {
  using Work = fluid::Pointer::Work;
  const auto worked = [](Work work, const char* keys) {
    World world(
        grains_in({0.6, 0.2, 0.02},
                  fmt::format("[[grains]]\nbox = [0.1, 0, 0, 0.1, 0.14, "
                              "0.02]\n{0}\n[[grains]]\nbox = [0.4, 0, 0, 0.1, 0.14, 0.02]\n{0}",
                              keys)));
    world.set_pointer(fluid::Pointer{{0.15, 0.05, 0.01}, 0.12, 0, work});
    world.advance(0.5);
    std::array<double, 2> tops{};
    for (const fluid::Particle& particle : world.particles()) {
      double& top = tops.at(particle.position.x < 0.3 ? 0 : 1);
      top = std::max<double>(top, particle.position.y);
    }
    return tops;
  };
  const auto dug = worked(Work::dig, "moisture = 1");
  const auto wetted = worked(Work::wet, "");
  const auto smoothed = worked(Work::smooth, "moisture = 1");
  EXPECT_EQ(dug[0], 0);
  EXPECT_LT(smoothed[0], 0.11);
  EXPECT_LT(wetted[1], 0.11);
  for (const double untouched : {dug[1], smoothed[1], wetted[0]}) EXPECT_GT(untouched, 0.13);
}

TEST(Grains, AThinWallAtAnySlantKeepsSandAndWaterApart) {
  for (int seed = 1; seed <= seeds_or(4); ++seed) {
    Draws draw(seed);
    const double degrees = draw.between(-25, 25);
    const double middle = draw.between(0.19, 0.21);
    World world(grains_in(
        {0.4, 0.24, 0.04},
        fmt::format(
            "[[grains]]\nbox = [0, 0, 0, 0.12, 0.2, 0.04]\nvelocity = [4, 0, 0]\n"
            "[[liquid]]\nbox = [0.28, 0, 0, 0.12, 0.2, 0.04]\nvelocity = [-4, 0, 0]\n"
            "[[obstacle]]\nbox = [{}, -0.08, -0.1, 0.0005, 0.4, 0.3]\nrotation = [0, 0, {}]",
            middle, degrees)));
    world.advance(0.4);
    const Point normal(std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees)), 0);
    for (const fluid::Particle& particle : world.particles()) {
      ASSERT_EQ(glm::dot(Point(particle.position) - Point(middle, 0.12, 0), normal) < 0.0002,
                particle.grains != 0)
          << "seed " << seed;
      ASSERT_EQ(particle.wetness, particle.grains != 0 ? 0 : 1) << "seed " << seed;
    }
  }
}

TEST(Grains, MomentumIsConservedAwayFromWalls) {
  World world(grains_in(
      Point(1),
      "[[grains]]\nmaterial = 'clay'\nsphere = [0.44, 0.5, 0.5, 0.05]\nvelocity = [1, 0.2, 0]\n"
      "[[grains]]\nmaterial = 'snow'\nbox = [0.5, 0.47, 0.47, 0.08, 0.08, 0.08]\nvelocity = [-2, "
      "0, 0.5]",
      "gravity = [0, 0, 0]"));
  const auto momentum = [&] {
    Point sum(0);
    for (const fluid::Particle& particle : world.particles())
      sum += fluid::grain_materials()[particle.grains - 1].grains.bulk_density() *
             Point(particle.velocity);
    return sum;
  };
  const Point before = momentum();
  const double speed = means_of(world).rms_speed;
  world.advance(0.1);
  EXPECT_LT(glm::distance(momentum(), before), 2e-5 * glm::length(before));
  EXPECT_LT(means_of(world).rms_speed, 0.7 * speed) << "they should have collided";
}

/// The browser's tests want the same one. It changes with the physics, and never for speed.
TEST(Grains, TheGoldenHashHolds) {
  World world(std::get<fluid::Scene>(io::parse_scene(R"(kind = "fluid"
spacing = 0.05
tank = { size = [1, 0.8, 0.6] }
grains = [{ box = [0.3, 0, 0, 0.7, 0.5, 0.6], moisture = 0.2 }]
liquid = [{ box = [0, 0, 0, 0.5, 0.2, 0.6] }]
obstacle = [{ box = [0, 0, 0, 0.3, 0.1, 0.6], heights = [1, 0] }]
body = [{ sphere = [0.15, 0.4, 0.3, 0.15], density = 800 }])",
                                                     "golden.toml")));
  for (int frame = 0; frame < 3; ++frame) world.advance(1.0 / 60);
  EXPECT_EQ(world.hash(), 0x9126824f5cdc527c);
}

TEST(Grains, AnEmptyPartOfTheTankTakesNoMemory) {
  const auto bytes = [](double side) {
    World world(grains_in({side, side, side}, "[[grains]]\nbox = [0, 0, 0, 0.1, 0.1, 0.1]"),
                {.threads = 1});
    world.step();
    return world.memory_bytes();
  };
  EXPECT_EQ(bytes(600), bytes(0.4));
}

}  // namespace
}  // namespace alluvium::test
