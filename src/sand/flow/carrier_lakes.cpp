// The part of `Carrier` that takes cells from the surfaces of lakes, and puts them there.

#include <algorithm>

#include "sand/flow/carrier.hpp"
#include "sand/flow/openings.hpp"
#include "sand/flow/sampling.hpp"

namespace alluvium::sand {

/// Adds so many of its highest sources or, for less than none, of its lowest sinks.
void Carrier::list_surface(const Tick& tick, Lake& lake, int cells, std::vector<Opening>& list) {
  const bool gives = cells > 0;
  std::vector<Opening>& openings = gives ? lake.sources : lake.sinks;
  const int way = tick.row_coin(-1, 2) ? 1 : -1;
  const auto is_sooner = [&](const Opening& a, const Opening& b) {
    return a.turn(gives, way) < b.turn(gives, way);
  };
  for (int wanted = std::abs(cells); wanted > 0 && !openings.empty();) {
    const auto best = std::span(openings).last(std::min<std::size_t>(wanted, openings.size()));
    std::partial_sort(openings.rbegin(), openings.rbegin() + std::ssize(best), openings.rend(),
                      is_sooner);
    for (const Opening& opening : best) {
      const int air = opening.air_row(gives);
      // Air that turns out to be shut in is known for that in the next tick. If all of it is, the
      // field then takes the whole lake.
      if (tick.air && air >= 0 && pockets_.at_cell(tick, field_, zone_, opening.x, air) != 0)
        continue;
      if (gives ? !can_give(tick.grid, field_, opening, lake.material)
                : !can_take(tick.grid, field_, opening))
        continue;
      list.push_back(opening);
      --wanted;
    }
    openings.resize(openings.size() - best.size());
  }
}

/// The lake with the widest rim makes up what the pool's outline has gained or lost. Any other
/// gives what flows out of it.
void Carrier::draw_on_lakes(const Tick& tick, int pool, std::span<Lake> lakes) {
  std::vector<std::pair<Lake*, Lake::Feed>> feeds;
  for (Lake& lake : lakes) {
    const auto feed = std::ranges::find(lake.feeds, pool, &Lake::Feed::pool);
    if (feed != lake.feeds.end()) feeds.emplace_back(&lake, *feed);
  }
  if (feeds.empty()) return;
  std::ranges::stable_sort(feeds, {}, [](const auto& each) { return each.second.width; });

  std::array<std::vector<Opening>, 2> ends;  // Where cells come from, and where they go.
  const auto left_over = accounts_.left_over(pool);
  for (const int side : {0, 1}) {
    for (const Accounts::Place& place : left_over[side]) {
      const Group& group = zone_.groups[place.group];
      ends[side].push_back({.x = group.x() + place.lane, .y = group.y() + place.row});
    }
  }
  const float phase = phase_of(tick.dice.fork(Purpose::accounts).at(0, 2));
  for (auto& [lake, feed] : feeds) {
    const auto cells = static_cast<int>(lake == feeds.back().first
                                            ? std::ssize(ends[1]) - std::ssize(ends[0])
                                            : static_cast<int>(std::floor(feed.cells + phase)));
    list_surface(tick, *lake, cells, ends[cells > 0 ? 0 : 1]);
  }

  for (std::size_t i = 0; i < std::min(ends[0].size(), ends[1].size()); ++i) {
    const Opening& from = ends[0][i];
    const Opening& to = ends[1][i];
    // An earlier cell may have come between.
    if (!matter::is_liquid(tick.grid.site(from.x, from.y).matter()) ||
        tick.grid.matter_at(to.x, to.y - to.cover) != 0)
      continue;
    const MaterialId material = tick.grid.site(from.x, from.y).material();
    shift_cell(tick, from, to);
    if (tick.grid.site(to.x, to.y).uses_cold())
      tick.notes.at(to.x / strip_width, to.y / chunk_size) |= TileNotes::lively;
    pools_.all[pool].shifted = true;
    pools_.all[pool].descent += to.y - from.y;
    for (const int side : {0, 1}) {
      if (i >= left_over[side].size()) continue;
      const Accounts::Place& place = left_over[side][i];
      const Spot spot = zone_.spot_at(place.group, place.lane, place.row);
      pockets_.note_move(side == 0 ? spot : 0, side == 0 ? 0 : spot);
      const auto mark = [&](Rows& rows) {
        rows[place.row] = (rows[place.row] & ~bit(place.lane)) | (side == 1 ? bit(place.lane) : 0);
      };
      mark(zone_.groups[place.group].carried);
      if (Liquid* const liquid = liquid_of_[material]) mark(liquid->now[place.group]);
    }
  }
}

}  // namespace alluvium::sand
