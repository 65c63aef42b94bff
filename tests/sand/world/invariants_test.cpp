#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/text.hpp"
#include "support/worlds.hpp"

namespace alluvium::test {
namespace {

/// 255 materials, none of which reacts. Each can stand for one cell, and so be followed.
std::shared_ptr<const sand::Materials> tracer_materials() {
  std::string text =
      "material = [{name='empty', kind='empty', colour=[0,0,0]}, {name='wall', kind='solid', "
      "colour=[9,9,9]},\n";
  for (int i = 2; i < sand::max_materials; ++i) {
    text += fmt::format("{{name='m{}', colour=[1,1,1], period={}, ", i, i % 11 == 0 ? 3 : 1);
    if (i % 5 == 0) {
      text += "kind='gas', top_speed=1},\n";
    } else {
      text += fmt::format("{}, density={}, top_speed={}}},\n",
                          i % 2 == 0 ? "kind='powder'" : "kind='liquid', spread=4",
                          500 * (1 + (i % 7)), 1 + (i % 15));
    }
  }
  return sand::Materials::parse(text + "]", "tracers.toml");
}

std::map<int, Place> locate_tracers(const World& world) {
  std::map<int, Place> places;
  for (int y = 0; y < world.height(); ++y) {
    for (int x = 0; x < world.width(); ++x) {
      const MaterialId material = world.cell(x, y).material;
      if (material <= sand::wall_id) continue;
      EXPECT_TRUE(places.emplace(material, Place{x, y}).second) << "a copy";
    }
  }
  return places;
}

TEST(AlwaysTrue, NoCellIsLostOrMovesTwiceOrPassesItsTopSpeed) {
  for (int seed = 1; seed <= 6; ++seed) {
    World world = make_world({.width = 80,
                              .height = 70,
                              .seed = static_cast<std::uint64_t>(seed),
                              .materials = tracer_materials(),
                              .levelling = false,
                              .air = false});
    paint(world, "wall", Rect{0, 0, 56, 70});  // The shaft that is left straddles two strips.
    Picker pick(seed);
    for (int i = 2; i < sand::max_materials; ++i) {
      const sand::Velocity velocity{static_cast<double>(pick.between(-20, 20)),
                                    static_cast<double>(pick.between(-20, 20))};
      world.place(56 + (i % 24), 20 + (i / 24 * 2), static_cast<MaterialId>(i), velocity);
    }
    auto before = locate_tracers(world);
    for (int tick = 0; tick < 120; ++tick) {
      world.advance();
      const auto after = locate_tracers(world);
      ASSERT_EQ(after.size(), 254U);
      for (const auto& [tracer, place] : after) {
        const sand::Material& material = world.materials()[tracer];
        SCOPED_TRACE(fmt::format("seed {}, tick {}, material {}", seed, tick, tracer));
        ASSERT_LE(place.y - before[tracer].y, material.top_speed);
        ASSERT_LE(before[tracer].y - place.y, sand::max_speed);
        ASSERT_LE(std::abs(place.x - before[tracer].x), sand::max_speed);
      }
      before = after;
    }
  }
}

TEST(AlwaysTrue, WhatDoesNotReactIsConserved) {
  for (int seed = 1; seed <= 8; ++seed) {
    sand::Scene scene = random_scene(seed);
    scene.def.edges = sand::Edges::wall;
    scene.def.materials = built_in_and(
        "{ name = 'sand', porosity = 0 }, { name = 'steam', reactions = [] }, { name = 'water', "
        "reactions = [] }");
    scene.emitters.clear();
    const std::vector<std::string> inert{"sand",      "water", "oil",  "ash",
                                         "gunpowder", "stone", "steam"};
    for (sand::Coat& coat : scene.coats) coat.material = id(inert[coat.material % inert.size()]);
    World world = sand::build_world(scene);
    auto start = world.counts();
    world.advance(300);
    const int crushed = static_cast<int>(start[id("stone")]) - count(world, "stone");
    EXPECT_GE(crushed, 0);
    start[id("stone")] -= crushed;
    start[id("sand")] += crushed;
    for (const std::string& name : inert)
      EXPECT_EQ(count(world, name), start[id(name)]) << name << ", seed " << seed;
  }
}

TEST(AlwaysTrue, TheCountsAreThoseOfTheCells) {
  for (int seed = 1; seed <= 12; ++seed) {
    World world = sand::build_world(random_scene(seed), {.threads = 3, .parallel_chunks = 0});
    world.advance(90);
    for (const std::string& name : world.materials().names())
      EXPECT_EQ(world.counts()[id(name)], count(world, name)) << name << ", seed " << seed;
  }
}

TEST(AlwaysTrue, HeatStaysOnItsScale) {
  for (int seed = 22; seed <= 24; ++seed) {
    World world = sand::build_world(random_scene(seed), {.threads = 1});
    const sand::Rect all = whole(world);
    for (int tick = 0; tick < 230; ++tick) {
      world.advance();
      for (int i = 0; i < all.width * all.height; ++i) {
        const double heat = world.heat(i % all.width, i / all.width);
        ASSERT_TRUE(heat >= 0 && heat <= sand::max_heat) << heat << ", seed " << seed;
      }
    }
  }
}

TEST(AlwaysTrue, NothingPassesAOneCellWallStraightOrDiagonal) {
  constexpr Place centre{64, 48};
  constexpr int reach = 40;
  for (const bool diamond : {true, false}) {
    for (const char* name : {"sand", "water", "oil", "lava", "acid", "ash", "smoke", "steam",
                             "fire", "ember", "gunpowder"}) {
      World world = make_world({.width = 128, .height = 96, .flutter = 0.5});
      const auto distance = [&](int x, int y) {
        const int dx = std::abs(x - centre.x);
        const int dy = std::abs(y - centre.y);
        return diamond ? dx + dy : std::max(dx, dy);
      };
      Picker pick(1);
      for (int i = 0; i < 128 * 96; ++i) {
        const int x = i % 128;
        const int y = i / 128;
        const sand::Velocity velocity{static_cast<double>(pick.between(-10, 10)),
                                      static_cast<double>(pick.between(-10, 10))};
        if (distance(x, y) == reach) world.place(x, y, sand::wall_id);
        if (distance(x, y) < reach && pick.between(0, 1) == 0)
          world.place(x, y, id(name), velocity);
      }
      world.place(centre.x, centre.y, id("fire"));
      const int walls = count(world, "wall");
      for (int round = 0; round < 6; ++round) {
        world.advance(12);
        int outside = 0;
        for (const Place place : find_all(world, "empty"))
          outside += distance(place.x, place.y) > reach ? 1 : 0;
        const int enclosed =
            diamond ? (2 * reach * (reach + 1)) + 1 : ((2 * reach) + 1) * ((2 * reach) + 1);
        ASSERT_EQ(outside, (128 * 96) - enclosed)
            << name << (diamond ? " in a diamond" : " in a box");
      }
      EXPECT_EQ(count(world, "wall"), walls);
    }
  }
}

/// The mean distance of a material's cells to the right of the middle.
double lean(const World& world, std::string_view name) {
  const auto points = find_all(world, name);
  double sum = 0;
  for (const Place point : points) sum += point.x - ((world.width() - 1) / 2.0);
  return sum / static_cast<double>(points.size());
}

TEST(AlwaysTrue, LeftAndRightAreAlike) {
  for (const char* name : {"sand", "water", "lava", "steam", "fire"}) {
    constexpr int runs = 160;
    double sum = 0;
    double squares = 0;
    for (std::uint64_t seed = 1; seed <= runs; ++seed) {
      World world = make_world(
          {.width = 152, .height = 50, .seed = seed, .flutter = seed % 2 == 0 ? 0.5 : 0});
      if (id(name) == id("fire")) paint(world, "wood", Rect{0, 40, 152, 10});
      paint(world, name, Rect{69, 5, 14, 38});
      world.advance(id(name) == id("fire") ? 30 : 60);
      sum += lean(world, name);
      squares += std::pow(lean(world, name), 2);
    }
    const double error_of_mean = std::sqrt((squares - (sum * sum / runs)) / (runs - 1) / runs);
    EXPECT_LT(std::abs(sum / runs), 3.5 * error_of_mean) << name;
    EXPECT_LT(error_of_mean, 0.5) << name;
  }
}

// In a steady, even flow, each column of a strip and each row of a band holds its share.
TEST(AlwaysTrue, NoSeamShowsAtChunkOrVectorBoundaries) {
  for (const char* name : {"sand", "steam"}) {
    World world = make_world(
        {.width = 384, .height = 160, .edges = sand::Edges::open, .flutter = 1, .air = false});
    const bool falls = id(name) == id("sand");
    world.add_emitter({id(name), {0, falls ? 0 : 150, 384, 10}, falls ? 0.3 : 0.01, {0, 10}});
    world.advance(1000);
    std::vector<double> columns(64);
    std::vector<double> rows(16);
    double total = 0;
    for (int sample = 0; sample < 150; ++sample) {
      world.advance(falls ? 3 : 20);
      for (const Place point : find_all(world, name, {64, 48, 256, 64})) {
        ++columns[point.x % 64];
        ++rows[point.y % 16];
        ++total;
      }
    }
    for (int i = 0; i < 64; ++i)
      EXPECT_NEAR(columns[i] * 64 / total, 1, 0.05) << name << ", column " << i;
    for (int i = 0; i < 16; ++i)
      EXPECT_NEAR(rows[i] * 16 / total, 1, 0.025) << name << ", row " << i;
  }
}

// Wind gathers a gas into plumes, which move. Each cell of a node still holds its share.
TEST(AlwaysTrue, NoSeamShowsBetweenTheNodesOfTheWind) {
  World world = make_world({.width = 384, .height = 160, .edges = sand::Edges::open});
  world.add_emitter({id("steam"), {0, 150, 384, 10}, 0.03});
  world.advance(300);
  std::array<double, 16> cells{};
  double total = 0;
  for (int sample = 0; sample < 150; ++sample, world.advance(3)) {
    for (const Place point : find_all(world, "steam", {64, 48, 256, 64})) {
      ++cells[(point.y % 4 * 4) + (point.x % 4)];
      ++total;
    }
  }
  for (int i = 0; i < 16; ++i) EXPECT_NEAR(cells[i] * 16 / total, 1, 0.04) << i;
}

TEST(AlwaysTrue, AHeapSpreadsAsFarOnABoundaryAsBetweenTwo) {
  for (const char* name : {"sand", "water"}) {
    const auto spread_about = [&](int middle, int floor) {
      double squares = 0;
      for (std::uint64_t seed = 1; seed <= 40; ++seed) {
        World world = make_world({.width = 290, .height = floor, .seed = seed});
        paint(world, name, Rect{middle - 5, floor - 24, 10, 24});
        world.advance(14);
        for (const Place point : find_all(world, name))
          squares += std::pow(point.x + 0.5 - middle, 2);
      }
      return std::sqrt(squares);
    };
    EXPECT_NEAR(spread_about(128, 40) / spread_about(152, 29), 1, 0.04) << name;
  }
}

TEST(AlwaysTrue, NothingHangsInMidAir) {
  for (int seed = 1; seed <= 8; ++seed) {
    sand::Scene scene = random_scene(seed);
    const std::vector<std::string> names{"sand", "ash", "gunpowder", "stone"};
    for (sand::Coat& coat : scene.coats) coat.material = id(names[coat.material % names.size()]);
    scene.emitters.clear();
    scene.pins.clear();
    World world = sand::build_world(scene);
    ASSERT_TRUE(settle(world));
    paint(world, "empty", Rect{0, world.height() - 3, world.width(), 2});  // Under sleeping chunks.
    ASSERT_TRUE(settle(world));
    for (const char* name : {"sand", "ash", "gunpowder"}) {
      for (const Place p : find_all(world, name))
        ASSERT_NE(world.cell(p.x, p.y + 1).material, sand::empty_id)
            << name << " at " << p.x << ',' << p.y << ", seed " << seed;
    }
  }
}

}  // namespace
}  // namespace alluvium::test
