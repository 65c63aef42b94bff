#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "sand/materials/material_text.hpp"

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
  for (const Value& name : table.sections("touching")) {
    if (const auto kind = kind_in_plural(name.text())) {
      reaction.touching_kinds.push_back(*kind);
    } else {
      reaction.touching.push_back(read_id(name, names));
    }
  }
  if (const Value* v = table.find("above")) reaction.above = v->integer(0, max_heat);
  if (const Value* v = table.find("up_to")) reaction.up_to = v->integer(0, max_heat);
  if (const Value* v = table.find("chance")) reaction.chance = v->probability();
  if (const Value* v = table.find("becomes")) reaction.becomes = read_outcome(*v, names);
  if (const Value* v = table.find("other_becomes"))
    reaction.other_becomes = read_outcome(*v, names);
  if (const Value* v = table.find("burst")) reaction.burst = v->flag();
  if (const Value* v = table.find("gives_off")) reaction.gives_off = read_id(*v, names);
  if (const Value* v = table.find("blast")) reaction.blast = v->integer(1, max_blast);

  if (reaction.other_becomes && !reaction.needs_touch()) {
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

/// A key that a material needs, unless it takes after another.
const Value* needed(const Value& table, std::string_view key) {
  return table.find("kind") != nullptr ? &table.require(key) : table.find(key);
}

void read_look(const Value& table, Material& material) {
  if (table.find("colour") != nullptr || table.find("shades") != nullptr) material.shades.clear();
  if (const Value* v = needed(table, "colour")) material.colour = read_colour(*v);
  if (const Value* v = table.find("about")) material.about = v->text();
  if (const Value* v = table.find("variation")) material.variation = v->integer(0, 100);
  for (const Value& v : table.sections("shades")) material.shades.push_back(read_colour(v));
  if (const Value* v = table.find("fades")) material.fades = v->flag();
  if (const Value* v = table.find("glow")) material.glow = v->real(0, 1);
  if (const Value* v = table.find("opacity")) material.opacity = v->real(0, 1);
}

void read_motion(const Value& table, Material& material) {
  if (material.falls() || material.rises()) {
    if (const Value* v = needed(table, "top_speed"))
      material.top_speed = v->integer(1, material.falls() ? max_speed : 1);
  }
  if (const Value* v = table.find("gravity")) {
    material.gravity = v->real(0.25, 1);
    if (std::fmod(material.gravity, 0.25) != 0) {
      v->fail(ErrorCode::bad_value, "'gravity' needs to be 0.25, 0.5, 0.75 or 1");
    }
  }
  if (const Value* v = table.find("density"))
    material.density = v->real(material.rises() ? 0.01 : 1, 100000);
  if (const Value* v = table.find("period")) material.period = v->integer(1, 4);
  if (const Value* v = material.kind == Kind::liquid ? needed(table, "spread") : nullptr)
    material.spread = v->integer(1, max_speed);
  if (const Value* v = table.find("slide")) material.slide = v->real(0, material.top_speed);
  if (material.top_speed > 0) material.slide = std::min<double>(material.slide, material.top_speed);
  if (const Value* v = table.find("air_drag")) material.air_drag = v->real(0, 0.99);
  if (const Value* v = table.find("friction")) material.friction = v->real(0, 0.99);
  if (const Value* v = table.find("slipperiness")) material.slipperiness = v->real(0, 1);
}

void read_chemistry(const Value& table, Material& material, Names names) {
  if (const Value* v = table.find("heat")) material.heat = v->integer(0, max_heat);
  if (const Value* v = table.find("life")) {
    const auto range = v->tuple({"shortest", "longest"});
    material.shortest_life = range[0].integer(1, 1000000);
    material.longest_life = range[1].integer(material.shortest_life, 1000000);
  }
  if (const Value* v = table.find("leaves")) material.leaves = read_outcome(*v, names);
  if (const Value* v = table.find("torched")) material.torched = read_id(*v, names);
  if (const Value* v = table.find("chilled")) material.chilled = read_id(*v, names);
  if (const Value* v = table.find("clings_to"))
    material.clings_to = read_ids(v->one_or_more(), names);
  if (!material.clings_to.empty() && !material.rises()) {
    table.require("clings_to").fail(ErrorCode::bad_value, "only a gas or a fire can cling");
  }
  if (const Value* v = table.find("conduction")) {
    material.conduction = static_cast<Conduction>(v->choice("conduction", conduction_names()));
    if (material.conduction != Conduction::ordinary && material.kind != Kind::solid)
      v->fail(ErrorCode::bad_value, "only a solid can conduct more or less than is ordinary");
  }
  if (const Value* v = table.find("copies")) material.copies = v->probability();
  if (material.copies > 0 && (material.kind != Kind::solid || material.mortal()))
    table.fail(ErrorCode::bad_value, "only a solid that lives for ever can have 'copies'");
  if (table.find("reactions") != nullptr) material.reactions.clear();
  for (const Value& v : table.sections("reactions")) {
    material.reactions.push_back(read_reaction(v, names));
  }
}

void read_pressure(const Value& table, Material& material, Names names) {
  if (const Value* v = table.find("blast_proof")) material.blast_proof = v->flag();
  if (const Value* v = table.find("strength")) material.strength = v->real(0.1, 1000);
  if (const Value* v = table.find("rubble")) material.rubble = read_id(*v, names);
  if (const Value* v = table.find("expansion")) material.expansion = v->integer(0, 100);
  for (const std::string_view key : {"strength", "rubble"}) {
    if (const Value* v = table.find(key); v != nullptr && material.kind != Kind::solid)
      v->fail(ErrorCode::bad_value, fmt::format("only a solid can have '{}'", key));
  }
  if (const Value* v = table.find("expansion"); v != nullptr && !material.rises())
    v->fail(ErrorCode::bad_value, "only a gas or a fire can have 'expansion'");
}

/// What a table's own keys are laid over.
Material starting_point(const Value& table, int id, Names names, std::span<const Material> known) {
  const Value* const like = table.find("like");
  if (const Value* kind = table.find("kind")) {
    if (like != nullptr) like->fail(ErrorCode::bad_value, "give 'kind' or 'like', not both");
    Material material{.kind = static_cast<Kind>(kind->choice("kind", kind_names()))};
    material.density = material.unsaid_density();
    return material;
  }
  if (like != nullptr) {
    const MaterialId model = read_id(*like, names);
    if (model >= known.size())
      like->fail(ErrorCode::bad_value,
                 fmt::format("'{}' must come before what is like it", like->text()));
    Material material = known[model];
    material.about = fmt::format("Like {}.", material.name);
    return material;
  }
  if (id >= std::ssize(known)) {
    table.fail(ErrorCode::missing_key,
               fmt::format("'{}' is a new material, so it needs 'kind' or 'like'", names[id]));
  }
  return known[id];
}

}  // namespace

Material read_material(const Value& table, int id, Names names, std::span<const Material> known) {
  table.allow_keys({"name",     "about",      "kind",        "like",     "colour",   "variation",
                    "shades",   "fades",      "glow",        "density",  "gravity",  "top_speed",
                    "period",   "spread",     "slide",       "air_drag", "friction", "slipperiness",
                    "heat",     "conduction", "blast_proof", "life",     "leaves",   "clings_to",
                    "copies",   "reactions",  "torched",     "chilled",  "strength", "rubble",
                    "expansion", "opacity"});
  Material material = starting_point(table, id, names, known);
  material.name = names[id];
  read_look(table, material);
  read_motion(table, material);
  read_chemistry(table, material, names);
  read_pressure(table, material, names);

  // The engine pads the grid with these two, and never looks for anything to do there.
  const bool inert =
      !material.heat && !material.mortal() && material.reactions.empty() && material.copies == 0;
  if ((material.kind == Kind::empty) != (id == empty_id) || (id <= wall_id && !inert) ||
      (id == wall_id && material.kind != Kind::solid)) {
    table.fail(ErrorCode::bad_value,
               "a table starts with its one empty material, then a solid wall, both inert");
  }
  return material;
}

}  // namespace alluvium::sand
