// The program on GPUs that fail, in windows that are too large, and on other keyboards.

#include <map>

#include "io/disk/input.hpp"
#include "io/scenes/scene_file.hpp"
#include "program/program.hpp"
#include "program/x11_window.hpp"
#include "support/faulty_gpu.hpp"
#include "tank/world/world.hpp"

namespace alluvium::test {
namespace {

constexpr const char* small_pool =
    "kind='fluid'\nsolver='relaxed'\nspacing=0.1\n[tank]\nsize=[1,1,0.6]\n"
    "[[liquid]]\nbox=[0,0,0,1,0.3,0.6]";

Arguments behind(const FaultyGpu& faulty, const Arguments& arguments) {
  Arguments command = faulty.environment();
  command.insert(command.begin(), {"env", "-i", "ASAN_OPTIONS=detect_leaks=0"});
  command.emplace_back(ALLUVIUM_PROGRAM);
  command.insert(command.end(), arguments.begin(), arguments.end());
  return command;
}

TEST(HeadlessGpu, APictureWithNoDesktopPrintsNoErrors) {
  Scratch scratch;
  const FaultyGpu faulty;
  const Result result =
      run_to_end(behind(faulty, {"run", scratch.write("pool.toml", small_pool), "--seconds=0",
                                 "--size=32x32", "-o", scratch.path("pool.png")}));
  EXPECT_EQ(result.status, 0);
  EXPECT_FALSE(faulty.submissions().empty());
  EXPECT_EQ(result.err, "");
}

class LostInRun : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(SolvingOn, LostInRun, testing::Values("gpu", "cpu"),
                         [](const auto& backend) { return std::string(backend.param); });

TEST_P(LostInRun, TheOutputsAreWholeAndGoOnFromTheSaveThatIsLeft) {
  Scratch scratch;
  FaultyGpu faulty;
  const auto run = [&](const std::string& input, const char* seconds, const char* film) {
    return Arguments{"run",
                     input,
                     "--seconds",
                     seconds,
                     "--backend",
                     GetParam(),
                     "--size=32x32",
                     "-o",
                     scratch.path("table.csv"),
                     "-o",
                     scratch.path("frames/{frame}.png"),
                     "-o",
                     scratch.path(film)};
  };
  const auto next_frames = [&] {
    const auto count = [&] {
      std::error_code ignored;
      return std::distance(std::filesystem::directory_iterator(scratch.path("frames"), ignored),
                           {});
    };
    return eventually([&, before = count()] { return count() > before + 3; });
  };
  Process process(behind(faulty, run(scratch.write("pool.toml", small_pool), "1000", "first.gif")));
  ASSERT_TRUE(next_frames()) << process.err();
  faulty.set_busy(true);
  std::this_thread::sleep_for(2s);  // A checkpoint is then due.
  faulty.set_busy(false);
  ASSERT_TRUE(next_frames());
  faulty.lose_at("vkQueueSubmit");
  EXPECT_EQ(process.wait(), 1);
  EXPECT_THAT(process.err(),
              testing::ContainsRegex("to go on: alluvium run [^ ]*pool-interrupted.alv.*"
                                     "alluvium: [^ ]*pool.toml: the GPU .* was lost"));
  EXPECT_TRUE(scratch.read("first.gif").ends_with(';')) << "a GIF's last byte";

  const std::string save = scratch.path("pool-interrupted.alv");
  const double saved_at = summary({"info", save})["seconds"];
  EXPECT_GT(saved_at, 0.05);
  const Result rest = alluvium(run(save, "0.5", "rest.gif"));
  ASSERT_EQ(rest.status, 0) << rest.err;
  std::istringstream table(scratch.read("table.csv"));
  std::vector<double> times;
  for (std::string row; std::getline(table, row);) {
    if (row != "t") times.push_back(std::stod(row));
  }
  ASSERT_FALSE(times.empty());
  EXPECT_NEAR(times.back(), saved_at + 0.5, 1e-6);
  EXPECT_LT(times.front(), 0.02);
  EXPECT_EQ(
      std::ranges::adjacent_find(times, [](double a, double b) { return b <= a || b > a + 0.02; }),
      times.end());
}

class LostInWindow : public X11Window {
 protected:
  void expect_exit_with_work_kept() {
    ASSERT_TRUE(eventually([&] { return !app->running(); }));
    EXPECT_EQ(app->wait(), 1) << app->err();
    EXPECT_THAT(app->err(), testing::ContainsRegex("alluvium: the GPU .* was lost.* work back"));
  }

  /// The newest version.
  [[nodiscard]] io::Scene kept_world() const {
    std::map<std::filesystem::file_time_type, io::Path> saves;
    for (const auto& entry :
         std::filesystem::directory_iterator(scratch.path("home/.local/state/alluvium/worlds"))) {
      if (entry.path().extension() == ".alv") saves[entry.last_write_time()] = entry.path();
    }
    return io::load_input(saves.empty() ? "none" : saves.rbegin()->second.string());
  }

