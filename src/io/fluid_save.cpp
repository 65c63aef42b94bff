#include "io/fluid_save.hpp"

#include <limits>

#include "fluid/checks.hpp"
#include "fluid/moment.hpp"
#include "io/fluid_scene_file.hpp"

namespace alluvium::io {
namespace {

enum class ShapeKind : std::uint8_t { box, sphere, field };

void points(auto& body, auto&... all) { (body.numbers(all.x, all.y, all.z), ...); }
void turns(auto& body, auto&... all) { (body.numbers(all.w, all.x, all.y, all.z), ...); }

void transfer_lattice(auto& body, auto& field) {
  points(body, field.origin, field.dimensions);
  body.numbers(field.pitch);
}

void transfer_shape(BodyWriter& body, const fluid::Shape& shape) {
  body.choice(static_cast<ShapeKind>(shape.index()), ShapeKind::field);
  if (const auto* box = std::get_if<fluid::Box>(&shape)) {
    points(body, box->corner, box->size);
  } else if (const auto* sphere = std::get_if<fluid::Sphere>(&shape)) {
    points(body, sphere->centre);
    body.numbers(sphere->radius);
  } else {
    transfer_lattice(body, *std::get<fluid::Field>(shape));
    body.block(std::span(std::get<fluid::Field>(shape)->distances));
  }
}

void transfer_shape(BodyReader& body, fluid::Shape& shape) {
  ShapeKind kind{};
  body.choice(kind, ShapeKind::field);
  if (kind == ShapeKind::box) {
    auto& box = shape.emplace<fluid::Box>();
    points(body, box.corner, box.size);
  } else if (kind == ShapeKind::sphere) {
    auto& sphere = shape.emplace<fluid::Sphere>();
    points(body, sphere.centre);
    body.numbers(sphere.radius);
  } else {
    fluid::DistanceField field;
    transfer_lattice(body, field);
    fluid::check_range("a side of a mesh's field", fluid::Point(field.dimensions), 2,
                       fluid::max_field_side);
    const auto nodes = static_cast<std::uint64_t>(fluid::volume_of(field.dimensions));
    body.expect(sizeof(float) * nodes);
    field.distances.resize(nodes);
    body.block(std::span(field.distances));
    shape = std::make_shared<const fluid::DistanceField>(std::move(field));
  }
}

/// By name, so that a later version can add one.
void transfer_settings(BodyWriter& body, const fluid::Settings& settings) {
  body.numbers(static_cast<std::uint32_t>(fluid::setting_descriptions().size()));
  for (const fluid::SettingDescription& setting : fluid::setting_descriptions()) {
    body.text(setting.name);
    body.numbers(settings.*setting.field);
  }
}

void transfer_settings(BodyReader& body, fluid::Settings& settings) {
  const auto known = fluid::setting_descriptions();
  for (auto left = body.next<std::uint32_t>(); left > 0; --left) {
    std::string name;
    body.text(name);
    const auto found = std::ranges::find(known, name, &fluid::SettingDescription::name);
    require(found != known.end(), "it names a setting that does not exist");
    body.numbers(settings.*found->field);
  }
}

void transfer_scene(auto& body, auto& scene) {
  body.text(scene.about);
  body.choice(scene.solver, fluid::SolverKind::relaxed);
  body.numbers(scene.spacing, scene.seed, scene.particle_limit, scene.tank.sway_period);
  points(body, scene.tank.size, scene.tank.rotation, scene.tank.sway, scene.settings.gravity);
  transfer_settings(body, scene.settings);
  const auto shape = [](auto& part, auto& item) { transfer_shape(part, item); };
  body.list(scene.liquids, max_sections, [](auto& part, auto& liquid) {
    transfer_shape(part, liquid.shape);
    points(part, liquid.velocity);
  });
  body.list(scene.obstacles, max_sections, shape);
  body.list(scene.drains, max_sections, shape);
  body.list(scene.emitters, max_sections, [](auto& part, auto& emitter) {
    points(part, emitter.position, emitter.velocity);
    part.numbers(emitter.radius, emitter.start, emitter.until);
  });
  body.list(scene.probes, max_sections, [](auto& part, auto& probe) {
    part.text(probe.name);
    part.choice(probe.kind, fluid::Probe::Kind::front);
    points(part, probe.position);
    part.numbers(probe.axis, probe.direction);
  });
}

void transfer_count(BodyWriter& body, const fluid::Particles& particles) {
  body.numbers(static_cast<std::uint32_t>(particles.size()));
}

void transfer_count(BodyReader& body, fluid::Particles& particles) {
  constexpr std::uint64_t bytes_each = 10 * sizeof(float);
  const auto count = body.next<std::uint32_t>();
  check_range("the number of particles", count, 0, fluid::max_particles, ErrorCode::too_large);
  body.expect(bytes_each * count);
  particles.resize(count);
}

void transfer_moment(auto& body, auto& moment) {
  auto& effort = moment.effort;
  auto& tank = moment.tank;
  auto& particles = moment.particles;
  body.numbers(moment.time, effort.steps, effort.particle_steps, effort.divergence_iterations,
               effort.density_iterations, effort.peak_divergence, moment.next_id, moment.fastest,
               moment.deepest, moment.tallest_block);
  points(body, tank.size, tank.wanted_size, tank.wanted_rotation, tank.pose_spin, tank.spin,
         tank.spin_rate);
  turns(body, tank.pose, tank.orientation);
  transfer_count(body, particles);
  for (auto* records : {&particles.position, &particles.velocity}) {
    for (auto& record : *records) points(body, record);
  }
  for (auto* values : {&particles.pressure, &particles.load, &particles.density})
    body.block(std::span(*values));
  body.block(std::span(particles.id));
}

}  // namespace

void write_fluid(BodyWriter& body, const fluid::Scene& scene) {
  const fluid::Moment& moment = *scene.saved;
  transfer_scene(body, scene);
  transfer_moment(body, moment);
  body.choice(moment.unbroken != nullptr, true);
  if (moment.unbroken) transfer_moment(body, *moment.unbroken);
}

fluid::Scene read_fluid(BodyReader& body) {
  fluid::Scene scene;
  transfer_scene(body, scene);
  const auto moment = std::make_shared<fluid::Moment>();
  transfer_moment(body, *moment);
  bool cut_short = false;
  body.choice(cut_short, true);
  if (cut_short) {
    const auto unbroken = std::make_shared<fluid::Moment>();
    transfer_moment(body, *unbroken);
    moment->unbroken = unbroken;
  }
  scene.saved = moment;
  fluid::check(scene, std::numeric_limits<std::size_t>::max());
  return scene;
}

}  // namespace alluvium::io
