#include "render/sand_renderer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/embedded.hpp"
#include "gpu/prelude.hpp"

namespace alluvium {
EmbeddedFiles embedded_sand_shader();
}

namespace alluvium::render {
namespace {

/// A world may be wider than the 8192 texels that WebGPU promises, so it is cut into square layers.
constexpr int layer_side = 2048;
/// Texels.
constexpr int glow_side = 256;
/// Cells beyond the canvas whose glow reaches into it.
constexpr int glow_reach = 24;

// clang-format off
#define ALLUVIUM_SAND_UNIFORMS(X) \
  X(glm::vec2, origin)  /* The pixel of the world's top left corner. */ \
  X(glm::vec2, target_size)  /* Pixels. */ \
  X(glm::uvec2, size) X(glm::vec2, glow_origin) X(float, glow_texel)  /* Cells. */ \
  X(float, glow_strength) \
  X(float, scale)  /* Pixels for each cell. */ \
  X(float, phase) X(std::uint32_t, lens) X(std::uint32_t, glides) \
  X(float, arrow_spacing)  /* Pixels. */
// clang-format on
ALLUVIUM_SHADER_STRUCT(SandUniforms, ALLUVIUM_SAND_UNIFORMS);

gpu::Texture texture_of(gpu::Device& device, const Picture& picture) {
  gpu::Texture texture = device.make_texture({picture.width, picture.height});
  device.write(texture, picture);
  return texture;
}

/// Between colours that stand at rising values.
Colour colour_among(std::span<const std::pair<int, Colour>> stops, int value) {
  value = std::clamp(value, stops.front().first, stops.back().first);
  std::size_t i = 1;
  while (stops[i].first < value) ++i;
  const auto [low, from] = stops[i - 1];
  const auto [high, to] = stops[i];
  return along(std::array{from, to}, static_cast<double>(value - low) / (high - low));
}

}  // namespace

SandView fitted_view(const sand::WorldDef& world, gpu::Region canvas) {
  const double scale = std::min(canvas.width / static_cast<double>(world.width),
                                canvas.height / static_cast<double>(world.height));
  return {canvas, canvas.x + std::round((canvas.width - (scale * world.width)) / 2),
          canvas.y + std::round((canvas.height - (scale * world.height)) / 2), scale};
}

Colour heat_colour(int heat) {
  // Most of what matters happens below 60, so the colours change fastest there.
  constexpr auto stops = std::to_array<std::pair<int, Colour>>({{0, {120, 215, 255}},
                                                                {10, {24, 84, 190}},
                                                                {sand::ambient_heat, {0, 0, 0}},
                                                                {30, {62, 16, 110}},
                                                                {60, {160, 36, 112}},
                                                                {120, {232, 84, 48}},
                                                                {190, {252, 178, 36}},
                                                                {sand::max_heat, {255, 250, 205}}});
  return colour_among(stops, heat);
}

Colour pressure_colour(int level) {
  // Pools mostly stay below level 70. None is so light that a white arrow would be lost on it.
  constexpr auto stops =
      std::to_array<std::pair<int, Colour>>({{sand::lowest_pressure_level, {240, 150, 240}},
                                             {-50, {170, 50, 190}},
                                             {-10, {72, 16, 96}},
                                             {0, {0, 0, 0}},
                                             {6, {8, 36, 104}},
                                             {25, {8, 100, 168}},
                                             {50, {16, 156, 140}},
                                             {72, {130, 180, 56}},
                                             {100, {236, 160, 32}},
                                             {sand::highest_pressure_level, {232, 40, 40}}});
  return colour_among(stops, level);
}

SandRenderer::SandRenderer(gpu::Device& device, gpu::Format target, const sand::WorldDef& world)
    : device_(device),
      view_(device.make_buffer(gpu::BufferUse::uniform, sizeof(SandUniforms))),
      map_view_(device.make_buffer(gpu::BufferUse::uniform, sizeof(SandUniforms))) {
  const std::string wgsl = gpu::constant("layer_side", layer_side) +
                           gpu::constant("glow_side", float{glow_side}) +
                           gpu::constant("chunk_size", sand::chunk_size) +
                           gpu::constant("speed_scale", float{sand::Arrow::speed_scale}) +
                           SandUniforms::wgsl() + joined(embedded_sand_shader(), {"sand"});
  gather_ = device.make_pipeline({wgsl, "cover", "gather_glow"});
  blur_across_ = device.make_pipeline({wgsl, "cover", "blur_across"});
  blur_down_ = device.make_pipeline({wgsl, "cover", "blur_down"});
  whole_cells_ = device.make_pipeline({wgsl, "cover", "whole_cells", target});
  blended_cells_ = device.make_pipeline({wgsl, "cover", "blended_cells", target});
  gliders_ = device.make_pipeline({wgsl, "place_glider", "shade_glider", target});
  chunks_ = device.make_pipeline({wgsl, "cover", "mark_chunks", target, gpu::Blend::alpha});
  flow_ = device.make_pipeline({wgsl, "place_arrow", "shade_arrow", target, gpu::Blend::alpha});

  Picture ramp(256, 2);
  for (int heat = 0; heat <= sand::max_heat; ++heat)
    ramp.at((heat - sand::ambient_heat) & 255, 0) = heat_colour(heat);
  for (int level = sand::lowest_pressure_level; level <= sand::highest_pressure_level; ++level)
    ramp.at(level & 255, 1) = pressure_colour(level);
  const gpu::TextureDef glow{.width = glow_side, .height = glow_side, .target = true};
  resources_ = {{"view", view_},
                {"lens_colours", texture_of(device, ramp)},
                {"glow", device.make_texture(glow)},
                {"half_blurred", device.make_texture(glow)},
                {"filtering", device.make_sampler()},
                {"glides", gpu::Buffer()},
                {"awake", gpu::Buffer()},
                {"arrows", gpu::Buffer()}};
  reset(world);
}

void SandRenderer::reset(const sand::WorldDef& world) {
  resources_["looks"] = device_.make_texture(
      {.width = std::min(world.width, layer_side),
       .height = std::min(world.height, layer_side),
       .format = gpu::Format::rg8_uint,
       .layers = divide_up(world.width, layer_side) * divide_up(world.height, layer_side)});
  resources_["palette"] = texture_of(device_, sand::Palette(*world.materials).table());
  width_ = world.width;
  height_ = world.height;
  glides_ = 0;
  arrows_ = 0;
  awake_ = {};
  glow_stale_ = true;
}

void SandRenderer::upload(std::span<const sand::Patch> patches, sand::Lens lens) {
  static_assert(layer_side % sand::chunk_size == 0,
                "a patch is one band high, so it lies in one row of layers");
  lens_ = lens;
  glow_stale_ |= !patches.empty();
  for (const sand::Patch& patch : patches) {
    const auto looks = std::span(patch.looks.pixels);
    uploaded_bytes_ += looks.size_bytes();
    const int end = patch.x + patch.looks.width;
    for (int x = patch.x; x < end;) {
      const int width = std::min(end - x, layer_side - (x % layer_side));
      device_.write(
          texture("looks"), {x % layer_side, patch.y % layer_side, width, patch.looks.height},
          ((patch.y / layer_side) * divide_up(width_, layer_side)) + (x / layer_side),
          std::as_bytes(looks.subspan(x - patch.x)), sizeof(sand::Look) * patch.looks.width);
      x += width;
    }
  }
}

void SandRenderer::fill_storage(const char* name, std::span<const std::byte> bytes) {
  auto& buffer = std::get<gpu::Buffer>(resources_.at(name));
  if (buffer.size < bytes.size())
    buffer = device_.make_buffer(gpu::BufferUse::storage, 2 * bytes.size());
  device_.write(buffer, bytes);
  uploaded_bytes_ += bytes.size();
}

void SandRenderer::set_glides(std::span<const sand::Glide> glides) {
  static_assert(sizeof(sand::Glide) == 8);
  glides_ = static_cast<int>(glides.size());
  fill_storage("glides", std::as_bytes(glides));
}

void SandRenderer::set_arrows(std::span<const sand::Arrow> arrows, int spacing) {
  static_assert(sizeof(sand::Arrow) == 8);
  arrows_ = static_cast<int>(arrows.size());
  arrow_spacing_ = spacing;
  fill_storage("arrows", std::as_bytes(arrows));
}

void SandRenderer::set_awake(const Raster<std::uint8_t>& chunks) {
  if (chunks == awake_) return;
  awake_ = chunks;
  std::vector<std::uint32_t> bits((chunks.pixels.size() + 31) / 32);
  for (std::size_t i = 0; i < chunks.pixels.size(); ++i)
    bits[i / 32] |= std::uint32_t{chunks.pixels[i]} << (i % 32);
  fill_storage("awake", std::as_bytes(std::span(bits)));
}

SandRenderer::GlowArea SandRenderer::glow_area(const SandView& view) const {
  const auto cells = [&](double pixels) { return static_cast<int>(pixels / view.scale); };
  const sand::Rect seen = sand::intersection(
      {cells(view.canvas.x - view.x) - glow_reach, cells(view.canvas.y - view.y) - glow_reach,
       cells(view.canvas.width) + (2 * glow_reach), cells(view.canvas.height) + (2 * glow_reach)},
      {0, 0, width_, height_});
  int texel = 2;
  while (std::max(seen.width, seen.height) > (glow_side - 2) * texel) texel *= 2;
  // Texels keep their places in the world, so that the glow does not shimmer in a pan.
  const int x = seen.x / texel * texel;
  const int y = seen.y / texel * texel;
  return {{x, y, seen.x + seen.width - x, seen.y + seen.height - y}, texel};
}

void SandRenderer::render_glow() {
  device_.render([&](gpu::Encoder& encoder) {
    const auto fill = [&](const char* target, const gpu::Pipeline& pipeline) {
      encoder.render(texture(target), {}, [&](gpu::Pass& pass) {
        pass.use(device_.stage(pipeline, resources_));
        pass.clip(
            {0, 0, (glow_.cells.width / glow_.texel) + 2, (glow_.cells.height / glow_.texel) + 2});
        pass.draw(3);
      });
    };
    fill("glow", gather_);
    fill("half_blurred", blur_across_);
    fill("glow", blur_down_);
  });
}

void SandRenderer::draw_cells(gpu::Pass& pass, const SandView& view, const gpu::Buffer& buffer) {
  const auto real = [](auto value) { return static_cast<float>(value); };
  const bool glows = view.glow && lens_ == sand::Lens::colour;
  device_.write_value(buffer, SandUniforms{{real(view.x), real(view.y)},
                                           {real(pass.target().width), real(pass.target().height)},
                                           glm::uvec2(width_, height_),
                                           {real(glow_.cells.x), real(glow_.cells.y)},
                                           real(glow_.texel),
                                           glows ? 1.0F : 0.0F,
                                           real(view.scale),
                                           real(view.phase),
                                           static_cast<std::uint32_t>(lens_),
                                           static_cast<std::uint32_t>(glides_),
                                           real(arrow_spacing_ * view.scale)});
  resources_["view"] = buffer;
  // These passes are submitted now, and so run before the one that is still being recorded.
  if (glows && std::exchange(glow_stale_, false)) render_glow();

  const auto pixel = [](double value) { return static_cast<int>(std::lround(value)); };
  const sand::Rect shown =
      sand::intersection({pixel(view.x), pixel(view.y), std::max(pixel(width_ * view.scale), 1),
                          std::max(pixel(height_ * view.scale), 1)},
                         {view.canvas.x, view.canvas.y, view.canvas.width, view.canvas.height});
  pass.use(device_.stage(view.scale == std::floor(view.scale) ? whole_cells_ : blended_cells_,
                         resources_));
  pass.clip({shown.x, shown.y, shown.width, shown.height});
  pass.draw(3);
}

void SandRenderer::draw(gpu::Pass& pass, const SandView& view) {
  const GlowArea area = glow_area(view);
  glow_stale_ |= std::exchange(glow_, area) != area;
  draw_cells(pass, view, view_);
  if (view.phase > 0 && glides_ > 0) {
    pass.use(device_.stage(gliders_, resources_));
    pass.draw(12 * glides_);
  }
  if (arrows_ > 0) {
    pass.use(device_.stage(flow_, resources_));
    pass.draw(6 * arrows_);
  }
  if (!awake_.pixels.empty()) {
    pass.use(device_.stage(chunks_, resources_));
    pass.draw(3);
  }
  if (view.map) {
    SandView map = fitted_view({.width = width_, .height = height_}, *view.map);
    map.glow = false;
    draw_cells(pass, map, map_view_);
  }
}

}  // namespace alluvium::render
