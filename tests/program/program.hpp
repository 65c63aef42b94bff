#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "program/process.hpp"

namespace alluvium::test {

using nlohmann::json;
using testing::HasSubstr;

/// With no environment at all: no display, and nothing that `./dev` would have set.
inline Result alluvium(Arguments arguments) {
  const auto has = [&](std::string_view text) {
    return std::ranges::any_of(
        arguments, [&](const std::string& word) { return word.find(text) != std::string::npos; });
  };
  // To solve or to draw a fluid may load the GPU's driver, which leaks.
  const bool leaks =
      std::ranges::count(arguments, "cpu") == 0
          ? has("tank.toml") || has("validate") || (has("--backend") && has("--size"))
          : has("--size");
  arguments.insert(
      arguments.begin(),
      {"env", "-i", leaks ? "ASAN_OPTIONS=detect_leaks=0" : "ASAN_OPTIONS=", ALLUVIUM_PROGRAM});
  return run_to_end(arguments);
}

inline json summary(Arguments arguments) {
  arguments.emplace_back("--json");
  const Result result = alluvium(arguments);
  EXPECT_EQ(result.status, 0) << result.err;
  return json::parse(result.out);
}

}  // namespace alluvium::test
