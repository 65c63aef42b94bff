#pragma once

#include "io/scenes/scene_file.hpp"
#include "support/grains.hpp"

namespace alluvium::test {

/// A scene under `mpm` with a spacing of a centimetre, from what follows its tank.
inline fluid::Scene grains_in(const Point& tank, std::string_view sections,
                              std::string_view top = "") {
  return std::get<fluid::Scene>(io::parse_scene(
      fmt::format(
          "kind = 'fluid'\nsolver = 'mpm'\nspacing = 0.01\n{}\n[tank]\nsize = [{}, {}, {}]\n{}",
          top, tank.x, tank.y, tank.z, sections),
      "grains.toml"));
}

}  // namespace alluvium::test
