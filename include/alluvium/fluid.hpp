#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "alluvium/error.hpp"
#include "alluvium/execution.hpp"
#include "alluvium/fluid_types.hpp"
#include "alluvium/scene.hpp"

// The units are in fluid_types.hpp.

namespace alluvium {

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

  // These three build the world anew, as `restore` does, so they are not for every frame. A handle
  // that names nothing throws with `ErrorCode::stale_handle`.

  /// Once there are 256, those that have run out are removed.
  EmitterId add_emitter(const FluidEmitterDef& def);
  void remove_emitter(EmitterId id);
  void remove_emitters();
  /// Moves it, turns it, or gives it more time. That is cheap, unless its material changes.
  void set_emitter(EmitterId id, const FluidEmitterDef& def);
  /// With those of its scene.
  [[nodiscard]] std::vector<EmitterId> emitters() const;
  [[nodiscard]] FluidEmitterDef emitter(EmitterId id) const;

  /// m/s².
  void set_gravity(Vector3 gravity);
  /// A number that a scene file can set at its top, such as "viscosity" (m²/s), "density" (kg/m³)
  /// or "surface_tension" (N/m).
  void set_setting(std::string_view name, double value);
  [[nodiscard]] double setting(std::string_view name) const;
  /// Degrees about the fixed x, then y, then z. The tank gets there over the next steps.
  void turn_tank(Vector3 degrees);
  /// This and the hold are in a snapshot, but not in a save.
  void set_attractor(const std::optional<Attractor>& attractor);
  /// Draws the centre of a free body toward a place, as a hand would, until `release_body`.
  void hold_body(int body, Vector3 place);
  void release_body();

  /// Takes as many steps of the solver as that needs, and ends on time. So two calls may not give
  /// the same particles as one for their sum. If the liquid runs away or has no room, it throws
  /// with `ErrorCode::unstable`, and the world is then of use only to `restore`.
  void step(double seconds);
  void step(double seconds, const StepMonitor& monitor);

  /// Replaces what `out` holds. In `any` order, it allocates only if `out` has to grow.
  void read_particles(std::vector<Particle>& out, ParticleOrder order = ParticleOrder::any) const;
  void read_materials(std::vector<FluidMaterial>& out,
                      ParticleOrder order = ParticleOrder::any) const;
  /// Those of its scene.
  [[nodiscard]] std::vector<ProbeReading> probes() const;
  [[nodiscard]] double measure(const ProbeDef& probe) const;
  /// In the order in which they were given. A scene's obstacles that move, are turned or have a
  /// name are among them.
  [[nodiscard]] std::vector<FluidBody> bodies() const;
  /// Of the liquid, or else of the grains.
  [[nodiscard]] FluidSurface surface(bool of_grains = false) const;

  [[nodiscard]] FluidSnapshot snapshot() const;
  /// Goes on exactly as the world that the snapshot was taken from.
  void restore(const FluidSnapshot& snapshot);
  /// A scene whose world starts just as this one is now.
  [[nodiscard]] Scene capture() const;
  /// The bytes of an `.alv` file, for `Scene::load`.
  [[nodiscard]] std::vector<std::uint8_t> save() const { return capture().save(); }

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
