#include "io/scenes/fluid_scene_file.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <tuple>

#include "core/text.hpp"
#include "io/files/file_kinds.hpp"
#include "io/scenes/heights_reader.hpp"
#include "io/scenes/probe_reader.hpp"
#include "io/scenes/substance_reader.hpp"
#include "solvers/registry/registry.hpp"
#include "tank/geometry/forms.hpp"
#include "tank/world/scene_checks.hpp"

namespace alluvium::io {
namespace {

using fluid::Point;

/// The box of a mesh that is as large as fits in `room`, and stands on the floor under `centre`.
fluid::Box on_floor(const fluid::MeshField& mesh, const Point& room, const Point& centre) {
  const Point size = glm::max(fluid::fitted_size(mesh, room), 1e-9 * room);
  return {Point(1, 0, 1) * (centre - (size / 2.0)), size};
}

fluid::MeshField mesh_with_recipe(const Assets& assets, const Path& path, const MeshDef& def) {
  fluid::MeshField mesh = assets.mesh(path, def);
  mesh.field.recipe = {.mesh = to_text(path), .z_is_up = def.z_is_up, .hollow = def.field.hollow};
  return mesh;
}

/// A setting in a section is most likely meant for that part alone, and moving it would not do
/// that.
void refuse_settings(const Value& section, const std::vector<std::string>& own = {}) {
  for (const fluid::SettingDescription& setting : fluid::setting_descriptions()) {
    if (const Value* v = section.find(setting.name);
        v != nullptr && std::ranges::count(own, setting.name) == 0) {
      v->fail(ErrorCode::unknown_key,
              fmt::format("'{}' cannot be set for one {}; a scene has one '{}', above its first "
                          "section, which holds for all its liquid",
                          v->key(), section.key(), v->key()));
    }
  }
}

void refuse_keys(const Value& section, std::initializer_list<const char*> keys,
                 std::string_view cause) {
  for (const char* key : keys) {
    if (const Value* v = section.find(key)) v->fail(ErrorCode::unknown_key, cause);
  }
}

class FluidReader {
 public:
  FluidReader(Path file, const Assets& assets) : file_(std::move(file)), assets_(assets) {
    for (const fluid::SettingDescription& setting : fluid::setting_descriptions())
      top_keys_.emplace_back(setting.name);
  }

