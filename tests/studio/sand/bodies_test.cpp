#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "studio/sand/sand_editor.hpp"
#include "studio/sandboxes.hpp"

namespace alluvium::test {
namespace {

using testing::HasSubstr;

/// 200 by 120: a floor of stone from row 110 down, a crate on it, and two planks in the air.
sand::Scene yard() {
  return {.def = {.width = 200, .height = 120},
          .coats = {{Rect{0, 110, 200, 10}, id("stone")},
                    {Rect{120, 40, 30, 4}, id("metal")},
                    {Rect{160, 40, 20, 4}, id("metal")},
                    {.area = Rect{20, 100, 10, 10}, .material = id("wood"), .loose = true}}};
}

/// An editor that is wired straight to a running sandbox, at five pixels a cell.
class BodyTools : public testing::Test {
 protected:
  BodyTools() {
    editor.set_canvas({0, 0, 1000, 600}, 1);
    editor.choose_material(id("wood"));
    preferences.brush_size = 5;
  }

  void sync() { editor.receive(sandbox.take_update()); }
  void key(std::string_view keys) {
    sync();
    ASSERT_TRUE(studio::press_keys(editor.controls().all_actions(), keys, false)) << keys;
    sync();
  }
  void point_at(double x, double y) { editor.move({(5 * x) + 2, (5 * y) + 2}, {}); }
  void press(Place at) {
    point_at(at.x, at.y);
    editor.press(studio::Button::left);
  }
  /// Evenly, over so many steps.
  void lead(Place from, Place to, int steps) {
    for (int step = 1; step <= steps; ++step) {
      const double share = static_cast<double>(step) / steps;
      point_at(std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share));
      sandbox.step();
    }
  }
  void drag(Place from, Place to, int steps = 1) {
    press(from);
    lead(from, to, steps);
    editor.release();
    sync();
  }
  void click(Place at) { drag(at, at, 0); }
  void set(std::string_view name, double value) {
    sync();
    const studio::Controls controls = editor.controls();
    for (const studio::Section& section : {controls.tool_options, controls.sections.front()}) {
      for (const auto& row : section.rows) {
        const auto* control = std::get_if<studio::Control>(&row);
        if (control != nullptr && control->setting.name == name) return control->set(value);
      }
    }
    FAIL() << name;
  }

  [[nodiscard]] const World& world() const { return sandbox.world(); }
  [[nodiscard]] sand::BodyView body_at(int x, int y) const {
    return world().body_at(x, y).value_or(sand::BodyView());
  }
  [[nodiscard]] sand::BodyView crate() const { return world().bodies().at(0); }
  [[nodiscard]] bool planks_stand() const {
    return count(world(), "metal", {120, 40, 60, 4}) == 200 && !world().body_at(120, 40) &&
           !world().body_at(160, 40);
  }

