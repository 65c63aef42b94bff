#include "fluid/plumbing.hpp"

#include <cmath>

namespace alluvium::fluid {
namespace {

bool runs(const Emitter& emitter, double start, double end) {
  return emitter.start < end && emitter.until > start;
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

void drive(const Jet& jet, Body& body) {
  Particles& particles = body.particles;
  for (int i = 0; i < particles.size(); ++i) {
    const Vec3 local = jet.to_local(Vec3(particles.position[i]));
    if (local.z >= 0 && local.z < mouth_depth && jet.covers(local))
      particles.velocity[i] = {jet.velocity, 0};
  }
  body.fastest = std::max<double>(body.fastest, glm::length(jet.velocity));
}

void emit(const Jet& jet, float depth, Body& body, std::int64_t capacity) {
  const int half = jet.half();
  const auto index = [half](int x, int y) { return ((y + half) * ((2 * half) + 1)) + x + half; };
  std::vector<bool> taken(index(half, half) + 1);
  for (const Record& position : body.particles.position) {
    const Vec3 local = jet.to_local(Vec3(position));
    if (glm::abs(local.z - depth) >= elbow_room) continue;
    const glm::ivec3 low = glm::floor(local);
    for (int y = std::max(low.y, -half); y <= std::min(low.y + 1, half); ++y) {
      for (int x = std::max(low.x, -half); x <= std::min(low.x + 1, half); ++x) {
        if (glm::distance(local, Vec3(x, y, depth)) < elbow_room) taken[index(x, y)] = true;
      }
    }
  }
  jet.for_each_site(depth, body.solids,
                    [&](int x, int y, const Vec3& position, const Vec3& velocity) {
                      if (!taken[index(x, y)] && body.particles.size() < capacity)
                        body.particles.add(position, velocity, body.next_id++);
                    });
}

}  // namespace

Jet::Jet(const Emitter& emitter, double spacing)
    : origin(emitter.position),
      velocity(emitter.velocity),
      pitch(static_cast<float>(spacing)),
      radius(static_cast<float>(emitter.radius / spacing)) {
  const Vec3 ahead = glm::normalize(emitter.velocity);
  const Vec3 across =
      glm::normalize(glm::cross(ahead, glm::abs(ahead.y) < 0.9F ? Vec3(0, 1, 0) : Vec3(0, 0, 1)));
  axes = {across, glm::cross(ahead, across), ahead};
}

Flows plan_flows(const Scene& scene, double start, double end, int count, std::int64_t capacity) {
  Flows flows{.drains = scene.drains, .capacity = capacity};
  for (const Emitter& emitter : scene.emitters) {
    if (!runs(emitter, start, end) || count >= capacity) continue;
    Jet& jet = flows.jets.emplace_back(emitter, scene.spacing);
    const auto travelled = [&](double time) {
      return std::max(time - emitter.start, 0.0) * glm::length(emitter.velocity) / scene.spacing;
    };
    // Layer n is due when the jet has run n + 1/2 spacings.
    const auto last = std::llround(travelled(std::min(end, emitter.until)));
    for (auto layer = std::llround(travelled(start)); layer < last; ++layer)
      jet.layers.push_back(static_cast<float>(travelled(end) - static_cast<double>(layer) - 0.5));
  }
  return flows;
}

double fastest_jet(const Scene& scene, double start, double end) {
  double most = 0;
  for (const Emitter& emitter : scene.emitters) {
    if (runs(emitter, start, end)) most = std::max(most, glm::length(emitter.velocity));
  }
  return most;
}

void apply_flows(const Flows& flows, Body& body) {
  if (!flows.drains.empty()) drain(flows.drains, body.particles);
  for (const Jet& jet : flows.jets) {
    drive(jet, body);
    for (const float depth : jet.layers) emit(jet, depth, body, flows.capacity);
  }
  body.count = body.particles.size();
}

}  // namespace alluvium::fluid
