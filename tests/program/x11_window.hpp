#pragma once

#include <gtest/gtest.h>

#include <gmock/gmock.h>
#include <algorithm>
#include <cstdlib>

#include "core/text.hpp"
#include "program/process.hpp"
#include "studio/sand/material_list.hpp"
#include "support/eventually.hpp"
#include "support/worlds.hpp"

namespace alluvium::test {

using namespace std::chrono_literals;
using testing::HasSubstr;

inline bool installed(const std::string& program) {
  return run_to_end({"sh", "-c", "command -v \"$0\"", program}).status == 0;
}

/// Skips the test, or fails it where windows are required.
inline void need(std::initializer_list<const char*> programs) {
  for (const char* program : programs) {
    if (installed(program)) continue;
    if (std::getenv("ALLUVIUM_REQUIRE_WINDOW") != nullptr) FAIL() << program << " is not installed";
    GTEST_SKIP() << program << " is not installed";
  }
}

/// The real program on an X server of its own, whose screen is a file.
class X11Window : public testing::Test {
 protected:
  static constexpr int screen_width = 1280;
  static constexpr int screen_height = 720;
  static constexpr Rect canvas{288, 44, 992, 608};
  static constexpr const char* settings = "home/.config/alluvium/settings.toml";

  void SetUp() override {
    need({"Xvfb", "xdotool"});
    if (IsSkipped() || HasFailure()) return;
    server_ = std::make_unique<Process>(
        Arguments{"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0",
                  fmt::format("{}x{}x24", screen_width, screen_height), "-fbdir", scratch.path()});
    ASSERT_TRUE(eventually([&] { return server_->out().ends_with('\n'); })) << server_->err();
    display_ = fmt::format("DISPLAY=:{}", std::stoi(server_->out()));
  }

  /// Leaves the window at the top left of the screen. Unless there are settings already, the look
  /// is plain, so that a pixel's colour tells its material.
  void open(const Arguments& arguments, const Arguments& environment = {}) {
    if (!std::filesystem::exists(scratch.path(settings))) scratch.write(settings, "look='plain'");
    // X11's libraries leak.
    Arguments command{"env", "-i", display_, "HOME=" + scratch.path("home"),
                      "ASAN_OPTIONS=detect_leaks=0"};
    command.insert(command.end(), environment.begin(), environment.end());
    command.emplace_back(ALLUVIUM_PROGRAM);
    command.insert(command.end(), arguments.begin(), arguments.end());
    app = std::make_unique<Process>(command);
    ASSERT_TRUE(eventually([&] {
      const std::string said = app->err();
      return !app->running() || said.find('\n', said.find("drawing with")) != std::string::npos;
    }));
    ASSERT_THAT(app->err(), HasSubstr("(Vulkan"));
    xdotool({"search", "--sync", "--onlyvisible", "--name", "Alluvium", "windowmove", "0", "0",
             "windowfocus", "--sync"});
  }

  /// At four pixels a cell, it fills the canvas.
  void open_empty(const Arguments& environment = {}) {
    open({scratch.write("empty.toml", "kind='sand'\nsize=[248,152]")}, environment);
    ASSERT_TRUE(eventually([&] { return chosen(button("sand")); }));
  }

  void xdotool(Arguments arguments) { run_client("xdotool", std::move(arguments)); }

  void run_client(const char* program, Arguments arguments) {
    arguments.insert(arguments.begin(), {"env", display_, program});
    EXPECT_EQ(run_to_end(arguments).status, 0);
  }

  void click(Place at, const char* mouse_button = "1") {
    xdotool({"mousemove", fmt::to_string(at.x), fmt::to_string(at.y), "click", mouse_button});
  }

  void drag(Place from, Place to) {
    xdotool({"mousemove", fmt::to_string(from.x), fmt::to_string(from.y), "mousedown", "1",
             "mousemove", fmt::to_string(to.x), fmt::to_string(to.y), "mouseup", "1"});
  }

  /// Near the top edge of a material's button.
  static Place button(std::string_view name) {
    int y = 325;
    for (const studio::MaterialGroup& group :
         studio::palette_groups(*sand::Materials::built_in())) {
      const auto count = static_cast<int>(group.members.size());
      const auto index =
          static_cast<int>(std::ranges::find(group.members, id(name)) - group.members.begin());
      if (index < count) return {90 + (134 * (index % 2)), y + (29 * (index / 2))};
      y += 19 + (29 * divide_up(count, 2));
    }
    return {};
  }

  /// Goes down the list with Tab, since most of it is scrolled out of reach.
  void take(std::string_view name, std::string_view held = "sand") {
    Arguments keys{"key", "--delay", "10", "Shift_L"};
    for (MaterialId at = id(held); at != id(name); keys.emplace_back("Tab"))
      at = studio::next_material(*sand::Materials::built_in(), at, 1);
    xdotool(keys);
  }

  /// Xvfb keeps its screen in XWD format, which ends with the pixels as blue, green, red, unused.
  [[nodiscard]] Picture screenshot() const {
    const std::string file = scratch.read("Xvfb_screen0");
    Picture picture(screen_width, screen_height);
    const auto* byte = reinterpret_cast<const std::uint8_t*>(file.data() + file.size() -
                                                             (4 * picture.pixels.size()));
    for (Colour& pixel : picture.pixels) {
      pixel = {byte[2], byte[1], byte[0]};
      byte += 4;
    }
    return picture;
  }

  [[nodiscard]] bool chosen(Place at) const {
    // Beside the pointer, which is drawn into the screen's file.
    return screenshot().at(at.x - 30, at.y) == Colour{80, 70, 52};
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

  /// The panel is then dimmed.
  [[nodiscard]] bool overlay_shown() const { return screenshot().at(4, 400).b < 33; }

  /// How often the program's threads have gone to sleep, which each does once for every wake-up.
  [[nodiscard]] long wake_ups() const {
    long total = 0;
    for (const auto& task :
         std::filesystem::directory_iterator(fmt::format("/proc/{}/task", app->id()))) {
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
  Scratch scratch;

 private:
  std::unique_ptr<Process> server_;
  std::string display_;
};

}  // namespace alluvium::test
