// Falling and sinking: one sweep up a strip, in which no column looks at another.
//
// Going up, each lane remembers how many empty cells lie below it and how fast the cell under those
// is going. A cell's whole fall is then min(speed, gap), with no probing, and the gap that it
// leaves for the next row is the distance that it fell.

#if defined(ALLUVIUM_FALL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_FALL_INL
#undef ALLUVIUM_FALL_INL
#else
#define ALLUVIUM_FALL_INL
#endif

#include "sand/cells/stillness.hpp"
#include "sand/motion/splash.hpp"
#include "sand/tick/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::sand::HWY_NAMESPACE {

/// By `pace::gait`.
alignas(16) inline constexpr auto gain_limits = [] {
  std::array<std::uint8_t, 16> limits{};
  for (int gait = 0; gait < 16; ++gait)
    limits[gait] = static_cast<std::uint8_t>(pace::gain_limit(gait));
  return limits;
}();

/// What lies under the row that the sweep has reached.
struct Underfoot {
  Bytes gap;    ///< Empty cells directly below.
  Bytes floor;  ///< The speed of the cell under those: 0 if it rests, and no limit for a gas.
  Bytes fluid;  ///< The rank of the cell directly below; or 255, if it is empty or has fallen.
  Mask pushed;  ///< That cell has been pushed up once in this tick, and may not be again.
};

struct FallReport {
  Lanes stirred = 0;
  Lanes moved = 0;
  std::uint8_t notes = 0;
};

/// For a sweep that starts at row `y`. Whatever is below is asleep, so it is at rest and no gas.
HWY_INLINE Underfoot probe_underfoot(const Grid& grid, int strip, int lane, int y) {
  const int deepest = std::min(y + max_speed, grid.height - 1);
  const Site column = grid.block(strip, 0).right(lane);
  Bytes gap = all(grid.open || deepest < grid.height - 1 ? max_speed : 0);
  for (int row = deepest; row > y; --row) {
    gap = hn::IfThenElseZero(is_zero(load(&column.down(row).matter())), hn::Add(gap, all(1)));
  }
  const Bytes code = load(&column.down(y + 1).matter());
  const Bytes fluid = hn::IfThenElse(is_zero(code), all(255), field(code, matter::rank));
  return {gap, all(0), fluid, hn::MaskFalse(ByteTag())};
}

/// Moves each lane down by its distance, into cells that are known to be empty.
template <int PlaneBytes, int Run>
HWY_INLINE void scatter_in_runs(std::uint8_t* row, Bytes distance, Mask moves, Lanes landing) {
  constexpr int planes = PlaneBytes / strip_width;
  Bytes cells[planes];  // NOLINT(modernize-avoid-c-arrays): std::array would drop the alignment.
  for (int plane = 0; plane < planes; ++plane) {
    cells[plane] = load(row + (plane * strip_width));
    store(hn::IfThenZeroElse(moves, cells[plane]), row + (plane * strip_width));
  }
  const Bytes one = all(1);
  for (Bytes rows = one; landing != 0;) {
    const Lanes lanes = to_lanes(hn::Lt(hn::Sub(distance, rows), all(Run)));
    if (lanes == 0) {
      rows = hn::Add(rows, all(Run));
      row += Run * PlaneBytes;
      continue;
    }
    landing &= ~lanes;
    for (int step = 0; step < Run; ++step, rows = hn::Add(rows, one)) {
      row += PlaneBytes;
      const Mask here = hn::Eq(distance, rows);
      for (int plane = 0; plane < planes; ++plane) {
        std::uint8_t* to = row + (plane * strip_width);
        store(hn::Or(load(to), hn::IfThenElseZero(here, cells[plane])), to);
      }
    }
  }
}

/// Trying four distances at once takes more stores, but far fewer branches that cannot be foreseen.
/// Near the bottom, those stores would reach the rows of another strip.
template <int PlaneBytes>
HWY_INLINE void scatter(std::uint8_t* row, int rows_left, Bytes distance, Mask moves,
                        Lanes landing) {
  if (rows_left > max_speed) return scatter_in_runs<PlaneBytes, 4>(row, distance, moves, landing);
  scatter_in_runs<PlaneBytes, 1>(row, distance, moves, landing);
}

