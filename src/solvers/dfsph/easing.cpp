#include "solvers/dfsph/easing.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "solvers/dfsph/tuning.hpp"
#include "solvers/dfsph/unjamming.hpp"

namespace alluvium::fluid::dfsph {
namespace {

/// If this many rounds in a row do not take 0.5% off the compression, the liquid has no room.
constexpr int patience = 50;
constexpr int most_shakes = 4;
/// Deeper liquid finds the rest of its pressure as it runs.
constexpr double most_layers = 2000;

/// The spacings from the highest particle to the lowest.
double layers_of(const Contents& contents, const Vec3& gravity) {
  if (gravity == Vec3(0) || contents.particles.size() == 0) return 0;
  const auto depth = [down = glm::normalize(Point(gravity))](const Record& position) {
    return glm::dot(Point(position), down);
  };
  const auto [top, bottom] = std::ranges::minmax(contents.particles.position, {}, depth);
  return std::min(
      {(depth(bottom) - depth(top)) / contents.spacing, 1.0 * contents.count, most_layers});
}

}  // namespace

void ease(Solver& solver, Contents& contents, double dt, Effort& effort) {
  const double limit = contents.settings.max_compression;
  double best = solver.compression();
  for (int failures = 0, shakes = 0; solver.compression() > limit;) {
    if (failures == patience && shakes < most_shakes && best < 3 * limit) {
      shake(solver, contents, shakes++);
      best = solver.compression();
      failures = 0;
    }
    if (failures == patience) {
      throw Error(
          ErrorCode::unstable,
          fmt::format("the liquid stays compressed by {:.3g}%, and 'max_compression' allows "
                      "{:.3g}%; the likely cause is more liquid than there is room for",
                      100 * solver.compression(), 100 * limit));
    }
    const bool stuck = failures % 5 == 4 && !pass_along(solver, contents);
    // Much compression is not that of a few pinched particles.
    if (stuck && best < 0.01) free_pinched(solver, contents);
    effort.density_iterations += solver.ease(dt);
    failures = solver.compression() < 0.995 * best ? 0 : failures + 1;
    if (failures == 0) best = solver.compression();
  }
}

void settle(Solver& solver, Contents& contents, const BodyForces& forces, double dt,
            Effort& effort) {
  const double layers = layers_of(contents, forces.gravity());
  ease(solver, contents, dt, effort);
  if (layers == 0) return;
  for (int round = 0; round < layers / 10; ++round) effort.density_iterations += solver.ease(dt);
  effort.divergence_iterations += solver.weigh(forces, layers, dt);
}

}  // namespace alluvium::fluid::dfsph
