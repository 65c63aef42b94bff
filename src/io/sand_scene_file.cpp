#include "io/sand_scene_file.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "core/text.hpp"
#include "io/png.hpp"

namespace alluvium::io {
namespace {

using sand::max_coordinate;
using Cells = std::shared_ptr<const Raster<sand::MaterialId>>;

Cells to_materials(std::string_view png, const Path& file, const sand::Materials& materials) {
  const Picture picture = decode_png(png, to_text(file), sand::max_world_side);
  const sand::Palette palette(materials);
  auto cells = std::make_shared<Raster<sand::MaterialId>>(picture.width, picture.height);
  for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
    const bool repeats = i > 0 && picture.pixels[i] == picture.pixels[i - 1];
    cells->pixels[i] = repeats ? cells->pixels[i - 1] : palette.material_of(picture.pixels[i]);
  }
  return cells;
}

int coordinate(const Value& value) { return value.integer(-max_coordinate, max_coordinate); }

sand::Rect read_rect(const Value& value) {
  const auto parts = value.tuple({"x", "y", "width", "height"});
  return {coordinate(parts[0]), coordinate(parts[1]), parts[2].integer(0, max_coordinate),
          parts[3].integer(0, max_coordinate)};
}

/// As large as fits in the world without distortion, and centred.
sand::Rect fit(const Raster<sand::MaterialId>& cells, const sand::WorldDef& def) {
  const int width = std::clamp(cells.width * def.height / cells.height, 1, def.width);
  const int height = std::clamp(cells.height * def.width / cells.width, 1, def.height);
  return {(def.width - width) / 2, (def.height - height) / 2, width, height};
}

class SceneReader {
 public:
  explicit SceneReader(Path file) : file_(std::move(file)) {}

  sand::Scene read(const Value& root) {
    root.allow_keys(top_keys_);
    read_world(root);
    for (const Value& table : root.sections("paint")) scene_.coats.push_back(read_coat(table));
    for (const Value& table : root.sections("emitter"))
      scene_.emitters.push_back(read_emitter(table));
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
  }

  [[nodiscard]] sand::MaterialId read_material(const Value& table) const {
    return static_cast<sand::MaterialId>(
        table.require("material").choice("material", scene_.def.materials->names()));
  }

  static sand::Shape read_shape(const Value& table) {
    const Value* shape = nullptr;
    for (const Value& member : table.members()) {
      if (member.key() != "rect" && member.key() != "circle" && member.key() != "line") continue;
      if (shape != nullptr) {
        member.fail(ErrorCode::bad_value,
                    concat("this paint already has a '", shape->key(),
                           "'; start another [[paint]] for the '", member.key(), "'"));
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
                        parts[2].real(0, max_coordinate)};
  }

  sand::Stamp read_stamp(const Value& table, const Value& image) {
    for (const char* key : {"material", "circle", "line", "width"}) {
      if (const Value* v = table.find(key))
        v->fail(ErrorCode::bad_value, concat("'", key, "' does not go with 'image'"));
    }
    Path path = file_.parent_path() / to_path(image.text());
    if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
      std::string written_on_windows = image.text();
      std::ranges::replace(written_on_windows, '\\', '/');
      path = file_.parent_path() / to_path(written_on_windows);
    }
    Cells& cells = pictures_[path];
    if (!cells) scene_.pictures.push_back(to_text(path));
    try {
      if (!cells)
        cells = to_materials(read_file(path, max_picture_bytes), path, *scene_.def.materials);
    } catch (const Error& error) {
      image.fail(error.code(), error.what());
    }
    const Value* rect = table.find("rect");
    return {cells, rect != nullptr ? read_rect(*rect) : fit(*cells, scene_.def)};
  }

  sand::Coat read_coat(const Value& table) {
    table.allow_keys({"material", "rect", "circle", "line", "width", "fill", "image"}, top_keys_);
    sand::Coat coat;
    if (const Value* image = table.find("image")) {
      coat.area = read_stamp(table, *image);
    } else {
      coat.material = read_material(table);
      coat.area = read_shape(table);
    }
    if (const Value* v = table.find("fill")) coat.fill = v->probability();
    return coat;
  }

  [[nodiscard]] sand::Emitter read_emitter(const Value& table) const {
    table.allow_keys({"material", "rect", "rate", "velocity", "until"}, top_keys_);
    sand::Emitter emitter{.material = read_material(table),
                          .rect = read_rect(table.require("rect"))};
    if (emitter.material == sand::empty_id) {
      table.require("material")
          .fail(ErrorCode::bad_value, "an emitter fills empty cells, so it cannot emit 'empty'");
    }
    if (const Value* v = table.find("rate")) emitter.rate = v->probability();
    if (const Value* v = table.find("velocity")) {
      const auto parts = v->tuple({"x", "y"});
      emitter.velocity = {parts[0].real(-max_coordinate, max_coordinate),
                          parts[1].real(-max_coordinate, max_coordinate)};
    }
    if (const Value* v = table.find("until")) emitter.until = v->whole(0, emitter.until);
    return emitter;
  }

  std::vector<std::string> top_keys_{"kind",    "size",  "seed",   "edges",
                                     "flutter", "paint", "emitter"};
  Path file_;
  sand::Scene scene_;
  std::map<Path, Cells> pictures_;
};

}  // namespace

sand::Scene read_sand_scene(const Value& root, const Path& file) {
  return SceneReader(file).read(root);
}

sand::Scene picture_scene(std::string_view bytes, const Path& file) {
  sand::Scene scene;
  const Cells cells = to_materials(bytes, file, *scene.def.materials);
  scene.def.width = cells->width;
  scene.def.height = cells->height;
  scene.coats.push_back({.area = sand::Stamp{cells, {0, 0, cells->width, cells->height}}});
  return scene;
}

}  // namespace alluvium::io
