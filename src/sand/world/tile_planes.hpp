#pragma once

#include "sand/bodies/marks.hpp"
#include "sand/cells/cells.hpp"
#include "sand/circuits/circuits.hpp"
#include "sand/heat/heat.hpp"
#include "sand/pressure/pockets.hpp"
#include "sand/wind/wind.hpp"

namespace alluvium::sand {

/// Of all the parts that keep planes.
inline constexpr std::array plane_groups{Cells::group, Heat::group,  Field::group,   Pockets::group,
                                         Wind::group,  Marks::group, Circuits::group};

/// All that a tile holds, part after part.
struct TilePlanes {
  static constexpr int count = [] {
    int total = 0;
    for (const PlaneGroup& group : plane_groups) total += group.count;
    return total;
  }();

  [[nodiscard]] static constexpr int first_of(PlaneGroup wanted) {
    int first = 0;
    for (const PlaneGroup& group : plane_groups) {
      if (group.tag == wanted.tag) break;
      first += group.count;
    }
    return first;
  }

  /// `start` counts places from the tile's top left.
  [[nodiscard]] PlaneRow<Plane> row(PlaneGroup group, int start = 0) {
    return {std::span(planes).subspan(first_of(group), group.count), start};
  }
  [[nodiscard]] PlaneRow<const Plane> row(PlaneGroup group, int start = 0) const {
    return {std::span(planes).subspan(first_of(group), group.count), start};
  }

  std::array<Plane, count> planes{};
};

}  // namespace alluvium::sand
