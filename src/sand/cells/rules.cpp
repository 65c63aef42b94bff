#include "sand/cells/rules.hpp"

#include <algorithm>
#include <cmath>

#include "sand/cells/ranks.hpp"

namespace alluvium::sand {
namespace {

int fixed_point(double value, int scale) { return static_cast<int>(std::lround(value * scale)); }

MaterialSet set_of(std::span<const MaterialId> ids) {
  MaterialSet set;
  for (const MaterialId id : ids) set.insert(id);
  return set;
}

std::uint8_t conductance_of(const Material& material) {
  if (material.kind == Kind::empty || material.rises()) return conductance::air;
  const std::uint8_t ordinary =
      material.kind == Kind::liquid ? conductance::liquid : conductance::ordinary;
  return std::array<std::uint8_t, 4>{
      0, conductance::low, ordinary,
      conductance::high}[static_cast<std::size_t>(material.conduction)];
}

Traits compile_traits(const Materials& materials, MaterialId id, const Ranks& ranks) {
  const Material& material = materials[id];
  Traits traits;
  traits.matter = ranks.of(material);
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
  if (const auto heat = material.heat ? material.heat : material.starts_at)
    traits.birth_heat = to_excess(*heat);
  traits.conductance = conductance_of(material);
  traits.faces = material.faces;
  traits.viscosity = material.viscosity;
  if (material.soaks) {
    for (const MaterialId other : materials.resolve({.ids = {*material.soaks}}, id)) {
      if (materials[other].kind == Kind::liquid) traits.soaks.insert(other);
    }
  }
  traits.porosity = Chance(material.porosity);
  traits.electric = material.electric;
  traits.lag = material.lag;
  for (const MaterialId other : materials.resolve(material.clings_to, id)) {
    // Or two grains would hold each other up in mid-air.
    if (other != id || material.rises()) traits.clings_to.insert(other);
  }
  // Born clinging, so that a new flame has one tick to find its fuel before it rises.
  if (!traits.clings_to.empty() && material.rises()) traits.matter |= matter::leaning;
  return traits;
}

/// Whether its cells are visited every tick in any case.
bool always_busy(const Material& material) {
  return material.mortal() || material.heat || !material.clings_to.empty() || material.copies > 0;
}

}  // namespace

Rules::Rules(const Materials& materials) {
  const Ranks ranks(materials);
  for (int id = 0; id < materials.size(); ++id)
    traits_.push_back(compile_traits(materials, static_cast<MaterialId>(id), ranks));
  traits_[wall_id].strength = std::numeric_limits<float>::infinity();
  for (int index = 0; index < materials.size(); ++index) {
    const auto id = static_cast<MaterialId>(index);
    add_reactions(materials, id);
    for (const Reaction& reaction : ranks.sorting_rules(materials, id)) {
      const RuleIndex rule = add_rule(materials, id, reaction);
      rules_[rule].touching = set_of(reaction.touching.ids);  // Not what is only like them.
      traits_[id].aimed_rules.push_back(rule);
    }
  }
  for (int id = 0; id < materials.size(); ++id) {
    sort_contacts(traits_[id], materials.size());
    enrol(materials[id], static_cast<MaterialId>(id));
  }
}

void Rules::sort_contacts(Traits& traits, int material_count) {
  std::ranges::stable_sort(traits.contacts, {}, &Contact::partner);
  for (int partner = 0; !traits.contacts.empty() && partner <= material_count; ++partner) {
    traits.first_contact.push_back(
        static_cast<int>(std::ranges::lower_bound(traits.contacts, partner, {}, &Contact::partner) -
                         traits.contacts.begin()));
  }
}

/// Puts a material in the sets that it belongs to.
void Rules::enrol(const Material& material, MaterialId id) {
  Traits& traits = traits_[id];
  std::vector<RuleIndex> own = traits.solo_rules;
  own.insert(own.end(), traits.aimed_rules.begin(), traits.aimed_rules.end());
  own.insert(own.end(), traits.phase_rules.begin(), traits.phase_rules.end());
  for (const Contact& contact : traits.contacts) own.push_back(contact.rule);
  if (always_busy(material) ||
      std::ranges::any_of(own, [&](RuleIndex index) { return rules_[index].suits_ambient(); }))
    traits.matter |= matter::lively;
  const bool is_active =
      traits.heats || traits.copies || (material.rises() && !traits.clings_to.empty());
  if (is_active || !own.empty()) ruled_.insert(id);
  const auto acts_in_air = [&](RuleIndex index) {
    const Rule& rule = rules_[index];
    for (std::size_t other = 0; other < traits_.size(); ++other) {
      if ((traits_[other].matter & matter::rank) <= matter::gas &&
          rule.touching.contains(static_cast<MaterialId>(other)))
        return true;
    }
    return !rule.reaction.needs_touch();
  };
  const auto is_in_air = [&](const Contact& contact) {
    return (traits_[contact.partner].matter & matter::rank) <= matter::gas;
  };
  if (material.rises() && (is_active || !traits.solo_rules.empty() || !traits.aimed_rules.empty() ||
                           std::ranges::any_of(traits.phase_rules, acts_in_air) ||
                           std::ranges::any_of(traits.contacts, is_in_air)))
    ruled_in_air_.insert(id);

  if (material.falls() || material.rises()) mobile_.insert(id);
  if (traits.lift < 0) heavy_.insert(id);
  if (material.kind != Kind::empty && material.conduction != Conduction::ordinary)
    by_conduction_[static_cast<std::size_t>(material.conduction)].insert(id);
  if (material.viscosity > 1) viscous_.insert(id);
  if (material.kind == Kind::powder && !traits.clings_to.empty()) climbers_.add(id);
  if (!traits.soaks.empty()) soakers_.add(id);
  if (material.electric != Electric::none) electric_.insert(id);
  using enum Electric;
  if (std::ranges::count(std::array{source, sensor, motor, inverter, delay}, material.electric) > 0)
    powered_.add(id);
}

RuleIndex Rules::add_rule(const Materials& materials, MaterialId subject,
                          const Reaction& reaction) {
  Rule rule{.reaction = reaction, .subject = subject, .chance = Chance(reaction.chance)};
  if (reaction.above) rule.above = to_excess(*reaction.above);
  if (reaction.up_to) rule.up_to = to_excess(*reaction.up_to);
  if (reaction.latent > 0) {
    const int whole =
        reaction.latent * heat_scale * (materials[subject].rises() ? air_capacity_divisor : 1);
    rule.span = std::min(
        whole, reaction.above ? to_excess(max_heat) - rule.above : rule.up_to - to_excess(0));
    rule.chance = Chance(static_cast<double>(rule.span) / whole);
  }
  rule.touching = set_of(materials.resolve(reaction.touching, subject));
  for (const bool is_wanted : {true, false}) {
    for (const Clause& clause : is_wanted ? reaction.when : reaction.unless)
      rule.requirements.push_back(
          {clause.side, set_of(materials.resolve(clause.what, subject)), is_wanted});
  }
  rule.is_fussy = !rule.requirements.empty() || reaction.charged || reaction.wet ||
                  reaction.pressure_above || reaction.pressure_up_to || reaction.passes;
  rules_.push_back(rule);
  return static_cast<RuleIndex>(rules_.size() - 1);
}

void Rules::add_reactions(const Materials& materials, MaterialId id) {
  const Material& material = materials[id];
  if (material.mortal()) {
    mortal_.insert(id);
    traits_[id].death = add_rule(materials, id, {.becomes = material.leaves});
  }
  if (material.copies > 0) {
    traits_[id].copies = true;
    traits_[id].copying = add_rule(materials, id, {.chance = material.copies});
    rules_.back().copies = true;
  }
  for (const Reaction& reaction : material.reactions) add_reaction(materials, id, reaction);
}

void Rules::add_reaction(const Materials& materials, MaterialId id, const Reaction& reaction) {
  const RuleIndex index = add_rule(materials, id, reaction);
  traits_[id].explosive |= reaction.blast > 0;
  if (reaction.blast > 0) explosives_.insert(id);
  if (!reaction.toward.empty()) return traits_[id].aimed_rules.push_back(index);
  if (reaction.latent > 0) return traits_[id].phase_rules.push_back(index);
  if (!reaction.needs_touch()) return traits_[id].solo_rules.push_back(index);

  // Fire looks for wood, not wood for fire: a forest then costs nothing until it is lit. A rule
  // that depends on heat is looked for by its subject, since a cell reads only its own heat.
  for (const MaterialId other : materials.resolve(reaction.touching, id)) {
    const bool reversed =
        !always_busy(materials[id]) && always_busy(materials[other]) && !rules_[index].needs_heat();
    Traits& seeker = traits_[reversed ? other : id];
    const MaterialId partner = reversed ? id : other;
    seeker.contacts.push_back({partner, reversed, index});
    seeker.partners.insert(partner);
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
