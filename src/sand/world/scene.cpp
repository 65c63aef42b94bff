#include "sand/world/scene.hpp"

#include "core/resample.hpp"

#include <algorithm>

namespace alluvium::sand {
namespace {

void paint_stamp(World& world, const Stamp& stamp, Paint paint) {
  const Raster<Grain>& cells = *stamp.cells;
  const Rect rect = stamp.rect;
  const int end = std::min(rect.x + rect.width, world.width());
  for (int y = std::max(rect.y, 0); y < std::min(rect.y + rect.height, world.height()); ++y) {
    const auto row = cells.row(pixel_under(y - rect.y, cells.height, rect.height));
    const auto grain_at = [&](int x) {
      return row[pixel_under(x - rect.x, cells.width, rect.width)];
    };
    for (int x = std::max(rect.x, 0); x < end;) {
      const int first = x;
      const Grain grain = grain_at(x);
      while (x < end && grain_at(x) == grain) ++x;
      paint.material = grain.material;
      paint.tint = grain.tint;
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
    const Paint paint{.material = coat.material,
                      .fill = coat.fill,
                      .layer = ++layer,
                      .facing = coat.facing,
                      .loose = coat.loose,
                      .cuts = false};
    if (const auto* shape = std::get_if<Shape>(&coat.area)) {
      for (const Rect rect : cover(*shape, world.width(), world.height())) world.paint(rect, paint);
    } else {
      paint_stamp(world, std::get<Stamp>(coat.area), paint);
    }
  }
  for (const Emitter& emitter : scene.emitters) world.add_emitter(emitter);
  if (!scene.coats.empty()) world.make_bodies();
  for (const Pin& pin : scene.pins) world.add_pin(pin);
}

World build_world(const Scene& scene, const Execution& execution) {
  World world(scene.def, execution);
  start_scene(world, scene);
  return world;
}

Scene with_materials(Scene scene, std::shared_ptr<const Materials> materials) {
  WorldDef def = scene.def;
  def.materials = std::move(materials);
  if (scene.saved) {
    World world = build_world(scene, {.threads = 1});
    world.reshape(def);
    return save(world, scene.about, scene.speed);
  }
  scene.def = def;
  return scene;
}

Scene save(World& world, std::string about, double speed) {
  return {.about = std::move(about),
          .def = world.def(),
          .saved = std::make_shared<const Snapshot>(world.snapshot()),
          .speed = speed};
}

}  // namespace alluvium::sand
