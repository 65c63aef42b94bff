#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/picture.hpp"
#include "solvers/gpu/particle_buffers.hpp"
#include "tank/world/world.hpp"

namespace alluvium::render {

enum class FluidLook : std::uint8_t { water, speed, pressure, density };

/// In the order of `FluidLook`.
[[nodiscard]] const std::vector<std::string>& look_names();

/// What the colours of the spheres mean.
struct ValueRange {
  static constexpr std::array<Colour, 6> ramp{{{36, 52, 150},
                                               {30, 128, 220},
                                               {40, 200, 190},
                                               {170, 225, 80},
                                               {250, 180, 45},
                                               {225, 55, 40}}};

  double low = 0;
  double high = 1;
  const char* unit = "";
};

/// A moment of a fluid: all that drawing needs, from either back end.
struct FluidFrame {
  /// Particles that are on a GPU stay there.
  explicit FluidFrame(fluid::World& world);

  /// It depends on the scene and not on the moment, so that colours compare across time.
  [[nodiscard]] ValueRange legend(FluidLook look) const;

  fluid::Tank tank;
  fluid::Point first_size;  ///< Of the tank, when the scene began.
  double spacing;
  double rest_density;
  double gravity;
  fluid::Vec3 pull;  ///< Gravity, in the tank's frame.
  double viscosity;
  double time;
  bool has_moved;
  double depth;  ///< About the most that the liquid has.
  std::vector<fluid::Shape> obstacles;
  std::vector<fluid::Obstacle> bodies;
  std::vector<Colour> body_colours;  ///< Glass has no alpha.
  std::vector<fluid::Substance> substances;
  unsigned grains;      ///< A bit for each of those that is drawn as grains.
  int first_substance;  ///< Of the liquids that the scene uses.
  std::optional<fluid::Viewpoint> camera;

  std::optional<fluid_gpu::ParticleBuffers> on_gpu;
  /// Otherwise these, laid out as those buffers are.
  std::vector<fluid::Record> positions;
  std::vector<fluid::Record> velocities;
  std::vector<float> densities;
};

}  // namespace alluvium::render
