// Conduction of heat, from the present plane into the next. What passes through a face leaves one
// cell and enters the other, so heat is made only by rules, and lost only to the ambient.

#if defined(ALLUVIUM_HEAT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_HEAT_INL
#undef ALLUVIUM_HEAT_INL
#else
#define ALLUVIUM_HEAT_INL
#endif

#include "sand/tick/heat_grid.hpp"
#include "sand/tick/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::sand::HWY_NAMESPACE {

using Heats = hn::Vec<HeatTag>;

/// Air loses 1/64 of its excess in each tick, so heat reaches about ten cells through it. All else
/// loses 1/128 on one tick in this many, or a warm world would never sleep.
inline constexpr int ticks_between_losses = 8;
/// A good conductor also exchanges with the cells so far along an unbroken line of such, each in
/// its turn. A stable step between neighbours alone would carry heat only a few cells along a rod.
inline constexpr std::array long_reaches{3, 7, 15};
inline constexpr int long_conductance = 96;

/// The share that passes, for `MulFixedPoint15`. It is odd so that no product lies halfway between
/// two results: what one cell gains is then exactly what the other loses.
HWY_INLINE Heats flux(Heats own, const std::int16_t* other, Heats share) {
  const HeatTag tag;
  return hn::MulFixedPoint15(hn::Sub(hn::LoadU(tag, other), own), hn::Or(share, hn::Set(tag, 1)));
}

/// The conductances of a tile, and of the cells around it.
class Conductances {
 public:
  HWY_INLINE Conductances(const Tick& tick, int strip, int band) : top_(band * chunk_size) {
    const Grid& grid = tick.grid;
    for (int y = top_ - 1; y <= grid.band_end(band); ++y) {
      const Site block = grid.block(strip, y);
      std::uint8_t* const row = &bytes_[offset(y)];
      row[-1] = tick.rules[grid.material_at((strip * strip_width) - 1, y)].conductance;
      row[strip_width] = tick.rules[grid.material_at((strip + 1) * strip_width, y)].conductance;
      const Lanes air = where_air(block);
      std::array<Lanes, 3> unusual{};
      if (air != ~Lanes{0}) {
        unusual = {where_member(&block.material(), tick.rules.with(Conduction::none)),
                   where_member(&block.material(), tick.rules.with(Conduction::low)),
                   where_member(&block.material(), tick.rules.with(Conduction::high))};
      }
      has_high |= unusual[2] != 0;
      for (int i = 0; i < strip_width; i += vector_lanes) {
        Bytes own = hn::IfThenElse(has(load(&block.matter() + i), matter::firm),
                                   all(conductance::ordinary), all(conductance::liquid));
        own = hn::IfThenElse(to_mask(air >> i), all(conductance::air), own);
        own = hn::IfThenElse(to_mask(unusual[1] >> i), all(conductance::low), own);
        own = hn::IfThenElse(to_mask(unusual[2] >> i), all(conductance::high), own);
        store(hn::IfThenZeroElse(to_mask(unusual[0] >> i), own), row + i);
      }
    }
  }

  [[nodiscard]] HWY_INLINE Heats at(int lane, int y) const {
    const hn::Rebind<std::uint8_t, HeatTag> narrow;
    return hn::PromoteTo(HeatTag(), hn::LoadU(narrow, &bytes_[offset(y) + lane]));
  }

  bool has_high = false;

 private:
  static constexpr int stride = 2 * strip_width;
  [[nodiscard]] int offset(int y) const { return ((y - top_ + 1) * stride) + strip_width; }

  alignas(strip_width) std::array<std::uint8_t, (chunk_size + 3) * std::size_t{stride}> bytes_;
  int top_;
};

/// Rounds toward the ambient. The largest excess anywhere then keeps shrinking, and reaches zero.
template <int Shift>
HWY_INLINE Heats loss_of(Heats heat) {
  const HeatTag tag;
  const Heats round_up =
      hn::IfThenElseZero(hn::Gt(heat, hn::Zero(tag)), hn::Set(tag, (1 << Shift) - 1));
  return hn::ShiftRight<Shift>(hn::Add(heat, round_up));
}

/// Fluxes that are each rounded may add up to a little beyond the scale, which no snapshot holds.
HWY_INLINE Heats on_the_scale(Heats heat) {
  const HeatTag tag;
  return hn::Clamp(heat, hn::Set(tag, to_excess(0)), hn::Set(tag, to_excess(max_heat)));
}

