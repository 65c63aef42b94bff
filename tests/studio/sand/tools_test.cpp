#include <gtest/gtest.h>

#include "studio/sandboxes.hpp"
#include "support/errors.hpp"

namespace alluvium::test {
namespace {

class Tools : public testing::Test {
 protected:
  void use(std::initializer_list<studio::Command> commands) { perform(sandbox, commands); }
  [[nodiscard]] int cells(std::string_view name) const { return count(sandbox.world(), name); }
  [[nodiscard]] MaterialId at(int x, int y) const { return sandbox.world().cell(x, y).material; }

  Sandbox sandbox = make_sandbox();
};

TEST_F(Tools, TheBrushIsRoundOrSquareAndDrawsEveryMaterial) {
  for (const std::string& name : sand::Materials::built_in()->names().subspan(1)) {
    use({studio::Clear{}, SetPaused{}, MoveBrush{50, 12, 21, id(name)}});
    EXPECT_NEAR(cells(name), 3.1416 * 10.5 * 10.5, 6) << name;
    EXPECT_EQ(at(41, 3), sand::empty_id);
  }
  for (const int size : {1, 2, 7, 20}) {
    use({studio::Clear{}, MoveBrush{50, 30, size, id("wood"), Effect::paint, true}});
    EXPECT_EQ(cells("wood"), size * size);
  }
}

TEST_F(Tools, ADragLeavesNoGapAndALiftEndsIt) {
  use({MoveBrush{-500, 5, 1, id("wood")}, MoveBrush{59, 5, 1, id("wood")}, LiftBrush{},
       MoveBrush{90, 5, 1, id("wood")}});
  EXPECT_EQ(cells("wood"), 61);
}

TEST_F(Tools, TheBrushPoursWhileHeldAroundWhatIsThere) {
  use({MoveBrush{50, 34, 9, id("sand")}});
  run_steps(sandbox, 40);
  EXPECT_GT(cells("sand"), 150);
  EXPECT_EQ(cells("wall"), 200);
  EXPECT_EQ(sandbox.world().ticks(), 40);
}

TEST_F(Tools, LinesAndRectanglesCoverWhatTheyShould) {
  use({DrawLine{{0, 0, 20, 20}, {id("wood")}}, DrawRectangle{{30, 2, 10, 8}, id("ice")},
       DrawRectangle{{50, 2, 10, 8}, id("stone"), 2}, DrawRectangle{{50, 2, 10, 8}, id("water")}});
  EXPECT_EQ(cells("wood"), 21);
  EXPECT_EQ(cells("ice"), 80);
  EXPECT_EQ(cells("stone"), 80 - 24);
  EXPECT_EQ(cells("water"), 24);
}

TEST_F(Tools, AFillStopsAtADiagonalAndChangesOnlyItsOwnMaterial) {
  use({DrawLine{{0, 0, 29, 29}, {id("wood")}}, studio::Fill{0, 20, id("oil")},
       studio::Fill{5, 30, id("ice")}, studio::Fill{-1, 5, id("lava")}});
  EXPECT_EQ(cells("oil"), 29 * 30 / 2);
  EXPECT_EQ(cells("ice"), 200);
  EXPECT_EQ(cells("wood"), 30);
  EXPECT_EQ(cells("lava"), 0);
}

TEST(HugeWorld, IsFilledAlongAWindingPathAndEmptiedAgainByUndo) {
  constexpr int side = 4096;
  sand::Scene maze{.def = {.width = side, .height = side}};
  for (int y = 1; y < side; y += 2)
    maze.coats.push_back({Rect{y % 4 == 1 ? 0 : 1, y, side - 1, 1}, sand::wall_id});
  Sandbox sandbox({maze}, {.threads = 1});
  const std::int64_t room = sandbox.world().counts()[sand::empty_id];
  perform(sandbox, {studio::Fill{0, 0, id("water")}});
  EXPECT_EQ(sandbox.world().counts()[id("water")], room);
  perform(sandbox, {studio::Undo{}});
  EXPECT_EQ(sandbox.world().counts()[sand::empty_id], room);
}

TEST_F(Tools, ReplaceChangesOnlyWhatItWasPutDownOn) {
  use({DrawRectangle{{40, 20, 10, 10}, id("wood")},
       MoveBrush{45, 25, 40, id("ice"), Effect::replace},
       MoveBrush{45, 31, 40, id("ice"), Effect::replace}, LiftBrush{}});
  EXPECT_EQ(cells("ice"), 100);
  EXPECT_EQ(cells("wall"), 200);
  use({MoveBrush{0, 0, 400, id("stone"), Effect::replace}});
  EXPECT_EQ(cells("stone"), 300);
}

TEST_F(Tools, AnEmitterPoursUntilTheEraserTouchesIt) {
  use({studio::PlaceEmitter{{id("sand"), {10, 0, 4, 1}, 0.5}},
       studio::PlaceEmitter{{id("oil"), {200, 0, 4, 1}}}});
  run_steps(sandbox, 40);
  EXPECT_GT(cells("sand"), 30);
  use({MoveBrush{30, 0, 5, sand::empty_id}});
  EXPECT_EQ(sandbox.world().emitters().size(), 1U);
  use({MoveBrush{50, 34, 256, sand::empty_id}, LiftBrush{}});
  run_steps(sandbox, 10);
  EXPECT_EQ(cells("empty"), 6000);
}

TEST_F(Tools, HeatMeltsAndLightsAndCoolFreezes) {
  use({DrawRectangle{{0, 26, 100, 4}, id("water")}, DrawRectangle{{10, 45, 6, 6}, id("wood")},
       DrawRectangle{{80, 45, 6, 6}, id("ice")}, MoveBrush{50, 28, 9, {}, Effect::cool}});
  EXPECT_EQ(sandbox.world().heat(50, 28), 0);
  run_steps(sandbox, 20);
  EXPECT_GT(count(sandbox.world(), "ice", {40, 20, 20, 10}), 20);
  for (const int x : {12, 82}) {
    use({LiftBrush{}, MoveBrush{x, 48, 11, {}, Effect::heat}});
    run_steps(sandbox, 160);
    EXPECT_GT(sandbox.world().heat(x, 48), 150);
  }
  EXPECT_EQ(cells("wood"), 0);
  EXPECT_LT(count(sandbox.world(), "ice", {80, 45, 6, 6}), 6);
}

TEST_F(Tools, ThePickerAndThePointerReadTheCell) {
  use({studio::Pick{{3, 30}}, studio::Watch{.pointer = studio::Spot{3, 3}, .flood = true}});
  const Sandbox::Update update = sandbox.take_update();
  EXPECT_EQ(update.picked, sand::wall_id);
  EXPECT_EQ(update.status.under_pointer.value_or(studio::Reading{}).heat, 20);
  EXPECT_EQ(*update.status.flood, (std::vector<Rect>{{0, 0, 100, 30}}));
  EXPECT_FALSE(sandbox.take_update().picked);
}

TEST_F(Tools, ACopyIsPastedFlippedAndMovedCellForCell) {
  use({DrawLine{{10, 10, 14, 10}, {id("wood")}}, DrawLine{{10, 11, 10, 12}, {id("ice")}},
       studio::Copy{{10, 10, 5, 3}}});
  use({studio::Paste{sandbox.take_update().copied, 50, 29}});
  EXPECT_EQ(at(54, 29), id("wood"));
  EXPECT_EQ(at(50, 31), id("ice"));
  EXPECT_EQ(at(54, 31), sand::wall_id);
  EXPECT_EQ(sandbox.world().cell(52, 29).shade, sandbox.world().cell(12, 10).shade);

  const std::uint64_t before = sandbox.world().hash();
  use({studio::MoveSelection{{10, 10, 5, 3}, 0, 0, sand::Axis::across},
       studio::MoveSelection{{10, 10, 5, 3}, 0, 0, sand::Axis::upright}});
  EXPECT_EQ(at(14, 10), id("ice"));
  EXPECT_EQ(at(10, 12), id("wood"));
  use({studio::MoveSelection{{10, 10, 5, 3}, 2, 1}});
  EXPECT_EQ(at(16, 11), id("ice"));
  EXPECT_EQ(cells("wood"), 10);
  use({studio::MoveSelection{{12, 11, 5, 3}, -2, -1},
       studio::MoveSelection{{10, 10, 5, 3}, 0, 0, sand::Axis::across},
       studio::MoveSelection{{10, 10, 5, 3}, 0, 0, sand::Axis::upright}});
  EXPECT_EQ(sandbox.world().hash(), before);
}

TEST_F(Tools, AClickFlipsASwitchButADragDrawsFromIt) {
  use({DrawRectangle{{10, 10, 4, 4}, id("switch")}, MoveBrush{11, 11, 1, id("wire")},
       MoveBrush{12, 11, 1, id("wire")}, LiftBrush{}});
  EXPECT_EQ(cells("switch on"), 16);
  EXPECT_EQ(cells("wire"), 0);
  use({studio::Undo{}, MoveBrush{13, 11, 1, id("wire")}, MoveBrush{30, 11, 1, id("wire")},
       LiftBrush{}});
  EXPECT_EQ(cells("switch on"), 0);
  EXPECT_GE(cells("wire"), 17);
}

TEST_F(Tools, WireGoesRoundPartsAndFishGoIntoWater) {
  use({SetPaused{}, DrawRectangle{{10, 10, 4, 4}, id("battery")},
       DrawRectangle{{0, 40, 100, 20}, id("water")}, MoveBrush{11, 11, 13, id("wire")}, LiftBrush{},
       MoveBrush{50, 50, 1, id("fish")}});
  EXPECT_EQ(cells("battery"), 16);
  EXPECT_GT(cells("wire"), 100);
  EXPECT_EQ(cells("fish"), 1);
}

TEST_F(Tools, DrawingOverAPartTurnsIt) {
  use({DrawRectangle{{10, 10, 4, 4}, id("fan")}});
  EXPECT_EQ(sandbox.world().cell(11, 11).facing, sand::Facing::right);
  use({MoveBrush{.x = 11, .y = 11, .size = 9, .material = id("fan"), .facing = sand::Facing::up}});
  EXPECT_EQ(sandbox.world().cell(11, 11).facing, sand::Facing::up);
  use({LiftBrush{},
       studio::Fill{.x = 11, .y = 11, .material = id("fan"), .facing = sand::Facing::left}});
  EXPECT_EQ(sandbox.world().cell(11, 11).facing, sand::Facing::left);
}

TEST_F(Tools, CoolPutsAFireOut) {
  use({DrawRectangle{{20, 15, 60, 15}, id("wood")}, DrawRectangle{{20, 12, 60, 3}, id("fire")}});
  run_steps(sandbox, 2);
  const int burning = cells("wood");
  ASSERT_LT(burning, 900);
  ASSERT_GT(burning, 500);
  use({MoveBrush{50, 20, 100, sand::empty_id, Effect::cool}});
  run_steps(sandbox, 60);
  use({LiftBrush{}});
  run_steps(sandbox, 300);
  EXPECT_GT(cells("wood") + cells("charcoal"), 0.9 * burning);
  EXPECT_EQ(cells("burning wood") + cells("fire"), 0);
}

TEST_F(Tools, ANewSizeKeepsTheDrawingOnTheMiddleOfTheFloor) {
  use({studio::Reshape{200, 100, sand::Edges::open, 0.5}});
  EXPECT_EQ(count(sandbox.world(), "wall", {50, 70, 100, 2}), 200);
  EXPECT_EQ(sandbox.world().def().flutter, 0.5);
  use({DrawRectangle{{0, 0, 10, 10}, id("sand")}});
  run_steps(sandbox, 30);
  EXPECT_EQ(cells("sand"), 0);
}

TEST_F(Tools, TheSpeedSetsTheTicksOfAStepAndPauseClearAndRestartWork) {
  const std::uint64_t start = sandbox.world().hash();
  for (const double speed : {0.0625, 0.5, 16.0}) {
    use({studio::Restart{}, studio::SetSpeed{speed}});
    run_steps(sandbox, 32);
    EXPECT_EQ(sandbox.world().ticks(), 32 * speed);
  }
  use({studio::Clear{}, studio::StepOnce{}});
  sandbox.step();
  EXPECT_EQ(sandbox.world().ticks(), 1);
  EXPECT_EQ(cells("wall"), 0);
  use({studio::Restart{}});
  EXPECT_EQ(sandbox.world().hash(), start);
}

TEST_F(Tools, ABadCommandChangesNothingAndKeepsRedo) {
  use({studio::Clear{}, studio::Undo{}});
  const std::uint64_t before = sandbox.world().hash();
  for (const studio::Command& command : std::vector<studio::Command>{
           MoveBrush{1, 1, 5, 250}, studio::Fill{1, 1, 250}, studio::Reshape{0, 5},
           studio::SetSpeed{0}, DrawLine{{0, 0, 1 << 30, 1 << 30}},
           studio::PlaceEmitter{{sand::empty_id, {0, 0, 1, 1}}}}) {
    EXPECT_TRUE(fails_with([&] { sandbox.apply(command); }, ErrorCode::bad_value));
    EXPECT_EQ(sandbox.world().hash(), before);
    EXPECT_TRUE(sandbox.history().can_redo());
  }
}

TEST_F(Tools, AnUpdateHoldsNoCellsWhilePausedOrAtRest) {
  const auto patches = [&] {
    return sandbox.take_update().picture.value_or(studio::PictureChanges{}).patches.size();
  };
  use({SetPaused{}, DrawRectangle{{0, 0, 10, 10}, id("sand")}});
  EXPECT_GT(patches(), 0U);
  EXPECT_EQ(patches(), 0U);
  use({SetPaused{false}});
  run_steps(sandbox, 100);
  EXPECT_GT(patches(), 0U);
  sandbox.step();
  EXPECT_EQ(patches(), 0U);
}

}  // namespace
}  // namespace alluvium::test
