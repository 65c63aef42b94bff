#include "solvers/gpu/sort.hpp"

#include <ranges>
#include <utility>

#include "gpu/kernels.hpp"
#include "gpu/prelude.hpp"
#include "solvers/gpu/shaders.hpp"

namespace alluvium::fluid_gpu {
namespace {

// clang-format off
#define ALLUVIUM_SIZES(X) \
  X(std::uint32_t, count)
// clang-format on
ALLUVIUM_SHADER_STRUCT(Sizes, ALLUVIUM_SIZES);

}  // namespace

CountingSort::CountingSort(gpu::Device& device, const gpu::Buffer& keys, const gpu::Buffer& ties,
                           std::uint32_t buckets)
    : device_(device),
      sizes_(device.make_buffer(gpu::BufferUse::uniform, sizeof(Sizes))),
      order_(device.make_buffer(gpu::BufferUse::storage, keys.size)) {
  constexpr std::uint32_t fan = 32;  // As in sort.wgsl.
  const auto parents = [](std::uint32_t count) { return (count + fan - 1) / fan; };
  const auto make_level = [&](std::uint32_t count) {
    return device.make_buffer(gpu::BufferUse::storage,
                              parents(count) * fan * sizeof(std::uint32_t));
  };
  starts_ = make_level(buckets + 1);

  gpu::Resources resources{{"sizes", sizes_},
                           {"keys", keys},
                           {"ties", ties},
                           {"counts", starts_},
                           {"starts", starts_},
                           {"order", order_},
                           {"arrival", device.make_buffer(gpu::BufferUse::storage, keys.size)},
                           {"scattered", device.make_buffer(gpu::BufferUse::storage, keys.size)}};
  const std::string source = gpu::constant("WORKGROUP", workgroup_size) + Sizes::wgsl() +
                             joined(embedded_fluid_shaders(), {"sort"});
  const auto kernels = device.kernels("sort", source);
  const auto stage = [&](const char* function) { return kernels->stage(function, resources); };
  count_ = stage("count_keys");
  scatter_ = stage("scatter");
  break_ties_ = stage("break_ties");
  // The last level's parent is never summed into, and so stays 0.
  resources["parents"] = starts_;
  for (std::uint32_t count = buckets + 1; count > 1; count = parents(count)) {
    resources["level"] = std::exchange(resources["parents"], make_level(parents(count)));
    levels_.push_back({parents(count), stage("sum_up"), stage("scan_down")});
  }
}

void CountingSort::record(gpu::Encoder& encoder, std::uint32_t count) {
  device_.write_value(sizes_, Sizes{count});
  encoder.clear(starts_);
  encoder.dispatch(count_, workgroups_for(count));
  for (std::size_t i = 0; i + 1 < levels_.size(); ++i)
    encoder.dispatch(levels_[i].up, workgroups_for(levels_[i].threads));
  for (const Level& level : std::views::reverse(levels_))
    encoder.dispatch(level.down, workgroups_for(level.threads));
  encoder.dispatch(scatter_, workgroups_for(count));
  encoder.dispatch(break_ties_, workgroups_for(count));
}

}  // namespace alluvium::fluid_gpu
