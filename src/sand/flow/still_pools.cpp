#include "sand/flow/still_pools.hpp"

#include <algorithm>
#include <utility>

namespace alluvium::sand {
namespace {

/// Tiles. Fewer make a nook.
constexpr int least_basin_tiles = 4;

/// The shape of a grid that has a cell for each tile of another.
Grid grid_of_tiles(const Grid& grid) {
  return {.width = grid.strips,
          .height = grid.bands,
          .strips = divide_up(grid.strips, strip_width),
          .blocks_per_strip = grid.bands + 2};
}

}  // namespace

StillPools::StillPools(const Grid& grid, const FieldKernels& kernels, const Field& field)
    : grid_(grid),
      kernels_(kernels),
      field_(field),
      shore_(grid),
      depths_(grid_of_tiles(grid)),
      basin_(grid_of_tiles(grid)),
      stride_(grid.strips + 2),
      fillings_(index({strip_width + 1, grid.bands + 1})) {}

Lanes StillPools::still_in(int strip, int y) {
  auto& [block, lanes] = recent_[(y + (32 * strip)) % recent_.size()];
  if (std::exchange(block, grid_.index(strip, y)) != grid_.index(strip, y))
    lanes = find_still(strip, y);
  return lanes;
}

Lanes StillPools::find_still(int strip, int y) const {
  const Lanes carried = field_.carried[grid_.index(strip, y)];
  return carried == ~Lanes{0} ? 0
                              : kernels_.take_census(grid_.block(strip, y), 0).liquid & ~carried;
}

MaterialId StillPools::find_filling(Tile tile) const {
  const int top = tile.band * chunk_size;
  const Site first = grid_.block(tile.strip, top);
  if (top + chunk_size > grid_.height || !matter::is_liquid(first.matter())) return empty_id;
  for (int row = 0; row < chunk_size; ++row) {
    if (find_still(tile.strip, top + row) != ~Lanes{0} ||
        kernels_.find_material(first.down(row), first.material()) != ~Lanes{0})
      return empty_id;
  }
  return first.material();
}

void StillPools::review(const ChunkSet& chunks) {
  chunks.for_each_tile(
      [&](int strip, int band) { fillings_[index({strip, band})] = find_filling({strip, band}); });
}

bool StillPools::is_deep(Tile tile) const {
  return filling(tile) != empty_id && std::ranges::all_of(direct_neighbours, [&](const auto& step) {
           return filling({tile.strip + step[0], tile.band + step[1]}) == filling(tile);
         });
}

Lanes StillPools::full_of(MaterialId material, Tile first) const {
  return kernels_.find_bytes(&fillings_[index(first)], material);
}

std::int64_t StillPools::fill(Stretch seed, MaterialId material) {
  std::int64_t cells = 0;
  const auto on_shore = [&](int strip, int y) -> Lanes {
    const Tile tile{strip, y / chunk_size};
    if (filling(tile) == empty_id) {
      const Lanes still = still_in(strip, y);
      return still != 0 ? still & kernels_.find_material(grid_.block(strip, y), material) : 0;
    }
    if (filling(tile) != material || member(strip, y) != 0) return 0;
    if (!is_deep(tile)) return ~Lanes{0};
    entries_.push_back(tile);
    return 0;
  };
  const auto count_shore = [&](const Stretch& found) {
    cells += count_of(found.lanes);
    return false;
  };
  const auto in_depths = [&](int word, int band) {
    const int first = word * strip_width;
    Lanes deep = full_of(material, {first, band}) & bit_range(0, grid_.strips - first);
    for (const auto& [dx, dy] : direct_neighbours)
      deep &= full_of(material, {first + dx, band + dy});
    return deep;
  };

  depths_.start();
  shore_.fill(seed, on_shore, count_shore);
  while (!entries_.empty()) {
    const Tile entry = entries_.back();
    entries_.pop_back();
    const std::size_t known = depths_.region().size();
    depths_.go_on({entry.strip >> 6, entry.band, bit(entry.strip & 63)}, in_depths,
                  [](const Stretch&) { return false; });
    // The shores of islands are joined to the rest only through the depths.
    for (const auto& [word, band, strips] : depths_.region().subspan(known)) {
      cells += std::int64_t{count_of(strips)} * tile_cells;
      for (const auto& [dx, dy] : direct_neighbours) {
        const Lanes inner =
            dy != 0 ? depths_.member(word, band + dy) : (dx < 0 ? strips << 1 : strips >> 1);
        for (const int strip : SetBits(strips & ~inner)) {
          shore_.go_on({(word * strip_width) + strip + dx, (band + dy) * chunk_size, 1}, on_shore,
                       count_shore);
        }
      }
    }
  }
  return cells;
}

bool StillPools::is_one_basin(MaterialId material, const ChunkSet& bridges) {
  std::vector<Tile> rim;
  for (const Stretch& stretch : shore()) {
    const Tile tile{stretch.strip, stretch.y / chunk_size};
    if (stretch.y % chunk_size == 0 && filling(tile) == material) rim.push_back(tile);
  }
  if (rim.empty()) return true;
  const auto room = [&](int word, int band) {
    const int first = word * strip_width;
    const Lanes inside = bit_range(0, grid_.strips - first);
    Lanes tiles = full_of(material, {first, band}) & inside;
    for (const int strip : SetBits(inside & ~tiles))
      tiles |= Lanes{bridges.has_tile(first + strip, band)} << strip;
    return tiles;
  };
  // The order of the shore depends on what was awake, so every part is tried.
  basin_.forget();
  for (const Tile seed : rim) {
    if (has_bit(basin_.seen(seed.strip >> 6, seed.band), seed.strip & 63)) continue;
    basin_.fill({seed.strip >> 6, seed.band, bit(seed.strip & 63)}, room,
                [](const Stretch&) { return false; });
    if (std::ranges::count_if(rim, [&](Tile tile) {
          return !has_bit(basin_.member(tile.strip >> 6, tile.band), tile.strip & 63);
        }) < least_basin_tiles)
      return true;
  }
  return false;
}

void StillPools::forget() {
  shore_.forget();
  depths_.forget();
  recent_ = {};
}

}  // namespace alluvium::sand
