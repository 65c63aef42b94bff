#include "cli/reference_page.hpp"

#include "core/text.hpp"
#include "sand/materials/material_text.hpp"
#include "studio/sand/material_list.hpp"

namespace alluvium::cli {
namespace {

using Phrases = std::vector<std::string>;

std::string in_words(const sand::Outcome& outcome, const sand::Materials& materials) {
  Phrases shares;
  for (const sand::Share& share : outcome) {
    shares.push_back(
        materials[share.material].name +
        (share.chance == 1 ? "" : fmt::format(" ({})", sand::chance_text(share.chance))));
  }
  return shares.empty() ? "empty" : join(shares, " or ");
}

std::string in_words(const sand::Selection& selection, const sand::Materials& materials) {
  Phrases names;
  for (const sand::MaterialId id : selection.ids) names.push_back(materials[id].name);
  for (const sand::Kind kind : selection.kinds) names.push_back(plural_of(kind));
  names.insert(names.end(), selection.tags.begin(), selection.tags.end());
  return join(names, " or ");
}

std::string conditions_of(const sand::Reaction& reaction, const sand::Materials& materials) {
  Phrases when;
  if (reaction.charged) when.emplace_back(*reaction.charged ? "charged" : "not charged");
  if (reaction.wet) when.emplace_back(*reaction.wet ? "wet" : "dry");
  if (reaction.needs_touch()) when.push_back("touching " + in_words(reaction.touching, materials));
  Phrases sides;
  for (const sand::SideId side : reaction.toward) sides.emplace_back(sand::rule_sides[side].name);
  if (!sides.empty()) when.back() += fmt::format(" ({})", join(sides, ", "));
  for (const bool is_wanted : {true, false}) {
    for (const sand::Clause& clause : is_wanted ? reaction.when : reaction.unless) {
      when.push_back(
          fmt::format("with {}{} {}", is_wanted ? "" : "no ", in_words(clause.what, materials),
                      clause.side ? sand::rule_sides[*clause.side].name : sand::any_side));
    }
  }
  if (reaction.above) when.push_back(fmt::format("above heat {}", *reaction.above));
  if (reaction.up_to) when.push_back(fmt::format("up to heat {}", *reaction.up_to));
  if (reaction.pressure_above)
    when.push_back(fmt::format("above {:g} atm", *reaction.pressure_above));
  if (reaction.pressure_up_to)
    when.push_back(fmt::format("up to {:g} atm", *reaction.pressure_up_to));
  if (reaction.latent > 0) when.push_back(fmt::format("for {} degrees", reaction.latent));
  if (reaction.chance != 1) when.push_back(sand::chance_text(reaction.chance) + " a tick");
  return when.empty() ? "at once" : join(when, ", ");
}

std::string effects_of(const sand::Reaction& reaction, const sand::Materials& materials) {
  Phrases then;
  if (reaction.becomes) {
    then.push_back((reaction.blast > 0 ? fmt::format("a blast of radius {} leaves ", reaction.blast)
                                       : "becomes ") +
                   in_words(*reaction.becomes, materials));
  }
  if (reaction.other_becomes)
    then.push_back("the other becomes " + in_words(*reaction.other_becomes, materials));
  if (reaction.gives_off) then.push_back("gives off " + materials[*reaction.gives_off].name);
  if (reaction.swaps) then.emplace_back("they change places");
  if (reaction.passes) then.emplace_back("passes it through");
  if (reaction.head) then.back() += fmt::format(" with a head of {}", *reaction.head);
  if (const auto& speed = reaction.throws)
    then.push_back(fmt::format("throws it at [{:g}, {:g}]", (*speed)[0], (*speed)[1]));
  if (const auto& speed = reaction.leaps)
    then.push_back(fmt::format("leaps at [{:g}, {:g}]", (*speed)[0], (*speed)[1]));
  if (reaction.turns) then.emplace_back("turns round");
  if (reaction.blows != 0) then.push_back(fmt::format("blows at {:g}", reaction.blows));
  if (reaction.warms != 0)
    then.push_back(fmt::format("{} {} degrees", reaction.warms > 0 ? "gains" : "loses",
                               std::abs(reaction.warms)));
  if (reaction.gas != 0) then.push_back(fmt::format("adds {} of gas", reaction.gas));
  return join(then, ", ");
}

Phrases rules_of(const sand::Material& material, const sand::Materials& materials) {
  Phrases rules;
  if (material.falls())
    rules.push_back(
        fmt::format("density {:g}, top speed {}", material.density, material.top_speed));
  if (material.rises())
    rules.push_back(
        fmt::format("density {:g}, expansion {:g}", material.density, material.expansion));
  if (material.kind == sand::Kind::solid && &material != &materials[sand::wall_id]) {
    rules.push_back(
        fmt::format("strength {:g}", material.strength) +
        (material.rubble ? ", and breaks into " + materials[*material.rubble].name : ""));
  }
  if (material.period > 1) rules.push_back(fmt::format("moves on one tick in {}", material.period));
  if (material.heat) rules.push_back(fmt::format("holds heat {}", *material.heat));
  if (material.starts_at) rules.push_back(fmt::format("starts at heat {}", *material.starts_at));
  if (material.conduction != sand::Conduction::ordinary)
    rules.push_back("conduction " +
                    sand::conduction_names()[static_cast<std::size_t>(material.conduction)]);
  if (material.viscosity > 1) rules.push_back(fmt::format("viscosity {:g}", material.viscosity));
  if (material.soaks) rules.push_back("soaks up " + materials[*material.soaks].name);
  if (material.electric != sand::Electric::none)
    rules.push_back("electric: " +
                    sand::electric_names()[static_cast<std::size_t>(material.electric)]);
  if (!material.clings_to.empty())
    rules.push_back("clings to " + in_words(material.clings_to, materials));
  if (!material.tags.empty()) rules.push_back("tags: " + join(material.tags, ", "));
  if (material.blast_proof) rules.emplace_back("withstands blasts");
  if (material.copies > 0)
    rules.push_back(fmt::format("copies {} a tick", sand::chance_text(material.copies)));
  if (material.mortal()) {
    rules.push_back(fmt::format("lives {} to {} ticks, and leaves {}", material.shortest_life,
                                material.longest_life, in_words(material.leaves, materials)));
  }
  for (const sand::Reaction& reaction : material.reactions)
    rules.push_back(conditions_of(reaction, materials) + ": " + effects_of(reaction, materials));
  return rules;
}

std::string table_cell(std::string_view text) {
  return replace_all(replace_all(xml_text(text), "|", "\\|"), "\n", " ");
}

}  // namespace

std::string reference_page(const sand::Materials& materials) {
  std::string page =
      "# Material reference\n\n`alluvium materials --markdown` writes this page. "
      "[Materials](materials.md) explains its terms.\n";
  for (const studio::MaterialGroup& group : studio::list_materials(materials)) {
    page += fmt::format("\n## {}\n\n| name | about | rules |\n| --- | --- | --- |\n", group.title);
    for (const sand::MaterialId id : group.members) {
      Phrases rules = rules_of(materials[id], materials);
      for (std::string& rule : rules) rule = table_cell(rule);
      page += fmt::format("| {} | {} | {} |\n", table_cell(materials[id].name),
                          table_cell(materials[id].about), join(rules, "<br>"));
    }
  }
  return page;
}

}  // namespace alluvium::cli