  studio::Preferences preferences;
  Sandbox sandbox{{yard()}, {.threads = 1}};
  studio::SandEditor editor{yard().def, preferences, [this](const studio::Command& command) {
                              perform(sandbox, {command});
                            }};
};

TEST_F(BodyTools, AGrabLastsWhileThePointerIsStillAndShowsItsTether) {
  key("D");
  press({25, 105});
  lead({25, 105}, {60, 40}, 20);
  run_steps(sandbox, 3 * sand::Joint::hand_patience);
  EXPECT_NEAR(crate().x, 60, 2);
  EXPECT_NEAR(crate().y, 40, 3);
  sync();
  EXPECT_FALSE(editor.draw_list().paths.empty());
  editor.release();
  run_steps(sandbox, 60);
  EXPECT_GT(crate().y, 100);
  sync();
  EXPECT_TRUE(editor.draw_list().paths.empty());
}

TEST_F(BodyTools, ABodyIsThrownAsFastAsThePointerWentAtAnySpeedOfTheWorld) {
  key("D");
  for (const int speed : {1, 8}) {
    key("Ctrl+R");
    editor.set_speed(speed);
    press({25, 105});
    lead({25, 105}, {25, 20}, 20);
    lead({25, 20}, {121, 20}, 24 / speed);
    editor.release();
    EXPECT_NEAR(crate().velocity.x, 4, 0.5) << speed;
  }
}

TEST_F(BodyTools, AThrowSurvivesSlowFramesButNotAHandThatHasStopped) {
  key("D");
  for (const int rest : {0, 20}) {
    key("Ctrl+R");
    press({25, 105});
    lead({25, 105}, {25, 20}, 20);
    for (int frame = 1; frame <= 6; ++frame) {
      point_at(25 + (16 * frame), 20);
      run_steps(sandbox, 4);
    }
    run_steps(sandbox, rest);
    editor.release();
    EXPECT_NEAR(crate().velocity.x, rest == 0 ? 4 : 0, 1.2) << rest;
  }
}

TEST_F(BodyTools, AGrabMayJustMissABodyAndTakesAPieceThatNothingHolds) {
  key("D");
  press({30, 105});
  EXPECT_TRUE(world().hand());
  editor.release();
  drag({170, 42}, {170, 20}, 20);
  EXPECT_EQ(count(world(), "metal", {150, 0, 40, 36}), 80);
}

TEST_F(BodyTools, AGrabOfWhatCannotMoveSaysWhyAndLeavesTheWorldAndRedoAlone) {
  click({60, 60});
  key("Ctrl+Z");
  key("D");
  const std::uint64_t before = world().hash();
  click({100, 115});
  EXPECT_THAT(editor.message(), HasSubstr("cannot move"));
  click({100, 10});
  EXPECT_THAT(editor.message(), HasSubstr("no solid"));
  EXPECT_EQ(world().hash(), before);
  EXPECT_TRUE(sandbox.history().can_redo());
  EXPECT_TRUE(editor.cancel());
  EXPECT_EQ(editor.message(), "");
}

TEST_F(BodyTools, InAPauseAGrabAimsAThrowUnlessItIsCancelled) {
  key("Space");
  key("D");
  press({25, 105});
  point_at(37, 89);
  sync();
  EXPECT_EQ(editor.preview().label, "Throw at 5.0 cells a tick");
  editor.cancel();
  EXPECT_EQ(crate().velocity.x, 0);
  drag({25, 105}, {37, 89});
  EXPECT_FALSE(world().hand());
  EXPECT_EQ(std::pair(crate().velocity.x, crate().velocity.y), std::pair(3.0, -4.0));
}

TEST_F(BodyTools, AnUndoOrASecondFingerEndsAGrab) {
  key("D");
  const std::uint64_t before = world().hash();
  press({25, 105});
  lead({25, 105}, {60, 40}, 5);
  editor.abandon();
  EXPECT_EQ(world().hash(), before);
  press({25, 105});
  lead({25, 105}, {60, 40}, 5);
  key("Ctrl+Z");
  lead({60, 40}, {70, 40}, 5);
  editor.release();
  EXPECT_NEAR(crate().x, 25, 1);
  EXPECT_TRUE(sandbox.history().can_redo());
}

TEST_F(BodyTools, AClickPinsASolidAndAnotherOrTheEraserTakesThePinAway) {
  key("N");
  click({100, 10});
  EXPECT_THAT(editor.message(), HasSubstr("no solid"));
  click({100, 115});
  EXPECT_THAT(editor.message(), HasSubstr("once it comes loose"));
  set("Motor", 2);
  click({170, 42});
  run_steps(sandbox, 20);
  EXPECT_NEAR(body_at(170, 42).spin, -2, 0.1);
  key("B");
  EXPECT_FALSE(editor.draw_list().rings.empty());

  key("N");
  point_at(171, 42);
  EXPECT_EQ(editor.preview().label, "Remove");
  click({171, 42});
  EXPECT_EQ(world().pins().size(), 1);
  key("E");
  click({100, 116});
  EXPECT_TRUE(world().pins().empty());
}

TEST_F(BodyTools, ALooseStrokeIsShownWhileTheWorldRunsAndEndsAsOneBody) {
  key("Shift+L");
  press({50, 20});
  lead({50, 20}, {90, 20}, 20);
  lead({90, 20}, {70, 50}, 20);
  EXPECT_EQ(count(world(), "wood"), 100);
  int shown = 0;
  for (const Rect rect : editor.preview().cells) shown += rect.width * rect.height;
  editor.release();
  sandbox.step();
  ASSERT_EQ(world().body_count(), 2);
  EXPECT_EQ(world().bodies().back().cells, shown);
  key("Ctrl+Z");
  EXPECT_EQ(count(world(), "wood"), 100);
}

TEST_F(BodyTools, ALooseShapeGoesRoundTheSceneryAndLeavesItStanding) {
  key("Shift+L");
  for (const char* tool : {"B", "L", "R"}) {
    key("Ctrl+R");
    key(tool);
    drag({145, 41}, {165, 112}, 10);
    sandbox.step();
    EXPECT_GT(world().body_count(), 1) << tool;
    run_steps(sandbox, 10);
    EXPECT_TRUE(planks_stand()) << tool;
    EXPECT_EQ(count(world(), "stone"), 2000) << tool;
  }
}

TEST_F(BodyTools, LooseMeansNothingToAPowderAndAFillMakesABody) {
  key("Shift+L");
  key("F");
  click({170, 42});
  sandbox.step();
  EXPECT_EQ(body_at(170, 42).cells, 80);
  key("B");
  editor.choose_material(id("sand"));
  press({60, 20});
  EXPECT_GT(count(world(), "sand"), 0);
}

TEST_F(BodyTools, LetGoMakesBodiesOfTheSelectionOrSaysThatThereAreNone) {
  key("S");
  drag({110, 30}, {190, 50});
  key("Shift+G");
  EXPECT_EQ(world().body_count(), 3);
  EXPECT_EQ(editor.message(), "");
  key("Shift+G");
  EXPECT_THAT(editor.message(), HasSubstr("Nothing came loose"));
}

TEST_F(BodyTools, CollapseStaysOffThroughOtherSettings) {
  set("Collapse", 1);
  set("Air", 1);
  EXPECT_FALSE(world().def().collapse);
  key("E");
  drag({128, 35}, {128, 50});
  sandbox.step();
  EXPECT_EQ(world().body_count(), 1);
}

TEST_F(BodyTools, CopiesAndMovedSelectionsStayLooseAndTakeTheirPinsAlong) {
  const auto pins = [&] {
    std::vector<std::tuple<int, int, double>> all;
    for (const sand::Pin& pin : world().pins())
      all.emplace_back(pin.x, pin.y, pin.spin.value_or(0));
    return all;
  };
  key("Space");
  key("N");
  set("Motor", 1);
  click({22, 101});
  key("S");
  drag({20, 100}, {29, 109});
  drag({25, 105}, {-1, 55});
  drag({2, 55}, {58, 55});
  key("Shift+H");
  EXPECT_THAT(pins(), testing::ElementsAre(std::tuple(57, 51, -2.0)));
  EXPECT_EQ(body_at(57, 51).cells, 100);
  EXPECT_EQ(world().body_count(), 1);

  key("Ctrl+X");
  EXPECT_TRUE(pins().empty());
  key("Ctrl+V");
  key("Shift+V");
  click({85, 25});
  EXPECT_THAT(pins(), testing::ElementsAre(std::tuple(87, 28, 2.0)));
  EXPECT_EQ(body_at(87, 28).cells, 100);
}

TEST_F(BodyTools, FixedSolidsThatAreMovedOrFlippedStayFixed) {
  key("S");
  drag({60, 110}, {80, 114});
  drag({70, 112}, {70, 106});
  key("Ctrl+A");
  key("Shift+V");
  sandbox.step();
  EXPECT_EQ(world().body_count(), 1);
}

TEST_F(BodyTools, ACopyIsABodyOfItsOwnBesideAnotherAndOverItsOriginal) {
  key("Space");
  key("S");
  drag({20, 100}, {29, 109});
  key("Ctrl+C");
  key("Ctrl+V");
  for (const Place at : {Place{28, 105}, {65, 105}, {75, 105}}) click(at);
  key(".");
  for (const int x : {28, 65, 75}) EXPECT_EQ(body_at(x, 105).cells, 100) << x;
}

TEST_F(BodyTools, AClickThatComesBeforeTheCopyStillPastesItOnce) {
  key("S");
  drag({20, 100}, {29, 109});
  for (const char* keys : {"Ctrl+C", "Ctrl+V"})
    studio::press_keys(editor.controls().all_actions(), keys, false);
  click({85, 25});
  run_steps(sandbox, 20);
  sync();
  EXPECT_EQ(count(world(), "wood"), 200);
}

TEST_F(BodyTools, UndoTheTimelineAndAJournalReplayEveryEditExactly) {
  const studio::Revision base = sandbox.history().revision();
  std::vector<std::uint64_t> before;
  const auto act = [&](const std::function<void()>& action) {
    before.push_back(world().hash());
    action();
    run_steps(sandbox, 7);
  };
  key("Space");
  key("Shift+L");
  key("F");
  act([&] { click({170, 42}); });
  key("D");
  act([&] { drag({25, 105}, {45, 85}); });
  key("R");
  act([&] { drag({60, 10}, {70, 20}); });
  key("B");
  act([&] { drag({80, 10}, {100, 20}, 3); });
  key("N");
  act([&] { click({65, 15}); });
  set("Motor", 1);
  act([&] { click({90, 15}); });
  key("Space");
  act([&] { click({65, 15}); });
  key("D");
  click({100, 115});
  act([&] { drag({125, 42}, {110, 70}, 20); });
  const auto midway = std::pair(world().ticks(), world().hash());
  sandbox.step();
  act([&] { perform(sandbox, {studio::Loosen{{150, 110, 20, 5}}}); });
  act([&] { set("Collapse", 1); });
  const std::uint64_t after = world().hash();

  const auto journal = sandbox.history().journal_since(base).value_or(studio::Journal());
  const io::Json rows = io::Json::parse(journal.encode().dump());
  EXPECT_EQ(sand::build_world(studio::Journal::decode(rows).replay(yard()), {.threads = 1}).hash(),
            after);
  for (auto hash = before.rbegin(); hash != before.rend(); ++hash) {
    key("Ctrl+Z");
    EXPECT_EQ(world().hash(), *hash) << before.rend() - hash;
  }
  while (sandbox.history().can_redo()) key("Ctrl+Y");
  EXPECT_EQ(world().hash(), after);
  perform(sandbox, {studio::Seek{midway.first}});
  EXPECT_EQ(world().hash(), midway.second);
}

TEST(Journal, DrawsFixedSolidsAndLeavesCollapseOnInRowsThatDoNotSay) {
  const io::Json rows = io::Json::parse(fmt::format(
      "[3, [0, 0, 1, 5, 5, 25, 5, 3, false, {0}, 0, 0, 1.0], [0, 1, 2, 40, 5, 9, 9, {0}, 0],"
      "[0, 2, 3, 0, 30, {0}], [0, 3, 5, 100, 60, 0, 0.0, true, true]]",
      id("wood")));
  const World world =
      sand::build_world(studio::Journal::decode(rows).replay(shelf()), {.threads = 1});
  EXPECT_GT(count(world, "wood"), 281);
  EXPECT_EQ(world.body_count(), 0);
  EXPECT_TRUE(world.def().collapse);
}

}  // namespace
}  // namespace alluvium::test
