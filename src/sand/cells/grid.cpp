#include "sand/cells/grid.hpp"

namespace alluvium::sand {
namespace {

std::size_t block_count(const Grid& grid) {
  return static_cast<std::size_t>(grid.strips * grid.blocks_per_strip);
}

void make_wall(Site block, Lanes lanes) {
  for (const int lane : SetBits(lanes)) {
    block.right(lane).material() = wall_id;
    block.right(lane).matter() = matter::solid;
  }
}

}  // namespace

GridStorage::GridStorage(int width, int height, Edges edges)
    : grid_{.width = width,
            .height = height,
            .strips = divide_up(width, strip_width),
            .bands = divide_up(height, chunk_size),
            .open = edges == Edges::open,
            // Odd, so that the blocks of one row do not all fall in the same cache set.
            .blocks_per_strip = (height + 2) | 1},
      hot_(block_count(grid_) * hot::bytes),
      cold_(block_count(grid_) * cold::bytes),
      unmoved_(block_count(grid_)) {
  grid_.hot_planes = &hot_[0];
  grid_.cold_planes = &cold_[0];
  grid_.unmoved_masks = &unmoved_[0];
  if (grid_.open) return;

  for (int strip = 0; strip < grid_.strips; ++strip) {
    make_wall(grid_.block(strip, -1), ~Lanes{0});
    make_wall(grid_.block(strip, height), ~Lanes{0});
  }
  const int last = grid_.strips - 1;
  for (int y = 0; y < height; ++y) make_wall(grid_.block(last, y), ~grid_.lanes_inside(last));
}

}  // namespace alluvium::sand
