#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace alluvium::sand {

using MaterialId = std::uint8_t;

inline constexpr MaterialId empty_id = 0;
inline constexpr MaterialId wall_id = 1;

enum class Kind : std::uint8_t { empty, solid, powder, liquid, gas, fire };

[[nodiscard]] std::span<const std::string> kind_names();
/// "liquids": in a reaction, every material of that kind.
[[nodiscard]] std::string plural_of(Kind kind);
[[nodiscard]] std::optional<Kind> kind_in_plural(std::string_view name);

/// The way that a cell faces, in the order of `direct_neighbours`. Flipping the low bit turns it
/// round. Only a material can face `either` way: each of its cells then takes left or right.
enum class Facing : std::uint8_t { left, right, up, down, either };

[[nodiscard]] std::span<const std::string> facing_names();

/// One of the eight places around a cell: so far right, so far down, and so far the way it faces.
struct Side {
  std::string_view name;
  int dx = 0;
  int dy = 0;
  int forward = 0;
};

inline constexpr auto rule_sides = std::to_array<Side>({{"left", -1, 0, 0},
                                                        {"right", 1, 0, 0},
                                                        {"up", 0, -1, 0},
                                                        {"down", 0, 1, 0},
                                                        {"up_left", -1, -1, 0},
                                                        {"up_right", 1, -1, 0},
                                                        {"down_left", -1, 1, 0},
                                                        {"down_right", 1, 1, 0},
                                                        {"ahead", 0, 0, 1},
                                                        {"behind", 0, 0, -1},
                                                        {"up_ahead", 0, -1, 1},
                                                        {"up_behind", 0, -1, -1},
                                                        {"down_ahead", 0, 1, 1},
                                                        {"down_behind", 0, 1, -1}});
/// Indexes `rule_sides`.
using SideId = std::uint8_t;
/// In a clause: any of the four direct neighbours.
inline constexpr std::string_view any_side = "around";

/// The materials that a rule means.
struct Selection {
  std::vector<MaterialId> ids;
  std::vector<Kind> kinds;
  std::vector<std::string> tags;

  [[nodiscard]] bool empty() const { return ids.empty() && kinds.empty() && tags.empty(); }
};

/// What lies on one side of a cell.
struct Clause {
  std::optional<SideId> side;  ///< Without one, on any.
  Selection what;
};

/// One of several materials, by chance. Whatever share is left over gives `empty`.
struct Share {
  MaterialId material = empty_id;
  double chance = 1;
};
using Outcome = std::vector<Share>;

/// Cells a tick: the way that the cell faces, or else to the right; and down.
using Throw = std::array<double, 2>;

/// "When all of these conditions hold, then by this chance a tick, all of these effects follow."
struct Reaction {
  Selection touching;
  std::vector<SideId> toward;  ///< Where it looks for that. Unsaid, at its direct neighbours.
  std::vector<Clause> when;
  std::vector<Clause> unless;
  std::optional<int> above;              ///< The cell's heat is more than this.
  std::optional<int> up_to;              ///< The cell's heat is no more than this.
  std::optional<double> pressure_above;  ///< Of sealed air, in atmospheres.
  std::optional<double> pressure_up_to;
  std::optional<bool> charged;
  std::optional<bool> wet;
  double chance = 1;
  int latent = 0;  ///< In place of a chance: the degrees of heat that the change takes or gives.

  std::optional<Outcome> becomes;
  std::optional<Outcome> other_becomes;  ///< For the cell that is touched.
  bool burst = false;                    ///< So do that cell's neighbours of its own material.
  std::optional<MaterialId> gives_off;   ///< Into the cell above, if that is empty.
  int blast = 0;                         ///< A radius; `becomes` is then what fills the crater.
  bool swaps = false;                    ///< It changes places with the cell that it touches.
  bool passes = false;                   ///< That cell goes through it, and out of its far side.
  std::optional<int> head;  ///< And on through liquid, to so many cells over its own surface.
  bool turns = false;
  std::optional<Throw> throws;  ///< The cell that is touched.
  std::optional<Throw> leaps;
  double blows = 0;  ///< The air ahead, in cells a tick.
  int warms = 0;     ///< Degrees.
  int gas = 0;       ///< Cells of air.

  [[nodiscard]] bool needs_touch() const { return !touching.empty(); }
  [[nodiscard]] bool changes_other() const { return other_becomes || swaps || passes || throws; }
  /// Whether it does anything besides giving something off.
  [[nodiscard]] bool acts() const {
    return becomes || changes_other() || turns || leaps || blows != 0 || warms != 0 || gas != 0;
  }
};

}  // namespace alluvium::sand
