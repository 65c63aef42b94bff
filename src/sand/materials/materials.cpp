#include "sand/materials/materials.hpp"

#include <algorithm>

#include "core/embedded.hpp"
#include "core/hash.hpp"
#include "core/text.hpp"
#include "sand/materials/material_text.hpp"

namespace alluvium {
EmbeddedFiles embedded_materials();
}

namespace alluvium::sand {
namespace {

constexpr std::size_t longest_name = 32;

std::string read_name(const Value& value) {
  std::string name = lower_case(value.text());
  if (name.empty() || name.size() > longest_name)
    value.fail(ErrorCode::bad_value, fmt::format("a name needs from 1 to {} bytes", longest_name));
  if (kind_in_plural(name))
    value.fail(ErrorCode::bad_value,
               fmt::format("'{}' stands for a whole kind; choose another name", name));
  return name;
}

Value parse_materials(std::string_view text, const std::string& file) {
  Value root = Value::parse_toml(text, file);
  root.allow_keys({"material"});
  return root;
}

}  // namespace

std::span<const std::string> kind_names() {
  static const std::vector<std::string> names{"empty", "solid", "powder", "liquid", "gas", "fire"};
  return names;
}

std::span<const std::string> conduction_names() {
  static const std::vector<std::string> names{"none", "low", "ordinary", "high"};
  return names;
}

std::span<const std::string> facing_names() {
  static const std::vector<std::string> names{"left", "right", "up", "down", "either"};
  return names;
}

std::span<const std::string> electric_names() {
  static const std::vector<std::string> names{"none",  "conductor", "wire",     "source", "sensor",
                                              "motor", "diode",     "inverter", "delay"};
  return names;
}

std::span<const std::string> shelf_names() {
  static const std::vector<std::string> names{"kind", "common", "life", "machines", "hidden"};
  return names;
}

std::string plural_of(Kind kind) {
  return kind_names()[static_cast<std::size_t>(kind)] + (kind == Kind::gas ? "es" : "s");
}

std::optional<Kind> kind_in_plural(std::string_view name) {
  for (const Kind kind : {Kind::solid, Kind::powder, Kind::liquid, Kind::gas, Kind::fire}) {
    if (plural_of(kind) == lower_case(name)) return kind;
  }
  return std::nullopt;
}

void Materials::read(std::span<const Value> tables) {
  // All the names come first, since a material may name one that is further down.
  std::vector<int> ids;
  std::vector<std::string> tags;
  for (const Material& material : all_)
    tags.insert(tags.end(), material.tags.begin(), material.tags.end());
  for (const Value& table : tables) {
    const Value& value = table.require("name");
    const std::string name = read_name(value);
    const auto id = static_cast<int>(std::ranges::find(names_, name) - names_.begin());
    if (std::ranges::count(ids, id) > 0)
      value.fail(ErrorCode::bad_value,
                 fmt::format("there is already a material '{}'", value.text()));
    if (id == max_materials)
      table.fail(ErrorCode::too_large, "a table holds empty and at most 255 more");
    if (id == std::ssize(names_)) names_.push_back(name);
    ids.push_back(id);
    for (const Value& tag : table.sections("tags")) tags.push_back(read_name(tag));
  }
  for (std::size_t i = 0; i < tables.size(); ++i) {
    Material material = read_material(tables[i], ids[i], {names_, tags}, all_);
    if (ids[i] == size()) all_.emplace_back();
    all_[ids[i]] = std::move(material);
  }
  Hasher hasher;
  for (Material material : all_) {
    material.about.clear();
    hasher.add_bytes(write_material(material, names_));
  }
  hash_ = hasher.value();
}

std::shared_ptr<const Materials> Materials::parse(std::string_view text, const std::string& file) {
  const Value root = parse_materials(text, file);
  const auto tables = root.sections("material");
  if (tables.size() < 2) root.fail(ErrorCode::missing_key, "a table needs at least empty and wall");
  auto materials = std::make_shared<Materials>();
  materials->text_ = text;
  materials->read(tables);
  return materials;
}

std::shared_ptr<const Materials> Materials::with(std::span<const Value> tables) const {
  auto materials = std::make_shared<Materials>(*this);
  materials->read(tables);
  materials->text_.clear();
  for (int id = 0; id < materials->size(); ++id) materials->text_ += materials->text_of(id) + '\n';
  return materials;
}

std::shared_ptr<const Materials> Materials::with_pack(std::string_view text,
                                                      const std::string& file) const {
  return with(parse_materials(text, file).sections("material"));
}

bool Materials::extends(const Materials& other) const {
  return size() >= other.size() && std::ranges::equal(names().first(other.size()), other.names());
}

std::string Materials::text_of(int id) const { return write_material(all_[id], names_); }

std::string_view Materials::built_in_text() { return embedded_materials().front().bytes; }

std::shared_ptr<const Materials> Materials::built_in() {
  static const auto materials = parse(built_in_text(), "materials.toml");
  return materials;
}

std::optional<MaterialId> Materials::find(std::string_view name) const {
  const auto found = std::ranges::find(names_, lower_case(name));
  if (found == names_.end()) return std::nullopt;
  return static_cast<MaterialId>(found - names_.begin());
}

MaterialId Materials::id(std::string_view name) const {
  if (const auto found = find(name)) return *found;
  throw Error(ErrorCode::unknown_name, unknown_name_message("material", name, names_));
}

std::vector<MaterialId> Materials::resolve(const Selection& selection, MaterialId subject) const {
  const auto is_meant = [&](const std::string& tag) {
    return std::ranges::count(selection.tags, tag) > 0 ||
           std::ranges::any_of(selection.ids, [&](MaterialId id) { return names_[id] == tag; });
  };
  std::vector<MaterialId> found;
  for (int id = 0; id < size() && !selection.empty(); ++id) {
    if (std::ranges::count(selection.ids, id) > 0 ||
        std::ranges::count(selection.kinds, all_[id].kind) > 0 ||
        (id != subject && std::ranges::any_of(all_[id].tags, is_meant)))
      found.push_back(static_cast<MaterialId>(id));
  }
  return found;
}

}  // namespace alluvium::sand