/// The same for their heat. The places that they leave are at the ambient.
HWY_INLINE void scatter_heat(const Tick& tick, int x, int y, Bytes distance, Lanes moving,
                             Lanes landing) {
  const HeatTag tag;
  for (int i = 0; i < vector_lanes; i += heat_lanes) {
    Lanes left = (landing >> i) & bit_range(0, heat_lanes);
    std::int16_t* row = tick.heat.at(x + i, y);
    const auto heat = hn::Load(tag, row);
    hn::Store(hn::IfThenZeroElse(to_mask<HeatTag>(moving >> i), heat), tag, row);
    const Lanes warm = left & hn::BitsFromMask(tag, hn::Ne(heat, hn::Zero(tag)));
    int rows = 0;
    while (left != 0) {
      row += tick.heat.stride();
      const Lanes here = left & (to_lanes(hn::Eq(distance, all(++rows))) >> i);
      left ^= here;
      hn::Store(hn::IfThenElse(to_mask<HeatTag>(here), heat, hn::Load(tag, row)), tag, row);
    }
    tick.warm.mark(x / strip_width, (y + rows) / chunk_size, warm << ((x + i) % strip_width));
  }
}

/// Takes the cells that fall out of an open world off the books, and returns those that land.
HWY_INLINE Mask lose_fallen(Worker& worker, Site row, Bytes distance, Mask moves, int rows_left) {
  const Mask lost = hn::Gt(distance, all(rows_left));
  for (const int lane : SetBits(to_lanes(lost))) --worker.ledger[row.right(lane).material()];
  return hn::AndNot(lost, moves);
}

/// Lists the settled liquids that cells of a row are about to land on. `x` is that of the first
/// lane.
HWY_INLINE void note_impacts(const Grid& grid, Worker& worker, int x, int y, Mask landing,
                             Bytes gap, Bytes speed) {
  std::array<std::uint8_t, vector_lanes> gaps;
  std::array<std::uint8_t, vector_lanes> speeds;
  store(gap, gaps.data());
  store(speed, speeds.data());
  for (const int lane : SetBits(to_lanes(landing))) {
    // What stopped it may since have fallen out of an open world.
    if (y + gaps[lane] + 1 < grid.height && is_settled(grid, x + lane, y + gaps[lane] + 1))
      worker.impacts.push_back({x + lane, y + gaps[lane] + 1, speeds[lane]});
  }
}

/// Writes one vector's part of a mask word.
HWY_INLINE void store_lanes(Lanes* word, int lane, Lanes lanes) {
  std::memcpy(reinterpret_cast<std::uint8_t*>(word) + (lane / 8), &lanes, vector_lanes / 8);
}

HWY_INLINE void clear_lanes(Lanes* word, int lane, Lanes lanes) {
  Lanes old = 0;
  std::memcpy(&old, reinterpret_cast<std::uint8_t*>(word) + (lane / 8), vector_lanes / 8);
  store_lanes(word, lane, old & ~lanes);
}

