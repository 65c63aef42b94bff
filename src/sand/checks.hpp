#pragma once

#include <algorithm>

#include "core/checks.hpp"
#include "sand/world_def.hpp"

namespace alluvium::sand {

inline void check(const WorldDef& def) {
  if (std::min(def.width, def.height) < 1 || std::max(def.width, def.height) > max_world_side) {
    throw Error(ErrorCode::bad_value, concat("a world's sides must be from 1 to ", max_world_side,
                                             " cells, not ", def.width, " by ", def.height));
  }
  check_range("flutter", def.flutter, 0, 1);
  require(def.materials != nullptr, "a world needs materials");
}

inline void check_material(const WorldDef& def, MaterialId material) {
  require(material < def.materials->size(), "there is no material with that id");
}

}  // namespace alluvium::sand
