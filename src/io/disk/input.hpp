#pragma once

#include "io/scenes/scene_file.hpp"

namespace alluvium::io {

/// A picture is not yet a world: that takes a size and a style.
struct PictureInput {
  Picture picture;
  bool photograph = false;  ///< It is of a kind that does not hold materials' exact colours.

  /// One cell for each pixel; but a photograph, or what is past a world's limit, is made smaller.
  [[nodiscard]] sand::WorldDef usual_world() const;
};

using Input = std::variant<Scene, PictureInput, Pack>;

/// Opens what the user named: a scene file, a save, a picture, a mesh or a pack or, if there is no
/// such file, a built-in scene. All but a mesh are told by what they hold, not by their names.
[[nodiscard]] Input open_input(std::string_view input, const Pack& pack = {});

/// The same, with a picture made into its usual world, and a pack into an empty one.
[[nodiscard]] Scene load_input(std::string_view input);

}  // namespace alluvium::io
