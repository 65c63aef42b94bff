#include "fluid/plumbing.hpp"

namespace alluvium::fluid {
namespace {

/// In spacings: a site is taken if a particle is nearer than this.
constexpr float elbow_room = 0.8F;

/// An emitter's own frame, in spacings: x and y across the disc, and z along the jet.
struct Nozzle {
  Nozzle(const Emitter& emitter, double spacing)
      : origin(emitter.position),
        pitch(static_cast<float>(spacing)),
        radius(static_cast<float>(emitter.radius / spacing)) {
    const Vec3 ahead = glm::normalize(emitter.velocity);
    const Vec3 across =
        glm::normalize(glm::cross(ahead, glm::abs(ahead.y) < 0.9F ? Vec3(0, 1, 0) : Vec3(0, 0, 1)));
    axes = {across, glm::cross(ahead, across), ahead};
  }

  [[nodiscard]] Vec3 to_local(const Vec3& point) const { return (point - origin) * axes / pitch; }
  [[nodiscard]] Vec3 to_tank(const Vec3& local) const { return origin + (axes * local * pitch); }
  [[nodiscard]] bool covers(const Vec3& local) const {
    return (local.x * local.x) + (local.y * local.y) <= (radius * radius) + 0.01F;
  }

  Vec3 origin;
  float pitch;
  float radius;
  glm::mat3 axes;
};

void drive(const Emitter& emitter, Body& body) {
  const Nozzle nozzle(emitter, body.spacing);
  Particles& particles = body.particles;
  for (int i = 0; i < particles.size(); ++i) {
    const Vec3 local = nozzle.to_local(Vec3(particles.position[i]));
    if (local.z >= 0 && local.z < 1.5F && nozzle.covers(local))
      particles.velocity[i] = {emitter.velocity, 0};
  }
  body.fastest = std::max(body.fastest, glm::length(emitter.velocity));
}

}  // namespace

double Plumbing::fastest(double start, double end) const {
  double most = 0;
  for (const Emitter& emitter : emitters_) {
    if (emitter.start < end && emitter.until > start)
      most = std::max(most, glm::length(emitter.velocity));
  }
  return most;
}

void Plumbing::run(Body& body, double start, double end, std::int64_t capacity) {
  if (!drains_.empty()) drain(body.particles);
  for (const Emitter& emitter : emitters_) {
    if (emitter.start >= end || emitter.until <= start || body.particles.size() >= capacity)
      continue;
    drive(emitter, body);
    const auto layers_by = [&](double time) {
      return std::max(time - emitter.start, 0.0) * glm::length(emitter.velocity) / body.spacing;
    };
    // Layer n is due when the jet has run n + 1/2 spacings.
    const auto last = std::llround(layers_by(std::min(end, emitter.until)));
    for (auto layer = std::llround(layers_by(start)); layer < last; ++layer)
      emit(emitter, body, layers_by(end) - static_cast<double>(layer) - 0.5, capacity);
  }
}

void Plumbing::drain(Particles& particles) const {
  int kept = 0;
  for (int i = 0; i < particles.size(); ++i) {
    const Point point(particles.position[i]);
    if (std::ranges::none_of(drains_, [&](const Shape& shape) { return contains(shape, point); }))
      particles.copy(kept++, particles, i);
  }
  particles.resize(kept);
}

void Plumbing::emit(const Emitter& emitter, Body& body, double travelled, std::int64_t capacity) {
  const Nozzle nozzle(emitter, body.spacing);
  const auto depth = static_cast<float>(travelled);
  const int half = static_cast<int>(nozzle.radius + 0.01F);
  const int side = (2 * half) + 1;
  const auto site = [&](int x, int y) { return Vec3(x - half, y - half, depth); };

  std::vector<bool> taken(static_cast<std::size_t>(side) * side);
  for (const Record& position : body.particles.position) {
    const Vec3 local = nozzle.to_local(Vec3(position));
    if (glm::abs(local.z - depth) >= elbow_room) continue;
    const glm::ivec3 low = glm::floor(local) + static_cast<float>(half);
    for (int y = std::max(low.y, 0); y < std::min(low.y + 2, side); ++y) {
      for (int x = std::max(low.x, 0); x < std::min(low.x + 2, side); ++x) {
        if (glm::distance(local, site(x, y)) < elbow_room) taken[(y * side) + x] = true;
      }
    }
  }

  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side && body.particles.size() < capacity; ++x) {
      const Vec3 mouth = nozzle.to_tank(site(x, y) * Vec3(1, 1, 0));
      if (taken[(y * side) + x] || !nozzle.covers(site(x, y)) || !body.solids.is_free(mouth))
        continue;
      Vec3 velocity = emitter.velocity;
      const Vec3 position = body.solids.move(mouth, nozzle.to_tank(site(x, y)), velocity, 0);
      body.particles.add(position, velocity, next_id_++);
    }
  }
}

}  // namespace alluvium::fluid
