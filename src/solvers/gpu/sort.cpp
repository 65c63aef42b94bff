#include "solvers/gpu/sort.hpp"

#include <ranges>

#include "gpu/prelude.hpp"
#include "solvers/gpu/shaders.hpp"

namespace alluvium::fluid_gpu {
namespace {

// clang-format off
#define ALLUVIUM_SIZES(X) \
  X(std::uint32_t, count)
// clang-format on
ALLUVIUM_SHADER_STRUCT(Sizes, ALLUVIUM_SIZES);

// clang-format off
#define ALLUVIUM_LEVEL(X) \
  X(std::uint32_t, first) X(std::uint32_t, count) \
  X(std::uint32_t, parent_first) X(std::uint32_t, is_top)
// clang-format on
ALLUVIUM_SHADER_STRUCT(TreeLevel, ALLUVIUM_LEVEL);

}  // namespace

CountingSort::CountingSort(gpu::Device& device, const gpu::Buffer& keys, const gpu::Buffer& ties,
                           std::uint32_t buckets)
    : device_(device),
      sizes_(device.make_buffer(gpu::BufferUse::uniform, sizeof(Sizes))),
      order_(device.make_buffer(gpu::BufferUse::storage, keys.size)) {
  constexpr std::uint32_t fan = 32;
  const auto parents = [](std::uint32_t count) { return (count + fan - 1) / fan; };
  std::vector<TreeLevel> shapes;
  std::uint32_t end = 0;
  for (std::uint32_t count = buckets + 1;; count = parents(count)) {
    shapes.push_back({end, count, end + count, count <= fan ? 1U : 0U});
    end += count;
    if (count <= fan) break;
  }
  tree_ = device.make_buffer(gpu::BufferUse::storage, end * sizeof(std::uint32_t));

  gpu::Resources resources{{"sizes", sizes_},
                           {"keys", keys},
                           {"ties", ties},
                           {"counts", tree_},
                           {"tree", tree_},
                           {"order", order_},
                           {"arrival", device.make_buffer(gpu::BufferUse::storage, keys.size)},
                           {"scattered", device.make_buffer(gpu::BufferUse::storage, keys.size)}};
  const std::string source = gpu::constant("WORKGROUP", workgroup_size) +
                             gpu::constant("FAN", fan) + Sizes::wgsl() + TreeLevel::wgsl() +
                             joined(embedded_fluid_shaders(), {"sort"});
  const auto stage = [&](const char* function) {
    return device.stage(device.make_kernel(source, function), resources);
  };
  count_ = stage("count_keys");
  scatter_ = stage("scatter");
  break_ties_ = stage("break_ties");
  for (const auto& shape : shapes) {
    const gpu::Buffer level = device.make_buffer(gpu::BufferUse::uniform, sizeof shape);
    device.write_value(level, shape);
    resources["level"] = level;
    levels_.push_back({parents(shape.count), stage("sum_up"), stage("scan_down")});
  }
}

void CountingSort::record(gpu::Encoder& encoder, std::uint32_t count) {
  device_.write_value(sizes_, Sizes{count});
  encoder.clear(tree_);
  encoder.dispatch(count_, workgroups_for(count));
  for (std::size_t i = 0; i + 1 < levels_.size(); ++i)
    encoder.dispatch(levels_[i].up, workgroups_for(levels_[i].threads));
  for (const Level& level : std::views::reverse(levels_))
    encoder.dispatch(level.down, workgroups_for(level.threads));
  encoder.dispatch(scatter_, workgroups_for(count));
  encoder.dispatch(break_ties_, workgroups_for(count));
}

}  // namespace alluvium::fluid_gpu
