#include "io/scenes/sand_scene_file.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "core/text.hpp"
#include "io/files/file_kinds.hpp"

namespace alluvium::io {
namespace {

int coordinate(const Value& value) {
  return value.integer(-sand::max_coordinate, sand::max_coordinate);
}

sand::Rect read_rect(const Value& value) {
  const auto parts = value.tuple({"x", "y", "width", "height"});
  return {coordinate(parts[0]), coordinate(parts[1]), parts[2].integer(0, sand::max_coordinate),
          parts[3].integer(0, sand::max_coordinate)};
}

class SceneReader {
 public:
  SceneReader(Path file, std::shared_ptr<const sand::Materials> materials, const Assets& assets)
      : file_(std::move(file)), assets_(assets) {
    scene_.def.materials = std::move(materials);
  }

  sand::Scene read(const Value& root) {
    root.allow_keys(top_keys_);
    read_world(root);
    for (const Value& table : root.sections("paint")) scene_.coats.push_back(read_coat(table));
    for (const Value& table : root.sections("emitter"))
      scene_.emitters.push_back(read_emitter(table));
    for (const Value& table : root.sections("pin")) scene_.pins.push_back(read_pin(table));
    return std::move(scene_);
  }

 private:
  void read_world(const Value& root) {
    static const std::vector<std::string> edges{"wall", "open"};
    sand::WorldDef& def = scene_.def;
    if (const Value* v = root.find("size")) {
      const auto sides = v->tuple({"width", "height"});
      def.width = sides[0].integer(1, sand::max_world_side);
      def.height = sides[1].integer(1, sand::max_world_side);
    }
    if (const Value* v = root.find("seed"))
      def.seed = v->whole(0, std::numeric_limits<std::int64_t>::max());
    if (const Value* v = root.find("edges"))
      def.edges = static_cast<sand::Edges>(v->choice("kind of edges", edges));
    if (const Value* v = root.find("flutter")) def.flutter = v->probability();
    if (const Value* v = root.find("levelling")) def.levelling = v->flag();
    if (const Value* v = root.find("air")) def.air = v->flag();
    if (const Value* v = root.find("collapse")) def.collapse = v->flag();
    if (const Value* v = root.find("speed"))
      scene_.speed = v->real(sand::slowest_speed, sand::fastest_speed);
    if (const Value* v = root.find("material"))
      def.materials = def.materials->with(v->one_or_more());
  }

  [[nodiscard]] sand::MaterialId read_material(const Value& name) const {
    return static_cast<sand::MaterialId>(name.choice("material", scene_.def.materials->names()));
  }

  static sand::Shape read_shape(const Value& table) {
    const Value* shape = nullptr;
    for (const Value& member : table.members()) {
      if (member.key() != "rect" && member.key() != "circle" && member.key() != "line") continue;
      if (shape != nullptr) {
        member.fail(
            ErrorCode::bad_value,
            fmt::format("this paint already has a '{}'; start another [[paint]] for the '{}'",
                        shape->key(), member.key()));
      }
      shape = &member;
    }
    if (shape == nullptr)
      table.fail(ErrorCode::missing_key, "this paint needs 'rect', 'circle', 'line' or 'image'");

    const Value* width = table.find("width");
    if (shape->key() == "line") {
      const auto ends = shape->tuple({"x0", "y0", "x1", "y1"});
      return sand::Line{coordinate(ends[0]), coordinate(ends[1]), coordinate(ends[2]),
                        coordinate(ends[3]),
                        width != nullptr ? width->integer(1, sand::max_world_side) : 1};
    }
    if (width != nullptr) width->fail(ErrorCode::bad_value, "'width' goes only with 'line'");
    if (shape->key() == "rect") return read_rect(*shape);
    const auto parts = shape->tuple({"x", "y", "radius"});
    return sand::Circle{coordinate(parts[0]), coordinate(parts[1]),
                        parts[2].real(0, sand::max_coordinate)};
  }

  sand::Stamp read_stamp(const Value& table, const Value& image) {
    for (const char* key : {"material", "circle", "line", "width"}) {
      if (const Value* v = table.find(key))
        v->fail(ErrorCode::bad_value, fmt::format("'{}' does not go with 'image'", key));
    }
    const sand::PictureStyle style = read_style(table);
    const Value* given = table.find("rect");
    const std::optional<sand::Rect> rect =
        given != nullptr ? std::optional(read_rect(*given)) : std::nullopt;
    try {
      const Picture& picture = load_picture(assets_.find(file_, image.text()));
      stamped_pixels_ += std::ssize(picture.pixels);
      if (stamped_pixels_ > 2 * max_picture_pixels)
        throw Error(ErrorCode::too_large,
                    fmt::format("the scene's pictures have more than {} pixels in all",
                                2 * max_picture_pixels));
      return sand::stamp_of(
          picture, rect.value_or(sand::fitted_rect(picture, scene_.def.width, scene_.def.height)),
          *scene_.def.materials, style);
    } catch (const Error& error) {
      image.fail(error.code(), error.what());
    }
  }

