#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/picture.hpp"

namespace alluvium {
class Value;
}

namespace alluvium::sand {

using MaterialId = std::uint8_t;

inline constexpr MaterialId empty_id = 0;
inline constexpr MaterialId wall_id = 1;
inline constexpr int max_materials = 256;  ///< `empty` and 255 more.
inline constexpr int max_speed = 15;       ///< Cells a tick. It keeps every move within one chunk.
inline constexpr int shade_count = 16;
/// Different densities of liquids, each of which takes two of the ranks that a cell has room for.
inline constexpr unsigned max_liquid_densities = 13;
inline constexpr int max_blast = 15;
inline constexpr int ambient_heat = 20;
inline constexpr int max_heat = 255;
/// kg/m³. A gas that is given no density has the second, and rises.
inline constexpr double air_density = 1.2;
inline constexpr double usual_gas_density = 0.6;
inline constexpr double usual_solid_density = 2500;
/// Atmospheres for each cell of thickness: that of stone.
inline constexpr float usual_strength = 2;

enum class Kind : std::uint8_t { empty, solid, powder, liquid, gas, fire };

[[nodiscard]] std::span<const std::string> kind_names();
/// "liquids": in a reaction, every material of that kind.
[[nodiscard]] std::string plural_of(Kind kind);
[[nodiscard]] std::optional<Kind> kind_in_plural(std::string_view name);

/// How heat passes through a solid. Through all else it is ordinary.
enum class Conduction : std::uint8_t { none, ordinary, high };

[[nodiscard]] std::span<const std::string> conduction_names();

/// One of several materials, by chance. Whatever share is left over gives `empty`.
struct Share {
  MaterialId material = empty_id;
  double chance = 1;
};
using Outcome = std::vector<Share>;

/// "When all of these conditions hold, then by this chance a tick, all of these effects follow."
struct Reaction {
  std::vector<MaterialId> touching;  ///< Any of these, among the four direct neighbours.
  std::vector<Kind> touching_kinds;  ///< Or anything of these kinds.
  std::optional<int> above;          ///< The cell's heat is more than this.
  std::optional<int> up_to;          ///< The cell's heat is no more than this.
  double chance = 1;

  std::optional<Outcome> becomes;
  std::optional<Outcome> other_becomes;  ///< For the cell that is touched.
  bool burst = false;                    ///< So do that cell's neighbours of its own material.
  std::optional<MaterialId> gives_off;   ///< Into the cell above, if that is empty.
  int blast = 0;                         ///< A radius; `becomes` is then what fills the crater.

  [[nodiscard]] bool needs_touch() const { return !touching.empty() || !touching_kinds.empty(); }
};

/// A row of the material table. docs/materials.md gives the ranges.
struct Material {
  std::string name;
  std::string about;
  Kind kind = Kind::solid;

  Colour colour;
  int variation = 0;           ///< Percent by which the shades are darker or lighter.
  std::vector<Colour> shades;  ///< A gradient to draw with in place of the varied colour.
  bool fades = false;          ///< The life that is left picks the shade.
  double glow = 0;
  std::optional<double> opacity;  ///< 0 to 1. Unsaid, it is what suits its kind.

  double density = 1000;  ///< kg/m³.
  double gravity = 1;     ///< How readily it gains speed; for a gas, how readily it parts from air.
  int top_speed = 0;      ///< Cells a tick along each axis.
  int period = 1;         ///< It moves on one tick in this many.
  int spread = 0;         ///< Cells that a liquid may run sideways in a tick.
  double slide = 1;       ///< Sideways speed that a powder gains by sliding.
  double air_drag = 0.95;  ///< Share of its sideways speed that it keeps each tick in the air.
  double friction = 0.85;  ///< The same on a surface, times that surface's slipperiness.
  double slipperiness = 0.82;

  std::optional<int> heat;  ///< It holds its cell at this heat.
  Conduction conduction = Conduction::ordinary;
  bool blast_proof = false;
  double strength = usual_strength;  ///< Of a solid.
  std::optional<MaterialId> rubble;  ///< What a solid breaks into.
  double expansion = 2;              ///< Of a gas: the cells of air that one of it is worth.
  int shortest_life = 0;             ///< Ticks.
  int longest_life = 0;              ///< 0 means for ever.
  Outcome leaves;                    ///< What it becomes when its life ends.
  std::vector<MaterialId> clings_to;
  double copies =
      0;  ///< The chance a tick that it fills a place beside it with what first touched it.
  std::vector<Reaction> reactions;
  std::optional<MaterialId> torched;  ///< What the heat tool turns it into.
  std::optional<MaterialId> chilled;  ///< And the cool tool.

  [[nodiscard]] bool falls() const { return kind == Kind::powder || kind == Kind::liquid; }
  [[nodiscard]] bool rises() const { return kind == Kind::gas || kind == Kind::fire; }
  [[nodiscard]] double unsaid_density() const {
    if (kind == Kind::solid) return usual_solid_density;
    return rises() ? usual_gas_density : 1000;
  }
  [[nodiscard]] bool mortal() const { return longest_life > 0; }
  /// Whether its cells have room for a colour of their own.
  [[nodiscard]] bool takes_tint() const { return !mortal() && copies == 0; }
};

/// A checked table of materials, indexed by id.
class Materials {
 public:
  /// Reads a table in the format of materials/materials.toml; `file` is its name in messages.
  [[nodiscard]] static std::shared_ptr<const Materials> parse(std::string_view text,
                                                              const std::string& file);
  [[nodiscard]] static std::shared_ptr<const Materials> built_in();
  [[nodiscard]] static std::string_view built_in_text();

  /// This table with those [[material]] sections added to it, or laid over those of their names.
  [[nodiscard]] std::shared_ptr<const Materials> with(std::span<const Value> tables) const;
  /// The same for a pack: a file of nothing but such sections.
  [[nodiscard]] std::shared_ptr<const Materials> with_pack(std::string_view text,
                                                           const std::string& file) const;
  /// Whether each material of the other table has the same id in this one.
  [[nodiscard]] bool extends(const Materials& other) const;

  /// One material's section.
  [[nodiscard]] std::string text_of(int id) const;
  /// What `parse` makes this table of.
  [[nodiscard]] const std::string& text() const { return text_; }
  /// Of all but the descriptions, however the table was spelled.
  [[nodiscard]] std::uint64_t hash() const { return hash_; }
  [[nodiscard]] int size() const { return static_cast<int>(all_.size()); }
  [[nodiscard]] const Material& operator[](int id) const { return all_[id]; }
  [[nodiscard]] std::span<const Material> all() const { return all_; }
  [[nodiscard]] std::span<const std::string> names() const { return names_; }
  [[nodiscard]] std::optional<MaterialId> find(std::string_view name) const;
  /// Throws, with the nearest name, if there is no such material.
  [[nodiscard]] MaterialId id(std::string_view name) const;

  /// The different densities of the liquids, lightest first.
  [[nodiscard]] std::vector<double> liquid_densities() const;

 private:
  void read(std::span<const Value> tables);

  std::vector<Material> all_;
  std::vector<std::string> names_;
  std::string text_;
  std::uint64_t hash_ = 0;
};

}  // namespace alluvium::sand