  FaultyGpu faulty;
};

class LostUnderSand : public LostInWindow, public testing::WithParamInterface<const char*> {};
INSTANTIATE_TEST_SUITE_P(In, LostUnderSand,
                         testing::Values("vkQueueSubmit", "vkGetSemaphoreCounterValue",
                                         "vkAcquireNextImageKHR", "vkQueuePresentKHR"),
                         [](const auto& call) { return std::string(call.param); });

TEST_P(LostUnderSand, TheLastStrokeIsKept) {
  ASSERT_NO_FATAL_FAILURE(open_empty(faulty.environment()));
  take("wood");
  xdotool({"key", "r"});
  drag({330, 530}, {426, 566});
  xdotool({"mousemove", "700", "20"});
  ASSERT_TRUE(eventually([&] { return pixels_of("wood", {288, 500, 200, 100}) == 250 * 16; }));
  faulty.lose_at(GetParam());
  xdotool({"mousemove", "710", "20"});
  ASSERT_NO_FATAL_FAILURE(expect_exit_with_work_kept());
  EXPECT_EQ(sand::build_world(std::get<sand::Scene>(kept_world())).counts()[id("wood")], 250);
}

TEST_F(LostInWindow, AFluidThatWasSolvedThereIsKeptWithItsChanges) {
  ASSERT_NO_FATAL_FAILURE(
      open({scratch.write("pool.toml", small_pool), "--backend=gpu"}, faulty.environment()));
  ASSERT_TRUE(eventually([&] { return std::ranges::count(faulty.submissions(), 0U) > 50; }));
  xdotool({"key", "3"});
  drag({700, 400}, {800, 400});
  const auto submitted = std::ssize(faulty.submissions());
  ASSERT_TRUE(eventually([&] { return std::ssize(faulty.submissions()) > submitted + 200; }));
  faulty.lose_at("vkQueueSubmit");
  ASSERT_NO_FATAL_FAILURE(expect_exit_with_work_kept());
  const fluid::World kept(std::get<fluid::Scene>(kept_world()));
  EXPECT_EQ(kept.size(), 180);
  EXPECT_NE(kept.tank().motion().wanted_rotation, fluid::Point(0));
}

TEST_F(X11Window, AWindowWiderThanAnyTextureIsStillDrawnAndAnswers) {
  ASSERT_NO_FATAL_FAILURE(open_empty());
  const char* held = "sand";
  for (const auto& [width, material] : {std::pair("9000", "water"), std::pair("20000", "salt")}) {
    xdotool({"getwindowfocus", "windowsize", "--sync", width, "720"});
    take(material, std::exchange(held, material));
    // NOLINTNEXTLINE(modernize-type-traits): it misreads a captured binding.
    EXPECT_TRUE(eventually([&] { return chosen(button(material)); })) << width << app->err();
  }
  xdotool({"key", "Escape"});
  expect_clean_exit();
}

struct KeyboardLayout {
  const char* name;
  // By X11's codes, which are for places.
  const char* rectangle_key;
  const char* undo_key;
};

class OnLayout : public X11Window, public testing::WithParamInterface<KeyboardLayout> {};
INSTANTIATE_TEST_SUITE_P(Keys, OnLayout,
                         testing::Values(KeyboardLayout{"ru", "27", "52"},
                                         KeyboardLayout{"fr", "27", "25"},
                                         KeyboardLayout{"dvorak", "32", "61"}),
                         [](const auto& layout) { return std::string(layout.param.name); });

TEST_P(OnLayout, AShortcutIsWhereItsLatinLetterIsOrWouldBe) {
  ASSERT_NO_FATAL_FAILURE(open_empty());
  take("wood");
  run_client("setxkbmap", {GetParam().name});
  xdotool({"key", GetParam().rectangle_key});
  drag({330, 530}, {426, 566});
  xdotool({"mousemove", "700", "20"});
  ASSERT_TRUE(eventually([&] { return pixels_of("wood", {288, 500, 200, 100}) == 250 * 16; }));
  xdotool({"key", fmt::format("Control_L+{}", GetParam().undo_key)});
  EXPECT_TRUE(eventually([&] { return pixels_of("wood", {288, 500, 200, 100}) == 0; }));
}

TEST_F(X11Window, ASignThatNeedsShiftIsInItsUsPlaceInAnotherScript) {
  ASSERT_NO_FATAL_FAILURE(open_empty());
  const auto speed_slider = [&] {
    const Picture all = screenshot();
    return std::vector(&all.at(1110, 665), &all.at(1265, 665));
  };
  const auto before = speed_slider();
  xdotool({"key", "greater"});
  ASSERT_TRUE(eventually([&] { return speed_slider() != before; }));
  run_client("setxkbmap", {"ru"});
  xdotool({"key", "Shift_L+59"});
  EXPECT_TRUE(eventually([&] { return speed_slider() == before; }));
}

}  // namespace
}  // namespace alluvium::test
