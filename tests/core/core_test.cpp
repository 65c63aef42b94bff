#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <stdexcept>
#include <vector>

#include "core/bits.hpp"
#include "core/random.hpp"
#include "core/step_clock.hpp"
#include "core/text.hpp"
#include "core/thread_pool.hpp"

namespace alluvium {
namespace {

using namespace std::chrono_literals;

TEST(Dice, ChancesComeUpAtTheirRate) {
  for (const double probability : {0.0, 0.002, 0.25, 1.0}) {
    constexpr int rolls = 200000;
    int hits = 0;
    for (int i = 0; i < rolls; ++i)
      hits += Chance(probability).hit(Dice(7).fork(i % 50).at(i / 50, 3)) ? 1 : 0;
    EXPECT_NEAR(hits, probability * rolls, 4 * std::sqrt(rolls * probability * (1 - probability)));
  }
}

TEST(Bits, ARangeMayReachOutsideTheWord) {
  EXPECT_EQ(bit_range(-3, 2), 0b11U);
  EXPECT_EQ(bit_range(63, 900), bit(63));
  EXPECT_EQ(bit_range(64, 70), 0U);
  EXPECT_EQ(bit_range(5, 2), 0U);
}

TEST(Text, TheNearestNameSurvivesSwapsAndCase) {
  const std::vector<std::string> names{"sand", "stone", "steam", "smoke"};
  EXPECT_EQ(nearest_name("snad", names), "sand");
  EXPECT_EQ(nearest_name("STAEM", names), "steam");
  EXPECT_EQ(nearest_name("smokey", names), "smoke");
}

TEST(Text, Utf16BecomesUtf8) {
  using namespace std::string_literals;
  EXPECT_EQ(to_utf8("\xFF\xFEx\0\xE9\0\xAC\x20\x3C\xD8\x0B\xDF"s), "xé€🌋");
  EXPECT_EQ(to_utf8("\xFE\xFF\0x\0\xE9"s), "xé");
}

TEST(StepClock, TakesSixtyStepsASecondAtAnyFrameRate) {
  for (const int hertz : {30, 60, 144}) {
    const StepClock::Time start;
    StepClock clock(start);
    int steps = 0;
    for (int frame = 1; frame <= 10 * hertz; ++frame)
      steps += clock.take_steps(start + (frame * 1000000000ns / hertz));
    EXPECT_EQ(steps, 600) << hertz;
  }
}

TEST(StepClock, CatchesUpNoMoreThanAFifthOfASecond) {
  const StepClock::Time start;
  StepClock clock(start);
  EXPECT_EQ(clock.take_steps(start + 5s), 12);
  EXPECT_EQ(clock.take_steps(clock.next_step() - 1ns), 0);
  EXPECT_EQ(clock.take_steps(clock.next_step()), 1);
}

TEST(ThreadPool, RunsEveryIndexOnceInLoopAfterLoop) {
  for (const int threads : {1, 2, 7}) {
    ThreadPool pool(threads);
    for (int count = 0; count < 300; ++count) {
      std::vector<int> visits(count);
      std::vector<int> by_worker(threads);
      pool.parallel_for(count, [&](int index, int worker) {
        ++visits[index];
        ++by_worker.at(worker);
      });
      ASSERT_EQ(visits, std::vector(count, 1));
    }
  }
}

TEST(ThreadPool, WakesItsHelpersFromSleep) {
  ThreadPool pool(3);
  std::this_thread::sleep_for(20ms);
  std::atomic<int> arrived = 0;
  std::array<int, 3> workers{};
  pool.parallel_for(3, [&](int /*index*/, int worker) {
    ++workers.at(worker);
    ++arrived;
    while (arrived < 3) std::this_thread::yield();
  });
  EXPECT_EQ(workers, (std::array{1, 1, 1}));
}

// A wake-up that is lost shows as a hang. The pauses straddle the time for which a thread spins.
TEST(ThreadPool, LosesNoWakeUpThatComesJustAsAThreadFallsAsleep) {
  for (int round = 0; round < 300; ++round) {
    const auto pause = [&] {
      const auto end = std::chrono::steady_clock::now() + 150us + (round % 120 * 1us);
      while (std::chrono::steady_clock::now() < end) std::this_thread::yield();
    };
    ThreadPool pool(2 + (round % 3));
    std::atomic<int> done = 0;
    for (int loop = 0; loop < 3; ++loop) {
      pool.parallel_for(4, [&](int /*index*/, int worker) {
        if (worker != 0) pause();
        ++done;
      });
      pause();
    }
    ASSERT_EQ(done, 12);
  }
}

TEST(ThreadPool, PassesAnExceptionToTheCallerAndCarriesOn) {
  ThreadPool pool(3);
  const auto fail = [](int index, int /*worker*/) {
    if (index == 40) throw std::runtime_error("forty");
  };
  EXPECT_THROW(pool.parallel_for(50, fail), std::runtime_error);
  EXPECT_NO_THROW(pool.parallel_for(40, fail));
}

}  // namespace
}  // namespace alluvium
