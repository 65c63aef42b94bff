#pragma once

#include <string_view>
#include <vector>

#include "sand/world/scene.hpp"

namespace alluvium::test {

using sand::MaterialId;
using sand::Rect;
using sand::World;

inline MaterialId id(std::string_view name) { return sand::Materials::built_in()->id(name); }

/// The built-in table with these rows, as in `{ name = 'tar', like = 'oil' }, ...`.
inline std::shared_ptr<const sand::Materials> built_in_and(const std::string& rows) {
  return sand::Materials::built_in()->with_pack("material = [" + rows + "]", "pack.toml");
}

/// Its sand gets wet but uses no water up, so that a test can count the water.
inline std::shared_ptr<const sand::Materials> with_tight_sand() {
  static const auto table = built_in_and("{ name = 'sand', porosity = 0 }");
  return table;
}

inline World make_world(const sand::WorldDef& def) { return World(def, {.threads = 1}); }

inline void paint(World& world, std::string_view name, const sand::Shape& shape, double fill = 1) {
  for (const Rect rect : sand::cover(shape, world.width(), world.height())) {
    world.paint(rect, {.material = world.materials().id(name),
                       .fill = fill,
                       .layer = world.materials().id(name)});
  }
}

inline void paint(World& world, std::string_view name, Rect rect, sand::Facing facing) {
  world.paint(rect, {.material = world.materials().id(name), .facing = facing});
}

inline void paint_loose(World& world, std::string_view name, const sand::Shape& shape) {
  for (const Rect rect : sand::cover(shape, world.width(), world.height()))
    world.paint(rect, {.material = world.materials().id(name), .loose = true, .cuts = false});
}

inline Rect whole(const World& world) { return {0, 0, world.width(), world.height()}; }

struct Place {
  int x = 0;
  int y = 0;
  bool operator==(const Place&) const = default;
};

/// Read from the cells themselves, not from the world's own books.
inline std::vector<Place> find_all(const World& world, std::string_view name, Rect rect) {
  const MaterialId material = world.materials().id(name);
  std::vector<Place> points;
  std::vector<sand::PackedCell> row(rect.width);
  for (int y = rect.y; y < rect.y + rect.height; ++y) {
    world.read_cells(rect.x, y, row);
    for (int x = 0; x < rect.width; ++x) {
      if (row[x].material == material) points.push_back({rect.x + x, y});
    }
  }
  return points;
}

inline std::vector<Place> find_all(const World& world, std::string_view name) {
  return find_all(world, name, whole(world));
}
inline int count(const World& world, std::string_view name, Rect rect) {
  return static_cast<int>(find_all(world, name, rect).size());
}
inline int count(const World& world, std::string_view name) {
  return count(world, name, whole(world));
}

/// Says whether it came to rest within that many ticks.
inline bool settle(World& world, int limit = 20000) {
  while (!world.at_rest() && limit-- > 0) world.advance();
  return world.at_rest();
}

/// Whole numbers from a seed, the same with every standard library.
class Picker {
 public:
  explicit Picker(std::uint64_t seed) : dice_(seed) {}
  int between(int low, int high) {
    return low + static_cast<int>(dice_.at(next_++, 0) % (high - low + 1));
  }

 private:
  Dice dice_;
  int next_ = 0;
};

/// A world of odd size, with shapes and emitters of any material strewn over it. Two in five have
/// loose solids.
inline sand::Scene random_scene(
    std::uint64_t seed,
    std::shared_ptr<const sand::Materials> materials = sand::Materials::built_in()) {
  Picker pick(seed);
  sand::Scene scene;
  scene.def = {.width = pick.between(1, 210),
               .height = pick.between(1, 110),
               .seed = seed,
               .edges = seed % 3 == 0 ? sand::Edges::open : sand::Edges::wall,
               .flutter = seed % 4 == 0 ? 0.4 : 0};
  scene.def.materials = std::move(materials);
  const auto x = [&] { return pick.between(-5, scene.def.width); };
  const auto y = [&] { return pick.between(-5, scene.def.height); };
  const auto material = [&] {
    return static_cast<MaterialId>(pick.between(1, scene.def.materials->size() - 1));
  };
  for (int left = pick.between(2, 14); left > 0; --left) {
    sand::Coat coat{.material = material(), .fill = pick.between(0, 1) == 0 ? 1 : 0.5};
    coat.area = Rect{x(), y(), pick.between(1, 90), pick.between(1, 50)};
    if (left % 3 == 0) coat.area = sand::Line{x(), y(), x(), y(), pick.between(1, 4)};
    coat.loose = seed % 5 < 2 && left % 4 != 0;
    scene.coats.push_back(coat);
  }
  for (int left = pick.between(0, 2); left > 0; --left) {
    scene.emitters.push_back(
        {material(),
         {x(), y(), pick.between(1, 20), 2},
         0.3,
         {static_cast<double>(pick.between(-9, 9)), static_cast<double>(pick.between(-9, 9))},
         pick.between(10, 150)});
  }
  if (seed % 5 == 1) {
    const Rect bar{x(), y(), pick.between(4, 50), pick.between(1, 12)};
    scene.coats.push_back({.area = bar,
                           .material = scene.def.materials->find("wood").value_or(material()),
                           .loose = true});
    scene.pins.push_back({bar.x + 2, bar.y, seed % 2 == 0 ? std::optional(4.0) : std::nullopt});
  }
  return scene;
}

/// The golden hash is of the first so many random scenes, after so many ticks.
inline constexpr int golden_worlds = 40;
inline constexpr int golden_ticks = 150;

}  // namespace alluvium::test
