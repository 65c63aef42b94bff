#pragma once

#include <cstdlib>
#include <filesystem>

namespace alluvium::test {

/// A folder of public files; empty if there are none.
inline std::filesystem::path public_files(const char* kind) {
  const char* const data = std::getenv("ALLUVIUM_TEST_DATA");
  return data == nullptr ? std::filesystem::path() : std::filesystem::path(data) / "files" / kind;
}

}  // namespace alluvium::test
