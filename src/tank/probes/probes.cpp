#include "tank/probes/probes.hpp"

#include <optional>

#include "solvers/neighbours/smoothing.hpp"
#include "tank/probes/pools.hpp"

namespace alluvium::fluid {
namespace {

/// A pool with less than this share of the largest one's particles is spray.
constexpr double spray_share = 0.05;
constexpr float everywhere = 1e30F;

/// The pools of a solver. Where it cannot tell of them itself, they are found once for all probes.
class Gauge {
 public:
  Gauge(Solver& solver, const Contents& contents) : solver_(solver), contents_(contents) {}

  double read_front(const Probe& probe) {
    Vec3 way(0);
    way[probe.axis] = static_cast<float>(probe.direction);
    const Extent pool = find_extent(probe, {Vec3(0), Vec3(everywhere)}, way);
    const double wall = probe.direction > 0 ? 0 : -contents_.solids.tank()[probe.axis];
    return probe.direction *
           (pool.share > 0 ? std::max(wall, pool.furthest + (contents_.spacing / 2)) : wall);
  }

  /// Of the largest pool that stands within a spacing of the probe's line.
  double read_height(const Probe& probe) {
    const Extent pool = find_extent(
        probe, {probe.position, Vec3(contents_.spacing, everywhere, contents_.spacing)}, {0, 1, 0});
    return pool.share >= spray_share ? pool.furthest + (contents_.spacing / 2) : 0;
  }

 private:
  Extent find_extent(const Probe& probe, const Surround& box, const Vec3& way) {
    if (const auto own = probe.of_grains ? std::nullopt : solver_.find_extent(box, way))
      return *own;
    const Survey survey = solver_.survey();
    std::optional<Pools>& pools = phases_[probe.of_grains ? 1 : 0];
    if (!pools) pools.emplace(survey, contents_, probe.of_grains);
    return pools->find_extent(survey.particles, box, way);
  }

  Solver& solver_;
  const Contents& contents_;
  std::array<std::optional<Pools>, 2> phases_;
};

/// Within so many spacings of its point or its rectangle, and one more for rounding.
Surround around(const Probe& probe, double radius, const Contents& contents) {
  const Point half = probe.kind == Probe::Kind::flow ? probe.size / 2.0 : Point(0);
  return {Vec3(probe.position + half), Vec3(half + ((radius + 1) * contents.spacing))};
}

/// Calls `visit(particle, offset, distance)` for each within so many spacings that no solid hides.
template <class Visit>
void for_each_near(const Probe& probe, double radius, const Particles& particles,
                   const Contents& contents, const Visit& visit) {
  const Vec3 point = probe.position;
  const std::vector<Obstacle> thin_obstacles =
      contents.solids.thinner_than(static_cast<float>(radius * contents.spacing));
  for (int i = 0; i < particles.size(); ++i) {
    if (contents.is_grain(particles.substance[i]) != probe.of_grains) continue;
    const Vec3 position = contents.solids.period().image(particles.position[i], point);
    const double distance = glm::distance(position, point) / contents.spacing;
    const auto hides = [&](const Obstacle& thin) { return thin.separates(point, position); };
    if (distance >= radius || std::ranges::any_of(thin_obstacles, hides)) continue;
    visit(i, position - point, distance);
  }
}

/// A weighted mean of the pressures nearby. On a wall all of those lie to one side, so it is
/// carried from their centre to the probe by the slope that a wall imposes: the hydrostatic one.
double read_pressure(const Probe& probe, Solver& solver, const Contents& contents,
                     const BodyForces& forces) {
  const double radius = 3.5;
  const Particles& particles = solver.particles_in(around(probe, radius, contents));
  const Vec3 point = probe.position;
  double weights = 0;
  double mean = 0;
  Point centre(0);
  double nearest = radius;
  const Mixture mixture = contents.mixture();
  for_each_near(probe, radius, particles, contents,
                [&](int i, const Vec3& offset, double distance) {
                  const double weight = smoothing::spline(distance, radius);
                  weights += weight;
                  mean += weight * particles.pressure[i];
                  const std::uint8_t substance = particles.substance[i];
                  if (!probe.of_grains)
                    centre += weight / mixture.parts[substance].mobility * Point(offset);
                  nearest = std::min(nearest, distance);
                });
  const double wet = 1 - glm::smoothstep(1.25, 2.0, nearest);
  if (wet == 0) return 0;
  // Falling liquid has no pressure, and no such slope either.
  const double carried = std::clamp(-glm::dot(Point(forces.at(point, Vec3(0))), centre),
                                    -std::abs(mean), std::abs(mean));
  return wet * contents.settings.density * (mean + carried) / weights;
}

/// A weighted mean of the velocities nearby; 0 in the air.
double read_velocity(const Probe& probe, Solver& solver, const Contents& contents) {
  const double radius = 2;
  const Particles& particles = solver.particles_in(around(probe, radius, contents));
  double weights = 0;
  double mean = 0;
  for_each_near(probe, radius, particles, contents, [&](int i, const Vec3&, double distance) {
    weights += smoothing::spline(distance, radius);
    mean += smoothing::spline(distance, radius) * particles.velocity[i][probe.axis];
  });
  // The weights of a full neighbourhood add up to 1.
  return mean / std::max(weights, 0.1);
}

/// Each particle counts for the slab around the rectangle that it is in, by a triangle of weights.
/// Layers that are a spacing apart then give the same wherever they are.
double read_flow(const Probe& probe, Solver& solver, const Contents& contents, double volume) {
  const Particles& particles = solver.particles_in(around(probe, 1, contents));
  double sum = 0;
  for (int i = 0; i < particles.size(); ++i) {
    if (contents.is_grain(particles.substance[i]) != probe.of_grains) continue;
    const Vec3 position =
        contents.solids.period().image(particles.position[i], probe.position + (probe.size / 2.0));
    Point offset = Point(position) - probe.position;
    const double weight = 1 - (std::abs(offset[probe.axis]) / contents.spacing);
    offset[probe.axis] = 0;
    if (weight > 0 && smallest(glm::min(offset, probe.size - offset)) >= 0)
      sum += weight * particles.velocity[i][probe.axis];
  }
  return sum * volume / contents.spacing;
}

}  // namespace

std::vector<double> read_probes(std::span<const Probe> probes, Solver& solver,
                                const Contents& contents, const BodyForces& forces,
                                double particle_volume) {
  Gauge gauge(solver, contents);
  const auto read = [&](const Probe& probe) {
    using enum Probe::Kind;
    // These need no particles, which a GPU would have to send.
    if (probe.kind == place || probe.kind == force) {
      const BodyState& body = contents.bodies.states()[probe.body];
      return probe.direction *
             (probe.kind == place ? body.pose.place : body.load.along)[probe.axis];
    }
    if (probe.kind == pressure) return read_pressure(probe, solver, contents, forces);
    if (probe.kind == velocity) return probe.direction * read_velocity(probe, solver, contents);
    if (probe.kind == flow)
      return probe.direction * read_flow(probe, solver, contents, particle_volume);
    return probe.kind == front ? gauge.read_front(probe) : gauge.read_height(probe);
  };
  std::vector<double> values;
  std::ranges::transform(probes, std::back_inserter(values), read);
  return values;
}

}  // namespace alluvium::fluid
