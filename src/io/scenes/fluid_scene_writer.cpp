#include "io/scenes/fluid_scene_writer.hpp"

#include "core/document.hpp"
#include "core/text.hpp"
#include "solvers/registry/registry.hpp"
#include "tank/scene/snapshot.hpp"

namespace alluvium::io {
namespace {

using fluid::Point;

/// Ten digits hide what rounding has added to a number that was typed.
std::string toml_number(double value) { return fmt::format("{:.10g}", value + 0.0); }

std::string toml_list(std::initializer_list<double> values) {
  std::vector<std::string> items;
  std::ranges::transform(values, std::back_inserter(items), toml_number);
  return "[" + join(items, ", ") + "]";
}

std::string toml_point(const Point& point) { return toml_list({point.x, point.y, point.z}); }

std::string toml_box(const fluid::Box& box) {
  return toml_list({box.corner.x, box.corner.y, box.corner.z, box.size.x, box.size.y, box.size.z});
}

class FluidWriter {
 public:
  FluidWriter(const fluid::Scene& scene, Path folder) : scene_(scene), folder_(std::move(folder)) {}

  std::string write() {
    write_top();
    write_tank();
    // The grains come last, as they do when a file is read.
    std::vector<fluid::Liquid> liquids = scene_.liquids;
    std::ranges::stable_partition(liquids, [&](const fluid::Liquid& liquid) {
      return !scene_.substances[liquid.substance].grains;
    });
    for (const fluid::Liquid& liquid : liquids) {
      begin(scene_.substances[liquid.substance].grains ? "[[grains]]" : "[[liquid]]");
      write_shape(liquid.shape);
      add_unless_zero("velocity", liquid.velocity);
      write_substance(liquid.substance);
    }
    for (const auto& [title, shapes] :
         {std::pair("[[obstacle]]", &scene_.obstacles), {"[[drain]]", &scene_.drains}}) {
      for (const fluid::Shape& shape : *shapes) {
        begin(title);
        write_shape(shape);
      }
    }
    // In the order in which they are read.
    for (const bool is_free : {false, true}) {
      for (const fluid::BodyDef& body : scene_.bodies) {
        if (body.density.has_value() == is_free) write_body(body);
      }
    }
    for (const fluid::Emitter& emitter : scene_.emitters) write_emitter(emitter);
    for (const fluid::Probe& probe : scene_.probes) write_probe(probe);
    return std::move(text_);
  }

 private:
  void begin(std::string_view title) { text_ += fmt::format("\n{}\n", title); }
  void add(std::string_view key, std::string_view value) {
    text_ += fmt::format("{} = {}\n", key, value);
  }
  void add_unless_zero(std::string_view key, const Point& point) {
    if (point != Point(0)) add(key, toml_point(point));
  }
  void add_colour(Colour colour) {
    add("colour", fmt::format("[{}, {}, {}]", colour.r, colour.g, colour.b));
  }

  void write_top() {
    const fluid::Scene usual;
    add("kind", in_quotes("fluid"));
    add("solver", in_quotes(fluid::method_of(scene_.solver).name));
    add("spacing", toml_number(scene_.spacing));
    if (scene_.seed != usual.seed) add("seed", fmt::to_string(scene_.seed));
    if (scene_.particle_limit != usual.particle_limit)
      add("particle_limit", fmt::to_string(scene_.particle_limit));
    if (scene_.settings.gravity != usual.settings.gravity)
      add("gravity", toml_point(scene_.settings.gravity));
    for (const fluid::SettingDescription& setting : fluid::setting_descriptions()) {
      if (scene_.settings.*setting.field != usual.settings.*setting.field)
        add(setting.name, toml_number(scene_.settings.*setting.field));
    }
  }

  void write_tank() {
    const fluid::Tank::Motion now = fluid::first_tank(scene_).motion();
    begin("[tank]");
    add("size", toml_point(now.wanted_size));
    add_unless_zero("rotation", now.wanted_rotation);
    add_unless_zero("sway", scene_.tank.sway);
    if (scene_.tank.sway != Point(0)) add("sway_period", toml_number(scene_.tank.sway_period));
    if (scene_.tank.is_periodic) add("periodic", "true");
    if (const auto& camera = scene_.camera) {
      begin("[camera]");
      add("position", toml_point(camera->position));
      add("target", toml_point(camera->target));
      add("field_of_view", toml_number(camera->field_of_view));
      if (!camera->outline) add("outline", "false");
    }
  }

  void write_shape(const fluid::Shape& shape) {
    const fluid::Box box = fluid::own_bounds(shape);
    const Point centre = box.corner + (box.size / 2.0);
    const auto* field = std::get_if<fluid::Field>(&shape);
    const fluid::Recipe recipe = field != nullptr ? (*field)->recipe : fluid::Recipe{box.size};
    if (std::holds_alternative<fluid::Sphere>(shape)) {
      add("sphere", toml_list({centre.x, centre.y, centre.z, box.size.x / 2}));
    } else if (!recipe.mesh.empty()) {
      write_mesh(recipe, box);
    } else if (!recipe.is_form()) {
      throw Error(ErrorCode::bad_value,
                  "this world has a mesh, a cylinder or a vessel whose save does not say what it "
                  "was made from; it can be saved as a world, but not as a scene");
    } else if (recipe.is_round) {
      add("cylinder", toml_list({centre.x, box.corner.y, centre.z, box.size.x / 2, box.size.y}));
    } else {
      add("box", toml_box(box));
    }
    if (recipe.wall > 0) add("wall", toml_number(recipe.wall));
    if (recipe.heights.width > 0) write_heights(recipe.heights);
  }

