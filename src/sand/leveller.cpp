// Why sleeping changes nothing here: a pool that could flow marks itself as stirred, so one that is
// not looked at again is one that had nowhere to go, and has not changed since.

#include "sand/leveller.hpp"

#include <algorithm>

namespace alluvium::sand {
namespace {

/// The flows of other pools, or the moves of this tick, may have come first.
bool is_still_on_top(const Grid& grid, const Transfer& transfer) {
  const int x = transfer.from.x;
  const int y = transfer.from.place_y();
  if (grid.material_at(x, y) != transfer.material || !is_settled(grid, x, y)) return false;
  const int top = y - transfer.from.cover - 1;
  for (int row = y - 1; row > top; --row) {
    if (!is_settled(grid, x, row)) return false;
  }
  return top < 0 || gives_way(grid, x, top);
}

bool is_still_open(const Grid& grid, const Transfer& transfer) {
  const Brink& to = transfer.to;
  const int x = to.place_x();
  const int y = to.place_y();
  for (int row = y; row > y - to.cover; --row) {
    if (!is_settled(grid, x, row)) return false;
  }
  return grid.body_at(x, y - to.cover) == 0 &&
         grid.material_at(x - to.dx, y - to.dy) == transfer.material;
}

/// Carries an empty cell along its column, so that each cell on the way moves by one.
void carry_gap(const Tick& tick, int x, int from, int to) {
  const int way = to > from ? 1 : -1;
  tick.stirred.mark_cell(x, from);
  for (int y = from; y != to; y += way) {
    tick.grid.site(x, y).swap_with(tick.grid.site(x, y + way));
    tick.stirred.mark_cell(x, y + way);
  }
}

void close_source(const Tick& tick, const Brink& from) {
  carry_gap(tick, from.x, from.place_y(), from.place_y() - from.cover);
}

void shift(const Tick& tick, const Transfer& transfer) {
  if (!is_still_on_top(tick.grid, transfer) || !is_still_open(tick.grid, transfer)) return;
  const Brink& from = transfer.from;
  const Brink& to = transfer.to;
  carry_gap(tick, to.place_x(), to.place_y() - to.cover, to.place_y());
  tick.grid.site(from.x, from.place_y()).swap_with(tick.grid.site(to.place_x(), to.place_y()));
  close_source(tick, from);
}

void spout(const Tick& tick, Ledger& ledger, const Transfer& jet) {
  const Grid& grid = tick.grid;
  if (!is_still_on_top(grid, jet)) return;
  const Site source = grid.site(jet.from.x, jet.from.place_y());
  int x = jet.to.x;
  int y = jet.to.y;
  for (int step = 0; step < jet.to.steps; ++step) {
    x += jet.to.dx;
    y += jet.to.dy;
    if (!gives_way(grid, x, y)) return;
    if (grid.contains(x, y)) continue;
    --ledger[jet.material];
    source.clear();
    close_source(tick, jet.from);
    return;
  }
  if (grid.body_at(x, y) != 0) return;
  source.swap_with(grid.site(x, y));
  // Inside a hole it only fills that, and the mouth moves out to the far end.
  if (jet.to.dx == 0 || gives_way(grid, x, y + 1))
    tick.rules.set_speed(grid.site(x, y), jet.speed.vx, jet.speed.vy);
  tick.note_edit(x, y);
  close_source(tick, jet.from);
}

/// The cells of a block that touch a tile which has none of those chunks.
Lanes on_border(const Grid& grid, const ChunkSet& chunks, int strip, int y) {
  const auto is_left_out = [&](int other_strip, int row) {
    return grid.contains(other_strip * strip_width, row) &&
           !chunks.has_tile(other_strip, row / chunk_size);
  };
  if (is_left_out(strip, y - 1) || is_left_out(strip, y + 1)) return ~Lanes{0};
  return (is_left_out(strip - 1, y) ? bit(0) : 0) | (is_left_out(strip + 1, y) ? bit(63) : 0);
}

}  // namespace

Leveller::Leveller(const Grid& grid, const Kernels& kernels)
    : survey_(grid, kernels), nearby_(grid.width, grid.height) {}

template <class Visit>
void Leveller::for_each_block_in(const Tick& tick, const ChunkSet& chunks, std::uint8_t notes,
                                 const Visit& visit) {
  chunks.list_bands(bands_);
  for (const int band : bands_) {
    chunks.list_strips(band, strips_);
    for (const int strip : strips_) {
      if ((tick.notes.around(strip, band) & notes) != notes) continue;
      for (int y = band * chunk_size; y < tick.grid.band_end(band); ++y) visit(strip, y);
    }
  }
}

void Leveller::plan_all(const Tick& tick, const ChunkSet& chunks) {
  for_each_block_in(tick, chunks, TileNotes::pooled, [&](int strip, int y) {
    if (survey_.unclaimed(strip, y) == 0) return;
    // A pocket that is shut in, and lies wholly within these chunks, need not be looked for.
    seeds_.push_back(
        {strip, y,
         survey_.is_exposed(strip, y) ? ~Lanes{0} : on_border(tick.grid, chunks, strip, y)});
    while (!seeds_.empty()) {
      const Piece seed = seeds_.back();
      const Lanes lanes = seed.lanes & survey_.unclaimed(seed.strip, seed.y);
      if (lanes == 0) {
        seeds_.pop_back();
        continue;
      }
      survey_.flood(seed.strip, seed.y, std::countr_zero(lanes), pool_);
      pressure_.plan(tick, survey_, pool_, flows_);
      // A pool weighs on those that it lies on, however far from here they are.
      for (const Piece& piece : pool_.pieces) {
        const Lanes under = piece.lanes & survey_.unclaimed(piece.strip, piece.y + 1);
        if (under != 0) seeds_.push_back({piece.strip, piece.y + 1, under});
      }
    }
  });
}

void Leveller::plan_jets(const Tick& tick) {
  for_each_block_in(tick, tick.awake, TileNotes::pooled | TileNotes::solid, [&](int strip, int y) {
    if (survey_.unclaimed(strip, y) == 0 || !survey_.is_exposed(strip, y)) return;
    const Lanes leaks = leaking(survey_, strip, y);
    const Lanes tops = survey_.giving(strip, y - 1);
    for (const int lane : SetBits(survey_.unclaimed(strip, y) & (leaks | tops))) {
      const int x = (strip * strip_width) + lane;
      if ((survey_.unclaimed(strip, y) & bit(lane)) == 0) continue;
      // The cells of a surface are many, and a mouth that matters has others under them.
      if ((tops & bit(lane)) != 0 ? is_spouting(tick.grid, x, y)
                                  : mouth_at(tick.grid, x, y) || is_overflowing(tick.grid, x, y)) {
        survey_.flood(strip, y, lane, pool_);
        pressure_.plan(tick, survey_, pool_, flows_);
      }
    }
  });
}

void Leveller::press(const Tick& tick, ChunkSet& unlevelled) {
  survey_.begin();
  if (tick.number % levelling_period == 0) {
    nearby_.clear();
    nearby_.add_with_neighbours(unlevelled);
    unlevelled.clear();
    plan_all(tick, tick.sleep ? nearby_ : tick.awake);
  } else {
    plan_jets(tick);
  }

  std::ranges::stable_sort(flows_.shifts, {}, &Transfer::order);
  for (const Transfer& transfer : flows_.shifts) shift(tick, transfer);
  flows_.shifts.clear();

  // For this tick's moves, a mouth is a solid.
  std::erase_if(flows_.held,
                [&](const Mouth& mouth) { return !is_settled(tick.grid, mouth.x, mouth.y); });
  for (const Mouth& mouth : flows_.held) {
    const Site site = tick.grid.site(mouth.x, mouth.y);
    site.body() |= body::solid;
    site.pace() = 0;
    tick.stirred.mark_cell(mouth.x, mouth.y);
  }
}

void Leveller::release(const Tick& tick, Ledger& ledger) {
  std::ranges::stable_sort(flows_.jets, {}, &Transfer::order);
  for (const Transfer& jet : flows_.jets) spout(tick, ledger, jet);
  flows_.jets.clear();

  for (const Mouth& mouth : flows_.held) {
    const Site site = tick.grid.site(mouth.x, mouth.y);
    const Traits& traits = tick.rules[site.material()];
    site.body() =
        static_cast<std::uint8_t>((site.body() & body::flags) | (traits.body & body::rank));
    site.pace() = traits.pace;
    tick.note_edit(mouth.x, mouth.y);
  }
  flows_.held.clear();
}

}  // namespace alluvium::sand
