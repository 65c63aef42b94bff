#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/picture.hpp"
#include "sand/materials/reaction.hpp"

namespace alluvium {
class Value;
}

namespace alluvium::sand {

inline constexpr int max_materials = 256;  ///< `empty` and 255 more.
inline constexpr int max_speed = 15;       ///< Cells a tick. It keeps every move within one chunk.
inline constexpr int shade_count = 16;
inline constexpr int max_blast = 15;
inline constexpr int ambient_heat = 20;
inline constexpr int max_heat = 255;
/// kg/m³. A gas that is given no density has the second, and rises.
inline constexpr double air_density = 1.2;
inline constexpr double usual_gas_density = 0.6;
inline constexpr double usual_solid_density = 2500;
/// Atmospheres for each cell of thickness: that of stone.
inline constexpr float usual_strength = 2;

/// Ticks that a gate may take to answer.
inline constexpr int max_lag = 31;
/// What a cell of air or gas holds for each degree is this share of what any other cell holds.
inline constexpr int air_capacity_divisor = 16;

/// How well heat passes through a material that is not a gas.
enum class Conduction : std::uint8_t { none, low, ordinary, high };

[[nodiscard]] std::span<const std::string> conduction_names();

/// What a material does with charge. docs/machines.md explains each.
enum class Electric : std::uint8_t {
  none,
  conductor,
  wire,
  source,
  sensor,
  motor,
  diode,
  inverter,
  delay
};

[[nodiscard]] std::span<const std::string> electric_names();

/// Where the palette shows a material: by its kind, on a shelf, or not at all.
enum class Shelf : std::uint8_t { kind, common, life, machines, hidden };

[[nodiscard]] std::span<const std::string> shelf_names();

/// A row of the material table. docs/materials.md gives the ranges.
struct Material {
  std::string name;
  std::string about;
  Kind kind = Kind::solid;
  Shelf shelf = Shelf::kind;
  std::vector<std::string> tags;  ///< Rules may call it by these, or by the materials they name.
  std::optional<Facing> faces;    ///< Unless it is painted otherwise.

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
  double viscosity = 1;   ///< A liquid spreads this many times as slowly again.
  int spread = 0;         ///< Cells that a liquid may run sideways in a tick.
  double slide = 1;       ///< Sideways speed that a powder gains by sliding.
  double air_drag = 0.95;  ///< Share of its sideways speed that it keeps each tick in the air.
  double friction = 0.85;  ///< The same on a surface, times that surface's slipperiness.
  double slipperiness = 0.82;

  std::optional<MaterialId> soaks;  ///< The liquid that makes a powder wet.
  double porosity = 0.3;            ///< The cells of it that a grain then holds.

  Electric electric = Electric::none;
  int lag = 1;  ///< Ticks that an inverter or a delay takes to answer.
  std::optional<Colour> charged_colour;
  double charged_glow = 0.3;

  std::optional<int> heat;       ///< It holds its cell at this heat.
  std::optional<int> starts_at;  ///< The heat of a new cell.
  Conduction conduction = Conduction::ordinary;
  bool blast_proof = false;
  double strength = usual_strength;  ///< Of a solid.
  std::optional<MaterialId> rubble;  ///< What a solid breaks into.
  double expansion = 2;              ///< Of a gas: the cells of air that one of it is worth.
  int shortest_life = 0;             ///< Ticks.
  int longest_life = 0;              ///< 0 means for ever.
  Outcome leaves;                    ///< What it becomes when its life ends.
  Selection clings_to;
  double copies =
      0;  ///< The chance a tick that it fills a place beside it with what first touched it.
  std::vector<Reaction> reactions;
  std::optional<MaterialId> torched;  ///< What the heat tool turns it into.
  std::optional<MaterialId> chilled;  ///< And the cool tool.
  std::optional<MaterialId> clicked;  ///< And a click.

  [[nodiscard]] bool falls() const { return kind == Kind::powder || kind == Kind::liquid; }
  [[nodiscard]] bool rises() const { return kind == Kind::gas || kind == Kind::fire; }
  [[nodiscard]] double unsaid_density() const {
    if (kind == Kind::solid) return usual_solid_density;
    return rises() ? usual_gas_density : 1000;
  }
  [[nodiscard]] bool mortal() const { return longest_life > 0; }
  /// Whether its cells have room for a colour of their own.
  [[nodiscard]] bool takes_tint() const { return !mortal() && copies == 0 && !faces; }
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

  /// The materials that a rule of `subject` means. No tag of its own makes it one of them.
  [[nodiscard]] std::vector<MaterialId> resolve(const Selection& selection,
                                                MaterialId subject) const;

 private:
  void read(std::span<const Value> tables);

  std::vector<Material> all_;
  std::vector<std::string> names_;
  std::string text_;
  std::uint64_t hash_ = 0;
};

}  // namespace alluvium::sand
