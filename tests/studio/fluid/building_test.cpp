#include <gtest/gtest.h>

#include "io/saves/save_file.hpp"
#include "io/scenes/fluid_scene_writer.hpp"
#include "studio/fluid/fluid_editor.hpp"
#include "support/fluids.hpp"

namespace alluvium::test {
namespace {

using studio::NewThing;
using studio::Pixel;

/// An editor that is wired straight to its sandbox.
class Building : public testing::Test {
 protected:
  Building() { run(3); }

  static fluid::Scene basin() {
    return tank_of(SolverKind::relaxed, 0.04, {1.2, 0.8, 0.8}, {1.2, 0.2, 0.8});
  }

  void refresh() { editor_.receive(sandbox_.take_update()); }
  void send(const studio::FluidCommand& command) {
    sandbox_.apply(command);
    refresh();
  }
  void run(int frames) { send(studio::StepOnce{frames}); }
  void key(const char* keys) {
    ASSERT_TRUE(studio::press_keys(editor_.controls().all_actions(), keys, false)) << keys;
    refresh();
  }
  [[nodiscard]] Pixel pixel_of(const Point& point) const {
    const fluid::Tank tank(basin().tank);
    const studio::Camera camera(tank, canvas_.width, canvas_.height, preferences_.field_of_view);
    return studio::Sight{camera, tank, canvas_}.see(point).value_or(std::pair(Pixel(), 0.0)).first;
  }
  void drag(Pixel from, Pixel to, int frames = 0) {
    editor_.move(from, {});
    editor_.press(studio::Button::left);
    editor_.move(to, {});
    if (frames > 0) run(frames);
    editor_.release();
    refresh();
  }
  void add(const NewThing& thing, double x, double z) {
    send(studio::AddThing{thing, {{x, 2, z}, {0, -1, 0}}});
  }
  [[nodiscard]] const fluid::World& world() { return sandbox_.world(); }
  [[nodiscard]] studio::Placement last() const { return editor_.status().things.back().placement; }

