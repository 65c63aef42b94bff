#pragma once

#include <cmath>
#include <optional>
#include <span>

#include "solvers/neighbours/neighbours.hpp"
#include "tank/emitters/open_boundaries.hpp"
#include "tank/scene/body_forces.hpp"

namespace alluvium::fluid {

struct Step {
  double dt;
  const BodyForces& forces;
  /// The solids as they will be at the end of the step, if the tank's size is changing.
  const Solids* resized;
  const OpenBoundaries& boundaries;
};

struct StepReport {
  bool taken = true;  ///< If not, a solve has missed its goal, and nothing has changed.
  int divergence_iterations = 0;
  int density_iterations = 0;
  double divergence = 0;  ///< What was left of it, as `Settings::max_divergence` counts.
};

/// The liquid where it is now, with densities and neighbours from those very positions.
struct Survey {
  const Particles& particles;
  const Neighbours* neighbours;  ///< Null for a solver that has none.
  double compression;            ///< The mean of max(density − 1, 0).
};

/// All that is within so far of a point along each axis, or of its images in a periodic tank.
struct Surround {
  Vec3 centre;
  Vec3 reach;
};

/// In spacings: neighbours that are nearer than this belong to one pool.
inline constexpr double link_length = 1.75;

/// Of the largest pool that has a particle in some box.
struct Extent {
  double share = 0;     ///< Its size over that of the largest of all; 0 if there is none.
  double furthest = 0;  ///< Of its particles in the box, along some way.
};

class Solver {
 public:
  Solver() = default;
  virtual ~Solver() = default;
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  /// Takes the contents' particles as they now are.
  virtual void load() { refresh(); }
  /// Tells it that the settings have changed.
  virtual void refresh() = 0;
  /// Moves the particles, resizes the solids, and runs the boundaries.
  virtual StepReport step(const Step& step) = 0;
  /// Finds the pressure that the forces alone cause, as the first guess of a first step. Returns
  /// the iterations that it took. Only `dfsph` does this.
  virtual int weigh(const BodyForces& /*forces*/, double /*layers*/, double /*dt*/) { return 0; }
  /// Shifts the particles to take compression out, and leaves their velocities alone. Returns the
  /// iterations that it took. `relaxed` does not do this.
  virtual int ease(double /*dt*/) { return 0; }
  /// Waits for any work that is under way, and brings the contents' numbers up to date.
  virtual void finish() {}
  /// Whether a step may return before it is done.
  [[nodiscard]] virtual bool queues_steps() const { return false; }

  // These change no later result.
  virtual void fetch_particles() {}
  [[nodiscard]] virtual Survey survey() = 0;
  /// At least those, with their positions, velocities, pressures and substances.
  [[nodiscard]] virtual const Particles& particles_in(const Surround& /*box*/) {
    return survey().particles;
  }
  /// Of the liquid. The box has no images. With nothing given, the caller looks in the survey.
  [[nodiscard]] virtual std::optional<Extent> find_extent(const Surround& /*box*/,
                                                          const Vec3& /*way*/) {
    return std::nullopt;
  }
  [[nodiscard]] virtual double compression() { return survey().compression; }
  [[nodiscard]] virtual std::size_t bytes() const = 0;
};

/// The largest of some squared speeds, as a speed; NaN if any is.
[[nodiscard]] inline double fastest_of(std::span<const float> squares) {
  float most = 0;
  for (const float square : squares) {
    if (std::isnan(square)) return square;
    most = std::max(most, square);
  }
  return std::sqrt(most);
}

}  // namespace alluvium::fluid
