#include "fluid/easing.hpp"

#include <iomanip>

#include "core/error.hpp"
#include "core/text.hpp"
#include "fluid/dfsph_tuning.hpp"

namespace alluvium::fluid::dfsph {
namespace {

/// If this many rounds in a row do not take 0.5% off the compression, the liquid has no room.
constexpr int patience = 50;
/// Deeper liquid finds the rest of its pressure as it runs.
constexpr double most_layers = 2000;

/// The spacings from the highest particle to the lowest.
double layers_of(const Body& body, const Vec3& gravity) {
  if (gravity == Vec3(0) || body.particles.size() == 0) return 0;
  const auto depth = [down = glm::normalize(Point(gravity))](const Record& position) {
    return glm::dot(Point(position), down);
  };
  const auto [top, bottom] = std::ranges::minmax(body.particles.position, {}, depth);
  return std::min({(depth(bottom) - depth(top)) / body.spacing, 1.0 * body.count, most_layers});
}

/// In a crevice the solids alone may compress a particle, and push it no way out. It is moved to
/// the nearest more open place that it can reach.
void free_pinched(Solver& solver, Body& body) {
  constexpr float pinched_share = 0.3F;  // One wall that is half a spacing away has half as much.
  const WallProfile wall = Scales(body.spacing).wall;
  const Solids& solids = body.solids;
  (void)solver.survey();
  Particles& particles = body.particles;
  for (int i = 0; i < particles.size(); ++i) {
    const Vec3 from(particles.position[i]);
    const float share = solids.share(from, wall).w;
    if (share < pinched_share || particles.density[i] < 1.01F) continue;
    // From a slot along a wall, all that is in sight is still close to that wall.
    for (const float less : {0.6F, 0.8F}) {
      const Vec3 to = solids.nearest_place(from, [&](const Vec3& place) {
        return solids.share(place, wall).w < less * share && solids.can_reach(from, place);
      });
      particles.position[i] = {to, 0};
      if (to != from) break;
    }
  }
  solver.load();
}

}  // namespace

void ease(Solver& solver, Body& body, double dt, Effort& effort) {
  const double limit = body.settings.max_compression;
  double best = solver.compression();
  for (int failures = 0; solver.compression() > limit;) {
    if (failures == patience) {
      throw Error(ErrorCode::unstable,
                  concat("the liquid stays compressed by ", std::setprecision(3),
                         100 * solver.compression(), "%, and 'max_compression' allows ",
                         100 * limit, "%; the likely cause is more liquid than there is room for"));
    }
    // Much compression is not that of a few pinched particles.
    if (failures % 10 == 9 && best < 0.01) free_pinched(solver, body);
    effort.density_iterations += solver.ease(dt);
    failures = solver.compression() < 0.995 * best ? 0 : failures + 1;
    if (failures == 0) best = solver.compression();
  }
}

void settle(Solver& solver, Body& body, const BodyForces& forces, double dt, Effort& effort) {
  const double layers = layers_of(body, forces.gravity());
  ease(solver, body, dt, effort);
  if (layers == 0) return;
  for (int round = 0; round < layers / 10; ++round) effort.density_iterations += solver.ease(dt);
  effort.divergence_iterations += solver.weigh(forces, layers, dt);
}

}  // namespace alluvium::fluid::dfsph
