#include "sand/materials.hpp"

#include <algorithm>
#include <cmath>

#include "core/document.hpp"
#include "core/embedded.hpp"
#include "core/text.hpp"
#include "sand/cell_code.hpp"

namespace alluvium {
EmbeddedFiles embedded_materials();
}

namespace alluvium::sand {
namespace {

using Names = std::span<const std::string>;

MaterialId read_id(const Value& value, Names names) {
  return static_cast<MaterialId>(value.choice("material", names));
}

std::vector<MaterialId> read_ids(std::span<const Value> values, Names names) {
  std::vector<MaterialId> ids;
  for (const Value& value : values) ids.push_back(read_id(value, names));
  return ids;
}

Colour read_colour(const Value& value) {
  const auto parts = value.tuple({"red", "green", "blue"});
  const auto channel = [&](int i) { return static_cast<std::uint8_t>(parts[i].integer(0, 255)); };
  return {channel(0), channel(1), channel(2)};
}

Outcome read_outcome(const Value& value, Names names) {
  if (value.type() != Value::Type::table) return {{read_id(value, names), 1}};
  Outcome outcome;
  double total = 0;
  for (const Value& share : value.members()) {
    const auto found = std::ranges::find(names, share.key());
    if (found == names.end()) {
      share.fail(ErrorCode::unknown_name, unknown_name_message("material", share.key(), names));
    }
    outcome.push_back({static_cast<MaterialId>(found - names.begin()), share.probability()});
    total += outcome.back().chance;
  }
  if (total > 1 + 1e-9) value.fail(ErrorCode::bad_value, "these chances add up to more than 1");
  return outcome;
}

Reaction read_reaction(const Value& table, Names names) {
  table.allow_keys({"touching", "above", "up_to", "chance", "becomes", "other_becomes", "burst",
                    "gives_off", "blast"});
  Reaction reaction;
  reaction.touching = read_ids(table.sections("touching"), names);
  if (const Value* v = table.find("above")) reaction.above = v->integer(0, max_heat);
  if (const Value* v = table.find("up_to")) reaction.up_to = v->integer(0, max_heat);
  if (const Value* v = table.find("chance")) reaction.chance = v->probability();
  if (const Value* v = table.find("becomes")) reaction.becomes = read_outcome(*v, names);
  if (const Value* v = table.find("other_becomes"))
    reaction.other_becomes = read_outcome(*v, names);
  if (const Value* v = table.find("burst")) reaction.burst = v->flag();
  if (const Value* v = table.find("gives_off")) reaction.gives_off = read_id(*v, names);
  if (const Value* v = table.find("blast")) reaction.blast = v->integer(1, max_blast);

  if (reaction.other_becomes && reaction.touching.empty()) {
    table.fail(ErrorCode::missing_key, "'other_becomes' needs 'touching' to say which cell");
  }
  if (reaction.blast > 0 && !reaction.becomes) {
    table.fail(ErrorCode::missing_key, "'blast' needs 'becomes' to say what fills the crater");
  }
  if (!reaction.becomes && !reaction.other_becomes && !reaction.gives_off) {
    table.fail(ErrorCode::missing_key,
               "this reaction does nothing: give it 'becomes', 'other_becomes' or 'gives_off'");
  }
  return reaction;
}

void read_look(const Value& table, Material& material) {
  material.colour = read_colour(table.require("colour"));
  if (const Value* v = table.find("about")) material.about = v->text();
  if (const Value* v = table.find("variation")) material.variation = v->integer(0, 100);
  for (const Value& v : table.sections("shades")) material.shades.push_back(read_colour(v));
  if (const Value* v = table.find("fades")) material.fades = v->flag();
  if (const Value* v = table.find("glow")) material.glow = v->real(0, 1);
}

void read_motion(const Value& table, Material& material) {
  if (material.falls() || material.rises()) {
    material.top_speed = table.require("top_speed").integer(1, material.falls() ? max_speed : 1);
  }
  if (const Value* v = table.find("gravity")) {
    material.gravity = v->real(0.25, 1);
    if (std::fmod(material.gravity, 0.25) != 0) {
      v->fail(ErrorCode::bad_value, "'gravity' needs to be 0.25, 0.5, 0.75 or 1");
    }
  }
  if (const Value* v = table.find("density")) material.density = v->real(1, 100000);
  if (const Value* v = table.find("period")) material.period = v->integer(1, 4);
  if (material.kind == Kind::liquid)
    material.spread = table.require("spread").integer(1, max_speed);
  if (const Value* v = table.find("slide")) material.slide = v->real(0, material.top_speed);
  if (const Value* v = table.find("air_drag")) material.air_drag = v->real(0, 0.99);
  if (const Value* v = table.find("friction")) material.friction = v->real(0, 0.99);
  if (const Value* v = table.find("slipperiness")) material.slipperiness = v->real(0, 1);
}

void read_chemistry(const Value& table, Material& material, Names names) {
  if (const Value* v = table.find("heat")) material.heat = v->integer(0, max_heat);
  if (const Value* v = table.find("blast_proof")) material.blast_proof = v->flag();
  if (const Value* v = table.find("life")) {
    const auto range = v->tuple({"shortest", "longest"});
    material.shortest_life = range[0].integer(1, 1000000);
    material.longest_life = range[1].integer(material.shortest_life, 1000000);
  }
  if (const Value* v = table.find("leaves")) material.leaves = read_outcome(*v, names);
  if (const Value* v = table.find("torched")) material.torched = read_id(*v, names);
  if (const Value* v = table.find("chilled")) material.chilled = read_id(*v, names);
  material.clings_to = read_ids(table.sections("clings_to"), names);
  if (!material.clings_to.empty() && !material.rises()) {
    table.require("clings_to").fail(ErrorCode::bad_value, "only a gas or a fire can cling");
  }
  for (const Value& v : table.sections("reactions")) {
    material.reactions.push_back(read_reaction(v, names));
  }
}

Material read_material(const Value& table, int id, Names names) {
  table.allow_keys({"name",      "about",        "kind",      "colour",      "variation",
                    "shades",    "fades",        "glow",      "density",     "gravity",
                    "top_speed", "period",       "spread",    "slide",       "air_drag",
                    "friction",  "slipperiness", "heat",      "blast_proof", "life",
                    "leaves",    "clings_to",    "reactions", "torched",     "chilled"});
  Material material;
  material.name = names[id];
  material.kind = static_cast<Kind>(table.require("kind").choice("kind", kind_names()));
  read_look(table, material);
  read_motion(table, material);
  read_chemistry(table, material, names);

  // The engine pads the grid with these two, and never looks for anything to do there.
  const bool inert = !material.heat && !material.mortal() && material.reactions.empty();
  if ((material.kind == Kind::empty) != (id == empty_id) || (id <= wall_id && !inert) ||
      (id == wall_id && material.kind != Kind::solid)) {
    table.fail(ErrorCode::bad_value,
               "a table starts with its one empty material, then a solid wall, both inert");
  }
  return material;
}

}  // namespace

std::span<const std::string> kind_names() {
  static const std::vector<std::string> names{"empty", "solid", "powder", "liquid", "gas", "fire"};
  return names;
}

std::shared_ptr<const Materials> Materials::parse(std::string_view text, const std::string& file) {
  const Value root = Value::parse_toml(text, file);
  root.allow_keys({"material"});
  const auto tables = root.sections("material");
  if (tables.size() < 2) root.fail(ErrorCode::missing_key, "a table needs at least empty and wall");
  if (tables.size() > max_materials) {
    tables[max_materials].fail(ErrorCode::too_large, "a table holds empty and at most 255 more");
  }

  auto materials = std::make_shared<Materials>();
  materials->text_ = text;
  for (const Value& table : tables) {
    const Value& name = table.require("name");
    if (std::ranges::count(materials->names_, lower_case(name.text())) > 0) {
      name.fail(ErrorCode::bad_value, concat("there is already a material '", name.text(), "'"));
    }
    materials->names_.push_back(lower_case(name.text()));
  }
  for (const Value& table : tables) {
    materials->all_.push_back(read_material(table, materials->size(), materials->names_));
    if (materials->liquid_densities().size() > body::liquid_ranks) {
      table.fail(ErrorCode::too_large, concat("liquids can have at most ", body::liquid_ranks,
                                              " different densities; reuse one for this liquid"));
    }
  }
  return materials;
}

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

std::vector<double> Materials::liquid_densities() const {
  std::vector<double> densities;
  for (const Material& material : all_) {
    if (material.kind == Kind::liquid) densities.push_back(material.density);
  }
  std::ranges::sort(densities);
  densities.erase(std::ranges::unique(densities).begin(), densities.end());
  return densities;
}

}  // namespace alluvium::sand
