// The part of `Settler` that finds the lakes.

#include <algorithm>
#include <tuple>
#include <utility>

#include "sand/flow/settler.hpp"

namespace alluvium::sand {
namespace {

/// A lake has so many cells of surface for each that is far from its level, so that it sinks slowly
/// even if all of those leak at the greatest speed.
constexpr int surface_a_leak = static_cast<int>(max_speed / swell_speed);

std::tuple<int, int, Lanes> place_of(const Stretch& stretch) {
  return {stretch.y, stretch.strip, stretch.lanes};
}

/// An opening that is so far from a lake's level is not part of its surface.
constexpr std::int64_t level_margin(std::int64_t density) {
  return density * Settler::waking_head / 2;
}

}  // namespace

void Settler::list_cells(std::vector<Stretch>& cells, const ChunkSet* tiles) const {
  const auto is_wanted = [&](int strip, int band) {
    return tiles == nullptr || tiles->has_tile(strip, band);
  };
  for (const Stretch& stretch : pools_.shore()) {
    if (is_wanted(stretch.strip, stretch.y / chunk_size)) cells.push_back(stretch);
  }
  pools_.for_each_deep([&](Tile tile) {
    if (!is_wanted(tile.strip, tile.band)) return;
    for (int row = 0; row < chunk_size; ++row)
      cells.push_back({tile.strip, (tile.band * chunk_size) + row, ~Lanes{0}});
  });
}

bool Settler::is_met() const {
  const auto is_near = [&](Tile tile) { return fringe_.has_tile(tile.strip, tile.band); };
  return std::ranges::any_of(pools_.shore(), [&](const Stretch& stretch) {
    const Tile tile{stretch.strip, stretch.y / chunk_size};
    return is_near(tile) && pools_.filling(tile) == material_;
  });
}

bool Settler::add_lake(bool leaks) {
  std::int64_t level = 0;
  std::int64_t surface = 0;
  const auto is_open = [&](const Opening& source) {
    return !pockets_.is_sealed(source.x, source.air_row(true));
  };
  for (const Opening& source : sources_) {
    if (!is_open(source)) continue;
    level += source.depth;
    ++surface;
  }
  if (surface == 0 || !is_supported_ || overturning_ >= waking_overturn) return false;
  level /= surface;

  const std::int64_t margin = level_margin(density_);
  std::int64_t strays = 0;
  scratch_.clear();
  const auto add_stray = [&](const Opening& opening) {
    ++strays;
    scratch_.mark_cell(std::clamp(opening.x, 0, grid_.width - 1),
                       std::clamp(opening.y, 0, grid_.height - 1));
  };
  for (const Opening& source : sources_) {
    if (source.true_depth() <= level - margin && !is_at_bubble(source, true)) add_stray(source);
  }
  for (const Opening& sink : sinks_) {
    if (sink.true_depth() >= level + margin && !is_at_bubble(sink, false)) add_stray(sink);
  }
  // Only the field knows how much a neck lets through.
  if (strays * surface_a_leak > surface || !pools_.is_one_basin(material_, fringe_)) return false;

  // A leak is given the tiles beside it, and those beside them are the banks.
  near_.clear();
  if (leaks) {
    near_.add_with_neighbours(scratch_);
    list_cells(woken_, &near_);
    scratch_.clear();
    near_.for_each_tile(
        [&](int strip, int band) { scratch_.mark(strip, band, grid_.lanes_inside(strip)); });
    near_.add_with_neighbours(scratch_);
  }
  near_.add(fringe_);
  Lake& lake = lakes.emplace_back(Lake{.material = material_, .density = density_, .level = level});
  list_cells(lake.banks, &near_);
  return true;
}

/// The lake gets those of the openings that are at its surface.
void Settler::hand_over_surface(Lake& lake) {
  const auto is_apart = [&](const Opening& opening) {
    return opening.air != 0 || std::abs(opening.depth - lake.level) >= level_margin(density_) ||
           !grid_.contains(opening.x, opening.y);
  };
  std::erase_if(sources_, is_apart);
  std::erase_if(sinks_, is_apart);
  lake.sources = std::exchange(sources_, {});
  lake.sinks = std::exchange(sinks_, {});
}

void Settler::forget_lakes() {
  if (lakes.empty()) return;
  sources_ = std::move(lakes.front().sources);  // For their memory.
  sinks_ = std::move(lakes.front().sinks);
  lakes.clear();
}

/// Once all that is to be carried is known.
void Settler::find_banks() {
  find_fringe();
  const auto is_bank = [&](Tile tile) {
    return fringe_.has_tile(tile.strip, tile.band) && !scratch_.has_tile(tile.strip, tile.band);
  };
  for (Lake& lake : lakes) {
    std::erase_if(lake.banks, [&](const Stretch& stretch) {
      return !is_bank({stretch.strip, stretch.y / chunk_size});
    });
    // They were found in an order that depends on what was awake.
    std::ranges::sort(lake.banks, {}, place_of);
  }
  std::erase_if(lakes, [](const Lake& lake) { return lake.banks.empty(); });
  std::ranges::sort(lakes, {}, [](const Lake& lake) { return place_of(lake.banks.front()); });
}

/// Leaves the chunks with carried cells in `scratch_`.
void Settler::find_fringe() {
  field_.find_carrying(scratch_);
  fringe_.clear();
  fringe_.add_with_neighbours(scratch_);
}

/// The field must be told of a lake beside it in every tick.
void Settler::seek_lakes(const Tick& tick) {
  fringe_.for_each_tile([&](int strip, int band) {
    const Stretch seed{strip, band * chunk_size, 1};
    if (pools_.filling({strip, band}) == empty_id || pools_.seen(strip, seed.y) != 0) return;
    if (const std::int64_t cells = fill(tick, seed); cells >= least_lake / 2) examine(tick, cells);
  });
}

}  // namespace alluvium::sand
