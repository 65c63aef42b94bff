// Rising: one sweep down a strip, for gases and for what has been thrown upward.

#if defined(ALLUVIUM_RISE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_RISE_INL
#undef ALLUVIUM_RISE_INL
#else
#define ALLUVIUM_RISE_INL
#endif

#include "sand/motion/waft-inl.hpp"
#include "sand/motion/walk.hpp"
#include "sand/tick/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::sand::HWY_NAMESPACE {

/// By `pace::gait`: a gas rises when its noise is below this. It is never certain, so that a cloud
/// frays as it goes.
alignas(16) inline constexpr auto rise_limits = [] {
  std::array<std::uint8_t, 16> limits{};
  for (int gait = 0; gait < 16; ++gait)
    limits[gait] = static_cast<std::uint8_t>(56 * pace::gravity_quarters(gait));
  return limits;
}();

/// Exchanges those gases with the cells above them (-1) or below (1).
HWY_INLINE void step_gases(const Tick& tick, Worker& worker, int strip, int y, Lanes lanes,
                           int dy) {
  if (lanes == 0) return;
  if (y + dy < 0 || y + dy == tick.grid.height) {
    for (const int lane : SetBits(lanes)) {
      const int x = (strip * strip_width) + lane;
      move_cell(tick, worker, x, y, x, y + dy);
    }
    return;
  }
  const Site block = tick.grid.block(strip, y);
  const Site other = block.down(dy);
  for (int i = 0; i < strip_width; i += vector_lanes) {
    const Mask mask = to_mask(lanes >> i);
    swap_planes<hot::bytes>(mask, block.hot + i, other.hot + i);
    swap_planes<strip_width>(mask, &block.life() + i, &other.life() + i);
  }
  if (tick.has_heat) swap_heat(tick, strip, y, dy, lanes);
  tick.grid.unmoved(strip, y) &= ~lanes;
  if ((y + dy) / chunk_size != y / chunk_size)
    tick.stirred.mark(strip, (y + dy) / chunk_size, lanes);
}

/// With no air, gases only rise into empty cells. Liquids and powders have already sunk through
/// those under them.
HWY_INLINE void rise_gases(const Tick& tick, Worker& worker, Dice dice, int strip, int y,
                           Lanes gases) {
  const Site block = tick.grid.block(strip, y);
  Lanes risers = gases & where_equal(&block.down(-1).matter(), 0);
  if (risers == 0) return;
  const Noise noise(dice, strip, y);
  risers &= where_due(tick, block) & where([&](int i) HWY_ATTR {
              return hn::Lt(noise.at(i), look_up(rise_limits.data(),
                                                 field(load(&block.pace() + i), pace::gait)));
            });
  step_gases(tick, worker, strip, y, risers, -1);
}

/// In air they go both ways, and a light one passes up through a heavy one.
HWY_INLINE void waft_gases(const Tick& tick, Worker& worker, Dice dice, int strip, int y,
                           Lanes gases) {
  const Site block = tick.grid.block(strip, y);
  Lanes over = where_equal(&block.down(-1).matter(), 0);
  const Lanes under = where_equal(&block.down(1).matter(), 0);
  Lanes heavy = 0;
  if (const MaterialSet& set = tick.rules.heavy(); !set.empty()) {
    heavy = where_member(&block.material(), set);
    over |= ~heavy & where_member(&block.down(-1).material(), set);
  }
  if ((gases & (over | under)) == 0) return;
  gases &= where_due(tick, block);
  const Leanings leanings = waft(tick, 1, Noise(dice, strip, y), strip, y, [&](int i) HWY_ATTR {
    const Bytes slip = look_up(slips.data(), field(load(&block.pace() + i), pace::gait));
    return hn::BitCast(SignedTag(),
                       hn::IfThenElse(to_mask(heavy >> i), slip, hn::Sub(all(0), slip)));
  });
  step_gases(tick, worker, strip, y, gases & leanings.back & over, -1);
  step_gases(tick, worker, strip, y, gases & leanings.on & under, 1);
}

inline void rise_tile(const Tick& tick, Worker& worker, int strip, int band) {
  const Grid grid = tick.grid;
  const Dice dice = tick.dice.fork(Purpose::rise);
  for (int y = band * chunk_size; y < grid.band_end(band); ++y) {
    const Lanes unmoved = grid.unmoved(strip, y);
    const Site block = grid.block(strip, y);
    const Lanes tossed = where_set(&block.matter(), matter::tossed);
    if (tossed != 0) slow_tossed(tick, strip, y, tossed);
    const Lanes thrown = unmoved & tossed;
    const Lanes gases = unmoved & where_gas(block) & ~where_set(&block.matter(), matter::leaning);
    if (gases != 0 && tick.air) waft_gases(tick, worker, dice, strip, y, gases);
    if (gases != 0 && !tick.air) rise_gases(tick, worker, dice, strip, y, gases);
    if (thrown != 0) lift_thrown(tick, worker, strip, y, thrown);
  }
}

/// Visits the tiles that `fall_strip` listed, and those that their cells may have moved into.
inline void rise_strip(const Tick& tick, Worker& worker, int strip) {
  int next = 0;
  for (auto i = std::ssize(worker.bands) - 1; i >= 0; --i) {
    const int last = std::min(worker.bands[i] + 1, tick.grid.bands - 1);
    for (next = std::max(next, worker.bands[i] - 1); next <= last; ++next)
      rise_tile(tick, worker, strip, next);
  }
}

}  // namespace alluvium::sand::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
