#include "tank/world/scene_checks.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "tank/geometry/checks.hpp"
#include "tank/scene/snapshot.hpp"

namespace alluvium::fluid {
namespace {

void check_fields(const Scene& scene) {
  std::vector<Field> fields;
  const auto gather = [&](const Shape& shape) {
    if (const auto* field = std::get_if<Field>(&shape)) fields.push_back(*field);
  };
  std::ranges::for_each(scene.drains, gather);
  require(fields.empty(), "a drain must be a box or a sphere");
  std::ranges::for_each(scene.obstacles, gather);
  std::ranges::for_each(scene.bodies, gather, &BodyDef::shape);
  std::ranges::for_each(scene.liquids, gather, &Liquid::shape);
  std::int64_t nodes = 0;
  for (const Field& field : fields) {
    require(field != nullptr, "a mesh has no field");
    nodes += std::ssize(field->distances);
  }
  if (nodes > max_field_nodes) {
    throw Error(ErrorCode::too_large,
                fmt::format("the fields of the scene's meshes have {} nodes, and the limit is {}",
                            nodes, max_field_nodes));
  }
  for (const Field& field : fields) check(*field);
}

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
  check_fields(scene);
  check_substances(scene);
  if (const auto& camera = scene.camera) {
    for (const Point& point : {camera->position, camera->target})
      check_range("the camera's position or target", point, -max_coordinate, max_coordinate);
    check_range("the camera's field of view", camera->field_of_view, 5, 150);
    require(glm::distance(camera->position, camera->target) > 1e-9,
            "the camera is at its own target");
  }
  for (const Liquid& liquid : scene.liquids) {
    check_shape(liquid.shape);
    check_range("a liquid's velocity", liquid.velocity, -max_speed, max_speed);
  }
  std::ranges::for_each(scene.obstacles, check_shape);
  std::ranges::for_each(scene.drains, check_shape);
  check_range("the number of bodies", static_cast<double>(scene.bodies.size()), 0, max_bodies,
              ErrorCode::too_large);
  for (const BodyDef& body : scene.bodies) {
    check_shape(body.shape);
    check(body);
  }
  for (const Emitter& emitter : scene.emitters) check(emitter, scene);
  for (const Probe& probe : scene.probes) check(probe, scene);
}

/// Upper bounds on a scene's liquid: overlaps and obstacles are not taken off.
class LiquidMeasure {
 public:
  explicit LiquidMeasure(const Scene& scene)
      : tank_(scene.tank.size), phases_(scene.has_grains() ? 2 : 1) {
    for (const Liquid& liquid : scene.liquids) {
      const Box box = bounds(liquid.shape);
      double share = std::holds_alternative<Sphere>(liquid.shape) ? std::numbers::pi / 6 : 1;
      if (const auto* field = std::get_if<Field>(&liquid.shape))
        share = enclosed_volume(**field) / volume_of(box.size);
      parts_.push_back({box.size, clipped(box, tank_).size, share});
    }
  }

  [[nodiscard]] double volume() const { return total(volume_of); }
  [[nodiscard]] double particles(double spacing) const {
    return total([&](const Point& size) { return volume_of(glm::ceil(size / spacing - 1e-6)); });
  }

 private:
  struct Part {
    Point size;
    Point size_in_tank;
    double share;  ///< Of its box.
  };

  /// `held(size)` is how much a box holds.
  template <class Held>
  [[nodiscard]] double total(const Held& held) const {
    double sum = 0;
    for (const Part& part : parts_)
      sum += std::min(held(part.size_in_tank), part.share * held(part.size));
    return std::min(sum, phases_ * held(tank_));
  }

  Point tank_;
  double phases_;
  std::vector<Part> parts_;
};

bool fits(const Build& build, const Pose& pose, const Scene& scene) {
  Point low(0);
  Point high(0);
  for (const Point& ball : build.balls) {
    low = glm::min(low, pose.turn * ball);
    high = glm::max(high, pose.turn * ball);
  }
  return largest(high - low + (2 * build.ball_radius) - scene.tank.size) < 0.1 * scene.spacing;
}

/// The next number of two significant digits above `value`.
double next_round_number(double value) {
  const double unit = std::pow(10, std::floor(std::log10(value) + 1e-9) - 1);
  return (std::floor((value / unit) + 1e-6) + 1) * unit;
}

}  // namespace

