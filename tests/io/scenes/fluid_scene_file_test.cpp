#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/exports/output_parts.hpp"
#include "io/scenes/scene_file.hpp"
#include "support/fluids.hpp"

namespace alluvium::test {
namespace {

constexpr const char* tank_text = R"(kind = "fluid"
solver = "relaxed"
spacing = 0.1
gravity = [1, -5, 0]
substeps = 4
[tank]
size = [4, 3, 1.5]
rotation = [0, 0, 10]
[[liquid]]
box = [0, 0, 0, 1, 1, 1.5]
velocity = [1, 0, 0]
[[obstacle]]
sphere = [2, 0, 0.5, 0.3]
[[emitter]]
position = [1, 2, 1]
radius = 0.2
velocity = [0, -1, 0]
until = 2
[[drain]]
box = [3, 0, 0, 1, 0.2, 1]
[[probe]]
name = "P1"
pressure = [4, 0.02, 0.75]
[[probe]]
name = "back"
front = "-z"
)";

fluid::Scene parse(const std::string& text) {
  return std::get<fluid::Scene>(io::parse_scene(text, "tank.toml"));
}

constexpr const char* small_tank = "kind = 'fluid'\ntank = { size = [2, 2, 2] }\n";

TEST(FluidScene, BodiesMotionsLiquidsAndTheirProbesAreRead) {
  const fluid::Scene scene = parse(std::string(small_tank) + R"(
liquid = [{ box = [0, 0, 0, 1, 1, 1] }, { cylinder = [1, 1, 1, 0.2, 0.4], density = 800, colour = [9, 8, 7] }]
emitter = [{ position = [1, 1, 1], radius = 0.1, velocity = [0, 1, 0], density = 800, colour = [9, 8, 7], swing = [0.1, 0, 0], period = 3 }]
obstacle = [{ box = [0, 0, 0, 1, 1, 1], wall = 0.1 }, { name = "Gate", box = [0, 0, 0, 1, 1, 1], path = [{ time = 1, move = [0, 1, 0] }, { time = 2, turn = [0, 0, 5] }] }]
body = [{ name = "ball", sphere = [1, 1, 1, 0.1], spin = [0, 5, 0] }]
probe = [{ name = "a", body = "gate", read = "force_z" }, { name = "b", body = "ball", read = "y" },
         { name = "c", velocity = [1, 1, 1], read = "-x" }, { name = "d", flow = [0, 1, 0, 2, 0, 2] }])");
  EXPECT_EQ(scene.substances.size(), 2);
  EXPECT_EQ(scene.liquids[1].substance, 1);
  EXPECT_EQ(scene.emitters[0].substance, 1);
  EXPECT_EQ(scene.emitters[0].motion.period, 3);
  EXPECT_FALSE(contains(scene.obstacles.at(0), Point(0.5)));
  EXPECT_TRUE(contains(scene.obstacles.at(0), {0.5, 0.05, 0.5}));
  ASSERT_EQ(scene.bodies.size(), 2);
  EXPECT_FALSE(scene.bodies[0].density);
  ASSERT_EQ(scene.bodies[0].motion.path.size(), 3);
  EXPECT_EQ(scene.bodies[0].motion.path[2].move, Point(0, 1, 0));
  EXPECT_EQ(scene.bodies[1].density, 500);
  const auto told = [&](int i) {
    return std::tuple(scene.probes[i].kind, scene.probes[i].axis, scene.probes[i].body);
  };
  EXPECT_EQ(told(0), std::tuple(ProbeKind::force, 2, 0));
  EXPECT_EQ(told(1), std::tuple(ProbeKind::place, 1, 1));
  EXPECT_EQ(scene.probes[2].direction, -1);
  EXPECT_EQ(told(3), std::tuple(ProbeKind::flow, 1, 0));
}

TEST(FluidScene, AMistakeInABodyOrALiquidIsToldWithItsPlace) {
  for (const auto& [text, cause] : std::initializer_list<std::pair<const char*, const char*>>{
           {"obstacle = [{ sphere = [1, 1, 1, 1], density = 5 }]", "a [[body]] has"},
           {"body = [{ sphere = [5, 1, 1, 0.1] }]", "outside the tank"},
           {"body = [{ sphere = [1, 1, 1, 0.1], wall = 0.01 }]", "goes only with"},
           {"body = [{ box = [0, 0, 0, 1, 1, 1], wall = 0.001 }]", "too thin"},
           {"body = [{ box = [0, 0, 0, 1, 1, 1], wall = 0.6 }]", "no room inside"},
           {"obstacle = [{ sphere = [1, 1, 1, 1], path = [{ time = 2 }, { time = 1 }] }]",
            "must rise"},
           {"probe = [{ name = 'a', body = 'b', read = 'x' }]", "has a 'name'"},
           {"probe = [{ name = 'a', flow = [0, 0, 0, 1, 1, 1] }]", "just one side is 0"},
           {"liquid = [{ sphere = [1, 1, 1, 1] }, { sphere = [1, 1, 1, 1], density = 10 }]",
            "20 times"}}) {
    const std::string whole = std::string(small_tank) + text;
    EXPECT_THAT([&whole] { (void)parse(whole); },
                testing::ThrowsMessage<Error>(testing::AllOf(testing::StartsWith("tank.toml:3:"),
                                                             testing::HasSubstr(cause))));
  }
}

TEST(FluidScene, EveryKeyIsRead) {
  const fluid::Scene scene = parse(tank_text);
  EXPECT_EQ(scene.solver, SolverKind::relaxed);
  EXPECT_EQ(scene.settings.gravity, Point(1, -5, 0));
  EXPECT_EQ(scene.settings.substeps, 4);
  EXPECT_EQ(scene.tank.rotation, Point(0, 0, 10));
  EXPECT_EQ(scene.liquids.at(0).velocity, Point(1, 0, 0));
  EXPECT_EQ(std::get<Sphere>(scene.obstacles.at(0)).radius, 0.3);
  EXPECT_EQ(scene.emitters.at(0).until, 2);
  EXPECT_EQ(std::get<Box>(scene.drains.at(0)).size, Point(1, 0.2, 1));
  EXPECT_EQ(scene.probes.at(1).axis, 2);
  EXPECT_EQ(scene.probes.at(1).direction, -1);
  EXPECT_EQ(fluid::World(scene).size(), 1500);
}

TEST(FluidScene, AMistakeIsRefusedWithItsPlaceAndCause) {
  const std::vector<std::array<const char*, 4>> cases{
      {"\"relaxed\"", "\"relaxd\"", "tank.toml:2:", "'relaxed'"},
      {"substeps", "viscocity", "tank.toml:5:", "'viscosity'"},
      {"substeps = 4", "substeps = 2.5", "tank.toml:5:", "whole"},
      {"0.1\n", "-0.1\n", "tank.toml:3:", "spacing"},
      {"0.1\n", "nan\n", "tank.toml:3:", "spacing"},
      {"[1, -5, 0]", "-9.81", "tank.toml:4:", "[x, y, z]"},
      {"rotation", "gravity", "tank.toml:8:", "move it above"},
      {"velocity = [1, 0, 0]", "cfl = 0.1", "tank.toml:11:", "cannot be set for one liquid"},
      {"until = 2", "cfl = 0.1", "tank.toml:18:", "holds for all its liquid"},
      {"1, 1, 1.5]", "1, 0, 1.5]", "tank.toml:10:", "above 0"},
      {"velocity = [1, 0, 0]", "sphere = [1, 1, 1, 1]", "tank.toml:11:", "already has a 'box'"},
      {"sphere = [2, 0, 0.5, 0.3]", "", "tank.toml:12:", "box, sphere"},
      {"[0, -1, 0]", "[0, 0, 0]", "tank.toml:17:", "not zero"},
      {"[4, 0.02", "[4.1, 0.02", "tank.toml:23:", "outside the tank"},
      {"\"back\"", "\"P1\"", "tank.toml:25:", "name of its own"},
      {"0.1\n", "2\n", "tank.toml:3:", "metres"},
      {"0.1\n", "0.001\n", "tank.toml:3:", "would fit"}};
  for (const auto& [from, to, place, cause] : cases) {
    try {
      const fluid::World world(parse(replace_all(tank_text, from, to)));
      ADD_FAILURE() << to << " was accepted";
    } catch (const Error& error) {
      const std::string message = error.what();
      EXPECT_TRUE(error.is_bad_input() && message.starts_with(place) &&
                  message.find(cause) != std::string::npos)
          << message;
    }
  }
}

TEST(FluidScene, AProbesNameStaysTextInATable) {
  EXPECT_EQ(io::csv_field("P1"), "P1");
  EXPECT_EQ(io::csv_field("left, \"low\""), "\"left, \"\"low\"\"\"");
  EXPECT_EQ(io::csv_field("=1+1"), "'=1+1");
}

}  // namespace
}  // namespace alluvium::test
