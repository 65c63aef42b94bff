// What a cell does when it could not fall: slide down a diagonal or, if it is liquid, run aside.
// A row writes to itself and to the row below, so rows of one parity are independent.

#if defined(ALLUVIUM_SLIDE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_SLIDE_INL
#undef ALLUVIUM_SLIDE_INL
#else
#define ALLUVIUM_SLIDE_INL
#endif

#include "sand/kernels/step-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::sand::HWY_NAMESPACE {

/// For each cell of `movers`, whether the cell to that side in `row` would give way to it.
HWY_INLINE Sides yielding_beside(const std::uint8_t* movers, const Flanked& row) {
  const auto side = [&](int dx) HWY_ATTR {
    return where([&](int i) HWY_ATTR {
      const Bytes other = load(row.body + i + dx);
      return hn::AndNot(has(other, body::firm), hn::Lt(other, field(load(movers + i), body::rank)));
    });
  };
  // The shifted loads take one lane from the next plane, which the flank then replaces.
  return {(side(-1) & ~bit(0)) | Lanes{body::yields_to(row.left, movers[0])},
          (side(1) & ~bit(63)) | (Lanes{body::yields_to(row.right, movers[63])} << 63)};
}

HWY_INLINE Lanes where_solid(const std::uint8_t* plane) {
  return where(
      [&](int i) HWY_ATTR { return hn::Eq(field(load(plane + i), body::rank), all(body::solid)); });
}

/// Picks the sliders and runners of a block. Cells that could go, had it been their turn, count as
/// stirred too.
HWY_INLINE Movers choose_sliders(const Tick& tick, Dice dice, int strip, int y) {
  const Grid& grid = tick.grid;
  const Site block = grid.block(strip, y);
  Movers movers{.strip = strip};

  // Pass 1: who has somewhere to go? In the heart of a dune or a pool, no one.
  const Flanked here(grid, strip, y);
  const Flanked below(grid, strip, y + 1);
  const Lanes unmoved = grid.unmoved(strip, y);
  const Lanes firm = where_set(here.body, body::firm);
  Sides down = yielding_beside(here.body, below);
  const Sides aside = (unmoved & ~firm) != 0 ? yielding_beside(here.body, here) : Sides{0, 0};
  if ((unmoved & (down.left | down.right | (~firm & (aside.left | aside.right)))) == 0)
    return movers;

  // Pass 2: a grain that rides on a sinking one may only topple into the air, and nothing slips
  // between two solids.
  const Lanes liquids = unmoved & ~firm & ~where_gas(block);
  const Lanes riding = firm & ~where([&](int i) HWY_ATTR { return is_zero(field(load(&block.state() + i), state::speed)); });
  const Lanes loose = liquids | (unmoved & firm);
  const Lanes on_solid = where_solid(below.body);
  const Sides solid = beside(where_solid(here.body), body::is_solid(here.left), body::is_solid(here.right));
  const Sides empty = empty_beside(below);
  down.left &= loose & (empty.left | ~riding) & ~(on_solid & solid.left);
  down.right &= loose & (empty.right | ~riding) & ~(on_solid & solid.right);
  const Lanes runners = liquids & (aside.left | aside.right);
  tick.stirred.mark(strip, y / chunk_size, down.left | down.right | runners);

  // Pass 3: an empty cell is preferred to a lighter one, and a coin decides between equals.
  const Lanes due = where_due(tick, block);
  const Sides pushable = unmoved_beside(grid, strip, y + 1);
  const Lanes no_empty = ~((down.left & empty.left) | (down.right & empty.right));
  const Lanes left = due & down.left & (empty.left | (pushable.left & no_empty));
  const Lanes right = due & down.right & (empty.right | (pushable.right & no_empty));
  const Lanes coin = dice.at(strip, y);
  movers.left = left & (coin | ~right);
  movers.right = right & ~movers.left;
  movers.walkers = runners & due;
  return movers;
}

/// Sliding through air gives a grain sideways speed. A liquid takes that speed away at once.
HWY_INLINE void speed_up(const Tick& tick, const Movers& movers, int y) {
  const Site block = tick.grid.block(movers.strip, y);
  const Lanes grains = (movers.left | movers.right) & where_set(&block.body(), body::firm);
  if (grains == 0) return;
  const Sides empty = empty_beside(Flanked(tick.grid, movers.strip, y + 1));
  speed_up_sliders(tick, block, grains & movers.left & empty.left, -1);
  speed_up_sliders(tick, block, grains & movers.right & empty.right, 1);
}

inline void slide_band(const Tick& tick, Worker& worker, int band, int parity) {
  const Grid grid = tick.grid;
  const int first = (band * chunk_size) + parity;
  const int end = grid.band_end(band);
  tick.awake.list_strips(band, worker.strips);
  const Dice dice = tick.dice.fork(Purpose::slide);
  std::vector<Movers>& row = worker.movers;

  for (int y = first; y < end; y += 2) {
    row.clear();
    for (const int strip : worker.strips) {
      if (grid.unmoved(strip, y) == 0) continue;
      const Movers movers = choose_sliders(tick, dice, strip, y);
      if ((movers.left | movers.right | movers.walkers) != 0) row.push_back(movers);
    }
    if (row.empty()) continue;
    settle_claims(row, tick.row_coin(y, 3));
    for (const Movers& movers : row) speed_up(tick, movers, y);
    for (const Movers& movers : row) take_steps(tick, worker, movers, y, 1);
    run_liquids(tick, worker, y, row);
  }
}

}  // namespace alluvium::sand::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
