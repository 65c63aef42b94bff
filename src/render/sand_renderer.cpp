#include "render/sand_renderer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/embedded.hpp"
#include "gpu/prelude.hpp"
#include "render/sand_noise.hpp"
#include "render/sand_optics.hpp"

namespace alluvium {
EmbeddedFiles embedded_sand_shaders();
}

namespace alluvium::render {
namespace {

/// A world may be wider than the 8192 texels that WebGPU promises, so it is cut into square layers.
constexpr int layer_side = 2048;
/// After so many ticks, all the noise is back where it started.
constexpr int noise_ticks = 8192;

// clang-format off
#define ALLUVIUM_SAND_UNIFORMS(X) \
  X(glm::vec2, origin)  /* The pixel of the world's top left corner. */ \
  X(glm::vec2, target_size)  /* Pixels. */ \
  X(glm::uvec2, size)  /* Cells, as are the three of `SandFields::Area`. */ \
  X(glm::vec2, area_origin) X(glm::vec2, area_size) X(float, area_texel) \
  X(float, glow)  /* 0 or 1. */ \
  X(float, cycle)  /* From 0 to 1, in `noise_ticks`. */ \
  X(float, scale)  /* Pixels for each cell. */ \
  X(float, phase) X(std::uint32_t, lens) X(std::uint32_t, glides) \
  X(float, arrow_spacing)  /* Pixels. */
// clang-format on
ALLUVIUM_SHADER_STRUCT(SandUniforms, ALLUVIUM_SAND_UNIFORMS);

std::string sand_wgsl() {
  return gpu::constant("layer_side", layer_side) + gpu::constant("chunk_size", sand::chunk_size) +
         gpu::constant("churn_shift", sand::churn_shift) +
         gpu::constant("shade_count", sand::shade_count) +
         gpu::constant("speed_scale", float{sand::Arrow::speed_scale}) +
         gpu::constant("noise_side", float{noise_side}) +
         gpu::constant("light_reach", float{SandFields::light_reach}) + SandUniforms::wgsl() +
         joined(embedded_sand_shaders(), {"cells", "marks", "fields", "light", "studio"});
}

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
      target_(target),
      wgsl_(sand_wgsl()),
      plain_(make_painter(SandLook::plain)),
      chunks_(device.make_pipeline({wgsl_, "cover", "mark_chunks", target, gpu::Blend::alpha})),
      flow_(device.make_pipeline({wgsl_, "place_arrow", "shade_arrow", target, gpu::Blend::alpha})),
      view_(device.make_buffer(gpu::BufferUse::uniform, sizeof(SandUniforms))),
      map_view_(device.make_buffer(gpu::BufferUse::uniform, sizeof(SandUniforms))) {
  Picture ramp(256, 2);
  for (int heat = 0; heat <= sand::max_heat; ++heat)
    ramp.at((heat - sand::ambient_heat) & 255, 0) = heat_colour(heat);
  for (int level = sand::lowest_pressure_level; level <= sand::highest_pressure_level; ++level)
    ramp.at(level & 255, 1) = pressure_colour(level);
  resources_ = {{"view", view_},
                {"lens_colours", texture_of(device, ramp)},
                {"filtering", device.make_sampler()},
                {"glides", gpu::Buffer()},
                {"awake", gpu::Buffer()},
                {"arrows", gpu::Buffer()}};
  reset(world);
}

SandRenderer::Painter SandRenderer::make_painter(SandLook look) const {
  const auto pipeline = [&](const char* vertex, const char* fragment) {
    const std::string name = sand_look_names()[static_cast<std::size_t>(look)] + fragment;
    return device_.make_pipeline({wgsl_, vertex, name, target_});
  };
  return {pipeline("cover", "_whole_cells"), pipeline("cover", "_blended_cells"),
          pipeline("place_glider", "_glider")};
}

void SandRenderer::reset(const sand::WorldDef& world) {
  resources_["looks"] = device_.make_texture(
      {.width = std::min(world.width, layer_side),
       .height = std::min(world.height, layer_side),
       .format = gpu::Format::rg8_uint,
       .layers = divide_up(world.width, layer_side) * divide_up(world.height, layer_side)});
  const sand::Palette palette(*world.materials);
  resources_["palette"] = texture_of(device_, palette.table());
  resources_["optics"] = texture_of(device_, optics_table(*world.materials, palette));
  width_ = world.width;
  height_ = world.height;
  glides_ = 0;
  arrows_ = 0;
  awake_ = {};
  if (fields_) fields_->forget();
}

void SandRenderer::upload(std::span<const sand::Patch> patches, sand::Lens lens) {
  static_assert(layer_side % sand::chunk_size == 0,
                "a patch is one band high, so it lies in one row of layers");
  lens_ = lens;
  if (fields_ && !patches.empty()) fields_->forget();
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

const SandRenderer::Painter& SandRenderer::draw_cells(gpu::Pass& pass, const SandView& view,
                                                      const gpu::Buffer& buffer) {
  const auto real = [](auto value) { return static_cast<float>(value); };
  const SandFields::Area area = SandFields::area_for(view, width_, height_);
  const double ticks = static_cast<double>(view.tick % noise_ticks) + view.phase;
  device_.write_value(buffer, SandUniforms{{real(view.x), real(view.y)},
                                           {real(pass.target().width), real(pass.target().height)},
                                           glm::uvec2(width_, height_),
                                           {real(area.cells.x), real(area.cells.y)},
                                           {real(area.cells.width), real(area.cells.height)},
                                           real(area.texel),
                                           real(view.glow),
                                           real(ticks / noise_ticks),
                                           real(view.scale),
                                           real(view.phase),
                                           static_cast<std::uint32_t>(lens_),
                                           static_cast<std::uint32_t>(glides_),
                                           real(arrow_spacing_ * view.scale)});
  resources_["view"] = buffer;
  const Painter* painter = &plain_;
  if (view.look == SandLook::studio && lens_ == sand::Lens::colour) {
    if (!fields_) resources_["noise"] = texture_of(device_, noise_picture());
    painter = studio_ ? &*studio_ : &studio_.emplace(make_painter(SandLook::studio));
    // These passes are submitted now, and so run before the one that is still being recorded.
    (fields_ ? *fields_ : fields_.emplace(device_, wgsl_)).update(area, view.glow, resources_);
  }

  const auto pixel = [](double value) { return static_cast<int>(std::lround(value)); };
  const sand::Rect shown =
      sand::intersection({pixel(view.x), pixel(view.y), std::max(pixel(width_ * view.scale), 1),
                          std::max(pixel(height_ * view.scale), 1)},
                         {view.canvas.x, view.canvas.y, view.canvas.width, view.canvas.height});
  pass.use(device_.stage(
      view.scale == std::floor(view.scale) ? painter->whole_cells : painter->blended_cells,
      resources_));
  pass.clip({shown.x, shown.y, shown.width, shown.height});
  pass.draw(3);
  return *painter;
}

void SandRenderer::draw(gpu::Pass& pass, const SandView& view) {
  const Painter& painter = draw_cells(pass, view, view_);
  if (view.phase > 0 && glides_ > 0) {
    pass.use(device_.stage(painter.gliders, resources_));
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
  if (view.map)
    draw_cells(pass, fitted_view({.width = width_, .height = height_}, *view.map), map_view_);
}

}  // namespace alluvium::render
