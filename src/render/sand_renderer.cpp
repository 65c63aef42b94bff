#include "render/sand_renderer.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/embedded.hpp"

namespace alluvium {
EmbeddedFiles embedded_sand_shader();
}

namespace alluvium::render {
namespace {

/// A world may be wider than the 8192 texels that WebGPU promises, so it is cut into square layers.
constexpr int layer_side = 2048;

/// As in sand.wgsl.
struct View {
  std::array<float, 2> origin;
  std::array<float, 2> cells_per_pixel;
  std::array<std::int32_t, 2> size;
  std::int32_t layers_across;
  std::int32_t side;
  std::array<float, 2> glow_size;
};

/// A texel for every 4 by 4 cells, and for more in a large world, so that its cost is bounded.
gpu::TextureDef glow_texture(const sand::WorldDef& world) {
  const int cells = std::max(4, divide_up(std::max(world.width, world.height), 256));
  return {.width = divide_up(world.width, cells),
          .height = divide_up(world.height, cells),
          .target = true};
}

}  // namespace

SandRenderer::SandRenderer(gpu::Device& device, gpu::Format target, const sand::WorldDef& world)
    : device_(device),
      width_(world.width),
      height_(world.height),
      layers_across_(divide_up(width_, layer_side)),
      looks_(device.make_texture({.width = std::min(width_, layer_side),
                                  .height = std::min(height_, layer_side),
                                  .format = gpu::Format::rg8_uint,
                                  .layers = layers_across_ * divide_up(height_, layer_side)})),
      sharp_glow_(device.make_texture(glow_texture(world))),
      soft_glow_(device.make_texture(glow_texture(world))),
      view_(device.make_buffer(gpu::BufferUse::uniform, sizeof(View))) {
  const sand::Palette palette(*world.materials);
  const Picture& table = palette.table();
  const gpu::Texture colours = device.make_texture({table.width, table.height});
  device.write(colours, {0, 0, table.width, table.height}, 0,
               std::as_bytes(std::span(table.pixels)), sizeof(Colour) * table.width);

  const auto stage = [&](std::string_view fragment, gpu::Format format,
                         const std::map<std::uint32_t, gpu::Resource>& resources) {
    const gpu::Pipeline pipeline =
        device.make_pipeline({embedded_sand_shader().front().bytes, "vertex", fragment, format});
    return gpu::Stage{pipeline, device.bind(pipeline, resources)};
  };
  const gpu::Sampler sampler = device.make_sampler();
  gather_ = stage("gather_glow", gpu::Format::rgba8, {{0, view_}, {1, looks_}, {2, colours}});
  blur_ = stage("blur_glow", gpu::Format::rgba8, {{0, view_}, {3, sharp_glow_}, {4, sampler}});
  cells_ = stage("fragment", target,
                 {{0, view_}, {1, looks_}, {2, colours}, {3, soft_glow_}, {4, sampler}});
}

void SandRenderer::render_glow() {
  const auto fill = [&](const gpu::Texture& target, const gpu::Stage& stage) {
    device_.render(target, {}, [&](gpu::Pass& pass) {
      pass.use(stage.pipeline, stage.bindings);
      pass.draw(3);
    });
  };
  fill(sharp_glow_, gather_);
  fill(soft_glow_, blur_);
}

void SandRenderer::upload(std::span<const sand::Patch> patches) {
  static_assert(layer_side % sand::chunk_size == 0,
                "a patch is one band high, so it lies in one row of layers");
  glow_stale_ |= !patches.empty();
  for (const sand::Patch& patch : patches) {
    const int end = patch.x + patch.looks.width;
    for (int x = patch.x; x < end;) {
      const int width = std::min(end - x, layer_side - (x % layer_side));
      device_.write(looks_, {x % layer_side, patch.y % layer_side, width, patch.looks.height},
                    ((patch.y / layer_side) * layers_across_) + (x / layer_side),
                    std::as_bytes(std::span(patch.looks.pixels).subspan(x - patch.x)),
                    sizeof(sand::Look) * patch.looks.width);
      x += width;
    }
  }
}

void SandRenderer::draw(gpu::Pass& pass, gpu::Region region) {
  const auto ratio = [](int cells, int pixels) {
    return static_cast<float>(cells) / static_cast<float>(std::max(pixels, 1));
  };
  const View view{
      {static_cast<float>(region.x), static_cast<float>(region.y)},
      {ratio(width_, region.width), ratio(height_, region.height)},
      {width_, height_},
      layers_across_,
      layer_side,
      {static_cast<float>(soft_glow_.def.width), static_cast<float>(soft_glow_.def.height)}};
  device_.write(view_, std::as_bytes(std::span(&view, 1)));
  // These passes are submitted now, and so run before the one that is still being recorded.
  if (std::exchange(glow_stale_, false)) render_glow();
  pass.use(cells_.pipeline, cells_.bindings);
  pass.clip(region);
  pass.draw(3);
}

}  // namespace alluvium::render
