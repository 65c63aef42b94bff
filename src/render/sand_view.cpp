#include "render/sand_view.hpp"

#include <algorithm>
#include <cmath>

namespace alluvium::render {

const std::vector<std::string>& sand_look_names() {
  static const std::vector<std::string> names{"plain", "studio"};
  return names;
}

SandView fitted_view(const sand::WorldDef& world, gpu::Region canvas) {
  const double scale = std::min(canvas.width / static_cast<double>(world.width),
                                canvas.height / static_cast<double>(world.height));
  return {canvas, canvas.x + std::round((canvas.width - (scale * world.width)) / 2),
          canvas.y + std::round((canvas.height - (scale * world.height)) / 2), scale};
}

}  // namespace alluvium::render
