// All bodies are lifted out of the world before any is set down, since one may be going where
// another was.

#include "sand/mechanics/mover.hpp"

#include <tuple>
#include <utility>

#include "sand/tick/heat_grid.hpp"

namespace alluvium::sand {
namespace {

/// With fewer cells in other solids, a body is not nudged.
constexpr int least_overlap = 3;

void for_each_chunk_row(const Grid& grid, Rect rect, const auto& visit) {
  rect = inside(grid, rect);
  if (rect.empty()) return;
  for (int band = rect.y / chunk_size; band * chunk_size < rect.y + rect.height; ++band) {
    for_each_block({rect.x, band, rect.width, 1}, visit);
  }
}

}  // namespace

void Mover::Footprint::mark() {
  Bounder bounder;
  for (const Point place : places) bounder.add(place);
  bounds = bounder.rect();
  const int left = (bounds.x >> 6) * strip_width;
  mask.reset({left, bounds.y, bounds.x + bounds.width - left, bounds.height});
  mask.set(places);
}

/// A body that is nearly upright is shown so, or its straight faces would each have a step.
Pose Mover::shown_pose(const Body& body) {
  constexpr double unseen = 0.4;
  const auto [cosine, sine] = body.pose.heading;
  if (std::min(std::abs(cosine), std::abs(sine)) * body.radius > unseen || body.radius < 1)
    return body.pose;
  return {body.pose.place, std::abs(cosine) > std::abs(sine) ? Vec{cosine < 0 ? -1.0 : 1.0, 0}
                                                             : Vec{0, sine < 0 ? -1.0 : 1.0}};
}

bool Mover::is_blocked(Point place) const {
  return matter::is_solid(grid_.matter_at(place.x, std::clamp(place.y, -1, grid_.height))) ||
         fleet_.has_place(place);
}

Occupancy Mover::occupancy_at(int x, int y) const {
  if (!grid_.contains(x, y)) return {.solid = grid_.open ? 0 : ~Lanes{0}, .empty = ~Lanes{0}};
  Occupancy held = kernels_.find_occupancy(grid_.block(x >> 6, y));
  held.solid |= fleet_.owned(x >> 6, y);
  return held;
}

void Mover::plan(Move& move) const {
  const Body& body = fleet_[move.id];
  move.frame = Frame::of(shown_pose(body), body.centre);
  const std::vector<Point>& cells = body.figure->cells;
  const auto has_moved = [&](Point cell) {
    return move.frame.to_world(cell) != body.frame.to_world(cell) - body.frame.nudge;
  };
  move.is_needed = std::ranges::any_of(cells, has_moved) ||
                   std::ranges::any_of(body.strays, [&](const Stray& stray) {
                     return !is_blocked(body.frame.to_world(stray.cell));
                   });
  if (!move.is_needed) return;
  move.pool = displacer_.pool_around(body);
  body.list_places(move.from.places);
  move.from.mark();
  move.frame.to_world(cells, move.to.places);
  move.to.mark();
  move.thrust.clear();
  find_thrust(move);
}

void Mover::take_cells(const Tick& tick, Move& move) const {
  const std::vector<Point>& places = move.from.places;
  move.cells.resize(places.size());
  std::ranges::transform(places, move.cells.begin(), [grid = grid_](Point place) {
    return Lifted::take(grid.site(place.x, place.y));
  });
  move.is_lively = std::ranges::any_of(move.cells, &Lifted::is_lively);
  bool is_warm = false;
  for (const Rect rect : {move.from.bounds, grown(move.to.bounds, 1)}) {
    for_each_chunk_row(grid_, rect, [&](int strip, int band, Lanes) {
      is_warm |= tick.warm.has_tile(strip, band);
    });
  }
  move.heats.clear();
  for (const Point place : is_warm ? places : std::span<const Point>())
    move.heats.push_back(std::exchange(*tick.heat.at(place.x, place.y), 0));
}

/// Two faces that touch may be rounded into the same row.
void Mover::choose_nudge(const Tick& tick, Move& move) const {
  const auto overlap_at = [&](Point nudge) {
    int overlap = 0;
    move.to.for_each_block([&](int x, int y, Lanes lanes) {
      Lanes solid = occupancy_at(x, y + nudge.y).solid;
      if (nudge.x > 0) solid = (solid >> 1) | (Lanes{is_blocked({x + strip_width, y})} << 63);
      if (nudge.x < 0) solid = (solid << 1) | Lanes{is_blocked({x - 1, y})};
      if ((lanes & solid) != 0) overlap += count_of(lanes & solid);
    });
    return overlap;
  };
  int least = overlap_at({});
  if (least < least_overlap) return;
  // Never deeper into a fixed solid, or a thin body might come out beyond it.
  const Body& body = fleet_[move.id];
  Vec away;
  for (const Point cell : body.figure->rim) {
    const Point place = move.frame.to_world(cell);
    if (is_blocked(place) && !fleet_.has_place(place))
      away = away + body.pose.place + body.arm_to(to_vec(cell)) - to_vec(place);
  }
  const int way = tick.row_coin(move.id, 3) ? 1 : -1;
  for (const Point nudge : {Point{0, -1}, Point{way, 0}, Point{-way, 0}, Point{0, 1}}) {
    if (dot(to_vec(nudge), away) < 0) continue;
    const int overlap = overlap_at(nudge) + 1;
    if (overlap < least) std::tie(least, move.frame.nudge) = std::pair(overlap, nudge);
  }
  if (move.frame.nudge == Point()) return;
  for (Point& place : move.to.places) place = place + move.frame.nudge;
  move.to.mark();
}

/// Takes up what a wall of the body has passed over, and would else be on its other side.
void Mover::sweep(const Tick& tick, const Move& move, int shove) {
  const Body& body = fleet_[move.id];
  const Figure& figure = *body.figure;
  if (!figure.divides && 2 * body.speed() < std::min(figure.box.width, figure.box.height)) return;
  Bounder bounder;
  for (const Footprint* footprint : {&move.from, &move.to}) bounder.add(footprint->bounds);
  const Rect rect = inside(grid_, grown(bounder.rect(), 1));
  for_each_block(rect, [&](int strip, int y, Lanes lanes) {
    const Occupancy held = occupancy_at(strip * strip_width, y);
    for (const int lane : SetBits(lanes & ~held.solid & ~held.empty)) {
      const Point place{(strip * strip_width) + lane, y};
      if (lies_between(body.frame.to_body(place), move.frame.to_body(place),
                       [&](Point cell) { return figure.has(cell); })) {
        displacer_.take_up(tick, place, shove);
        displacer_.add_hole(place, shove);
        tick.stirred.mark_cell(place.x, place.y);
      }
    }
  });
}

/// Clears the places that the body is to have, and makes them its own.
void Mover::claim(const Tick& tick, Move& move, int shove) {
  move.is_clipped = false;
  move.to.for_each_block([&](int x, int y, Lanes& lanes) {
    const Occupancy held = occupancy_at(x, y);
    const Lanes free = ~held.solid & (grid_.contains(x, y) ? grid_.lanes_inside(x >> 6) : 0);
    move.is_clipped |= (lanes & ~free) != 0;
    lanes &= free;
    if (lanes == 0) return;
    for (const int lane : SetBits(lanes & ~held.empty))
      displacer_.take_up(tick, {x + lane, y}, shove);
    fleet_.owned_word(x >> 6, y) |= lanes;
  });
}

void Mover::put(const Tick& tick, const Move& move, int first, int end) const {
  const Grid grid = grid_;
  const std::span<const Point> places = move.to.places;
  const std::span<const Lifted> cells = move.cells;
  for (int i = first; i < end; ++i) {
    const Lifted cell = cells[i];
    cell.put(grid.site(places[i].x, places[i].y));
  }
  for (const Point place : places.subspan(first, end - first)) fleet_.name_owner(place, move.id);
  for (int i = first; i < end && !move.heats.empty(); ++i) {
    std::int16_t& heat = *tick.heat.at(places[i].x, places[i].y);
    if (std::exchange(heat, move.heats[i]) != move.heats[i] && heat != 0)
      tick.warm.mark_cell(places[i].x, places[i].y);
  }
}

void Mover::put_cells(const Tick& tick, Move& move) const {
  move.blocked.clear();
  const std::span<const Point> places = move.to.places;
  for (int i = 0; move.is_clipped && i < std::ssize(places); ++i) {
    if (!move.to.mask.has(places[i])) move.blocked.push_back(i);
  }
  int first = 0;
  for (const int blocked : move.blocked)
    put(tick, move, std::exchange(first, blocked + 1), blocked);
  put(tick, move, first, static_cast<int>(places.size()));
}

/// The nearest place beside the body; or else beside those that it touches; or, if they are shut
/// in, the nearest of all. There is one, since as many cells were lifted as are set down.
Point Mover::find_room(const Tick& tick, const Move& move, Point wanted) {
  const Grid& grid = grid_;
  wanted = {std::clamp(wanted.x, 0, grid.width - 1), std::clamp(wanted.y, 0, grid.height - 1)};
  const int way = tick.row_coin(move.id, 4) ? 1 : -1;
  for (int round = 0;; ++round) {
    searched_.clear();
    searched_.add(wanted);
    queue_.assign(1, wanted);
    for (std::size_t i = 0; i < queue_.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
      const Point place = queue_[i];
      if (!is_blocked(place)) return place;
      for (const Point step : {Point{0, -1}, Point{way, 0}, Point{-way, 0}, Point{0, 1}}) {
        const Point near = place + step;
        if (!grid.contains(near.x, near.y) || searched_.has(near)) continue;
        const bool is_open = !is_blocked(near);
        if ((round == 0 && fleet_.owner(near) != move.id &&
             (!is_open || fleet_.owner(place) != move.id)) ||
            (round == 1 && !is_open && !fleet_.has_place(near)))
          continue;
        searched_.add(near);
        queue_.push_back(near);
      }
    }
  }
}

/// What is neither placed nor blocked has left an open world.
void Mover::put_strays(const Tick& tick, Move& move, int shove) {
  Body& body = fleet_[move.id];
  body.strays.clear();
  Bounder bounder;
  bounder.add(move.to.bounds);
  for (const int i : move.blocked) {
    Point& place = move.to.places[i];
    if (!is_blocked(place)) {
      --cells_.ledger[move.cells[i].material()];
      body.lost.push_back(body.figure->cells[i]);
      body.is_stale = true;
      continue;
    }
    place = find_room(tick, move,
                      cell_at(body.pose.place + body.arm_to(to_vec(body.figure->cells[i]))));
    if (grid_.site(place.x, place.y).matter() != 0) displacer_.take_up(tick, place, shove);
    fleet_.own(place, move.id);
    put(tick, move, i, i + 1);
    body.strays.push_back({body.figure->cells[i], place});
    bounder.add(place);
  }
  body.frame = move.frame;
  fleet_.outline(body, bounder.rect());
  for (const Point place : body.caulk) displacer_.clear_seam(tick, place, shove);
  for_each_chunk_row(grid_, body.bounds, [&](int strip, int band, Lanes lanes) {
    tick.stirred.mark(strip, band, lanes);
    tick.notes.at(strip, band) |= TileNotes::solid | (move.is_lively ? TileNotes::lively : 0);
  });
}

void Mover::run(const Tick& tick, Crew& crew, std::span<const BodyId> awake) {
  if (moves_.size() < awake.size()) moves_.resize(awake.size());
  const auto count = static_cast<int>(awake.size());
  crew.share_items(count, count, [&](int index, Worker&) {
    moves_[index].id = awake[index];
    plan(moves_[index]);
  });
  order_.clear();
  for (Move& move : std::span(moves_).first(count)) {
    if (move.is_needed) order_.push_back(&move);
  }
  // From the bottom up, so that a body is nudged out of what it stands on.
  std::ranges::stable_sort(order_, {},
                           [&](const Move* move) { return -fleet_[move->id].pose.place.y; });
  hold_pistons();
  const auto moving = static_cast<int>(order_.size());
  if (moving == 0) return;

  crew.share_items(moving, moving, [&](int index, Worker&) { take_cells(tick, *order_[index]); });
  for (Move* const move : order_) {
    move->from.for_each_block([&](int x, int y, Lanes lanes) {
      fleet_.owned_word(x >> 6, y) &= ~lanes;
      tick.stirred.mark(x >> 6, y / chunk_size, lanes);
    });
  }
  for (Move* const move : order_) {
    choose_nudge(tick, *move);
    const int shove = displacer_.add_shove(fleet_[move->id], move->pool, move->frame);
    sweep(tick, *move, shove);
    claim(tick, *move, shove);
  }
  crew.share_items(moving, moving, [&](int index, Worker&) { put_cells(tick, *order_[index]); });
  for (int shove = 0; shove < moving; ++shove) put_strays(tick, *order_[shove], shove);
  for (int shove = 0; shove < moving; ++shove) {
    order_[shove]->from.for_each_block([&](int x, int y, Lanes lanes) {
      for (const int lane : SetBits(lanes & ~fleet_.owned(x >> 6, y)))
        displacer_.add_hole({x + lane, y}, shove);
    });
  }
  displacer_.finish(tick, crew);
}

}  // namespace alluvium::sand
