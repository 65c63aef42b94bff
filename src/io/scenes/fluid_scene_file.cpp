#include "io/scenes/fluid_scene_file.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <tuple>

#include "core/text.hpp"
#include "io/files/file_kinds.hpp"
#include "solvers/registry/registry.hpp"

namespace alluvium::io {
namespace {

using fluid::Point;

double metres(const Value& value) {
  return value.real(-fluid::max_coordinate, fluid::max_coordinate);
}

double length(const Value& value) {
  const double size = value.real(0, fluid::max_coordinate);
  if (size == 0)
    value.fail(ErrorCode::bad_value, fmt::format("'{}' needs a size above 0", value.key()));
  return size;
}

Point read_vector(const Value& value, double limit) {
  const auto parts = value.tuple({"x", "y", "z"});
  return {parts[0].real(-limit, limit), parts[1].real(-limit, limit), parts[2].real(-limit, limit)};
}

/// The one member of a table whose key is among `keys`.
const Value& one_of(const Value& table, std::span<const std::string> keys) {
  const Value* found = nullptr;
  for (const Value& member : table.members()) {
    if (std::ranges::count(keys, member.key()) == 0) continue;
    if (found != nullptr) {
      member.fail(ErrorCode::bad_value,
                  fmt::format("this {} already has a '{}'; start another [[{}]] for the '{}'",
                              table.key(), found->key(), table.key(), member.key()));
    }
    found = &member;
  }
  if (found == nullptr)
    table.fail(ErrorCode::missing_key,
               fmt::format("this {} needs one of: {}", table.key(), join(keys, ", ")));
  return *found;
}

fluid::Box read_box(const Value& value) {
  const auto parts = value.tuple({"x", "y", "z", "width", "height", "depth"});
  return {{metres(parts[0]), metres(parts[1]), metres(parts[2])},
          {length(parts[3]), length(parts[4]), length(parts[5])}};
}

fluid::Shape read_box_or_sphere(const Value& shape) {
  if (shape.key() == "sphere") {
    const auto parts = shape.tuple({"x", "y", "z", "radius"});
    return fluid::Sphere{{metres(parts[0]), metres(parts[1]), metres(parts[2])}, length(parts[3])};
  }
  return read_box(shape);
}

/// The box of a mesh that is as large as fits in `room`, and stands on the floor under `centre`.
fluid::Box on_floor(const fluid::MeshField& mesh, const Point& room, const Point& centre) {
  const Point size = glm::max(fluid::fitted_size(mesh, room), 1e-9 * room);
  return {Point(1, 0, 1) * (centre - (size / 2.0)), size};
}

/// A setting in a section is most likely meant for that part alone, and moving it would not do
/// that.
void refuse_settings(const Value& section) {
  for (const fluid::SettingDescription& setting : fluid::setting_descriptions()) {
    if (const Value* v = section.find(setting.name)) {
      v->fail(ErrorCode::unknown_key,
              fmt::format("'{}' cannot be set for one {}; a scene has one '{}', above its first "
                          "section, which holds for all its liquid",
                          v->key(), section.key(), v->key()));
    }
  }
}

class FluidReader {
 public:
  FluidReader(Path file, const Assets& assets) : file_(std::move(file)), assets_(assets) {
    for (const fluid::SettingDescription& setting : fluid::setting_descriptions())
      top_keys_.emplace_back(setting.name);
  }

  fluid::Scene read(const Value& root) {
    root.allow_keys(top_keys_);
    read_top(root);
    read_tank(root.require("tank"));
    share_out_nodes(root);
    for (const Value& table : sections(root, "liquid")) read_liquid(table);
    for (const Value& table : sections(root, "obstacle")) read_obstacle(table);
    for (const Value& table : sections(root, "drain")) read_drain(table);
    for (const Value& table : sections(root, "emitter")) read_emitter(table);
    for (const Value& table : sections(root, "probe")) read_probe(table);
    return std::move(scene_);
  }

 private:
  static std::span<const Value> sections(const Value& root, std::string_view key) {
    const auto tables = root.sections(key);
    if (tables.size() > max_sections)
      tables[max_sections].fail(
          ErrorCode::too_large,
          fmt::format("a scene may have {} [[{}]] sections", max_sections, key));
    return tables;
  }

