#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <numbers>
#include <string>
#include <vector>

#include "core/thread_pool.hpp"
#include "tank/bodies/body.hpp"
#include "tank/geometry/checks.hpp"
#include "tank/scene/mixture.hpp"

// Units are SI, and y points up. All but gravity is in the tank's frame, in which the tank spans
// 0 to its size.

namespace alluvium::fluid {

inline constexpr std::int64_t max_particles = 20'000'000;
inline constexpr double min_spacing = 1e-5;
inline constexpr double max_spacing = 1e3;
/// Beyond this, single precision could no longer place a particle to a hundredth of a spacing.
inline constexpr double max_spacings_a_side = 65536;

struct TankDef {
  Point size{2, 1, 1};
  Point rotation{0};         ///< Degrees about the world's x, then y, then z, around its centre.
  Point sway{0};             ///< Degrees by which it rocks to each side, about its own axes.
  double sway_period = 2;    ///< Seconds.
  bool is_periodic = false;  ///< Liquid that leaves by one end along x comes in at the other.
};

/// Or a body of grains, if its substance has those.
struct Liquid {
  Shape shape;
  Point velocity{0};
  std::string place;  ///< Where it was written, for messages.
  std::uint8_t substance = 0;
};

/// The way of a nozzle's width, for a jet of length 1: level, or along x if the jet is upright.
[[nodiscard]] inline Point across_jet(const Point& ahead) {
  return glm::normalize(
      glm::cross(ahead, std::abs(ahead.y) < 0.9 ? Point(0, 1, 0) : Point(0, 0, 1)));
}

/// A nozzle that faces along its velocity.
struct Emitter {
  Point position{0};
  double radius = 0;
  Point velocity{0};
  double start = 0;
  double until = std::numeric_limits<double>::infinity();
  Motion motion;
  std::uint8_t substance = 0;
  /// The width and height of a rectangular one, which has no radius.
  glm::dvec2 size{0};
  std::uint32_t id = 0;  ///< Its handle in the library; 0 until that has given it one.

  [[nodiscard]] bool is_round() const { return size.x == 0; }
  [[nodiscard]] double area() const {
    return is_round() ? std::numbers::pi * radius * radius : size.x * size.y;
  }
};

struct Probe {
  enum class Kind : std::uint8_t { pressure, height, front, velocity, flow, place, force };

  std::string name;
  Kind kind = Kind::pressure;
  Point position{0};       ///< For a height, only x and z count.
  int axis = 0;            ///< Of all but a pressure and a height.
  int direction = 1;       ///< 1 or -1.
  Point size{0};           ///< Of the rectangle that a flow goes through, from `position`.
  int body = 0;            ///< Whose place or force it is.
  bool of_grains = false;  ///< And not of liquid.

  [[nodiscard]] const char* unit() const {
    return std::array{"Pa", "m", "m", "m/s", "m³/s", "m", "N"}[static_cast<std::size_t>(kind)];
  }
};

/// How the scene is to be seen, in the world's frame. It changes no result.
struct Viewpoint {
  Point position{0, 0, 1};
  Point target{0};
  double field_of_view = 50;  ///< Degrees across the longer side of the picture.
  bool outline = true;        ///< Pictures show the tank's edges and axes.
};

struct Snapshot;

/// How a world starts.
struct Scene {
  std::string about;
  std::string spacing_place;  ///< Where the spacing was written, for messages.
  SolverKind solver = SolverKind::dfsph;
  double spacing = 0.025;
  std::uint64_t seed = 1;
  std::int64_t particle_limit = max_particles;  ///< Emitters pause at this count.
  Settings settings;
  TankDef tank;
  std::vector<Substance> substances = std::vector<Substance>(1);  ///< The first says nothing.
  std::vector<Liquid> liquids;
  std::vector<Shape> obstacles;
  std::vector<BodyDef> bodies;  ///< With the obstacles that move, are turned, or have a name.
  std::vector<Emitter> emitters;
  std::uint32_t last_handle = 0;
  std::vector<Shape> drains;  ///< Boxes and spheres.
  std::vector<Probe> probes;
  std::optional<Viewpoint> camera;
  std::vector<std::string> meshes;  ///< The files that its fields were made from.
  std::shared_ptr<const Snapshot>
      saved;  ///< The world goes on from here, and is not filled afresh.

  /// A bit for each substance that a liquid or an emitter is of; or else for the first.
  [[nodiscard]] unsigned used_substances() const {
    unsigned used = 0;
    for (const Liquid& liquid : liquids) used |= 1U << liquid.substance;
    for (const Emitter& emitter : emitters) used |= 1U << emitter.substance;
    return std::max(used, 1U);
  }
  [[nodiscard]] std::uint8_t first_liquid() const {
    const unsigned used = used_substances() & ~grain_substances(substances);
    return used != 0 ? static_cast<std::uint8_t>(std::countr_zero(used)) : 0;
  }
  [[nodiscard]] bool has_grains() const {
    return (used_substances() & grain_substances(substances)) != 0;
  }
};

struct Contents;
class Solver;

/// Makes a solver that runs elsewhere than on the CPU. It is given the CPU's, to survey with.
using Accelerator =
    std::function<std::unique_ptr<Solver>(const Scene&, Contents&, std::unique_ptr<Solver>)>;

/// How a world is computed. The threads and the instruction set never change a result.
struct Execution {
  int threads = 0;            ///< 0 means all cores.
  std::string simd = "auto";  ///< Or one of `simd_names()`.
  /// A scene that would need more bytes is refused, and emitters pause there.
  std::size_t memory = std::numeric_limits<std::size_t>::max();
  Accelerator accelerator;
  JobRunner jobs;  ///< In place of threads of its own.
};

}  // namespace alluvium::fluid
