#include "sand/circuits/circuits.hpp"

#include <algorithm>
#include <set>

#include "core/hash.hpp"
#include "sand/circuits/current.hpp"

namespace alluvium::sand {
namespace {

bool is_touched(const Tick& tick, const Fleet& fleet, Point sensor) {
  return std::ranges::any_of(sides, [&](Point step) {
    const Point place = sensor + step;
    const BodyId body = fleet.owner(place);
    return tick.rules.mobile().contains(tick.grid.material_at(place.x, place.y)) ||
           (body != 0 && body != fleet.owner(sensor));
  });
}

const Traits& traits_at(const Tick& tick, Point cell) {
  return tick.rules[tick.grid.material_at(cell.x, cell.y)];
}

/// Calls `visit(x, y)` for each place of those chunks.
template <class Visit>
void for_each_place(const Grid& grid, const ChunkSet& chunks, const Visit& visit) {
  chunks.for_each_tile([&](int strip, int band) {
    for (int left = strip * strip_width; left < (strip + 1) * strip_width; left += chunk_size) {
      for (int y = band * chunk_size;
           chunks.has_chunk(left / chunk_size, band) && y < grid.band_end(band); ++y) {
        for (int x = left; x < std::min(left + chunk_size, grid.width); ++x) visit(x, y);
      }
    }
  });
}

}  // namespace

bool Circuits::is_near_charge(const Grid& grid, int strip, int band) const {
  for (int row = std::max(band - 1, 0); row <= std::min(band + 1, grid.bands - 1); ++row) {
    for (int column = std::max(strip - 1, 0); column <= std::min(strip + 1, grid.strips - 1);
         ++column) {
      if (charges.marked.has_tile(column, row)) return true;
    }
  }
  return false;
}

void Circuits::survey(const Tick& tick, const Kernels& kernels, const Fleet& fleet, int strip,
                      int band) {
  Hasher hasher;
  std::vector<Point> powered;
  bool has_any = false;
  for (int y = band * chunk_size; y < tick.grid.band_end(band); ++y) {
    const Site block = tick.grid.block(strip, y);
    const Lanes electric = kernels.find_members(block, tick.rules.electric());
    hasher.add(electric);
    has_any |= electric != 0;
    if (electric == 0) continue;
    // Which liquid or powder conducts is all one.
    const Dampness loose = kernels.find_dampness(block);
    hasher.add(electric & loose.liquid);
    for (const int lane : SetBits(electric & ~loose.liquid)) {
      const Point cell{(strip * strip_width) + lane, y};
      const Site site = block.right(lane);
      const bool is_powered =
          tick.rules.powered().set.contains(site.material()) &&
          (traits_at(tick, cell).electric != Electric::sensor || is_touched(tick, fleet, cell));
      hasher.add((8U * site.material()) + (2U * static_cast<unsigned>(tick.rules.facing_of(site))) +
                 unsigned{is_powered});
      if (is_powered) powered.push_back(cell);
    }
  }
  if (!has_any && !charges.marked.has_tile(strip, band) && !boards_.contains({band, strip})) return;
  Board& board = boards_[{band, strip}];
  if (std::exchange(board.signature, hasher.value()) == hasher.value()) return;
  is_stale_ |= !powered.empty() || !board.powered.empty() || is_near_charge(tick.grid, strip, band);
  board.powered = std::move(powered);
}

void Circuits::list_parts(const Tick& tick) {
  sources_.clear();
  gates_.clear();
  motors_.clear();
  std::set<std::pair<int, int>> listed;
  for (const auto& [tile, board] : boards_) {
    for (const Point cell : board.powered) {
      const Electric part = traits_at(tick, cell).electric;
      if (!is_gate(part)) (part == Electric::motor ? motors_ : sources_).push_back(cell);
      if (!is_gate(part) || !listed.emplace(cell.x, cell.y).second) continue;
      gates_.push_back({cell, cell});
      for (std::size_t i = gates_.size() - 1; i < gates_.size(); ++i) {
        for (const Point step : sides) {
          const Point next = gates_[i].cell + step;
          if (is_same_part(tick, cell, next) && listed.emplace(next.x, next.y).second)
            gates_.push_back({next, cell});
        }
      }
    }
  }
}

void Circuits::recharge(const Tick& tick) {
  std::vector<std::uint8_t> before;
  std::swap(was_marked_, charges.marked);
  charges.marked.clear();
  for_each_place(tick.grid, was_marked_, [&](int x, int y) {
    const std::uint8_t had = before.emplace_back(charges.at(x, y));
    if (had != 0) charges.clear(x, y);
    if (had != 0 && is_gate(traits_at(tick, {x, y}).electric))
      charges.set(x, y, had & ~Charges::fed);
  });

  Current current(tick, charges);
  for (const Point cell : sources_) {
    if (!charges.is_charged(cell.x, cell.y)) current.spread_from(cell);
  }
  for (const Gate& gate : gates_) {
    if (charges.is_charged(gate.cell.x, gate.cell.y)) current.spread_from(gate.cell);
  }

  auto had = before.begin();
  for_each_place(tick.grid, was_marked_, [&](int x, int y) {
    if (*had++ != charges.at(x, y)) tick.stirred.mark_cell(x, y);
  });
  charges.marked.for_each_tile([&](int strip, int band) {
    for (int column = strip * strip_width / chunk_size;
         column * chunk_size < (strip + 1) * strip_width; ++column) {
      if (charges.marked.has_chunk(column, band) && !was_marked_.has_chunk(column, band))
        tick.stirred.mark_cell(column * chunk_size, band * chunk_size);
    }
  });
}

/// A gate that has begun to change goes through with it, so no pulse is too short for a delay. One
/// that has only just changed may miss a tick, or the two halves of a latch would flicker in step.
void Circuits::switch_gates(const Tick& tick) {
  for (const auto& [cell, first] : gates_) {
    const Traits& traits = traits_at(tick, cell);
    const int had = charges.at(cell.x, cell.y);
    const bool is_wanted = ((had & Charges::fed) != 0) == (traits.electric == Electric::delay);
    const bool misses = (had & Charges::fresh) != 0 && traits.lag == 1 &&
                        (tick.dice.fork(Purpose::gates).at(first.x, first.y) & 1) != 0;
    int count = had & Charges::count;
    if (count > 0 || (is_wanted != ((had & Charges::charged) != 0) && !misses)) ++count;
    int now = (had & (Charges::charged | Charges::fed)) | count;
    if (count >= traits.lag) {
      now = ((had & (Charges::charged | Charges::fed)) ^ Charges::charged) | Charges::fresh;
      is_stale_ = true;
    }
    if (now == had) continue;
    charges.set(cell.x, cell.y, now);
    tick.stirred.mark_cell(cell.x, cell.y);
  }
}

void Circuits::run(const Tick& tick, const Kernels& kernels, const Fleet& fleet, bool has_power) {
  if (has_power) {
    tick.awake.for_each_tile(
        [&](int strip, int band) { survey(tick, kernels, fleet, strip, band); });
  } else if (!boards_.empty()) {
    boards_.clear();
    is_stale_ = true;
  }
  if (std::exchange(is_stale_, false)) {
    list_parts(tick);
    recharge(tick);
  }
  switch_gates(tick);
}

void Circuits::read(int strip, int y, PlaneRow<Plane> row) const {
  if (!charges.marked.has_tile(strip, y / chunk_size)) return;
  for (int lane = 0; lane < strip_width; ++lane)
    row.at(0, lane) = charges.at((strip * strip_width) + lane, y);
}

void Circuits::write(int strip, int y, Lanes lanes, PlaneRow<const Plane> row) {
  for (const int lane : SetBits(lanes)) {
    const int x = (strip * strip_width) + lane;
    is_stale_ |= charges.at(x, y) != row.at(0, lane);
    charges.set(x, y, row.at(0, lane));
  }
}

void Circuits::hash(int strip, int y, std::span<std::uint64_t> words) const {
  if (!charges.marked.has_tile(strip, y / chunk_size)) return;
  for (int lane = 0; lane < std::ssize(words); ++lane) {
    if (const std::uint8_t byte = charges.at((strip * strip_width) + lane, y); byte != 0)
      words[lane] = mix(words[lane] + (std::uint64_t{byte} << 8));
  }
}

}  // namespace alluvium::sand
