#pragma once

#include <vector>

#include "sand/cells/packed_cell.hpp"

namespace alluvium::sand {

/// Carries cells from one table of materials to another, by name. What the second lacks is empty.
class Translation {
 public:
  Translation(const Materials& from, const Materials& to)
      : from_(from), to_(to), ids_(max_materials) {
    for (int id = 0; id < from.size(); ++id) ids_[id] = to.find(from[id].name).value_or(empty_id);
  }

  [[nodiscard]] PackedCell operator()(PackedCell cell) const {
    const Material& was = from_[cell.material];
    cell.material = ids_[cell.material];
    const Material& is = to_[cell.material];
    // A life, a tint and a source's memory share one byte, so it is reset if its meaning changes.
    if (was.longest_life != is.longest_life || was.takes_tint() != is.takes_tint()) {
      cell.life = is.mortal() ? 255 : 0;
    } else if (is.copies > 0) {
      cell.life = ids_[cell.life];
    }
    return cell;
  }

 private:
  const Materials& from_;
  const Materials& to_;
  std::vector<MaterialId> ids_;
};

}  // namespace alluvium::sand
