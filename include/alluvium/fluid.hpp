#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "alluvium/error.hpp"
#include "alluvium/execution.hpp"
#include "alluvium/scene.hpp"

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

struct LiquidDef {
  Volume volume{};
  Vector3 velocity{};  ///< m/s.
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

/// The whole state of a fluid world at one moment, in memory: about 50 bytes a particle, or 110
/// under `mpm`. It never changes, so copies share it, and any thread may use it.
class FluidSnapshot {
 public:
  FluidSnapshot(const FluidSnapshot&) = default;
  FluidSnapshot& operator=(const FluidSnapshot&) = default;

 private:
  friend class FluidWorld;
  struct State;
  explicit FluidSnapshot(State state);

  std::shared_ptr<const State> state_;
};

/// A tank of liquid, solved on the CPU. The same calls give the same `hash` with any `Execution`.
/// One thread at a time may use it. A call with a bad argument throws an `Error`, and changes
/// nothing. One that has been moved from may only be assigned to or destroyed.
class FluidWorld {
 public:
  /// These refuse a world that would not fit in the memory that is free.
  explicit FluidWorld(const FluidDef& def = {}, const Execution& execution = {});
  explicit FluidWorld(const Scene& scene, const Execution& execution = {});
  ~FluidWorld();
  FluidWorld(FluidWorld&&) noexcept;
  FluidWorld& operator=(FluidWorld&&) noexcept;

  /// What was left out at the start, such as liquid that lay inside an obstacle.
  [[nodiscard]] std::vector<std::string> warnings() const;

  // These two build the world anew, as `restore` does, so they are not for every frame.
  void add_emitter(const FluidEmitterDef& def);
  void remove_emitters();

  /// m/s².
  void set_gravity(Vector3 gravity);
  /// A number that a scene file can set at its top, such as "viscosity" (m²/s), "density" (kg/m³)
  /// or "surface_tension" (N/m).
  void set_setting(std::string_view name, double value);
  [[nodiscard]] double setting(std::string_view name) const;
  /// Degrees about the fixed x, then y, then z. The tank gets there over the next steps.
  void turn_tank(Vector3 degrees);
  void set_attractor(const std::optional<Attractor>& attractor);

  /// Takes as many steps of the solver as that needs, and ends on time. So two calls may not give
  /// the same particles as one for their sum. If the liquid runs away or has no room, it throws
  /// with `ErrorCode::unstable`, and the world is then of use only to `restore`.
  void step(double seconds);

  /// Replaces what `out` holds, in no lasting order. It allocates only if `out` has to grow.
  void read_particles(std::vector<Particle>& out) const;
  /// Likewise, in the same order until the world is next changed.
  void read_materials(std::vector<FluidMaterial>& out) const;

  [[nodiscard]] FluidSnapshot snapshot() const;
  /// Goes on exactly as the world that the snapshot was taken from.
  void restore(const FluidSnapshot& snapshot);

  [[nodiscard]] std::size_t particle_count() const;
  /// Metres. Each particle holds the cube of this.
  [[nodiscard]] double spacing() const;
  /// Metres.
  [[nodiscard]] Vector3 tank() const;
  /// Seconds since the start.
  [[nodiscard]] double time() const;
  /// Of every particle's id, position, velocity and pressure.
  [[nodiscard]] std::uint64_t hash() const;
  /// The instruction set in use, as `Execution` names it.
  [[nodiscard]] std::string_view simd() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace alluvium
// NOLINTEND(readability-redundant-member-init)
