// The part of `Mover` that keeps a piston out of liquid that has nowhere to go. Two pistons on one
// liquid reach their next rows in different ticks, so the one that pushes must wait for the other.

#include "sand/mechanics/mover.hpp"

namespace alluvium::sand {
namespace {

/// Cells from the place where it is shown. Any further, and it would be shown in the next.
constexpr double greatest_lead = 0.49;

}  // namespace

/// The places that it is about to take, if it is upright, lies between two fixed solids, and has
/// liquid in its way.
void Mover::find_thrust(Move& move) const {
  const Body& body = fleet_[move.id];
  if (body.frame.column_slope != 0 || move.frame.column_slope != 0) return;
  bool is_wet = false;
  move.to.for_each_block([&](int x, int y, Lanes lanes) {
    if (!grid_.contains(x, y) || (lanes & ~fleet_.owned(x >> 6, y)) == 0) return;
    const Census census = kernels_.take_census(grid_.block(x >> 6, y), ~Lanes{0});
    is_wet |= (lanes & census.liquid) != 0;
    move.thrust.push_back({x >> 6, y, lanes & ~census.solid});
  });
  if (!is_wet) return move.thrust.clear();
  std::array<bool, sides.size()> touches{};
  for (const Figure::Edge& edge : body.figure->outline) {
    const Point place = body.frame.to_world(edge.outside());
    touches[edge.side] |= is_blocked(place) && !fleet_.has_place(place);
  }
  if (!(touches[0] && touches[2]) && !(touches[1] && touches[3])) move.thrust.clear();
}

/// Whether the space ahead of it is too small for what it holds, once all the bodies have moved.
bool Mover::is_stopped(const Move& piston) {
  int thrust = 0;
  for (const Move* move : order_) {
    for (const Stretch& stretch : move->thrust) thrust += count_of(stretch.lanes);
  }
  const auto open_in = [&](int strip, int y) {
    return ~occupancy_at(strip * strip_width, y).solid & grid_.lanes_inside(strip);
  };
  int room = 0;
  const auto is_enough = [&](Stretch found) {
    room += count_of(found.lanes & occupancy_at(found.strip * strip_width, found.y).empty);
    return room >= thrust;
  };
  flood_.forget();
  for (const Stretch& seed : piston.thrust) {
    if (!flood_.go_on(seed, open_in, is_enough)) return false;
  }
  Bounder space;
  for (const Stretch& found : flood_.region())
    space.add(Rect{found.strip * strip_width, found.y, strip_width, 1});
  for (const Move* move : order_) {
    if (!overlap(grown(move->from.bounds, 2 * max_speed), space.rect())) continue;
    const Frame& before = fleet_[move->id].frame;
    const auto is_ahead = [&](Point place) {
      return grid_.contains(place.x, place.y) &&
             has_bit(flood_.member(place.x >> 6, place.y), place.x & 63);
    };
    room -= static_cast<int>(std::ranges::count_if(move->to.places, is_ahead));
    room += static_cast<int>(std::ranges::count_if(move->from.places, [&](Point place) {
      return !move->to.mask.has(place) && is_ahead(before.to_world(move->frame.to_body(place)));
    }));
  }
  return room < 0;
}

/// Makes its move one cell shorter, and says whether any is left.
bool Mover::shorten(Move& move) {
  Body& body = fleet_[move.id];
  const Point cell = body.figure->cells.front();
  const Pose shown = shown_pose(body);
  const Vec lead = shown.place + shown.turned(to_vec(cell) - body.centre) -
                   to_vec(body.frame.to_world(cell) - body.frame.nudge);
  const int cells = std::max(round_down(std::max(std::abs(lead.x), std::abs(lead.y)) - 0.5), 0);
  const double most = cells + greatest_lead;
  body.pose.place = body.pose.place - lead +
                    Vec{std::clamp(lead.x, -most, most), std::clamp(lead.y, -most, most)};
  if (cells > 0) plan(move);
  return cells > 0 && move.is_needed;
}

void Mover::hold_pistons() {
  for (auto move = order_.begin(); move != order_.end();) {
    if ((*move)->thrust.empty() || !is_stopped(**move)) {
      ++move;
      continue;
    }
    if (!shorten(**move)) order_.erase(move);
    // Another may have counted on the room that it was to leave.
    move = order_.begin();
  }
}

}  // namespace alluvium::sand
