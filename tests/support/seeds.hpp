#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <string>

namespace alluvium::test {

/// How many random worlds a property test tries.
inline int seeds_or(int usual) {
  const char* const wanted = std::getenv("ALLUVIUM_TEST_SEEDS");
  return wanted != nullptr ? std::stoi(wanted) : usual;
}

/// For a figure of a chaotic run, which any change to the rounding throws about.
template <class Measure>
auto median_over_seeds(const Measure& measure) {
  std::array<decltype(measure(std::uint64_t{1})), 7> figures{};
  for (std::size_t i = 0; i < figures.size(); ++i) figures[i] = measure(i + 1);
  std::ranges::sort(figures);
  return figures[figures.size() / 2];
}

}  // namespace alluvium::test
