#include <gtest/gtest.h>

#include "io/disk/save_codecs.hpp"
#include "io/scenes/fluid_scene_writer.hpp"
#include "support/errors.hpp"
#include "support/grain_scenes.hpp"

namespace alluvium::test {
namespace {

fluid::Scene parse_beach(const std::string& text) {
  return std::get<fluid::Scene>(
      io::parse_scene("kind = 'fluid'\nspacing = 0.1\n" + text, "beach.toml"));
}

constexpr const char* beach = R"(erosion = 2
tank = { size = [2, 2, 1] }
grains = [{ box = [0, 0, 0, 2, 0.6, 1], heights = [[0.2, 1], [0.4, 0.8]], friction_angle = 30 },
          { material = "gravel", box = [0, 1, 0, 0.4, 0.4, 1], fixed = true, porosity = 0.5, colour = [1, 2, 3] }]
liquid = [{ box = [0, 0, 0, 1, 0.4, 1] }]
emitter = [{ material = "snow", position = [1, 1.5, 0.5], radius = 0.2, velocity = [0, -2, 0] }]
probe = [{ name = "top", height = [1.9, 0.5], of = "grains" }])";

TEST(GrainScene, GrainsBringTheirSolverAndKeepTheNumbersThatAreNotGiven) {
  const fluid::Scene scene = parse_beach(beach);
  EXPECT_EQ(scene.solver, SolverKind::mpm);
  fluid::Grains sand = fluid::grain_material("sand").grains;
  sand.friction_angle = 30;
  EXPECT_EQ(scene.substances.at(1).grains, sand);
  EXPECT_EQ(scene.substances.at(scene.emitters.at(0).substance),
            fluid::made_of(fluid::grain_material("snow")));
  EXPECT_NEAR(fluid::World(scene).read_probes().at(0), 0.6 * 0.87, 0.04);
}

TEST(GrainScene, WaterFillsThePores) {
  fluid::World world(grains_in(Point(0.2),
                               "[[liquid]]\nbox = [0, 0, 0, 0.2, 0.1, 0.2]\n[[grains]]\nbox = [0, "
                               "0, 0, 0.2, 0.1, 0.2]\nporosity = 0.3"));
  EXPECT_NEAR(world.size(), 4000 * 1.3, 12);
  EXPECT_TRUE(world.warnings().empty());
}

TEST(GrainScene, WhatIsWrittenOrSavedIsTheSameWorld) {
  const auto hash_later = [](const fluid::Scene& scene) {
    fluid::World world(scene);
    world.advance(0.1);
    return world.hash();
  };
  const auto reread = [](const fluid::Scene& scene) {
    return std::get<fluid::Scene>(io::parse_scene(io::write_fluid_scene(scene), "again.toml"));
  };
  fluid::World world(parse_beach(beach));
  world.advance(0.1);
  const auto saved =
      std::get<fluid::Scene>(io::decode_save(io::encode_save(world.save()), "beach.alv"));
  EXPECT_EQ(hash_later(reread(parse_beach(beach))), world.hash());
  EXPECT_EQ(hash_later(reread(saved)), world.hash());
  world.advance(0.1);
  EXPECT_EQ(hash_later(saved), world.hash());
}

TEST(GrainScene, AMistakeIsNamedWithItsPlace) {
  const std::string tank = "tank = { size = [2, 2, 1] }\n";
  const std::string box = tank + "[[grains]]\nbox = [0, 0, 0, 1, 1, 1]\n";
  const auto fails = [](const std::string& text, ErrorCode code, std::string_view cause) {
    EXPECT_TRUE(fails_with([&] { return parse_beach(text); }, code, {"beach.toml:", cause}))
        << text;
  };
  fails(box + "material = 'snad'", ErrorCode::unknown_name, "'sand'");
  fails(box + "friction_angle = 90", ErrorCode::bad_value, "60");
  fails(box + "porosity = 40", ErrorCode::bad_value, "0.9");
  fails(box + "cohesion = nan", ErrorCode::bad_value, "cohesion");
  fails(box + "heights = [[1, 1], [1]]", ErrorCode::bad_value, "this row");
  fails(tank + "[[emitter]]\ngrain_size = 0.1", ErrorCode::unknown_key, "needs a 'material'");
  fails("solver = 'dfsph'\n" + box, ErrorCode::bad_value, "need the solver mpm");
  fails(box + "[[liquid]]\nsphere = [1, 1, 1, 1]\n[[liquid]]\nsphere = [1, 1, 1, 1]\ndensity = 800",
        ErrorCode::bad_value, "one density");
  fails(tank + "probe = [{ name = 'a', front = 'x', of = 'grains' }]", ErrorCode::bad_value,
        "no grains");
}

}  // namespace
}  // namespace alluvium::test
