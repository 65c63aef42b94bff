#pragma once

#include <cstdlib>
#include <string>

namespace alluvium::test {

/// How many random worlds a property test tries.
inline int seeds_or(int usual) {
  const char* const wanted = std::getenv("ALLUVIUM_TEST_SEEDS");
  return wanted != nullptr ? std::stoi(wanted) : usual;
}

}  // namespace alluvium::test
