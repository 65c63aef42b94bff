#include <algorithm>

#include "core/text.hpp"
#include "sand/materials/material_text.hpp"

namespace alluvium::sand {
namespace {

constexpr int greatest_latent = 100000;
constexpr int greatest_head = 1000;

std::vector<std::string> side_names() {
  std::vector<std::string> names;
  names.reserve(rule_sides.size());
  for (const Side& side : rule_sides) names.emplace_back(side.name);
  return names;
}

void require_facing(const Value& value, const Material& subject, std::string_view word) {
  if (!subject.faces) {
    value.fail(ErrorCode::missing_key,
               fmt::format("'{}' needs the material to have 'faces'", word));
  }
}

SideId checked_side(const Value& value, std::size_t index, const Material& subject) {
  const Side& side = rule_sides[index];
  if (side.forward != 0) require_facing(value, subject, side.name);
  return static_cast<SideId>(index);
}

std::vector<Clause> read_clauses(const Value& table, const Material& subject,
                                 const Vocabulary& words) {
  std::vector<std::string> keys = side_names();
  keys.emplace_back(any_side);
  table.allow_keys(keys);
  std::vector<Clause> clauses;
  for (std::size_t index = 0; index < keys.size(); ++index) {
    const Value* const value = table.find(keys[index]);
    if (value == nullptr) continue;
    Clause& clause = clauses.emplace_back();
    if (index < rule_sides.size()) clause.side = checked_side(*value, index, subject);
    clause.what = read_selection(*value, words);
    if (clause.what.empty()) value->fail(ErrorCode::bad_value, "this list names no material");
  }
  return clauses;
}

Throw read_throw(const Value& value) {
  const auto parts = value.tuple({"forward", "down"});
  return {parts[0].real(-max_speed, max_speed), parts[1].real(-max_speed, max_speed)};
}

void read_conditions(const Value& table, Reaction& reaction, const Material& subject,
                     const Vocabulary& words) {
  if (const Value* v = table.find("touching")) reaction.touching = read_selection(*v, words);
  for (const Value& v : table.sections("toward"))
    reaction.toward.push_back(checked_side(v, v.choice("side", side_names()), subject));
  if (const Value* v = table.find("when")) reaction.when = read_clauses(*v, subject, words);
  if (const Value* v = table.find("unless")) reaction.unless = read_clauses(*v, subject, words);
  if (const Value* v = table.find("above")) reaction.above = v->integer(0, max_heat);
  if (const Value* v = table.find("up_to")) reaction.up_to = v->integer(0, max_heat);
  if (const Value* v = table.find("pressure_above")) reaction.pressure_above = v->real(-1, 1000);
  if (const Value* v = table.find("pressure_up_to")) reaction.pressure_up_to = v->real(-1, 1000);
  if (const Value* v = table.find("charged")) {
    reaction.charged = v->flag();
    if (subject.electric == Electric::none)
      v->fail(ErrorCode::missing_key, "'charged' needs the material to have 'electric'");
  }
  if (const Value* v = table.find("wet")) {
    reaction.wet = v->flag();
    if (!subject.soaks) v->fail(ErrorCode::missing_key, "'wet' needs the material to have 'soaks'");
  }
  if (const Value* v = table.find("chance")) reaction.chance = v->probability();
  if (const Value* v = table.find("latent")) reaction.latent = v->integer(1, greatest_latent);
}

void read_effects(const Value& table, Reaction& reaction, const Material& subject,
                  const Vocabulary& words) {
  if (const Value* v = table.find("becomes")) reaction.becomes = read_outcome(*v, words);
  if (const Value* v = table.find("other_becomes"))
    reaction.other_becomes = read_outcome(*v, words);
  if (const Value* v = table.find("burst")) reaction.burst = v->flag();
  if (const Value* v = table.find("gives_off")) reaction.gives_off = read_id(*v, words);
  if (const Value* v = table.find("blast")) reaction.blast = v->integer(1, max_blast);
  if (const Value* v = table.find("swaps")) reaction.swaps = v->flag();
  if (const Value* v = table.find("passes")) reaction.passes = v->flag();
  if (const Value* v = table.find("head")) reaction.head = v->integer(0, greatest_head);
  if (const Value* v = table.find("turns")) {
    reaction.turns = v->flag();
    require_facing(*v, subject, "turns");
  }
  if (const Value* v = table.find("throws")) reaction.throws = read_throw(*v);
  if (const Value* v = table.find("leaps")) {
    reaction.leaps = read_throw(*v);
    if (!subject.falls()) v->fail(ErrorCode::bad_value, "only a powder or a liquid can leap");
  }
  if (const Value* v = table.find("blows")) reaction.blows = v->real(-max_speed, max_speed);
  if (const Value* v = table.find("warms")) reaction.warms = v->integer(-max_heat, max_heat);
  if (const Value* v = table.find("gas")) reaction.gas = v->integer(-1000, 1000);
}

void check_whole(const Value& table, const Reaction& reaction) {
  const auto refuse = [&](bool is_wrong, ErrorCode code, std::string_view cause) {
    if (is_wrong) table.fail(code, cause);
  };
  using enum ErrorCode;
  for (const char* key : {"other_becomes", "toward", "swaps", "passes", "throws"}) {
    refuse(table.find(key) != nullptr && !reaction.needs_touch(), missing_key,
           fmt::format("'{}' needs 'touching' to say which cell", key));
  }
  refuse(reaction.blast > 0 && !reaction.becomes, missing_key,
         "'blast' needs 'becomes' to say what fills the crater");
  refuse(reaction.head && !reaction.passes, missing_key, "'head' goes only with 'passes'");
  refuse(reaction.swaps && reaction.passes, bad_value, "give 'swaps' or 'passes', not both");
  if (reaction.latent > 0) {
    refuse(reaction.above.has_value() == reaction.up_to.has_value(), missing_key,
           "'latent' needs either 'above' or 'up_to', to say at what heat the change comes");
    refuse(table.find("chance") != nullptr, bad_value, "give 'chance' or 'latent', not both");
    refuse(!reaction.becomes || reaction.changes_other() || !reaction.toward.empty(), bad_value,
           "'latent' needs 'becomes', and is for a change of the cell itself");
  }
  refuse(!reaction.acts() && !reaction.gives_off, missing_key,
         "this reaction does nothing: give it 'becomes', 'other_becomes' or another effect");
}

}  // namespace

MaterialId read_id(const Value& value, const Vocabulary& words) {
  return static_cast<MaterialId>(value.choice("material", words.names));
}

Outcome read_outcome(const Value& value, const Vocabulary& words) {
  if (value.type() != Value::Type::table) return {{read_id(value, words), 1}};
  Outcome outcome;
  double total = 0;
  for (const Value& share : value.members()) {
    const auto found = std::ranges::find(words.names, share.key());
    if (found == words.names.end()) {
      share.fail(ErrorCode::unknown_name,
                 unknown_name_message("material", share.key(), words.names));
    }
    outcome.push_back({static_cast<MaterialId>(found - words.names.begin()), share.probability()});
    total += outcome.back().chance;
  }
  if (total > 1 + 1e-9) value.fail(ErrorCode::bad_value, "these chances add up to more than 1");
  return outcome;
}

Selection read_selection(const Value& value, const Vocabulary& words) {
  Selection selection;
  for (const Value& item : value.one_or_more()) {
    const std::string word = lower_case(item.text());
    if (const auto kind = kind_in_plural(word)) {
      selection.kinds.push_back(*kind);
    } else if (std::ranges::count(words.names, word) > 0) {
      selection.ids.push_back(read_id(item, words));
    } else if (word.size() > 1 && word.front() == tag_sign) {
      selection.tags.push_back(word.substr(1));
    } else if (std::ranges::count(words.tags, word) > 0) {
      selection.tags.push_back(word);
    } else {
      std::vector<std::string> all(words.names.begin(), words.names.end());
      all.insert(all.end(), words.tags.begin(), words.tags.end());
      item.fail(ErrorCode::unknown_name, unknown_name_message("material", item.text(), all));
    }
  }
  return selection;
}

Reaction read_reaction(const Value& table, const Material& subject, const Vocabulary& words) {
  table.allow_keys(
      {"touching",       "toward",    "when",  "unless", "above",  "up_to",   "pressure_above",
       "pressure_up_to", "charged",   "wet",   "chance", "latent", "becomes", "other_becomes",
       "burst",          "gives_off", "blast", "swaps",  "passes", "head",    "turns",
       "throws",         "leaps",     "blows", "warms",  "gas"});
  Reaction reaction;
  read_conditions(table, reaction, subject, words);
  read_effects(table, reaction, subject, words);
  check_whole(table, reaction);
  return reaction;
}

}  // namespace alluvium::sand
