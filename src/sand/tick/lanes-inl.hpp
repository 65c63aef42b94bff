// What all the vector passes share: masks as 64-bit words, and dice for 64 lanes at once.

#if defined(ALLUVIUM_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_LANES_INL
#undef ALLUVIUM_LANES_INL
#else
#define ALLUVIUM_LANES_INL
#endif

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <cstring>

#include "sand/tick/noise.hpp"
#include "sand/tick/tick.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::sand::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using ByteTag = hn::CappedTag<std::uint8_t, strip_width>;
using Bytes = hn::Vec<ByteTag>;
using Mask = hn::Mask<ByteTag>;
using HeatTag = hn::Repartition<std::int16_t, ByteTag>;

inline constexpr int vector_lanes = static_cast<int>(hn::MaxLanes(ByteTag()));
inline constexpr int heat_lanes = vector_lanes / 2;

HWY_INLINE Bytes all(int value) { return hn::Set(ByteTag(), static_cast<std::uint8_t>(value)); }
HWY_INLINE Bytes load(const std::uint8_t* from) { return hn::LoadU(ByteTag(), from); }
HWY_INLINE void store(Bytes bytes, std::uint8_t* to) { hn::StoreU(bytes, ByteTag(), to); }
HWY_INLINE bool any(Mask mask) { return !hn::AllFalse(ByteTag(), mask); }
HWY_INLINE Mask is_zero(Bytes bytes) { return hn::Eq(bytes, all(0)); }
HWY_INLINE Mask has(Bytes bytes, int flag) { return hn::TestBit(bytes, all(flag)); }
HWY_INLINE Bytes field(Bytes bytes, int bits) { return hn::And(bytes, all(bits)); }
HWY_INLINE Mask is_gas(Bytes code) { return hn::Eq(field(code, matter::rank), all(matter::gas)); }
HWY_INLINE Mask is_solid(Bytes code) {
  return hn::Eq(field(code, matter::rank), all(matter::solid));
}

/// Looks each lane, which must be below 16, up in a table of 16 bytes.
HWY_INLINE Bytes look_up(const std::uint8_t* table, Bytes index) {
  return hn::TableLookupBytes(hn::LoadDup128(ByteTag(), table), index);
}

HWY_INLINE Lanes to_lanes(Mask mask) {
#if HWY_TARGET == HWY_WASM
  return wasm_i8x16_bitmask(mask.raw);  // One instruction, where Highway 1.4 multiplies twice.
#else
  return hn::BitsFromMask(ByteTag(), mask);
#endif
}

/// The mask of the low bits of `lanes`.
template <class Tag = ByteTag>
HWY_INLINE hn::Mask<Tag> to_mask(Lanes lanes) {
  std::array<std::uint8_t, sizeof lanes> bytes{};
  std::memcpy(bytes.data(), &lanes, sizeof lanes);
  return hn::LoadMaskBits(Tag(), bytes.data());
}

/// The lanes of a block for which `test(first_lane_of_a_vector)` is true.
template <class Test>
HWY_INLINE Lanes where(const Test& test) {
  Lanes lanes = 0;
  for (int i = 0; i < strip_width; i += vector_lanes) lanes |= to_lanes(test(i)) << i;
  return lanes;
}

HWY_INLINE Lanes where_set(const std::uint8_t* plane, int flag) {
  return where([&](int i) HWY_ATTR { return has(load(plane + i), flag); });
}

HWY_INLINE Lanes where_equal(const std::uint8_t* plane, int value) {
  return where([&](int i) HWY_ATTR { return hn::Eq(load(plane + i), all(value)); });
}

HWY_INLINE Lanes where_member(const std::uint8_t* materials, const MaterialSet& set) {
  alignas(16) static constexpr std::array<std::uint8_t, 16> bit_of{1, 2, 4, 8, 16, 32, 64, 128,
                                                                   1, 2, 4, 8, 16, 32, 64, 128};
  return where([&](int i) HWY_ATTR {
    const Bytes id = load(materials + i);
    const Bytes low = field(id, 15);
    const Bytes byte =
        hn::IfThenElse(has(id, 0x80), look_up(set.table(1), low), look_up(set.table(0), low));
    return hn::TestBit(byte, look_up(bit_of.data(), hn::ShiftRight<4>(id)));
  });
}

