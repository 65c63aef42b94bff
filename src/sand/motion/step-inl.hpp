// Steps of one cell to the side, or to the side and down, for a whole row at once.
//
// Every block of the row decides from the same state, before any cell moves, so the boundary
// between two blocks is no different from the boundary between two lanes.

#if defined(ALLUVIUM_STEP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_STEP_INL
#undef ALLUVIUM_STEP_INL
#else
#define ALLUVIUM_STEP_INL
#endif

#include "sand/motion/walk.hpp"
#include "sand/tick/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::sand::HWY_NAMESPACE {

/// One row of one strip, with the two cells that flank it in the neighbouring strips.
struct Flanked {
  const std::uint8_t* matter;
  std::uint8_t left;
  std::uint8_t right;

  HWY_INLINE Flanked(const Grid& grid, int strip, int y)
      : matter(&grid.block(strip, y).matter()),
        left(grid.matter_at((strip * strip_width) - 1, y)),
        right(grid.matter_at((strip + 1) * strip_width, y)) {}
};

/// A mask for each side: bit i tells of the cell at i - 1, or at i + 1.
struct Sides {
  Lanes left;
  Lanes right;
};

HWY_INLINE Sides beside(Lanes lanes, bool left_flank, bool right_flank) {
  return {(lanes << 1) | Lanes{left_flank}, (lanes >> 1) | (Lanes{right_flank} << 63)};
}

HWY_INLINE Sides empty_beside(const Flanked& row) {
  return beside(where_equal(row.matter, 0), row.left == 0, row.right == 0);
}

/// Where the cell to that side is a powder, liquid or gas that has not moved yet.
HWY_INLINE Sides unmoved_beside(const Grid& grid, int strip, int y) {
  return beside(grid.unmoved(strip, y), strip > 0 && (grid.unmoved(strip - 1, y) >> 63) != 0,
                strip + 1 < grid.strips && (grid.unmoved(strip + 1, y) & 1) != 0);
}

/// Two cells that are two apart may want the cell between them. The row's coin says who gets it.
HWY_INLINE void settle_claims(std::span<Movers> row, bool rightward_wins) {
  for (std::size_t i = 0; i < row.size(); ++i) {
    Movers& movers = row[i];
    if (rightward_wins) {
      const bool joined = i > 0 && row[i - 1].strip + 1 == movers.strip;
      movers.left &= ~((movers.right << 2) | (joined ? row[i - 1].right >> 62 : 0));
    } else {
      const bool joined = i + 1 < row.size() && row[i + 1].strip - 1 == movers.strip;
      movers.right &= ~((movers.left >> 2) | (joined ? row[i + 1].left << 62 : 0));
    }
  }
}

/// Exchanges cells with their neighbours in the same row. None may leave the block, and no two
/// pairs overlap.
template <int PlaneBytes>
HWY_INLINE void swap_neighbours(std::uint8_t* block, Lanes left_of_pair) {
  constexpr int vectors = strip_width / vector_lanes;
  Mask takes_right[vectors];  // NOLINT(modernize-avoid-c-arrays): std::array would drop the
                              // alignment.
  Mask takes_left[vectors];   // NOLINT(modernize-avoid-c-arrays)
  for (int v = 0; v < vectors; ++v) {
    takes_right[v] = to_mask(left_of_pair >> (v * vector_lanes));
    takes_left[v] = to_mask((left_of_pair << 1) >> (v * vector_lanes));
  }
  constexpr int planes = PlaneBytes / strip_width;
  Bytes result[planes][vectors];  // NOLINT(modernize-avoid-c-arrays)
  for (int plane = 0; plane < planes; ++plane) {
    for (int v = 0; v < vectors; ++v) {
      const int offset = (plane * strip_width) + (v * vector_lanes);
      const Bytes own = load(block + offset);
      // The bytes outside the block belong to another thread's row.
      const Bytes left = offset == 0 ? hn::Slide1Up(ByteTag(), own) : load(block + offset - 1);
      const Bytes right = offset + vector_lanes == PlaneBytes ? hn::Slide1Down(ByteTag(), own)
                                                              : load(block + offset + 1);
      result[plane][v] =
          hn::IfThenElse(takes_right[v], right, hn::IfThenElse(takes_left[v], left, own));
    }
  }
  for (int plane = 0; plane < planes; ++plane) {
    for (int v = 0; v < vectors; ++v)
      store(result[plane][v], block + (plane * strip_width) + (v * vector_lanes));
  }
}

/// The same for their heat.
HWY_INLINE void swap_heat_across(const Tick& tick, int strip, int y, Lanes left_of_pair) {
  const HeatTag tag;
  std::int16_t* const heat = tick.heat.at(strip * strip_width, y);
  alignas(strip_width) std::array<std::int16_t, strip_width> result;
  Lanes changed = 0;
  for (int i = 0; i < strip_width; i += heat_lanes) {
    const auto own = hn::Load(tag, heat + i);
    const auto taken =
        hn::IfThenElse(to_mask<HeatTag>(left_of_pair >> i), hn::LoadU(tag, heat + i + 1),
                       hn::IfThenElse(to_mask<HeatTag>((left_of_pair << 1) >> i),
                                      hn::LoadU(tag, heat + i - 1), own));
    hn::Store(taken, tag, &result[i]);
    changed |= hn::BitsFromMask(tag, hn::Ne(taken, own)) << i;
  }
  if (changed == 0) return;
  std::ranges::copy(result, heat);
  tick.warm.mark(strip, y / chunk_size, changed);
}

/// Makes the steps of one block, whose claims have been settled, from row `y` to row `y + dy`.
HWY_INLINE void take_steps(const Tick& tick, Worker& worker, Movers movers, int y, int dy) {
  const Grid grid = tick.grid;
  if (dy == 0) {  // Even for one cell, shifting whole planes beats a branch on how many there are.
    const Lanes left = movers.left & ~Lanes{1};
    const Lanes right = movers.right & (grid.lanes_inside(movers.strip) >> 1);
    const Lanes pairs = right | (left >> 1);
    const Lanes touched = pairs | (pairs << 1);
    const Site block = grid.block(movers.strip, y);
    const Lanes cold_users =
        where_set(&block.matter(), matter::lively) | where_set(&block.matter(), matter::tossed);
    swap_neighbours<hot::bytes>(block.hot, pairs);
    if ((cold_users & touched) != 0) swap_neighbours<cold::bytes>(block.cold, pairs);
    if (tick.has_heat && pairs != 0) swap_heat_across(tick, movers.strip, y, pairs);
    grid.unmoved(movers.strip, y) &= ~touched;
    tick.stirred.mark(movers.strip, y / chunk_size, touched);
    movers.left &= ~left;
    movers.right &= ~right;
  }
  for (const int lane : SetBits(movers.left | movers.right)) {
    const int x = (movers.strip * strip_width) + lane;
    move_cell(tick, worker, x, y, x + ((movers.right & bit(lane)) != 0 ? 1 : -1), y + dy);
  }
}

}  // namespace alluvium::sand::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
