// All bodies are lifted out of the world before any is set down, since one may be going where
// another was.

#include "sand/mechanics/mover.hpp"

#include <tuple>
#include <utility>

#include "sand/heat/heat_grid.hpp"

namespace alluvium::sand {
namespace {

/// With fewer cells in other solids, a body is not nudged.
constexpr int least_overlap = 3;

bool is_blocked(const Grid& grid, Point place) {
  return matter::is_solid(grid.matter_at(place.x, std::clamp(place.y, -1, grid.height)));
}

/// Whether the figure lies between two cells. The way has no diagonal steps.
bool lies_between(const Figure& figure, Point from, Point to) {
  const Point way = to - from;
  const Point span{std::abs(way.x), std::abs(way.y)};
  for (Point done; done != span;) {
    if (((2 * done.x) + 1) * span.y < ((2 * done.y) + 1) * span.x) {
      from.x += way.x < 0 ? -1 : 1;
      ++done.x;
    } else {
      from.y += way.y < 0 ? -1 : 1;
      ++done.y;
    }
    if (figure.has(from)) return true;
  }
  return false;
}

void for_each_chunk_row(const Grid& grid, Rect rect, const auto& visit) {
  rect = intersection(rect, {0, 0, grid.width, grid.height});
  if (rect.empty()) return;
  for (int band = rect.y / chunk_size; band * chunk_size < rect.y + rect.height; ++band) {
    for_each_block({rect.x, band, rect.width, 1}, visit);
  }
}

}  // namespace

void Mover::plan(const Tick& tick, Move& move) const {
  const Body& body = fleet_[move.id];
  move.frame = Frame::of(body.pose, body.centre);
  const std::vector<Point>& cells = body.figure->cells;
  const auto has_moved = [&](Point cell) {
    return move.frame.to_world(cell) != body.frame.to_world(cell) - body.frame.nudge;
  };
  move.is_needed = std::ranges::any_of(cells, has_moved) ||
                   std::ranges::any_of(body.strays, [&](const Stray& stray) {
                     return !is_blocked(tick.grid, body.frame.to_world(stray.cell));
                   });
  if (!move.is_needed) return;
  body.list_places(move.from);
  move.to.resize(cells.size());
  std::ranges::transform(cells, move.to.begin(),
                         [frame = move.frame](Point cell) { return frame.to_world(cell); });
  move.cells.resize(cells.size());
  std::ranges::transform(move.from, move.cells.begin(), [grid = tick.grid](Point place) {
    return Lifted::take(grid.site(place.x, place.y));
  });
  bool is_warm = false;
  for_each_chunk_row(tick.grid, body.bounds, [&](int strip, int band, Lanes) {
    is_warm |= tick.warm.has_tile(strip, band);
  });
  move.heats.clear();
  for (const Point place : is_warm ? move.from : std::span<Point>())
    move.heats.push_back(std::exchange(*tick.heat.at(place.x, place.y), 0));
}

void Mover::lift(const Tick& tick, Move& move) {
  for (const Point place : move.from) fleet_.disown(place);
  for_each_chunk_row(tick.grid, fleet_[move.id].bounds, [&](int strip, int band, Lanes lanes) {
    tick.stirred.mark(strip, band, lanes);
  });
}

/// Two faces that touch may be rounded into the same row.
void Mover::choose_nudge(const Tick& tick, Move& move) const {
  const Figure& figure = *fleet_[move.id].figure;
  const auto overlap_at = [&](Point nudge) {
    return std::ranges::count_if(figure.rim, [&](Point cell) {
      return is_blocked(tick.grid, move.frame.to_world(cell) + nudge);
    });
  };
  auto least = overlap_at({});
  if (least < least_overlap) return;
  Point best;
  const int way = tick.row_coin(move.id, 3) ? 1 : -1;
  for (const Point nudge : {Point{0, -1}, Point{way, 0}, Point{-way, 0}, Point{0, 1}}) {
    const auto overlap = overlap_at(nudge) + 1;
    if (overlap < least) std::tie(least, best) = std::pair(overlap, nudge);
  }
  move.frame.nudge = best;
  for (Point& place : move.to) place = place + best;
}

/// Takes up what a wall of the body has passed over, and would else be on its other side.
void Mover::sweep(const Tick& tick, const Move& move, int shove) {
  const Body& body = fleet_[move.id];
  const Figure& figure = *body.figure;
  if (!figure.divides && 2 * body.speed() < std::min(figure.box.width, figure.box.height)) return;
  Bounder bounder;
  bounder.add(body.bounds);
  for (const Point cell : figure.rim) bounder.add(move.frame.to_world(cell));
  const Rect rect =
      intersection(grown(bounder.rect(), 1), {0, 0, tick.grid.width, tick.grid.height});
  for (int y = rect.y; y < rect.y + rect.height; ++y) {
    for (int x = rect.x; x < rect.x + rect.width; ++x) {
      const std::uint8_t code = tick.grid.site(x, y).matter();
      if (code == 0 || matter::is_solid(code)) continue;
      const Point was = body.frame.to_body({x, y});
      if (lies_between(figure, was, move.frame.to_body({x, y})))
        displacer_.take_up(tick, {x, y}, shove);
    }
  }
}

void Mover::put(const Tick& tick, const Move& move, int index, int shove) {
  const Point place = move.to[index];
  const Site site = tick.grid.site(place.x, place.y);
  if (site.matter() != 0) displacer_.take_up(tick, place, shove);
  move.cells[index].put(site);
  fleet_.own(place, move.id);
  std::int16_t& heat = *tick.heat.at(place.x, place.y);
  if (const std::int16_t own = move.heats.empty() ? std::int16_t{0} : move.heats[index];
      heat != own) {
    heat = own;
    tick.warm.mark_cell(place.x, place.y);
  }
}

void Mover::set_down(const Tick& tick, Move& move, int shove) {
  Body& body = fleet_[move.id];
  move.blocked.clear();
  for (int i = 0; i < std::ssize(move.to); ++i) {
    const Point place = move.to[i];
    if (is_blocked(tick.grid, place)) {
      move.blocked.push_back(i);
    } else if (tick.grid.contains(place.x, place.y)) {
      put(tick, move, i, shove);
    } else {
      --cells_.ledger[move.cells[i].material()];
      body.lost.push_back(body.figure->cells[i]);
      body.is_stale = true;
    }
  }
}

/// The nearest place beside the body; or, if it is shut in, the nearest of all. There is one, since
/// as many cells were lifted as are set down.
Point Mover::find_room(const Tick& tick, const Move& move, Point wanted) {
  const Grid& grid = tick.grid;
  wanted = {std::clamp(wanted.x, 0, grid.width - 1), std::clamp(wanted.y, 0, grid.height - 1)};
  const int way = tick.row_coin(move.id, 4) ? 1 : -1;
  for (bool stays_by_body = true;; stays_by_body = false) {
    searched_.clear();
    searched_.add(wanted);
    queue_.assign(1, wanted);
    for (std::size_t i = 0; i < queue_.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
      const Point place = queue_[i];
      if (!is_blocked(grid, place)) return place;
      for (const Point step : {Point{0, -1}, Point{way, 0}, Point{-way, 0}, Point{0, 1}}) {
        const Point near = place + step;
        if (!grid.contains(near.x, near.y) || searched_.has(near)) continue;
        if (stays_by_body && fleet_.owner(near) != move.id &&
            (fleet_.owner(place) != move.id || is_blocked(grid, near)))
          continue;
        searched_.add(near);
        queue_.push_back(near);
      }
    }
  }
}

void Mover::run(const Tick& tick, Crew& crew, std::span<const BodyId> awake) {
  if (moves_.size() < awake.size()) moves_.resize(awake.size());
  const auto count = static_cast<int>(awake.size());
  crew.share_items(count, count, [&](int index, Worker&) {
    moves_[index].id = awake[index];
    plan(tick, moves_[index]);
  });
  order_.clear();
  for (Move& move : std::span(moves_).first(count)) {
    if (!move.is_needed) continue;
    lift(tick, move);
    order_.push_back(&move);
  }
  if (order_.empty()) return;
  // From the bottom up, so that a body is nudged out of what it stands on.
  std::ranges::stable_sort(order_, {},
                           [&](const Move* move) { return -fleet_[move->id].pose.place.y; });

  for (Move* const move : order_) {
    choose_nudge(tick, *move);
    const int shove = displacer_.add_shove(fleet_[move->id], move->frame);
    sweep(tick, *move, shove);
    set_down(tick, *move, shove);
  }
  for (int shove = 0; shove < std::ssize(order_); ++shove) {
    Move& move = *order_[shove];
    Body& body = fleet_[move.id];
    body.strays.clear();
    for (const int i : move.blocked) {
      move.to[i] = find_room(tick, move, move.to[i]);
      put(tick, move, i, shove);
      body.strays.push_back({body.figure->cells[i], move.to[i]});
    }
    body.frame = move.frame;
    fleet_.outline(body, move.to);
    for (const Point place : body.caulk) displacer_.clear_seam(tick, place, shove);
    const bool is_lively = std::ranges::any_of(move.cells, &Lifted::is_lively);
    for_each_chunk_row(tick.grid, body.bounds, [&](int strip, int band, Lanes lanes) {
      tick.stirred.mark(strip, band, lanes);
      tick.notes.at(strip, band) |= TileNotes::solid | (is_lively ? TileNotes::lively : 0);
    });
  }
  for (int shove = 0; shove < std::ssize(order_); ++shove) {
    for (const Point place : order_[shove]->from) {
      if (tick.grid.site(place.x, place.y).matter() == 0) displacer_.add_hole(place, shove);
    }
  }
  displacer_.finish(tick, crew);
}

}  // namespace alluvium::sand
