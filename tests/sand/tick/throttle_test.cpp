#include "sand/tick/throttle.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace alluvium::test {
namespace {

/// The share of some ticks that have the best limit, where each step away from that costs a tenth.
double share_at_best(sand::Throttle& throttle, int best, double drift = 0) {
  constexpr int ticks = 2000;
  int hits = 0;
  for (int tick = 0; tick < ticks; ++tick) {
    const double steps = std::abs(std::log2(static_cast<double>(throttle.quarters()) / best)) / 2;
    hits += steps == 0 ? 1 : 0;
    throttle.note(std::exp(drift * tick) * (1 + (steps / 10)));
  }
  return static_cast<double>(hits) / ticks;
}

TEST(Throttle, FindsTheBestLimitAndFollowsItWhenItMoves) {
  sand::Throttle throttle;
  for (const int best : {4, 64, 1, 16}) EXPECT_GT(share_at_best(throttle, best), 0.8) << best;
}

TEST(Throttle, IsNotMisledByAWorldThatGrowsBusierOrCalmer) {
  for (const double drift : {0.05, -0.05}) {
    sand::Throttle throttle;
    EXPECT_GT(share_at_best(throttle, 4, drift), 0.9) << drift;
  }
}

}  // namespace
}  // namespace alluvium::test
