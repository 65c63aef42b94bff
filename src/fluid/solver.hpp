#pragma once

#include <cmath>
#include <span>

#include "fluid/body_forces.hpp"
#include "fluid/neighbours.hpp"
#include "fluid/particles.hpp"

namespace alluvium::fluid {

/// What a world lends its solver.
struct Body {
  double spacing;
  Settings settings;
  Solids solids;
  Particles particles;
  double fastest = 0;  ///< No particle's speed is more.
};

struct Step {
  double dt;
  const BodyForces& forces;
  /// The solids as they will be at the end of the step, if the tank's size is changing.
  const Solids* resized;
};

struct StepReport {
  int divergence_iterations = 0;
  int density_iterations = 0;
  double divergence = 0;  ///< What was left of it, as `Settings::max_divergence` counts.
};

/// The liquid where it is now, with densities and neighbours from those very positions.
struct Survey {
  const Particles& particles;
  const Neighbours& neighbours;
  std::span<const float> density;  ///< Over the rest density.
  double compression;              ///< The mean of max(density − 1, 0).
};

class Solver {
 public:
  Solver() = default;
  virtual ~Solver() = default;
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  /// The longest step that it can take now. Throws if the liquid has run away.
  [[nodiscard]] virtual double longest_step(const BodyForces& forces, double wall_speed) = 0;
  /// Moves the particles. `refresh` must follow.
  virtual StepReport step(const Step& step) = 0;
  /// Tells it that the particles, the solids or the settings have changed.
  virtual void refresh() = 0;
  /// Follows `refresh` at the start and the end of a step: eases what is still too tight.
  virtual int ease(double /*dt*/) { return 0; }
  /// It changes no later result.
  [[nodiscard]] virtual Survey survey() = 0;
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
