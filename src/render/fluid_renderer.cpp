#include "render/fluid_renderer.hpp"

#include <glm/mat3x4.hpp>

#include "core/embedded.hpp"
#include "core/text.hpp"
#include "solvers/gpu/packed_solids.hpp"
#include "solvers/gpu/shaders.hpp"

namespace alluvium {
EmbeddedFiles embedded_view_shaders();
}

namespace alluvium::render {
namespace {

using fluid::Point;
using fluid::Record;
using fluid::Vec3;
using gpu::Format;

constexpr int shadow_side = 512;
constexpr Colour nothing{0, 0, 0, 0};

using Ramp = std::array<Record, ValueRange::ramp.size()>;

/// For each substance, its colour and its opacity; or −1 for that, if it looks like water. Grains
/// have their size there, on the stage.
using Dyes = std::array<Record, fluid::max_substances>;

// clang-format off
#define ALLUVIUM_UNIFORM(X) \
  X(glm::mat3x4, camera)  /* Right, up and forward. */ \
  X(glm::mat3x4, tank) X(Vec3, eye) \
  X(float, focal)  /* In pixels of the picture. */ \
  X(Vec3, tank_centre) X(float, spacing) X(Vec3, tank_half) X(float, floor_height) \
  X(glm::vec2, size) X(float, metre) X(float, ago) \
  X(Record, canvas)  /* Where the picture goes in the target, in pixels. */ \
  X(std::uint32_t, quantity) X(float, low) X(float, high) X(float, foam_speed) \
  X(std::uint32_t, obstacle_count) X(float, line_width) X(Ramp, ramp) \
  X(Dyes, dyes) X(std::uint32_t, has_dyes) X(std::uint32_t, grains)  /* A bit for each. */ \
  X(Record, shade)  /* The dye of the first liquid, which tints the shadow. */
// clang-format on
ALLUVIUM_SHADER_STRUCT(Uniform, ALLUVIUM_UNIFORM);

std::string view_shaders(std::initializer_list<std::string_view> names) {
  return Uniform::wgsl() + joined(embedded_view_shaders(), {"view"}) +
         joined(embedded_view_shaders(), names);
}

Vec3 linear(Colour colour) {
  return glm::pow(Vec3(colour.r, colour.g, colour.b) / 255.0F, Vec3(2.2F));
}

/// One metre, on the stage.
double metre_of(const FluidFrame& frame) { return 2 / glm::length(frame.first_size); }

Uniform describe(const FluidFrame& frame, const FluidView& view, int width, int height) {
  const double metre = metre_of(frame);
  const auto on_stage = [&](const Point& point) {
    return (point - (frame.first_size / 2.0)) * metre;
  };
  glm::dmat3 camera = glm::mat3_cast(view.eye.orientation);
  camera[2] = -camera[2];
  const glm::dmat3 tank = glm::mat3_cast(frame.tank.orientation());
  const Point centre = on_stage(frame.tank.centre());
  const Point half = frame.tank.centre() * metre;
  // The tank stands on its lowest corner.
  const double floor = centre.y - glm::dot(glm::abs(Point(tank[0].y, tank[1].y, tank[2].y)), half);
  const ValueRange legend = frame.legend(view.look);
  const double unit = view.look == FluidLook::speed ? 1 : frame.rest_density;

  Uniform uniform{glm::mat3x4(glm::mat3(camera)),
                  glm::mat3x4(glm::mat3(tank)),
                  on_stage(view.eye.position),
                  static_cast<float>(view.eye.focal_length(width, height)),
                  centre,
                  static_cast<float>(frame.spacing * metre),
                  half,
                  static_cast<float>(floor),
                  glm::vec2(width, height),
                  static_cast<float>(metre),
                  static_cast<float>(view.ago),
                  Record(view.canvas.x, view.canvas.y, view.canvas.width, view.canvas.height),
                  static_cast<std::uint32_t>(view.look),
                  static_cast<float>(legend.low / unit),
                  static_cast<float>(legend.high / unit),
                  static_cast<float>(std::sqrt(frame.gravity / metre)),
                  static_cast<std::uint32_t>(std::min(frame.obstacles.size() + frame.bodies.size(),
                                                      fluid_gpu::max_shapes)),
                  static_cast<float>(view.line_width),
                  {}};
  std::ranges::transform(ValueRange::ramp, uniform.ramp.begin(),
                         [](Colour c) { return Record(c.r, c.g, c.b, c.a) / 255.0F; });
  for (std::size_t k = 0; k < frame.substances.size(); ++k) {
    const fluid::Substance& substance = frame.substances[k];
    uniform.dyes[k] = substance.colour
                          ? Record(linear(*substance.colour), static_cast<float>(substance.opacity))
                          : Record(-1);
    if (substance.grains)
      uniform.dyes[k].w = static_cast<float>(substance.grains->grain_size * metre);
    uniform.has_dyes |= unsigned{substance.colour && !substance.grains};
  }
  uniform.grains = frame.grains;
  uniform.shade = uniform.dyes.at(frame.first_substance);
  return uniform;
}

/// The bodies come first. Fixed boxes are cut to the tank.
std::vector<fluid::Obstacle> drawn_obstacles(const FluidFrame& frame) {
  std::vector<fluid::Obstacle> solids = frame.bodies;
  for (fluid::Shape shape : frame.obstacles) {
    if (auto* box = std::get_if<fluid::Box>(&shape)) *box = fluid::clipped(*box, frame.tank.size());
    if (solids.size() < fluid_gpu::max_shapes) solids.push_back(fluid::Obstacle::of(shape));
  }
  return solids;
}

}  // namespace

FluidRenderer::FluidRenderer(gpu::Device& device, Format target) : device_(device) {
  using gpu::Blend;
  const std::string splats =
      joined(embedded_fluid_shaders(), {"substances"}) + view_shaders({"splats"});
  const std::string filters = view_shaders({"filters"});
  const std::string overlay = view_shaders({"overlay"});
  spheres_ = device.make_pipeline(
      {splats, "sphere_vertex", "sphere_fragment", Format::rgba16_float, Blend::none, true});
  surface_ = device.make_pipeline(
      {splats, "surface_vertex", "surface_fragment", Format::r32_float, Blend::none, true});
  thickness_ = device.make_pipeline(
      {splats, "thickness_vertex", "thickness_fragment", Format::rgba16_float, Blend::add});
  dye_ = device.make_pipeline(
      {splats, "thickness_vertex", "dye_fragment", Format::rgba16_float, Blend::add});
  specks_ = device.make_pipeline(
      {splats, "speck_vertex", "speck_fragment", Format::rgba16_float, Blend::add});
  shadow_ = device.make_pipeline(
      {splats, "shadow_vertex", "shadow_fragment", Format::rg16_float, Blend::add});
  smooth_depth_ =
      device.make_pipeline({filters, "whole_screen", "smooth_depth", Format::r32_float});
  blur_ = device.make_pipeline({filters, "whole_screen", "blur", Format::rg16_float});
  blur_all_ = device.make_pipeline({filters, "whole_screen", "blur", Format::rgba16_float});
  make_shading();
  canvas_ = device.make_pipeline({overlay, "canvas_vertex", "canvas_fragment", target});
  lines_ = device.make_pipeline({overlay, "line_vertex", "line_fragment", target, Blend::alpha});

  const auto uniform = [&](std::size_t size) {
    return device.make_buffer(gpu::BufferUse::uniform, size);
  };
  resources_ = {{"view", uniform(sizeof(Uniform))},
                {"whole", uniform(sizeof(Record))},
                {"obstacles", uniform(fluid_gpu::max_shapes * sizeof(fluid_gpu::Solid))},
                {"field_nodes", fluid_gpu::field_texture(device, {})},
                {"bilinear", device.make_sampler()}};
  for (const char* name : {"shadow", "spare shadow"})
    resources_[name] = device.make_texture({.width = shadow_side,
                                            .height = shadow_side,
                                            .format = Format::rg16_float,
                                            .target = true});
}

FluidRenderer::ForGrains FluidRenderer::pipelines_for_grains() {
  using gpu::Blend;
  const std::string splats =
      joined(embedded_fluid_shaders(), {"substances"}) + view_shaders({"splats", "grains"});
  const std::string shading =
      fluid_gpu::field_shader(!fields_.empty()) + view_shaders({"scenery", "shading", "ground"});
  return {device_.make_pipeline(
              {splats, "sunward_vertex", "sunward_fragment", Format::r32_float, Blend::none, true}),
          device_.make_pipeline(
              {splats, "ground_vertex", "surface_fragment", Format::r32_float, Blend::none, true}),
          device_.make_pipeline(
              {splats, "albedo_vertex", "albedo_fragment", Format::rgba16_float, Blend::add}),
          device_.make_pipeline(
              {splats, "loose_vertex", "loose_fragment", Format::rgba16_float, Blend::none, true}),
          device_.make_pipeline(
              {splats, "silt_vertex", "silt_fragment", Format::rgba16_float, Blend::add}),
          device_.make_pipeline({shading, "whole_screen", "shade_ground", Format::rgba16_float})};
}

/// With no fields to draw, the compiler drops all that concerns them.
void FluidRenderer::make_shading() {
  for_grains_.reset();
  const std::string shading =
      fluid_gpu::field_shader(!fields_.empty()) + view_shaders({"scenery", "shading"});
  whitewater_.use(fluid_gpu::field_shader(!fields_.empty()) + Whitewater::prelude() +
                  joined(embedded_fluid_shaders(), {"substances"}) +
                  view_shaders({"scenery", "whitewater"}));
  shade_spheres_ =
      device_.make_pipeline({shading, "whole_screen", "shade_spheres", Format::rgba16_float});
  shade_water_ =
      device_.make_pipeline({shading, "whole_screen", "shade_water", Format::rgba16_float});
}

void FluidRenderer::resize(int width, int height, bool has_grains) {
  const auto make_sized = [&](const char* name, Format format, int across, int down) {
    if (resources_.contains(name) && texture(name).def.width == across &&
        texture(name).def.height == down)
      return;
    resources_[name] =
        device_.make_texture({.width = across, .height = down, .format = format, .target = true});
  };
  const auto make = [&](const char* name, Format format, int divisor = 1) {
    make_sized(name, format, divide_up(width, divisor), divide_up(height, divisor));
  };
  // Without grains these must still be bound, but a pixel will do.
  const int for_grains = has_grains ? 1 : std::max(width, height);
  make("ground", Format::r32_float, for_grains);
  make("albedo", Format::rgba16_float, for_grains);
  make("lit_ground", Format::rgba16_float, for_grains);
  make("silt", Format::rgba16_float, 2 * for_grains);
  const int side = has_grains ? 2 * shadow_side : 1;
  make_sized("sunward", Format::r32_float, side, side);
  make_sized("sunward depth", Format::depth, side, side);
  make("picture", Format::rgba16_float);
  make("spheres", Format::rgba16_float);
  make("white", Format::rgba16_float);
  make("depth", Format::depth);
  make("surface", Format::r32_float);
  make("spare surface", Format::r32_float);
  for (const char* name : {"thickness", "dye", "spare thickness"})
    make(name, Format::rgba16_float, 2);
}

void FluidRenderer::show_obstacles(const FluidFrame& frame) {
  const std::vector<fluid::Obstacle> solids = drawn_obstacles(frame);
  const auto metre = static_cast<float>(metre_of(frame));
  std::vector<fluid_gpu::Solid> staged = fluid_gpu::packed(solids);
  for (std::size_t k = 0; k < staged.size(); ++k) {
    fluid_gpu::Solid& solid = staged[k];
    solid.colour = linear(k < frame.bodies.size() ? frame.body_colours[k] : fluid::obstacle_colour);
    solid.is_glass = unsigned{k < frame.bodies.size() && frame.body_colours[k].a == 0};
    solid.centre = metre * (solid.centre - Vec3(frame.tank.centre()));
    solid.radius *= metre;
    solid.half *= metre;
  }
  device_.write(std::get<gpu::Buffer>(resources_.at("obstacles")),
                std::as_bytes(std::span(staged)));

  std::vector<fluid::Field> fields;
  for (const fluid::Obstacle& solid : solids) {
    if (solid.field) fields.push_back(solid.field);
  }
  if (fields == fields_) return;
  resources_["field_nodes"] = fluid_gpu::field_texture(device_, solids);
  fields_ = std::move(fields);
  make_shading();
}

void FluidRenderer::show(FluidFrame frame) {
  if (!frame.on_gpu) {
    const auto upload = [&](gpu::Buffer& buffer, const auto& items) {
      const auto bytes = std::as_bytes(std::span(items));
      if (!buffer.native || buffer.size < bytes.size())
        buffer = device_.make_buffer(
            gpu::BufferUse::storage,
            std::max(bytes.size(), std::min((2 * buffer.size) + 4096, device_.largest_buffer())));
      device_.write(buffer, bytes);
    };
    upload(uploaded_.positions, frame.positions);
    upload(uploaded_.velocities, frame.velocities);
    upload(uploaded_.densities, frame.densities);
    uploaded_.slots = static_cast<std::uint32_t>(frame.positions.size());
  }
  const fluid_gpu::ParticleBuffers buffers = frame.on_gpu.value_or(uploaded_);
  resources_["positions"] = buffers.positions;
  resources_["velocities"] = buffers.velocities;
  resources_["densities"] = buffers.densities;
  slots_ = buffers.slots;
  show_obstacles(frame);
  frame_ = std::move(frame);
}

void FluidRenderer::splat(gpu::Encoder& encoder, const gpu::Pipeline& pipeline, const char* target,
                          const char* section, const char* depth) {
  encoder.render(texture(target), nothing,
                 [&](gpu::Pass& pass) {
                   pass.use(device_.stage(pipeline, resources_));
                   pass.draw(static_cast<int>(6 * slots_));
                 },
                 {depth != nullptr ? &texture(depth) : nullptr, section});
}

void FluidRenderer::fill(gpu::Encoder& encoder, const gpu::Pipeline& pipeline, const char* target,
                         const char* section) {
  encoder.render(texture(target), nothing,
                 [&](gpu::Pass& pass) {
                   pass.use(device_.stage(pipeline, resources_));
                   pass.draw(3);
                 },
                 {.section = section});
}

void FluidRenderer::smooth(gpu::Encoder& encoder, const gpu::Pipeline& pipeline, const char* name,
                           const char* spare, float width) {
  for (const bool across : {true, false}) {
    if (next_sweep_ == sweeps_.size())
      sweeps_.push_back(device_.make_buffer(gpu::BufferUse::uniform, sizeof(Record)));
    const gpu::Buffer& sweep = sweeps_[next_sweep_++];
    device_.write_value(sweep, Record(across, !across, width, 0));
    resources_["sweep"] = sweep;
    resources_["source"] = texture(across ? name : spare);
    fill(encoder, pipeline, across ? spare : name, "draw: smoothing");
  }
}

void FluidRenderer::render(const FluidView& view, int target_width, int target_height) {
  if (!frame_) return;
  const auto scaled = [&](int pixels) {
    return std::max(static_cast<int>(pixels * view.resolution), 1);
  };
  const int width = scaled(view.canvas.width);
  const int height = scaled(view.canvas.height);
  const Uniform uniform = describe(*frame_, view, width, height);
  resize(width, height, uniform.grains != 0);
  canvas_region_ = view.canvas;
  device_.write_value(std::get<gpu::Buffer>(resources_.at("view")), uniform);
  device_.write_value(std::get<gpu::Buffer>(resources_.at("whole")),
                      Record(target_width, target_height, 0, 0));
  device_.render([&](gpu::Encoder& encoder) {
    record(encoder, view, uniform.spacing, uniform.focal, uniform.has_dyes != 0,
           uniform.grains != 0);
  });
}

void FluidRenderer::record_ground(gpu::Encoder& encoder, const ForGrains& pipelines, float blur) {
  splat(encoder, pipelines.ground, "ground", "draw: grains", "depth");
  for (const float spacings : {1.7F, 0.7F})
    smooth(encoder, smooth_depth_, "ground", "spare surface", spacings);
  splat(encoder, pipelines.albedo, "albedo", "draw: grains");
  splat(encoder, pipelines.loose, "spheres", "draw: grains", "depth");
  splat(encoder, pipelines.silt, "silt", "draw: grains");
  smooth(encoder, blur_all_, "silt", "spare thickness", blur);
  std::swap(resources_["ground"], resources_["surface"]);
  fill(encoder, pipelines.shade, "lit_ground", "draw: shading");
  std::swap(resources_["ground"], resources_["surface"]);
}

void FluidRenderer::record(gpu::Encoder& encoder, const FluidView& view, float spacing,
                           float focal_length, bool has_dyes, bool has_grains) {
  next_sweep_ = 0;
  splat(encoder, shadow_, "shadow", "draw: shadow");
  smooth(encoder, blur_, "shadow", "spare shadow", std::max(0.5F * spacing * shadow_side, 3.0F));
  if (has_grains) {
    if (!for_grains_) for_grains_ = pipelines_for_grains();
    splat(encoder, for_grains_->sunward, "sunward", "draw: shadow", "sunward depth");
  } else {
    for_grains_.reset();
  }
  if (view.look != FluidLook::water) {
    splat(encoder, spheres_, "spheres", "draw: depth", "depth");
    fill(encoder, shade_spheres_, "picture", "draw: shading");
    return;
  }
  const float blur = std::clamp(0.3F * spacing * focal_length, 1.0F, 8.0F);
  if (for_grains_) record_ground(encoder, *for_grains_, blur);
  splat(encoder, surface_, "surface", "draw: depth", "depth");
  // Each round hides the streaks of the one before.
  for (const float spacings : {2.2F, 1.3F, 0.5F})
    smooth(encoder, smooth_depth_, "surface", "spare surface", spacings);
  splat(encoder, thickness_, "thickness", "draw: thickness");
  smooth(encoder, blur_all_, "thickness", "spare thickness", blur);
  if (has_dyes) {
    splat(encoder, dye_, "dye", "draw: thickness");
    smooth(encoder, blur_all_, "dye", "spare thickness", blur);
  }
  if (frame_) whitewater_.follow(encoder, resources_, *frame_, slots_, frame_->time - view.ago);
  encoder.render(texture("white"), nothing,
                 [&](gpu::Pass& pass) {
                   pass.use(device_.stage(specks_, resources_));
                   pass.draw(static_cast<int>(3 * whitewater_.count()));
                 },
                 {.section = "draw: whitewater"});
  fill(encoder, shade_water_, "picture", "draw: shading");
}

void FluidRenderer::draw(gpu::Pass& pass) {
  if (!resources_.contains("picture")) return;
  constexpr int lines = 15;
  pass.clip(canvas_region_);
  pass.use(device_.stage(canvas_, resources_));
  pass.draw(6);
  pass.use(device_.stage(lines_, resources_));
  pass.draw(6 * lines);
}

Picture FluidRenderer::photograph(const FluidView& view) {
  const gpu::Texture target = device_.make_texture(
      {.width = view.canvas.width, .height = view.canvas.height, .target = true});
  render(view, view.canvas.width, view.canvas.height);
  device_.render(target, {}, [&](gpu::Pass& pass) { draw(pass); }, {.section = "draw: overlay"});
  return device_.read(target);
}

}  // namespace alluvium::render