  [[nodiscard]] sand::PictureStyle read_style(const Value& table) const {
    sand::PictureStyle style;
    for (const Value& name : table.sections("materials"))
      style.materials.push_back(read_material(name));
    if (const Value* v = table.find("dither")) style.dither = v->flag();
    if (const Value* v = table.find("keep_colours")) {
      if (!style.materials.empty())
        v->fail(ErrorCode::bad_value, "give 'keep_colours' or 'materials', not both");
      style.keep_colours = read_material(*v);
    }
    return style;
  }

  const Picture& load_picture(const Path& path) {
    const auto [entry, is_new] = pictures_.try_emplace(path);
    if (is_new) {
      scene_.pictures.push_back(to_text(path));
      entry->second = assets_.picture(path);
    }
    return entry->second;
  }

  sand::Coat read_coat(const Value& table) {
    table.allow_keys({"material", "rect", "circle", "line", "width", "fill", "image", "materials",
                      "dither", "keep_colours", "loose", "facing"},
                     top_keys_);
    sand::Coat coat;
    if (const Value* image = table.find("image")) {
      coat.area = read_stamp(table, *image);
    } else {
      coat.material = read_material(table.require("material"));
      for (const char* key : {"materials", "dither", "keep_colours"}) {
        if (const Value* v = table.find(key))
          v->fail(ErrorCode::bad_value, fmt::format("'{}' goes only with 'image'", key));
      }
      coat.area = read_shape(table);
    }
    if (const Value* v = table.find("fill")) coat.fill = v->probability();
    if (const Value* v = table.find("loose")) {
      coat.loose = v->flag();
      const sand::Material& material = (*scene_.def.materials)[coat.material];
      if (coat.loose && table.find("image") == nullptr && material.kind != sand::Kind::solid)
        v->fail(ErrorCode::bad_value,
                fmt::format("only a solid can be loose, and '{}' is not one", material.name));
    }
    if (const Value* v = table.find("facing")) {
      coat.facing =
          static_cast<sand::Facing>(v->choice("way to face", sand::facing_names().first(4)));
      const sand::Material& material = (*scene_.def.materials)[coat.material];
      if (table.find("image") == nullptr && !material.faces)
        v->fail(ErrorCode::bad_value, fmt::format("'{}' does not face any way", material.name));
    }
    return coat;
  }

  [[nodiscard]] sand::Pin read_pin(const Value& table) const {
    table.allow_keys({"at", "spin"}, top_keys_);
    if (scene_.pins.size() == sand::max_pins)
      table.fail(ErrorCode::too_large,
                 fmt::format("a scene can have at most {} pins", sand::max_pins));
    const auto at = table.require("at").tuple({"x", "y"});
    sand::Pin pin{at[0].integer(0, scene_.def.width - 1), at[1].integer(0, scene_.def.height - 1)};
    if (const Value* v = table.find("spin"))
      pin.spin = v->real(-sand::max_motor_spin, sand::max_motor_spin);
    return pin;
  }

  [[nodiscard]] sand::Emitter read_emitter(const Value& table) const {
    table.allow_keys({"material", "rect", "rate", "velocity", "until"}, top_keys_);
    sand::Emitter emitter{.material = read_material(table.require("material")),
                          .rect = read_rect(table.require("rect"))};
    if (emitter.material == sand::empty_id) {
      table.require("material")
          .fail(ErrorCode::bad_value, "an emitter fills empty cells, so it cannot emit 'empty'");
    }
    if (const Value* v = table.find("rate")) emitter.rate = v->probability();
    if (const Value* v = table.find("velocity")) {
      const auto parts = v->tuple({"x", "y"});
      emitter.velocity = {parts[0].real(-sand::max_coordinate, sand::max_coordinate),
                          parts[1].real(-sand::max_coordinate, sand::max_coordinate)};
    }
    if (const Value* v = table.find("until")) emitter.until = v->whole(0, emitter.until);
    return emitter;
  }

  std::vector<std::string> top_keys_{"kind",      "size",    "seed",     "edges", "flutter",
                                     "levelling", "air",     "collapse", "speed", "material",
                                     "paint",     "emitter", "pin"};
  Path file_;
  const Assets& assets_;
  sand::Scene scene_;
  std::map<Path, Picture> pictures_;
  std::int64_t stamped_pixels_ = 0;
};

}  // namespace

sand::Scene read_sand_scene(const Value& root, const Path& file,
                            std::shared_ptr<const sand::Materials> materials,
                            const Assets& assets) {
  return SceneReader(file, std::move(materials), assets).read(root);
}

sand::Scene picture_scene(const Picture& picture, sand::WorldDef def,
                          const sand::PictureStyle& style) {
  const sand::Stamp stamp = sand::stamp_of(
      picture, sand::fitted_rect(picture, def.width, def.height), *def.materials, style);
  return {.def = std::move(def), .coats = {{.area = stamp}}};
}

}  // namespace alluvium::io
