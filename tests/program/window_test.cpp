#include <gtest/gtest.h>

#include <gmock/gmock.h>
#include <algorithm>
#include <cstdlib>

#include "core/text.hpp"
#include "program/process.hpp"
#include "support/eventually.hpp"
#include "support/worlds.hpp"

namespace alluvium::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

bool installed(const std::string& program) {
  return run_to_end({"sh", "-c", "command -v \"$0\"", program}).status == 0;
}

/// Skips the test, or fails it where windows are required.
void need(std::initializer_list<const char*> programs) {
  for (const char* program : programs) {
    if (installed(program)) continue;
    if (std::getenv("ALLUVIUM_REQUIRE_WINDOW") != nullptr) FAIL() << program << " is not installed";
    GTEST_SKIP() << program << " is not installed";
  }
}

/// The real program on an X server of its own, whose screen is a file.
class X11Window : public testing::Test {
 protected:
  static constexpr int screen_width = 1000;
  static constexpr int screen_height = 700;
  static constexpr int panel = 256;

  void SetUp() override {
    need({"Xvfb", "xdotool"});
    if (IsSkipped() || HasFailure()) return;
    server_ = std::make_unique<Process>(
        Arguments{"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0",
                  concat(screen_width, 'x', screen_height, "x24"), "-fbdir", scratch_.path()});
    ASSERT_TRUE(eventually([&] { return server_->out().ends_with('\n'); })) << server_->err();
    display_ = concat("DISPLAY=:", std::stoi(server_->out()));
  }

  /// Leaves the window at the top left of the screen.
  void open(const Arguments& arguments) {
    Arguments command{"env", "-i", display_, "ASAN_OPTIONS=detect_leaks=0",
                      ALLUVIUM_PROGRAM};  // X11's libraries leak.
    command.insert(command.end(), arguments.begin(), arguments.end());
    app = std::make_unique<Process>(command);
    ASSERT_TRUE(eventually(
        [&] { return !app->running() || app->err().find("drawing with") != std::string::npos; }));
    ASSERT_THAT(app->err(), HasSubstr("(Vulkan"));
    xdotool({"search", "--sync", "--onlyvisible", "--name", "Alluvium", "windowmove", "0", "0",
             "windowfocus", "--sync"});
  }

  void open_empty() {
    open({scratch_.write("empty.toml", "kind='sand'\nsize=[160,150]")});
    ASSERT_TRUE(eventually([&] { return outlined(button(id("sand"))); }));
  }

  void xdotool(Arguments arguments) {
    arguments.insert(arguments.begin(), {"env", display_, "xdotool"});
    EXPECT_EQ(run_to_end(arguments).status, 0);
  }

  void click(Point at, const char* mouse_button = "1") {
    xdotool({"mousemove", concat(at.x), concat(at.y), "click", mouse_button});
  }

  static Point button(int material) {
    return {70 + (117 * (material % 2)), 60 + (38 * (material / 2))};
  }

  /// Xvfb keeps its screen in XWD format, which ends with the pixels as blue, green, red, unused.
  [[nodiscard]] Picture screenshot() const {
    const std::string file = scratch_.read("Xvfb_screen0");
    Picture picture(screen_width, screen_height);
    const auto* byte = reinterpret_cast<const std::uint8_t*>(file.data() + file.size() -
                                                             (4 * picture.pixels.size()));
    for (Colour& pixel : picture.pixels) {
      pixel = {byte[2], byte[1], byte[0]};
      byte += 4;
    }
    return picture;
  }

  /// Whether the top edge of the button at that point has the accent colour.
  [[nodiscard]] bool outlined(Point at) const {
    const Picture picture = screenshot();
    for (int y = at.y - 18; y < at.y - 12; ++y) {
      if (picture.at(at.x, y).r > 150) return true;
    }
    return false;
  }

  /// Pixels in a part of the screen that are in one of the material's own shades.
  [[nodiscard]] int pixels_of(std::string_view name, Rect rect) const {
    const Picture picture = screenshot();
    std::vector<Colour> shades;
    shades.reserve(sand::shade_count);
    for (std::uint8_t shade = 0; shade < sand::shade_count; ++shade)
      shades.push_back(palette.colour({id(name), shade}));
    int total = 0;
    for (int y = rect.y; y < rect.y + rect.height; ++y) {
      for (int x = rect.x; x < rect.x + rect.width; ++x)
        total += std::ranges::count(shades, picture.at(x, y)) > 0 ? 1 : 0;
    }
    return total;
  }

  [[nodiscard]] bool overlay_shown() const { return screenshot().at(panel + 320, 305) != Colour{}; }

  /// How often the program's threads have gone to sleep, which each does once for every wake-up.
  [[nodiscard]] long wake_ups() const {
    long total = 0;
    for (const auto& task :
         std::filesystem::directory_iterator(concat("/proc/", app->id(), "/task"))) {
      std::ifstream status(task.path() / "status");
      for (std::string line; std::getline(status, line);) {
        if (line.find("ctxt_switches:") != std::string::npos)
          total += std::stol(line.substr(line.find(':') + 1));
      }
    }
    return total;
  }

  void expect_clean_exit() {
    ASSERT_TRUE(eventually([&] { return !app->running(); }));
    EXPECT_EQ(app->wait(), 0) << app->err();
  }

  void TearDown() override { app.reset(); }

  sand::Palette palette{*sand::Materials::built_in()};
  std::unique_ptr<Process> app;

 private:
  Scratch scratch_;
  std::unique_ptr<Process> server_;
  std::string display_;
};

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
  constexpr Point spot{600, 300};  // The pointer hides the pixels there, so look just beside it.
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