/// Sweeps one vector's width of one tile, from its bottom row to its top.
HWY_INLINE void fall_lanes(const Tick& tick, Worker& worker, int strip, int band, int lane,
                           Underfoot& carried, FallReport& report) {
  const Grid grid = tick.grid;
  const Dice dice = tick.dice.fork(Purpose::fall);
  const Bytes due_table = hn::LoadDup128(ByteTag(), tick.due.data());
  const Mask none = hn::MaskFalse(ByteTag());
  const bool is_over_pool = (tick.notes.at(strip, band + 1) & TileNotes::pooled) != 0;
  const Lanes* const holds = tick.holds.in_tile(strip, band);
  const bool is_tepid = tick.has_heat && tick.tepid.has_tile(strip, band);
  Underfoot under = carried;
  Bytes seen = all(0);
  Bytes densest = all(0);
  Bytes resting_liquid = all(255);
  Mask gases = none;
  Lanes stirred = 0;
  Lanes moved = 0;

  for (int y = grid.band_end(band) - 1; y >= band * chunk_size; --y) {
    const Site row = grid.block(strip, y).right(lane);
    Lanes* const unmoved = &grid.unmoved(strip, y);
    const std::uint8_t* const ahead = row.down(band > 0 ? -chunk_size : 0).hot;
    hwy::Prefetch(ahead + hot::matter);

    // Pass 1: most rows are air or at rest, and only update what is underfoot.
    const Bytes code = load(&row.matter());
    const Mask empty = is_zero(code);
    const Bytes wider_gap = hn::SaturatedAdd(under.gap, all(1));
    seen = hn::Or(seen, code);
    if (hn::AllTrue(ByteTag(), hn::Le(code, all(matter::gas | matter::flags)))) {
      under = {hn::IfThenElseZero(empty, wider_gap),
               hn::IfThenElse(empty, under.floor, all(max_speed)),
               hn::Or(hn::VecFromMask(ByteTag(), empty), all(matter::gas)), none};
      gases = hn::Or(gases, hn::Not(empty));
      store_lanes(unmoved, lane, ~to_lanes(empty));
      continue;
    }
    hwy::Prefetch(ahead + hot::state);
    hwy::Prefetch(ahead + hot::pace);
    if (holds != nullptr) {
      const Mask held = hn::AndNot(empty, to_mask(holds[y] >> lane));
      under.gap = hn::IfThenZeroElse(held, under.gap);
      under.floor = hn::IfThenZeroElse(held, under.floor);
      under.fluid = hn::IfThenElse(hn::And(held, hn::Gt(under.fluid, all(matter::gas))), all(255),
                                   under.fluid);
    }
    const Bytes rank = field(code, matter::rank);
    const Bytes pace_code = load(&row.pace());
    const Bytes state_code = load(&row.state());
    const Bytes top_speed = hn::ShiftRight<4>(pace_code);
    const Mask still = is_zero(top_speed);
    const Bytes old_speed = field(state_code, state::speed);
    const Mask gas = hn::Eq(rank, all(matter::gas));
    const Mask fixed = hn::Or(empty, hn::Eq(rank, all(matter::solid)));
    // A liquid sinks through a lighter powder, but no powder through another.
    const Mask sinks = hn::AndNot(hn::Or(still, has(hn::And(under.fluid, rank), matter::firm)),
                                  hn::Lt(under.fluid, rank));
    const Bytes fluid = hn::IfThenElse(empty, all(255), rank);
    const Bytes liquid = hn::IfThenElse(hn::Or(gas, has(code, matter::firm)), all(255), fluid);
    const Bytes floor = hn::IfThenElse(empty, under.floor, hn::IfThenElseZero(gas, all(max_speed)));
    densest = hn::Max(densest, code);
    gases = hn::Or(gases, gas);
    stirred |= to_lanes(has(code, matter::tossed));

    const Mask rests = hn::Or(still, is_zero(hn::Or3(under.gap, under.floor, old_speed)));
    const Lanes active = to_lanes(hn::Or(hn::Not(rests), sinks));
    if (active == 0) {
      resting_liquid = hn::Min(resting_liquid, liquid);
      under = {hn::IfThenElseZero(empty, wider_gap), floor, fluid, none};
      store_lanes(unmoved, lane, ~to_lanes(fixed));
      continue;
    }
    hwy::Prefetch(ahead + hot::material);
    stirred |= active;

    // Pass 2: gravity. Whatever can fall has a speed of at least 1, so that nothing hangs.
    const Bytes noise = Noise(dice, strip, y).at(lane);
    const Bytes gait = field(pace_code, pace::gait);
    const Bytes due = hn::TableLookupBytes(due_table, gait);
    Bytes speed = hn::Min(hn::Add(old_speed, all(1)), top_speed);
    speed = hn::IfThenElse(hn::Lt(noise, look_up(gain_limits.data(), gait)), speed,
                           hn::SaturatedSub(speed, all(1)));
    speed = hn::Max(speed, hn::Min(top_speed, all(1)));

    // Pass 3: landing. A blocked cell takes the speed of what it meets. One that waits for its
    // turn to move is blocked only by what is directly below.
    const Bytes distance = hn::And(hn::Min(speed, under.gap), due);
    const Mask blocked = hn::Lt(under.gap, hn::Min(speed, hn::Or(due, all(1))));
    if (tick.levelling && (is_over_pool || any(hn::Ne(resting_liquid, all(255))))) {
      const Mask stops_hard =
          hn::And(blocked, hn::Ge(hn::SaturatedSub(speed, under.floor), all(splashing_speed)));
      if (any(stops_hard))
        note_impacts(grid, worker, (strip * strip_width) + lane, y, stops_hard, under.gap, speed);
    }
    speed = hn::IfThenElse(blocked, hn::Min(speed, under.floor), speed);
    resting_liquid = hn::Min(resting_liquid, hn::IfThenElse(is_zero(speed), liquid, all(255)));
    speed = hn::Max(speed, hn::IfThenElseZero(sinks, all(1)));
    store(hn::IfThenElse(still, state_code, hn::Or(field(state_code, state::shade), speed)),
          &row.state());

    // Pass 4: the fall.
    const Mask moves = hn::Not(is_zero(distance));
    const Mask carries_cold = hn::Not(is_zero(field(code, matter::lively | matter::tossed)));
    if (any(moves)) {
      const int rows_left = grid.height - 1 - y;
      const Mask lands =
          rows_left < max_speed ? lose_fallen(worker, row, distance, moves, rows_left) : moves;
      scatter<hot::bytes>(row.hot, rows_left, distance, moves, to_lanes(lands));
      if (any(hn::And(moves, carries_cold))) {
        scatter<cold::bytes>(row.cold, rows_left, distance, moves,
                             to_lanes(hn::And(lands, carries_cold)));
      }
      if (is_tepid)
        scatter_heat(tick, (strip * strip_width) + lane, y, distance, to_lanes(moves),
                     to_lanes(lands));
      moved |= to_lanes(moves);
    }
    store_lanes(unmoved, lane, ~to_lanes(hn::Or(fixed, moves)));

    // Pass 5: sinking, one cell at a time: always through a gas, every other tick through a liquid.
    Underfoot next{hn::IfThenElse(empty, wider_gap, distance), hn::IfThenElse(still, floor, speed),
                   hn::IfThenElse(moves, all(255), fluid), none};
    if (any(sinks)) {
      const Mask in_gas = hn::Eq(under.fluid, all(matter::gas));
      const Mask ready = hn::AndNot(hn::Or(under.pushed, is_zero(due)), sinks);
      const Mask swaps = hn::And(ready, hn::Or(in_gas, has(noise, 1)));
      const Site below = row.down(1);
      const Mask needs_cold = hn::Not(
          is_zero(field(hn::Or(code, load(&below.matter())), matter::lively | matter::tossed)));
      swap_planes<hot::bytes>(swaps, row.hot, below.hot);
      if (any(hn::And(swaps, needs_cold))) swap_planes<cold::bytes>(swaps, row.cold, below.cold);

      const Lanes swapped = to_lanes(swaps);
      if (tick.has_heat) swap_heat(tick, strip, y, 1, swapped << lane);
      clear_lanes(unmoved, lane, swapped);
      clear_lanes(unmoved + 1, lane, swapped);
      moved |= swapped;
      next.floor = hn::IfThenElse(swaps, hn::IfThenElseZero(in_gas, all(max_speed)), next.floor);
      next.fluid = hn::IfThenElse(swaps, under.fluid, next.fluid);
      next.pushed = swaps;
    }
    under = next;
  }

  carried = under;
  report.stirred |= (stirred | to_lanes(gases)) << lane;
  report.moved |= moved << lane;
  if (((to_lanes(hn::Ge(densest, all(matter::solid))) << lane) & grid.lanes_inside(strip)) != 0)
    report.notes |= TileNotes::solid;
  if (any(hn::Ne(resting_liquid, all(255)))) report.notes |= TileNotes::pooled;
  if (any(has(seen, matter::lively))) report.notes |= TileNotes::lively;
  if (any(gases)) report.notes |= TileNotes::gas;
  if (any(has(seen, matter::tossed))) report.notes |= TileNotes::tossed;
}

