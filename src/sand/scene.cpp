#include "sand/scene.hpp"

#include <algorithm>

namespace alluvium::sand {
namespace {

/// Each cell takes the pixel under its centre: blending materials would mean nothing.
void paint_stamp(World& world, const Stamp& stamp, Paint paint) {
  const Raster<MaterialId>& cells = *stamp.cells;
  const Rect rect = stamp.rect;
  const auto source = [](int offset, int from, int to) {
    return static_cast<int>(((2 * std::int64_t{offset}) + 1) * from / (2 * std::int64_t{to}));
  };
  const int end = std::min(rect.x + rect.width, world.width());
  for (int y = std::max(rect.y, 0); y < std::min(rect.y + rect.height, world.height()); ++y) {
    const int row = source(y - rect.y, cells.height, rect.height);
    const auto material_at = [&](int x) {
      return cells.at(source(x - rect.x, cells.width, rect.width), row);
    };
    for (int x = std::max(rect.x, 0); x < end;) {
      const int first = x;
      paint.material = material_at(x);
      while (x < end && material_at(x) == paint.material) ++x;
      world.paint({first, y, x - first, 1}, paint);
    }
  }
}

}  // namespace

void start_scene(World& world, const Scene& scene) {
  Snapshot start = scene.saved ? *scene.saved : Snapshot(scene.def);
  start.def.seed = scene.def.seed;
  world.restore(start);
  std::uint64_t layer = 0;
  for (const Coat& coat : scene.coats) {
    const Paint paint{.material = coat.material, .fill = coat.fill, .layer = ++layer};
    if (const auto* shape = std::get_if<Shape>(&coat.area)) {
      for (const Rect rect : cover(*shape, world.width(), world.height())) world.paint(rect, paint);
    } else {
      paint_stamp(world, std::get<Stamp>(coat.area), paint);
    }
  }
  for (const Emitter& emitter : scene.emitters) world.add_emitter(emitter);
}

World build_world(const Scene& scene, const Execution& execution) {
  World world(scene.def, execution);
  start_scene(world, scene);
  return world;
}

}  // namespace alluvium::sand
