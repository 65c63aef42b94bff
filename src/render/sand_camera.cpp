#include "render/sand_camera.hpp"

#include <algorithm>

namespace alluvium::render {
namespace {

/// Pixels: few enough for any GPU's textures.
constexpr int largest_tile = 2048;

}  // namespace

SandCamera::SandCamera(gpu::Device& device, sand::World& world)
    : device_(device), world_(world), renderer_(device, gpu::Format::rgba8, world.def()) {
  world.change_all();
}

Picture SandCamera::photograph(int scale) {
  renderer_.upload(sand::take_patches(world_));
  Picture picture(world_.width() * scale, world_.height() * scale);
  const int side = std::min(SandFields::finest_side * scale, largest_tile);
  const int width = std::min(picture.width, side);
  const int height = std::min(picture.height, side);
  if (!tile_.native || tile_.def.width != width || tile_.def.height != height)
    tile_ = device_.make_texture({.width = width, .height = height, .target = true});

  for (int top = 0; top < picture.height; top += height) {
    for (int left = 0; left < picture.width; left += width) {
      const SandView view{.canvas = {0, 0, width, height},
                          .x = -1.0 * left,
                          .y = -1.0 * top,
                          .scale = 1.0 * scale,
                          .look = SandLook::studio,
                          .tick = world_.ticks()};
      device_.render(tile_, {}, [&](gpu::Pass& pass) { renderer_.draw(pass, view); });
      const Picture tile = device_.read(tile_);
      for (int y = 0; y < std::min(height, picture.height - top); ++y) {
        std::copy_n(&tile.at(0, y), std::min(width, picture.width - left),
                    &picture.at(left, top + y));
      }
    }
  }
  return picture;
}

}  // namespace alluvium::render