/// Sweeps the awake tiles of a strip, and any sleeping tile whose footing has just changed. Lists
/// in `worker.bands`, from the bottom up, those that hold something that may rise.
inline void fall_strip(const Tick& tick, Worker& worker, int strip,
                       std::span<const int> awake_bands) {
  constexpr int vectors = strip_width / vector_lanes;
  Underfoot under[vectors];  // NOLINT(modernize-avoid-c-arrays): as above.
  worker.bands.clear();

  int last_swept = tick.grid.bands + 1;
  for (auto i = std::ssize(awake_bands) - 1; i >= 0; --i) {
    int band = awake_bands[i];
    if (band >= last_swept || !tick.awake.has_tile(strip, band)) continue;
    if (last_swept != band + 1) {
      for (int v = 0; v < vectors; ++v) {
        under[v] =
            probe_underfoot(tick.grid, strip, v * vector_lanes, tick.grid.band_end(band) - 1);
      }
    }
    for (; band >= 0; --band) {
      FallReport report;
      for (int v = 0; v < vectors; ++v)
        fall_lanes(tick, worker, strip, band, v * vector_lanes, under[v], report);
      last_swept = band;
      tick.notes.at(strip, band) = report.notes;
      tick.stirred.mark(strip, band, report.stirred);
      if (band + 1 < tick.grid.bands) tick.stirred.mark(strip, band + 1, report.moved);
      if ((report.notes & TileNotes::drifting) != 0) worker.bands.push_back(band);
      if (report.stirred == 0) break;
    }
  }
}

}  // namespace alluvium::sand::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
