#include "sand/cells/rules.hpp"

#include <algorithm>
#include <cmath>

namespace alluvium::sand {
namespace {

int fixed_point(double value, int scale) { return static_cast<int>(std::lround(value * scale)); }

std::uint8_t rank_of(const Material& material, const std::vector<double>& liquid_densities) {
  const auto lighter = static_cast<int>(
      std::ranges::lower_bound(liquid_densities, material.density) - liquid_densities.begin());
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

Traits compile_traits(const Material& material, const std::vector<double>& liquid_densities) {
  Traits traits;
  traits.matter = rank_of(material, liquid_densities);
  if (material.falls() || material.rises()) {
    traits.pace = pace::encode(material.falls() ? material.top_speed : 0,
                               fixed_point(material.gravity, 4), material.period);
  }
  traits.density = fixed_point(material.density, 1);
  traits.top_speed = material.top_speed;
  traits.spread = material.spread;
  traits.slide = fixed_point(material.slide, vx_scale);
  traits.air_drag = fixed_point(material.air_drag, 256);
  traits.friction = fixed_point(material.friction, 256);
  traits.slipperiness = fixed_point(material.slipperiness, 256);
  traits.blast_proof = material.blast_proof;
  traits.strength = static_cast<float>(material.strength);
  // Further from water's, the field could not float it.
  traits.mass = std::clamp(material.density, 50.0, 30000.0) / 1000;
  traits.grip = std::min(3.3 * (1 - material.slipperiness), 1.5);
  // The lighter it is, the less there is behind the blow.
  traits.breaking_speed = (2 + (5.5 * material.strength)) *
                          std::sqrt(std::sqrt(usual_solid_density / 1000 / traits.mass));
  traits.rubble = material.rubble.value_or(empty_id);
  const auto darker = [](std::uint8_t channel) {
    return static_cast<std::uint8_t>(std::max(channel - 17, 0));
  };
  const Colour colour = material.colour;
  traits.rubble_tints = {Tint::nearest(colour),
                         Tint::nearest({darker(colour.r), darker(colour.g), darker(colour.b)})};
  if (material.rises()) {
    traits.expansion = fixed_point(material.expansion, 1);
    traits.lift = static_cast<float>(std::max(1 - (material.density / air_density), -1.0));
  }

  if (material.mortal()) {
    traits.life_unit = divide_up(material.longest_life, 255);
    traits.fades = material.fades;
    traits.longest_life = material.longest_life / traits.life_unit;
    traits.shortest_life =
        std::min(divide_up(material.shortest_life, traits.life_unit), traits.longest_life);
  }
  if (material.heat) {
    traits.heats = true;
    traits.heat = to_excess(*material.heat);
  }
  for (const MaterialId id : material.clings_to) traits.clings_to.insert(id);
  // Born clinging, so that a new flame has one tick to find its fuel before it rises.
  if (!traits.clings_to.empty()) traits.matter |= matter::leaning;
  return traits;
}

/// Whether its cells are visited every tick in any case.
bool always_busy(const Material& material) {
  return material.mortal() || material.heat || !material.clings_to.empty() || material.copies > 0;
}

}  // namespace

Rules::Rules(const Materials& materials) {
  const std::vector<double> liquid_densities = materials.liquid_densities();
  for (const Material& material : materials.all())
    traits_.push_back(compile_traits(material, liquid_densities));
  traits_[wall_id].strength = std::numeric_limits<float>::infinity();
  for (int id = 0; id < materials.size(); ++id)
    add_reactions(materials, static_cast<MaterialId>(id));

  for (int id = 0; id < materials.size(); ++id) {
    Traits& traits = traits_[id];
    std::ranges::stable_sort(traits.contacts, {}, &Contact::partner);
    for (int partner = 0; !traits.contacts.empty() && partner <= materials.size(); ++partner) {
      traits.first_contact.push_back(static_cast<int>(
          std::ranges::lower_bound(traits.contacts, partner, {}, &Contact::partner) -
          traits.contacts.begin()));
    }
    const bool reacts_at_ambient = std::ranges::any_of(traits.solo_rules, [&](RuleIndex index) {
      return rules_[index].above < 0 && rules_[index].up_to >= 0;
    });
    if (always_busy(materials[id]) || reacts_at_ambient || !traits.contacts.empty()) {
      traits.matter |= matter::lively;
    }
    const Material& material = materials[id];
    const auto member = static_cast<MaterialId>(id);
    if (material.falls() || material.rises()) mobile_.insert(member);
    if (traits.lift < 0) heavy_.insert(member);
    if (material.conduction == Conduction::none) insulators_.insert(member);
    if (material.conduction == Conduction::high) conductors_.insert(member);
    if (traits.heats || traits.copies || !traits.clings_to.empty() || !traits.solo_rules.empty() ||
        !traits.contacts.empty()) {
      ruled_.insert(member);
    }
  }
}

RuleIndex Rules::add_rule(MaterialId subject, const Reaction& reaction) {
  Rule rule{.reaction = reaction, .subject = subject, .chance = Chance(reaction.chance)};
  if (reaction.above) rule.above = to_excess(*reaction.above);
  if (reaction.up_to) rule.up_to = to_excess(*reaction.up_to);
  rules_.push_back(rule);
  return static_cast<RuleIndex>(rules_.size() - 1);
}

void Rules::add_reactions(const Materials& materials, MaterialId id) {
  const Material& material = materials[id];
  if (material.mortal()) {
    mortal_.insert(id);
    Reaction death;
    death.becomes = material.leaves;
    traits_[id].death = add_rule(id, death);
  }
  if (material.copies > 0) {
    traits_[id].copies = true;
    traits_[id].copying = add_rule(id, {.chance = material.copies});
    rules_.back().copies = true;
  }
  for (const Reaction& reaction : material.reactions) {
    const RuleIndex index = add_rule(id, reaction);
    traits_[id].explosive |= reaction.blast > 0;
    if (!reaction.needs_touch()) traits_[id].solo_rules.push_back(index);

    // Fire looks for wood, not wood for fire: a forest then costs nothing until it is lit. A rule
    // that depends on heat is looked for by its subject, since a cell reads only its own heat.
    for (const MaterialId other : reaction.touching) {
      const bool reversed =
          !always_busy(material) && always_busy(materials[other]) && !rules_[index].needs_heat();
      Traits& seeker = traits_[reversed ? other : id];
      const MaterialId partner = reversed ? id : other;
      seeker.contacts.push_back({partner, reversed, index});
      seeker.partners.insert(partner);
    }
    for (int other = 0; other < materials.size(); ++other) {
      const auto partner = static_cast<MaterialId>(other);
      if (std::ranges::count(reaction.touching_kinds, materials[other].kind) == 0 ||
          std::ranges::count(reaction.touching, partner) > 0)
        continue;
      traits_[id].contacts.push_back({partner, false, index});
      traits_[id].partners.insert(partner);
    }
  }
}

void Rules::set_speed(Site site, int vx, int vy) const {
  if (!matter::is_loose(site.matter())) return;
  const Traits& traits = traits_[site.material()];
  vx = std::clamp(vx, -max_speed * vx_scale, max_speed * vx_scale);
  vy = std::clamp(vy, -max_speed, traits.top_speed);

  const bool tossed = vx != 0 || vy < 0;
  if (tossed || (site.matter() & matter::tossed) != 0) site.set_vx(vx);
  site.matter() =
      static_cast<std::uint8_t>((site.matter() & ~matter::tossed) | (tossed ? matter::tossed : 0));
  site.state() = static_cast<std::uint8_t>((site.state() & state::shade) | std::abs(vy));
  site.pace() = vy < 0 ? traits.pace & pace::gait : traits.pace;
}

Speed::Speed(Velocity velocity)
    : vx(fixed_point(std::clamp<double>(velocity.x, -max_speed, max_speed), vx_scale)),
      vy(fixed_point(std::clamp<double>(velocity.y, -max_speed, max_speed), 1)) {}

}  // namespace alluvium::sand
