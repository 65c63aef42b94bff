#include "tank/probes/probes.hpp"

#include <optional>

#include "solvers/neighbours/smoothing.hpp"

namespace alluvium::fluid {
namespace {

/// In spacings: particles nearer than this belong to one pool.
constexpr double link_length = 1.75;
/// A pool with less than this share of the largest one's particles is spray.
constexpr double spray_share = 0.05;

/// The connected pools of liquid.
class Pools {
 public:
  Pools(const Survey& survey, double spacing) : pool_of_(survey.particles.size(), -1) {
    const std::vector<Record>& position = survey.particles.position;
    const auto limit = static_cast<float>(link_length * spacing);
    std::vector<int> open;
    for (int seed = 0; seed < std::ssize(pool_of_); ++seed) {
      if (pool_of_[seed] >= 0) continue;
      const auto pool = pool_of_[seed] = static_cast<int>(sizes_.size());
      open.assign(1, seed);
      for (std::size_t next = 0; next < open.size(); ++next) {
        const int i = open[next];
        survey.neighbours.for_each(i, [&](std::uint32_t j) {
          if (pool_of_[j] >= 0) return;
          if (survey.neighbours.distance(position[i], position[j]) >= limit) return;
          pool_of_[j] = pool;
          open.push_back(static_cast<int>(j));
        });
      }
      sizes_.push_back(static_cast<int>(open.size()));
      largest_ = std::max(largest_, sizes_.back());
    }
  }

  /// The size of a particle's pool, over that of the largest.
  [[nodiscard]] double share(int particle) const {
    return static_cast<double>(sizes_[pool_of_[particle]]) / largest_;
  }

 private:
  std::vector<int> pool_of_;
  std::vector<int> sizes_;
  int largest_ = 0;
};

double read_front(const Probe& probe, const Survey& survey, const Pools& pools,
                  const Contents& contents) {
  double furthest = probe.direction > 0 ? 0 : -contents.solids.tank()[probe.axis];
  for (int i = 0; i < survey.particles.size(); ++i) {
    if (pools.share(i) < 1) continue;
    const double at = survey.particles.position[i][probe.axis];
    furthest = std::max(furthest, (probe.direction * at) + (contents.spacing / 2));
  }
  return probe.direction * furthest;
}

/// Of the largest pool that stands within a spacing of the probe's line.
double read_height(const Probe& probe, const Survey& survey, const Pools& pools,
                   const Contents& contents) {
  std::pair<double, double> share_and_top{spray_share, 0};
  for (int i = 0; i < survey.particles.size(); ++i) {
    const Point point(survey.particles.position[i]);
    const Point gap = glm::abs(point - probe.position);
    if (std::max(gap.x, gap.z) < contents.spacing)
      share_and_top = std::max(share_and_top, {pools.share(i), point.y + (contents.spacing / 2)});
  }
  return share_and_top.second;
}

/// Calls `visit(particle, offset, distance)` for each within so many spacings that no solid hides.
template <class Visit>
void for_each_near(const Vec3& point, double radius, const Survey& survey, const Contents& contents,
                   const Visit& visit) {
  for (int i = 0; i < survey.particles.size(); ++i) {
    const Vec3 position = contents.solids.period().image(survey.particles.position[i], point);
    const double distance = glm::distance(position, point) / contents.spacing;
    const auto hides = [&](const Obstacle& thin) { return thin.separates(point, position); };
    if (distance >= radius || std::ranges::any_of(survey.neighbours.thin_obstacles(), hides))
      continue;
    visit(i, position - point, distance);
  }
}

/// A weighted mean of the pressures nearby. On a wall all of those lie to one side, so it is
/// carried from their centre to the probe by the slope that a wall imposes: the hydrostatic one.
double read_pressure(const Probe& probe, const Survey& survey, const Contents& contents,
                     const BodyForces& forces) {
  const double radius = 3.5;
  const Vec3 point = probe.position;
  double weights = 0;
  double mean = 0;
  Point centre(0);
  double nearest = radius;
  const Mixture mixture = contents.mixture();
  for_each_near(point, radius, survey, contents, [&](int i, const Vec3& offset, double distance) {
    const double weight = smoothing::spline(distance, radius);
    weights += weight;
    mean += weight * survey.particles.pressure[i];
    centre += weight / mixture.parts[survey.particles.substance[i]].mobility * Point(offset);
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
double read_velocity(const Probe& probe, const Survey& survey, const Contents& contents) {
  const double radius = 2;
  const Vec3 point = probe.position;
  double weights = 0;
  double mean = 0;
  for_each_near(point, radius, survey, contents, [&](int i, const Vec3&, double distance) {
    weights += smoothing::spline(distance, radius);
    mean += smoothing::spline(distance, radius) * survey.particles.velocity[i][probe.axis];
  });
  // The weights of a full neighbourhood add up to 1.
  return mean / std::max(weights, 0.1);
}

/// Each particle counts for the slab around the rectangle that it is in, by a triangle of weights.
/// Layers that are a spacing apart then give the same wherever they are.
double read_flow(const Probe& probe, const Survey& survey, const Contents& contents,
                 double volume) {
  double sum = 0;
  for (int i = 0; i < survey.particles.size(); ++i) {
    const Vec3 position = contents.solids.period().image(survey.particles.position[i],
                                                         probe.position + (probe.size / 2.0));
    Point offset = Point(position) - probe.position;
    const double weight = 1 - (std::abs(offset[probe.axis]) / contents.spacing);
    offset[probe.axis] = 0;
    if (weight > 0 && smallest(glm::min(offset, probe.size - offset)) >= 0)
      sum += weight * survey.particles.velocity[i][probe.axis];
  }
  return sum * volume / contents.spacing;
}

}  // namespace

std::vector<double> read_probes(std::span<const Probe> probes, Solver& solver,
                                const Contents& contents, const BodyForces& forces,
                                double particle_volume) {
  std::optional<Pools> pools;
  const auto read = [&](const Probe& probe) {
    using enum Probe::Kind;
    // These need no particles, which a GPU would have to send.
    if (probe.kind == place || probe.kind == force) {
      const BodyState& body = contents.bodies.states()[probe.body];
      return probe.direction *
             (probe.kind == place ? body.pose.place : body.load.along)[probe.axis];
    }
    const Survey survey = solver.survey();
    if (probe.kind == pressure) return read_pressure(probe, survey, contents, forces);
    if (probe.kind == velocity) return probe.direction * read_velocity(probe, survey, contents);
    if (probe.kind == flow)
      return probe.direction * read_flow(probe, survey, contents, particle_volume);
    if (!pools) pools.emplace(survey, contents.spacing);
    return (probe.kind == front ? read_front : read_height)(probe, survey, *pools, contents);
  };
  std::vector<double> values;
  std::ranges::transform(probes, std::back_inserter(values), read);
  return values;
}

}  // namespace alluvium::fluid
