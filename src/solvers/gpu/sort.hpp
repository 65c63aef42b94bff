#pragma once

#include <cstdint>
#include <vector>

#include "gpu/gpu.hpp"

namespace alluvium::fluid_gpu {

inline constexpr std::uint32_t workgroup_size = 256;
/// What one dispatch can cover within WebGPU's default limits.
inline constexpr std::uint32_t max_items = 65535 * workgroup_size;

[[nodiscard]] constexpr std::uint32_t workgroups_for(std::size_t items) {
  return static_cast<std::uint32_t>((items + workgroup_size - 1) / workgroup_size);
}

/// Sorts items by a key that is below a number of buckets. Equal keys go by a second number, then
/// by index; but in a bucket of more than 1,024 they go in any order.
class CountingSort {
 public:
  /// `keys` and `ties` hold a `u32` for each item that there can be.
  CountingSort(gpu::Device& device, const gpu::Buffer& keys, const gpu::Buffer& ties,
               std::uint32_t buckets);

  /// Sorts the first `count` items. All the sorts in one encoder must have the same count.
  void record(gpu::Encoder& encoder, std::uint32_t count);

  /// For each place, the index of the item that belongs there.
  [[nodiscard]] const gpu::Buffer& order() const { return order_; }
  /// For each bucket, its first place; then the count.
  [[nodiscard]] const gpu::Buffer& starts() const { return starts_; }
  [[nodiscard]] std::size_t bytes() const { return starts_.size + (3 * order_.size); }

 private:
  struct Level {
    std::uint32_t threads;
    gpu::Stage up;
    gpu::Stage down;
  };

  gpu::Device& device_;
  gpu::Buffer sizes_;
  gpu::Buffer starts_;
  gpu::Buffer order_;
  std::vector<Level> levels_;
  gpu::Stage count_;
  gpu::Stage scatter_;
  gpu::Stage break_ties_;
};

}  // namespace alluvium::fluid_gpu
