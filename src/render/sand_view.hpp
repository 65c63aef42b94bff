#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gpu/gpu.hpp"
#include "sand/cells/world_def.hpp"

namespace alluvium::render {

/// `plain` is each cell in its colour of the palette. `studio` has clouds, flames, clear liquids
/// and light.
enum class SandLook : std::uint8_t { plain, studio };

[[nodiscard]] const std::vector<std::string>& sand_look_names();

struct SandView {
  gpu::Region canvas;  ///< Nothing is drawn outside it.
  double x = 0;        ///< The pixel of the world's top left corner.
  double y = 0;
  double scale = 1;                 ///< Pixels for each cell.
  double phase = 0;                 ///< How far the glides have got, from 0 to 1.
  SandLook look = SandLook::plain;  ///< The heat and pressure views are always plain.
  bool glow = true;                 ///< In the studio look, whether anything gives light.
  std::int64_t tick = 0;            ///< Of the world. It drives the flicker and the shimmer.
  std::optional<gpu::Region> map;   ///< For a small picture of the whole world.
};

/// The whole world, as large as fits, in the middle of the canvas.
[[nodiscard]] SandView fitted_view(const sand::WorldDef& world, gpu::Region canvas);

}  // namespace alluvium::render