  void read_top(const Value& root) {
    if (const Value* v = root.find("solver"))
      scene_.solver = static_cast<fluid::SolverKind>(v->choice("solver", fluid::solver_names()));
    const Value* spacing = root.find("spacing");
    if (spacing != nullptr) scene_.spacing = spacing->real(fluid::min_spacing, fluid::max_spacing);
    scene_.spacing_place = (spacing != nullptr ? *spacing : root).place();
    if (const Value* v = root.find("seed"))
      scene_.seed = v->whole(0, std::numeric_limits<std::int64_t>::max());
    if (const Value* v = root.find("particle_limit"))
      scene_.particle_limit = v->whole(0, fluid::max_particles);
    if (const Value* v = root.find("gravity"))
      scene_.settings.gravity = read_vector(*v, fluid::max_acceleration);
    for (const fluid::SettingDescription& setting : fluid::setting_descriptions()) {
      const Value* v = root.find(setting.name);
      if (v == nullptr) continue;
      scene_.settings.*setting.field =
          setting.whole ? v->integer(static_cast<int>(setting.min), static_cast<int>(setting.max))
                        : v->real(setting.min, setting.max);
    }
  }

  void read_tank(const Value& section) {
    if (section.one_or_more().size() != 1)
      section.fail(ErrorCode::bad_value, "a scene has one [tank]");
    const Value& table = section.one_or_more().front();
    table.allow_keys({"size", "rotation", "sway", "sway_period"}, top_keys_);
    const auto sides = table.require("size").tuple({"width", "height", "depth"});
    for (int axis = 0; axis < 3; ++axis)
      scene_.tank.size[axis] = sides[axis].real(fluid::min_spacing, fluid::max_coordinate);
    if (const Value* v = table.find("rotation"))
      scene_.tank.rotation = read_vector(*v, fluid::max_degrees);
    if (const Value* v = table.find("sway")) scene_.tank.sway = read_vector(*v, 180);
    if (const Value* v = table.find("sway_period"))
      scene_.tank.sway_period = v->real(0.01, fluid::max_seconds);
  }

  void read_liquid(const Value& table) {
    refuse_settings(table);
    table.allow_keys({"box", "sphere", "mesh", "fit", "up", "velocity"}, top_keys_);
    const Value* velocity = table.find("velocity");
    scene_.liquids.push_back(
        {read_shape(table),
         velocity != nullptr ? read_vector(*velocity, fluid::max_speed) : Point(0), table.place()});
  }

  void read_obstacle(const Value& table) {
    refuse_settings(table);
    table.allow_keys({"box", "sphere", "mesh", "fit", "up", "hollow"}, top_keys_);
    scene_.obstacles.push_back(read_shape(table));
  }

  void read_drain(const Value& table) {
    static const std::vector<std::string> shapes{"box", "sphere"};
    table.allow_keys(shapes, top_keys_);
    scene_.drains.push_back(read_box_or_sphere(one_of(table, shapes)));
  }

  fluid::Shape read_shape(const Value& table) {
    static const std::vector<std::string> shapes{"box", "sphere", "mesh"};
    const Value& shape = one_of(table, shapes);
    if (shape.key() == "mesh") return read_mesh_shape(table, shape);
    for (const char* key : {"fit", "up", "hollow"}) {
      if (const Value* v = table.find(key))
        v->fail(ErrorCode::bad_value, fmt::format("'{}' goes only with 'mesh'", key));
    }
    return read_box_or_sphere(shape);
  }

  /// Many meshes get coarser fields, so that together they keep to the limit.
  void share_out_nodes(const Value& root) {
    std::int64_t meshes = 0;
    for (const char* kind : {"liquid", "obstacle"}) {
      meshes += std::ranges::count_if(sections(root, kind), [](const Value& table) {
        return table.type() == Value::Type::table && table.find("mesh") != nullptr;
      });
    }
    if (meshes > 0) nodes_ = std::min(nodes_, fluid::max_field_nodes / meshes);
  }

  fluid::Field read_mesh_shape(const Value& table, const Value& name) {
    static const std::vector<std::string> axes{"y", "z"};
    MeshDef def{.field = {.nodes = nodes_}};
    if (const Value* v = table.find("up")) def.z_is_up = v->choice("axis", axes) == 1;
    if (const Value* v = table.find("hollow")) def.field.hollow = v->flag();
    std::optional<fluid::Box> fit;
    if (const Value* v = table.find("fit")) fit = read_box(*v);

    try {
      const Path path = assets_.find(file_, name.text());
      if (std::ranges::count(scene_.meshes, to_text(path)) == 0)
        scene_.meshes.push_back(to_text(path));
      const auto [entry, is_new] = meshes_.try_emplace({path, def.z_is_up, def.field.hollow});
      if (is_new) entry->second = assets_.mesh(path, def);
      const Point& tank = scene_.tank.size;
      fluid::Field field = fluid::fitted(
          entry->second, fit.value_or(on_floor(entry->second, tank / 2.0, tank / 2.0)));
      fluid::check(*field);
      return field;
    } catch (const Error& error) {
      name.fail(error.code(), error.what());
    }
  }

