#pragma once

#include <gtest/gtest.h>

#include <alluvium/error.hpp>
#include <string_view>

namespace alluvium::test {

/// Whether `action` throws an `Error` with that code, whose message holds every one of `parts`.
template <class Action>
testing::AssertionResult fails_with(const Action& action, ErrorCode code,
                                    std::initializer_list<std::string_view> parts = {}) {
  try {
    (void)action();
  } catch (const Error& error) {
    const std::string_view message = error.what();
    if (error.code() != code) return testing::AssertionFailure() << "another code: " << message;
    for (const std::string_view part : parts) {
      if (message.find(part) == std::string_view::npos)
        return testing::AssertionFailure() << "no \"" << part << "\" in: " << message;
    }
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "nothing was thrown";
}

}  // namespace alluvium::test
