#include <cmath>

#include "core/text.hpp"
#include "sand/materials/material_text.hpp"

namespace alluvium::sand {
namespace {

std::string chance_value(double chance) {
  const std::string text = chance_text(chance);
  return text.find('/') == std::string::npos ? text : in_quotes(text);
}

std::string colour_value(Colour colour) {
  return fmt::format("[{}, {}, {}]", int{colour.r}, int{colour.g}, int{colour.b});
}

/// The "key = value" pairs of one table.
class Pairs {
 public:
  explicit Pairs(std::span<const std::string> names) : names_(names) {}

  void add(std::string_view key, const std::string& value) {
    lines.push_back(fmt::format("{} = {}", key, value));
  }
  void number(std::string_view key, double value, double usual) {
    if (value != usual) add(key, decimal(value));
  }
  void whole(std::string_view key, std::optional<int> value) {
    if (value) add(key, fmt::to_string(*value));
  }
  void flag(std::string_view key, bool value) {
    if (value) add(key, "true");
  }
  void list(std::string_view key, const std::vector<std::string>& items) {
    if (!items.empty()) add(key, fmt::format("[{}]", join(items, ", ")));
  }
  void material(std::string_view key, std::optional<MaterialId> id) {
    if (id) add(key, in_quotes(names_[*id]));
  }
  template <class Choice>
  void choice(std::string_view key, Choice value, Choice usual,
              std::span<const std::string> names) {
    if (value != usual) add(key, in_quotes(names[static_cast<std::size_t>(value)]));
  }
  void real(std::string_view key, std::optional<double> value) {
    if (value) add(key, decimal(*value));
  }
  void answer(std::string_view key, std::optional<bool> value) {
    if (value) add(key, *value ? "true" : "false");
  }
  void speed(std::string_view key, const std::optional<Throw>& value) {
    if (value) list(key, {decimal((*value)[0]), decimal((*value)[1])});
  }
  void selection(std::string_view key, const Selection& selected) {
    std::vector<std::string> items;
    items.reserve(selected.ids.size());
    for (const MaterialId id : selected.ids) items.push_back(in_quotes(names_[id]));
    for (const Kind kind : selected.kinds) items.push_back(in_quotes(plural_of(kind)));
    for (const std::string& tag : selected.tags) items.push_back(in_quotes(tag_sign + tag));
    list(key, items);
  }
  void clauses(std::string_view key, std::span<const Clause> all) {
    Pairs table(names_);
    for (const Clause& clause : all)
      table.selection(clause.side ? rule_sides[*clause.side].name : any_side, clause.what);
    if (!all.empty()) add(key, table.in_braces());
  }
  void outcome(std::string_view key, const std::optional<Outcome>& shares) {
    if (!shares) return;
    if (shares->size() == 1 && shares->front().chance == 1) {
      material(key, shares->front().material);
      return;
    }
    Pairs table(names_);
    for (const Share& share : *shares)
      table.add(in_quotes(names_[share.material]), chance_value(share.chance));
    add(key, table.in_braces());
  }
  [[nodiscard]] std::string in_braces() const { return fmt::format("{{ {} }}", join(lines, ", ")); }

  std::vector<std::string> lines;

