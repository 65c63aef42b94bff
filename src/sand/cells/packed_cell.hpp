#pragma once

#include <algorithm>
#include <cstdint>

#include "sand/cells/rules.hpp"
#include "sand/materials/palette.hpp"

namespace alluvium::sand {

/// All that there is to one place in a world, without what the planes merely cache. Empty and
/// ambient is all zeros.
struct PackedCell {
  static constexpr std::uint8_t thrown_up = 1;  ///< The speed in `state` points up.
  static constexpr std::uint8_t leaning = matter::leaning;
  /// The flags from here up are 0, unless it is a loose solid. Those of one body are the same. A
  /// tile's planes never have them.
  static constexpr int body_shift = 3;
  static constexpr int body_labels = 31;

  MaterialId material = empty_id;
  std::uint8_t state = 0;  ///< This and the next two are as in cell_code.hpp.
  std::uint8_t life = 0;
  std::int8_t vx = 0;
  std::uint8_t flags = 0;
  std::int16_t heat = 0;  ///< As `to_excess` gives it.

  /// These two are for a material that faces.
  [[nodiscard]] Facing facing() const { return static_cast<Facing>((state >> 4) & 3); }
  void turn_round() { state ^= 0x10; }

  bool operator==(const PackedCell&) const = default;
};

[[nodiscard]] inline PackedCell pack(Site site, std::int16_t heat) {
  return {site.material(),
          site.state(),
          site.life(),
          static_cast<std::int8_t>(site.vx()),
          static_cast<std::uint8_t>((site.matter() & PackedCell::leaning) | int{site.thrown_up()}),
          heat};
}

/// As at its birth: it does not fade.
[[nodiscard]] inline Look look_of(const PackedCell& cell, const Materials& materials) {
  const auto shade = static_cast<std::uint8_t>(cell.state >> 4);
  if (cell.life != 0 && materials[cell.material].takes_tint()) return Look::of({cell.life, shade});
  return {cell.material, shade};
}

/// Sets all but the heat. What the material cannot have, such as a solid's speed, is dropped, so
/// that no bytes can break the engine's assumptions.
inline void unpack(const Rules& rules, const PackedCell& cell, Site site) {
  site.clear();
  if (cell.material == empty_id) return;
  const Traits& traits = rules[cell.material];
  site.material() = cell.material;
  site.matter() = traits.matter;
  site.pace() = traits.pace;
  site.state() = cell.state & state::shade;
  if (traits.can_lean()) {
    site.matter() = static_cast<std::uint8_t>((traits.matter & ~matter::leaning) |
                                              (cell.flags & PackedCell::leaning));
  }
  if (traits.life_unit > 0)
    site.life() = static_cast<std::uint8_t>(std::min<int>(cell.life, traits.longest_life));
  if (traits.copies && rules.mobile().contains(cell.life)) site.life() = cell.life;
  rules.set_tint(site, {cell.life, static_cast<std::uint8_t>(cell.state >> 4)});
  const int speed = cell.state & state::speed;
  if (speed != 0 || cell.vx != 0)
    rules.set_speed(site, cell.vx, (cell.flags & PackedCell::thrown_up) != 0 ? -speed : speed);
}

}  // namespace alluvium::sand
