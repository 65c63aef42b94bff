#pragma once

#include <cstdint>

#include "sand/materials/materials.hpp"

// A cell is six bytes, one in each plane. All six are zero in an empty cell.
//
//   material   the id
//   matter     rank:5  leaning:1  tossed:1  lively:1
//   state      shade:4  vertical speed:4
//   pace       top falling speed:4  gravity:2  period:2
//   life       what is left of it, in the material's own unit; or a tint
//   vx         sideways speed, signed, in eighths of a cell a tick
//
// `matter` and `pace` cache all that motion needs to know about the material, so the vector passes
// never look a material up, and 255 materials cost what 16 do.

namespace alluvium::sand {

namespace matter {

/// It ages, heats, reacts or is tinted. Only lively and tossed cells have anything in `life` and
/// `vx`.
inline constexpr std::uint8_t lively = 1;
/// It has sideways or upward speed.
inline constexpr std::uint8_t tossed = 2;
/// A liquid is heading to the right. A gas is clinging to something. A powder is wet.
inline constexpr std::uint8_t leaning = 4;
inline constexpr std::uint8_t flags = lively | tossed | leaning;

/// Ranks rise with density: empty, gas, then powders and liquids by turns, then solid.
inline constexpr std::uint8_t rank = 0xF8;
/// The lowest bit of the rank is set in what cannot be pushed aside: powders and solids.
inline constexpr std::uint8_t firm = 8;
inline constexpr std::uint8_t gas = 2 << 3;
inline constexpr std::uint8_t solid = 31 << 3;

/// The rank of a liquid that is denser than `lighter` liquid densities.
constexpr std::uint8_t liquid(int lighter) {
  return static_cast<std::uint8_t>((4 + (2 * lighter)) << 3);
}
/// The rank of a powder that is denser than `lighter` liquid densities.
constexpr std::uint8_t powder(int lighter) {
  return static_cast<std::uint8_t>((3 + (2 * lighter)) << 3);
}

constexpr bool is_gas(std::uint8_t code) { return (code & rank) == gas; }
constexpr bool is_solid(std::uint8_t code) { return code >= solid; }
/// A powder or a liquid.
constexpr bool is_loose(std::uint8_t code) { return (code & rank) > gas && code < solid; }
constexpr bool is_liquid(std::uint8_t code) { return is_loose(code) && (code & firm) == 0; }
constexpr bool is_wet(std::uint8_t code) { return (code & (firm | leaning)) == (firm | leaning); }
/// Whether `mover` sinks into `other`: an empty cell, or a lighter gas or liquid.
constexpr bool yields_to(std::uint8_t other, std::uint8_t mover) {
  return (other & firm) == 0 && other < (mover & rank);
}

}  // namespace matter

namespace state {
inline constexpr std::uint8_t speed = 0x0F;
inline constexpr std::uint8_t shade = 0xF0;
}  // namespace state

namespace pace {

/// Zero in whatever does not fall. In a powder or liquid, that means that it has been thrown
/// upward, and that the speed in `state` points up.
inline constexpr std::uint8_t top_speed = 0xF0;
/// Indexes the 16-entry tables of `Tick`.
inline constexpr std::uint8_t gait = 0x0F;

constexpr std::uint8_t encode(int top_falling_speed, int gravity_quarters, int period) {
  return static_cast<std::uint8_t>((top_falling_speed << 4) | ((gravity_quarters - 1) << 2) |
                                   (period - 1));
}
constexpr int gravity_quarters(int code) { return ((code >> 2) & 3) + 1; }
/// A falling cell gains speed when its noise is below this, which at full gravity is three ticks in
/// four. The misses spread a stream out, where it would otherwise fall as a solid bar.
constexpr int gain_limit(int code) { return 48 * gravity_quarters(code); }
constexpr int period(int code) { return (code & 3) + 1; }

}  // namespace pace

inline constexpr int vx_scale = 8;

/// Heat is held as its excess over the ambient, in 32nds of a degree. Zero is ambient, so untouched
/// memory is right.
inline constexpr int heat_scale = 32;

/// The share of a difference in heat that passes between two cells in a tick is the lesser of their
/// conductances, in 1024ths.
namespace conductance {
inline constexpr std::uint8_t air = 13;
inline constexpr std::uint8_t low = 16;
inline constexpr std::uint8_t ordinary = 64;
inline constexpr std::uint8_t high = 128;
/// In place of the ordinary one: eddies that are too small for the field stir a liquid.
inline constexpr std::uint8_t liquid = 192;
}  // namespace conductance

[[nodiscard]] constexpr std::int16_t to_excess(int heat) {
  return static_cast<std::int16_t>((heat - ambient_heat) * heat_scale);
}

}  // namespace alluvium::sand
