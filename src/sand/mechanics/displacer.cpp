#include "sand/mechanics/displacer.hpp"

#include <tuple>

namespace alluvium::sand {
namespace {

/// Cells. A search that has been through more goes on for the next cell, and does not start again.
constexpr std::size_t short_search = 256;
constexpr std::size_t longest_search = 1 << 18;
/// Nodes. A smaller pool with no surface beside a body is likely a gap in a heap, through which
/// liquid seeps.
constexpr int least_separate_pool = 48;

bool is_grain(std::uint8_t code) { return (code & matter::firm) != 0; }

}  // namespace

int Displacer::add_shove(const Body& body, int pool, const Frame& to) {
  shoves_.push_back({&body, body.frame, to, pool});
  return static_cast<int>(shoves_.size()) - 1;
}

bool Displacer::is_empty(Point place) const { return grid_.site(place.x, place.y).matter() == 0; }

bool Displacer::is_solid(Point place) const {
  return !grid_.contains(place.x, place.y) || seams_.has(place) ||
         matter::is_solid(grid_.site(place.x, place.y).matter());
}

/// Of the liquid that the field carried there before the bodies moved. It is 0 for air and outside
/// the field, and -1 for anything else.
int Displacer::pool_at(Point place) const {
  if (!grid_.contains(place.x, place.y)) return -1;
  const Zone& zone = flow_.zone;
  const int number = zone.group_at(place.x, place.y);
  const Group& group = zone.groups[number];
  const int lane = place.x % strip_width;
  const int row = place.y % node_size;
  if (!has_bit(group.carried[row], lane))
    return number == 0 || has_bit(group.open[row] & ~group.liquid[row], lane) ? 0 : -1;
  const int pool = zone.pool[zone.spot_at(number, lane, row)];
  return pool != 0 ? pool : -1;
}

/// The largest that it touches, unless much of it is in the air. A body with two sides must have
/// just the one.
int Displacer::pool_around(const Body& body) const {
  if (flow_.pools.all.size() < 2) return 0;
  const Figure& figure = *body.figure;
  const auto size = [&](int pool) { return flow_.pools.all[pool].size; };
  int largest = 0;
  int wetness = 0;
  for (const Figure::Edge& edge : figure.outline) {
    const int pool = pool_at(body.frame.to_world(edge.outside()));
    if (pool < 0) continue;
    const bool is_second =
        pool != largest && std::min(size(pool), size(largest)) >= least_true_pool;
    if (figure.divides && (pool == 0 || is_second)) return 0;
    wetness += pool != 0 ? 1 : -3;
    if (size(pool) > size(largest)) largest = pool;
  }
  return wetness > 0 ? largest : 0;
}

/// The pool with which the body trades the liquid there.
int Displacer::pool_for(Point place, const Thrust& shove) const {
  const int pool = pool_at(place);
  const int least = shove.body->figure->divides ? least_true_pool : least_separate_pool;
  if (pool == 0 ||
      (pool > 0 && (flow_.pools.all[pool].size >= least || flow_.pools.all[pool].is_open)))
    return pool;
  return shove.pool != 0 ? shove.pool : std::max(pool, 0);
}

Displacer::Evicted Displacer::evict(const Tick& tick, Point place, int shove, int pool) const {
  const std::int16_t heat = *tick.heat.at(place.x, place.y);
  tick.set_heat(place.x, place.y, 0);
  return {Lifted::take(grid_.site(place.x, place.y)), place, shove, pool, false, heat};
}

/// If the liquid was at the surface. Where the body has been is empty too, so that is seen from the
/// air beside it.
void Displacer::note_splash(const Tick& tick, Point place, const Body& body) const {
  if (body.velocity.along.y < throwing_speed || grid_.matter_at(place.x, place.y - 1) != 0) return;
  const Rect bounds = body.bounds;
  if (grid_.matter_at(bounds.x - 2, place.y - 1) == 0 ||
      grid_.matter_at(bounds.x + bounds.width + 1, place.y - 1) == 0)
    tick.chronicle.note_splash(place.x, place.y, grid_.material_at(place.x, place.y),
                               length(body.velocity.along));
}

void Displacer::take_up(const Tick& tick, Point place, int shove) {
  const bool is_liquid = matter::is_liquid(grid_.site(place.x, place.y).matter());
  if (is_liquid && tick.chronicle.is_kept()) note_splash(tick, place, *shoves_[shove].body);
  evicted_.push_back(evict(tick, place, shove, is_liquid ? pool_for(place, shoves_[shove]) : 0));
  flow_.field.drop(place.x, place.y);
}

void Displacer::clear_seam(const Tick& tick, Point place, int shove) {
  if (is_solid(place)) return;
  if (!is_empty(place)) {
    take_up(tick, place, shove);
    add_hole(place, shove);
  }
  seams_.add(place);
}

/// Bodies may be in the way, since they have just moved; fixed solids may not.
bool Displacer::can_reach(Point from, Point to) const {
  return !is_solid(to) && !lies_between(from, to, [&](Point place) {
    return matter::is_solid(grid_.site(place.x, place.y).matter()) && !fleet_.has_place(place);
  });
}

/// Where the cell would be if it had gone with the body. If it cannot get there, it is squeezed out
/// along the outline.
std::optional<Point> Displacer::target_of(const Evicted& evicted) const {
  const Thrust& shove = shoves_[evicted.shove];
  const Figure& figure = *shove.body->figure;
  const Point own = shove.from.to_body(evicted.place);
  const Point carried = shove.to.to_world(own);
  if (can_reach(evicted.place, carried)) return carried;

  const auto distance = [&](const Figure::Edge& edge) {
    return dot(to_vec(edge.outside() - own), to_vec(edge.outside() - own));
  };
  const auto nearest = static_cast<int>(std::ranges::min_element(figure.outline, {}, distance) -
                                        figure.outline.begin());
  const auto loop = std::ranges::upper_bound(figure.loop_ends, nearest);
  const int first = loop == figure.loop_ends.begin() ? 0 : loop[-1];
  const int count = *loop - first;
  const int way = ((evicted.place.x + evicted.place.y) & 1) != 0 ? 1 : -1;
  for (int steps = 0; 2 * steps <= count; ++steps) {
    for (const int offset : {way * steps, -way * steps}) {
      const int index = first + ((nearest - first + offset + count) % count);
      const Point place = shove.to.to_world(figure.outline[index].outside());
      if (can_reach(evicted.place, place)) return place;
    }
  }
  return std::nullopt;
}

/// The nearest empty place; or for a grain, the nearest that is not firm.
std::optional<Point> Displacer::search(Point start, bool is_for_grain, bool passes_grains,
                                       int way) {
  const int kind = int{is_for_grain} + (2 * int{passes_grains});
  if (kind != kind_of_search_ || !searched_.has(start) || next_ < short_search) {
    kind_of_search_ = kind;
    searched_.clear();
    searched_.add(start);
    queue_.assign(1, start);
    next_ = 0;
  }
  for (; next_ < queue_.size() && next_ < longest_search; ++next_) {
    const Point place = queue_[next_];
    const std::uint8_t code = grid_.site(place.x, place.y).matter();
    if (is_for_grain ? !is_grain(code) : code == 0) return place;
    if (is_grain(code) && !passes_grains && next_ > 0) continue;
    for (const Point step : {Point{way, 0}, Point{-way, 0}, Point{0, -1}, Point{0, 1}}) {
      if (is_solid(place + step) || searched_.has(place + step)) continue;
      searched_.add(place + step);
      queue_.push_back(place + step);
    }
  }
  return std::nullopt;
}

void Displacer::put(const Tick& tick, Evicted& evicted, Point place) {
  evicted.cell.put(grid_.site(place.x, place.y));
  tick.set_heat(place.x, place.y, evicted.heat);
  evicted.is_placed = true;
  strata_.add(place, evicted.pool);
  tick.note_edit(place.x, place.y);
  if (evicted.cell.is_lively())
    tick.notes.at(place.x / strip_width, place.y / chunk_size) |= TileNotes::lively;
  if (evicted.pool != 0)
    flow_.field.carry(place.x / strip_width, place.y, bit(place.x % strip_width));
}

/// After a cell has been taken from the surface of a pool.
void Displacer::vacate(const Tick& tick, Point place) {
  flow_.field.drop(place.x, place.y);
  tick.note_edit(place.x, place.y);
  add_hole(place, static_cast<int>(shoves_.size()));
}

void Displacer::find_room(const Tick& tick, std::size_t index) {
  const Evicted evicted = evicted_[index];
  const bool grain = is_grain(evicted.cell.code());
  const std::uint64_t roll = tick.dice.fork(Purpose::bodies).at(evicted.place.x, evicted.place.y);
  const int way = (roll & 1) != 0 ? 1 : -1;
  std::optional<Point> found;
  if (const std::optional<Point> target = target_of(evicted)) {
    // A heap that is lifted keeps its shape.
    Point start = *target;
    const bool is_lifted = grain && start.y < evicted.place.y && start.x == evicted.place.x;
    while (is_lifted && !is_solid(start + sides[3]) &&
           is_grain(grid_.site(start.x, start.y).matter()))
      --start.y;
    found = search(start, grain, grain, way);
    if (!found && !grain) found = search(*target, grain, true, way);
  }
  // It is shut in, and has to get past the body.
  for (auto hole = std::ranges::lower_bound(holes_, evicted.shove, {}, &Hole::shove);
       !found && hole != holes_.end() && hole->shove == evicted.shove; ++hole) {
    if (is_empty(hole->place)) found = hole->place;
  }
  for (; !found; ++spare_hole_) {
    if (is_empty(holes_.at(spare_hole_).place)) found = holes_[spare_hole_].place;
  }
  const Point place = *found;
  if (!is_empty(place)) {
    evicted_.push_back(evict(tick, place, evicted.shove, std::max(pool_at(place), 0)));
    flow_.field.drop(place.x, place.y);
  }
  put(tick, evicted_[index], place);

  // What comes out into the air flies off: on with the body, and up and away from it.
  const Body& body = *shoves_[evicted.shove].body;
  const Vec arm = to_vec(place) - body.pose.place;
  const Vec velocity = body.velocity.at(no_longer_than(body.radius, arm));
  const double speed = length(velocity) * (0.3 + (static_cast<double>((roll >> 8) & 255) / 400));
  if (length(velocity) < throwing_speed || length(arm) > body.radius + max_speed ||
      grid_.matter_at(place.x, place.y - 1) != 0)
    return;
  const Speed thrown({velocity.x + (speed * std::clamp(arm.x / body.radius, -0.5, 0.5)),
                      std::min(velocity.y, 0.0) - speed});
  tick.rules.set_speed(grid_.site(place.x, place.y), thrown.vx, thrown.vy);
}

/// A hole gets what lay at the same side of the body before. Each body's own liquid comes first, so
/// that oil and water stay where they are.
void Displacer::fill_holes(const Tick& tick) {
  wanting_.resize(flow_.pools.all.size());
  for (std::vector<Point>& places : wanting_) places.clear();
  auto hole = holes_.begin();
  for (Evicted& evicted : evicted_) {
    for (; hole != holes_.end() && hole->shove <= evicted.shove; ++hole) want(*hole);
    if (!evicted.is_placed) fill_hole(tick, evicted);
  }
  for (; hole != holes_.end(); ++hole) want(*hole);
  std::erase_if(evicted_,
                [&](Evicted& evicted) { return evicted.is_placed || fill_hole(tick, evicted); });
}

void Displacer::want(const Hole& hole) {
  if (seams_.has(hole.place) || !is_empty(hole.place)) return;
  const Thrust& shove = shoves_[hole.shove];
  const int pool = pool_for(shove.from.to_world(shove.to.to_body(hole.place)), shove);
  if (pool != 0) wanting_[pool].push_back(hole.place);
}

bool Displacer::fill_hole(const Tick& tick, Evicted& evicted) {
  std::vector<Point>& places = wanting_[evicted.pool];
  for (; !places.empty() && !evicted.is_placed; places.pop_back()) {
    if (is_empty(places.back())) put(tick, evicted, places.back());
  }
  return evicted.is_placed;
}

void Displacer::trade_with_pools(const Tick& tick, Crew& crew) {
  owed_.resize(wanting_.size());
  std::vector<std::vector<Evicted*>> surplus(owed_.size());
  for (Evicted& evicted : evicted_) {
    if (evicted.pool != 0) surplus[evicted.pool].push_back(&evicted);
  }
  for (std::size_t pool = 0; pool < owed_.size(); ++pool)
    owed_[pool] = static_cast<int>(std::ssize(surplus[pool]) - std::ssize(wanting_[pool]));
  if (std::ranges::count(owed_, 0) == std::ssize(owed_)) return;
  // The pools' outlines are as they were, and may now lie inside a hull.
  std::vector<Rect> barred;
  for (const Thrust& shove : shoves_) {
    if (shove.body->figure->divides) barred.push_back(grown(shove.body->bounds, 2));
  }
  flow_.trade(tick, crew, owed_, barred, [&](int pool, int x, int y) {
    if (!surplus[pool].empty() && is_empty({x, y})) {
      put(tick, *surplus[pool].back(), {x, y});
      surplus[pool].pop_back();
      return true;
    }
    const Site site = grid_.site(x, y);
    if (!matter::is_liquid(site.matter())) return false;
    Evicted moved = evict(tick, {x, y}, 0, pool);
    if (!fill_hole(tick, moved)) {
      moved.cell.put(site);
      tick.set_heat(x, y, moved.heat);
      return false;
    }
    vacate(tick, {x, y});
    return true;
  });
}

template <class Predicate>
void Displacer::find_room_for(const Tick& tick, const Predicate& is_wanted) {
  // In no order, so that no side has the first choice.
  const Dice dice = tick.dice.fork(Purpose::bodies);
  std::vector<std::tuple<int, std::uint64_t, std::size_t>> turns;
  for (std::size_t i = 0; i < evicted_.size(); ++i) {
    const Evicted& evicted = evicted_[i];
    if (is_wanted(evicted))
      turns.emplace_back(evicted.shove, dice.at(evicted.place.x, evicted.place.y), i);
  }
  std::ranges::sort(turns);
  spare_hole_ = 0;
  kind_of_search_ = -1;
  for (const auto& [shove, roll, index] : turns) find_room(tick, index);
}

void Displacer::finish(const Tick& tick, Crew& crew) {
  std::ranges::stable_sort(holes_, {}, &Hole::shove);
  find_room_for(tick, [](const Evicted& evicted) { return is_grain(evicted.cell.code()); });
  if (flow_.pools.all.size() > 1) {
    fill_holes(tick);
    trade_with_pools(tick, crew);
  }
  level_standing_pools(tick);
  find_room_for(tick, [](const Evicted& evicted) { return !evicted.is_placed; });
  strata_.sort(tick);
  seams_.clear();
  shoves_.clear();
  evicted_.clear();
  holes_.clear();
}

}  // namespace alluvium::sand
