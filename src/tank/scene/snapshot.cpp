#include "tank/scene/snapshot.hpp"

#include <algorithm>

#include "tank/geometry/checks.hpp"

namespace alluvium::fluid {
namespace {

/// Far beyond any liquid, and small enough to square.
constexpr float largest_value = 1e15F;

void check_motion(const Tank::Motion& tank, double spacing) {
  for (const Point& size : {tank.size, tank.wanted_size})
    check_range("the tank's size", size, spacing, max_spacings_a_side * spacing);
  check_range("the tank's rotation", tank.wanted_rotation, -max_degrees, max_degrees);
  for (const glm::dquat& turn : {tank.pose, tank.orientation})
    check_range("the length of the tank's orientation", glm::length(turn), 0.999, 1.001);
  for (const Point& spin : {tank.pose_spin, tank.spin, tank.spin_rate})
    check_range("the tank's spin", spin, -largest_value, largest_value);
}

void check_particles(const Particles& particles, const Point& tank, double spacing) {
  const std::size_t count = particles.id.size();
  require(particles.position.size() == count && particles.velocity.size() == count &&
              particles.pressure.size() == count && particles.warm_start.size() == count &&
              particles.density.size() == count && particles.substance.size() == count,
          "the particles' arrays differ in length");
  const auto is_number = [](float value) { return std::abs(value) <= largest_value; };
  for (std::size_t i = 0; i < count; ++i) {
    const Point at(particles.position[i]);
    const Record& velocity = particles.velocity[i];
    require(glm::all(glm::lessThanEqual(glm::abs(at - (tank / 2.0)), (tank / 2.0) + spacing)),
            "a particle is outside the tank");
    require(
        std::ranges::all_of(std::array{velocity.x, velocity.y, velocity.z, particles.pressure[i],
                                       particles.warm_start[i], particles.density[i]},
                            is_number),
        "a particle has run away");
  }
  for (const std::vector<Record>& records : particles.matter) {
    require(records.size() == (particles.has_matter ? count : 0),
            "the particles' arrays differ in length");
    for (const Record& record : records)
      require(std::ranges::all_of(std::array{record.x, record.y, record.z, record.w}, is_number),
              "a particle has run away");
  }
}

}  // namespace

void check(const Snapshot& snapshot, const Scene& scene) {
  check_range("the time", snapshot.time, 0, 1000 * max_seconds);
  const Effort& effort = snapshot.effort;
  for (const std::int64_t total : {effort.steps, effort.particle_steps,
                                   effort.divergence_iterations, effort.density_iterations})
    check_range("a count of steps", static_cast<double>(total), 0, 0x1p62);
  for (const double value : {snapshot.fastest, snapshot.deepest, snapshot.tallest_block})
    check_range("the liquid's speed or depth", value, 0, largest_value);
  check_motion(snapshot.tank, scene.spacing);
  check_particles(snapshot.particles, snapshot.tank.size, scene.spacing);
  require(
      std::ranges::all_of(snapshot.particles.substance,
                          [&](unsigned substance) { return substance < scene.substances.size(); }),
      "a particle is of a liquid that the scene does not have");
  require(snapshot.bodies.size() == scene.bodies.size(), "each body must have one state");
  for (const BodyState& body : snapshot.bodies) check(body);
  if (!snapshot.unbroken) return;
  check(*snapshot.unbroken, scene);
  // No step is longer, even where nothing pulls or moves.
  check_range("the time since the last whole step", snapshot.time - snapshot.unbroken->time, 0,
              max_seconds);
}

Tank first_tank(const Scene& scene) {
  return scene.saved ? Tank(scene.tank, scene.saved->tank) : Tank(scene.tank);
}

}  // namespace alluvium::fluid
