#include "render/sand_renderer.hpp"

#include <algorithm>
#include <array>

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
};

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
      view_(device.make_buffer(gpu::BufferUse::uniform, sizeof(View))),
      pipeline_(
          device.make_pipeline({.wgsl = embedded_sand_shader().front().bytes, .target = target})) {
  const sand::Palette palette(*world.materials);
  const Picture& table = palette.table();
  const gpu::Texture colours = device.make_texture({table.width, table.height});
  device.write(colours, {0, 0, table.width, table.height}, 0,
               std::as_bytes(std::span(table.pixels)), sizeof(Colour) * table.width);
  bindings_ = device.bind(pipeline_, {view_, looks_, colours});
}

void SandRenderer::upload(std::span<const sand::Patch> patches) {
  static_assert(layer_side % sand::chunk_size == 0,
                "a patch is one band high, so it lies in one row of layers");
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
  const View view{{static_cast<float>(region.x), static_cast<float>(region.y)},
                  {ratio(width_, region.width), ratio(height_, region.height)},
                  {width_, height_},
                  layers_across_,
                  layer_side};
  device_.write(view_, std::as_bytes(std::span(&view, 1)));
  pass.use(pipeline_, bindings_);
  pass.clip(region);
  pass.draw(3);
}

}  // namespace alluvium::render
