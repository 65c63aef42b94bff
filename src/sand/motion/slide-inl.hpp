// What a cell does when it could not fall: slide down a diagonal or, if it is liquid, run aside.
// A row writes to itself and to the row below, so rows of one parity are independent.

#if defined(ALLUVIUM_SLIDE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_SLIDE_INL
#undef ALLUVIUM_SLIDE_INL
#else
#define ALLUVIUM_SLIDE_INL
#endif

#include "sand/motion/step-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::sand::HWY_NAMESPACE {

/// Each cell may slide into anything below this rank. For a grain that rides on a sinking one, that
/// is only the air; a gas does not slide at all.
HWY_INLINE Bytes slide_limit(Site cells) {
  const Bytes code = load(&cells.matter());
  const Mask riding =
      hn::AndNot(is_zero(field(load(&cells.state()), state::speed)), has(code, matter::firm));
  return hn::IfThenZeroElse(is_gas(code),
                            hn::IfThenElse(riding, all(1), field(code, matter::rank)));
}

/// For each cell of a block, whether the cell to that side in `row` would give way to it. A lighter
/// powder does so only to a liquid from above.
template <bool IsBelow>
HWY_INLINE Sides yielding_beside(const std::uint8_t* limits, const Flanked& row) {
  const auto side = [&](int dx) HWY_ATTR {
    return where([&](int i) HWY_ATTR {
      const Bytes other = load(row.matter + i + dx);
      const Bytes limit = load(limits + i);
      return hn::AndNot(has(IsBelow ? hn::And(other, limit) : other, matter::firm),
                        hn::Lt(other, limit));
    });
  };
  const auto flank = [](std::uint8_t other, std::uint8_t limit) {
    return Lanes{((IsBelow ? other & limit : other) & matter::firm) == 0} & Lanes{other < limit};
  };
  // The shifted loads take one lane from the next plane, which the flank then replaces.
  return {(side(-1) & ~bit(0)) | flank(row.left, limits[0]),
          (side(1) & ~bit(63)) | (flank(row.right, limits[63]) << 63)};
}

HWY_INLINE Lanes where_solid(const std::uint8_t* plane) {
  return where([&](int i) HWY_ATTR { return is_solid(load(plane + i)); });
}

/// Of 256: the places at which a wet grain does not slide into the air. They are always the same
/// ones, so that a steep bank can sleep.
inline constexpr int sticky_places = 150;

/// Those of a block's `liquids` whose viscosity holds them back in this tick.
HWY_INLINE Lanes where_slow(const Tick& tick, int strip, int y, Lanes liquids) {
  if (liquids == 0) return 0;
  const Site block = tick.grid.block(strip, y);
  Lanes slow = liquids & where_member(&block.material(), tick.rules.viscous());
  for (const int lane : SetBits(slow)) {
    const Chance goes(1 / tick.rules[block.right(lane).material()].viscosity);
    if (goes.hit(tick.dice.fork(Purpose::creep).at((strip * strip_width) + lane, y)))
      slow ^= bit(lane);
  }
  return slow;
}

/// Picks the sliders and runners of a block. Cells that could go, had it been their turn, are
/// added to `stirred` too.
HWY_INLINE Movers choose_sliders(const Tick& tick, Dice dice, int strip, int y, Lanes unmoved,
                                 Lanes& stirred) {
  const Grid& grid = tick.grid;
  const Site block = grid.block(strip, y);
  Movers movers{.strip = strip};

  // Pass 1: who has somewhere to go? In the heart of a dune or a pool, no one.
  const Flanked here(grid, strip, y);
  const Flanked below(grid, strip, y + 1);
  alignas(strip_width) std::array<std::uint8_t, strip_width> limits;
  for (int i = 0; i < strip_width; i += vector_lanes)
    store(slide_limit(block.right(i)), &limits[i]);
  const Lanes fluids = unmoved & ~where_set(here.matter, matter::firm);
  const Sides aside = fluids != 0 ? yielding_beside<false>(limits.data(), here) : Sides{0, 0};
  Lanes runners = fluids & (aside.left | aside.right);
  Sides down = yielding_beside<true>(limits.data(), below);
  if (((unmoved & (down.left | down.right)) | runners) == 0) return movers;

  // Pass 2: nothing slips between two solids.
  const Lanes on_solid = where_solid(below.matter);
  const Sides solid =
      beside(where_solid(here.matter), matter::is_solid(here.left), matter::is_solid(here.right));
  down.left &= unmoved & ~(on_solid & solid.left);
  down.right &= unmoved & ~(on_solid & solid.right);
  const Sides empty = empty_beside(below);
  if (const Lanes wet = unmoved & ~fluids & where_set(here.matter, matter::leaning); wet != 0) {
    const Lanes stuck = wet & Noise(tick.lasting_dice, strip, y).below(sticky_places);
    down = {down.left & ~(stuck & empty.left), down.right & ~(stuck & empty.right)};
  }
  const Lanes due = where_due(tick, block) &
                    ~where_slow(tick, strip, y, fluids & (down.left | down.right | runners));
  stirred |= down.left | down.right;
  // One that must wait for its turn matters only if nothing else keeps its chunk awake.
  runners &= due | ~whole_chunks(stirred);
  if (const Lanes level = runners & ~down.left & ~down.right; tick.levelling && level != 0)
    runners &= ~with_no_drop(grid, strip, y, level);
  stirred |= runners;

  // Pass 3: an empty cell is preferred to a lighter one, and a coin decides between equals.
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
  const Lanes grains = (movers.left | movers.right) & where_set(&block.matter(), matter::firm);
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

  // All rows choose first, tile by tile, which is the order in which they lie in memory.
  for (const int strip : worker.strips) {
    Lanes stirred = 0;
    const int ahead = std::min(strip + 2, grid.strips - 1);
    const bool has_gas = (tick.notes.at(strip, band) & TileNotes::gas) != 0;
    const Lanes* const holds = tick.holds.in_tile(strip, band);
    for (int y = first; y < end; y += 2) {
      const Lanes unmoved = grid.unmoved(strip, y) & (holds != nullptr ? ~holds[y] : ~Lanes{0});
      if (unmoved == 0 || (has_gas && (unmoved & ~where_gas(grid.block(strip, y))) == 0)) continue;
      hwy::Prefetch(&grid.block(ahead, y).matter());
      hwy::Prefetch(&grid.block(ahead, y).state());
      hwy::Prefetch(&grid.block(ahead, y + 1).matter());
      hwy::Prefetch(&grid.unmoved(ahead, y));
      const Movers movers = choose_sliders(tick, dice, strip, y, unmoved, stirred);
      if (movers.any()) worker.movers[y % chunk_size].push_back(movers);
    }
    tick.stirred.mark(strip, band, stirred);
  }

  for (int y = first; y < end; y += 2) {
    std::vector<Movers>& row = worker.movers[y % chunk_size];
    if (row.empty()) continue;
    settle_claims(row, tick.row_coin(y, 3));
    for (const Movers& movers : row) speed_up(tick, movers, y);
    for (const Movers& movers : row) take_steps(tick, worker, movers, y, 1);
    run_liquids(tick, worker, y, row);
    row.clear();
  }
}

}  // namespace alluvium::sand::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
