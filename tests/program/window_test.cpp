#include "program/x11_window.hpp"

namespace alluvium::test {
namespace {

TEST_F(X11Window, OpensOnTheValleyAndEscQuits) {
  ASSERT_NO_FATAL_FAILURE(open({}));
  EXPECT_TRUE(eventually([&] {
    return pixels_of("water", {panel, 0, 700, 700}) > 1000 &&
           pixels_of("wood", {panel, 0, 700, 700}) > 500;
  }));
  xdotool({"key", "Escape"});
  expect_clean_exit();
}

TEST_F(X11Window, SandIsInHandAndFallsUnlessPausedAndThenAllGoesIdle) {
  ASSERT_NO_FATAL_FAILURE(open_empty());
  constexpr Rect high{panel, 0, 640, 200};
  constexpr Rect low{panel, 550, 640, 60};
  xdotool({"key", "space"});
  click({600, 100});
  ASSERT_TRUE(eventually([&] { return pixels_of("sand", high) > 1500; }));
  std::this_thread::sleep_for(300ms);
  EXPECT_EQ(pixels_of("sand", low), 0);

  xdotool({"key", "space"});
  EXPECT_TRUE(
      eventually([&] { return pixels_of("sand", high) == 0 && pixels_of("sand", low) > 1500; }));
  EXPECT_TRUE(eventually([&] {
    const long before = wake_ups();
    std::this_thread::sleep_for(500ms);
    return wake_ups() == before;
  }));
}

TEST_F(X11Window, EveryMaterialInThePaletteDrawsAndTheRightButtonErases) {
  ASSERT_NO_FATAL_FAILURE(open_empty());
  xdotool({"key", "space"});
  const auto materials = sand::Materials::built_in();
  constexpr Place spot{600, 300};  // The pointer hides the pixels there, so look just beside it.
  for (int material = 1; material < materials->size(); ++material) {
    SCOPED_TRACE((*materials)[material].name);
    click(button(material));
    ASSERT_TRUE(eventually([&] { return outlined(button(material)); }));
    click(spot);
    // Glow only ever brightens, and not by much where it starts.
    const int slack = (*materials)[material].glow > 0 ? 60 : 0;
    ASSERT_TRUE(eventually([&] {
      const Colour seen = screenshot().at(spot.x - 12, spot.y - 12);
      for (std::uint8_t shade = 0; shade < sand::shade_count; ++shade) {
        const Colour own = palette.colour({static_cast<MaterialId>(material), shade});
        if (std::max({std::abs(seen.r - own.r), std::abs(seen.g - own.g),
                      std::abs(seen.b - own.b)}) <= slack)
          return true;
      }
      return false;
    }));
    click(spot, "3");
    ASSERT_TRUE(eventually([&] { return screenshot().at(spot.x - 12, spot.y - 12) == Colour{}; }));
  }
}

TEST_F(X11Window, EscClosesTheHelpBeforeItQuits) {
  ASSERT_NO_FATAL_FAILURE(open_empty());
  xdotool({"mousemove", "5", "5", "key", "F1"});
  ASSERT_TRUE(eventually([&] { return overlay_shown(); }));
  xdotool({"key", "Escape"});
  ASSERT_TRUE(eventually([&] { return !overlay_shown(); }));
  EXPECT_TRUE(app->running());
  xdotool({"key", "Escape"});
  expect_clean_exit();
}

TEST(WaylandWindow, PresentsFrameAfterFrame) {
  need({"weston"});
  if (IsSkipped() || HasFailure()) return;
  const Scratch runtime;
  std::filesystem::permissions(runtime.path(), std::filesystem::perms::owner_all);
  const std::string folder = "XDG_RUNTIME_DIR=" + runtime.path();
  const Process compositor({"env", folder, "weston", "--backend=headless-backend.so",
                            "--socket=display", "--no-config", "--use-pixman"});
  ASSERT_TRUE(eventually([&] { return std::filesystem::exists(runtime.path("display")); }))
      << compositor.err();

  Process app({"env", "-i", folder, "WAYLAND_DISPLAY=display", "WAYLAND_DEBUG=client",
               "ASAN_OPTIONS=detect_leaks=0", ALLUVIUM_PROGRAM});
  const auto frames = [&] {
    const std::string log = app.err();
    int total = 0;
    for (auto at = log.find(".attach(wl_buffer"); at != std::string::npos;
         at = log.find(".attach(wl_buffer", at + 1))
      ++total;
    return total;
  };
  ASSERT_TRUE(eventually([&] { return !app.running() || frames() > 10; }));
  EXPECT_THAT(app.err(), HasSubstr("on wayland"));
  app.signal(SIGTERM);
  EXPECT_EQ(app.wait(), 0) << app.err();
}

TEST(NoWindow, WithoutADisplayItSaysSo) {
  const Result result = run_to_end({"env", "-i", "ASAN_OPTIONS=detect_leaks=0", ALLUVIUM_PROGRAM});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("cannot open a window"));
}

}  // namespace
}  // namespace alluvium::test
