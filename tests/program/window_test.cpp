#include "program/x11_window.hpp"
#include "studio/documents/place.hpp"

namespace alluvium::test {
namespace {

TEST_F(X11Window, OpensOnTheValleyAndEscQuits) {
  ASSERT_NO_FATAL_FAILURE(open({}));
  EXPECT_TRUE(eventually(
      [&] { return pixels_of("water", canvas) > 1000 && pixels_of("wood", canvas) > 500; }));
  xdotool({"key", "Escape"});
  expect_clean_exit();
}

TEST_F(X11Window, SandIsInHandAndFallsUnlessPausedAndThenAllGoesIdle) {
  ASSERT_NO_FATAL_FAILURE(open_empty());
  constexpr Rect high{288, 44, 992, 200};
  constexpr Rect low{288, 590, 992, 60};
  xdotool({"key", "space"});
  click({600, 100});
  xdotool({"mousemove", "700", "20"});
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

TEST_F(X11Window, AStirShowsAsArrowsInThePressureViewUntilItIsUndone) {
  ASSERT_NO_FATAL_FAILURE(open_empty());
  const auto white_pixels = [&] {
    const Picture picture = screenshot();
    int total = 0;
    for (int y = 250; y < 350; ++y) {
      for (int x = 500; x < 800; ++x) total += picture.at(x, y).r > 200 ? 1 : 0;
    }
    return total;
  };
  xdotool({"key", "space", "w", "a"});
  drag({500, 300}, {900, 300});
  ASSERT_TRUE(eventually([&] { return white_pixels() > 300; }));
  xdotool({"key", "ctrl+z"});
  EXPECT_TRUE(eventually([&] { return white_pixels() == 0; }));
}

TEST_F(X11Window, ALooseCrateFallsIsCarriedUpAndStaysWhereItIsPinned) {
  ASSERT_NO_FATAL_FAILURE(open_empty());
  const auto is_in = [&](Rect part) {
    return eventually([&] { return pixels_of("wood", part) > 300 * 16; });
  };
  constexpr Rect floor{288, 560, 992, 92};
  constexpr Rect aloft{800, 150, 200, 200};
  take("wood");
  xdotool({"key", "r", "shift+l"});
  drag({560, 480}, {636, 556});
  ASSERT_TRUE(is_in(floor));
  xdotool({"key", "d", "mousemove", "600", "612", "mousedown", "1", "mousemove", "900", "250"});
  ASSERT_TRUE(is_in(aloft));
  xdotool({"key", "space", "mouseup", "1", "key", "n", "click", "1", "key", "space"});
  std::this_thread::sleep_for(500ms);
  EXPECT_TRUE(is_in(aloft));
  xdotool({"click", "1"});
  EXPECT_TRUE(eventually([&] { return pixels_of("wood", aloft) == 0; }));
}

TEST_F(X11Window, TheFirstMaterialsEachDrawAndTheRightButtonErases) {
  ASSERT_NO_FATAL_FAILURE(open_empty());
  xdotool({"key", "space"});
  const auto materials = sand::Materials::built_in();
  constexpr Place spot{600, 300};
  click(button("ash"));
  ASSERT_TRUE(eventually([&] { return chosen(button("ash")); }));
  for (int material = 1; material <= id("steam"); ++material) {
    SCOPED_TRACE((*materials)[material].name);
    take((*materials)[material].name, material == 1 ? "ash" : (*materials)[material - 1].name);
    click(spot);
    xdotool({"mousemove", "900", "300"});
    ASSERT_TRUE(eventually([&] {
      return pixels_of((*materials)[material].name, {spot.x - 12, spot.y - 12, 1, 1}) == 1;
    }));
    click(spot, "3");
    xdotool({"mousemove", "900", "300"});
    ASSERT_TRUE(eventually([&] { return screenshot().at(spot.x - 12, spot.y - 12) == Colour{}; }));
  }
}

TEST_F(X11Window, OpensInTheStudioLook) {
  scratch.write(settings, "");
  ASSERT_NO_FATAL_FAILURE(open(
      {scratch.write("lamp.toml",
                     "kind='sand'\nsize=[248,152]\npaint=[{material='beacon',rect=[40,70,12,12]}]\n"
                     "material=[{name='beacon',kind='solid',colour=[255,120,20],glow=1}]")}));
  const auto red_at = [&](int x) { return screenshot().at(canvas.x + (4 * x), canvas.y + 304).r; };
  EXPECT_TRUE(eventually([&] { return red_at(60) > red_at(230) + 30; }));
}

TEST_F(X11Window, DrawsUndoesRedoesZoomsAndSwitchesToTheFluidAndBack) {
  ASSERT_NO_FATAL_FAILURE(open_empty());
  // 25 by 10 cells, with the pointer then out of the way.
  const auto shows = [&](int pixels) {
    xdotool({"mousemove", "700", "20"});
    return eventually([&] { return pixels_of("wood", {288, 200, 992, 452}) == pixels; });
  };
  take("wood");
  xdotool({"key", "r"});
  drag({730, 330}, {826, 366});
  ASSERT_TRUE(shows(250 * 16));
  xdotool({"key", "ctrl+z"});
  ASSERT_TRUE(shows(0));
  click({440, 22});
  ASSERT_TRUE(shows(250 * 16));
  xdotool({"mousemove", "780", "350", "click", "--repeat", "2", "4"});
  ASSERT_TRUE(shows(250 * 64));

  click({242, 22});
  EXPECT_TRUE(eventually([&] { return screenshot().at(900, 60).b > 150; })) << "no sky";
  EXPECT_THAT(app->err(), HasSubstr("solving on"));
  click({174, 22});
  EXPECT_TRUE(shows(250 * 64));
}

TEST_F(X11Window, DragsThatEndOutsideTheWindowLeaveNoButtonDown) {
  ASSERT_NO_FATAL_FAILURE(open_empty());
  xdotool({"search", "--onlyvisible", "--name", "Alluvium", "windowsize", "--sync", "%1", "1000",
           "700"});
  for (int round = 0; round < 2; ++round) {
    xdotool({"mousemove", "600", "300", "mousedown", "3", "sleep", "0.2", "mousemove", "1200",
             "300", "sleep", "0.2", "mouseup", "3", "sleep", "0.2"});
  }
  click(button("ash"));
  EXPECT_TRUE(eventually([&] { return chosen(button("ash")); }));
}

TEST_F(X11Window, AFillOfAHugeWorldLeavesTheWindowAnswering) {
  ASSERT_NO_FATAL_FAILURE(open({scratch.write("huge.toml", "kind='sand'\nsize=[4096,4096]")}));
  ASSERT_TRUE(eventually([&] { return chosen(button("sand")); }));
  xdotool({"key", "space", "f"});
  click({780, 300});
  click(button("salt"));
  EXPECT_TRUE(eventually([&] { return chosen(button("salt")); }));
  EXPECT_TRUE(eventually([&] { return screenshot().at(500, 640).r > 190; }));
}

TEST_F(X11Window, WorkSurvivesAKillAndIsSavedOnRequest) {
  const auto shows_wood = [&] {
    return eventually([&] { return pixels_of("wood", {288, 500, 200, 100}) == 250 * 16; });
  };
  ASSERT_NO_FATAL_FAILURE(open_empty());
  take("wood");
  xdotool({"key", "r"});
  drag({330, 530}, {426, 566});
  xdotool({"mousemove", "700", "20"});
  ASSERT_TRUE(eventually([&] {
    std::error_code ignored;
    return std::ranges::any_of(std::filesystem::directory_iterator(
                                   scratch.path("home/.local/state/alluvium/worlds"), ignored),
                               [](const auto& entry) {
                                 return entry.path().extension() == ".place" &&
                                        studio::Place::parse(io::read_file(entry.path(), 1 << 20))
                                            .worlds.front()
                                            .has_work();
                               });
  }));
  app->signal(SIGKILL);
  app->wait();

  ASSERT_NO_FATAL_FAILURE(open({}));
  xdotool({"mousemove", "700", "20"});
  ASSERT_TRUE(shows_wood());
  xdotool({"key", "ctrl+s"});
  ASSERT_TRUE(eventually([&] { return overlay_shown(); }));
  // With no dialog on this desktop, Return accepts the path that is offered.
  xdotool({"sleep", "0.5", "key", "Return", "search", "--sync", "--name", "empty.alv"});
  xdotool({"key", "Escape"});
  expect_clean_exit();

  ASSERT_NO_FATAL_FAILURE(open({scratch.path("empty.alv")}));
  EXPECT_TRUE(shows_wood());
  xdotool({"key", "F9", "sleep", "1", "key", "F9"});
  EXPECT_TRUE(eventually([&] { return scratch.read("home/empty.gif").starts_with("GIF89a"); }));
  EXPECT_FALSE(overlay_shown());
}

TEST_F(X11Window, APackIsReloadedWhenItChangesAndAMistakeInItChangesNothing) {
  const auto write_pack = [&](std::string_view colour) {
    return scratch.write("pack.toml",
                         fmt::format("[[material]]\nname='gem'\nkind='solid'\ncolour={}", colour));
  };
  const auto shows = [&](Colour colour) {
    return eventually([&] { return screenshot().at(780, 400) == colour; });
  };
  ASSERT_NO_FATAL_FAILURE(
      open({scratch.write("gem.toml", "kind='sand'\n[[paint]]\nmaterial='gem'\nrect=[0,0,480,270]"),
            "--materials", write_pack("[200, 10, 90]")}));
  ASSERT_TRUE(shows({200, 10, 90}));
  (void)write_pack("[20, 10]");
  std::this_thread::sleep_for(1s);
  EXPECT_TRUE(shows({200, 10, 90}));
  (void)write_pack("[20, 210, 90]");
  EXPECT_TRUE(shows({20, 210, 90}));
}

TEST_F(X11Window, ABuiltInSceneThatThePackDoesNotSuitGivesANoticeAndTheWorldStays) {
  ASSERT_NO_FATAL_FAILURE(
      open({scratch.write("gem.toml",
                          "kind='sand'\nmaterial=[{name='gem',kind='solid',colour=[200,10,90]}]\n"
                          "[[paint]]\nmaterial='gem'\nrect=[0,0,480,270]"),
            "--materials", scratch.write("pack.toml", "")}));
  const auto shows = [&](Colour colour) {
    return eventually([&] { return screenshot().at(780, 400) == colour; });
  };
  ASSERT_TRUE(shows({200, 10, 90}));
  // Only this scene has a gem to change.
  (void)scratch.write("pack.toml", "[[material]]\nname='gem'\ncolour=[20,210,90]");
  ASSERT_TRUE(shows({20, 210, 90}));
  xdotool({"key", "g"});
  ASSERT_TRUE(eventually([&] { return overlay_shown(); }));
  ASSERT_TRUE(eventually([&] {
    click({150, 200});
    return !app->running() || !overlay_shown();
  }));
  EXPECT_TRUE(app->running()) << app->err();
  EXPECT_TRUE(shows({20, 210, 90}));
}

TEST_F(X11Window, TheMaterialEditorKeepsItsTextOverEscAndSelectsTheLineOfAMistake) {
  ASSERT_NO_FATAL_FAILURE(open(
      {scratch.write("sand.toml", "kind='sand'\n[[paint]]\nmaterial='sand'\nrect=[0,0,480,270]")}));
  // Only a field that has the keyboard draws its cursor, or a selection.
  const auto field_has = [&](Colour colour) {
    return eventually([&] {
      const Picture picture = screenshot();
      for (int y = 130; y < 400; ++y) {
        if (std::ranges::count(picture.row(y).subspan(230, 20), colour) > 0) return true;
      }
      return false;
    });
  };
  constexpr Colour cursor{232, 190, 104};
  constexpr Colour selection{80, 70, 52};
  ASSERT_TRUE(eventually([&] { return chosen(button("sand")); }));
  xdotool({"mousemove", "700", "20", "key", "ctrl+e"});
  ASSERT_TRUE(field_has(cursor));
  // Above the first line, the key would belong to no material.
  xdotool({"sleep", "0.5", "key", "Down", "Down", "Return", "Up", "type", "mistake"});
  xdotool({"key", "ctrl+Return"});
  ASSERT_TRUE(field_has(selection));
  xdotool({"sleep", "0.5", "type", "shades = [[200, 10, 90], [220, 10, 90]]"});
  xdotool({"key", "Escape"});
  ASSERT_TRUE(eventually([&] { return !overlay_shown(); }));
  ASSERT_TRUE(eventually([&] {
    xdotool({"key", "ctrl+e", "sleep", "0.2"});
    return overlay_shown();
  }));
  EXPECT_TRUE(eventually([&] {
    click({440, 600});
    const Colour seen = screenshot().at(1200, 400);
    return seen.r > 150 && seen.g < 30;
  }));
}

TEST_F(X11Window, SettingsOutliveTheProgram) {
  ASSERT_NO_FATAL_FAILURE(open_empty());
  xdotool({"key", "bracketright", "Escape"});
  expect_clean_exit();
  EXPECT_THAT(scratch.read("home/.config/alluvium/settings.toml"), HasSubstr("brush_size = 15"));
  ASSERT_NO_FATAL_FAILURE(open_empty());
  xdotool({"key", "bracketright", "Escape"});
  expect_clean_exit();
  EXPECT_THAT(scratch.read("home/.config/alluvium/settings.toml"), HasSubstr("brush_size = 17"));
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

TEST(NoWindow, AMistakeInAPackIsNamedAtOnceAlsoBesideAFluid) {
  Scratch scratch;
  const Result result =
      run_to_end({"env", "-i", ALLUVIUM_PROGRAM, "dam-break", "--materials",
                  scratch.write("pack.toml", "[[material]]\nname='a'\nlike='b'")});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("pack.toml:3:"));
}

TEST(NoWindow, WithoutADisplayItSaysSo) {
  const Result result = run_to_end({"env", "-i", "ASAN_OPTIONS=detect_leaks=0", ALLUVIUM_PROGRAM});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("cannot open a window"));
}

}  // namespace
}  // namespace alluvium::test
