#include "sand/pressure/poisson.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "sand/field/nodes.hpp"

namespace alluvium::test {
namespace {

using sand::group_nodes;

/// A sea of nodes with links of weight 1, and bodies that give way in one mode each.
class Sea {
 public:
  static constexpr int strips = 8;
  static constexpr int columns = strips * group_nodes;
  static constexpr int rows = 48;
  static constexpr int extras = group_nodes;
  using Touches = std::vector<std::pair<int, float>>;  // Nodes, and their weights.

  static int node(int column, int row) { return group_nodes + (row * columns) + column; }
  static int extra(int number) { return node(number, rows); }

  /// The largest miss of a node's balance after so many iterations.
  [[nodiscard]] double miss_after(int iterations) const {
    const sand::Kernels& kernels = sand::find_kernels("auto");
    sand::Crew crew({.width = 64, .height = 16}, {.threads = 1}, kernels);
    sand::Poisson poisson(sand::find_field_kernels(kernels.name));
    std::vector<sand::Poisson::Place> places;
    places.reserve(std::size_t{strips} * rows);
    for (int group = 0; group < strips * rows; ++group)
      places.push_back({group % strips, group / strips});
    poisson.lay_out(places, extras);
    EXPECT_EQ(poisson.extra_node(0), extra(0));
    const sand::LevelView& level = poisson.view();
    for (int at = node(0, 0); at < extra(extras); ++at) {
      level.left[at] = has_left(at) ? 1 : 0;
      level.up[at] = has_up(at) ? 1 : 0;
      level.diagonal[at] = open[at];
      level.wanted[at] = wanted[at];
    }
    for (const Touches& body : bodies) {
      for (const auto& [at, weight] : body) poisson.add_to_body(at, {weight, 0, 0});
      poisson.end_body();
    }
    poisson.solve(crew, iterations);
    return worst_miss(poisson.answer());
  }

  std::vector<float> open = std::vector<float>(extra(extras), 1e-5F);
  std::vector<float> wanted = std::vector<float>(extra(extras));
  std::vector<Touches> bodies;

 private:
  static bool has_left(int at) { return at < extra(0) && (at - node(0, 0)) % columns != 0; }
  static bool has_up(int at) { return at < extra(0) && at >= node(0, 1); }

  double worst_miss(const float* pressure) const {
    std::vector<double> miss(wanted.begin(), wanted.end());
    const auto pass = [&](int from, int to) {
      miss[from] -= pressure[from] - pressure[to];
      miss[to] += pressure[from] - pressure[to];
    };
    for (int at = node(0, 0); at < extra(extras); ++at) {
      miss[at] -= open[at] * pressure[at];
      if (has_left(at)) pass(at, at - 1);
      if (has_up(at)) pass(at, at - columns);
    }
    for (const Touches& body : bodies) {
      double push = 0;
      for (const auto& [at, weight] : body) push += weight * pressure[at];
      for (const auto& [at, weight] : body) miss[at] -= weight * push;
    }
    return std::max(std::ranges::max(miss), -std::ranges::min(miss));
  }
};

TEST(Poisson, ASeaThatOnlyARaftOfLightBodiesCoversIsSolvedInAFewIterations) {
  Sea sea;
  for (int column = 0; column < Sea::columns; column += 4) {
    Sea::Touches& body = sea.bodies.emplace_back();
    for (int i = column; i < column + 4; ++i) body.emplace_back(Sea::node(i, 0), 1);
  }
  for (int column = 0; column < Sea::columns; ++column)
    sea.wanted[Sea::node(column, Sea::rows - 1)] = 3;
  EXPECT_LT(sea.miss_after(8), 0.12);
}

TEST(Poisson, BubblesThatTouchOnlyABodyDoNotHoldUpTheSolve) {
  Sea sea;
  for (int column = 0; column < Sea::columns; ++column) {
    sea.open[Sea::node(column, 0)] = 1;
    sea.wanted[Sea::node(column, Sea::rows - 1)] = 3;
  }
  for (int number = 0; number < Sea::extras; ++number) {
    const float weight = 0.1F * static_cast<float>(1 + number);
    sea.bodies.push_back({{Sea::extra(number), weight}, {Sea::node(8 * number, 30), -weight}});
    sea.wanted[Sea::extra(number)] = 1;
  }
  // Among bodies, a long solve settles for more.
  EXPECT_LT(sea.miss_after(40), 1);
}

}  // namespace
}  // namespace alluvium::test
