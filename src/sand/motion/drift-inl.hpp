// The sideways part of a move: the speed of tossed cells, the drift of gases, and flutter.
// Each row is on its own.

#if defined(ALLUVIUM_DRIFT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_DRIFT_INL
#undef ALLUVIUM_DRIFT_INL
#else
#define ALLUVIUM_DRIFT_INL
#endif

#include "sand/motion/step-inl.hpp"
#include "sand/motion/waft-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::sand::HWY_NAMESPACE {

/// Falling grains that flutter to the left or right: a third of those whose chance comes up, each.
HWY_INLINE Sides fluttering(const Tick& tick, int strip, int y) {
  const Site block = tick.grid.block(strip, y);
  const Lanes falling = ~tick.grid.unmoved(strip, y) & where([&](int i) HWY_ATTR {
    const Mask grain =
        hn::Eq(field(load(&block.matter() + i), matter::firm | matter::tossed), all(matter::firm));
    return hn::AndNot(is_zero(field(load(&block.state() + i), state::speed)), grain);
  });
  if (falling == 0) return {0, 0};
  const Dice dice = tick.dice.fork(Purpose::flutter);
  const Lanes chosen = roll_lanes(dice, tick.flutter, strip, y, falling);
  const Noise noise(dice.fork(1), strip, y);
  return {chosen & noise.below(85), chosen & ~noise.below(256 - 85)};
}

HWY_INLINE Movers choose_drifters(const Tick& tick, Dice dice, int strip, int y) {
  const Grid& grid = tick.grid;
  const Site block = grid.block(strip, y);
  Movers movers{.strip = strip};
  const Lanes gases = where_gas(block) & ~where_set(&block.matter(), matter::leaning);
  const Sides grains = tick.flutter.never() ? Sides{0, 0} : fluttering(tick, strip, y);
  if ((gases | grains.left | grains.right) == 0) return movers;

  const Flanked row(grid, strip, y);
  const Sides empty = empty_beside(row);
  movers.left = grains.left & empty.left;
  movers.right = grains.right & empty.right;
  if (gases == 0) return movers;

  const Lanes liquids =
      ~(where_set(row.matter, matter::firm) | where_gas(block) | where_equal(row.matter, 0));
  Sides open = beside(liquids, matter::is_liquid(row.left), matter::is_liquid(row.right));
  if ((open.left | open.right) != 0) {
    const Sides unmoved = unmoved_beside(grid, strip, y);
    open = {open.left & unmoved.left, open.right & unmoved.right};
  }
  const Noise noise(dice, strip, y);
  const Lanes due = gases & where_due(tick, block);
  const Leanings leanings =
      tick.air ? waft(tick, 0, noise, strip, y, [](int) HWY_ATTR { return hn::Zero(SignedTag()); })
               : Leanings{noise.below(85), ~noise.below(256 - 85)};
  movers.left |= due & leanings.back & (empty.left | open.left);
  movers.right |= due & leanings.on & (empty.right | open.right);
  return movers;
}

HWY_FLATTEN inline void drift_band(const Tick& tick, Worker& worker, int band) {
  const Grid grid = tick.grid;
  tick.awake.list_strips(band, worker.strips);
  const Dice dice = tick.dice.fork(Purpose::drift);
  const int first = band * chunk_size;
  const int end = grid.band_end(band);

  // Lets every block choose, in the order in which they lie in memory, then moves row by row.
  const auto sweep = [&](bool everywhere, std::uint8_t note, const auto& choose, const auto& move)
                         HWY_ATTR {
                           for (const int strip : worker.strips) {
                             if (!everywhere && (tick.notes.in_column(strip, band) & note) == 0)
                               continue;
                             for (int y = first; y < end; ++y) {
                               const Movers movers = choose(strip, y);
                               if (movers.any()) worker.movers[y - first].push_back(movers);
                             }
                           }
                           for (int y = first; y < end; ++y) {
                             std::vector<Movers>& row = worker.movers[y - first];
                             if (!row.empty()) move(y, row);
                             row.clear();
                           }
                         };

  sweep(
      !tick.sleep, TileNotes::tossed,
      [&](int strip, int y) HWY_ATTR {
        return Movers{.strip = strip,
                      .walkers = where_set(&grid.block(strip, y).matter(), matter::tossed)};
      },
      [&](int y, std::span<Movers> row) HWY_ATTR { carry_sideways(tick, worker, y, row); });
  sweep(
      !tick.sleep || !tick.flutter.never(), TileNotes::gas,
      [&](int strip, int y) HWY_ATTR { return choose_drifters(tick, dice, strip, y); },
      [&](int y, std::span<Movers> row) HWY_ATTR {
        settle_claims(row, tick.row_coin(y, 2));
        for (const Movers& movers : row) take_steps(tick, worker, movers, y, 0);
      });
}

}  // namespace alluvium::sand::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
