#include "desktop/screen.hpp"

#include "desktop/wayland_copier.hpp"
#include "solvers/gpu/particle_buffers.hpp"

namespace alluvium::desktop {

Screen::Screen(Window& window)
    : window_(window),
      device_(window.native(), fluid_gpu::largest_buffer_for(fluid::max_particles)) {
  window.limit_side(device_.largest_side());
  if (!device_.can_present()) copy_to_window_ = make_wayland_copier(window.native());
}

bool Screen::present(Colour clear, const std::function<void(gpu::Pass&)>& draw) {
  const gpu::Region pixels = window_.pixels();
  if (device_.can_present()) return device_.present(pixels.width, pixels.height, clear, draw);

  if (!copy_.native || copy_.def.width != pixels.width || copy_.def.height != pixels.height) {
    copy_ = device_.make_texture({.width = pixels.width,
                                  .height = pixels.height,
                                  .format = device_.window_format(),
                                  .target = true});
  }
  device_.render(copy_, clear, draw);
  copy_to_window_(device_.read(copy_));
  return true;
}

}  // namespace alluvium::desktop