 private:
  std::span<const std::string> names_;
};

std::string write_reaction(const Reaction& reaction, std::span<const std::string> names) {
  Pairs pairs(names);
  pairs.selection("touching", reaction.touching);
  std::vector<std::string> toward;
  toward.reserve(reaction.toward.size());
  for (const SideId side : reaction.toward) toward.push_back(in_quotes(rule_sides[side].name));
  pairs.list("toward", toward);
  pairs.clauses("when", reaction.when);
  pairs.clauses("unless", reaction.unless);
  pairs.whole("above", reaction.above);
  pairs.whole("up_to", reaction.up_to);
  pairs.real("pressure_above", reaction.pressure_above);
  pairs.real("pressure_up_to", reaction.pressure_up_to);
  pairs.answer("charged", reaction.charged);
  pairs.answer("wet", reaction.wet);
  pairs.number("latent", reaction.latent, 0);
  if (reaction.chance != 1) pairs.add("chance", chance_value(reaction.chance));
  pairs.outcome("becomes", reaction.becomes);
  pairs.outcome("other_becomes", reaction.other_becomes);
  pairs.flag("burst", reaction.burst);
  pairs.material("gives_off", reaction.gives_off);
  pairs.number("blast", reaction.blast, 0);
  pairs.flag("swaps", reaction.swaps);
  pairs.flag("passes", reaction.passes);
  pairs.whole("head", reaction.head);
  pairs.flag("turns", reaction.turns);
  pairs.speed("throws", reaction.throws);
  pairs.speed("leaps", reaction.leaps);
  pairs.number("blows", reaction.blows, 0);
  pairs.number("warms", reaction.warms, 0);
  pairs.number("gas", reaction.gas, 0);
  return pairs.in_braces();
}

}  // namespace

std::string chance_text(double chance) {
  const double odds = chance > 1e-9 ? std::round(1 / chance) : 0;
  return odds > 1 && 1 / odds == chance ? fmt::format("1/{}", static_cast<int>(odds))
                                        : decimal(chance);
}

std::string write_material(const Material& material, std::span<const std::string> names) {
  const Material usual;
  Pairs pairs(names);
  pairs.add("name", in_quotes(material.name));
  pairs.add("about", in_quotes(material.about));
  pairs.add("kind", in_quotes(kind_names()[static_cast<std::size_t>(material.kind)]));
  pairs.choice("shelf", material.shelf, usual.shelf, shelf_names());
  std::vector<std::string> tags;
  tags.reserve(material.tags.size());
  for (const std::string& tag : material.tags) tags.push_back(in_quotes(tag));
  pairs.list("tags", tags);
  if (material.faces)
    pairs.add("faces", in_quotes(facing_names()[static_cast<std::size_t>(*material.faces)]));

  pairs.add("colour", colour_value(material.colour));
  pairs.number("variation", material.variation, usual.variation);
  std::vector<std::string> shades;
  shades.reserve(material.shades.size());
  for (const Colour shade : material.shades) shades.push_back(colour_value(shade));
  pairs.list("shades", shades);
  pairs.flag("fades", material.fades);
  pairs.number("glow", material.glow, usual.glow);
  pairs.real("opacity", material.opacity);

  pairs.number("density", material.density, material.falls() ? 0 : material.unsaid_density());
  pairs.number("gravity", material.gravity, usual.gravity);
  pairs.number("top_speed", material.top_speed, usual.top_speed);
  pairs.number("period", material.period, usual.period);
  pairs.number("viscosity", material.viscosity, usual.viscosity);
  pairs.number("spread", material.spread, usual.spread);
  pairs.number("slide", material.slide, usual.slide);
  pairs.number("air_drag", material.air_drag, usual.air_drag);
  pairs.number("friction", material.friction, usual.friction);
  pairs.number("slipperiness", material.slipperiness, usual.slipperiness);

  pairs.material("soaks", material.soaks);
  pairs.number("porosity", material.porosity, usual.porosity);

  pairs.choice("electric", material.electric, usual.electric, electric_names());
  pairs.number("lag", material.lag, usual.lag);
  if (material.charged_colour) pairs.add("charged_colour", colour_value(*material.charged_colour));
  pairs.number("charged_glow", material.charged_glow, usual.charged_glow);

  pairs.whole("heat", material.heat);
  pairs.whole("starts_at", material.starts_at);
  pairs.choice("conduction", material.conduction, usual.conduction, conduction_names());
  pairs.flag("blast_proof", material.blast_proof);
  pairs.number("strength", material.strength, usual.strength);
  pairs.material("rubble", material.rubble);
  pairs.number("expansion", material.expansion, usual.expansion);
  if (material.mortal())
    pairs.list("life",
               {fmt::to_string(material.shortest_life), fmt::to_string(material.longest_life)});
  if (!material.leaves.empty()) pairs.outcome("leaves", material.leaves);
  pairs.selection("clings_to", material.clings_to);
  if (material.copies > 0) pairs.add("copies", chance_value(material.copies));
  pairs.material("torched", material.torched);
  pairs.material("chilled", material.chilled);
  pairs.material("clicked", material.clicked);

  std::string reactions;
  for (const Reaction& reaction : material.reactions)
    reactions += fmt::format("  {},\n", write_reaction(reaction, names));
  if (!reactions.empty()) pairs.add("reactions", fmt::format("[\n{}]", reactions));
  return fmt::format("[[material]]\n{}\n", join(pairs.lines, "\n"));
}

}  // namespace alluvium::sand
