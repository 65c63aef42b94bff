// Why sleeping changes nothing here: a pool that could flow marks itself as stirred, so one that is
// not looked at again is one that had nowhere to go, and has not changed since.

#include "sand/flow/leveller.hpp"

#include <bit>

namespace alluvium::sand {
namespace {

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
    : unlevelled(grid.width, grid.height),
      pools_(grid, kernels),
      nearby_(grid.width, grid.height) {}

template <class Visit>
void Leveller::for_each_block_in(const Tick& tick, const ChunkSet& chunks, std::uint8_t notes,
                                 const Visit& visit) {
  chunks.list_bands(bands_);
  for (const int band : bands_) {
    chunks.list_strips(band, strips_);
    for (const int strip : strips_) {
      if ((tick.notes.around(strip, band) & notes) != notes || !pools_.has_settled(strip, band))
        continue;
      for (int y = band * chunk_size; y < tick.grid.band_end(band); ++y) {
        if (const Lanes lanes = pools_.block(strip, y).unclaimed; lanes != 0)
          visit(Piece{strip, y, lanes});
      }
    }
  }
}

void Leveller::plan_seeds(const Tick& tick, Piece first, bool with_pools_under) {
  seeds_.push_back(first);
  while (!seeds_.empty()) {
    const Piece seed = seeds_.back();
    const Lanes lanes = seed.lanes & pools_.block(seed.strip, seed.y).unclaimed;
    if (lanes == 0) {
      seeds_.pop_back();
      continue;
    }
    pools_.flood(seed.strip, seed.y, std::countr_zero(lanes), pool_);
    pressure_.plan(tick, pools_, pool_, flows_);
    if (!with_pools_under) continue;
    for (const Piece& piece : pool_.pieces) {
      const MappedBlock& below = pools_.block(piece.strip, piece.y + 1);
      const Lanes under = piece.lanes & below.covered & below.unclaimed;
      if (under != 0) seeds_.push_back({piece.strip, piece.y + 1, under});
    }
  }
}

void Leveller::plan_all(const Tick& tick, const ChunkSet& chunks) {
  for_each_block_in(tick, chunks, TileNotes::pooled, [&](Piece piece) {
    // A pocket that is shut in, and lies wholly within these chunks, need not be looked for.
    if (piece.y > 0 && pools_.vicinity(piece.strip, piece.y).exposed() == 0)
      piece.lanes &= on_border(tick.grid, chunks, piece.strip, piece.y);
    // A pool weighs on those that it lies on, however far from here they are.
    plan_seeds(tick, piece, true);
  });
}

void Leveller::plan_jets(const Tick& tick) {
  for_each_block_in(tick, tick.awake, TileNotes::pooled | TileNotes::solid, [&](Piece piece) {
    piece.lanes = jetting(tick.grid, pools_, piece);
    if (piece.lanes != 0) plan_seeds(tick, piece, false);
  });
}

void Leveller::press(const Tick& tick) {
  pools_.begin();
  if (tick.number % levelling_period == 0) {
    nearby_.clear();
    nearby_.add_with_neighbours(unlevelled);
    unlevelled.clear();
    plan_all(tick, tick.sleep ? nearby_ : tick.awake);
  } else {
    plan_jets(tick);
  }

  start_flows(tick, flows_);
}

void Leveller::release(const Tick& tick, Ledger& ledger) { finish_flows(tick, ledger, flows_); }

}  // namespace alluvium::sand
