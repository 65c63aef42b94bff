#pragma once

#include <algorithm>

#include "core/checks.hpp"
#include "sand/cells/emitter.hpp"
#include "sand/cells/world_def.hpp"

namespace alluvium::sand {

inline void check(const WorldDef& def) {
  if (std::min(def.width, def.height) < 1 || std::max(def.width, def.height) > max_world_side) {
    throw Error(ErrorCode::bad_value,
                fmt::format("a world's sides must be from 1 to {} cells, not {} by {}",
                            max_world_side, def.width, def.height));
  }
  check_range("flutter", def.flutter, 0, 1);
  require(def.materials != nullptr, "a world needs materials");
}

inline void check_material(const WorldDef& def, MaterialId material) {
  require(material < def.materials->size(), "there is no material with that id");
}

inline void check_cell(const WorldDef& def, MaterialId material, Velocity velocity) {
  check_material(def, material);
  require(std::isfinite(velocity.x) && std::isfinite(velocity.y), "a velocity must be finite");
}

inline void check(const Emitter& emitter, const WorldDef& def) {
  check_cell(def, emitter.material, emitter.velocity);
  check_range("rate", emitter.rate, 0, 1);
  require(emitter.material != empty_id, "an emitter needs a material other than empty");
}

}  // namespace alluvium::sand
