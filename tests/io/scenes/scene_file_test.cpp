#include <gtest/gtest.h>

#include "core/text.hpp"
#include "io/disk/input.hpp"
#include "io/scenes/scene_file.hpp"
#include "support/errors.hpp"
#include "support/scratch.hpp"
#include "support/worlds.hpp"

namespace alluvium::test {
namespace {

constexpr const char* sample = R"(kind = "sand"
size = [40, 30]
seed = 5
edges = "open"
flutter = 0.25

[[paint]]
material = "sand"
rect = [0, 0, 40, 10]

[[paint]]
material = "wood"
circle = [5, 5, 2]

[[paint]]
material = "stone"
line = [0, 20, 39, 20]
width = 3
fill = 0.5

[[emitter]]
material = "water"
rect = [20, 12, 4, 1]
rate = 0.5
velocity = [1.5, -2]
until = 100
)";

World load(const std::string& text) {
  return sand::build_world(std::get<sand::Scene>(io::parse_scene(text, "scene.toml")));
}

TEST(SceneFile, APartFacesAsItsPaintSaysOrElseItsUsualWay) {
  const World world = load(
      "kind = 'sand'\npaint = [{ material = 'pump', rect = [0, 0, 1, 1], facing = 'Left' },"
      "{ material = 'pump', rect = [5, 0, 1, 1] }]");
  EXPECT_EQ(world.cell(0, 0).facing, sand::Facing::left);
  EXPECT_EQ(world.cell(5, 0).facing, sand::Facing::up);
}

TEST(SceneFile, EveryKeyIsRead) {
  const sand::Scene scene = std::get<sand::Scene>(io::parse_scene(sample, "scene.toml"));
  EXPECT_EQ(scene.def.seed, 5U);
  EXPECT_EQ(scene.def.edges, sand::Edges::open);
  EXPECT_EQ(scene.def.flutter, 0.25);
  const sand::Emitter emitter = scene.emitters.at(0);
  EXPECT_EQ(emitter.rect, (Rect{20, 12, 4, 1}));
  EXPECT_EQ(std::tuple(emitter.rate, emitter.velocity.x, emitter.velocity.y, emitter.until),
            std::tuple(0.5, 1.5, -2.0, 100));

  const World world = sand::build_world(scene);
  EXPECT_EQ(count(world, "wood"), 13);
  EXPECT_EQ(count(world, "sand"), 400 - 13);
  EXPECT_NEAR(count(world, "stone", {0, 19, 40, 3}), 60, 20);
}

TEST(SceneFile, OnlyTheKindIsNeeded) {
  const World world = load("kind = 'sand'");
  EXPECT_EQ(whole(world), (Rect{0, 0, 480, 270}));
  EXPECT_EQ(world.def().edges, sand::Edges::wall);
}

TEST(SceneFile, TheAirIsPartOfTheWorldAndTheSpeedIsNot) {
  const auto read = [](const std::string& keys) {
    return std::get<sand::Scene>(io::parse_scene("kind = 'sand'\n" + keys, "scene.toml"));
  };
  const auto hash = [&](const char* keys) { return sand::build_world(read(keys)).hash(); };
  EXPECT_EQ(read("").speed, 1);
  EXPECT_EQ(read("speed = 4").speed, 4);
  EXPECT_EQ(read("speed = 0.25").speed, 0.25);
  EXPECT_EQ(hash("speed = 4"), hash(""));
  EXPECT_EQ(hash("air = true"), hash(""));
  EXPECT_NE(hash("air = false"), hash(""));
  EXPECT_NE(hash("air = false\nlevelling = false"), hash("levelling = false"));
  for (const char* keys : {"speed = 0", "speed = 17", "speed = nan", "speed = 'fast'"}) {
    EXPECT_TRUE(fails_with([&] { return read(keys); }, ErrorCode::bad_value,
                           {"scene.toml:2:", "0.0625 to 16"}));
  }
  EXPECT_TRUE(fails_with([&] { return read("air = 1"); }, ErrorCode::bad_value, {"scene.toml:2:"}));
}

TEST(SceneFile, HoweverItWasSavedItIsTheSameWorld) {
  std::string utf16 = "\xFF\xFE";
  for (const char c : replace_all(sample, "\n", "\r\n")) utf16 += {c, '\0'};
  for (const std::string& text :
       {fmt::format("\xEF\xBB\xBF{}", sample), replace_all(sample, "\n", "\r\n"),
        replace_all(sample, "\n", "\r"), utf16, replace_all(sample, "sand", "Sand"),
        replace_all(sample, "material", "MATERIAL"), replace_all(sample, "40", "40.0"),
        replace_all(sample, "0.25", "'1/4'")}) {
    EXPECT_EQ(load(text).hash(), load(sample).hash());
  }
}

TEST(SceneFile, AMistakeIsRefusedWithItsPlaceAndTheNearestName) {
  struct Case {
    const char* from;
    const char* to;
    ErrorCode code;
    const char* place;
    const char* hint;
  };
  using enum ErrorCode;
  for (const Case c :
       {Case{"\"wood\"", "\"wod\"", unknown_name, "scene.toml:12:", "'wood'"},
        {"flutter", "fluter", unknown_key, "scene.toml:5:", "'flutter'"},
        {"circle", "cirlce", unknown_key, "scene.toml:13:", "'circle'"},
        {"[[emitter]]", "[[emiter]]", unknown_key, "scene.toml:21:", "'emitter'"},
        {"\"open\"", "\"opne\"", unknown_name, "scene.toml:4:", "'open'"},
        {"kind = \"sand\"", "kind = \"snd\"", unknown_name, "scene.toml:1:", "'sand'"},
        {"kind = \"sand\"", "", missing_key, "scene.toml:1:", "'kind'"},
        {"kind = ", "knid = ", unknown_key, "scene.toml:1:", "'kind'"},
        {"[40, 30]", "[40, 16385]", bad_value, "scene.toml:2:", "1 to 16384"},
        {"[40, 30]", "[40.5, 30]", bad_value, "scene.toml:2:", "whole"},
        {"[40, 30]", "[40]", bad_value, "scene.toml:2:", "[width, height]"},
        {"rate = 0.5", "rate = 50", bad_value, "scene.toml:24:", "0 to 1"},
        {"rate = 0.5", "rate = nan", bad_value, "scene.toml:24:", "0 to 1"},
        {"40, 10]", "-40, 10]", bad_value, "scene.toml:9:", "from 0"},
        {"width = 3", "rect = [0, 0, 1, 1]", bad_value, "scene.toml:18:", "already"},
        {"circle = [5, 5, 2]", "", missing_key, "scene.toml:11:", "'rect'"},
        {"seed = 5", "seed = 5\nSeed = 6", syntax, "scene.toml:4:", "line 3"},
        {"seed = 5", "seed 5", syntax, "scene.toml:3:", "TOML"}}) {
    EXPECT_TRUE(fails_with([&] { return load(replace_all(sample, c.from, c.to)); }, c.code,
                           {c.place, c.hint}))
        << c.to;
  }
}

TEST(SceneFile, WhatOnceTrippedTheParserIsASyntaxError) {
  for (const char* text : {"a = [}", "[[[a]]]", "é = 1", "a = 1 é", "a = [1,,]"})
    EXPECT_TRUE(fails_with([&] { return load(text); }, ErrorCode::syntax, {"scene.toml:1:"}))
        << text;
}

TEST(SceneFile, DeepNestingIsRefusedWithoutOverflowingTheStack) {
  EXPECT_TRUE(
      fails_with([] { return load("a = " + std::string(100000, '[')); }, ErrorCode::syntax));
  EXPECT_TRUE(
      fails_with([] { return load(replace_all(std::string(100000, 'a'), "a", "a.") + "a = 1"); },
                 ErrorCode::too_large));
}

TEST(Input, ATextOfNothingButMaterialsIsAPackAtAnySizeUpToTheLimit) {
  Scratch scratch;
  const std::string pack = "[[material]]\nname = 'goo'\nlike = 'oil'\n";
  for (const std::string& text : {pack, pack + '#' + std::string(1 << 20, ' ')}) {
    EXPECT_TRUE(
        std::get<io::Pack>(io::open_input(scratch.write("a.toml", text))).over()->find("goo"));
  }
  EXPECT_TRUE(
      std::holds_alternative<io::Scene>(io::parse_scene_or_pack("kind='sand'\n" + pack, "a.toml")));
  const std::string huge(io::max_scene_bytes + 1, ' ');
  EXPECT_TRUE(
      fails_with([&] { return load(huge); }, ErrorCode::too_large, {"scene.toml", "16 MiB"}));
  EXPECT_TRUE(fails_with([&] { return io::Pack{"a.toml", huge}.over(); }, ErrorCode::too_large));
}

TEST(Input, EveryBuiltInSceneLoadsAndSaysWhatItIs) {
  for (const std::string& name : io::built_in_scene_names())
    EXPECT_NE(std::visit([](const auto& scene) { return scene.about; }, io::load_input(name)), "")
        << name;
  EXPECT_TRUE(
      fails_with([] { return io::load_input("inferna"); }, ErrorCode::unknown_name, {"'inferno'"}));
  EXPECT_TRUE(fails_with([] { return io::load_input("no/such.toml"); }, ErrorCode::unreadable_file,
                         {"no/such.toml"}));
}

}  // namespace
}  // namespace alluvium::test
