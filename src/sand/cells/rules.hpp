#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <vector>

#include "core/random.hpp"
#include "sand/cells/grid.hpp"
#include "sand/materials/materials.hpp"
#include "sand/materials/tint.hpp"

namespace alluvium::sand {

/// Cells a tick; y points down.
struct Velocity {
  double x = 0;
  double y = 0;
};

/// A set of materials, laid out so that a vector tests its lanes with byte shuffles: the low half
/// of an id picks the byte, and the high half picks the table and the bit.
class MaterialSet {
 public:
  void insert(MaterialId id) {
    bytes_[index(id)] |= static_cast<std::uint8_t>(1 << ((id >> 4) & 7));
    empty_ = false;
  }
  [[nodiscard]] bool contains(MaterialId id) const {
    return ((bytes_[index(id)] >> ((id >> 4) & 7)) & 1) != 0;
  }
  [[nodiscard]] bool empty() const { return empty_; }
  [[nodiscard]] const std::uint8_t* table(int half) const { return &bytes_[half == 0 ? 0 : 16]; }

 private:
  static int index(MaterialId id) { return (id & 15) | ((id >> 7) << 4); }

  alignas(16) std::array<std::uint8_t, 32> bytes_{};
  bool empty_ = true;
};

/// A few materials, to test for and to count.
struct Family {
  MaterialSet set;
  std::vector<MaterialId> members;

  void add(MaterialId id) {
    set.insert(id);
    members.push_back(id);
  }
};

/// A `Clause`, compiled.
struct Requirement {
  std::optional<SideId> side;
  MaterialSet what;
  bool is_wanted = true;
};

/// A reaction with its conditions in the engine's units.
struct Rule {
  Reaction reaction;
  MaterialId subject = empty_id;
  /// With latent heat, this is the most that the chance can be, which is when the cell is `span`
  /// past the heat of the change.
  Chance chance;
  int span = 0;
  bool copies = false;  ///< It is a source's, and `reaction` is not used.
  std::int16_t above = std::numeric_limits<std::int16_t>::min();
  std::int16_t up_to = std::numeric_limits<std::int16_t>::max();
  MaterialSet touching;
  std::vector<Requirement> requirements;
  bool is_fussy = false;  ///< It has conditions that are tested cell by cell.

  [[nodiscard]] bool needs_heat() const { return reaction.above || reaction.up_to; }
  [[nodiscard]] bool suits_ambient() const { return above < 0 && up_to >= 0; }
};

using RuleIndex = std::uint32_t;

/// A rule between touching cells, as seen from the one that looks for the other.
struct Contact {
  MaterialId partner = empty_id;
  bool partner_is_subject = false;
  RuleIndex rule = 0;
};

/// What the passes need to know about one material, in integers.
struct Traits {
  std::uint8_t matter = 0;  ///< At birth.
  std::uint8_t pace = 0;
  int density = 0;
  int top_speed = 0;
  int spread = 0;
  int slide = 0;     ///< Eighths of a cell a tick.
  int air_drag = 0;  ///< In 256ths, like the next two.
  int friction = 0;
  int slipperiness = 0;

  int life_unit = 0;      ///< Ticks that one unit of `life` stands for; 0 if it lives for ever.
  int shortest_life = 0;  ///< In those units.
  int longest_life = 0;
  RuleIndex death = 0;
  bool fades = false;

  bool heats = false;
  std::int16_t heat = 0;
  std::optional<std::int16_t> birth_heat;
  std::uint8_t conductance = 0;
  std::optional<Facing> faces;
  double viscosity = 1;
  MaterialSet soaks;
  Chance porosity;
  Electric electric = Electric::none;
  int lag = 0;
  bool blast_proof = false;
  float strength = 0;         ///< Atmospheres for each cell of thickness.
  double mass = 0;            ///< Of a cell, in cells of water.
  double grip = 0;            ///< The coefficient of friction between two solids of it.
  double breaking_speed = 0;  ///< Cells a tick at which a block of it shatters on the ground.
  MaterialId rubble = empty_id;
  std::array<Tint, 2> rubble_tints{};
  int expansion = 0;  ///< 0 in all but gases.
  float lift = 0;     ///< Of a gas: 1 if it weighs nothing, 0 if as much as air, and at least -1.
  bool explosive = false;
  bool copies = false;
  RuleIndex copying = 0;

  std::vector<RuleIndex> solo_rules;
  std::vector<RuleIndex> phase_rules;  ///< Those with latent heat.
  std::vector<RuleIndex> aimed_rules;  ///< Those that look only `toward` some sides.
  std::vector<Contact> contacts;       ///< By partner.
  std::vector<int> first_contact;      ///< For each material, and one past the last.
  MaterialSet partners;                ///< Of all the contacts.
  MaterialSet clings_to;

