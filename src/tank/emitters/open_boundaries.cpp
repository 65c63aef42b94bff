#include "tank/emitters/open_boundaries.hpp"

#include <cmath>
#include <glm/mat3x3.hpp>
#include <tuple>

#include "core/random.hpp"
#include "core/text.hpp"

namespace alluvium::fluid {
namespace {

bool runs(const Emitter& emitter, double start, double end) {
  return emitter.start < end && emitter.until > start;
}

/// An emitter where its motion has brought it.
struct Spout {
  Spout(const Emitter& emitter, double start, double end) {
    const Pose given{emitter.position};
    const Pose pose = emitter.motion.pose_at(end, given, given.place);
    position = pose.place;
    jet = pose.turn * emitter.velocity;
    across = pose.turn * across_jet(glm::normalize(emitter.velocity));
    velocity = jet;
    if (end > start)
      velocity +=
          (position - emitter.motion.pose_at(start, given, given.place).place) / (end - start);
  }

  Point position;
  Point jet;       ///< The liquid's velocity, as the nozzle sees it.
  Point velocity;  ///< And in the tank.
  Point across;    ///< The way of its width.
};

/// An emitter's own frame is in spacings, with z along the jet.
class Nozzle {
 public:
  Nozzle(const Emitter& emitter, const Spout& spout, double spacing)
      : origin_(spout.position),
        radius_(emitter.radius / spacing),
        area_(emitter.area() / (spacing * spacing)),
        rows_(glm::ceil((emitter.size / spacing) - 1e-6)) {
    if (rows_.x > 0) pitch_ = emitter.size / spacing / glm::dvec2(glm::max(rows_, 1));
    const Point ahead = glm::normalize(spout.jet);
    axes_ = spacing * glm::dmat3(spout.across, glm::cross(ahead, spout.across), ahead);
  }

  /// A rectangle's sites are spread evenly over it, and counted from a corner.
  [[nodiscard]] Vec3 to_tank(glm::dvec2 site, double depth) const {
    if (rows_.x > 0) site = (site + 0.5 - (glm::dvec2(rows_) / 2.0)) * pitch_;
    return origin_ + (axes_ * Point(site, depth));
  }
  [[nodiscard]] double area() const { return area_; }

  /// The open sites nearest the axis, or as many as there are. The dice choose among equals. Where
  /// a solid covers part of the disc, they come from beside it.
  [[nodiscard]] std::vector<glm::ivec2> sites(std::size_t count, const Solids& solids,
                                              const Dice& dice) const {
    const bool is_round = rows_.x == 0;
    std::vector<glm::ivec2> open = is_round ? open_within(radius_ + 1, solids) : open_rows(solids);
    if (is_round && open.size() < count && !open.empty())
      open = open_within((2 * radius_) + 2, solids);
    std::ranges::sort(open, {}, [&](glm::ivec2 site) {
      return std::tuple(is_round ? (site.x * site.x) + (site.y * site.y) : 0,
                        dice.at(site.x, site.y), site.x, site.y);
    });
    open.resize(std::min(open.size(), count));
    return open;
  }

 private:
  [[nodiscard]] std::vector<glm::ivec2> open_rows(const Solids& solids) const {
    std::vector<glm::ivec2> open;
    for (int y = 0; y < rows_.y; ++y) {
      for (int x = 0; x < rows_.x; ++x) {
        if (solids.is_free(to_tank({x, y}, 0.5))) open.emplace_back(x, y);
      }
    }
    return open;
  }

  /// Beyond the disc, a site must also be in sight of the axis, or liquid would cross a wall.
  [[nodiscard]] std::vector<glm::ivec2> open_within(double reach, const Solids& solids) const {
    const Vec3 axis = to_tank({0, 0}, 0.5);
    const auto half = static_cast<int>(reach);
    std::vector<glm::ivec2> open;
    for (int y = -half; y <= half; ++y) {
      for (int x = -half; x <= half; ++x) {
        const double distance = glm::length(glm::dvec2(x, y));
        const Vec3 site = to_tank({x, y}, 0.5);
        if (distance <= reach && solids.is_free(site) &&
            (distance <= radius_ || solids.can_reach(axis, site)))
          open.emplace_back(x, y);
      }
    }
    return open;
  }

