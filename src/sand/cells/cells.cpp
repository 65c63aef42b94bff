#include "sand/cells/cells.hpp"

#include <algorithm>

namespace alluvium::sand {
namespace {

/// Calls `visit(first, count)` for each run of equal bytes.
void for_each_run(std::span<const std::uint8_t> bytes, const auto& visit) {
  const auto size = static_cast<int>(bytes.size());
  if (is_uniform(bytes)) return visit(0, size);
  for (int first = 0, end = 1; first < size; first = end++) {
    while (end < size && bytes[end] == bytes[first]) ++end;
    visit(first, end - first);
  }
}

}  // namespace

Cells::Cells(const WorldDef& def)
    : storage_(def.width, def.height, def.edges),
      rules(*def.materials),
      notes(grid()),
      stirred(def.width, def.height) {
  chronicle.learn(*def.materials);
}

void Cells::wake(int strip, int y, Lanes lanes) {
  stirred.mark(strip, y / chunk_size, lanes);
  const Site block = grid().block(strip, y);
  std::uint8_t seen = 0;
  for (const int lane : SetBits(lanes)) seen |= TileNotes::of(block.right(lane).matter());
  notes.at(strip, y / chunk_size) |= seen;
}

void Cells::stir(Rect rect) {
  for_each_block(inside(grid(), rect), [&](int strip, int y, Lanes lanes) {
    stirred.mark(strip, y / chunk_size, lanes);
  });
}

bool Cells::lend_wall(int x, int y) {
  const Site site = grid().site(x, y);
  if (site.matter() != 0) return false;
  site.material() = wall_id;
  site.matter() = matter::solid;
  ++ledger[wall_id];
  return true;
}

void Cells::take_back_wall(int x, int y) {
  const Site site = grid().site(x, y);
  if (site.material() != wall_id) return;
  site.clear();
  --ledger[wall_id];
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

/// As `unpack`, for cells with no speed whose `life` is 0 or a tint. Those are most of any world.
bool Cells::write_still_run(Site first, int count, PlaneRow<const Plane> row) {
  const auto from = [&](int plane) { return &row.at(plane, 0); };
  const MaterialId material = *from(0);
  const Traits& traits = rules[material];
  std::uint8_t speeds = 0;
  std::uint8_t lives = 0;
  std::uint8_t old_flags = 0;
  for (int i = 0; i < count; ++i) {
    speeds |= static_cast<std::uint8_t>((from(1)[i] & state::speed) | from(3)[i]);
    lives |= from(2)[i];
    old_flags |= first.right(i).matter();
  }
  if (speeds != 0 || (lives != 0 && !rules.takes_tint(material))) return false;

  for_each_run({&first.material(), static_cast<std::size_t>(count)},
               [&](int at, int length) { ledger[first.right(at).material()] -= length; });
  ledger[material] += count;
  const std::uint8_t leans = traits.can_lean() ? matter::leaning : 0;
  const std::uint8_t shades = material != empty_id ? state::shade : 0;
  const auto code = static_cast<std::uint8_t>(traits.matter & ~leans);
  std::array<std::uint8_t, strip_width> codes;
  std::array<std::uint8_t, strip_width> states;
  const std::uint8_t* const given_states = from(1);
  const std::uint8_t* const given_lives = from(2);
  const std::uint8_t* const given_flags = from(4);
  for (int i = 0; i < count; ++i) {
    codes[i] = static_cast<std::uint8_t>(code | (given_flags[i] & leans) |
                                         (given_lives[i] != 0 ? matter::lively : 0));
    states[i] = given_states[i] & shades;
  }
  // An unchanged zero is not written, so that empty parts of a huge world take no memory.
  if ((old_flags | material) == 0) return true;
  std::fill_n(&first.material(), count, material);
  std::copy_n(codes.begin(), count, &first.matter());
  std::copy_n(states.begin(), count, &first.state());
  std::fill_n(&first.pace(), count, traits.pace);
  if (lives != 0 || (old_flags & (matter::lively | matter::tossed)) != 0) {
    std::copy_n(given_lives, count, &first.life());
    std::fill_n(first.cold + cold::vx, count, 0);
  }
  return true;
}

void Cells::write(int strip, int y, Lanes lanes, PlaneRow<const Plane> row) {
  const int first = std::countr_zero(lanes);
  const auto count = static_cast<std::size_t>(count_of(lanes));
  std::uint8_t& note = notes.at(strip, y / chunk_size);
  for_each_run({&row.at(0, first), count}, [&](int at, int length) {
    const Site start = grid().block(strip, y).right(first + at);
    const PlaneRow<const Plane> run{row.planes, row.start + first + at};
    const MaterialId material = run.at(0, 0);
    note |= TileNotes::of(rules[material].matter);
    if (write_still_run(start, length, run)) return;
    for (int i = 0; i < length; ++i) {
      const Site site = start.right(i);
      --ledger[site.material()];
      if ((site.material() | material) != empty_id) unpack(rules, cell_in(run, i), site);
    }
    ledger[material] += length;
  });
  stirred.mark(strip, y / chunk_size, lanes);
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