  fluid::Scene read(const Value& root) {
    refuse_keys(root, {"periodic"}, "'periodic' belongs under [tank]");
    root.allow_keys(top_keys_);
    read_top(root);
    read_tank(root.require("tank"));
    if (const Value* v = root.find("camera")) read_camera(*v);
    share_out_nodes(root);
    for (const Value& table : sections(root, "liquid")) read_liquid(table, false);
    for (const Value& table : sections(root, "grains")) read_liquid(table, true);
    for (const Value& table : sections(root, "obstacle")) read_obstacle(table);
    for (const Value& table : sections(root, "body")) read_body(table);
    for (const Value& table : sections(root, "drain")) read_drain(table);
    for (const Value& table : sections(root, "emitter")) read_emitter(table);
    for (const Value& table : sections(root, "probe"))
      scene_.probes.push_back(read_probe(table, scene_, top_keys_));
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

  static bool pours_grains(const Value& emitter) {
    return emitter.type() == Value::Type::table && emitter.find("material") != nullptr;
  }

  void read_top(const Value& root) {
    if (!sections(root, "grains").empty() ||
        std::ranges::any_of(sections(root, "emitter"), pours_grains))
      scene_.solver = fluid::SolverKind::mpm;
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
    table.allow_keys({"size", "rotation", "sway", "sway_period", "periodic"}, top_keys_);
    const auto sides = table.require("size").tuple({"width", "height", "depth"});
    for (int axis = 0; axis < 3; ++axis)
      scene_.tank.size[axis] = sides[axis].real(fluid::min_spacing, fluid::max_coordinate);
    if (const Value* v = table.find("rotation"))
      scene_.tank.rotation = read_vector(*v, fluid::max_degrees);
    if (const Value* v = table.find("sway")) scene_.tank.sway = read_vector(*v, 180);
    if (const Value* v = table.find("sway_period"))
      scene_.tank.sway_period = v->real(0.01, fluid::max_seconds);
    if (const Value* v = table.find("periodic")) {
      scene_.tank.is_periodic = v->flag();
      if (v->flag() && fluid::method_of(scene_.solver).has_grid)
        v->fail(ErrorCode::bad_value,
                "the solver mpm has no periodic tank; use an emitter and a drain");
      if (const double width = scene_.tank.size.x;
          v->flag() && width < (fluid::least_period - 0.01) * scene_.spacing) {
        v->fail(ErrorCode::bad_value,
                fmt::format("a periodic tank must be at least {:g} spacings wide; make it {:g} "
                            "wide, or the spacing {:.2g}",
                            fluid::least_period, fluid::least_period * scene_.spacing,
                            0.95 * width / fluid::least_period));
      }
    }
  }

  void read_camera(const Value& section) {
    if (section.one_or_more().size() != 1)
      section.fail(ErrorCode::bad_value, "a scene has one [camera]");
    const Value& table = section.one_or_more().front();
    table.allow_keys({"position", "target", "field_of_view", "outline"}, top_keys_);
    const Value& position = table.require("position");
    fluid::Viewpoint camera{read_vector(position, fluid::max_coordinate), scene_.tank.size / 2.0};
    if (const Value* v = table.find("target"))
      camera.target = read_vector(*v, fluid::max_coordinate);
    if (const Value* v = table.find("field_of_view")) camera.field_of_view = v->real(5, 150);
    if (const Value* v = table.find("outline")) camera.outline = v->flag();
    if (glm::distance(camera.position, camera.target) < scene_.spacing)
      position.fail(ErrorCode::bad_value,
                    "the camera stands at its own 'target', and so looks no way");
    scene_.camera = camera;
  }

  static std::vector<std::string> with_shape_keys(std::vector<std::string> keys) {
    keys.insert(keys.begin(), {"box", "sphere", "cylinder", "mesh", "fit", "up", "heights"});
    return keys;
  }

  void read_liquid(const Value& table, bool of_grains) {
    refuse_settings(table, substance_keys(of_grains));
    std::vector<std::string> keys = with_shape_keys(substance_keys(of_grains));
    keys.emplace_back("velocity");
    if (of_grains) keys.emplace_back("wall");
    table.allow_keys(keys, top_keys_);
    const Value* velocity = table.find("velocity");
    scene_.liquids.push_back(
        {read_shape(table),
         velocity != nullptr ? read_vector(*velocity, fluid::max_speed) : Point(0), table.place(),
         read_substance(table, of_grains)});
    check_mixture(table);
  }

  /// Sections that say the same are of one substance.
  std::uint8_t read_substance(const Value& table, bool of_grains) {
    if (of_grains && !fluid::method_of(scene_.solver).has_grid) {
      table.fail(ErrorCode::bad_value,
                 fmt::format("grains need the solver mpm, and this scene asks for {}",
                             fluid::method_of(scene_.solver).name));
    }
    const fluid::Substance substance =
        of_grains ? read_grain_substance(table) : read_liquid_substance(table);
    try {
      return fluid::find_or_add(scene_.substances, substance);
    } catch (const Error& error) {
      table.fail(error.code(), error.what());
    }
  }

  void check_mixture(const Value& table) const {
    try {
      fluid::check_mixture(scene_, scene_.settings);
    } catch (const Error& error) {
      table.fail(error.code(), error.what());
    }
  }

  void read_obstacle(const Value& table) {
    refuse_keys(table, {"density"},
                "an obstacle has no 'density'; a [[body]] has, and moves freely");
    refuse_keys(table, {"velocity"}, "an obstacle has no 'velocity'; it can follow a 'path'");
    refuse_settings(table);
    const std::vector<std::string> posed =
        with_motion_keys({"name", "rotation", "colour", "glass"});
    std::vector<std::string> keys = with_shape_keys({"hollow", "wall"});
    keys.insert(keys.end(), posed.begin(), posed.end());
    table.allow_keys(keys, top_keys_);
    if (std::ranges::any_of(posed,
                            [&](const std::string& key) { return table.find(key) != nullptr; })) {
      add_body(table, {.colour = fluid::obstacle_colour});
    } else {
      scene_.obstacles.push_back(read_shape(table));
    }
  }

  void read_body(const Value& table) {
    refuse_keys(table, {"mass", "weight"},
                "a body has a 'density', in kg/m³, and its mass follows from that");
    refuse_keys(table, {"swing", "rock", "path", "pivot"},
                "a body moves freely; an [[obstacle]] can follow a motion");
    refuse_settings(table, {"density"});
    table.allow_keys(with_shape_keys({"hollow", "wall", "name", "density", "rotation", "velocity",
                                      "spin", "colour", "glass"}),
                     top_keys_);
    fluid::BodyDef body{.density = scene_.settings.density / 2};
    if (const Value* v = table.find("density"))
      body.density = v->real(fluid::min_body_density, fluid::max_body_density);
    if (const Value* v = table.find("velocity")) body.velocity = read_vector(*v, fluid::max_speed);
    add_body(table, std::move(body));
    const fluid::Box box = fluid::bounds(scene_.bodies.back().shape);
    require_in_tank(table, box.corner + (box.size / 2.0), scene_);
  }

  void add_body(const Value& table, fluid::BodyDef body) {
    if (scene_.bodies.size() == fluid::max_bodies) {
      table.fail(ErrorCode::too_large,
                 fmt::format("a scene may have {} bodies, with the obstacles that move, are "
                             "turned, or have a name or a colour",
                             fluid::max_bodies));
    }
    if (const Value* v = table.find("name")) {
      body.name = v->text();
      const auto is_taken = [&](const fluid::BodyDef& other) {
        return lower_case(other.name) == lower_case(body.name);
      };
      if (body.name.empty() || std::ranges::any_of(scene_.bodies, is_taken))
        v->fail(ErrorCode::bad_value, fmt::format("this {} needs a name of its own", table.key()));
    }
    if (const Value* v = table.find("rotation"))
      body.rotation = read_vector(*v, fluid::max_degrees);
    if (const Value* v = table.find("glass")) body.is_glass = v->flag();
    if (body.is_glass) body.colour = fluid::glass_colour;
    if (const Value* v = table.find("colour")) body.colour = v->colour();
    body.motion = read_motion(table);
    body.shape = read_shape(table);
    body.place = table.place();
    scene_.bodies.push_back(std::move(body));
  }

  void read_drain(const Value& table) {
    static const std::vector<std::string> shapes{"box", "sphere"};
    table.allow_keys(shapes, top_keys_);
    scene_.drains.push_back(read_box_or_sphere(one_of(table, shapes)));
  }

  fluid::Shape read_shape(const Value& table) {
    static const std::vector<std::string> shapes{"box", "sphere", "cylinder", "mesh"};
    const Value& shape = one_of(table, shapes);
    const Value* wall = table.find("wall");
    if (wall != nullptr && shape.key() != "box" && shape.key() != "cylinder")
      wall->fail(ErrorCode::bad_value, "'wall' goes only with 'box' or 'cylinder'");
    const Value* heights = table.find("heights");
    if (heights != nullptr && (shape.key() != "box" || wall != nullptr))
      heights->fail(ErrorCode::bad_value, "'heights' goes only with a 'box' that has no 'wall'");
    if (shape.key() == "mesh") return read_mesh_shape(table, shape);
    for (const char* key : {"fit", "up", "hollow"}) {
      if (const Value* v = table.find(key))
        v->fail(ErrorCode::bad_value, fmt::format("'{}' goes only with 'mesh'", key));
    }
    return wall != nullptr || heights != nullptr || shape.key() == "cylinder"
               ? read_form(shape, wall, heights)
               : read_box_or_sphere(shape);
  }

  fluid::Shape read_form(const Value& shape, const Value* wall, const Value* heights) {
    fluid::Form form{.is_round = shape.key() == "cylinder",
                     .wall = wall != nullptr ? read_length(*wall) : 0};
    if (form.is_round) {
      const auto parts = shape.tuple({"x", "y", "z", "radius", "height"});
      const double radius = read_length(parts[3]);
      form.box = {
          {read_metres(parts[0]) - radius, read_metres(parts[1]), read_metres(parts[2]) - radius},
          {2 * radius, read_length(parts[4]), 2 * radius}};
    } else {
      form.box = read_box(shape);
    }
    if (heights != nullptr) form.heights = read_heights(*heights, file_, assets_, scene_.meshes);
    try {
      return fluid::field_of(form, nodes_);
    } catch (const Error& error) {
      (wall != nullptr ? *wall : shape).fail(error.code(), error.what());
    }
  }

  /// Many fields are each coarser, so that together they keep to the limit.
  void share_out_nodes(const Value& root) {
    std::int64_t fields = 0;
    for (const char* kind : {"liquid", "grains", "obstacle", "body"}) {
      fields += std::ranges::count_if(sections(root, kind), [](const Value& table) {
        return table.type() == Value::Type::table &&
               std::ranges::any_of(std::array{"mesh", "cylinder", "wall", "heights"},
                                   [&](const char* key) { return table.find(key) != nullptr; });
      });
    }
    if (fields > 0) nodes_ = std::min(nodes_, fluid::max_field_nodes / fields);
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
      if (is_new) entry->second = mesh_with_recipe(assets_, path, def);
      const Point& tank = scene_.tank.size;
      fluid::Field field = fluid::fitted(
          entry->second, fit.value_or(on_floor(entry->second, tank / 2.0, tank / 2.0)));
      fluid::check(*field);
      return field;
    } catch (const Error& error) {
      name.fail(error.code(), error.what());
    }
  }

