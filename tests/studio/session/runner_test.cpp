#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <future>

#include "studio/sandboxes.hpp"
#include "studio/session/frame_pacer.hpp"
#include "studio/session/runner.hpp"
#include "support/errors.hpp"
#include "support/eventually.hpp"

namespace alluvium::test {
namespace {

using namespace std::chrono_literals;

/// Does what it is sent, and counts.
struct Counter {
  using Command = std::function<void()>;
  using Update = int;

  void apply(const Command& command) {
    command();
    ++done;
  }
  void step() {}
  [[nodiscard]] bool idle() const { return true; }
  [[nodiscard]] int take_update() const { return done; }

  int done = 0;
};

TEST(Runner, DeliversTheWorldAndFallsSilentAtRest) {
  std::atomic<int> updates = 0;
  studio::Runner runner(make_sandbox(), studio::Drive::thread, [&] { ++updates; });
  runner.send(MoveBrush{70, 0, 1, id("sand")});
  runner.send(LiftBrush{});
  Raster<sand::Look> copy(100, 60);
  ASSERT_TRUE(eventually([&] {
    const auto update = runner.take_update();
    if (!update || !update->picture) return false;
    for (const sand::Patch& patch : update->picture->patches) {
      for (int y = 0; y < patch.looks.height; ++y)
        std::copy_n(&patch.looks.at(0, y), patch.looks.width, &copy.at(patch.x, patch.y + y));
    }
    return update->status.at_rest && copy.at(70, 29).material == id("sand");
  }));
  std::this_thread::sleep_for(200ms);
  EXPECT_FALSE(runner.take_update());
  EXPECT_GT(updates, 0);
}

TEST(Runner, TakesCommandsButNoStepsWhileItIsSuspended) {
  studio::Runner runner(make_sandbox(), studio::Drive::thread, [] {});
  runner.suspend(true);
  runner.send(MoveBrush{70, 0, 1, id("sand")});
  studio::Status status;
  const auto until = [&](const auto& holds) {
    return eventually([&] {
      if (auto update = runner.take_update()) status = update->status;
      return holds();
    });
  };
  ASSERT_TRUE(until([&] { return status.can_undo; }));
  const std::int64_t ticks = status.ticks;
  std::this_thread::sleep_for(100ms);
  EXPECT_FALSE(runner.take_update());
  runner.suspend(false);
  EXPECT_TRUE(until([&] { return status.ticks > ticks; }));
}

TEST(Clock, GivesTheSameWorldAtAnyFrameRateAndLosesOnlyWhatAStallTook) {
  const auto play = [](int hertz, int seconds, std::chrono::milliseconds stall) {
    Sandbox sandbox = make_sandbox();
    sandbox.apply(MoveBrush{50, 5, 3, id("water")});
    const StepClock::Time start;
    StepClock clock(start);
    for (int frame = 1; frame <= seconds * hertz; ++frame) {
      const auto now = start + (frame * 1000000000ns / hertz) + (frame > hertz ? stall : 0ms);
      for (int steps = clock.take_steps(now); steps > 0; --steps) sandbox.step();
    }
    return std::pair(sandbox.world().ticks(), sandbox.world().hash());
  };
  EXPECT_EQ(play(60, 3, 0ms).first, 3 * 60);
  for (const int hertz : {30, 60, 144}) {
    EXPECT_EQ(play(hertz, 3, 0ms), play(60, 3, 0ms)) << hertz;
    EXPECT_EQ(play(hertz, 3, 100ms).first, (3 * 60) + 6) << hertz;
    EXPECT_NEAR(play(hertz, 3, 5000ms).first, (3 * 60) + 12, 2) << hertz;
  }
}

TEST(Runner, NeverMakesItsCallerWaitForSlowWork) {
  std::promise<void> entered;
  std::promise<void> release;
  studio::Runner runner(Counter{}, studio::Drive::thread, [] {});
  runner.send([&] {
    entered.set_value();
    release.get_future().wait();
  });
  entered.get_future().wait();
  runner.send([] {});  // Either of these would hang if it had to wait.
  (void)runner.take_update();
  release.set_value();
  EXPECT_TRUE(eventually([&] { return runner.take_update() == 2; }));
}

TEST(Runner, HandsAFailureToItsCaller) {
  studio::Runner runner(Counter{}, studio::Drive::thread, [] {});
  runner.send([] { throw Error(ErrorCode::gpu, "lost"); });
  EXPECT_TRUE(eventually([&] {
    return static_cast<bool>(fails_with([&] { return runner.take_update(); }, ErrorCode::gpu));
  }));
}

TEST(Runner, GoesOnAfterAStrokeOfAMaterialThatWasJustUndone) {
  const auto more =
      sand::Materials::built_in()->with_pack("[[material]]\nname='goo'\nlike='oil'", "");
  studio::Runner runner(make_sandbox(), studio::Drive::thread, [] {});
  runner.send(studio::SetMaterials{more});
  runner.send(studio::Undo{});
  runner.send(MoveBrush{70, 0, 1, more->id("goo")});
  runner.send(DrawRectangle{{0, 0, 3, 3}, id("wood")});
  std::optional<int> wood;
  runner.ask([](Sandbox& sandbox) { return count(sandbox.world(), "wood"); },
             [&](auto answer) { wood = answer; });
  EXPECT_TRUE(eventually([&] {
    runner.deliver();
    return wood == 9;
  }));
  EXPECT_EQ(runner.take_refusal(), "there is no material with that id");
  EXPECT_EQ(runner.take_refusal(), "");
}

TEST(Runner, DrivenByTurnsItDoesNothingBetweenThem) {
  studio::Runner runner(Counter{}, studio::Drive::turns, [] {});
  bool done = false;
  runner.send([&] { done = true; });
  EXPECT_FALSE(runner.take_update());
  EXPECT_FALSE(done);
  EXPECT_FALSE(runner.turn()) << "no other is wanted";
  EXPECT_EQ(runner.take_update(), 1);
}

TEST(FramePacer, DrawsOnlyOnRequestAndNoFasterThanTheScreen) {
  studio::FramePacer pacer;
  EXPECT_FALSE(pacer.next_frame());
  const studio::FramePacer::Time start(100s);
  int frames = 0;
  for (auto now = start; now < start + 2s; now += 1ms) {
    pacer.request();
    if (now < pacer.next_frame()) continue;
    pacer.begin_frame(now, 60);
    ++frames;
    EXPECT_FALSE(pacer.next_frame());
  }
  EXPECT_NEAR(frames, 120, 1);
  EXPECT_NEAR(pacer.fps(), 60, 1);
}

}  // namespace
}  // namespace alluvium::test