HWY_INLINE Heats diffuse(const Tick& tick, const Conductances& conductances, int x, int y) {
  const HeatTag tag;
  const int lane = x % strip_width;
  const std::int16_t* const at = tick.heat.at(x, y);
  const Heats heat = hn::Load(tag, at);
  const Heats own = conductances.at(lane, y);
  const auto is_air = hn::Eq(own, hn::Set(tag, conductance::air));
  const Heats scale =
      hn::IfThenElse(is_air, hn::Set(tag, 32 * air_capacity_divisor), hn::Set(tag, 32));
  const auto from = [&](int dx, int dy) HWY_ATTR {
    return flux(heat, at + dx + (dy * tick.heat.stride()),
                hn::Mul(hn::Min(own, conductances.at(lane + dx, y + dy)), scale));
  };
  const Heats sum =
      hn::Add(hn::Add(hn::Add(from(-1, 0), from(1, 0)), hn::Add(from(0, -1), from(0, 1))), heat);
  const Heats loss =
      hn::IfThenElse(is_air, loss_of<6>(sum),
                     tick.number % ticks_between_losses == 0 ? loss_of<7>(sum) : hn::Zero(tag));
  return hn::IfThenZeroElse(hn::Eq(own, hn::Zero(tag)), on_the_scale(hn::Sub(sum, loss)));
}

/// Adds to the next plane what passes along good conductors, and says where it did.
HWY_INLINE Lanes conduct_tile(const Tick& tick, int strip, int band) {
  const HeatTag tag;
  const Grid& grid = tick.grid;
  const int reach = long_reaches[static_cast<std::size_t>(tick.number) % long_reaches.size()];
  const auto high_in = [&](int at_strip, int y) HWY_ATTR {
    if (at_strip < 0 || at_strip >= grid.strips || y < 0 || y >= grid.height) return Lanes{0};
    return grid.lanes_inside(at_strip) &
           where_member(&grid.block(at_strip, y).material(), tick.rules.with(Conduction::high));
  };
  const int first = (band * chunk_size) - reach;
  std::array<Lanes, std::size_t{3} * chunk_size> column{};
  for (int y = first; y < grid.band_end(band) + reach; ++y) column[y - first] = high_in(strip, y);

  Lanes warm = 0;
  for (int y = band * chunk_size; y < grid.band_end(band); ++y) {
    const Lanes own = column[y - first];
    if (own == 0) continue;
    const Lanes left = high_in(strip - 1, y);
    const Lanes right = high_in(strip + 1, y);
    std::array<Lanes, 4> joined{own, own, own, own};
    for (int step = 1; step <= reach; ++step) {
      joined[0] &= (own << step) | (left >> (strip_width - step));
      joined[1] &= (own >> step) | (right << (strip_width - step));
      joined[2] &= column[y - first - step];
      joined[3] &= column[y - first + step];
    }
    for (int i = 0; i < strip_width; i += heat_lanes) {
      const std::int16_t* const at = tick.heat.at((strip * strip_width) + i, y);
      std::int16_t* const to = tick.heat.next_at((strip * strip_width) + i, y);
      Heats heat = hn::Load(tag, to);
      for (int side = 0; side < 4; ++side) {
        if (joined[side] == 0) continue;
        const auto [dx, dy] = direct_neighbours[side];
        const Heats gain = flux(hn::Load(tag, at), at + (reach * (dx + (dy * tick.heat.stride()))),
                                hn::Set(tag, 32 * long_conductance));
        heat = hn::Add(heat, hn::IfThenElseZero(to_mask<HeatTag>(joined[side] >> i), gain));
      }
      heat = on_the_scale(heat);
      hn::Store(heat, tag, to);
      warm |= hn::BitsFromMask(tag, hn::Ne(heat, hn::Zero(tag))) << i;
    }
  }
  return warm;
}

inline void diffuse_band(const Tick& tick, Worker& worker, int band) {
  const HeatTag tag;
  const Grid grid = tick.grid;
  tick.awake.list_strips(band, worker.strips);
  for (const int strip : worker.strips) {
    const Conductances conductances(tick, strip, band);
    Lanes warm = 0;
    for (int i = 0; i < strip_width; i += heat_lanes) {
      const int x = (strip * strip_width) + i;
      const auto inside = to_mask<HeatTag>(grid.lanes_inside(strip) >> i);
      auto seen = hn::Zero(tag);
      for (int y = band * chunk_size; y < grid.band_end(band); ++y) {
        const auto heat = hn::IfThenElseZero(inside, diffuse(tick, conductances, x, y));
        hn::Store(heat, tag, tick.heat.next_at(x, y));
        seen = hn::Or(seen, heat);
      }
      warm |= hn::BitsFromMask(tag, hn::Ne(seen, hn::Zero(tag))) << i;
    }
    if (conductances.has_high) warm |= conduct_tile(tick, strip, band);
    tick.warm.mark(strip, band, warm);
  }
}

}  // namespace alluvium::sand::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
