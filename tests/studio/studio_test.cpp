#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <future>

#include "studio/frame_pacer.hpp"
#include "studio/runner.hpp"
#include "studio/sandbox.hpp"
#include "studio/viewport.hpp"
#include "support/errors.hpp"
#include "support/eventually.hpp"
#include "support/worlds.hpp"

namespace alluvium::test {
namespace {

using namespace std::chrono_literals;
using studio::LiftBrush;
using studio::MoveBrush;
using studio::SetPaused;

sand::Scene shelf() {
  return {.def = {.width = 100, .height = 60}, .coats = {{Rect{0, 30, 100, 2}, sand::wall_id}}};
}

studio::Sandbox make_sandbox() { return {shelf(), {.threads = 2}}; }

/// Does what it is sent, and counts.
struct Errands {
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

TEST(Brush, IsRoundAndDrawsEveryMaterial) {
  for (const std::string& name : sand::Materials::built_in()->names().subspan(1)) {
    studio::Sandbox sandbox = make_sandbox();
    sandbox.apply(SetPaused{});
    sandbox.apply(MoveBrush{50, 12, 21, id(name)});
    EXPECT_NEAR(count(sandbox.world(), name, {0, 0, 100, 30}), 3.1416 * 10.5 * 10.5, 6) << name;
    EXPECT_EQ(sandbox.world().cell(41, 3).material, sand::empty_id);
  }
}

TEST(Brush, ADragLeavesNoGapAndALiftEndsIt) {
  studio::Sandbox sandbox = make_sandbox();
  for (const studio::Command& command : std::vector<studio::Command>{
           MoveBrush{-500, 5, 1, id("wood")}, MoveBrush{59, 5, 1, id("wood")}, LiftBrush{},
           MoveBrush{90, 5, 1, id("wood")}}) {
    sandbox.apply(command);
  }
  EXPECT_EQ(count(sandbox.world(), "wood"), 61);
}

TEST(Brush, PoursWhileHeldAroundWhatIsThere) {
  studio::Sandbox sandbox = make_sandbox();
  sandbox.apply(MoveBrush{50, 34, 9, id("sand")});
  for (int step = 0; step < 10; ++step) sandbox.step();
  EXPECT_GT(count(sandbox.world(), "sand"), 150);
  EXPECT_EQ(count(sandbox.world(), "wall"), 200);
  EXPECT_EQ(sandbox.world().ticks(), 40);

  sandbox.apply(MoveBrush{50, 34, 256, sand::empty_id});
  EXPECT_EQ(count(sandbox.world(), "empty"), 6000);
}

TEST(Sandbox, PausesClearsAndRestarts) {
  studio::Sandbox sandbox = make_sandbox();
  const std::uint64_t start = sandbox.world().hash();
  sandbox.apply(SetPaused{});
  sandbox.step();
  EXPECT_EQ(sandbox.world().hash(), start);
  sandbox.apply(studio::Clear{});
  EXPECT_EQ(count(sandbox.world(), "wall"), 0);
  sandbox.apply(studio::Restart{});
  EXPECT_EQ(sandbox.world().hash(), start);
}

TEST(Runner, DeliversTheWorldAndFallsSilentAtRest) {
  std::atomic<int> updates = 0;
  studio::Runner runner(make_sandbox(), [&] { ++updates; });
  runner.send(MoveBrush{70, 0, 1, id("sand")});
  runner.send(LiftBrush{});
  Raster<sand::Look> copy(100, 60);
  ASSERT_TRUE(eventually([&] {
    const auto update = runner.take_update();
    if (!update) return false;
    for (const sand::Patch& patch : update->patches) {
      for (int y = 0; y < patch.looks.height; ++y)
        std::copy_n(&patch.looks.at(0, y), patch.looks.width, &copy.at(patch.x, patch.y + y));
    }
    return update->status.at_rest && copy.at(70, 29).material == id("sand");
  }));
  std::this_thread::sleep_for(200ms);
  EXPECT_FALSE(runner.take_update());
  EXPECT_GT(updates, 0);
}

TEST(Runner, NeverMakesItsCallerWaitForSlowWork) {
  std::promise<void> entered;
  std::promise<void> release;
  studio::Runner runner(Errands{}, [] {});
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
  studio::Runner runner(Errands{}, [] {});
  runner.send([] { throw Error(ErrorCode::unknown_name, "missing"); });
  EXPECT_TRUE(eventually([&] {
    return static_cast<bool>(
        fails_with([&] { return runner.take_update(); }, ErrorCode::unknown_name));
  }));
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

TEST(Viewport, CentresTheWorldAndFindsTheCellUnderAPixel) {
  const studio::Viewport view({200, 0, 1000, 800}, 480, 270);
  EXPECT_EQ(view.pixels(), (Rect{220, 130, 960, 540}));
  EXPECT_EQ(view.cell_x(219.5), -1);
  EXPECT_EQ(view.cell_x(223), 1);
  EXPECT_EQ(view.cell_y(669), 269);
  EXPECT_EQ(studio::Viewport({0, 0, 800, 400}, 16384, 16384).pixels(), (Rect{200, 0, 400, 400}));
}

}  // namespace
}  // namespace alluvium::test
