#include "program/x11_window.hpp"

namespace alluvium::test {
namespace {

class FluidWindow : public X11Window, public testing::WithParamInterface<const char*> {
 protected:
  static constexpr Rect high{canvas.x, 190, canvas.width, 90};

  template <class Test>
  [[nodiscard]] int count(Rect rect, const Test& test) const {
    const Picture picture = screenshot();
    int total = 0;
    for (int y = rect.y; y < rect.y + rect.height; ++y) {
      for (int x = rect.x; x < rect.x + rect.width; ++x) total += test(picture.at(x, y)) ? 1 : 0;
    }
    return total;
  }

  [[nodiscard]] int water(Rect rect) const {
    return count(rect, [](Colour c) { return c.b > c.r + 60 && c.g > c.r + 40; });
  }
  [[nodiscard]] int slow_spheres(Rect rect) const {
    return count(rect, [](Colour c) { return c.b > c.g + 60; });
  }

  /// Until two looks, some time apart, are the same.
  [[nodiscard]] bool comes_to_rest() const {
    return eventually([&] {
      const Picture before = screenshot();
      std::this_thread::sleep_for(1s);
      return screenshot().pixels == before.pixels;
    });
  }
};
INSTANTIATE_TEST_SUITE_P(On, FluidWindow, testing::Values("cpu", "gpu"),
                         [](const auto& backend) { return std::string(backend.param); });

TEST_P(FluidWindow, ShowsWaterThatTheHandLiftsAndTheKeysPauseAndRecolour) {
  ASSERT_NO_FATAL_FAILURE(open(
      {scratch.write("pool.toml",
                     "kind='fluid'\nsolver='relaxed'\nspacing=0.06\n[tank]\nsize=[0.9,0.9,0.6]\n"
                     "[[liquid]]\nbox=[0,0,0,0.9,0.24,0.6]"),
       "--backend", GetParam()}));
  ASSERT_TRUE(eventually([&] { return water(canvas) > 5000; })) << app->err();
  EXPECT_THAT(app->err(),
              HasSubstr(GetParam() == std::string("cpu") ? "solving on the CPU" : "solving on "));
  xdotool({"key", "v"});
  ASSERT_TRUE(eventually([&] { return slow_spheres(canvas) > 5000; }));
  EXPECT_EQ(slow_spheres(high), 0);

  // Frame by frame, so that the hand is slow in the water's time however slow the machine is.
  xdotool({"key", "space", "mousemove", "784", "400", "mousedown", "1"});
  for (int y = 400; y >= 240; y -= 20)
    xdotool({"mousemove", "784", fmt::to_string(y), "key", "--repeat", "8", "period"});
  xdotool({"key", "--repeat", "20", "period"});
  EXPECT_TRUE(eventually([&] { return slow_spheres(high) > 200; }));
  xdotool({"mouseup", "1", "key", "space"});
  EXPECT_TRUE(eventually([&] { return slow_spheres(high) == 0; }));

  xdotool({"key", "space"});
  ASSERT_TRUE(comes_to_rest());
  const int near = slow_spheres(canvas);
  ASSERT_GT(near, 0);
  xdotool({"click", "--repeat", "6", "5"});
  EXPECT_TRUE(eventually([&] { return slow_spheres(canvas) < near / 2; }));

  xdotool({"key", "Escape"});
  expect_clean_exit();
}

}  // namespace
}  // namespace alluvium::test
