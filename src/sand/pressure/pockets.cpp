// Why sleeping changes nothing here: finding a pocket that has not changed leaves it as it is.

#include "sand/pressure/pockets.hpp"

#include <cmath>
#include <utility>

#include "sand/field/node_bytes.hpp"

namespace alluvium::sand {
namespace {

constexpr float least_pocket_pressure = -0.99F * atmosphere;
constexpr float greatest_pocket_pressure = 1000 * atmosphere;
/// Cells. Anything larger is as good as the open air.
constexpr int largest_pocket = 1 << 20;
/// In anything larger, new gas is not counted: a fire in the open would have to search too far.
constexpr int largest_boiler = 1 << 16;

std::int32_t fixed_pressure(float pressure) {
  return static_cast<std::int32_t>(
      std::lround(Pockets::pressure_scale *
                  std::clamp(pressure, least_pocket_pressure, greatest_pocket_pressure)));
}

bool reaches_outside(const Grid& grid, Stretch stretch) {
  if (stretch.y == 0) return true;
  const int last = grid.width - 1 - (stretch.strip * strip_width);
  const Lanes sides = (stretch.strip == 0 ? bit(0) : 0) | bit_range(last, last + 1);
  return grid.open && (stretch.y == grid.height - 1 || (stretch.lanes & sides) != 0);
}

/// Whether nothing that holds air lies between a tile and the top of the world. The notes may fail
/// to show that, which only makes a search longer.
bool is_under_sky(const Tick& tick, const Field& field, int strip, int band) {
  for (; band >= 0; --band) {
    if ((tick.notes.around(strip, band) & (TileNotes::solid | TileNotes::pooled)) != 0 ||
        field.astir.has_tile(strip, band))
      return false;
  }
  return true;
}

NodePatch air_in(const Zone& zone, Spot spot) {
  return zone.cells[spot] & ~patch_of(zone.group_of(spot).liquid, zone.node_of(spot) % group_nodes);
}

/// A dry piece may be part of a thin sheet, and full.
Spot nearest_air(const Zone& zone, Spot spot) {
  if (air_in(zone, spot) != 0) return spot;
  for (const int axis : {1, 0}) {
    for (const bool forward : {false, true}) {
      for (int node = zone.node_of(spot), steps = 0; steps < 3; ++steps) {
        const int next = forward ? zone.next(node, axis) : zone.previous(node, axis);
        if (zone.gate[axis][forward ? next : node] == 0) break;
        node = next;
        if (!zone.is_wet(node) && air_in(zone, node) != 0) return node;
      }
    }
  }
  return spot;
}

}  // namespace

struct Pockets::Record {
  std::int32_t pressure;
  std::uint32_t sealed;
};

Pockets::Pockets(const Grid& grid, const FieldKernels& kernels)
    : grid_(grid),
      nodes_(grid),
      kernels_(kernels),
      pressure_(nodes_.size()),
      sealed_(grid.index(grid.strips, 0)),
      marked_(grid.width, grid.height),
      flood_(grid),
      examined_(marked_) {}

Lanes Pockets::airy(const Field& field, int strip, int y) const {
  const Census census =
      kernels_.take_census(grid_.block(strip, y), field.carried[grid_.index(strip, y)]);
  return ~(census.solid | census.liquid) & grid_.lanes_inside(strip);
}

/// A pocket's tiles all touch each other, so this has all of a pocket if it has any.
void Pockets::gather_tiles(const Tick& tick, const Zone& zone) {
  tiles_.clear();
  examined_.clear();
  const auto add = [&](int strip, int band) {
    if (!grid_.contains(strip * strip_width, band * chunk_size) || !marked_.has_tile(strip, band) ||
        examined_.has_tile(strip, band))
      return;
    examined_.mark(strip, band, 1);
    tiles_.emplace_back(strip, band);
  };
  marked_.for_each_tile([&](int strip, int band) {
    if (tick.awake.has_tile(strip, band) || zone.chunks.has_tile(strip, band)) add(strip, band);
  });
  for (std::size_t i = 0; i < tiles_.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
    const auto [strip, band] = tiles_[i];
    for (const auto& [dx, dy] : direct_neighbours) add(strip + dx, band + dy);
  }
}

void Pockets::unmark(const Tick& tick, Stretch stretch) {
  Lanes& sealed = sealed_[grid_.index(stretch.strip, stretch.y)];
  if ((sealed & stretch.lanes) == 0) return;
  tick.stirred.mark(stretch.strip, stretch.y / chunk_size, sealed & stretch.lanes);
  sealed &= ~stretch.lanes;
}

void Pockets::measure(Pocket& pocket, Extent& extent) const {
  std::int64_t sum = 0;
  int known = 0;
  int unmarked = 0;
  extent.is_uniform = true;
  for (const auto& [strip, y, lanes] : flood_.region()) {
    const Census census = kernels_.take_census(grid_.block(strip, y), 0);
    pocket.volume += count_of(lanes & census.air);
    pocket.room += count_of(lanes & census.empty);
    const Lanes sealed = lanes & sealed_[grid_.index(strip, y)];
    if (sealed != lanes) unmarked += count_of(lanes & ~sealed);
    if (sealed == 0) continue;
    // A node that two pockets share may have the pressure of either.
    Lanes foreign = 0;
    for (int row = y & ~3; row <= (y | 3) && row < grid_.height; ++row)
      foreign |= sealed_[grid_.index(strip, row)] & ~flood_.member(strip, row);
    const int first = nodes_.index_of_cell(strip * strip_width, y);
    for (const int node : SetBits(nodes_of(sealed) & ~nodes_of(foreign))) {
      const int cells = count_of(static_cast<NodePatch>(sealed >> (node * node_size)) & top_row);
      extent.is_uniform &= known == 0 || pressure_[first + node] == extent.pressure;
      extent.pressure = pressure_[first + node];
      sum += std::int64_t{cells} * extent.pressure;
      known += cells;
    }
  }
  extent.is_uniform &= unmarked == 0;
  // All its nodes may be shared, and it then has no pressure to keep.
  extent.is_blank = known == 0 && unmarked == 0;
  // Cells that a wave or an eraser has just cleared are at the pocket's pressure. Many more are a
  // room of ordinary air that has been opened.
  if (known > 0)
    extent.pressure = static_cast<std::int32_t>(sum / (known + (unmarked > known ? unmarked : 0)));
  pocket.pressure = static_cast<float>(extent.pressure & ~1) / pressure_scale;
}

bool Pockets::find(const Tick& tick, const Field& field, Stretch seed, int largest) {
  int size = 0;
  const bool is_shut = flood_.fill(
      seed, [&](int strip, int y) { return airy(field, strip, y); },
      [&](Stretch found) {
        // Only a fill that has found the open air leaves part of a region for another to meet.
        size += count_of(found.lanes);
        return reaches_outside(grid_, found) || size > largest ||
               (found.y % chunk_size == 0 &&
                is_under_sky(tick, field, found.strip, (found.y / chunk_size) - 1)) ||
               (found.lanes & flood_.seen(found.strip, found.y)) != 0;
      });
  if (!is_shut) {
    if (largest < largest_pocket) return false;
    for (const Stretch& stretch : flood_.region()) unmark(tick, stretch);
    return false;
  }
  Extent extent{stretches_.size(), stretches_.size() + flood_.region().size()};
  measure(all.emplace_back(), extent);
  extents_.push_back(extent);
  stretches_.insert(stretches_.end(), flood_.region().begin(), flood_.region().end());
  return true;
}

void Pockets::explore(const Tick& tick, const Field& field, const Zone& zone, Stretch seed) {
  if (!find(tick, field, seed, largest_pocket)) return;
  const int number = static_cast<int>(all.size()) - 1;
  for (const Stretch& stretch : flood_.region()) {
    const int in_zone = zone.group_at(stretch.strip * strip_width, stretch.y);
    if (in_zone == 0) continue;
    const Group& near = zone.groups[in_zone];
    const int row = stretch.y % node_size;
    const Lanes lanes = stretch.lanes & near.open[row];
    for (const int node : SetBits(nodes_of(lanes) & ~near.divided))
      numbers_[(in_zone * group_nodes) + node] = number;
    for (const int lane : SetBits(lanes & lanes_of(near.divided)))
      numbers_[zone.spot_at(in_zone, lane, row)] = number;
  }
}

void Pockets::forget_all() {
  all.assign(1, {});
  extents_.assign(1, {});
  stretches_.clear();
  if (std::exchange(indexed_, 1) > 1) index_.clear();
  tiles_.clear();
}

void Pockets::add_gas(const Tick& tick, const Field& field, std::span<Puff> puffs,
                      const Check& check) {
  forget_all();
  for (std::size_t first = 0; first < puffs.size(); ++first) {
    const int strip = puffs[first].x / strip_width;
    const Stretch seed{strip, puffs[first].y, bit(puffs[first].x % strip_width)};
    if ((seed.lanes & ~flood_.seen(strip, seed.y) & airy(field, strip, seed.y)) == 0 ||
        !find(tick, field, seed, largest_boiler))
      continue;
    Pocket& pocket = all.back();
    // A bubble would rather push its liquid aside.
    if (pocket.volume < least_springy_pocket) continue;
    std::int64_t amount = 0;
    for (const Puff& puff : puffs.subspan(first))
      amount += is_in_last(puff.x, puff.y) ? puff.amount : 0;
    // Gas that was painted has raised no pressure, so none that goes may leave a vacuum.
    pocket.pressure = std::max(pocket.pressure + (atmosphere * static_cast<float>(amount) /
                                                  static_cast<float>(pocket.volume)),
                               std::min(pocket.pressure, 0.0F));
    if (amount > 0) check(flood_.region(), pocket.pressure);
  }
  end(tick);
}

void Pockets::begin(const Tick& tick, const Field& field, const Zone& zone) {
  forget_all();
  numbers_.assign(zone.end_minor(), 0);
  gather_tiles(tick, zone);
  const auto for_each_marked = [&](const auto& visit) {
    examined_.for_each_tile([&](int strip, int band) {
      for (int y = band * chunk_size; y < grid_.band_end(band); ++y) {
        if (const Lanes& sealed = sealed_[grid_.index(strip, y)]; sealed != 0)
          visit(strip, y, sealed);
      }
    });
  };
  for_each_marked([&](int strip, int y, const Lanes&) {
    unmark(tick, {strip, y, tick.air ? ~airy(field, strip, y) : ~Lanes{0}});
  });
  for_each_marked([&](int strip, int y, const Lanes& sealed) {
    for (Lanes rest = 0; (rest = sealed & ~flood_.seen(strip, y)) != 0;)
      explore(tick, field, zone, {strip, y, rest & (0 - rest)});
  });
}

int Pockets::at(const Tick& tick, const Field& field, const Zone& zone, Spot spot) {
  if (!tick.air) return 0;
  spot = nearest_air(zone, spot);
  const Group& near = zone.group_of(spot);
  const int node = zone.node_of(spot) % group_nodes;
  const NodePatch air = air_in(zone, spot);
  if (air == 0) return 0;
  const int cell = std::countr_zero(air);
  const Stretch seed{near.strip, near.y() + (cell / node_size),
                     bit((node * node_size) + (cell % node_size))};
  if ((flood_.seen(seed.strip, seed.y) & seed.lanes) == 0) explore(tick, field, zone, seed);
  return numbers_[spot];
}

int Pockets::at_cell(const Tick& tick, const Field& field, const Zone& zone, int x, int y) {
  const Stretch seed{x / strip_width, y, bit(x % strip_width)};
  if ((flood_.seen(seed.strip, y) & seed.lanes) == 0) {
    if ((airy(field, seed.strip, y) & seed.lanes) == 0) return 0;
    explore(tick, field, zone, seed);
  }
  for (; indexed_ < all.size(); ++indexed_) {
    for (std::size_t i = extents_[indexed_].first; i < extents_[indexed_].end; ++i) {
      index_.emplace(grid_.index(stretches_[i].strip, stretches_[i].y),
                     std::pair(stretches_[i].lanes, static_cast<int>(indexed_)));
    }
  }
  for (auto [entry, end] = index_.equal_range(grid_.index(seed.strip, y)); entry != end; ++entry) {
    if ((entry->second.first & seed.lanes) != 0) return entry->second.second;
  }
  return 0;
}

void Pockets::end(const Tick& tick) {
  flood_.forget();
  for (const auto& [strip, band] : tiles_) {
    Lanes any = 0;
    for (int y = band * chunk_size; y < grid_.band_end(band); ++y)
      any |= sealed_[grid_.index(strip, y)];
    marked_.unmark(strip, band, ~whole_chunks(any));
  }
  for (std::size_t number = 1; number < all.size(); ++number) {
    const Extent& extent = extents_[number];
    Pocket& pocket = all[number];
    if (pocket.is_springy && pocket.room >= least_springy_pocket) {
      // Or its air would seep away through rounding. Much more than rounding is liquid that has
      // been taken for another pocket's.
      const auto volume = static_cast<float>(pocket.volume);
      const float unforeseen =
          std::clamp(static_cast<float>(pocket.grown) - pocket.expected, -volume / 64, volume / 64);
      pocket.pressure -= (atmosphere + pocket.pressure) * unforeseen / volume;
    }
    const std::int32_t pressure =
        (fixed_pressure(pocket.pressure) & ~1) | (pocket.is_bubble() ? 1 : 0);
    if (extent.is_blank || (extent.is_uniform && pressure == extent.pressure)) continue;
    for (std::size_t i = extent.first; i < extent.end; ++i) {
      const auto& [strip, y, lanes] = stretches_[i];
      sealed_[grid_.index(strip, y)] |= lanes;
      const int first = nodes_.index_of_cell(strip * strip_width, y);
      for (const int node : SetBits(nodes_of(lanes))) pressure_[first + node] = pressure;
      marked_.mark(strip, y / chunk_size, lanes);
      tick.stirred.mark(strip, y / chunk_size, lanes);
    }
  }
}

std::size_t Pockets::bytes() const {
  return pressure_.bytes() + sealed_.bytes() + (2 * marked_.bytes()) + flood_.bytes() +
         std::span(numbers_).size_bytes();
}

Pockets::Record Pockets::record_of(int column, int row) const {
  const NodePatch sealed = read_patch(grid_, &sealed_[0], column, row);
  return {sealed != 0 ? pressure_[nodes_.index(column, row)] : 0, sealed};
}

void Pockets::read_nodes(int strip, int band, std::span<Plane> planes) const {
  if (!marked_.has_tile(strip, band)) return;
  for_each_node(nodes_, strip, band, [&](int place, int column, int row) {
    put_node(planes, place, record_of(column, row));
  });
}

void Pockets::write_nodes(int strip, int band, std::span<const Plane> planes) {
  for_each_node(nodes_, strip, band, [&](int place, int column, int row) {
    const auto record = get_node<Record>(planes, place);
    write_patch(grid_, &sealed_[0], column, row, record.sealed & whole_patch);
    if (record.sealed == 0) return;
    pressure_[nodes_.index(column, row)] =
        std::clamp(record.pressure, fixed_pressure(least_pocket_pressure),
                   fixed_pressure(greatest_pocket_pressure));
    marked_.mark_cell(column * node_size, row * node_size);
  });
}

void Pockets::hash(int strip, int y, std::span<std::uint64_t> words) const {
  if (y % node_size != 0 || !marked_.has_tile(strip, y / chunk_size)) return;
  for (int lane = 0; lane < std::ssize(words); lane += node_size)
    hash_node(words[lane], record_of(((strip * strip_width) + lane) / node_size, y / node_size));
}

}  // namespace alluvium::sand
