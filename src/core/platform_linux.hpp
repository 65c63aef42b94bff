#pragma once

#include <cstddef>
#include <span>

// The part of core/platform.hpp that only Linux has.

namespace alluvium::platform {

/// A copy of some bytes in a file with no name, for handing to another process.
class MemoryFile {
 public:
  explicit MemoryFile(std::span<const std::byte> bytes);
  ~MemoryFile();
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;

  [[nodiscard]] int descriptor() const { return descriptor_; }

 private:
  MemoryFile();

  int descriptor_;
};

}  // namespace alluvium::platform
