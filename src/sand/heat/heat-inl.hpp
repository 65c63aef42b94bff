// Diffusion of heat, from the present plane into the next.

#if defined(ALLUVIUM_HEAT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_HEAT_INL
#undef ALLUVIUM_HEAT_INL
#else
#define ALLUVIUM_HEAT_INL
#endif

#include "sand/heat/heat_grid.hpp"
#include "sand/tick/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::sand::HWY_NAMESPACE {

/// Each cell becomes the mean of itself and its four neighbours, then loses a share e of its
/// excess. Beside a steady source, (1 - e)(T + T''/5) = T, so the excess falls by a factor of 2.7
/// every 1/sqrt(5e) cells. With e = 1/64 that is 3.6 cells: lava boils water at 8 cells and melts
/// ice at 11.
inline constexpr std::uint16_t fifth_less_loss = 65536 / 5 * 63 / 64;

/// Rounds toward ambient. The largest excess anywhere then shrinks every tick, and reaches zero.
HWY_INLINE hn::Vec<HeatTag> diffuse(const std::int16_t* at, std::ptrdiff_t stride) {
  const HeatTag tag;
  const hn::RebindToUnsigned<HeatTag> unsigned_tag;
  const auto across = hn::Add(hn::LoadU(tag, at - 1), hn::LoadU(tag, at + 1));
  const auto along = hn::Add(hn::Load(tag, at - stride), hn::Load(tag, at + stride));
  const auto sum = hn::Add(hn::Add(across, along), hn::Load(tag, at));

  // The sum runs from -3200 to 37600. Its top wraps round, but to below anything truly negative.
  const auto cold =
      hn::And(hn::Lt(sum, hn::Zero(tag)), hn::Gt(sum, hn::Set(tag, (5 * to_excess(0)) - 1)));
  const auto size = hn::BitCast(unsigned_tag, hn::IfThenElse(cold, hn::Neg(sum), sum));
  const auto mean = hn::BitCast(tag, hn::MulHigh(size, hn::Set(unsigned_tag, fifth_less_loss)));
  return hn::IfThenElse(cold, hn::Neg(mean), mean);
}

/// A good conductor takes the greatest heat, and cold, of itself and its neighbours, less 1/64.
/// Heat then runs along it at a cell a tick, and fades by a factor of 2.7 in 64 cells.
HWY_INLINE hn::Vec<HeatTag> conduct(const std::int16_t* at, std::ptrdiff_t stride) {
  const HeatTag tag;
  auto hot = hn::Zero(tag);
  auto cold = hn::Zero(tag);
  for (const std::int16_t* cell : {at, at - 1, at + 1, at - stride, at + stride}) {
    hot = hn::Max(hot, hn::LoadU(tag, cell));
    cold = hn::Min(cold, hn::LoadU(tag, cell));
  }
  const auto fade = [&](auto size) HWY_ATTR {
    return hn::Sub(size, hn::ShiftRight<6>(hn::Add(size, hn::Set(tag, 63))));
  };
  return hn::Sub(fade(hot), fade(hn::Neg(cold)));
}

/// Mends the next plane where a tile's solids conduct more or less than is ordinary.
HWY_INLINE Lanes conduct_tile(const Tick& tick, int strip, int band) {
  const HeatTag tag;
  Lanes warm = 0;
  for (int y = band * chunk_size; y < tick.grid.band_end(band); ++y) {
    const std::uint8_t* const materials = &tick.grid.block(strip, y).material();
    const Lanes inside = tick.grid.lanes_inside(strip);
    const Lanes none = where_member(materials, tick.rules.insulators()) & inside;
    const Lanes high = where_member(materials, tick.rules.conductors()) & inside;
    if ((none | high) == 0) continue;
    std::int16_t* const to = tick.heat.next_at(strip * strip_width, y);
    for (int i = 0; i < strip_width; i += heat_lanes) {
      auto heat = hn::IfThenZeroElse(to_mask<HeatTag>(none >> i), hn::Load(tag, to + i));
      if (high != 0) {
        heat = hn::IfThenElse(to_mask<HeatTag>(high >> i),
                              conduct(tick.heat.at(strip * strip_width, y) + i, tick.heat.stride()),
                              heat);
        warm |= hn::BitsFromMask(tag, hn::Ne(heat, hn::Zero(tag))) << i;
      }
      hn::Store(heat, tag, to + i);
    }
  }
  return warm;
}

inline void diffuse_band(const Tick& tick, Worker& worker, int band) {
  const HeatTag tag;
  const Grid grid = tick.grid;
  const std::ptrdiff_t stride = tick.heat.stride();
  const int rows = grid.band_end(band) - (band * chunk_size);
  tick.awake.list_strips(band, worker.strips);
  for (const int strip : worker.strips) {
    const std::int16_t* const from = tick.heat.at(strip * strip_width, band * chunk_size);
    std::int16_t* const to = tick.heat.next_at(strip * strip_width, band * chunk_size);
    Lanes warm = 0;
    for (int i = 0; i < strip_width; i += heat_lanes) {
      const auto inside = to_mask<HeatTag>(grid.lanes_inside(strip) >> i);
      auto seen = hn::Zero(tag);
      for (int row = 0; row < rows; ++row) {
        const auto heat = hn::IfThenElseZero(inside, diffuse(from + (row * stride) + i, stride));
        hn::Store(heat, tag, to + (row * stride) + i);
        seen = hn::Or(seen, heat);
      }
      warm |= hn::BitsFromMask(tag, hn::Ne(seen, hn::Zero(tag))) << i;
    }
    if ((tick.notes.at(strip, band) & TileNotes::solid) != 0)
      warm |= conduct_tile(tick, strip, band);
    tick.warm.mark(strip, band, warm);
  }
}

}  // namespace alluvium::sand::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