HWY_INLINE Lanes where_gas(Site block) {
  return where([&](int i) HWY_ATTR { return is_gas(load(&block.matter() + i)); });
}

/// Empty cells and gases.
HWY_INLINE Lanes where_air(Site block) {
  return where([&](int i) HWY_ATTR {
    return hn::Le(load(&block.matter() + i), all(matter::gas | matter::flags));
  });
}

/// The cells whose turn it is to move.
HWY_INLINE Lanes where_due(const Tick& tick, Site block) {
  return ~where([&](int i) HWY_ATTR {
    return is_zero(look_up(tick.due.data(), field(load(&block.pace() + i), pace::gait)));
  });
}

/// Exchanges the lanes of `mask` between two places, in the planes that make up `PlaneBytes`.
template <int PlaneBytes>
HWY_INLINE void swap_planes(Mask mask, std::uint8_t* first, std::uint8_t* second) {
  for (int plane = 0; plane < PlaneBytes; plane += strip_width) {
    const Bytes a = load(first + plane);
    const Bytes b = load(second + plane);
    store(hn::IfThenElse(mask, b, a), first + plane);
    store(hn::IfThenElse(mask, a, b), second + plane);
  }
}

/// Exchanges the heat of those lanes of a block with that of the row above (-1) or below (1).
HWY_INLINE void swap_heat(const Tick& tick, int strip, int y, int dy, Lanes lanes) {
  const HeatTag tag;
  std::int16_t* const first = tick.heat.at(strip * strip_width, y);
  std::int16_t* const second = tick.heat.at(strip * strip_width, y + dy);
  Lanes changed = 0;
  for (int i = 0; i < strip_width; i += heat_lanes) {
    if (((lanes >> i) & bit_range(0, heat_lanes)) == 0) continue;
    const auto a = hn::Load(tag, first + i);
    const auto b = hn::Load(tag, second + i);
    const auto differs = hn::And(to_mask<HeatTag>(lanes >> i), hn::Ne(a, b));
    if (hn::AllFalse(tag, differs)) continue;
    hn::Store(hn::IfThenElse(differs, b, a), tag, first + i);
    hn::Store(hn::IfThenElse(differs, a, b), tag, second + i);
    changed |= hn::BitsFromMask(tag, differs) << i;
  }
  if ((y + dy) / chunk_size == y / chunk_size) return;
  tick.warm.mark(strip, y / chunk_size, changed);
  tick.warm.mark(strip, (y + dy) / chunk_size, changed);
}

/// A random byte for each lane of one block: see noise.hpp.
class Noise {
 public:
  HWY_INLINE Noise(Dice dice, int strip, int y) : window_(dice, strip, y) {}

  [[nodiscard]] HWY_INLINE Bytes at(int first_lane) const {
    return hn::Add(load(window_.bytes + first_lane), all(window_.shift));
  }
  [[nodiscard]] HWY_INLINE Lanes below(int limit) const {
    return where([&](int i) HWY_ATTR { return hn::Lt(at(i), all(limit)); });
  }
  [[nodiscard]] HWY_INLINE Lanes equal(int value) const {
    return where([&](int i) HWY_ATTR { return hn::Eq(at(i), all(value)); });
  }

 private:
  NoiseWindow window_;
};

/// Those of `lanes` whose dice come up. A byte of noise settles all but one lane in 256; that one
/// rolls again for the rest of the chance, so even 1/60000 is exact.
HWY_INLINE Lanes roll_lanes(Dice dice, Chance chance, int strip, int y, Lanes lanes) {
  if (lanes == 0 || chance.scaled() == Chance::one) return lanes;
  const Noise noise(dice, strip, y);
  const auto coarse = static_cast<int>(chance.scaled() >> 24);
  Lanes hits = noise.below(coarse) & lanes;
  for (const int lane : SetBits(noise.equal(coarse) & lanes)) {
    if ((dice.at((strip * strip_width) + lane, y) >> 40) < (chance.scaled() & 0xFFFFFF))
      hits |= bit(lane);
  }
  return hits;
}

}  // namespace alluvium::sand::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
