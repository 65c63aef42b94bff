#pragma once

#include <functional>

#include "sand/materials/materials.hpp"
#include "sand/pictures/paper.hpp"

namespace alluvium::sand {

/// Neither ink nor paper.
[[nodiscard]] bool is_coloured(Colour colour);

/// The materials that a drawing may be made of.
struct Inks {
  MaterialId black = wall_id;                              ///< Also for grey.
  std::function<std::optional<MaterialId>(Colour)> exact;  ///< What is drawn in just that colour.
  std::function<MaterialId(Colour)> nearest;               ///< For what is coloured.
};

/// A material for each pixel. Paper is empty, and a pixel on an edge goes to one side of it.
[[nodiscard]] Raster<MaterialId> trace_drawing(const Picture& picture, const Paper& paper,
                                               const Inks& inks);

/// On fewer cells. A solid line that is thinner than a cell stays unbroken.
[[nodiscard]] Raster<MaterialId> shrunk(const Raster<MaterialId>& drawing, int width, int height,
                                        const Materials& materials);

}  // namespace alluvium::sand
