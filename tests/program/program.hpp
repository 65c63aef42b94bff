#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "program/process.hpp"

namespace alluvium::test {

using nlohmann::json;
using testing::HasSubstr;

/// With no environment at all: no display, and nothing that `./dev` would have set.
inline Result alluvium(Arguments arguments) {
  arguments.insert(arguments.begin(), {"env", "-i", ALLUVIUM_PROGRAM});
  return run_to_end(arguments);
}

inline json summary(Arguments arguments) {
  arguments.emplace_back("--json");
  const Result result = alluvium(arguments);
  EXPECT_EQ(result.status, 0) << result.err;
  return json::parse(result.out);
}

}  // namespace alluvium::test