  gpu::Region canvas_{0, 0, 800, 600};
  studio::Preferences preferences_;
  studio::FluidSandbox sandbox_{{basin()}, {.threads = 1}};
  studio::FluidEditor editor_{
      basin(), {}, canvas_, preferences_, [this](const studio::FluidCommand& command) {
        sandbox_.apply(command);
      }};
};

TEST_F(Building, AClickDropsABodyIntoTheRunningWaterAndUndoTakesItBackExactly) {
  const std::uint64_t before = world().hash();
  key("6");
  drag(pixel_of({0.4, 0.2, 0.4}), pixel_of({0.4, 0.2, 0.4}));
  ASSERT_EQ(world().bodies().size(), 1);
  EXPECT_GT(world().time(), 0);
  EXPECT_NEAR(last().centre.x, 0.4, 0.06);
  EXPECT_GT(last().centre.y, 0.25);
  EXPECT_NE(sandbox_.take_progress().revision.work, 0);
  run(50);
  EXPECT_NEAR(last().centre.y, 0.21, 0.05);
  const std::uint64_t after = world().hash();
  key("Ctrl+Z");
  EXPECT_EQ(world().hash(), before);
  key("Ctrl+Y");
  EXPECT_EQ(world().hash(), after);
  key("R");
  EXPECT_EQ(world().bodies().size(), 1);
}

TEST_F(Building, AnObstacleIsMovedTurnedSizedAndDeletedWithThePointer) {
  add({.kind = NewThing::Kind::obstacle}, 0.4, 0.4);
  const Point top = last().centre + Point(0, last().size.y / 2, 0);
  key("7");
  drag(pixel_of(top), pixel_of(top + Point(0.4, 0, 0)));
  EXPECT_LT(glm::distance(last().centre, Point(0.8, 0.12, 0.4)), 1e-6);
  EXPECT_EQ(world().outside(), 0);

  const Pixel middle = pixel_of(last().centre);
  key("8");
  drag(middle, {middle.x + 60, middle.y});
  EXPECT_EQ(world().scene().bodies.at(0).rotation, Point(0, 30, 0));
  key("9");
  drag(middle, {middle.x, middle.y - 75});
  EXPECT_NEAR(last().size.x, 0.24 * std::numbers::sqrt2, 1e-3);
  EXPECT_NEAR(last().centre.y, last().size.y / 2, 1e-6);
  run(5);
  EXPECT_EQ(world().outside(), 0);
  key("Delete");
  EXPECT_EQ(editor_.status().things.size(), 1U);
}

TEST_F(Building, NewLiquidGoesOnlyWhereThereIsRoom) {
  const int before = world().size();
  add({.kind = NewThing::Kind::liquid, .stuff = NewThing::Stuff::oil}, 0.6, 0.4);
  EXPECT_EQ(world().size(), before + 216);
  const int once = world().size();
  send(studio::AddThing{{.kind = NewThing::Kind::liquid}, {{0.6, 0.21, 0.4}, {0, -1, 0}}});
  EXPECT_LT(world().size(), once + 60);
}

TEST_F(Building, GrainsBringTheirSolverAndItsToolsAndEachStrokeCanBeUndone) {
  const auto grains = [&] {
    return std::ranges::count_if(world().raw_particles().substance,
                                 [](int substance) { return substance > 0; });
  };
  EXPECT_FALSE(studio::press_keys(editor_.controls().all_actions(), "X", false));
  add({.kind = NewThing::Kind::grains, .share = 0.5, .grains = NewThing::Stuff::clay}, 0.6, 0.4);
  EXPECT_EQ(editor_.status().solver, SolverKind::mpm);
  EXPECT_EQ(editor_.status().things.back().name, "Grains");
  const auto added = grains();
  EXPECT_EQ(added, 1000);

  key("X");
  drag(pixel_of({0.6, 0.6, 0.4}), pixel_of({0.6, 0.6, 0.4}), 1);
  EXPECT_LT(grains(), added - 5);
  key("Ctrl+Z");
  EXPECT_EQ(grains(), added);

  key("5");
  drag(pixel_of({0.2, 0.6, 0.4}), pixel_of({0.2, 0.6, 0.4}), 10);
  EXPECT_GT(grains(), added + 5);
  const auto poured = grains();
  add({.kind = NewThing::Kind::gauge}, 0.9, 0.4);
  EXPECT_EQ(editor_.status().message, "");
  EXPECT_EQ(grains(), poured);
}

TEST_F(Building, LiquidOutlivesTheEmitterThatGaveIt) {
  add({.kind = NewThing::Kind::emitter, .stuff = NewThing::Stuff::wine}, 0.6, 0.4);
  run(20);
  const int count = world().size();
  send(studio::RemoveThing{{{studio::ThingId::List::emitters, 0}}});
  run(2);
  EXPECT_EQ(world().size(), count);
  EXPECT_EQ(editor_.status().message, "");
  send(studio::RemoveThing{{{studio::ThingId::List::emitters, 0}}});
  EXPECT_EQ(editor_.status().message, "that is no longer there");
}

TEST_F(Building, PouringAddsLiquidOnlyWhileTheButtonIsHeld) {
  const int before = world().size();
  key("5");
  drag(pixel_of({0.6, 0.6, 0.4}), pixel_of({0.6, 0.6, 0.4}), 20);
  const int after = world().size();
  EXPECT_GT(after, before + 20);
  run(10);
  EXPECT_EQ(world().size(), after);
  key("Ctrl+Z");
  EXPECT_EQ(world().size(), before);
}

TEST_F(Building, QuickDeletionsTakeWhatWasClickedThoughNoUpdateHasCome) {
  for (const double x : {0.2, 0.6, 1.0}) add({.kind = NewThing::Kind::obstacle}, x, 0.4);
  key("7");
  for (const double x : {0.2, 0.6}) {
    editor_.move(pixel_of({x, 0.24, 0.4}), {});
    editor_.press(studio::Button::left);
    editor_.release();
    studio::press_keys(editor_.controls().all_actions(), "Delete", false);
  }
  refresh();
  ASSERT_EQ(world().scene().obstacles.size(), 1U);
  EXPECT_NEAR(last().centre.x, 1, 0.03);
}

TEST_F(Building, TheHandLiftsABodyOfAnyDensityAndLetsItFall) {
  for (const double density : {200.0, 8000.0}) {
    add({.density = density}, 0.6, 0.4);
    const Point from = last().centre;
    drag(pixel_of(from), pixel_of(from + Point(0, 0.25, 0)), 40);
    EXPECT_NEAR(last().centre.y, from.y + 0.25, 0.06) << density;
    run(15);
    EXPECT_LT(last().centre.y, from.y + 0.05) << density;
    key("Ctrl+Z");
  }
}

TEST_F(Building, AProbeIsPlottedAndGoesWithItsBody) {
  add({.kind = NewThing::Kind::obstacle}, 0.4, 0.4);
  send(studio::WatchThing{{{studio::ThingId::List::obstacles, 0}}, 0});
  add({.kind = NewThing::Kind::gauge}, 1, 0.4);
  run(30);
  const studio::DrawList list = editor_.draw_list();
  ASSERT_EQ(list.tags.size(), 2U);
  EXPECT_TRUE(list.tags[0].text.starts_with("force x on obstacle 1: ")) << list.tags[0].text;
  EXPECT_GT(list.paths.at(1).points.size(), 1U);
  send(studio::RemoveThing{{{studio::ThingId::List::bodies, 0}}});
  EXPECT_EQ(editor_.draw_list().tags.size(), 1U);
}

TEST_F(Building, AnyEditsLeaveASceneThatRunsAndThatItsFileGivesAgain) {
  Draws draw(7);
  const auto below = [&](std::size_t count) {
    return static_cast<int>(draw.between(0, static_cast<double>(count) - 1e-9));
  };
  for (int round = 0; round < 30; ++round) {
    const std::vector<studio::Thing> things = editor_.status().things;
    if (round % 2 == 0 || things.empty()) {
      add({static_cast<NewThing::Kind>(round / 2 % 8), static_cast<NewThing::Form>(below(4)),
           static_cast<NewThing::Stuff>(below(5)), draw.between(0.15, 0.3)},
          draw.between(0, 1.2), draw.between(0, 0.8));
    } else {
      studio::Thing thing = things[below(things.size())];
      thing.placement.centre += draw.point(Point(-0.1), Point(0.1));
      thing.placement.size *= draw.between(0.7, 1.1);
      thing.placement.turn = fluid::from_degrees(draw.point(Point(-40), Point(40)));
      send(studio::PlaceThing{{thing.id}, thing.placement});
    }
    run(1);
    ASSERT_EQ(world().outside(), 0) << round;
  }
  const std::string text = io::write_fluid_scene(sandbox_.save());
  const auto read = std::get<fluid::Scene>(io::parse_scene(text, "built.toml"));
  EXPECT_EQ(io::write_fluid_scene(read), text);
  EXPECT_EQ(studio::things_of(read).size(), editor_.status().things.size());
}

TEST(SceneWriter, EveryBuiltInFluidRunsTheSameFromItsTextAlsoAfterASave) {
  for (const std::string& name : io::built_in_scene_names()) {
    io::Scene any = io::built_in_scene(name);
    auto* scene = std::get_if<fluid::Scene>(&any);
    if (scene == nullptr) continue;
    scene->spacing *= 2;
    fluid::World first(*scene);
    const io::Scene saved =
        io::read_payload(io::write_payload(first.save()), name, io::save_version);
    fluid::World second(std::get<fluid::Scene>(
        io::parse_scene(io::write_fluid_scene(std::get<fluid::Scene>(saved)), name)));
    for (fluid::World* world : {&first, &second}) world->advance(0.01);
    EXPECT_EQ(first.size(), second.size()) << name;
    EXPECT_EQ(first.scene().probes.size(), second.scene().probes.size()) << name;
    EXPECT_EQ(first.hash(), second.hash()) << name;
  }
}

}  // namespace
}  // namespace alluvium::test
