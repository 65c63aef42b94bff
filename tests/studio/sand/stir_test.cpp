#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "studio/sand/sand_editor.hpp"
#include "studio/sandboxes.hpp"

namespace alluvium::test {
namespace {

/// 100 by 60, with water from row 30 down.
sand::Scene stirring_pond() {
  return {.def = {.width = 100, .height = 60}, .coats = {{Rect{0, 30, 100, 30}, id("water")}}};
}

/// An editor that is wired straight to a running sandbox, at ten pixels a cell.
class Stirring : public testing::Test {
 protected:
  Stirring() {
    editor.set_canvas({0, 0, 1000, 600}, 1);
    key("W");
  }

  void sync() { editor.receive(sandbox.take_update()); }
  void key(std::string_view keys) {
    ASSERT_TRUE(studio::press_keys(editor.controls().all_actions(), keys, false)) << keys;
    sync();
  }
  void point_at(double x, double y) { editor.move({(10 * x) + 5, (10 * y) + 5}, {}); }
  /// Evenly, over so many steps. The button stays down.
  void drag(Place from, Place to, int steps) {
    point_at(from.x, from.y);
    editor.press(studio::Button::left);
    for (int step = 1; step <= steps; ++step) {
      const double share = static_cast<double>(step) / steps;
      point_at(std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share));
      sandbox.step();
    }
  }
  [[nodiscard]] const World& world() const { return sandbox.world(); }
  [[nodiscard]] studio::Journal journal_since(const studio::Revision& base) const {
    return sandbox.history().journal_since(base).value_or(studio::Journal());
  }
  [[nodiscard]] studio::Legend legend() const { return editor.legend().value_or(studio::Legend()); }
  studio::PictureChanges take_picture() {
    return sandbox.take_update().picture.value_or(studio::PictureChanges());
  }

  studio::Preferences preferences;
  Sandbox sandbox{{stirring_pond()}, {.threads = 1}};
  studio::SandEditor editor{
      stirring_pond().def, preferences,
      [this](const studio::Command& command) { perform(sandbox, {command}); }};
};

TEST_F(Stirring, PullsWaterAlongWithThePointerAndDrawsNothing) {
  const auto counts = world().counts();
  drag({70, 45}, {50, 45}, 10);
  EXPECT_LT(world().flow(50, 45).x, -1);
  EXPECT_EQ(world().counts(), counts);
}

TEST_F(Stirring, HeldStillItBlowsOnTheLastWayThoughTheHandTrembles) {
  drag({50, 22}, {50, 14}, 8);
  for (int step = 0; step < 120; ++step) {
    point_at(50 + (0.6 * (step % 2)), 14 + (0.6 * (step % 2)));
    sandbox.step();
  }
  EXPECT_LT(world().flow(50, 14).y, -1);
  EXPECT_NEAR(editor.preview().heading.value_or(sand::Velocity()).y, -1, 0.01);
  EXPECT_FALSE(editor.preview().outline.empty());
  editor.release();
  const std::int64_t edits = sandbox.history().revision().edits;
  run_steps(sandbox, 10);
  EXPECT_EQ(sandbox.history().revision().edits, edits);
}

TEST_F(Stirring, GoesAtItsStrengthOrAsFastAsItIsDragged) {
  const auto last_speed = [&](Place to) {
    const studio::Revision base = sandbox.history().revision();
    drag({10, 10}, to, 6);
    editor.release();
    return std::get<studio::Stir>(journal_since(base).entries.back().edit).velocity.x;
  };
  EXPECT_EQ(last_speed({16, 10}), 4);
  EXPECT_EQ(last_speed({70, 10}), 10);
  std::get<studio::Control>(editor.controls().tool_options.rows.back()).set(7);
  EXPECT_EQ(last_speed({16, 10}), 7);
}

TEST_F(Stirring, AStrokeIsOneActionWhichUndoTheTimelineAndAJournalAllReplayExactly) {
  const studio::Revision base = sandbox.history().revision();
  const std::uint64_t before = world().hash();
  drag({20, 20}, {60, 45}, 20);
  editor.release();
  run_steps(sandbox, 5);
  const std::uint64_t midway = world().hash();
  run_steps(sandbox, 20);
  const std::uint64_t after = world().hash();

  const io::Json rows = io::Json::parse(journal_since(base).encode().dump());
  const sand::Scene recovered = studio::Journal::decode(rows).replay(stirring_pond());
  EXPECT_EQ(sand::build_world(recovered, {.threads = 1}).hash(), after);

  sync();
  key("Ctrl+Z");
  EXPECT_EQ(world().hash(), before);
  key("Ctrl+Y");
  EXPECT_EQ(world().hash(), after);
  editor.seek({25});
  EXPECT_EQ(world().hash(), midway);
}

TEST_F(Stirring, ASecondFingerTakesItBack) {
  const std::uint64_t before = world().hash();
  drag({20, 45}, {40, 45}, 5);
  editor.abandon();
  EXPECT_EQ(world().hash(), before);
  EXPECT_FALSE(sandbox.history().can_undo());
}

TEST_F(Stirring, TheStatusLineTellsOfPressureAndFlowWhereThereIsAny) {
  const auto reading_at = [&](int x, int y) {
    point_at(x, y);
    sync();
    return editor.reading();
  };
  EXPECT_EQ(reading_at(50, 10), "empty, heat 20  at 50, 10");
  EXPECT_THAT(reading_at(50, 50), testing::ContainsRegex(R"(^water, heat 20, \+0\.02. atm  at)"));
  key("Space");
  drag({60, 20}, {50, 10}, 10);
  EXPECT_THAT(reading_at(50, 10), testing::ContainsRegex(R"(20, flow [34]\.. up-left  at)"));
}

TEST_F(Stirring, ThePressureViewHasALegendAndArrowsInAirAndWaterUntilAnotherTakesItsPlace) {
  key("A");
  EXPECT_THAT(legend().title, testing::HasSubstr("Pressure"));
  EXPECT_EQ(legend().colour_at(0.4), Colour{});
  EXPECT_EQ(legend().labels.at(2), "0");
  EXPECT_TRUE(take_picture().arrows.empty());
  drag({20, 10}, {50, 50}, 20);
  const studio::PictureChanges picture = take_picture();
  EXPECT_EQ(picture.lens, sand::Lens::pressure);
  EXPECT_TRUE(std::ranges::any_of(picture.arrows, [](sand::Arrow at) { return at.y < 15; }));
  EXPECT_TRUE(std::ranges::any_of(picture.arrows, [](sand::Arrow at) { return at.y > 45; }));
  key("V");
  EXPECT_THAT(legend().title, testing::HasSubstr("Heat"));
  EXPECT_TRUE(take_picture().arrows.empty());
  key("V");
  EXPECT_FALSE(editor.legend());
}

}  // namespace
}  // namespace alluvium::test