  Point origin_;
  double radius_;
  double area_;
  glm::ivec2 rows_;  ///< Of a rectangle.
  glm::dvec2 pitch_{1};
  glm::dmat3 axes_{};
};

void add_layers(const Scene& scene, const Emitter& emitter, int index, const Solids& solids,
                const FlowPeriod& period, std::vector<Newcomer>& newcomers) {
  const Spout spout(emitter, period.start, period.end);
  const Nozzle nozzle(emitter, spout, scene.spacing);
  const double each =
      nozzle.area() * scene.spacing * scene.spacing * scene.spacing / period.particle_volume;
  const auto before = [each](std::int64_t layer) {
    return std::llround(each * static_cast<double>(layer));
  };
  const auto travelled = [&](double time) {
    return std::max(time - emitter.start, 0.0) * glm::length(emitter.velocity) / scene.spacing;
  };
  // Layer n is due when the jet has run n + 1/2 spacings, and starts half a spacing out.
  const auto last = std::llround(travelled(std::min(period.end, emitter.until)));
  for (auto layer = std::llround(travelled(period.start)); layer < last; ++layer) {
    const auto count = std::min<std::int64_t>(before(layer + 1) - before(layer),
                                              period.room - std::ssize(newcomers));
    if (count <= 0) continue;
    const Dice dice(Dice(scene.seed).at(index, static_cast<int>(layer)));
    const double depth = travelled(period.end) - static_cast<double>(layer);
    for (const glm::ivec2 site : nozzle.sites(count, solids, dice)) {
      // A trifle off the lattice: no pressure could part two particles in the very same place.
      const std::uint64_t roll = dice.at(site.x, site.y);
      const glm::dvec2 off = 0.01 * ((glm::dvec2(roll & 255, (roll >> 8) & 255) / 127.5) - 1.0);
      // Each column is out of step with its neighbours, or a stream that speeds up would part into
      // discs. These are the steps of Roberts's evenly spread sequence.
      const double lead = glm::fract((0.7548776662 * site.x) + (0.5698402910 * site.y) + 0.5) - 0.5;
      Vec3 velocity(spout.velocity);
      const Vec3 position =
          solids.move(nozzle.to_tank(site, 0.5),
                      nozzle.to_tank(glm::dvec2(site) + off, depth + lead), velocity, 0);
      newcomers.push_back({position, emitter.substance, {velocity, 0}});
    }
  }
}

void drain(std::span<const Shape> drains, Particles& particles) {
  int kept = 0;
  for (int i = 0; i < particles.size(); ++i) {
    const Point point(particles.position[i]);
    if (std::ranges::none_of(drains, [&](const Shape& shape) { return contains(shape, point); }))
      particles.copy(kept++, particles, i);
  }
  particles.resize(kept);
}

void drive(const OpenBoundaries& boundaries, Contents& contents) {
  Particles& particles = contents.particles;
  for (int i = 0; i < particles.size(); ++i) {
    if (const Mouth* mouth = boundaries.mouth_at(Vec3(particles.position[i])))
      particles.velocity[i] = {mouth->velocity, 0};
  }
  for (const Mouth& mouth : boundaries.mouths)
    contents.fastest = std::max<double>(contents.fastest, glm::length(mouth.velocity));
}

}  // namespace

OpenBoundaries plan_boundaries(const Scene& scene, std::span<const Emitter> emitters,
                               const Solids& solids, const FlowPeriod& period) {
  OpenBoundaries boundaries{.drains = scene.drains};
  for (int index = 0; index < std::ssize(emitters) && period.room > 0; ++index) {
    const Emitter& emitter = emitters[index];
    if (!runs(emitter, period.start, period.end)) continue;
    const Spout spout(emitter, period.start, period.end);
    const double radius = emitter.is_round() ? emitter.radius : emitter.size.x / 2;
    boundaries.mouths.push_back(
        {spout.position, static_cast<float>(radius + (0.05 * scene.spacing)), spout.velocity,
         static_cast<float>(mouth_depth * scene.spacing), glm::normalize(Vec3(spout.jet)),
         static_cast<float>(emitter.size.y / 2), Record(spout.across, 0)});
    add_layers(scene, emitter, index, solids, period, boundaries.newcomers);
  }
  return boundaries;
}

void warn_of_blocked_emitters(const Scene& scene, const Solids& solids,
                              std::vector<std::string>& warnings) {
  int number = 0;
  for (const Emitter& emitter : scene.emitters) {
    ++number;
    const Nozzle nozzle(emitter, Spout(emitter, 0, 0), scene.spacing);
    const auto needed = static_cast<std::size_t>(std::ceil(nozzle.area()));
    const auto open = static_cast<double>(nozzle.sites(needed, solids, Dice(0)).size());
    if (open >= 0.97 * nozzle.area()) continue;
    warnings.push_back(fmt::format("emitter {}: walls or obstacles leave room for {}% of its flow",
                                   number, std::lround(100 * open / nozzle.area())));
  }
}

double fastest_jet(std::span<const Emitter> emitters, double start, double end) {
  double most = 0;
  for (const Emitter& emitter : emitters) {
    if (runs(emitter, start, end))
      most = std::max(most, glm::length(Spout(emitter, start, end).velocity));
  }
  return most;
}

void apply_boundaries(const OpenBoundaries& boundaries, Contents& contents) {
  if (!boundaries.drains.empty()) drain(boundaries.drains, contents.particles);
  if (!boundaries.mouths.empty()) drive(boundaries, contents);
  for (const Newcomer& newcomer : boundaries.newcomers) {
    Vec3 position(newcomer.position);
    Vec3 velocity(newcomer.velocity);
    // A body may have moved over its place.
    if (!contents.bodies.empty()) position = contents.solids.move(position, position, velocity, 0);
    contents.particles.add(position, velocity, contents.next_id++,
                           static_cast<std::uint8_t>(newcomer.substance));
  }
  contents.count = contents.particles.size();
}

}  // namespace alluvium::fluid
