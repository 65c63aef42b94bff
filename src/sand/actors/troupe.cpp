#include "sand/actors/troupe.hpp"

#include "sand/cells/shapes.hpp"

namespace alluvium::sand {
namespace {

constexpr Point way_up{0, -1};
constexpr Point way_down{0, 1};

}  // namespace

bool Troupe::stops(const Actor& actor, Point place, Point way) const {
  for (int depth = 0;; ++depth, place = place + way) {
    const std::uint8_t code = matter_in(grid_, place);
    if (matter::is_solid(code)) return depth == 0 || depth + Actor::backing > actor.shove;
    if ((code & matter::firm) == 0 || (code & matter::tossed) != 0 ||
        grid_.site(place.x, place.y).vy() > 1)
      return false;
    if (depth == actor.shove) return true;
  }
}

bool Troupe::is_blocked(const Actor& actor, Rect box, Point way) const {
  return std::ranges::any_of(cells_beside(box, way),
                             [&](Point place) { return stops(actor, place, way); });
}

/// How far it must step up before it can go a cell that way.
std::optional<int> Troupe::rise_to_go(const Actor& actor, Point way) const {
  Rect box = actor.box();
  for (int rise = 0;; ++rise, --box.y) {
    if (!is_blocked(actor, box, way)) return rise;
    if (way.x == 0 || rise == actor.step_height || is_blocked(actor, box, way_up))
      return std::nullopt;
  }
}

/// What rests on the box, or against it, may have to move.
void Troupe::disturb(Rect box) {
  cells_.stir(box);
  fleet_.for_each([&](BodyId, Body& body) {
    if (body.is_awake() || !overlap(body.bounds, grown(box, 2))) return;
    body.wake();
    ++fleet_.revision;
  });
}

void Troupe::arrive(const Actor& actor) {
  disturb(actor.box());
  usher_.clear(actor.box());
}

void Troupe::step(Actor& actor, Point way, Vec velocity) {
  const Rect before = actor.box();
  actor.x += way.x;
  actor.y += way.y;
  disturb(grown(before, 1));
  usher_.follow(before, way, velocity);
}

/// They collide, and neither bounces.
void Troupe::push_bodies(const Actor& actor, Point way, Vec velocity) {
  const std::vector<Point> places = cells_beside(actor.box(), way);
  const Vec normal = to_vec(way);
  // From the middle of the side outward, so that a flat face is not set turning.
  for (int i = 0, count = static_cast<int>(places.size()); i < count; ++i) {
    const Point place = places[(count / 2) + (i % 2 == 0 ? i / 2 : -(i + 1) / 2)];
    const BodyId id = fleet_.owner(place);
    if (id == 0) continue;
    Body& body = fleet_[id];
    const Vec arm = to_vec(place) - body.pose.place;
    const double closing = dot(no_longer_than(max_speed, velocity) - body.velocity.at(arm), normal);
    if (closing <= 0) return;
    const Screw response = body.heft().response_to(Screw::of(normal, arm));
    body.velocity += (closing / ((1 / actor.mass) + dot(response.at(arm), normal))) * response;
    body.wake();
    ++fleet_.revision;
    return;
  }
}

void Troupe::move(Actor& actor, Vec by) {
  const auto kept = [](double place) {
    return std::clamp<double>(place, max_actor_side - max_coordinate,
                              max_coordinate - max_actor_side);
  };
  const Vec goal{kept(actor.x + by.x), kept(actor.y + by.y)};
  const Rect start = actor.box();
  const Point cells{round_down(goal.x) - start.x, round_down(goal.y) - start.y};
  const Vec fraction{goal.x - round_down(goal.x), goal.y - round_down(goal.y)};
  const Point across{goal.x < actor.x ? -1 : 1, 0};
  const Point down{0, goal.y < actor.y ? -1 : 1};
  actor.x = start.x;
  actor.y = start.y;

  // Along the line, sliding on what it meets.
  bool is_held_across = false;
  bool is_held_down = false;
  const Point span{std::abs(cells.x), std::abs(cells.y)};
  for (Point done; done != span;) {
    const bool goes_across = ((2 * done.x) + 1) * span.y < ((2 * done.y) + 1) * span.x;
    ++(goes_across ? done.x : done.y);
    const Point way = goes_across ? across : down;
    const std::optional<int> rise = rise_to_go(actor, way);
    (goes_across ? is_held_across : is_held_down) = !rise;
    if (!rise) continue;
    for (int i = 0; i < *rise; ++i) step(actor, way_up, {});
    step(actor, way, by);
  }

  if (!is_held_across && rise_to_go(actor, {1, 0})) actor.x += fraction.x;
  if (!is_held_down && rise_to_go(actor, way_down)) actor.y += fraction.y;
  if (by.x != 0 && !rise_to_go(actor, across)) push_bodies(actor, across, by);
  if (by.y != 0) push_bodies(actor, down, by);
}

Vicinity Troupe::look_around(const Actor& actor) const {
  const Rect box = actor.box();
  Vicinity around;
  for (std::size_t side = 0; side < sides.size(); ++side) {
    around.is_blocked[side] = !rise_to_go(actor, sides[side]);
    std::ranges::copy(cells_beside(box, sides[side]), std::back_inserter(around.touched));
  }
  int wet_rows = 0;
  for (int y = box.y; y < box.y + box.height; ++y) {
    wet_rows += matter::is_liquid(matter_in(grid_, {box.x - 1, y})) ||
                matter::is_liquid(matter_in(grid_, {box.x + box.width, y}));
  }
  around.immersion = static_cast<double>(wet_rows) / box.height;
  int excess = to_excess(0);
  for (const Point place : around.touched) {
    excess =
        std::max(excess, grid_.contains(place.x, place.y) ? *heat_.field.at(place.x, place.y) : 0);
  }
  around.heat = ambient_heat + (static_cast<double>(excess) / heat_scale);
  for (const Point place : cells_beside(box, way_down)) {
    if (const BodyId id = fleet_.owner(place); id != 0)
      around.ground_velocity = fleet_[id].velocity.at(to_vec(place) - fleet_[id].pose.place);
  }
  return around;
}

void Troupe::make_room() {
  for (Actor& actor : actors_) {
    const auto is_sunk = [&] {
      return std::ranges::any_of(
          cells_beside(moved(actor.box(), 0, -1), way_down), [&](Point place) {
            return grid_.contains(place.x, place.y) && matter::is_solid(matter_in(grid_, place));
          });
    };
    while (is_sunk() && !is_blocked(actor, actor.box(), way_up)) step(actor, way_up, {});
    usher_.clear(actor.box());
  }
}

/// The feet are left out where they stand on a body, so that a raft or a lift can rise.
void Troupe::lay() {
  for (const Actor& actor : actors_) {
    const Rect box = actor.box();
    for_each_block(inside(grid_, box), [&](int strip, int y, Lanes lanes) {
      if (y + 1 == box.y + box.height && y + 1 < grid_.height) lanes &= ~fleet_.owned(strip, y + 1);
      cells_.notes.at(strip, y / chunk_size) |= TileNotes::solid;
      for (const int lane : SetBits(lanes)) {
        if (cells_.lend_wall((strip * strip_width) + lane, y))
          laid_.push_back({(strip * strip_width) + lane, y});
      }
    });
  }
}

void Troupe::lift() {
  for (const Point place : laid_) cells_.take_back_wall(place.x, place.y);
  laid_.clear();
}

}  // namespace alluvium::sand
