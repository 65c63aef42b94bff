#include "sand/cells/cells.hpp"

#include <algorithm>

namespace alluvium::sand {

Cells::Cells(const WorldDef& def)
    : storage_(def.width, def.height, def.edges),
      rules(*def.materials),
      notes(grid()),
      stirred(def.width, def.height) {}

void Cells::wake(int strip, int y, Lanes lanes) {
  stirred.mark(strip, y / chunk_size, lanes);
  const Site block = grid().block(strip, y);
  for (const int lane : SetBits(lanes))
    notes.at(strip, y / chunk_size) |= TileNotes::of(block.right(lane).matter());
}

std::size_t Cells::bytes() const { return storage_.bytes() + notes.bytes() + stirred.bytes(); }

void Cells::read(int strip, int y, PlaneRow<Plane> row) const {
  // Copies of the row, which cannot overlap the planes, let the compiler use vectors.
  std::array<std::uint8_t, hot::bytes> hot_row;
  std::array<std::uint8_t, cold::bytes> cold_row;
  const Site block = grid().block(strip, y);
  std::copy_n(block.hot, hot::bytes, hot_row.begin());
  std::copy_n(block.cold, cold::bytes, cold_row.begin());
  const Site copy{hot_row.data(), cold_row.data()};
  for (const int lane : SetBits(~grid().lanes_inside(strip))) copy.right(lane).clear();
  for (int lane = 0; lane < strip_width; ++lane) set_cell(row, lane, pack(copy.right(lane), 0));
}

void Cells::write(int strip, int y, Lanes lanes, PlaneRow<const Plane> row) {
  const Site block = grid().block(strip, y);
  for (const int lane : SetBits(lanes)) {
    const PackedCell cell = cell_in(row, lane);
    const Site site = block.right(lane);
    if (site.material() != cell.material) {
      --ledger[site.material()];
      ++ledger[cell.material];
    }
    if ((site.material() | cell.material) != empty_id) unpack(rules, cell, site);
  }
  wake(strip, y, lanes);
}

void Cells::hash(int strip, int y, std::span<std::uint64_t> words) const {
  const Site block = grid().block(strip, y);
  for (int lane = 0; lane < std::ssize(words); ++lane) {
    const PackedCell cell = pack(block.right(lane), 0);
    if (cell.material == empty_id) continue;
    for (const std::uint8_t byte :
         {cell.material, cell.state, cell.life, static_cast<std::uint8_t>(cell.vx), cell.flags})
      words[lane] = std::rotl(words[lane], 8) ^ byte;
    words[lane] |= bit(63);
  }
}

}  // namespace alluvium::sand
