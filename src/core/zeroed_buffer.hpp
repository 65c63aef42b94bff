#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>
#include <type_traits>

#include "core/platform.hpp"

namespace alluvium {

/// A zero-filled array, aligned to a cache line. It comes from `calloc`, so the pages of a large
/// one cost neither time nor memory until they are written.
template <class T>
  requires std::is_trivial_v<T>
class ZeroedBuffer {
 public:
  explicit ZeroedBuffer(std::size_t count)
      : bytes_((count * sizeof(T)) + alignment), storage_(std::calloc(bytes_, 1)) {
    if (!storage_) throw std::bad_alloc();
    void* start = storage_.get();
    std::size_t space = bytes_;
    data_ = static_cast<T*>(std::align(alignment, count * sizeof(T), start, space));
    // Large pages save address look-ups, but would make a huge, mostly empty buffer take real
    // memory.
    if (bytes_ <= (std::size_t{128} << 20)) platform::prefer_large_pages(storage_.get(), bytes_);
  }

  [[nodiscard]] T& operator[](std::ptrdiff_t index) { return data_[index]; }
  [[nodiscard]] const T& operator[](std::ptrdiff_t index) const { return data_[index]; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  struct Free {
    void operator()(void* memory) const { std::free(memory); }
  };
  static constexpr std::size_t alignment = 64;

  std::size_t bytes_;
  std::unique_ptr<void, Free> storage_;
  T* data_ = nullptr;
};

}  // namespace alluvium
