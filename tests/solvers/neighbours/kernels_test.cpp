#include <gtest/gtest.h>

#include <set>

#include "solvers/dfsph/passes.hpp"
#include "solvers/neighbours/neighbours.hpp"
#include "solvers/neighbours/smoothing.hpp"
#include "support/fluids.hpp"
#include "tank/geometry/trigonometry.hpp"

namespace alluvium::test {
namespace {

using namespace fluid;
using Function = double (*)(double, double);

TEST(Smoothing, EachKernelIntegratesToOne) {
  for (const Function kernel :
       {smoothing::spline, smoothing::density, smoothing::near_density, smoothing::viscosity}) {
    for (const double h : {0.01, 1.0, 7.0}) {
      double sum = 0;
      for (int i = 0; i < 3000; ++i) {
        const double r = (i + 0.5) * h / 2000;
        sum += kernel(r, h) * 4 * std::numbers::pi * r * r * h / 2000;
      }
      EXPECT_NEAR(sum, 1, 1e-5) << h;
    }
  }
}

TEST(Smoothing, EachSlopeIsTheFiniteDifferenceAndRepels) {
  for (const auto& [kernel, slope] :
       {std::pair<Function, Function>(smoothing::spline, smoothing::spline_slope),
        {smoothing::density, smoothing::density_slope},
        {smoothing::near_density, smoothing::near_density_slope}}) {
    for (int i = 1; i < 20; ++i) {
      const double r = 0.035 * i;
      EXPECT_NEAR(slope(r, 0.7), (kernel(r + 1e-6, 0.7) - kernel(r - 1e-6, 0.7)) / 2e-6, 1e-3);
      EXPECT_LT(slope(r, 0.7), 0);
    }
  }
}

/// Sorted points with their lists.
struct Cloud {
  Cloud(int seed, int count, const Point& tank, const std::string& simd,
        std::span<const Shape> obstacles = {})
      : kernels(find_kernels(simd)), neighbours(kernels, pool) {
    Draws draw(seed);
    std::vector<Record> unsorted;
    Point clump(0);
    for (int i = 0; i < count; ++i) {
      if (i % 60 == 0) clump = draw.point(Point(0), tank);
      const Point point =
          i % 7 == 0 ? draw.point(Point(0), tank) : clump + draw.point(Point(-1.2), Point(1.2));
      // Some on the boundaries of rows, on walls, and on each other.
      unsorted.emplace_back(glm::clamp(i % 5 == 0 ? glm::round(point) : point, Point(0), tank), 0);
    }
    neighbours.sort(unsorted, Solids(tank, obstacles, 0.5), 1);
    for (const std::uint32_t from : neighbours.grid().order()) points.push_back(unsorted[from]);
    neighbours.search([](Block, PairLists&) {});
  }

  [[nodiscard]] std::multiset<int> listed(int i) const {
    std::multiset<int> found;
    neighbours.for_each(i, [&](std::uint32_t j) { found.insert(static_cast<int>(j)); });
    found.erase(i);
    return found;
  }