  void read_nozzle(const Value& table, fluid::Emitter& emitter) const {
    static const std::vector<std::string> forms{"radius", "size"};
    if (const Value& form = one_of(table, forms); form.key() == "radius") {
      emitter.radius = form.real(0, 1000 * scene_.spacing);
    } else {
      const auto sides = form.tuple({"width", "height"});
      for (int axis = 0; axis < 2; ++axis)
        emitter.size[axis] = sides[axis].real(scene_.spacing / 100, 2000 * scene_.spacing);
    }
    const Value* flow = table.find("flow");
    if (flow == nullptr) return;
    const double speed = flow->real(-1e15, 1e15) / emitter.area();
    if (std::isnan(speed) || speed < 1e-5 || speed > fluid::max_speed) {
      flow->fail(ErrorCode::bad_value,
                 fmt::format("this 'flow', in m³/s, would leave the nozzle at {:g} m/s, which must "
                             "be from 0.00001 to {:g}",
                             speed, fluid::max_speed));
    }
    emitter.velocity = speed * glm::normalize(emitter.velocity);
  }

  void read_emitter(const Value& table) {
    const bool of_grains = pours_grains(table);
    std::vector<std::string> keys = substance_keys(of_grains);
    refuse_settings(table, keys);
    refuse_keys(table, {"fixed"}, "an emitter cannot pour grains that are fixed");
    keys.insert(keys.begin(), {"position", "radius", "size", "velocity", "flow", "start", "until"});
    if (!of_grains) {
      keys.emplace_back("material");
      refuse_keys(
          table,
          {"friction_angle", "cohesion", "damp_cohesion", "grain_size", "porosity",
           "crush_strength", "moisture"},
          "this is a number of grains, so the emitter also needs a 'material', such as \"sand\"");
    }
    table.allow_keys(with_motion_keys(keys), top_keys_);
    fluid::Emitter emitter{
        .position = read_vector(table.require("position"), fluid::max_coordinate),
        .velocity = read_vector(table.require("velocity"), fluid::max_speed),
        .motion = read_motion(table),
        .substance = read_substance(table, of_grains)};
    require_in_tank(table.require("position"), emitter.position, scene_);
    if (glm::length(emitter.velocity) < 1e-6)
      table.require("velocity")
          .fail(
              ErrorCode::bad_value,
              "an emitter needs a 'velocity' that is not zero: it sets the direction and the flow");
    read_nozzle(table, emitter);
    if (const Value* v = table.find("start")) emitter.start = v->real(0, fluid::max_seconds);
    if (const Value* v = table.find("until"))
      emitter.until = v->real(emitter.start, fluid::max_seconds);
    scene_.emitters.push_back(emitter);
    check_mixture(table);
  }

  std::vector<std::string> top_keys_{"kind",           "solver", "spacing", "gravity",  "seed",
                                     "particle_limit", "tank",   "liquid",  "obstacle", "emitter",
                                     "drain",          "probe",  "body",    "camera",   "grains"};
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
  const fluid::MeshField mesh =
      mesh_with_recipe(assets, file, {.z_is_up = extension_of(file) == ".stl"});
  return {.about = fmt::format("A wave meets {}.", to_text(file.filename())),
          .spacing = 0.03,
          .tank = {.size = {2.4, 1.2, 1.2}},
          .liquids = {{fluid::Box{Point(0), {0.54, 0.78, 1.2}}}},
          .obstacles = {fluid::fitted(mesh, on_floor(mesh, Point(0.7), {1.5, 0, 0.6}))},
          .meshes = {to_text(file)}};
}

}  // namespace alluvium::io
