#include "io/saves/fluid_save.hpp"

#include <limits>
#include <utility>

#include "io/scenes/fluid_scene_file.hpp"
#include "solvers/registry/registry.hpp"
#include "tank/geometry/forms.hpp"
#include "tank/scene/snapshot.hpp"
#include "tank/world/scene_checks.hpp"

namespace alluvium::io {
namespace {

enum class ShapeKind : std::uint8_t { box, sphere, field };

void points(auto& stream, auto&... all) { (stream.numbers(all.x, all.y, all.z), ...); }
void turns(auto& stream, auto&... all) { (stream.numbers(all.w, all.x, all.y, all.z), ...); }

void transfer_lattice(auto& stream, auto& field) {
  points(stream, field.origin, field.dimensions);
  stream.numbers(field.pitch);
}

void transfer_shape(ByteWriter& stream, const fluid::Shape& shape) {
  stream.choice(static_cast<ShapeKind>(shape.index()), ShapeKind::field);
  if (const auto* box = std::get_if<fluid::Box>(&shape)) {
    points(stream, box->corner, box->size);
  } else if (const auto* sphere = std::get_if<fluid::Sphere>(&shape)) {
    points(stream, sphere->centre);
    stream.numbers(sphere->radius);
  } else {
    transfer_lattice(stream, *std::get<fluid::Field>(shape));
    stream.block(std::span(std::get<fluid::Field>(shape)->distances));
  }
}

void transfer_shape(ByteReader& stream, fluid::Shape& shape) {
  ShapeKind kind{};
  stream.choice(kind, ShapeKind::field);
  if (kind == ShapeKind::box) {
    auto& box = shape.emplace<fluid::Box>();
    points(stream, box.corner, box.size);
  } else if (kind == ShapeKind::sphere) {
    auto& sphere = shape.emplace<fluid::Sphere>();
    points(stream, sphere.centre);
    stream.numbers(sphere.radius);
  } else {
    fluid::DistanceField field;
    transfer_lattice(stream, field);
    fluid::check_range("a side of a mesh's field", fluid::Point(field.dimensions), 2,
                       fluid::max_field_side);
    const auto nodes = static_cast<std::uint64_t>(fluid::volume_of(field.dimensions));
    stream.expect(sizeof(float) * nodes);
    field.distances.resize(nodes);
    stream.block(std::span(field.distances));
    shape = std::make_shared<const fluid::DistanceField>(std::move(field));
  }
}

/// By name, so that a later version can add one.
void transfer_settings(ByteWriter& stream, const fluid::Settings& settings) {
  stream.numbers(static_cast<std::uint32_t>(fluid::setting_descriptions().size()));
  for (const fluid::SettingDescription& setting : fluid::setting_descriptions()) {
    stream.text(setting.name);
    stream.numbers(settings.*setting.field);
  }
}

void transfer_settings(ByteReader& stream, fluid::Settings& settings) {
  const auto known = fluid::setting_descriptions();
  for (auto left = stream.next<std::uint32_t>(); left > 0; --left) {
    std::string name;
    stream.text(name);
    const auto found = std::ranges::find(known, name, &fluid::SettingDescription::name);
    if (found == known.end()) refuse_as_newer("setting", name);
    stream.numbers(settings.*found->field);
  }
}

void transfer_solver(ByteWriter& stream, fluid::SolverKind solver) {
  stream.text(fluid::method_of(solver).name);
}

void transfer_solver(ByteReader& stream, fluid::SolverKind& solver) {
  const std::vector<std::string>& known = fluid::solver_names();
  std::string name;
  stream.text(name);
  const auto found = std::ranges::find(known, name);
  if (found == known.end()) refuse_as_newer("solver", name);
  solver = static_cast<fluid::SolverKind>(found - known.begin());
}

/// Whether there is one, and then that through `each`.
template <class T>
void transfer_optional(ByteWriter& stream, const std::optional<T>& value, const auto& each) {
  stream.flag(value.has_value());
  if (value) each(*value);
}

template <class T>
void transfer_optional(ByteReader& stream, std::optional<T>& value, const auto& each) {
  if (stream.next<std::uint8_t>() != 0) each(value.emplace());
}

/// A scene with no liquid but its own has no such section.
void transfer_substances(auto& stream, auto& scene) {
  stream.list(scene.substances, fluid::max_substances, [](auto& item, auto& substance) {
    item.maybe(substance.density);
    item.maybe(substance.viscosity);
    transfer_optional(item, substance.colour,
                      [&](auto& own) { item.numbers(own.r, own.g, own.b); });
    item.numbers(substance.opacity);
  });
  for (auto& liquid : scene.liquids) stream.numbers(liquid.substance);
  for (auto& emitter : scene.emitters) stream.numbers(emitter.substance);
}

void transfer_motion(auto& stream, auto& motion) {
  transfer_optional(stream, motion.pivot, [&](auto& pivot) { points(stream, pivot); });
  points(stream, motion.spin, motion.swing, motion.rock);
  stream.numbers(motion.period);
  stream.list(motion.path, fluid::max_keyframes, [](auto& row, auto& key) {
    row.numbers(key.time);
    points(row, key.move, key.turn);
  });
}

/// `section(tag, transfer)` calls `transfer` with the stream of that section.
void transfer_scene(const auto& section, auto& scene) {
  section("TANK", [&](auto& stream) {
    transfer_solver(stream, scene.solver);
    stream.numbers(scene.spacing, scene.seed, scene.particle_limit, scene.tank.sway_period);
    points(stream, scene.tank.size, scene.tank.rotation, scene.tank.sway, scene.settings.gravity);
  });
  section("SETS", [&](auto& stream) { transfer_settings(stream, scene.settings); });
  const auto list = [&](std::string_view tag, auto& items, const auto& each) {
    section(tag, [&](auto& stream) { stream.list(items, max_sections, each); });
  };
  const auto shape = [](auto& stream, auto& item) { transfer_shape(stream, item); };
  list("LIQS", scene.liquids, [](auto& stream, auto& liquid) {
    transfer_shape(stream, liquid.shape);
    points(stream, liquid.velocity);
  });
  list("OBST", scene.obstacles, shape);
  list("DRAI", scene.drains, shape);
  list("EMIT", scene.emitters, [](auto& stream, auto& emitter) {
    points(stream, emitter.position, emitter.velocity);
    stream.numbers(emitter.radius, emitter.start, emitter.until);
  });
  list("PROB", scene.probes, [](auto& stream, auto& probe) {
    stream.text(probe.name);
    stream.choice(probe.kind, fluid::Probe::Kind::force);
    points(stream, probe.position);
    stream.numbers(probe.axis, probe.direction);
    if (probe.kind == fluid::Probe::Kind::flow) points(stream, probe.size);
    if (probe.kind >= fluid::Probe::Kind::place) stream.numbers(probe.body);
  });
}

/// All that moves, but the liquid. A scene with nothing of the kind has no such section.
void transfer_movers(auto& stream, auto& scene) {
  stream.list(scene.bodies, fluid::max_bodies, [](auto& item, auto& body) {
    transfer_shape(item, body.shape);
    item.maybe(body.density);
    item.text(body.name);
    points(item, body.rotation, body.velocity);
    item.numbers(body.colour.r, body.colour.g, body.colour.b);
    item.flag(body.is_glass);
    transfer_motion(item, body.motion);
  });
  for (auto& emitter : scene.emitters) transfer_motion(stream, emitter.motion);
}

/// A scene with walls at its ends and only round nozzles has no such section.
void transfer_ends(auto& stream, auto& scene) {
  stream.flag(scene.tank.is_periodic);
  for (auto& emitter : scene.emitters) stream.numbers(emitter.size.x, emitter.size.y);
}

/// A scene with no grains has no such section.
void transfer_grains(auto& stream, auto& scene) {
  for (auto& substance : scene.substances) {
    transfer_optional(stream, substance.grains, [&](auto& grains) {
      stream.text(grains.material);
      stream.numbers(grains.friction_angle, grains.cohesion, grains.damp_cohesion,
                     grains.grain_size, grains.density, grains.porosity, grains.crush_strength,
                     grains.moisture);
      stream.flag(grains.is_fixed);
    });
  }
  for (auto& probe : scene.probes) stream.flag(probe.of_grains);
}

void transfer_emitter_handles(auto& stream, auto& scene) {
  stream.numbers(scene.last_handle);
  for (auto& emitter : scene.emitters) stream.numbers(emitter.id);
}

void transfer_camera(auto& stream, auto& camera) {
  points(stream, camera.position, camera.target);
  stream.numbers(camera.field_of_view);
  stream.flag(camera.outline);
}

/// Calls `visit` with each field of a scene.
void for_each_field(auto& scene, const auto& visit) {
  const auto consider = [&](auto& shape) {
    if (auto* field = std::get_if<fluid::Field>(&shape)) visit(*field);
  };
  for (auto& liquid : scene.liquids) consider(liquid.shape);
  for (auto& shape : scene.obstacles) consider(shape);
  for (auto& body : scene.bodies) consider(body.shape);
}

void transfer_recipe(auto& stream, auto& recipe) {
  points(stream, recipe.size);
  stream.numbers(recipe.wall);
  stream.flag(recipe.is_round);
  stream.text(recipe.mesh);
  stream.flag(recipe.z_is_up);
  stream.flag(recipe.hollow);
}

void write_recipes(ByteWriter& stream, const fluid::Scene& scene) {
  for_each_field(scene, [&](const fluid::Field& field) {
    // Saves are passed around, and must not tell of their maker's folders.
    fluid::Recipe recipe = field->recipe;
    recipe.mesh = to_text(to_path(recipe.mesh).filename());
    transfer_recipe(stream, std::as_const(recipe));
  });
}

void read_recipes(ByteReader& stream, fluid::Scene& scene) {
  for_each_field(scene, [&](fluid::Field& field) {
    fluid::DistanceField known = *field;
    transfer_recipe(stream, known.recipe);
    fluid::check_range("the size of a shape", known.recipe.size, 0, 2 * fluid::max_coordinate);
    check_range("a vessel's wall", known.recipe.wall, 0, fluid::max_coordinate);
    field = std::make_shared<const fluid::DistanceField>(std::move(known));
  });
}

void write_heights(ByteWriter& stream, const fluid::Scene& scene) {
  for_each_field(scene, [&](const fluid::Field& field) {
    const Raster<float>& heights = field->recipe.heights;
    stream.numbers(heights.width, heights.height);
    stream.block(std::span(heights.pixels));
  });
}

void read_heights(ByteReader& stream, fluid::Scene& scene) {
  for_each_field(scene, [&](fluid::Field& field) {
    const auto width = stream.next<int>();
    const auto depth = stream.next<int>();
    if (width == 0) return;
    for (const int side : {width, depth})
      check_range("a side of a height map", side, 1, fluid::max_heights_side);
    fluid::DistanceField known = *field;
    known.recipe.heights = {width, depth};
    stream.block(std::span(known.recipe.heights.pixels));
    for (const float height : known.recipe.heights.pixels) check_range("a height", height, 0, 1);
    field = std::make_shared<const fluid::DistanceField>(std::move(known));
  });
}

void transfer_matter(ByteWriter& stream, const fluid::Particles& particles) {
  for (const auto& records : particles.matter) stream.block(std::span(records));
}

void transfer_matter(ByteReader& stream, fluid::Particles& particles) {
  stream.expect(particles.matter.size() * sizeof(fluid::Record) * particles.id.size());
  particles.keep_matter(true);
  for (auto& records : particles.matter) stream.block(std::span(records));
}

void make_room(const std::vector<fluid::BodyState>& /*states*/, std::size_t /*count*/) {}
void make_room(std::vector<fluid::BodyState>& states, std::size_t count) { states.resize(count); }

void transfer_channels(ByteWriter& stream, const fluid::Particles& particles,
                       const fluid::Method& method) {
  for (const fluid::Particles::Channel& channel : method.channels) {
    stream.text(channel.name);
    stream.block(std::span(particles.*channel.values));
  }
}

/// One that is newer than the save stays at zero.
void transfer_channels(ByteReader& stream, fluid::Particles& particles,
                       const fluid::Method& method) {
  while (!stream.at_end()) {
    std::string name;
    stream.text(name);
    const auto found = std::ranges::find(method.channels, name, &fluid::Particles::Channel::name);
    if (found == method.channels.end()) refuse_as_newer("channel", name);
    stream.block(std::span(particles.*found->values));
  }
}

void transfer_count(ByteWriter& stream, const fluid::Particles& particles) {
  stream.numbers(static_cast<std::uint32_t>(particles.size()));
}

void transfer_count(ByteReader& stream, fluid::Particles& particles) {
  constexpr std::uint64_t bytes_each = 7 * sizeof(float);
  const auto count = stream.next<std::uint32_t>();
  check_range("the number of particles", count, 0, fluid::max_particles, ErrorCode::too_large);
  stream.expect(bytes_each * count);
  particles.resize(count);
}

void transfer_state(auto& stream, auto& snapshot, const fluid::Scene& scene) {
  auto& effort = snapshot.effort;
  auto& tank = snapshot.tank;
  auto& particles = snapshot.particles;
  stream.numbers(snapshot.time, effort.steps, effort.particle_steps, effort.divergence_iterations,
                 effort.density_iterations, effort.peak_divergence, snapshot.next_id,
                 snapshot.fastest, snapshot.deepest, snapshot.tallest_block);
  points(stream, tank.size, tank.wanted_size, tank.wanted_rotation, tank.pose_spin, tank.spin,
         tank.spin_rate);
  turns(stream, tank.pose, tank.orientation);
  make_room(snapshot.bodies, scene.bodies.size());
  for (auto& body : snapshot.bodies) {
    turns(stream, body.pose.turn);
    points(stream, body.pose.place, body.velocity.along, body.velocity.about, body.load.along,
           body.load.about, body.support.along, body.support.about);
    stream.numbers(body.contact_force);
    stream.flag(body.has_been_clear);
    points(stream, body.seepage.along, body.seepage.about);
    stream.list(body.grips, std::size_t{1} << 20, [](auto& item, auto& grip) {
      item.numbers(grip.key, grip.push);
      points(item, grip.rub);
    });
  }
  transfer_count(stream, particles);
  for (auto* records : {&particles.position, &particles.velocity}) {
    for (auto& record : *records) points(stream, record);
  }
  stream.block(std::span(particles.id));
  if (scene.substances.size() > 1) stream.block(std::span(particles.substance));
  if (fluid::method_of(scene.solver).has_grid) transfer_matter(stream, particles);
  transfer_channels(stream, particles, fluid::method_of(scene.solver));
}

}  // namespace

void write_fluid(ByteWriter& payload, const fluid::Scene& scene) {
  transfer_scene(
      [&](std::string_view tag, const auto& transfer) { write_section(payload, tag, transfer); },
      scene);
  const auto moves = [](const fluid::Emitter& emitter) { return emitter.motion.moves(); };
  if (!scene.bodies.empty() || std::ranges::any_of(scene.emitters, moves))
    write_section(payload, "MOVE", [&](ByteWriter& stream) { transfer_movers(stream, scene); });
  if (scene.substances.size() > 1)
    write_section(payload, "SUBS", [&](ByteWriter& stream) { transfer_substances(stream, scene); });
  if (fluid::grain_substances(scene.substances) != 0)
    write_section(payload, "GRAI", [&](ByteWriter& stream) { transfer_grains(stream, scene); });
  if (scene.tank.is_periodic || !std::ranges::all_of(scene.emitters, &fluid::Emitter::is_round))
    write_section(payload, "ENDS", [&](ByteWriter& stream) { transfer_ends(stream, scene); });
  if (scene.last_handle != 0)
    write_section(payload, "keys",
                  [&](ByteWriter& stream) { transfer_emitter_handles(stream, scene); });
  if (const auto& camera = scene.camera)
    write_section(payload, "view",
                  [&own = *camera](ByteWriter& stream) { transfer_camera(stream, own); });
  bool has_fields = false;
  bool has_heights = false;
  for_each_field(scene, [&](const fluid::Field& field) {
    has_fields = true;
    has_heights |= field->recipe.heights.width > 0;
  });
  if (has_fields)
    write_section(payload, "from", [&](ByteWriter& stream) { write_recipes(stream, scene); });
  if (has_heights)
    write_section(payload, "maps", [&](ByteWriter& stream) { write_heights(stream, scene); });
  const auto write_state = [&](std::string_view tag, const fluid::Snapshot& snapshot) {
    write_section(payload, tag,
                  [&](ByteWriter& stream) { transfer_state(stream, snapshot, scene); });
  };
  write_state("STAT", *scene.saved);
  if (scene.saved->unbroken) write_state("prev", *scene.saved->unbroken);
}

fluid::Scene read_fluid(const Sections& sections) {
  sections.expect_only(
      std::to_array<std::string_view>({"TANK", "SETS", "LIQS", "OBST", "DRAI", "EMIT", "PROB",
                                       "MOVE", "SUBS", "GRAI", "ENDS", "STAT"}));
  fluid::Scene scene;
  transfer_scene([&](std::string_view tag, const auto& transfer) { sections.read(tag, transfer); },
                 scene);
  if (sections.has("MOVE"))
    sections.read("MOVE", [&](ByteReader& stream) { transfer_movers(stream, scene); });
  if (sections.has("SUBS")) {
    scene.substances.clear();
    sections.read("SUBS", [&](ByteReader& stream) { transfer_substances(stream, scene); });
  }
  if (sections.has("GRAI"))
    sections.read("GRAI", [&](ByteReader& stream) { transfer_grains(stream, scene); });
  if (sections.has("ENDS"))
    sections.read("ENDS", [&](ByteReader& stream) { transfer_ends(stream, scene); });
  if (auto stream = sections.find("keys")) transfer_emitter_handles(*stream, scene);
  if (sections.has("view"))
    sections.read("view",
                  [&](ByteReader& stream) { transfer_camera(stream, scene.camera.emplace()); });
  if (sections.has("from"))
    sections.read("from", [&](ByteReader& stream) { read_recipes(stream, scene); });
  if (sections.has("maps"))
    sections.read("maps", [&](ByteReader& stream) { read_heights(stream, scene); });
  const auto read_state = [&](std::string_view tag) {
    const auto snapshot = std::make_shared<fluid::Snapshot>();
    sections.read(tag, [&](ByteReader& stream) { transfer_state(stream, *snapshot, scene); });
    return snapshot;
  };
  const auto snapshot = read_state("STAT");
  if (sections.has("prev")) snapshot->unbroken = read_state("prev");
  scene.saved = snapshot;
  fluid::check(scene, std::numeric_limits<std::size_t>::max());
  return scene;
}

}  // namespace alluvium::io
