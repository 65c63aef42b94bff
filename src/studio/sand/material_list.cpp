#include "studio/sand/material_list.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <sstream>

#include "core/text.hpp"

namespace alluvium::studio {
namespace {

std::vector<sand::MaterialId> in_order(const sand::Materials& materials, std::string_view search) {
  std::vector<sand::MaterialId> all;
  for (const MaterialGroup& group : palette_groups(materials, search))
    all.insert(all.end(), group.members.begin(), group.members.end());
  return all;
}

}  // namespace

std::vector<MaterialGroup> list_materials(const sand::Materials& materials,
                                          std::string_view search) {
  using enum sand::Kind;
  constexpr auto kinds = std::to_array<std::pair<sand::Kind, const char*>>({{powder, "Powders"},
                                                                            {liquid, "Liquids"},
                                                                            {solid, "Solids"},
                                                                            {fire, "Fire"},
                                                                            {gas, "Gases"}});
  std::istringstream stream(lower_case(search));
  const std::vector<std::string> words{std::istream_iterator<std::string>(stream), {}};

  std::vector<MaterialGroup> groups;
  for (const auto& [kind, title] : kinds) {
    MaterialGroup group{title};
    for (int id = 0; id < materials.size(); ++id) {
      if (materials[id].kind != kind) continue;
      const std::string text =
          lower_case(materials[id].name + ' ' + title + ' ' + materials[id].about + ' ' +
                     sand::shelf_names()[static_cast<std::size_t>(materials[id].shelf)]);
      if (std::ranges::all_of(
              words, [&](const std::string& word) { return text.find(word) != std::string::npos; }))
        group.members.push_back(static_cast<sand::MaterialId>(id));
    }
    if (!group.members.empty()) groups.push_back(std::move(group));
  }
  return groups;
}

std::vector<MaterialGroup> palette_groups(const sand::Materials& materials,
                                          std::string_view search) {
  std::vector<MaterialGroup> groups = list_materials(materials, search);
  const auto shelved = [&](sand::Shelf shelf, const char* title) {
    MaterialGroup taken{title};
    for (MaterialGroup& group : groups) {
      std::erase_if(group.members, [&](sand::MaterialId id) {
        if (materials[id].shelf == shelf) taken.members.push_back(id);
        return materials[id].shelf == shelf;
      });
    }
    return taken;
  };
  MaterialGroup common = shelved(sand::Shelf::common, "Common");
  // The first of each kind lead: sand, water, wall and fire.
  std::vector<sand::MaterialId> leaders;
  std::ranges::unique_copy(common.members, std::back_inserter(leaders), {},
                           [&](sand::MaterialId id) { return materials[id].kind; });
  std::ranges::stable_partition(
      common.members, [&](sand::MaterialId id) { return std::ranges::count(leaders, id) > 0; });
  MaterialGroup life = shelved(sand::Shelf::life, "Life");
  MaterialGroup machines = shelved(sand::Shelf::machines, "Machines");
  MaterialGroup hidden = shelved(sand::Shelf::hidden, "Stages");
  groups.insert(groups.begin(), std::move(common));
  for (MaterialGroup* group : {&life, &machines}) {
    std::ranges::sort(group->members);
    groups.push_back(std::move(*group));
  }
  if (!search.empty()) groups.push_back(std::move(hidden));
  std::erase_if(groups, [](const MaterialGroup& group) { return group.members.empty(); });
  return groups;
}

std::optional<sand::MaterialId> best_match(const sand::Materials& materials,
                                           std::string_view search) {
  const std::vector<sand::MaterialId> matches = in_order(materials, search);
  if (matches.empty()) return std::nullopt;
  return *std::ranges::min_element(matches, {}, [&](sand::MaterialId id) {
    return materials[id].name.find(lower_case(search));
  });
}

sand::MaterialId next_material(const sand::Materials& materials, sand::MaterialId from,
                               int places) {
  const std::vector<sand::MaterialId> all = in_order(materials, {});
  const auto count = std::ssize(all);
  return all[(((std::ranges::find(all, from) - all.begin() + places) % count) + count) % count];
}

std::string short_count(std::int64_t count) {
  if (count < 1000) return std::to_string(count);
  const bool millions = count >= 1000000;
  const std::int64_t tenths = count / (millions ? 100000 : 100);
  return fmt::format("{}{}{}", tenths / 10, tenths < 100 ? fmt::format(".{}", tenths % 10) : "",
                     millions ? 'M' : 'k');
}

}  // namespace alluvium::studio
