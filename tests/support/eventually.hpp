#pragma once

#include <chrono>
#include <thread>

namespace alluvium::test {

/// Waits for another thread or process. The limit only stops a hang; it is no measure of speed.
template <class Condition>
bool eventually(const Condition& holds) {
  using namespace std::chrono_literals;
  const auto deadline = std::chrono::steady_clock::now() + 60s;
  while (!holds()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(20ms);
  }
  return true;
}

}  // namespace alluvium::test