void check(const Emitter& emitter, const Scene& scene) {
  check(emitter.motion);
  check_range("an emitter's position", emitter.position, -max_coordinate, max_coordinate);
  check_range("an emitter's radius", emitter.radius, 0, 1000 * scene.spacing);
  check_range("an emitter's size", Point(emitter.size, 0), 0, 2000 * scene.spacing);
  require(emitter.is_round() || emitter.size.y > 0, "an emitter with a width needs a height");
  check_range("an emitter's velocity", emitter.velocity, -max_speed, max_speed);
  check_range("an emitter's speed", glm::length(emitter.velocity), 1e-6, 2 * max_speed);
  check_range("an emitter's start", emitter.start, 0, max_seconds);
  require(emitter.until >= emitter.start, "an emitter must not end before it starts");
}

void check(const Probe& probe, const Scene& scene) {
  check_range("a probe's position", probe.position, -max_coordinate, max_coordinate);
  check_range("a probe's axis", probe.axis, 0, 2);
  check_range("a probe's size", probe.size, 0, 2 * max_coordinate);
  require(
      probe.kind < Probe::Kind::place || (probe.body >= 0 && probe.body < std::ssize(scene.bodies)),
      "a probe reads a body that is not there");
  require(probe.direction == 1 || probe.direction == -1, "a probe's direction must be 1 or -1");
}

void check_substances(const Scene& scene) {
  const std::size_t count = scene.substances.size();
  check_range("the number of different liquids", static_cast<double>(count), 1, max_substances,
              ErrorCode::too_large);
  const auto is_there = [count](const auto& source) { return source.substance < count; };
  require(
      std::ranges::all_of(scene.liquids, is_there) && std::ranges::all_of(scene.emitters, is_there),
      "a liquid is of a substance that is not there");
  for (const Substance& substance : scene.substances) {
    Settings own = scene.settings;
    own.density = substance.density.value_or(own.density);
    own.viscosity = substance.viscosity.value_or(own.viscosity);
    check(own);
    check_range("a liquid's opacity", substance.opacity, 0, 1);
    if (!substance.grains) continue;
    check(*substance.grains);
    require(substance.colour && !substance.density && !substance.viscosity &&
                &substance != scene.substances.data(),
            "grains have a colour, and are no liquid");
  }
  check_mixture(scene, scene.settings);
  const Method& method = method_of(scene.solver);
  require(method.has_grid || !scene.has_grains(),
          fmt::format("grains need the solver mpm, and this scene has {}", method.name));
  require(!method.has_grid || !scene.tank.is_periodic, "the solver mpm has no periodic tank");
}

void check_mixture(const Scene& scene, const Settings& settings) {
  const Mixture mixture(scene.substances, scene.used_substances(), settings, scene.spacing, 0);
  require(!method_of(scene.solver).has_grid || (mixture.most_mobility == mixture.least_mobility &&
                                                mixture.thickest == mixture.thinnest),
          "under the solver mpm all liquids must have one density and one viscosity; they may "
          "differ in colour");
  if (mixture.most_mobility <= 1.000001 * max_density_ratio * mixture.least_mobility) return;
  throw Error(
      ErrorCode::bad_value,
      fmt::format("one liquid has a density of {:g} and another of {:g}; the denser may have "
                  "{:g} times that of the lighter",
                  settings.density / mixture.most_mobility,
                  settings.density / mixture.least_mobility, max_density_ratio));
}

