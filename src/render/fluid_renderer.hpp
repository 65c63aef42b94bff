#pragma once

#include <glm/gtc/quaternion.hpp>
#include <map>

#include "gpu/gpu.hpp"
#include "render/whitewater.hpp"

namespace alluvium::render {

/// An eye in the world's frame. Unturned, it looks along −z.
struct Eye {
  fluid::Point position{0};
  glm::dquat orientation{1, 0, 0, 0};
  double field_of_view = 90;  ///< Degrees across the longer side of the picture.

  /// The distance to the picture, in its pixels.
  [[nodiscard]] double focal_length(int width, int height) const {
    return std::max(width, height) / (2 * std::tan(glm::radians(field_of_view) / 2));
  }
};

struct FluidView {
  Eye eye;
  FluidLook look = FluidLook::water;
  gpu::Region canvas;     ///< In the target.
  double resolution = 1;  ///< Pixels that are shaded, for each of the canvas's along a side.
  double line_width = 1;  ///< Pixels. With 0, the tank's edges and axes are not drawn.
  double ago = 0;         ///< Seconds by which to take the particles back along their paths.
};

/// Draws a fluid as spheres, or as water: a surface made on the screen from their depths.
/// Grains have such a surface too.
class FluidRenderer {
 public:
  FluidRenderer(gpu::Device& device, gpu::Format target);

  void show(FluidFrame frame);
  [[nodiscard]] const std::optional<FluidFrame>& frame() const { return frame_; }

  /// Makes the picture. It needs a frame, and must come before the pass that `draw` is given.
  void render(const FluidView& view, int target_width, int target_height);
  void draw(gpu::Pass& pass);

  /// All of that, into a picture of the canvas's size. The format must be `rgba8`.
  [[nodiscard]] Picture photograph(const FluidView& view);

 private:
  struct ForGrains {
    gpu::Pipeline sunward, ground, albedo, loose, silt, shade;
  };

  [[nodiscard]] ForGrains pipelines_for_grains();
  void make_shading();
  void show_obstacles(const FluidFrame& frame);
  void resize(int width, int height, bool has_grains);
  void record(gpu::Encoder& encoder, const FluidView& view, float spacing, float focal_length,
              bool has_dyes, bool has_grains);
  void record_ground(gpu::Encoder& encoder, const ForGrains& pipelines, float blur);
  void splat(gpu::Encoder& encoder, const gpu::Pipeline& pipeline, const char* target,
             const char* section, const char* depth = nullptr);
  void fill(gpu::Encoder& encoder, const gpu::Pipeline& pipeline, const char* target,
            const char* section);
  /// Across and then down, through `spare` and back.
  void smooth(gpu::Encoder& encoder, const gpu::Pipeline& pipeline, const char* name,
              const char* spare, float width);
  [[nodiscard]] const gpu::Texture& texture(const char* name) const {
    return std::get<gpu::Texture>(resources_.at(name));
  }

  gpu::Device& device_;
  gpu::Pipeline spheres_, surface_, thickness_, shadow_, smooth_depth_, blur_, blur_all_, dye_,
      specks_, shade_spheres_, shade_water_, canvas_, lines_;
  std::optional<ForGrains> for_grains_;  ///< Made when they are first needed.
  gpu::Resources resources_;
  Whitewater whitewater_{device_};
  /// One for each sweep of a picture, since all are written before any is drawn.
  std::vector<gpu::Buffer> sweeps_;
  std::size_t next_sweep_ = 0;
  fluid_gpu::ParticleBuffers uploaded_;
  std::vector<fluid::Field> fields_;  ///< Those that are on the GPU.
  std::optional<FluidFrame> frame_;
  std::uint32_t slots_ = 0;
  gpu::Region canvas_region_;
};

}  // namespace alluvium::render
