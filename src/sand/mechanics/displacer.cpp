#include "sand/mechanics/displacer.hpp"

#include <functional>
#include <tuple>

namespace alluvium::sand {
namespace {

/// Cells. A search that has been through more goes on for the next cell, and does not start again.
constexpr std::size_t short_search = 256;
constexpr std::size_t longest_search = 1 << 18;
/// Cells a tick. A slower body throws nothing.
constexpr double throwing_speed = 1.5;

bool is_grain(std::uint8_t code) { return (code & matter::firm) != 0; }

}  // namespace

int Displacer::add_shove(const Body& body, const Frame& to) {
  shoves_.push_back({&body, body.frame, to});
  return static_cast<int>(shoves_.size()) - 1;
}

bool Displacer::is_empty(Point place) const { return grid_.site(place.x, place.y).matter() == 0; }

bool Displacer::is_solid(Point place) const {
  return !grid_.contains(place.x, place.y) || seams_.has(place) ||
         matter::is_solid(grid_.site(place.x, place.y).matter());
}

/// Of the liquid that the field carried there before the bodies moved. It is 0 for anything else
/// that is open, and -1 for what is not.
int Displacer::pool_at(Point place) const {
  if (!grid_.contains(place.x, place.y)) return -1;
  const Zone& zone = flow_.zone;
  const int number = zone.group_at(place.x, place.y);
  const int lane = place.x % strip_width;
  const int row = place.y % node_size;
  if (number != 0 && !has_bit(zone.groups[number].open[row], lane)) return -1;
  if (!has_bit(zone.groups[number].carried[row], lane)) return 0;
  return zone.pool[zone.spot_at(number, lane, row)];
}

int Displacer::pool_around(Thrust& shove) const {
  if (shove.pool >= 0) return shove.pool;
  for (const Figure::Edge& edge : shove.body->figure->outline) {
    const Point place = shove.from.to_world(edge.outside());
    const int pool = pool_at(place);
    if (pool == 0 || (pool > 0 && shove.pool > 0 && pool != shove.pool)) return shove.pool = 0;
    shove.pool = std::max(shove.pool, pool);
  }
  return shove.pool = std::max(shove.pool, 0);
}

void Displacer::take_up(const Tick& tick, Point place, int shove) {
  const Lifted cell = Lifted::take(grid_.site(place.x, place.y));
  const int pool = matter::is_liquid(cell.code()) ? std::max(pool_at(place), 0) : 0;
  evicted_.push_back({cell, place, shove, pool});
  holes_.push_back({place, shove});
  flow_.field.drop(place.x, place.y);
  tick.stirred.mark_cell(place.x, place.y);
}

void Displacer::clear_seam(const Tick& tick, Point place, int shove) {
  if (is_solid(place)) return;
  if (!is_empty(place)) take_up(tick, place, shove);
  seams_.add(place);
}

/// Where the cell would be if it had gone with the body. If a solid is there, it is squeezed out
/// along the outline.
std::optional<Point> Displacer::target_of(const Evicted& evicted) const {
  const Thrust& shove = shoves_[evicted.shove];
  const Figure& figure = *shove.body->figure;
  const Point own = shove.from.to_body(evicted.place);
  const Point carried = shove.to.to_world(own);
  if (!is_solid(carried)) return carried;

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
      if (!is_solid(place)) return place;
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
  evicted.is_placed = true;
  tick.note_edit(place.x, place.y);
  if (evicted.cell.is_lively())
    tick.notes.at(place.x / strip_width, place.y / chunk_size) |= TileNotes::lively;
  if (evicted.pool != 0)
    flow_.field.carry(place.x / strip_width, place.y, bit(place.x % strip_width));
}

void Displacer::find_room(const Tick& tick, std::size_t index) {
  const Evicted evicted = evicted_[index];
  const bool grain = is_grain(evicted.cell.code());
  const std::uint64_t roll = tick.dice.fork(Purpose::bodies).at(evicted.place.x, evicted.place.y);
  const int way = (roll & 1) != 0 ? 1 : -1;
  std::optional<Point> found;
  if (const std::optional<Point> target = target_of(evicted)) {
    found = search(*target, grain, grain, way);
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
    evicted_.push_back({Lifted::take(grid_.site(place.x, place.y)), place, evicted.shove,
                        std::max(pool_at(place), 0)});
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

void Displacer::fill_holes(const Tick& tick, bool of_own_body) {
  const auto key = [&](const auto& item) {
    return std::pair(item.pool, of_own_body ? item.shove : 0);
  };
  auto hole = holes_.begin();
  for (Evicted& evicted : evicted_) {
    if (evicted.is_placed || evicted.pool == 0) continue;
    while (hole != holes_.end() && (key(*hole) < key(evicted) || !is_empty(hole->place))) ++hole;
    if (hole != holes_.end() && key(*hole) == key(evicted)) put(tick, evicted, hole->place);
  }
}

void Displacer::trade_with_pools(const Tick& tick, Crew& crew) {
  std::vector<int> owed(flow_.pools.all.size());
  std::vector<std::vector<Evicted*>> surplus(owed.size());
  std::vector<std::vector<Point>> wanting(owed.size());
  for (Evicted& evicted : evicted_) {
    if (evicted.is_placed || evicted.pool == 0) continue;
    surplus[evicted.pool].push_back(&evicted);
    ++owed[evicted.pool];
  }
  for (const Hole& hole : holes_) {
    if (hole.pool == 0 || !is_empty(hole.place)) continue;
    wanting[hole.pool].push_back(hole.place);
    --owed[hole.pool];
  }
  if (std::ranges::count(owed, 0) == std::ssize(owed)) return;
  // The pools' outlines are as they were, and may now lie inside a hull.
  std::vector<Rect> barred;
  for (const Thrust& shove : shoves_) {
    if (shove.body->figure->divides) barred.push_back(grown(shove.body->bounds, 2));
  }
  flow_.trade(tick, crew, owed, barred, [&](int pool, int x, int y) {
    if (!surplus[pool].empty() && is_empty({x, y})) {
      put(tick, *surplus[pool].back(), {x, y});
      surplus[pool].pop_back();
      return true;
    }
    // A place may be listed twice.
    while (!wanting[pool].empty() && !is_empty(wanting[pool].back())) wanting[pool].pop_back();
    if (wanting[pool].empty() || !matter::is_liquid(grid_.site(x, y).matter())) return false;
    Evicted moved{.cell = Lifted::take(grid_.site(x, y)), .pool = pool};
    flow_.field.drop(x, y);
    tick.note_edit(x, y);
    put(tick, moved, wanting[pool].back());
    wanting[pool].pop_back();
    return true;
  });
}

void Displacer::finish(const Tick& tick, Crew& crew) {
  std::erase_if(holes_, [&](const Hole& hole) { return !is_empty(hole.place); });
  const auto order_holes = [&](const auto& key) {
    std::ranges::sort(holes_, {}, [&](const Hole& hole) {
      return std::tuple(key(hole), hole.shove, hole.place);
    });
  };
  const auto by_shove = [](const Hole& hole) { return hole.shove; };
  const Dice dice = tick.dice.fork(Purpose::bodies);
  const auto find_room_for = [&](const auto& is_wanted) {
    const auto rest = std::ranges::stable_partition(evicted_, std::not_fn(is_wanted));
    if (rest.empty()) return;
    // In no order, so that no side has the first choice.
    std::ranges::stable_sort(rest, {}, [&](const Evicted& evicted) {
      return std::pair(evicted.shove, dice.at(evicted.place.x, evicted.place.y));
    });
    order_holes(by_shove);
    spare_hole_ = 0;
    kind_of_search_ = -1;
    const std::size_t end = evicted_.size();
    for (std::size_t i = end - rest.size(); i < end; ++i) find_room(tick, i);
  };
  find_room_for([](const Evicted& evicted) { return is_grain(evicted.cell.code()); });

  if (flow_.pools.all.size() > 1) {
    for (Hole& hole : holes_) {
      Thrust& shove = shoves_[hole.shove];
      hole.pool = pool_at(shove.from.to_world(shove.to.to_body(hole.place)));
      if (hole.pool < 0) hole.pool = pool_around(shove);
      if (seams_.has(hole.place)) hole.pool = 0;
    }
    order_holes([](const Hole& hole) { return hole.pool; });
    const auto same = std::ranges::unique(holes_, {}, &Hole::place);
    holes_.erase(same.begin(), same.end());
    std::ranges::stable_sort(evicted_, {}, [](const Evicted& evicted) {
      return std::tuple(evicted.pool, evicted.shove, evicted.place);
    });
    fill_holes(tick, true);
    fill_holes(tick, false);
    trade_with_pools(tick, crew);
  }
  find_room_for([](const Evicted& evicted) { return !evicted.is_placed; });
  seams_.clear();
  shoves_.clear();
  evicted_.clear();
  holes_.clear();
}

}  // namespace alluvium::sand