void check_bodies(const Scene& scene, const Bodies& bodies, std::vector<std::string>& warnings) {
  for (int k = 0; k < bodies.size(); ++k) {
    const BodyDef& body = scene.bodies[k];
    const Build& build = bodies.build(k);
    const std::string place = body.place.empty() ? "" : body.place + ": ";
    if (!body.density) continue;
    if (!fits(build, bodies.states()[k].pose, scene))
      throw Error(ErrorCode::bad_value,
                  place + "this body does not fit in the tank as it is turned");
    if (scene.tank.is_periodic)
      warnings.push_back(place + "the ends of a periodic tank are still walls for this body");
    if (build.radius < (method_of(scene.solver).has_grid ? 3 : 1) * scene.spacing) {
      warnings.push_back(
          fmt::format("{}this body is too small to float truly at a spacing of {:g}; one of "
                      "{:.2g} would do",
                      place, scene.spacing, build.radius / 3));
    } else if (const double off = std::abs((*body.density / scene.settings.density) - 1);
               off * build.radius < 0.6 * scene.spacing && off < 0.2) {
      warnings.push_back(fmt::format(
          "{}this body's density is so near the liquid's that, at a spacing of {:g}, it "
          "may float where it should sink",
          place, scene.spacing));
    }
  }
}

double liquid_volume(const Scene& scene) { return LiquidMeasure(scene).volume(); }

double most_particles(const Scene& scene) {
  const double emitted = std::min(volume_of(scene.tank.size / scene.spacing),
                                  static_cast<double>(scene.particle_limit));
  const double first =
      scene.saved ? scene.saved->particles.size() : LiquidMeasure(scene).particles(scene.spacing);
  return std::max(first, scene.emitters.empty() ? 0 : emitted);
}

double bytes_per_particle(const Scene& scene) {
  return method_of(scene.solver).bytes_per_particle(scene.settings);
}

void check(const Scene& scene, std::size_t memory) {
  check_values(scene);
  const std::string place = scene.spacing_place.empty() ? "" : scene.spacing_place + ": ";
  if (smallest(scene.tank.size) < scene.spacing) {
    throw Error(
        ErrorCode::bad_value,
        fmt::format(
            "{}a spacing of {:g} is more than the tank's shortest side of {:g}; both are in metres",
            place, scene.spacing, smallest(scene.tank.size)));
  }
  if (const double length = scene.saved ? scene.saved->tank.size.x : scene.tank.size.x;
      scene.tank.is_periodic && length < (least_period - 0.01) * scene.spacing) {
    throw Error(
        ErrorCode::bad_value,
        fmt::format("{}a periodic tank must be at least {:g} spacings wide, and this is {:.3g}",
                    place, least_period, length / scene.spacing));
  }

  const double in_memory = std::floor(static_cast<double>(memory) / bytes_per_particle(scene));
  const double allowed = std::min<double>(max_particles, in_memory);
  if (scene.saved) {
    check(*scene.saved, scene);
    if (const int count = scene.saved->particles.size(); count > allowed) {
      throw Error(
          ErrorCode::too_large,
          fmt::format(
              "the saved world has {} particles, and the {} MiB of memory available hold fewer",
              count, memory >> 20));
    }
  }
  const LiquidMeasure liquid(scene);
  const auto fits = [&](double spacing) {
    return liquid.particles(spacing) <= allowed &&
           largest(scene.tank.size) <= max_spacings_a_side * spacing;
  };
  if (fits(scene.spacing)) return;

  const double needed = liquid.particles(scene.spacing);
  std::string cause =
      fmt::format("makes the tank more than {:g} spacings long", max_spacings_a_side);
  if (needed > allowed) {
    cause = fmt::format("needs about {:.0f} particles, and {}{:.0f}", needed,
                        allowed < max_particles
                            ? fmt::format("the {} MiB of memory available hold ", memory >> 20)
                            : "the limit is ",
                        allowed);
  }
  double spacing = scene.spacing;
  while (!fits(spacing) && spacing < max_spacing) spacing = next_round_number(spacing);
  throw Error(ErrorCode::too_large,
              fmt::format("{}a spacing of {:g} {}; a spacing of {:g} would fit", place,
                          scene.spacing, cause, spacing));
}

}  // namespace alluvium::fluid
