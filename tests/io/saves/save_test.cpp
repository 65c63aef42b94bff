#include <gtest/gtest.h>
#include <zlib.h>

#include "core/hash.hpp"
#include "core/text.hpp"
#include "io/disk/save_codecs.hpp"
#include "io/pictures/picture_file.hpp"
#include "io/saves/save_file.hpp"
#include "io/saves/sections.hpp"
#include "support/body_laws.hpp"
#include "support/errors.hpp"
#include "support/fluids.hpp"
#include "support/worlds.hpp"
#include "tank/meshes/mesh_field.hpp"

namespace alluvium::test {
namespace {

template <class Kind>
Kind through_a_file(const Kind& saved) {
  return std::get<Kind>(io::decode_save(io::encode_save(saved), "a.alv"));
}

std::string sample_save(const char* name) {
  return io::read_file(io::Path(ALLUVIUM_SAMPLE_SAVES) / name, 1 << 20);
}

/// With a checksum that fits, from zlib.
std::string resealed(std::string bytes) {
  const auto crc = static_cast<std::uint32_t>(
      crc32(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size() - 4));
  return bytes.replace(bytes.size() - 4, 4, reinterpret_cast<const char*>(&crc), 4);
}

/// Of the materials, shades and heat, which no change to the rules or to the world's hash touches.
std::uint32_t checksum_of_cells(const World& world) {
  std::vector<sand::PackedCell> row(world.width());
  std::string text;
  for (int y = 0; y < world.height(); ++y) {
    world.read_cells(0, y, row);
    for (const sand::PackedCell& cell : row)
      text += fmt::format("{} {} {},", cell.material, cell.state >> 4, cell.heat);
  }
  return static_cast<std::uint32_t>(
      crc32(0, reinterpret_cast<const Bytef*>(text.data()), text.size()));
}

TEST(Save, AnySandWorldGoesOnAsIfItHadNotBeenSaved) {
  for (int seed = 1; seed <= 40; ++seed) {
    World world = sand::build_world(random_scene(seed), {.threads = 1});
    world.paint({3, 3, 9, 9}, {.material = id("sand"), .tint = sand::Tint::nearest({200, 30, 90})});
    world.advance(Picker(seed).between(0, 90));
    const sand::Scene saved = through_a_file(sand::save(world, "About it"));
    World resumed = sand::build_world(saved, {.threads = 2});
    ASSERT_EQ(resumed.hash(), world.hash()) << seed;
    EXPECT_EQ(saved.about, "About it");
    EXPECT_EQ(io::encode_save(sand::save(resumed, "About it")), io::encode_save(saved));
    world.advance(80);
    resumed.advance(80);
    ASSERT_EQ(resumed.hash(), world.hash()) << seed;
    ASSERT_EQ(resumed.counts(), world.counts()) << seed;
  }
}

TEST(Save, TheSamplesOfAGameKeepTheirPropsAndHandles) {
  const auto world =
      sand::build_world(std::get<sand::Scene>(io::decode_save(sample_save("v2-game.alv"), "game")));
  const sand::Props& props = world.props();
  ASSERT_EQ(props.actors.size(), 1);
  EXPECT_EQ(std::tuple(props.actors[0].id, props.actors[0].x, props.actors[0].mass),
            std::tuple(3U, 29.5, 90.0));
  EXPECT_EQ(props.bombs.at(0).radius, 5);
  EXPECT_EQ(props.unloaded, (std::vector{sand::Rect{80, 0, 20, 70}}));
  EXPECT_EQ(world.emitters()[0].id, 2);
  const auto tank = std::get<fluid::Scene>(io::decode_save(sample_save("v2-handles.alv"), "tank"));
  EXPECT_EQ(std::pair(tank.emitters.at(0).id, tank.last_handle), std::pair(2U, 2U));
}

TEST(Save, CarriesMaterialsThatAreNotBuiltIn) {
  const auto materials = sand::Materials::parse(
      fmt::format("{}\n[[material]]\nname='jam'\nkind='powder'\ntop_speed=2\ncolour=[200,0,90]",
                  sand::Materials::built_in_text()),
      "mine");
  World world = make_world({.width = 20, .height = 40, .materials = materials});
  paint(world, "jam", Rect{5, 0, 4, 4});
  World resumed = sand::build_world(through_a_file(sand::save(world)));
  world.advance(9);
  resumed.advance(9);
  EXPECT_EQ(find_all(resumed, "jam"), find_all(world, "jam"));
  EXPECT_EQ(count(resumed, "jam"), 16);
}

TEST(Save, KeepsTheSpeedAndTheAirAndRefusesASpeedOutOfRange) {
  World world = make_world({.width = 20, .height = 20, .air = false});
  const sand::Scene saved = through_a_file(sand::save(world, "", 0.25));
  EXPECT_EQ(saved.speed, 0.25);
  EXPECT_FALSE(saved.def.air);
  EXPECT_EQ(sand::build_world(saved).hash(), world.hash());
  EXPECT_EQ(sand::with_materials(saved, saved.def.materials).speed, 0.25);
  for (const double speed : {0.0, 17.0, std::nan("")}) {
    EXPECT_TRUE(fails_with([&] { return through_a_file(sand::save(world, "", speed)); },
                           ErrorCode::damaged_save, {"a.alv", "speed"}));
  }
}

class FluidSave : public EitherSolver {};
INSTANTIATE_TEST_SUITE_P(Fluid, FluidSave, both_solvers(), solver_label);

TEST_P(FluidSave, AnyWorldGoesOnAsIfItHadNotBeenSaved) {
  for (int seed = 1; seed <= 8; ++seed) {
    fluid::Scene scene = random_fluid(seed, GetParam());
    scene.tank.sway = Point(seed % 3);
    scene.probes.push_back({.name = "P", .position = scene.tank.size / 4.0});
    const Point a = scene.tank.size / 2.0;
    const std::array<fluid::Triangle, 1> sheet{{{a, a * Point(1.5, 1, 1), a * Point(1, 1.5, 1.5)}}};
    if (seed == 5)
      scene.obstacles.emplace_back(
          fluid::fitted(fluid::field_of(sheet, {.nodes = 8000}), {a, a / 2.0}));
    fluid::World world(scene, {.threads = 1});
    for (int step = 0; step < 3 * (seed - 1); ++step) {
      world.step();
      if (step != 4) continue;
      world.turn_tank({10, 20, 30});
      world.resize_tank(scene.tank.size * 1.1);
      world.set_settings({.gravity = scene.settings.gravity, .viscosity = 2e-6});
    }
    fluid::World resumed(through_a_file(world.save()), {.threads = 2});
    for (int step = 0; step < 10; ++step) {
      ASSERT_EQ(resumed.hash(), world.hash()) << "seed " << seed << ", step " << step;
      world.step();
      resumed.step();
    }
    EXPECT_EQ(resumed.time(), world.time());
    EXPECT_EQ(resumed.read_probes(), world.read_probes());
    EXPECT_EQ(io::write_payload(resumed.save()), io::write_payload(world.save()));
  }
}

TEST(Save, AFluidWithBodiesMotionsAndSeveralLiquidsGoesOnExactly) {
  for (const SolverKind solver : {SolverKind::dfsph, SolverKind::relaxed}) {
    fluid::Scene scene = random_bodies(1, solver);
    const Point centre = scene.tank.size / 2.0;
    scene.bodies[0].name = "plank";
    scene.bodies[0].is_glass = true;
    scene.substances.push_back({.density = 800, .colour = Colour{1, 2, 3}, .opacity = 1});
    scene.emitters = {
        {.position = centre,
         .radius = scene.spacing,
         .velocity = {0, -std::sqrt(g * scene.spacing), 0},
         .motion = {.pivot = Point(0), .rock = {0, 5, 0}, .path = {{0}, {1, Point(scene.spacing)}}},
         .substance = 1}};
    scene.probes = {{.name = "f", .kind = ProbeKind::force, .axis = 1, .body = 2},
                    {.name = "q",
                     .kind = ProbeKind::flow,
                     .position = {centre.x, 0, 0},
                     .size = centre * Point(0, 2, 2)}};
    fluid::World world(scene, {.threads = 1});
    for (int step = 0; step < 20; ++step) world.step();
    fluid::World resumed(through_a_file(world.save()), {.threads = 2});
    EXPECT_EQ(resumed.read_probes(), world.read_probes());
    for (int step = 0; step < 20; ++step) {
      world.step();
      resumed.step();
    }
    EXPECT_EQ(resumed.hash(), world.hash());
    EXPECT_EQ(resumed.scene().substances, scene.substances);
    EXPECT_EQ(resumed.scene().bodies[0].name, "plank");
    EXPECT_EQ(io::write_payload(resumed.save()), io::write_payload(world.save()));
  }
}

class SampleSaves : public testing::TestWithParam<int> {
 protected:
  static io::Scene open(const char* kind) {
    return io::decode_save(sample_save(fmt::format("v{}-{}.alv", GetParam(), kind).c_str()),
                           "sample");
  }
};
INSTANTIATE_TEST_SUITE_P(OfEveryFormat, SampleSaves, testing::Range<int>(1, io::save_version + 1));

TEST_P(SampleSaves, StillOpenWhole) {
  const auto saved = std::get<sand::Scene>(open("sand"));
  const World sand = sand::build_world(saved);
  EXPECT_EQ(checksum_of_cells(sand), 1577322019U);
  EXPECT_TRUE(saved.def.air);
  EXPECT_EQ(saved.speed, 1);
  EXPECT_EQ(sand.emitters().size(), 1U);
  EXPECT_EQ(count(sand, "wood"), sand.counts()[sand.materials().id("wood")]);

  const auto scene = std::get<fluid::Scene>(open("fluid"));
  const fluid::World fluid(scene);
  EXPECT_EQ(hash_text(fluid.hash()), "240e872ab4966e1c");
  EXPECT_EQ(fluid.time(), 0.134);
  EXPECT_EQ(fluid.settings().viscosity, 0.001);
  EXPECT_NE(scene.saved->unbroken, nullptr);
  EXPECT_EQ(std::tuple(scene.obstacles.size(), scene.emitters.size(), scene.drains.size(),
                       scene.probes.size()),
            std::tuple(2U, 1U, 1U, 1U));
}

TEST(Save, TheSampleWithThingsInItsWaterOpensWholeAndRuns) {
  const auto scene =
      std::get<fluid::Scene>(io::decode_save(sample_save("v2-things.alv"), "sample"));
  EXPECT_TRUE(scene.tank.is_periodic);
  EXPECT_EQ(scene.emitters.at(0).size, glm::dvec2(0.1, 0.05));
  EXPECT_EQ(scene.substances.at(1).viscosity, 0.02);
  EXPECT_EQ(scene.bodies.at(0).motion.swing, fluid::Point(0.02, 0, 0));
  EXPECT_EQ(std::get<fluid::Field>(scene.bodies.at(1).shape)->recipe.size, fluid::Point(0.2));
  EXPECT_TRUE(scene.camera.has_value());
  fluid::World world(scene);
  EXPECT_EQ(hash_text(world.hash()), "cfcdfbb22698e9d6");
  world.advance(0.05);
  EXPECT_EQ(world.outside(), 0);
}

TEST(Save, GrainsOfFormatTwoOpen) {
  const auto scene =
      std::get<fluid::Scene>(io::decode_save(sample_save("v2-grains.alv"), "sample"));
  EXPECT_EQ(scene.substances.at(1).grains.value_or(fluid::Grains()).cohesion, 450);
  EXPECT_EQ(std::get<fluid::Field>(scene.liquids.at(1).shape)->recipe.heights.pixels,
            std::vector({0.3F, 1.0F}));
  EXPECT_TRUE(scene.probes.at(0).of_grains);
  fluid::World world(scene);
  EXPECT_EQ(hash_text(world.hash()), "04133f64120a9b30");
  world.advance(0.05);
  EXPECT_EQ(world.outside(), 0);
}

TEST(Save, EveryTruncationAndEveryFlippedByteIsRefusedByName) {
  for (const char* name : {"v1-sand.alv", "v1-fluid.alv", "v2-sand.alv", "v2-fluid.alv"}) {
    const std::string good = sample_save(name);
    for (std::size_t at = 0; at < good.size(); ++at) {
      ASSERT_TRUE(fails_with([&] { return io::decode_save(good.substr(0, at), "cut.alv"); },
                             ErrorCode::damaged_save, {"cut.alv"}))
          << at;
      std::string flipped = good;
      flipped[at] = static_cast<char>(flipped[at] ^ (1 << (at % 8)));
      ErrorCode code = ErrorCode::damaged_save;
      if (at >= 8 && at < 12 && (at > 8 || flipped[at] > 2)) code = ErrorCode::newer_save;
      if (at >= 28 && at < 32) code = ErrorCode::too_large;
      ASSERT_TRUE(
          fails_with([&] { return io::decode_save(flipped, "bit.alv"); }, code, {"bit.alv"}))
          << at;
    }
  }
}

TEST(Save, APayloadThatIsWrongBehindAGoodChecksumIsRefusedOrRuns) {
  const std::string good = io::write_payload(io::decode_save(sample_save("v1-sand.alv"), "sample"));
  Picker pick(1);
  int refused = 0;
  for (int round = 0; round < 300; ++round) {
    std::string payload = good;
    payload[pick.between(static_cast<int>(payload.size()) * 2 / 3,
                         static_cast<int>(payload.size()) - 1)] =
        static_cast<char>(pick.between(0, 255));
    try {
      World world = sand::build_world(std::get<sand::Scene>(io::read_payload(payload, "a.alv")),
                                      {.threads = 1});
      world.advance(2);
      // Not by their looks, since the wrong byte may have given a cell a tint.
      std::vector<std::int64_t> counts(world.materials().size());
      for (int y = 0; y < world.height(); ++y) {
        for (int x = 0; x < world.width(); ++x) ++counts[world.cell(x, y).material];
      }
      EXPECT_EQ(counts, world.counts());
    } catch (const Error& error) {
      EXPECT_TRUE(error.code() == ErrorCode::damaged_save || error.code() == ErrorCode::newer_save);
      ++refused;
    }
  }
  EXPECT_GT(refused, 5);
  EXPECT_LT(refused, 295);
}

TEST(Save, OneFromTheMiddleOfAFlowOpensWithItsCurrentItsWindAndItsSealedAir) {
  const World world = sand::build_world(
      std::get<sand::Scene>(io::decode_save(sample_save("v2-flow.alv"), "sample")));
  EXPECT_NEAR(world.flow(24, 34).x, 0.4983, 1e-4);
  EXPECT_NEAR(world.flow(50, 10).y, -0.2310, 1e-4);
  EXPECT_NEAR(world.pressure(50, 28), 0.0777, 1e-4);
}

TEST(Save, NoBytesInItsNodesMakeAWorldLoseACell) {
  const std::string good = io::write_payload(io::decode_save(sample_save("v2-flow.alv"), "sample"));
  const auto counts =
      sand::build_world(std::get<sand::Scene>(io::read_payload(good, "a"))).counts();
  Picker pick(1);
  for (int round = 0; round < 60; ++round) {
    std::string payload = good;
    for (const char* tag : {"FLOW", "SEAL", "WIND"}) {
      // The first plane of the first tile that is not blank, which has all its bytes.
      const std::size_t plane = payload.find_first_not_of('\0', good.rfind(tag) + 12) + 1;
      for (int left = 1 << (round % 11); left > 0; --left)
        payload[plane + pick.between(0, 1023)] = static_cast<char>(pick.between(0, 255));
    }
    World world = sand::build_world(std::get<sand::Scene>(io::read_payload(payload, "a.alv")),
                                    {.threads = 1});
    world.advance(30);
    EXPECT_EQ(count(world, "water") + count(world, "steam"),
              counts[id("water")] + counts[id("steam")])
        << round;
  }
}

TEST(Save, OneWithBodiesOpensWithThemItsPinsAndItsPendingCut) {
  World world = sand::build_world(
      std::get<sand::Scene>(io::decode_save(sample_save("v2-bodies.alv"), "sample")));
  ASSERT_EQ(world.body_count(), 3);
  ASSERT_EQ(world.pins().size(), 1);
  EXPECT_EQ(world.pins()[0].spin, 5);
  EXPECT_NEAR(world.body_at(16, 20).value_or(sand::BodyView()).angle, 60, 1);
  world.advance();
  EXPECT_EQ(world.body_count(), 4);
}

TEST(Save, OneWithACircuitOpensWithItsChargeItsFacingsAndItsWetSand) {
  World world = sand::build_world(
      std::get<sand::Scene>(io::decode_save(sample_save("v2-circuit.alv"), "sample")));
  EXPECT_TRUE(world.cell(4, 10).charged);
  EXPECT_EQ(world.cell(44, 10).facing, sand::Facing::left);
  EXPECT_FALSE(world.cell(0, 31).facing);
  int wet = 0;
  for (int x = 0; x < world.width(); ++x) wet += int{world.cell(x, 28).wet};
  EXPECT_GT(wet, 8);
  // Its delay of 30 ticks has run for 20.
  world.advance(8);
  EXPECT_FALSE(world.cell(29, 10).charged);
  world.advance(5);
  EXPECT_TRUE(world.cell(29, 10).charged);
}

TEST(Save, NoBytesInItsBodiesMakeAWorldLoseACell) {
  const std::string good =
      io::write_payload(io::decode_save(sample_save("v2-bodies.alv"), "sample"));
  const int water =
      count(sand::build_world(std::get<sand::Scene>(io::read_payload(good, "a"))), "water");
  const auto first = static_cast<int>(good.rfind("BODY")) + 12;
  const auto last = static_cast<int>(good.find("CELL", first)) - 1;
  Picker pick(1);
  int opened = 0;
  for (int round = 0; round < 400; ++round) {
    std::string payload = good;
    for (int left = 1 + (round % 3); left > 0; --left)
      payload[pick.between(first, last)] = static_cast<char>(pick.between(0, 255));
    std::optional<sand::Scene> scene;
    try {
      scene = std::get<sand::Scene>(io::read_payload(payload, "a.alv"));
    } catch (const Error&) {
      continue;
    }
    World world = sand::build_world(*scene, {.threads = 1});
    world.advance(8);
    // Stone may be crushed, and its sand soaks a little up.
    EXPECT_LE(count(world, "water"), water) << round;
    EXPECT_GE(count(world, "water"), water - count(world, "sand")) << round;
    ++opened;
  }
  EXPECT_GT(opened, 50);
}

TEST(Save, ASectionThatIsUnknownIsPassedOverUnlessItMustBeUnderstood) {
  for (const char* name : {"v2-sand.alv", "v2-fluid.alv"}) {
    const std::string good = io::write_payload(io::decode_save(sample_save(name), name));
    const auto with = [&](const char* tag) {
      io::ByteWriter more;
      io::write_section(more, tag, [](io::ByteWriter& stream) { stream.text("something new"); });
      return io::read_payload(more.take() + good, "a.alv");
    };
    EXPECT_EQ(io::write_payload(with("tide")), good);
    EXPECT_TRUE(fails_with([&] { return with("TIDE"); }, ErrorCode::newer_save,
                           {"a.alv", "TIDE", "upgrade"}));
    EXPECT_TRUE(fails_with([&] { return with("EMIT"); }, ErrorCode::damaged_save, {"twice"}));
  }
}

TEST(Save, APartWithNoSectionStartsWithNothing) {
  World world = make_world({.width = 20, .height = 20});
  paint(world, "stone", Rect{5, 5, 4, 4});
  const std::uint64_t cold = world.hash();
  world.set_heat(1, 1, 200);
  const std::string payload = io::write_payload(sand::save(world));
  const io::Scene older = io::read_payload(payload.substr(0, payload.rfind("HEAT")), "a.alv");
  EXPECT_EQ(sand::build_world(std::get<sand::Scene>(older)).hash(), cold);
}

TEST(Save, ANewerOneSaysSoAndAHugeOneIsNotUnpacked) {
  const auto with = [](std::size_t at, char value) {
    return [=] {
      return io::decode_save(resealed(sample_save("v1-sand.alv").replace(at, 1, 1, value)),
                             "a.alv");
    };
  };
  EXPECT_TRUE(fails_with(with(8, io::save_version + 1), ErrorCode::newer_save,
                         {"a.alv", "newer version", "upgrade"}));
  EXPECT_TRUE(fails_with(with(28, 1), ErrorCode::too_large, {"limit is 3072"}));
  EXPECT_TRUE(fails_with(with(27, 64), ErrorCode::damaged_save, {"too short"}));
  EXPECT_TRUE(fails_with(
      [] { return io::decode_save(replace_all(sample_save("v1-sand.alv"), "\r\n", "\n"), "a"); },
      ErrorCode::damaged_save, {"text"}));
}

TEST(Save, ItsThumbnailShowsTheWorld) {
  World world = make_world({.width = 1000, .height = 250});
  paint(world, "water", Rect{0, 125, 1000, 125});
  const std::string bytes = io::encode_save(sand::save(world));
  const Picture picture = io::decode_picture(io::split_save(bytes, "a").thumbnail, "a");
  EXPECT_EQ(std::pair(picture.width, picture.height), std::pair(256, 64));
  EXPECT_EQ(picture.at(100, 10), Colour{});
  EXPECT_GT(picture.at(100, 50).b, 180);

  const std::string tank =
      io::encode_save(fluid::World(tank_of(SolverKind::dfsph, 0.1, {2, 1, 1}, {1, 0.5, 1})).save());
  const Picture side = io::decode_picture(io::split_save(tank, "a").thumbnail, "a");
  EXPECT_GT(side.at(50, 100).b, 180);
  EXPECT_LT(std::max(side.at(50, 20).b, side.at(200, 100).b), 50);
}

}  // namespace
}  // namespace alluvium::test