  /// A point on a wall is inside.
  void require_in_tank(const Value& value, const Point& point) const {
    const Point& size = scene_.tank.size;
    if (smallest_room(point, size) < -1e-6 * scene_.spacing) {
      value.fail(ErrorCode::bad_value,
                 fmt::format("this '{}' is outside the tank, which spans 0 to [{:g}, {:g}, {:g}]",
                             value.key(), size.x, size.y, size.z));
    }
  }

  static double smallest_room(const Point& point, const Point& size) {
    return fluid::smallest(glm::min(point, size - point));
  }

  void read_emitter(const Value& table) {
    refuse_settings(table);
    table.allow_keys({"position", "radius", "velocity", "start", "until"}, top_keys_);
    fluid::Emitter emitter{
        .position = read_vector(table.require("position"), fluid::max_coordinate),
        .radius = table.require("radius").real(0, 1000 * scene_.spacing),
        .velocity = read_vector(table.require("velocity"), fluid::max_speed)};
    require_in_tank(table.require("position"), emitter.position);
    if (glm::length(emitter.velocity) < 1e-6)
      table.require("velocity")
          .fail(
              ErrorCode::bad_value,
              "an emitter needs a 'velocity' that is not zero: it sets the direction and the flow");
    if (const Value* v = table.find("start")) emitter.start = v->real(0, fluid::max_seconds);
    if (const Value* v = table.find("until"))
      emitter.until = v->real(emitter.start, fluid::max_seconds);
    scene_.emitters.push_back(emitter);
  }

  void read_probe(const Value& table) {
    using Kind = fluid::Probe::Kind;
    table.allow_keys({"name", "pressure", "height", "front"}, top_keys_);
    const Value& name = table.require("name");
    fluid::Probe probe{.name = name.text()};
    if (probe.name.empty() || probe.name == "t" ||
        std::ranges::count(scene_.probes, probe.name, &fluid::Probe::name) > 0)
      name.fail(ErrorCode::bad_value,
                "a probe needs a name of its own, other than 't': it heads a column");

    static const std::vector<std::string> kinds{"pressure", "height", "front"};
    const Value& what = one_of(table, kinds);
    if (what.key() == "pressure") {
      probe.position = read_vector(what, fluid::max_coordinate);
    } else if (what.key() == "height") {
      const auto parts = what.tuple({"x", "z"});
      probe.kind = Kind::height;
      probe.position = {metres(parts[0]), 0, metres(parts[1])};
    } else {
      static const std::vector<std::string> ways{"x", "y", "z", "-x", "-y", "-z"};
      const auto way = static_cast<int>(what.choice("direction", ways));
      probe.kind = Kind::front;
      probe.axis = way % 3;
      probe.direction = way < 3 ? 1 : -1;
    }
    require_in_tank(what, probe.position);
    scene_.probes.push_back(probe);
  }

  std::vector<std::string> top_keys_{"kind",     "solver",         "spacing", "gravity",
                                     "seed",     "particle_limit", "tank",    "liquid",
                                     "obstacle", "emitter",        "drain",   "probe"};
  Path file_;
  const Assets& assets_;
  std::int64_t nodes_ = fluid::FieldDef().nodes;
  std::map<std::tuple<Path, bool, bool>, fluid::MeshField> meshes_;
  fluid::Scene scene_;
};

}  // namespace

fluid::Scene read_fluid_scene(const Value& root, const Path& file, const Assets& assets) {
  return FluidReader(file, assets).read(root);
}

fluid::Scene mesh_scene(const Path& file, const Assets& assets) {
  // STL comes from printing and CAD, where z is up.
  const fluid::MeshField mesh = assets.mesh(file, {.z_is_up = extension_of(file) == ".stl"});
  return {.about = fmt::format("A wave meets {}.", to_text(file.filename())),
          .spacing = 0.03,
          .tank = {.size = {2.4, 1.2, 1.2}},
          .liquids = {{fluid::Box{Point(0), {0.54, 0.78, 1.2}}}},
          .obstacles = {fluid::fitted(mesh, on_floor(mesh, Point(0.7), {1.5, 0, 0.6}))},
          .meshes = {to_text(file)}};
}

}  // namespace alluvium::io
