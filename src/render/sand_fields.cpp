#include "render/sand_fields.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace alluvium::render {
namespace {

constexpr gpu::Format field_format = gpu::Format::rgba16_float;

struct FieldTexture {
  const char* name;
  int coarseness;  ///< The area's texels along one of its own.
};

constexpr auto field_textures = std::to_array<FieldTexture>({{"flame_cells", 1},
                                                             {"flame_drops", 1},
                                                             {"flames", 1},
                                                             {"ground", 2},
                                                             {"froth", 2},
                                                             {"half_blurred", 2},
                                                             {"clouds", 2},
                                                             {"lamps", 4},
                                                             {"rays", 4},
                                                             {"light", 4}});

/// A function of the shader, the texture that it fills, and the one that it knows as `source`.
struct FieldPass {
  const char* function;
  const char* target;
  const char* source = nullptr;
};

constexpr auto field_passes =
    std::to_array<FieldPass>({{"gather_flames", "flame_cells"},
                              {"shape_flames", "flame_drops", "flame_cells"},
                              {"soften", "flames", "flame_drops"},
                              {"gather_ground", "ground"},
                              {"soften", "froth", "ground"},
                              {"gather_clouds", "clouds"},
                              {"spread_across", "half_blurred", "clouds"},
                              {"spread_down", "clouds", "half_blurred"},
                              {"gather_lamps", "lamps"},
                              {"cast_far", "rays"},
                              {"cast_middle", "light", "rays"},
                              {"cast_near", "rays", "light"},
                              {"soften", "light", "rays"}});

/// Texels of the area between the probes of the farthest rays.
constexpr int probe_spacing = 16;

/// The start and the length of the area along one axis. The length does not change in a pan.
std::pair<int, int> stretch_around(double first, int span, int world, int texel) {
  const int step = probe_spacing * texel;
  const int margin = SandFields::light_reach + (2 * step);
  // A step beyond the world on each side, so that nothing at its edge is drawn out by the sampler.
  const int longest = (divide_up(world, step) + 2) * step;
  // In large steps, so that a zoom seldom needs new textures.
  const int length = std::min(divide_up(span + (2 * margin) + step, 4 * step) * 4 * step, longest);
  const double start = std::floor((first - margin) / step) * step;
  return {static_cast<int>(std::clamp<double>(start, -step, longest - step - length)), length};
}

}  // namespace

SandFields::Area SandFields::area_for(const SandView& view, int width, int height) {
  const auto span = [&](int pixels, int world) {
    return static_cast<int>(std::min<double>(std::ceil(pixels / view.scale), world));
  };
  const int across = span(view.canvas.width, width);
  const int down = span(view.canvas.height, height);
  int texel = 1;
  // The second bound keeps the textures within the 2048 texels that WebGL2 promises.
  while ((across / texel) * (down / texel) > finest_side * finest_side ||
         std::max(across, down) / texel > 3 * finest_side / 2)
    texel *= 2;
  const auto [x, wide] =
      stretch_around((view.canvas.x - view.x) / view.scale, across, width, texel);
  const auto [y, high] = stretch_around((view.canvas.y - view.y) / view.scale, down, height, texel);
  return {{x, y, wide, high}, texel};
}

SandFields::SandFields(gpu::Device& device, std::string_view wgsl) : device_(device) {
  for (const FieldPass& pass : field_passes) {
    if (!pipelines_.contains(pass.function))
      pipelines_[pass.function] =
          device.make_pipeline({wgsl, "cover", pass.function, field_format});
  }
}

void SandFields::allocate(const Area& area, gpu::Resources& resources) {
  for (const auto& [name, coarseness] : field_textures) {
    resources[name] = device_.make_texture({.width = area.cells.width / (area.texel * coarseness),
                                            .height = area.cells.height / (area.texel * coarseness),
                                            .format = field_format,
                                            .target = true});
  }
}

void SandFields::update(const Area& area, bool glow, gpu::Resources& resources) {
  if (!stale_ && area == area_ && glow == glow_) return;
  if (area.texel != area_.texel || area.cells.width != area_.cells.width ||
      area.cells.height != area_.cells.height)
    allocate(area, resources);
  area_ = area;
  glow_ = glow;
  stale_ = false;
  device_.render([&](gpu::Encoder& encoder) {
    for (const FieldPass& each : field_passes) {
      if (each.source != nullptr) resources["source"] = resources.at(each.source);
      encoder.render(std::get<gpu::Texture>(resources.at(each.target)), {}, [&](gpu::Pass& pass) {
        pass.use(device_.stage(pipelines_.at(each.function), resources));
        pass.draw(3);
      });
    }
  });
}

}  // namespace alluvium::render
