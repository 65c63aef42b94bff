#include "solvers/neighbours/row_grid.hpp"

namespace alluvium::fluid {

void RowGrid::choose_rows(const Vec3& tank, double width, int count) {
  // One spare row, so that opposite walls do not meet; and at least three, so that the rows around
  // one are all different.
  rows_high_ = std::max(static_cast<std::uint32_t>(tank.y / width) + 2, 3U);
  rows_deep_ = std::max(static_cast<std::uint32_t>(tank.z / width) + 2, 3U);
  while (std::int64_t{rows_high_} * rows_deep_ > std::int64_t{count} + 1024)
    (rows_high_ > rows_deep_ ? rows_high_ : rows_deep_) /= 2;
  rows_.assign(std::size_t{rows_high_} * rows_deep_, {});
}

void RowGrid::sort_into_rows() {
  // The points were sorted a step ago, so they come in long runs of one row.
  const auto count = static_cast<std::uint32_t>(key_.size());
  const auto for_each_run = [&](const auto& visit) {
    for (std::uint32_t first = 0, end = 0; first < count; first = end) {
      const std::uint32_t key = key_[first];
      while (end < count && key_[end] == key) ++end;
      visit(rows_[key], first, end);
    }
  };
  for_each_run([](Row& row, std::uint32_t first, std::uint32_t end) { row.count += end - first; });
  std::uint32_t total = 0;
  for (Row& row : rows_) {
    row.first = total;
    total += row.count;
    row.count = 0;
  }
  for_each_run([&](Row& row, std::uint32_t first, std::uint32_t end) {
    std::uint32_t* to = &by_row_[row.first + row.count];
    row.count += end - first;
    for (std::uint32_t i = first; i < end; ++i) *to++ = i;
  });
}

void RowGrid::sort_row(std::span<const Record> points, std::uint32_t index) {
  Row row = rows_[index];
  if (row.count == 0) return;
  const std::span members(&by_row_[row.first], row.count);
  const std::span bins(&key_[row.first], row.count);
  const std::span starts(&bin_start_[row.first], row.count);

  float high = row.low = points[members[0]].x;
  for (const std::uint32_t i : members) {
    row.low = std::min(row.low, points[i].x);
    high = std::max(high, points[i].x);
  }
  row.bins_a_metre = static_cast<float>(row.count) / std::max(high - row.low, 1e-12F);
  rows_[index].low = row.low;
  rows_[index].bins_a_metre = row.bins_a_metre;

  std::ranges::fill(starts, 0);
  for (std::uint32_t k = 0; k < row.count; ++k) {
    bins[k] = row.bin(points[members[k]].x);
    ++starts[bins[k]];
  }
  std::uint32_t end = row.first;
  for (std::uint32_t& start : starts) start = end += start;
  for (std::uint32_t k = row.count; k-- > 0;) {
    const std::uint32_t to = --starts[bins[k]];
    order_[to] = members[k];
    sorted_row_[to] = index;
    for (int axis = 0; axis < 3; ++axis) sorted_[axis][to] = points[members[k]][axis];
  }
}

void RowGrid::sort(std::span<const Record> points, const Vec3& tank, float radius,
                   ThreadPool& pool) {
  const auto count = static_cast<int>(points.size());
  const double width = radius * 1.00001;  // The search's distances are rounded.
  choose_rows(tank, width, count);
  for (auto* indices : {&key_, &by_row_, &order_, &sorted_row_}) indices->resize(count);
  for (std::vector<float>& axis : sorted_) axis.resize(count + group_size);
  bin_start_.resize(count + 1);
  bin_start_[count] = count;

  for_each_block(pool, count, [&, rows_a_metre = 1 / width](Block block, int) {
    const auto wrapped = [&](float at, std::uint32_t rows) {
      const auto row = static_cast<std::uint32_t>(std::max(at, 0.0F) * rows_a_metre);
      return row < rows ? row : row % rows;
    };
    for (int i = block.first; i < block.end; ++i)
      key_[i] = (wrapped(points[i].z, rows_deep_) * rows_high_) + wrapped(points[i].y, rows_high_);
  });
  sort_into_rows();
  // Each block sorts the rows that start in it.
  for_each_block(pool, count, [&](Block block, int) {
    const auto row_at = [&](std::uint32_t first) {
      return static_cast<std::uint32_t>(std::ranges::lower_bound(rows_, first, {}, &Row::first) -
                                        rows_.begin());
    };
    for (std::uint32_t row = row_at(block.first), end = row_at(block.end); row < end; ++row)
      sort_row(points, row);
  });
}

std::size_t RowGrid::bytes() const {
  return bytes_of(rows_, key_, by_row_, bin_start_, order_, sorted_row_, sorted_[0], sorted_[1],
                  sorted_[2]);
}

}  // namespace alluvium::fluid
