#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "tank/geometry/geometry.hpp"
#include "tank/particles/blocks.hpp"

namespace alluvium::fluid {

/// Sorts points so that all those near a place lie in nine contiguous ranges.
///
/// The tank is cut into rows along x, one search radius wide and high. A counting sort puts the
/// points in row order, and another sorts each row into as many bins as it has points. Empty space
/// therefore costs nothing, and a range hardly overshoots along x. In a tank with far more rows
/// than points, distant rows share a number; the search's distance test tells them apart.
class RowGrid {
 public:
  /// A run of the sorted points, which is cut into as many bins.
  struct Row {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    float low = 0;
    float bins_a_metre = 0;

    [[nodiscard]] std::uint32_t bin(float x) const {
      const float place = std::min((x - low) * bins_a_metre, static_cast<float>(count));
      return std::min(static_cast<std::uint32_t>(std::max(place, 0.0F)), count - 1);
    }
  };

  struct Range {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
  };

  /// The points must lie in the tank.
  void sort(std::span<const Record> points, const Vec3& tank, float radius, ThreadPool& pool);

  /// For each place in the sorted order, the index that the point had. The sort is stable.
  [[nodiscard]] std::span<const std::uint32_t> order() const { return order_; }
  /// One coordinate of the sorted points, which may be read up to a group past the end.
  [[nodiscard]] const float* coordinates(int axis) const { return sorted_[axis].data(); }
  [[nodiscard]] Vec3 point(int i) const { return {sorted_[0][i], sorted_[1][i], sorted_[2][i]}; }
  /// The row of a sorted point.
  [[nodiscard]] std::uint32_t row_of(int i) const { return sorted_row_[i]; }
  [[nodiscard]] std::size_t bytes() const;

  /// The points of a row's bins, from the one to the other.
  [[nodiscard]] Range range(std::uint32_t row_first, std::uint32_t low_bin,
                            std::uint32_t high_bin) const {
    return {bin_start_[row_first + low_bin], bin_start_[row_first + high_bin + 1]};
  }

  /// Calls `visit` with a row and the eight around it, unless they are empty.
  template <class Visit>
  void for_each_around(std::uint32_t row, const Visit& visit) const {
    const auto beside = [](std::uint32_t at, std::uint32_t count) {
      return std::array{(at == 0 ? count : at) - 1, at, at + 1 == count ? 0 : at + 1};
    };
    for (const std::uint32_t z : beside(row / rows_high_, rows_deep_)) {
      for (const std::uint32_t y : beside(row % rows_high_, rows_high_)) {
        if (const Row& other = rows_[(z * rows_high_) + y]; other.count > 0) visit(other);
      }
    }
  }

 private:
  void choose_rows(const Vec3& tank, double width, int count);
  void sort_into_rows();
  void sort_row(std::span<const Record> points, std::uint32_t index);

  std::uint32_t rows_high_ = 3;
  std::uint32_t rows_deep_ = 3;
  std::vector<Row> rows_;
  std::vector<std::uint32_t> key_;  ///< First the row of each point, then its bin.
  std::vector<std::uint32_t> by_row_;
  std::vector<std::uint32_t> bin_start_;  ///< A row's bins have the indices of its points.
  std::vector<std::uint32_t> order_;
  std::vector<std::uint32_t> sorted_row_;
  std::array<std::vector<float>, 3> sorted_;
};

}  // namespace alluvium::fluid
