#pragma once

#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "sand/cells/shapes.hpp"
#include "sand/pictures/stamp.hpp"
#include "sand/world/world.hpp"

namespace alluvium::sand {

/// Ticks in each of the 60 steps of a second.
inline constexpr double slowest_speed = 1.0 / 16;
inline constexpr double usual_speed = 1;
inline constexpr double fastest_speed = 16;

/// One coat of paint. Later coats cover earlier ones.
struct Coat {
  std::variant<Shape, Stamp> area;
  MaterialId material = empty_id;  ///< For a shape.
  double fill = 1;
  bool loose = false;              ///< Its solids are bodies.
  Facing facing = Facing::either;  ///< That one leaves it to the material.
};

/// How a world starts.
struct Scene {
  std::string about;
  std::vector<std::string> pictures;  ///< Where its stamps came from.
  WorldDef def;
  std::vector<Coat> coats;
  std::vector<Emitter> emitters;
  std::vector<Pin> pins;
  std::shared_ptr<const Snapshot> saved;  ///< What the coats go over, in place of an empty world.
  double speed = usual_speed;             ///< How fast it is played. The world never learns of it.
};

/// Makes a world start again as the scene says.
void start_scene(World& world, const Scene& scene);

[[nodiscard]] World build_world(const Scene& scene, const Execution& execution = {});

/// The same start, with a table that extends the scene's own.
[[nodiscard]] Scene with_materials(Scene scene, std::shared_ptr<const Materials> materials);

/// A scene whose world starts just as this one is now.
[[nodiscard]] Scene save(World& world, std::string about = {}, double speed = usual_speed);

}  // namespace alluvium::sand
