#include "sand/cells/ranks.hpp"

#include <algorithm>

#include "sand/cells/cell_code.hpp"

namespace alluvium::sand {
namespace {

constexpr std::size_t liquid_ranks = 13;

SideId side_named(std::string_view name) {
  return static_cast<SideId>(std::ranges::find(rule_sides, name, &Side::name) - rule_sides.begin());
}

}  // namespace

Ranks::Ranks(const Materials& materials) {
  for (const Material& material : materials.all()) {
    if (material.kind == Kind::liquid) ranges_.emplace_back(material.density, material.density);
  }
  std::ranges::sort(ranges_);
  ranges_.erase(std::ranges::unique(ranges_).begin(), ranges_.end());
  // A powder sinks in all the liquids of a rank or in none, so ranks that it lies between go last.
  const auto cost = [&](std::size_t first) {
    const double least = ranges_[first].first;
    const double most = ranges_[first + 1].second;
    return std::pair(std::ranges::any_of(materials.all(),
                                         [&](const Material& material) {
                                           return material.kind == Kind::powder &&
                                                  material.density > ranges_[first].second &&
                                                  material.density <= ranges_[first + 1].first;
                                         }),
                     most / least);
  };
  while (ranges_.size() > liquid_ranks) {
    std::size_t best = 0;
    auto least_cost = cost(0);
    for (std::size_t first = 1; first + 1 < ranges_.size(); ++first) {
      if (const auto own = cost(first); own < least_cost)
        std::tie(best, least_cost) = std::pair(first, own);
    }
    ranges_[best].second = ranges_[best + 1].second;
    ranges_.erase(ranges_.begin() + static_cast<std::ptrdiff_t>(best) + 1);
  }
}

std::uint8_t Ranks::of(const Material& material) const {
  const auto lighter = static_cast<int>(std::ranges::count_if(ranges_, [&](const auto& range) {
    const auto [least, most] = range;
    return (material.kind == Kind::liquid ? most : (least + most) / 2) < material.density;
  }));
  switch (material.kind) {
    case Kind::empty: return 0;
    case Kind::solid: return matter::solid;
    case Kind::powder: return matter::powder(lighter);
    case Kind::liquid: return matter::liquid(lighter);
    case Kind::gas:
    case Kind::fire: break;
  }
  return matter::gas;
}

std::vector<Reaction> Ranks::sorting_rules(const Materials& materials, MaterialId id) const {
  const Material& own = materials[id];
  Reaction sinks{.toward = {side_named("down"), side_named("down_left"), side_named("down_right")},
                 .chance = 0.5,
                 .swaps = true};
  Reaction rises{.toward = {side_named("up"), side_named("up_left"), side_named("up_right")},
                 .chance = 0.5,
                 .swaps = true};
  for (MaterialId other = 0; own.kind == Kind::liquid && other < id; ++other) {
    if (materials[other].kind == Kind::liquid && materials[other].density != own.density &&
        of(materials[other]) == of(own))
      (materials[other].density < own.density ? sinks : rises).touching.ids.push_back(other);
  }
  std::vector rules{sinks, rises};
  std::erase_if(rules, [](const Reaction& rule) { return !rule.needs_touch(); });
  return rules;
}

}  // namespace alluvium::sand
