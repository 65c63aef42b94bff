#include "fluid/scene.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <numbers>

#include "fluid/checks.hpp"

namespace alluvium::fluid {
namespace {

void check_shape(const Shape& shape) {
  check_range("a shape's position", bounds(shape).corner, -2 * max_coordinate, max_coordinate);
  check_range("a shape's size", bounds(shape).size, 0, 2 * max_coordinate);
}

void check_values(const Scene& scene) {
  check_range("spacing", scene.spacing, min_spacing, max_spacing);
  check(scene.settings);
  check_range("the tank's size", scene.tank.size, min_spacing, max_coordinate);
  check_range("the tank's rotation", scene.tank.rotation, -max_degrees, max_degrees);
  check_range("the tank's sway", scene.tank.sway, -180, 180);
  check_range("the period of the tank's sway", scene.tank.sway_period, 0.01, max_seconds);
  for (const Liquid& liquid : scene.liquids) {
    check_shape(liquid.shape);
    check_range("a liquid's velocity", liquid.velocity, -max_speed, max_speed);
  }
  std::ranges::for_each(scene.obstacles, check_shape);
  std::ranges::for_each(scene.drains, check_shape);
  for (const Emitter& emitter : scene.emitters) {
    check_range("an emitter's position", emitter.position, -max_coordinate, max_coordinate);
    check_range("an emitter's radius", emitter.radius, 0, 1000 * scene.spacing);
    check_range("an emitter's velocity", emitter.velocity, -max_speed, max_speed);
    check_range("an emitter's speed", glm::length(emitter.velocity), 1e-6, 2 * max_speed);
    check_range("an emitter's start", emitter.start, 0, max_seconds);
  }
  for (const Probe& probe : scene.probes) {
    check_range("a probe's position", probe.position, -max_coordinate, max_coordinate);
    check_range("a probe's axis", probe.axis, 0, 2);
  }
}

/// An upper bound but for rounding: overlaps and obstacles are not taken off.
double particles_at(const Scene& scene, double spacing) {
  const auto sites = [&](const Point& size) { return volume_of(glm::ceil(size / spacing - 1e-6)); };
  double count = 0;
  for (const Liquid& liquid : scene.liquids) {
    double in_shape = sites(clipped(bounds(liquid.shape), scene.tank.size).size);
    if (std::holds_alternative<Sphere>(liquid.shape))
      in_shape = std::min(in_shape, sites(bounds(liquid.shape).size) * std::numbers::pi / 6);
    count += in_shape;
  }
  return std::min(count, sites(scene.tank.size));
}

/// The next number of two significant digits above `value`.
double next_round_number(double value) {
  const double unit = std::pow(10, std::floor(std::log10(value) + 1e-9) - 1);
  return (std::floor((value / unit) + 1e-6) + 1) * unit;
}

}  // namespace

double most_particles(const Scene& scene) {
  const double emitted = std::min(volume_of(scene.tank.size / scene.spacing),
                                  static_cast<double>(scene.particle_limit));
  return std::max(particles_at(scene, scene.spacing), scene.emitters.empty() ? 0 : emitted);
}

double bytes_per_particle(const Scene& scene) {
  return scene.solver == SolverKind::dfsph
             ? 1000
             : 400 + (50 * std::pow(scene.settings.smoothing_radius, 3));
}

void check(const Scene& scene, std::size_t memory) {
  check_values(scene);
  const std::string place = scene.spacing_place.empty() ? "" : scene.spacing_place + ": ";
  if (smallest(scene.tank.size) < scene.spacing) {
    throw Error(ErrorCode::bad_value, concat(place, "a spacing of ", scene.spacing,
                                             " is more than the tank's shortest side of ",
                                             smallest(scene.tank.size), "; both are in metres"));
  }

  const double in_memory = std::floor(static_cast<double>(memory) / bytes_per_particle(scene));
  const double allowed = std::min<double>(max_particles, in_memory);
  const auto fits = [&](double spacing) {
    return particles_at(scene, spacing) <= allowed &&
           largest(scene.tank.size) <= max_spacings_a_side * spacing;
  };
  if (fits(scene.spacing)) return;

  const double needed = particles_at(scene, scene.spacing);
  std::string cause = concat("makes the tank more than ", max_spacings_a_side, " spacings long");
  if (needed > allowed) {
    cause = concat("needs about ", std::fixed, std::setprecision(0), needed, " particles, and ",
                   allowed < max_particles
                       ? concat("the ", memory >> 20, " MiB of memory available hold ")
                       : "the limit is ",
                   allowed);
  }
  double spacing = scene.spacing;
  while (!fits(spacing) && spacing < max_spacing) spacing = next_round_number(spacing);
  throw Error(ErrorCode::too_large, concat(place, "a spacing of ", scene.spacing, ' ', cause,
                                           "; a spacing of ", spacing, " would fit"));
}

}  // namespace alluvium::fluid
