#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "sand/materials/material_text.hpp"

namespace alluvium::sand {
namespace {

/// A key that a material needs, unless it takes after another.
const Value* needed(const Value& table, std::string_view key) {
  return table.find("kind") != nullptr ? &table.require(key) : table.find(key);
}

void read_look(const Value& table, Material& material) {
  if (table.find("colour") != nullptr || table.find("shades") != nullptr) material.shades.clear();
  if (const Value* v = needed(table, "colour")) material.colour = v->colour();
  if (const Value* v = table.find("about")) material.about = v->text();
  if (const Value* v = table.find("variation")) material.variation = v->integer(0, 100);
  for (const Value& v : table.sections("shades")) material.shades.push_back(v.colour());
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
  if (const Value* v = table.find("viscosity")) {
    material.viscosity = v->real(1, 1000);
    if (material.kind != Kind::liquid)
      v->fail(ErrorCode::bad_value, "only a liquid can have 'viscosity'");
  }
  if (const Value* v = table.find("period")) material.period = v->integer(1, 4);
  if (const Value* v = material.kind == Kind::liquid ? needed(table, "spread") : nullptr)
    material.spread = v->integer(1, max_speed);
  if (const Value* v = table.find("slide")) material.slide = v->real(0, material.top_speed);
  if (material.top_speed > 0) material.slide = std::min<double>(material.slide, material.top_speed);
  if (const Value* v = table.find("air_drag")) material.air_drag = v->real(0, 0.99);
  if (const Value* v = table.find("friction")) material.friction = v->real(0, 0.99);
  if (const Value* v = table.find("slipperiness")) material.slipperiness = v->real(0, 1);
}

void read_chemistry(const Value& table, Material& material, const Vocabulary& words) {
  if (const Value* v = table.find("heat")) material.heat = v->integer(0, max_heat);
  if (const Value* v = table.find("starts_at")) material.starts_at = v->integer(0, max_heat);
  if (const Value* v = table.find("life")) {
    const auto range = v->tuple({"shortest", "longest"});
    material.shortest_life = range[0].integer(1, 1000000);
    material.longest_life = range[1].integer(material.shortest_life, 1000000);
  }
  if (const Value* v = table.find("leaves")) material.leaves = read_outcome(*v, words);
  if (const Value* v = table.find("torched")) material.torched = read_id(*v, words);
  if (const Value* v = table.find("chilled")) material.chilled = read_id(*v, words);
  if (const Value* v = table.find("clings_to")) material.clings_to = read_selection(*v, words);
  if (!material.clings_to.empty() && !material.rises() && material.kind != Kind::powder) {
    table.require("clings_to")
        .fail(ErrorCode::bad_value, "only a gas, a fire or a powder can cling");
  }
  if (const Value* v = table.find("conduction")) {
    material.conduction = static_cast<Conduction>(v->choice("conduction", conduction_names()));
    if (material.conduction != Conduction::ordinary && !material.falls() &&
        material.kind != Kind::solid)
      v->fail(ErrorCode::bad_value,
              "only a solid, a powder or a liquid can conduct more or less than is ordinary");
  }
  if (const Value* v = table.find("copies")) material.copies = v->probability();
  if (material.copies > 0 && (material.kind != Kind::solid || material.mortal()))
    table.fail(ErrorCode::bad_value, "only a solid that lives for ever can have 'copies'");
  if (const Value* v = table.find("soaks")) {
    material.soaks = read_id(*v, words);
    if (material.kind != Kind::powder) v->fail(ErrorCode::bad_value, "only a powder can soak");
    if (material.soaks == empty_id) material.soaks.reset();
  }
  if (const Value* v = table.find("porosity")) material.porosity = v->probability();
}

/// Tags are only ever added, so that what is like a material stays so.
void read_tags(const Value& table, Material& material) {
  for (const Value& v : table.sections("tags")) material.tags.push_back(lower_case(v.text()));
  std::ranges::sort(material.tags);
  material.tags.erase(std::ranges::unique(material.tags).begin(), material.tags.end());
  if (const Value* v = table.find("shelf"))
    material.shelf = static_cast<Shelf>(v->choice("shelf", shelf_names()));
}

void read_machinery(const Value& table, Material& material, const Vocabulary& words) {
  if (const Value* v = table.find("faces"))
    material.faces = static_cast<Facing>(v->choice("way to face", facing_names()));
  if (const Value* v = table.find("clicked")) material.clicked = read_id(*v, words);
  if (const Value* v = table.find("electric")) {
    material.electric = static_cast<Electric>(v->choice("electrical part", electric_names()));
    if (material.electric > Electric::conductor && material.kind != Kind::solid)
      v->fail(ErrorCode::bad_value, "what is not a solid can only be a 'conductor'");
    if (material.electric >= Electric::diode && !material.faces)
      v->fail(ErrorCode::missing_key, "this part needs 'faces', to say which side is its output");
  }
  if (const Value* v = table.find("lag")) material.lag = v->integer(1, max_lag);
  if (const Value* v = table.find("charged_colour")) material.charged_colour = v->colour();
  if (const Value* v = table.find("charged_glow")) material.charged_glow = v->real(0, 1);
}

void read_reactions(const Value& table, Material& material, const Vocabulary& words) {
  if (table.find("reactions") != nullptr) material.reactions.clear();
  for (const char* key : {"reactions", "more_reactions"}) {
    for (const Value& v : table.sections(key))
      material.reactions.push_back(read_reaction(v, material, words));
  }
  const auto uses = [&](auto Reaction::* key) {
    return std::ranges::any_of(material.reactions,
                               [&](const Reaction& rule) { return (rule.*key).has_value(); });
  };
  // A rule that it has kept may need a key that has just been taken away.
  if (material.electric == Electric::none && uses(&Reaction::charged))
    table.fail(ErrorCode::bad_value,
               "a reaction of this material has 'charged', so it must stay 'electric'");
  if (!material.soaks && uses(&Reaction::wet))
    table.fail(ErrorCode::bad_value,
               "a reaction of this material has 'wet', so it must still soak");
}

void read_pressure(const Value& table, Material& material, const Vocabulary& words) {
  if (const Value* v = table.find("blast_proof")) material.blast_proof = v->flag();
  if (const Value* v = table.find("strength")) material.strength = v->real(0.1, 1000);
  if (const Value* v = table.find("rubble")) material.rubble = read_id(*v, words);
  if (const Value* v = table.find("expansion")) material.expansion = v->integer(0, 100);
  for (const std::string_view key : {"strength", "rubble"}) {
    if (const Value* v = table.find(key); v != nullptr && material.kind != Kind::solid)
      v->fail(ErrorCode::bad_value, fmt::format("only a solid can have '{}'", key));
  }
  if (const Value* v = table.find("expansion"); v != nullptr && !material.rises())
    v->fail(ErrorCode::bad_value, "only a gas or a fire can have 'expansion'");
}

/// What a table's own keys are laid over.
Material starting_point(const Value& table, int id, const Vocabulary& words,
                        std::span<const Material> known) {
  const Value* const like = table.find("like");
  if (const Value* kind = table.find("kind")) {
    if (like != nullptr) like->fail(ErrorCode::bad_value, "give 'kind' or 'like', not both");
    Material material{.kind = static_cast<Kind>(kind->choice("kind", kind_names()))};
    material.density = material.unsaid_density();
    return material;
  }
  if (like != nullptr) {
    const MaterialId model = read_id(*like, words);
    if (model >= known.size())
      like->fail(ErrorCode::bad_value,
                 fmt::format("'{}' must come before what is like it", like->text()));
    Material material = known[model];
    material.about = fmt::format("Like {}.", material.name);
    if (model != id) material.tags.push_back(material.name);
    if (material.shelf == Shelf::common || material.shelf == Shelf::hidden)
      material.shelf = Shelf::kind;
    return material;
  }
  if (id >= std::ssize(known)) {
    table.fail(
        ErrorCode::missing_key,
        fmt::format("'{}' is a new material, so it needs 'kind' or 'like'", words.names[id]));
  }
  return known[id];
}

}  // namespace

Material read_material(const Value& table, int id, const Vocabulary& words,
                       std::span<const Material> known) {
  table.allow_keys(
      {"name",      "about",      "kind",           "like",         "colour",    "variation",
       "shades",    "fades",      "glow",           "density",      "gravity",   "top_speed",
       "period",    "spread",     "slide",          "air_drag",     "friction",  "slipperiness",
       "heat",      "conduction", "blast_proof",    "life",         "leaves",    "clings_to",
       "copies",    "reactions",  "torched",        "chilled",      "strength",  "rubble",
       "expansion", "opacity",    "tags",           "shelf",        "faces",     "clicked",
       "electric",  "lag",        "charged_colour", "charged_glow", "starts_at", "soaks",
       "porosity",  "viscosity",  "more_reactions"});
  Material material = starting_point(table, id, words, known);
  material.name = words.names[id];
  read_look(table, material);
  read_motion(table, material);
  read_chemistry(table, material, words);
  read_pressure(table, material, words);
  read_tags(table, material);
  read_machinery(table, material, words);
  read_reactions(table, material, words);

  // The engine pads the grid with these two, and never looks for anything to do there.
  const bool inert = !material.heat && !material.mortal() && material.reactions.empty() &&
                     material.copies == 0 && !material.starts_at && !material.faces &&
                     !material.clicked && material.electric == Electric::none;
  if ((material.kind == Kind::empty) != (id == empty_id) || (id <= wall_id && !inert) ||
      (id == wall_id && material.kind != Kind::solid)) {
    table.fail(ErrorCode::bad_value,
               "a table starts with its one empty material, then a solid wall, both inert");
  }
  return material;
}

}  // namespace alluvium::sand
