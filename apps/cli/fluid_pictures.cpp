#include "cli/fluid_pictures.hpp"

#include <iostream>

#include "studio/fluid/camera.hpp"

namespace alluvium::cli {

io::Photographer make_photographer(gpu::Device& device, fluid::World& world, render::FluidLook look,
                                   int width, int height) {
  if (look != render::FluidLook::water) {
    const render::ValueRange legend = render::FluidFrame(world).legend(look);
    std::cerr << "blue is " << legend.low << ", and red is " << legend.high << ' ' << legend.unit
              << '\n';
  }
  // From the scene's own tank, so that a resumed run is seen as its first part was.
  const std::optional<fluid::Viewpoint>& wanted = world.scene().camera;
  studio::Camera camera(fluid::Tank(world.scene().tank), width, height,
                        wanted ? wanted->field_of_view : render::Eye().field_of_view);
  if (wanted) camera.aim(*wanted);
  render::FluidView view{
      .eye = camera.eye(),
      .look = look,
      .canvas = {0, 0, width, height},
      .line_width = wanted && !wanted->outline ? 0 : std::max(height / 720.0, 1.0)};
  return [view, &world,
          renderer = std::make_shared<render::FluidRenderer>(device, gpu::Format::rgba8)](
             double ago) mutable {
    view.ago = ago;
    renderer->show(render::FluidFrame(world));
    return renderer->photograph(view);
  };
}

}  // namespace alluvium::cli
