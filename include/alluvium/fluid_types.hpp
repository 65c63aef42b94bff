#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <variant>
#include <vector>

// Units are SI, and y points up. The tank spans 0 to its size, and turns about its centre. Shapes
// and emitters turn with it; gravity, the attractor and the particles that are read do not.

// NOLINTBEGIN(readability-redundant-member-init): with "{}", -Wextra lets a caller skip a field.
namespace alluvium {

struct Vector3 {
  double x = 0;
  double y = 0;
  double z = 0;
};

struct Box {
  Vector3 corner{};  ///< Metres: the lowest on each axis.
  Vector3 size{};    ///< Metres.
};

struct Sphere {
  Vector3 centre{};   ///< Metres.
  double radius = 0;  ///< Metres.
};

using Volume = std::variant<Box, Sphere>;

/// The triangles may be unwelded, overlap, or face either way. What they nearly enclose is solid,
/// to about a hundredth of its length.
struct TriangleMesh {
  std::vector<std::array<float, 3>> vertices{};  ///< Metres.
  std::vector<std::array<std::uint32_t, 3>> triangles{};
  bool hollow = false;  ///< Every face is a shell, and nothing is inside.
};

struct FluidBodyDef {
  std::variant<Box, Sphere, TriangleMesh> shape{};
  /// kg/m³. Without one, nothing moves it: it only turns by its spin, as a paddle wheel does.
  std::optional<double> density = 500;
  std::string name{};
  Vector3 rotation{};  ///< Degrees about the fixed x, then y, then z, around its box's centre.
  Vector3 velocity{};  ///< m/s at the start.
  Vector3 spin{};      ///< Degrees a second.
};

struct LiquidDef {
  Volume volume{};
  Vector3 velocity{};                 ///< m/s.
  std::optional<double> density{};    ///< kg/m³. These two are the world's unless they are given.
  std::optional<double> viscosity{};  ///< m²/s.
};

enum class FluidMaterial : std::uint8_t { liquid, sand, gravel, soil, clay, mud, snow };

/// A body of grains. Liquid that overlaps it fills its pores. What is not given is the material's.
struct GrainsDef {
  Volume volume{};
  FluidMaterial material = FluidMaterial::sand;  ///< Not `liquid`.
  Vector3 velocity{};                            ///< m/s.
  std::optional<double> friction_angle{};        ///< Degrees, from 0 to 60.
  std::optional<double> cohesion{};              ///< Pascals.
  std::optional<double> grain_size{};  ///< Metres. Water is slow to seep through fine ones.
  std::optional<double> density{};     ///< Of one grain, in kg/m³.
  std::optional<double> porosity{};    ///< From 0.15 to 0.9.
  std::optional<double> moisture{};    ///< From 0 to 1. Damp sand stands.
  bool fixed = false;                  ///< A porous solid.
};

/// A round nozzle that faces along its velocity.
struct FluidEmitterDef {
  Vector3 position{};          ///< Metres.
  double radius = 0.05;        ///< Metres.
  Vector3 velocity{0, -1, 0};  ///< m/s; not zero.
  /// Seconds from when it is added.
  double duration = std::numeric_limits<double>::infinity();
  FluidMaterial material = FluidMaterial::liquid;  ///< Grains need the solver `mpm`.
};

enum class FluidSolver : std::uint8_t {
  dfsph,    ///< Incompressible, and checked against laboratory measurements.
  relaxed,  ///< Softer, and quicker.
  mpm,      ///< Grains and liquid together. A `FluidDef` that has grains takes it.
};

struct FluidDef {
  FluidSolver solver = FluidSolver::dfsph;
  double spacing = 0.025;  ///< Metres between particles. Half of it makes eight times as many.
  Vector3 tank{2, 1, 1};   ///< Metres.
  Vector3 gravity{0, -9.81, 0};              ///< m/s².
  std::uint64_t seed = 1;                    ///< Of the particles' first, tiny disorder.
  std::int64_t particle_limit = 20'000'000;  ///< Emitters pause at this many, which is the most.
  std::vector<LiquidDef> liquids{};
  std::vector<Volume> obstacles{};
  std::vector<Volume> drains{};  ///< Particles that enter one are gone.
  std::vector<GrainsDef> grains{};
  std::vector<TriangleMesh> meshes{};  ///< Further obstacles.
  std::vector<FluidBodyDef> bodies{};  ///< At most 256.
};

/// Pulls the liquid within a sphere towards its centre, or pushes it away.
struct Attractor {
  Vector3 position{};    ///< Metres.
  double radius = 0.25;  ///< Metres; at least the spacing.
  double strength = 40;  ///< m/s² at its centre. Below zero, it pushes.
};

/// 32 bytes with no padding, so an array of them can serve as a vertex buffer.
struct Particle {
  std::array<float, 3> position{};  ///< Metres.
  std::array<float, 3> velocity{};  ///< m/s.
  float pressure = 0;               ///< Pascals, in the last step.
  std::uint32_t id = 0;             ///< Its own for as long as it lasts.
};

/// What a probe reads. docs/fluid.md says how.
enum class ProbeKind : std::uint8_t {
  pressure,  ///< Pascals.
  height,    ///< Metres, over the x and z of its position.
  front,     ///< Metres: how far the main body has come along its direction.
  velocity,  ///< m/s along its direction.
  flow,      ///< m³/s through its rectangle, along its direction.
};

enum class Direction : std::uint8_t { x, y, z, minus_x, minus_y, minus_z };

/// It turns with the tank, and must be inside it.
struct ProbeDef {
  ProbeKind kind = ProbeKind::pressure;
  Vector3 position{};  ///< Metres.
  Direction direction = Direction::x;
  Vector3 size{};  ///< Of a flow's rectangle, from its position. It is 0 along its direction.
  bool of_grains = false;
};

struct ProbeReading {
  std::string name{};
  std::string unit{};
  double value = 0;
};

/// A body, as it is now. None of it turns with the tank.
struct FluidBody {
  std::string name{};
  Vector3 position{};                      ///< Of its centre of mass.
  std::array<double, 4> turn{1, 0, 0, 0};  ///< From its shape as it was given: w, x, y and z.
  Vector3 velocity{};                      ///< m/s.
  Vector3 spin{};                          ///< Degrees a second.
  Vector3 force{};                         ///< Newtons, of the liquid and the grains.
};

/// Closed and welded.
struct FluidSurface {
  std::vector<std::array<float, 3>> vertices{};
  std::vector<std::array<float, 3>> normals{};            ///< One for each vertex; outward.
  std::vector<std::array<std::uint32_t, 3>> triangles{};  ///< Anticlockwise from outside.
};

enum class ParticleOrder : std::uint8_t {
  any,    ///< The quickest. It holds until the world is next changed.
  by_id,  ///< As in the files that the program writes.
};

}  // namespace alluvium
// NOLINTEND(readability-redundant-member-init)
