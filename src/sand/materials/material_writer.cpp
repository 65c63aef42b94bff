#include <cmath>

#include "core/text.hpp"
#include "sand/materials/material_text.hpp"

namespace alluvium::sand {
namespace {

std::string in_quotes(std::string_view text) {
  std::string out = "\"";
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    if (code < 0x20 || code == 0x7F) {
      out += fmt::format("\\u{:04X}", code);
    } else {
      if (letter == '"' || letter == '\\') out += '\\';
      out += letter;
    }
  }
  return out + '"';
}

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
  void materials(std::string_view key, std::span<const MaterialId> ids,
                 std::span<const Kind> kinds = {}) {
    std::vector<std::string> items;
    for (const MaterialId id : ids) items.push_back(in_quotes(names_[id]));
    for (const Kind kind : kinds) items.push_back(in_quotes(plural_of(kind)));
    list(key, items);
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
  pairs.materials("touching", reaction.touching, reaction.touching_kinds);
  pairs.whole("above", reaction.above);
  pairs.whole("up_to", reaction.up_to);
  if (reaction.chance != 1) pairs.add("chance", chance_value(reaction.chance));
  pairs.outcome("becomes", reaction.becomes);
  pairs.outcome("other_becomes", reaction.other_becomes);
  pairs.flag("burst", reaction.burst);
  pairs.material("gives_off", reaction.gives_off);
  pairs.number("blast", reaction.blast, 0);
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

  pairs.add("colour", colour_value(material.colour));
  pairs.number("variation", material.variation, usual.variation);
  std::vector<std::string> shades;
  shades.reserve(material.shades.size());
  for (const Colour shade : material.shades) shades.push_back(colour_value(shade));
  pairs.list("shades", shades);
  pairs.flag("fades", material.fades);
  pairs.number("glow", material.glow, usual.glow);
  if (material.opacity) pairs.add("opacity", decimal(*material.opacity));

  pairs.number("density", material.density, material.falls() ? 0 : material.unsaid_density());
  pairs.number("gravity", material.gravity, usual.gravity);
  pairs.number("top_speed", material.top_speed, usual.top_speed);
  pairs.number("period", material.period, usual.period);
  pairs.number("spread", material.spread, usual.spread);
  pairs.number("slide", material.slide, usual.slide);
  pairs.number("air_drag", material.air_drag, usual.air_drag);
  pairs.number("friction", material.friction, usual.friction);
  pairs.number("slipperiness", material.slipperiness, usual.slipperiness);

  pairs.whole("heat", material.heat);
  if (material.conduction != usual.conduction) {
    pairs.add("conduction",
              in_quotes(conduction_names()[static_cast<std::size_t>(material.conduction)]));
  }
  pairs.flag("blast_proof", material.blast_proof);
  pairs.number("strength", material.strength, usual.strength);
  pairs.material("rubble", material.rubble);
  pairs.number("expansion", material.expansion, usual.expansion);
  if (material.mortal())
    pairs.list("life",
               {fmt::to_string(material.shortest_life), fmt::to_string(material.longest_life)});
  if (!material.leaves.empty()) pairs.outcome("leaves", material.leaves);
  pairs.materials("clings_to", material.clings_to);
  if (material.copies > 0) pairs.add("copies", chance_value(material.copies));
  pairs.material("torched", material.torched);
  pairs.material("chilled", material.chilled);

  std::string reactions;
  for (const Reaction& reaction : material.reactions)
    reactions += fmt::format("  {},\n", write_reaction(reaction, names));
  if (!reactions.empty()) pairs.add("reactions", fmt::format("[\n{}]", reactions));
  return fmt::format("[[material]]\n{}\n", join(pairs.lines, "\n"));
}

}  // namespace alluvium::sand
