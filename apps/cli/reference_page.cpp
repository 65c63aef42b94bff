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

std::string in_words(const sand::Reaction& reaction, const sand::Materials& materials) {
  Phrases partners;
  partners.reserve(reaction.touching.size() + reaction.touching_kinds.size());
  for (const sand::MaterialId id : reaction.touching) partners.push_back(materials[id].name);
  for (const sand::Kind kind : reaction.touching_kinds) partners.push_back(plural_of(kind));

  Phrases when;
  if (!partners.empty()) when.push_back("touching " + join(partners, ", "));
  if (reaction.above) when.push_back(fmt::format("above heat {}", *reaction.above));
  if (reaction.up_to) when.push_back(fmt::format("up to heat {}", *reaction.up_to));
  if (reaction.chance != 1) when.push_back(sand::chance_text(reaction.chance) + " a tick");

  Phrases then;
  if (reaction.becomes) {
    then.push_back((reaction.blast > 0 ? fmt::format("a blast of radius {} leaves ", reaction.blast)
                                       : "becomes ") +
                   in_words(*reaction.becomes, materials));
  }
  if (reaction.other_becomes)
    then.push_back("the other becomes " + in_words(*reaction.other_becomes, materials));
  if (reaction.gives_off) then.push_back("gives off " + materials[*reaction.gives_off].name);
  return fmt::format("{}: {}", when.empty() ? "at once" : join(when, ", "), join(then, ", "));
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
  if (material.conduction != sand::Conduction::ordinary)
    rules.emplace_back(material.conduction == sand::Conduction::high ? "carries heat"
                                                                     : "stops heat");
  if (material.blast_proof) rules.emplace_back("withstands blasts");
  if (material.copies > 0)
    rules.push_back(fmt::format("copies {} a tick", sand::chance_text(material.copies)));
  if (material.mortal()) {
    rules.push_back(fmt::format("lives {} to {} ticks, and leaves {}", material.shortest_life,
                                material.longest_life, in_words(material.leaves, materials)));
  }
  for (const sand::Reaction& reaction : material.reactions)
    rules.push_back(in_words(reaction, materials));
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