  ThreadPool pool{3};
  const Kernels& kernels;
  Neighbours neighbours;
  std::vector<Record> points;
};

TEST(Neighbours, TheSearchEqualsBruteForce) {
  int seed = 0;
  for (const std::string& simd : simd_names()) {
    for (const Point& tank :
         {Point(6, 5, 4), Point(40, 0.6, 0.6), Point(0.6, 30, 2.5), Point(3000, 2000, 1000)}) {
      for (const int count : {0, 1, 7, 8, 9, 256, 257, 700}) {
        const Cloud cloud(++seed, count, tank, simd);
        const auto order = cloud.neighbours.grid().order();
        ASSERT_EQ(std::ssize(std::set(order.begin(), order.end())), count);
        for (int i = 0; i < count; ++i) {
          std::multiset<int> expected;
          for (int j = 0; j < count; ++j) {
            const Vec3 gap(cloud.points[i] - cloud.points[j]);
            if (j != i && glm::dot(gap, gap) < 1) expected.insert(j);
          }
          ASSERT_EQ(cloud.listed(i), expected)
              << "seed " << seed << ", " << simd << ", point " << i;
        }
      }
    }
  }
}

TEST(Neighbours, NoPairReachesThroughAThinWall) {
  const std::vector<Shape> wall{Box{{1.45, 0, 0}, {0.01, 3, 3}}};
  const Cloud cloud(1, 600, {3, 3, 3}, "auto", wall);
  std::size_t pairs = 0;
  for (int i = 0; i < 600; ++i) {
    for (const int j : cloud.listed(i))
      ASSERT_EQ(cloud.points[i].x < 1.455F, cloud.points[j].x < 1.455F);
    pairs += cloud.listed(i).size();
  }
  EXPECT_GT(pairs, 6000U);
}

TEST(Kernels, TheVectorSumsAreThoseOfTheFormulas) {
  using namespace smoothing;
  for (const std::string& simd : simd_names()) {
    const Cloud cloud(5, 250, {3, 3, 3}, simd);
    const Block block{0, 0, 250};
    PairLists lists = cloud.neighbours.lists(block);
    Draws draw(6);
    std::vector<Record> pushing;
    std::vector<Record> moving;
    std::vector<float> numbers;
    for (const Record& point : cloud.points) {
      pushing.emplace_back(Vec3(point), draw.between(0, 1));
      moving.emplace_back(draw.point(Point(-1), Point(1)), draw.between(0, 1));
      numbers.push_back(pushing.back().w);
    }
    std::vector<float> splines(250);
    std::vector<float> diagonal(250);
    std::vector<float> products(250);
    std::vector<Record> scaled(250);
    std::vector<Record> unused(250);
    const std::vector<Record> zeros(250, Record(0));
    const dfsph::Passes& passes = dfsph::find_passes(simd);
    passes.survey({cloud.points,
                   moving,
                   1,
                   1,
                   2,
                   1,
                   0,
                   0,
                   {},
                   splines,
                   unused,
                   diagonal,
                   unused,
                   unused,
                   unused},
                  {}, block, lists);
    const dfsph::System system{-1 / dfsph::gradient_scale, zeros, diagonal, zeros};
    passes.push(system, numbers, scaled, block, {lists});
    passes.measure(system, moving, products, block, {lists});
    PerBlock<Record> densities;
    PerBlock<Record> kicks;
    cloud.kernels.relaxed_density(cloud.points.data(), 1, block, lists, densities);
    cloud.kernels.relaxed_forces({pushing.data(), moving.data(), 1, 0.5F}, block, lists, kicks);

    for (int i = 0; i < 250; ++i) {
      Point density_sums(0);
      Point scaled_sum(0);
      double product_sum = 0;
      Point kick(0);
      for (int j = 0; j < 250; ++j) {
        const Point gap(cloud.points[i] - cloud.points[j]);
        const double r = glm::length(gap);
        const Point away = r > 0 ? gap / r : Point(0);
        density_sums += Point(spline(r, 1) / spline(0, 1), density(r, 1) / density(0, 1),
                              near_density(r, 1) / near_density(0, 1));
        const Point gradient = away * spline_slope(r, 1) / (6 * spline(0, 1));
        scaled_sum += gradient * double{numbers[j]};
        product_sum += glm::dot(gradient, Point(moving[j]));
        kick +=
            away *
            (((pushing[i].w + pushing[j].w) * density_slope(r, 1) / density_slope(0, 1)) +
             ((moving[i].w + moving[j].w) * near_density_slope(r, 1) / near_density_slope(0, 1)));
        kick += Point(moving[j] - moving[i]) * (0.5 * viscosity(r, 1) / viscosity(0, 1));
      }
      ASSERT_LT(glm::distance(density_sums, Point(splines[i], densities[i].x, densities[i].y)),
                1e-4)
          << simd;
      ASSERT_LT(glm::distance(scaled_sum, Point(scaled[i])), 1e-4) << simd;
      ASSERT_NEAR(product_sum, products[i], 1e-4) << simd;
      ASSERT_LT(glm::distance(kick, Point(kicks[i])), 1e-4) << simd;
    }
  }
}

TEST(Neighbours, EachStageOfASweepComesOnceToEachBlockAndAfterAllItsNeighbours) {
  std::vector<Record> points(200'000);
  for (int i = 0; i < std::ssize(points); ++i)
    points[i] = Record(Vec3(i % 20, i / 20 % 20, i / 400) + 0.5F, 0);
  for (const int threads : {1, 2, 5}) {
    ThreadPool pool(threads);
    Neighbours neighbours(find_kernels("auto"), pool);
    neighbours.sort(points, Solids({20, 20, 500}, {}, 1), 1.1F);
    neighbours.search([](Block, const PairLists&) {});
    for (const int stages : {1, 2, 6}) {
      std::vector<int> visits(divide_up(static_cast<int>(points.size()), block_size));
      std::vector<std::vector<int>> done(stages, visits);
      std::vector<int> early(visits.size());
      neighbours.sweep(stages, [&](int stage, Block block, const ListsInHand&) {
        early[block.index] += static_cast<int>(visits[block.index]++ != stage);
        done[stage][block.index] = 1;
        for (int i = block.first; i < block.end && stage > 0; ++i) {
          neighbours.for_each(i, [&](std::uint32_t other) {
            early[block.index] += 1 - done[stage - 1][other / block_size];
          });
        }
      });
      EXPECT_EQ(std::ranges::count(visits, stages), std::ssize(visits)) << threads;
      EXPECT_EQ(std::ranges::count(early, 0), std::ssize(early)) << threads;
    }
  }
}

TEST(Trigonometry, AgreesWithTheLibraryToRounding) {
  for (int i = -3000; i <= 3000; ++i) {
    const double turns = i / 1001.0;
    const double radians = 2 * std::numbers::pi * turns;
    ASSERT_NEAR(fluid::sine_of_turns(turns), std::sin(radians), 1e-14) << turns;
    ASSERT_NEAR(fluid::cosine_of_turns(turns), std::cos(radians), 1e-14) << turns;
    const double sine = std::abs(std::sin(radians));
    const double cosine = std::abs(std::cos(radians));
    ASSERT_NEAR(fluid::angle_of(sine, cosine), std::atan2(sine, cosine), 1e-14) << turns;
  }
  EXPECT_EQ(fluid::cosine_of_turns(0), 1);
}

}  // namespace
}  // namespace alluvium::test
