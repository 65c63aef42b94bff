#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tank/bodies/bodies.hpp"
#include "tank/scene/body_forces.hpp"
#include "tank/scene/snapshot.hpp"
#include "tank/world/scene_checks.hpp"

namespace alluvium::fluid {

/// A particle as it is seen from outside: in the world's frame.
struct Particle {
  Vec3 position;
  Vec3 velocity;
  float density;   ///< kg/m³. It is low at the surface, where neighbours are missing.
  float pressure;  ///< Pa.
  std::uint32_t id;
  std::uint32_t liquid = 0;  ///< Its substance.
  std::uint32_t grains = 0;  ///< Its `Substance::material_number()`.
  float wetness = 1;         ///< Of grains: 0 if dry, 0.5 if damp through, and 1 under water.
};

/// A nozzle in the hand, in the tank's frame.
struct Tap {
  Point position{0};
  double radius = 0;
  Point velocity{0};
  /// It joins the scene's substances. Without one, it gives the first of the scene's liquids.
  std::optional<Substance> substance;
};

/// A sum that is a whole number of nanoseconds but for rounding is made one, so that two runs end
/// where one of their sum does. Any other stays, so that sixtieths add up to a second.
[[nodiscard]] inline double time_after(double start, double seconds) {
  const double sum = start + seconds;
  const double tidy = std::round(sum * 1e9) / 1e9;
  return std::abs(tidy - sum) <= 1e-15 * sum ? tidy : sum;
}

/// A tank of liquid. Reading it never changes what happens next.
class World {
 public:
  /// Throws if `check` does.
  explicit World(const Scene& scene, const Execution& execution = {});
  ~World();
  World(World&&) noexcept;
  World& operator=(World&&) noexcept;

  /// Takes one step, which ends at `until` at the latest. Steps always end on each multiple of
  /// 0.05 s, so a run that stops on one goes on exactly as an unbroken run would.
  ///
  /// A step whose solve misses its goal is taken again in parts. If the liquid runs away, or cannot
  /// be kept within its compression, it throws an `Error` that gives the time and the likely cause.
  void step(double until = std::numeric_limits<double>::infinity());
  /// Whether `step(until)` would take another step than a run with no end.
  [[nodiscard]] bool would_cut_short(double until) const;
  void advance(double seconds);
  /// Waits for the steps that a GPU still has to do. Throws as `step` does.
  void finish();
  /// Whether `step` may return before the step is done, as on a GPU.
  [[nodiscard]] bool queues_steps() const;
  /// Whether no step is left before this time.
  [[nodiscard]] bool has_reached(double time) const;

  void set_settings(const Settings& settings);
  /// Degrees, as in `TankDef`. The tank gets there over the next steps.
  void turn_tank(const Point& degrees);
  /// The far walls get there over the next steps, or stop when the liquid nearly fills the tank.
  void resize_tank(const Point& size);
  void set_pointer(const std::optional<Pointer>& pointer);
  /// One of the scene's, with one of the same substance.
  void replace_emitter(std::size_t index, const Emitter& emitter);
  // Like the pointer, these two are in no save.
  void set_tap(const std::optional<Tap>& tap);
  void hold_body(const std::optional<Hold>& hold);

  [[nodiscard]] const Scene& scene() const;
  [[nodiscard]] const Settings& settings() const;
  [[nodiscard]] const Tank& tank() const;
  /// These two are in the tank's frame.
  [[nodiscard]] const Bodies& bodies() const;
  [[nodiscard]] const Solids& solids() const;
  /// What was left out of the scene.
  [[nodiscard]] std::span<const std::string> warnings() const;
  [[nodiscard]] double time() const;
  [[nodiscard]] int size() const;
  [[nodiscard]] const Effort& effort() const;

  [[nodiscard]] Snapshot snapshot() const;
  /// A scene whose world starts just as this one is now. Throws if the liquid has run away.
  [[nodiscard]] Scene save(std::shared_ptr<const Snapshot> unbroken = nullptr) const;

  /// In the order of their ids. With `ago`, of up to a step, each is taken back along its path.
  [[nodiscard]] std::vector<Particle> particles(double ago = 0);
  /// In the tank's frame, in no lasting order.
  [[nodiscard]] const Particles& raw_particles() const;
  /// One value for each of the scene's probes.
  [[nodiscard]] std::vector<double> read_probes();
  /// The same for any others.
  [[nodiscard]] std::vector<double> measure(std::span<const Probe> probes);
  /// The mean of max(ρ/ρ₀ − 1, 0), with ρ summed from the present positions.
  [[nodiscard]] double compression();
  /// How many particles are outside the tank or inside an obstacle.
  [[nodiscard]] int outside() const;
  /// Of the state of the particles and the bodies.
  [[nodiscard]] std::uint64_t hash() const;

  /// For drawing straight from its arrays.
  [[nodiscard]] Solver& solver();
  [[nodiscard]] std::string_view simd() const;
  [[nodiscard]] int threads() const;
  [[nodiscard]] std::size_t memory_bytes() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace alluvium::fluid