  /// Whether `matter::leaning` means anything in its cells.
  [[nodiscard]] bool can_lean() const {
    return spread > 0 || !soaks.empty() || (matter & matter::leaning) != 0;
  }
};

/// A material table, compiled for the engine.
class Rules {
 public:
  explicit Rules(const Materials& materials);

  [[nodiscard]] const Traits& operator[](MaterialId id) const { return traits_[id]; }
  [[nodiscard]] const Rule& rule(RuleIndex index) const { return rules_[index]; }
  /// Materials that do more than age. Those that are not lively do it only when hot or cold.
  [[nodiscard]] const MaterialSet& ruled() const { return ruled_; }
  /// The same, less the gases whose rules all need a touch of something that is not air.
  [[nodiscard]] const MaterialSet& ruled_in_air() const { return ruled_in_air_; }
  [[nodiscard]] const MaterialSet& mortal() const { return mortal_; }
  /// All that a source can copy.
  [[nodiscard]] const MaterialSet& mobile() const { return mobile_; }
  /// Gases that sink in air.
  [[nodiscard]] const MaterialSet& heavy() const { return heavy_; }
  /// For all but the ordinary one.
  [[nodiscard]] const MaterialSet& with(Conduction conduction) const {
    return by_conduction_[static_cast<std::size_t>(conduction)];
  }
  [[nodiscard]] const MaterialSet& viscous() const { return viscous_; }
  [[nodiscard]] const MaterialSet& explosives() const { return explosives_; }
  /// Powders that cling.
  [[nodiscard]] const Family& climbers() const { return climbers_; }
  [[nodiscard]] const Family& soakers() const { return soakers_; }
  /// All that takes part in a circuit, and what gives it charge.
  [[nodiscard]] const MaterialSet& electric() const { return electric_; }
  [[nodiscard]] const Family& powered() const { return powered_; }

  /// Makes a new cell at rest, whatever was there. Reads the low 16 bits of `roll`.
  void give_birth(Site site, MaterialId id, std::uint64_t roll) const {
    site.clear();
    if (id == empty_id) return;
    const Traits& traits = traits_[id];
    const int luck = static_cast<int>(roll & 0xFF);
    site.material() = id;
    site.matter() = traits.matter;
    site.pace() = traits.pace;
    site.state() = static_cast<std::uint8_t>(luck & state::shade);
    if (traits.spread > 0 && (roll & 0x100) != 0) site.matter() |= matter::leaning;
    if (traits.faces)
      site.face(*traits.faces == Facing::either ? static_cast<Facing>((roll >> 8) & 1)
                                                : *traits.faces);
    if (traits.life_unit > 0) {
      const int range = traits.longest_life - traits.shortest_life + 1;
      site.life() = static_cast<std::uint8_t>(traits.shortest_life + (range * luck / 256));
    }
  }

  [[nodiscard]] bool takes_tint(MaterialId id) const {
    return id != empty_id && !mortal_.contains(id) && !traits_[id].copies && !traits_[id].faces;
  }
  void set_tint(Site site, Tint tint) const {
    if (tint.life == 0 || !takes_tint(site.material())) return;
    site.matter() |= matter::lively;
    site.life() = tint.life;
    site.state() = static_cast<std::uint8_t>((tint.shade << 4) | (site.state() & state::speed));
  }

  /// To the right, if its material does not face any way.
  [[nodiscard]] Facing facing_of(Site site) const {
    return traits_[site.material()].faces ? site.facing() : Facing::right;
  }

  /// Sets the speed of a powder or liquid, which falls no faster than its top speed; other cells
  /// have none. `vx` is in eighths of a cell a tick, and `vy` in whole cells.
  void set_speed(Site site, int vx, int vy) const;

 private:
  RuleIndex add_rule(const Materials& materials, MaterialId subject, const Reaction& reaction);
  void add_reaction(const Materials& materials, MaterialId id, const Reaction& reaction);
  static void sort_contacts(Traits& traits, int material_count);
  void enrol(const Material& material, MaterialId id);
  void add_reactions(const Materials& materials, MaterialId id);

  std::vector<Traits> traits_;
  std::vector<Rule> rules_;
  MaterialSet ruled_;
  MaterialSet ruled_in_air_;
  MaterialSet mortal_;
  MaterialSet mobile_;
  MaterialSet heavy_;
  std::array<MaterialSet, 4> by_conduction_;
  MaterialSet viscous_;
  MaterialSet explosives_;
  Family climbers_;
  Family soakers_;
  MaterialSet electric_;
  Family powered_;
};

/// `velocity` in the units of `Rules::set_speed`.
struct Speed {
  int vx = 0;
  int vy = 0;

  Speed() = default;
  explicit Speed(Velocity velocity);
};

}  // namespace alluvium::sand
