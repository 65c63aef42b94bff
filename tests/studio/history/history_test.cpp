#include <gtest/gtest.h>

#include <map>

#include "studio/sandboxes.hpp"

namespace alluvium::test {
namespace {

using studio::History;
using studio::Redo;
using studio::Seek;
using studio::Undo;

/// Any command that changes the world.
studio::Command random_action(Picker& pick, const World& world) {
  const auto x = [&] { return pick.between(0, world.width() - 1); };
  const auto y = [&] { return pick.between(0, world.height() - 1); };
  const auto rect = [&] {
    return Rect{x() - 3, y() - 3, pick.between(4, 50), pick.between(4, 50)};
  };
  const auto material = static_cast<MaterialId>(pick.between(0, world.materials().size() - 1));
  const auto effect = static_cast<Effect>(std::max(pick.between(-2, 3), 0));
  const bool loose = pick.between(0, 1) == 0;
  switch (pick.between(0, 21)) {
    case 0: return DrawLine{{x(), y(), x(), y(), pick.between(1, 6)}, {material, effect}};
    case 1: return DrawRectangle{rect(), material, pick.between(0, 3), loose};
    case 2: return studio::Fill{x(), y(), material, loose};
    case 3: return studio::PlaceEmitter{{std::max(material, sand::wall_id), rect(), 0.05, {2, -3}}};
    case 4: return studio::Paste{std::make_shared<sand::Clip>(world, rect()), x(), y()};
    case 5: return studio::MoveSelection{rect(), 0, 0, static_cast<sand::Axis>(pick.between(0, 1))};
    case 6: return studio::MoveSelection{rect(), pick.between(-20, 20), pick.between(-20, 20)};
    case 7:
      return studio::Reshape{pick.between(1, 150), pick.between(1, 90),
                             static_cast<sand::Edges>(pick.between(0, 1)),
                             0.5 * pick.between(0, 1)};
    case 8: return pick.between(0, 1) == 0 ? studio::Command(studio::Clear{}) : studio::Restart{};
    case 9:
      return studio::Load{std::make_shared<studio::Source>(studio::Source{random_scene(x()), 2})};
    case 10: return studio::StepOnce{};
    case 11: return studio::Loosen{rect()};
    case 12: return studio::PlacePin{{x(), y(), loose ? std::nullopt : std::optional(3.0)}};
    case 13: return studio::GrabBody{x(), y()};
    case 14: return studio::DragBody{x(), y()};
    case 15: return studio::LaunchBody{x(), y(), {4, -6}};
    case 16: return studio::ReleaseBody{};
    default:
      return MoveBrush{x(), y(), pick.between(1, 20), material, effect, pick.between(0, 1) == 0};
  }
}

std::int64_t now(const Sandbox& sandbox) { return sandbox.history().timeline().now; }

/// With room for every keyframe, and with room for few.
class Time : public testing::TestWithParam<std::size_t> {
 protected:
  [[nodiscard]] static Sandbox random_sandbox(int seed) {
    return {{random_scene(seed)}, {.threads = 1}, GetParam()};
  }
};
INSTANTIATE_TEST_SUITE_P(Budgets, Time, testing::Values(History::usual_budget, 1000000));

TEST_P(Time, AnyCommandsUndoneGiveTheFirstHashAndRedoneOrReplayedTheLast) {
  for (int seed = 1; seed <= 25; ++seed) {
    SCOPED_TRACE(seed);
    Picker pick(seed);
    Sandbox sandbox = random_sandbox(seed);
    Sandbox replay({random_scene(seed)}, {.threads = 2, .sleep = false});
    const std::uint64_t first = sandbox.world().hash();
    for (int i = 0; i < 30; ++i) {
      studio::Command command = random_action(pick, sandbox.world());
      const int choice = i == 0 ? -1 : pick.between(0, 13);
      if (choice == 0) command = Undo{};
      if (choice == 1) command = Redo{};
      if (choice == 2)
        command = Seek{pick.between(0, static_cast<int>(sandbox.history().timeline().latest))};
      if (choice == 3) command = LiftBrush{};
      if (choice == 4) command = studio::SetSpeed{0.5 * pick.between(1, 12)};
      const SetPaused pause{pick.between(0, 3) == 0};
      const int steps = pick.between(0, 25);
      for (Sandbox* box : {&sandbox, &replay}) {
        perform(*box, {command, pause});
        // Time that passes before any action is not an action.
        if (box->history().can_undo()) run_steps(*box, steps);
      }
    }
    const std::uint64_t last = sandbox.world().hash();
    const studio::DocumentId document = sandbox.history().source()->document;
    ASSERT_EQ(replay.world().hash(), last);

    std::vector<std::uint64_t> passed;
    for (; sandbox.history().can_undo(); perform(sandbox, {Undo{}}))
      passed.push_back(sandbox.world().hash());
    ASSERT_EQ(sandbox.world().hash(), first);
    EXPECT_EQ(sandbox.history().source()->document, 0);
    for (; !passed.empty(); passed.pop_back()) {
      perform(sandbox, {SetPaused{false}});
      run_steps(sandbox, pick.between(0, 5));
      perform(sandbox, {Redo{}});
      ASSERT_EQ(sandbox.world().hash(), passed.back());
    }
    EXPECT_EQ(sandbox.world().hash(), last);
    EXPECT_EQ(sandbox.history().source()->document, document);
  }
}

TEST_P(Time, ScrubbingToATickGivesTheHashThatItHad) {
  for (int seed = 1; seed <= 12; ++seed) {
    Picker pick(seed);
    Sandbox sandbox = random_sandbox(seed);
    sandbox.apply(studio::SetSpeed{1});
    std::map<std::int64_t, std::uint64_t> hashes;
    for (int i = 0; i < 700; ++i) {
      if (pick.between(0, 30) == 0) {
        hashes[now(sandbox)] = sandbox.world().hash();
        perform(sandbox, {random_action(pick, sandbox.world()), LiftBrush{}, SetPaused{false}});
      }
      hashes[now(sandbox)] = sandbox.world().hash();
      sandbox.step();
    }
    for (int i = 0; i < 20; ++i) {
      const int time = pick.between(0, 699);
      if (i % 4 == 0) sandbox.apply(Seek{pick.between(0, 699)});  // Overtaken before it arrives.
      perform(sandbox, {Seek{time}});
      ASSERT_EQ(sandbox.world().hash(), hashes.at(time)) << "seed " << seed << ", tick " << time;
    }
  }
}

TEST(History, AStrokeIsOneActionAndUndoTakesTheTimeBackToo) {
  Sandbox sandbox = make_sandbox();
  run_steps(sandbox, 3);
  perform(sandbox, {MoveBrush{-50, 5, 5, id("sand")}, LiftBrush{}});
  EXPECT_FALSE(sandbox.history().can_undo());
  for (int x = 10; x < 90; x += 10, sandbox.step()) sandbox.apply(MoveBrush{x, 5, 5, id("sand")});
  perform(sandbox, {LiftBrush{}, Undo{}});
  EXPECT_EQ(count(sandbox.world(), "sand"), 0);
  EXPECT_EQ(sandbox.world().ticks(), 3);
  EXPECT_FALSE(sandbox.history().can_undo());
  perform(sandbox, {studio::Clear{}});
  EXPECT_FALSE(sandbox.history().can_redo());
}

TEST(History, ResumesFromThePastAndRedoBringsTheOldFutureBack) {
  Sandbox sandbox = make_sandbox();
  run_steps(sandbox, 20);
  perform(sandbox, {DrawRectangle{{0, 0, 10, 10}, id("sand")}});
  run_steps(sandbox, 20);
  const std::uint64_t future = sandbox.world().hash();
  perform(sandbox, {Seek{10}});
  EXPECT_TRUE(sandbox.idle());
  EXPECT_EQ(sandbox.history().timeline().actions.at(0).time, 20);
  perform(sandbox, {SetPaused{false}});
  run_steps(sandbox, 20);
  EXPECT_EQ(count(sandbox.world(), "sand"), 0);
  EXPECT_EQ(sandbox.history().timeline().latest, 30);
  perform(sandbox, {Redo{}});
  EXPECT_EQ(sandbox.world().hash(), future);
}

TEST(History, AStepTakesTheScenesTicksAndTheTimelineCountsSecondsOfThose) {
  sand::Scene scene = shelf();
  scene.speed = 3;
  Sandbox sandbox({scene}, {.threads = 1});
  run_steps(sandbox, 90);
  EXPECT_EQ(sandbox.world().ticks(), 270);
  EXPECT_EQ(sandbox.history().timeline().text(Seek{0}), "−1.5 s");
  EXPECT_EQ(sandbox.history().timeline().text(Seek{269}), "−0.006 s");
}

TEST(Journal, KeepsTheAirAndTakesItToBeOnInARowThatDoesNotSay) {
  sand::Scene scene = shelf();
  scene.speed = 2;
  const auto replayed = [&](const io::Json& rows) {
    return studio::Journal::decode(rows).replay(scene);
  };
  const studio::Journal journal{{{0, 0, studio::Reshape{.width = 80, .height = 60, .air = false}}}};
  EXPECT_FALSE(replayed(journal.encode()).def.air);
  const sand::Scene earlier = replayed(io::Json::parse("[0, [0, 0, 5, 80, 60, 0, 0.0, false]]"));
  EXPECT_EQ(std::tuple(earlier.def.width, earlier.def.levelling, earlier.def.air, earlier.speed),
            std::tuple(80, false, true, 2.0));
}

TEST(Journal, KeepsFacingsAndClicks) {
  const studio::Journal journal{
      {{0, 0,
        DrawRectangle{.rect = {0, 0, 4, 4}, .material = id("fan"), .facing = sand::Facing::up}},
       {0, 1, DrawRectangle{{10, 0, 4, 4}, id("switch")}},
       {0, 2, studio::Click{11, 1}}}};
  const World world = sand::build_world(studio::Journal::decode(journal.encode()).replay(shelf()));
  EXPECT_EQ(world.cell(1, 1).facing, sand::Facing::up);
  EXPECT_EQ(count(world, "switch on"), 16);
}

TEST(Journal, HoldsAFillOnlyWhileNoTicksHaveShapedWhatItFills) {
  Sandbox sandbox = make_sandbox();
  const studio::Revision base = sandbox.history().revision();
  perform(sandbox, {studio::Fill{1, 50, id("water")}, studio::StepOnce{}});
  EXPECT_TRUE(sandbox.history().journal_since(base));
  perform(sandbox, {studio::Fill{1, 50, id("oil")}});
  EXPECT_FALSE(sandbox.history().journal_since(base));
}

TEST(History, KeepsToItsBudgetAndStillReachesBackAMinuteAtTopSpeed) {
  const sand::Scene rain{.def = {.width = 64, .height = 32, .edges = sand::Edges::open},
                         .emitters = {{id("water"), {0, 0, 64, 1}, 0.1}}};
  constexpr std::size_t budget = 100000;
  Sandbox sandbox({rain}, {.threads = 1}, budget);
  sandbox.apply(studio::SetSpeed{sand::fastest_speed});
  std::uint64_t a_minute_ago = 0;
  for (int second = 1; second <= 80; ++second) {
    run_steps(sandbox, 60);
    if (second == 20) a_minute_ago = sandbox.world().hash();
    ASSERT_LE(sandbox.history().bytes(), budget);
  }
  EXPECT_GT(sandbox.history().bytes(), budget / 2);
  perform(sandbox, {Seek{0}});
  EXPECT_EQ(sandbox.world().hash(), a_minute_ago);
}

TEST(History, TheSavesThatWereOpenedCountAgainstTheBudget) {
  constexpr std::size_t budget = 1 << 20;
  Sandbox sandbox({shelf()}, {.threads = 1}, budget);
  std::vector<std::weak_ptr<const sand::Snapshot>> opened;
  for (int i = 0; i < 40; ++i) {
    World world = sand::build_world(
        {.def = {.width = 256, .height = 256}, .coats = {{Rect{0, 0, 256, 256}, id("wood"), 0.5}}},
        {.threads = 1});
    const auto source = std::make_shared<studio::Source>(studio::Source{sand::save(world)});
    opened.push_back(source->scene.saved);
    perform(sandbox, {studio::Load{source}});
  }
  opened.pop_back();
  std::size_t held = 0;
  for (const auto& save : opened) held += save.expired() ? 0 : save.lock()->bytes();
  EXPECT_LE(held, budget);
  EXPECT_TRUE(sandbox.history().can_undo());
}

TEST(History, WithNoMemoryAtAllItForgetsButStaysRight) {
  for (int seed = 1; seed <= 10; ++seed) {
    Picker pick(seed);
    Sandbox sandbox({random_scene(seed)}, {.threads = 1}, seed * 3000);
    for (int i = 0; i < 30; ++i) {
      perform(sandbox, {LiftBrush{}, SetPaused{false}});
      const std::uint64_t before = sandbox.world().hash();
      perform(sandbox, {random_action(pick, sandbox.world())});
      run_steps(sandbox, pick.between(0, 80));
      const std::uint64_t after = sandbox.world().hash();
      if (!sandbox.history().can_undo()) continue;
      perform(sandbox, {Undo{}});
      ASSERT_EQ(sandbox.world().hash(), before) << seed;
      ASSERT_TRUE(sandbox.history().can_redo());
      perform(sandbox, {Redo{}});
      ASSERT_EQ(sandbox.world().hash(), after) << seed;
    }
  }
}

TEST(History, ASavedWorldOpensIntoTheHistoryLikeAnyScene) {
  Sandbox first = make_sandbox();
  perform(first, {DrawRectangle{{5, 5, 70, 20}, id("sand")}});
  run_steps(first, 3);
  const auto saved = first.save();
  Sandbox second = make_sandbox();
  const std::uint64_t before = second.world().hash();
  perform(second,
          {studio::Load{std::make_shared<studio::Source>(studio::Source{saved})}, studio::Mark{}});
  EXPECT_EQ(second.world().hash(), first.world().hash());
  EXPECT_LT(second.history().bytes(), 100000U);
  perform(second, {studio::Undo{}, studio::Undo{}});
  EXPECT_EQ(second.world().hash(), before);
}

TEST(Timeline, HasAStopJustBeforeEachActionAlsoWhereNoTimePassed) {
  Sandbox sandbox = make_sandbox();
  perform(sandbox, {DrawRectangle{{0, 0, 2, 2}, id("sand")}});
  run_steps(sandbox, 10);
  for (int x = 10; x < 15; ++x) perform(sandbox, {DrawRectangle{{x, 0, 1, 1}, id("wood")}});
  const studio::Timeline line = sandbox.history().timeline();
  std::map<int, int> hundredths;
  for (int i = 0; i <= 100; ++i) {
    perform(sandbox, {line.at(i / 100.0)});
    ++hundredths[count(sandbox.world(), "wood") + count(sandbox.world(), "sand")];
  }
  for (const int cells : {0, 4, 5, 6, 7, 8}) EXPECT_GE(hundredths[cells], 3) << cells;
  for (int wood = 5; wood > 0; --wood) {
    EXPECT_EQ(count(sandbox.world(), "wood"), wood);
    perform(sandbox, {sandbox.history().timeline().nudged(-1)});
  }
}

}  // namespace
}  // namespace alluvium::test
