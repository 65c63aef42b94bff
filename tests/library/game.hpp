#pragma once

#include <gtest/gtest.h>

#include <alluvium/sand.hpp>

#include "support/errors.hpp"

namespace alluvium::test {

inline void fill(SandWorld& world, const Area& area, const char* material, bool loose = false) {
  world.paint(area, {.material = world.material(material), .loose = loose});
}

inline std::int64_t count(const SandWorld& world, const char* material) {
  return world.counts()[world.material(material)];
}

inline std::vector<MaterialId> cells_of(const SandWorld& world, Rect rect) {
  std::vector<MaterialId> cells(static_cast<std::size_t>(rect.width) * rect.height);
  world.read_materials(rect, cells);
  return cells;
}

inline SandWorld reopened(SandWorld& world, const Execution& execution = {}) {
  return SandWorld(Scene::load(world.save()), execution);
}

}  // namespace alluvium::test
