#pragma once

#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "sand/shapes.hpp"
#include "sand/world.hpp"

namespace alluvium::sand {

/// Materials laid out as in a picture, and stretched over a rectangle.
struct Stamp {
  std::shared_ptr<const Raster<MaterialId>> cells;
  Rect rect;
};

/// One coat of paint. Later coats cover earlier ones.
struct Coat {
  std::variant<Shape, Stamp> area;
  MaterialId material = empty_id;  ///< For a shape.
  double fill = 1;
};

/// How a world starts.
struct Scene {
  std::string about;
  std::vector<std::string> pictures;  ///< Where its stamps came from.
  WorldDef def;
  std::vector<Coat> coats;
  std::vector<Emitter> emitters;
  std::shared_ptr<const Snapshot> saved;  ///< What the coats go over, in place of an empty world.
};

/// Makes a world start again as the scene says.
void start_scene(World& world, const Scene& scene);

[[nodiscard]] World build_world(const Scene& scene, const Execution& execution = {});

}  // namespace alluvium::sand