  void write_heights(const Raster<float>& heights) {
    std::string rows;
    for (int z = 0; z < heights.height; ++z) {
      std::vector<std::string> row(heights.width);
      for (int x = 0; x < heights.width; ++x) row[x] = fmt::to_string(heights.at(x, z));
      rows += "  [" + join(row, ", ") + "],\n";
    }
    add("heights", "[\n" + rows + "]");
  }

  void write_grains(const fluid::Grains& grains, Colour colour) {
    const fluid::GrainMaterial& usual = fluid::grain_material(grains.material);
    add("material", in_quotes(grains.material));
    for (const fluid::GrainNumber& number : fluid::grain_numbers()) {
      if (grains.*number.field != usual.grains.*number.field)
        add(number.name, toml_number(grains.*number.field));
    }
    if (grains.is_fixed) add("fixed", "true");
    if (colour != usual.colour) add_colour(colour);
  }

  void write_mesh(const fluid::Recipe& recipe, const fluid::Box& box) {
    // A save knows only the file's name, and the mesh is then to be put beside the scene.
    Path path = to_path(recipe.mesh);
    if (std::error_code unused; !folder_.empty() && is_file(path))
      path = std::filesystem::proximate(path, folder_, unused);
    add("mesh", in_quotes(to_text(path)));
    // A flat mesh still needs a box with three sides.
    const Point more = glm::max((1e-6 * fluid::largest(box.size)) - box.size, 0.0);
    add("fit", toml_box({box.corner - (more / 2.0), box.size + more}));
    if (recipe.z_is_up) add("up", in_quotes("z"));
    if (recipe.hollow) add("hollow", "true");
  }

  void write_substance(std::size_t index) {
    const fluid::Substance& substance = scene_.substances[index];
    if (substance.density) add("density", toml_number(*substance.density));
    if (substance.viscosity) add("viscosity", toml_number(*substance.viscosity));
    if (!substance.colour) return;
    if (substance.grains) {
      write_grains(*substance.grains, *substance.colour);
      return;
    }
    add_colour(*substance.colour);
    add("opacity", toml_number(substance.opacity));
  }

  void write_motion(const fluid::Motion& motion) {
    if (motion.pivot) add("pivot", toml_point(*motion.pivot));
    add_unless_zero("spin", motion.spin);
    add_unless_zero("swing", motion.swing);
    add_unless_zero("rock", motion.rock);
    if (motion.swing != Point(0) || motion.rock != Point(0))
      add("period", toml_number(motion.period));
    if (motion.path.empty()) return;
    std::string rows;
    for (const auto& [time, move, turn] : motion.path) {
      rows += fmt::format("  {{ time = {}, move = {}, turn = {} }},\n", toml_number(time),
                          toml_point(move), toml_point(turn));
    }
    add("path", "[\n" + rows + "]");
  }

  void write_body(const fluid::BodyDef& body) {
    begin(body.density ? "[[body]]" : "[[obstacle]]");
    if (!body.name.empty()) add("name", in_quotes(body.name));
    write_shape(body.shape);
    if (body.density) add("density", toml_number(*body.density));
    add_unless_zero("rotation", body.rotation);
    add_unless_zero("velocity", body.velocity);
    add_colour(body.colour);
    if (body.is_glass) add("glass", "true");
    write_motion(body.motion);
  }

  void write_emitter(const fluid::Emitter& emitter) {
    begin("[[emitter]]");
    add("position", toml_point(emitter.position));
    if (emitter.is_round()) {
      add("radius", toml_number(emitter.radius));
    } else {
      add("size", toml_list({emitter.size.x, emitter.size.y}));
    }
    add("velocity", toml_point(emitter.velocity));
    if (emitter.start > 0) add("start", toml_number(emitter.start));
    if (std::isfinite(emitter.until)) add("until", toml_number(emitter.until));
    write_substance(emitter.substance);
    write_motion(emitter.motion);
  }

  void write_probe(const fluid::Probe& probe) {
    using enum fluid::Probe::Kind;
    begin("[[probe]]");
    add("name", in_quotes(probe.name));
    if (probe.of_grains) add("of", in_quotes("grains"));
    const std::string way = fmt::format("{}{}", probe.direction < 0 ? "-" : "", "xyz"[probe.axis]);
    switch (probe.kind) {
      case pressure: add("pressure", toml_point(probe.position)); break;
      case height: add("height", toml_list({probe.position.x, probe.position.z})); break;
      case front: add("front", in_quotes(way)); break;
      case flow: add("flow", toml_box({probe.position, probe.size})); break;
      case velocity:
        add("velocity", toml_point(probe.position));
        add("read", in_quotes(way));
        break;
      case place:
      case force:
        add("body", in_quotes(scene_.bodies[probe.body].name));
        add("read", in_quotes((probe.kind == force ? "force_" : "") + way));
        break;
    }
  }

  const fluid::Scene& scene_;
  Path folder_;
  std::string text_;
};

}  // namespace

std::string write_fluid_scene(const fluid::Scene& scene, const Path& folder) {
  return FluidWriter(scene, folder).write();
}

}  // namespace alluvium::io
