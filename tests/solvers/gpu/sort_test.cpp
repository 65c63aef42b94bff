#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "core/random.hpp"
#include "solvers/gpu/sort.hpp"

namespace alluvium::test {
namespace {

using Numbers = std::vector<std::uint32_t>;

class GpuSort : public testing::Test {
 protected:
  gpu::Buffer upload(const Numbers& numbers) {
    const gpu::Buffer buffer =
        device.make_buffer(gpu::BufferUse::storage, 4 * (numbers.size() + 3));
    device.write(buffer, std::as_bytes(std::span(numbers)));
    return buffer;
  }

  Numbers download(const gpu::Buffer& buffer, std::size_t count) {
    Numbers numbers(count);
    device.read(buffer, std::as_writable_bytes(std::span(numbers)));
    return numbers;
  }

  void expect_sorted(int count, std::uint32_t buckets) {
    SCOPED_TRACE(testing::Message() << count << " items in " << buckets << " buckets");
    Numbers keys(count);
    Numbers ties(count);
    for (int i = 0; i < count; ++i) {
      keys[i] = Dice(count).at(i, 0) % buckets;
      ties[i] = Dice(count).at(i, 1) % 5;
    }
    fluid_gpu::CountingSort sort(device, upload(keys), upload(ties), buckets);
    device.compute([&](gpu::Encoder& encoder) {
      sort.record(encoder, count);
      sort.record(encoder, count);
    });

    Numbers expected(count);
    std::iota(expected.begin(), expected.end(), 0);
    std::ranges::sort(expected, [&](std::uint32_t a, std::uint32_t b) {
      return std::tie(keys[a], ties[a], a) < std::tie(keys[b], ties[b], b);
    });
    Numbers starts(buckets + 1);
    for (const std::uint32_t key : keys) ++starts[key + 1];
    const bool ties_are_ordered = std::ranges::max(starts) <= 1024;
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    EXPECT_TRUE(download(sort.starts(), buckets + 1) == starts);

    Numbers order = download(sort.order(), count);
    for (std::uint32_t key = 0; key < buckets && !ties_are_ordered; ++key) {
      for (Numbers* list : {&order, &expected})
        std::sort(list->begin() + starts[key], list->begin() + starts[key + 1]);
    }
    EXPECT_TRUE(order == expected);
  }

  gpu::Device device;
};

TEST_F(GpuSort, EqualsStdSortForEverySmallCount) {
  for (int count = 0; count <= 70; ++count) expect_sorted(count, 1 + (count * 7 % 67));
}

TEST_F(GpuSort, EqualsStdSortAroundEveryBoundary) {
  for (const int count : {255, 256, 257, 1025, 70001}) {
    for (const std::uint32_t buckets : {1, 31, 32, 1023, 1024, 32767, 32768, 1100000})
      expect_sorted(count, buckets);
  }
}

}  // namespace
}  // namespace alluvium::test
