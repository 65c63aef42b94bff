#include "sand/bodies/fleet.hpp"

#include <utility>

namespace alluvium::sand {

/// From `places_`. The centre of mass may move in the body, but the body stays as it is.
void Fleet::weigh(Body& body) const {
  const Point origin = body.figure->cells.front();
  double mass = 0;
  Vec moment;
  double second_moment = 0;
  double friction = 0;
  for (std::size_t i = 0; i < places_.size(); ++i) {
    const Traits& traits = cells_.rules[grid_.site(places_[i].x, places_[i].y).material()];
    const Vec arm = to_vec(body.figure->cells[i] - origin);
    mass += traits.mass;
    moment = moment + (traits.mass * arm);
    second_moment += traits.mass * (dot(arm, arm) + (1.0 / 6));
    friction += traits.grip;
  }
  const Vec middle = (1 / mass) * moment;
  const Vec shift = body.arm_to(to_vec(origin) + middle);
  if (shift.x != 0 || shift.y != 0) {
    body.pose.place = body.pose.place + shift;
    body.velocity.along = body.velocity.at(shift);
    body.still.pose = body.pose;
  }
  body.centre = to_vec(origin) + middle;
  body.mass = mass;
  body.inertia = second_moment - (mass * dot(middle, middle));
  body.friction = friction / static_cast<double>(places_.size());
  double furthest = 0;
  for (const Point cell : body.figure->rim)
    furthest = std::max(furthest, dot(to_vec(cell) - body.centre, to_vec(cell) - body.centre));
  body.radius = std::sqrt(furthest) + 0.5;
}

void Fleet::outline(Body& body, Rect bounds) const {
  body.bounds = bounds;
  body.caulk.clear();
  for (const auto& [first, second] : body.figure->seams) {
    const Point to = body.frame.to_world(second);
    for (Point place = body.frame.to_world(first);;) {
      const Point way = to - place;
      if (std::max(std::abs(way.x), std::abs(way.y)) <= 1) break;
      place = place + Point{std::clamp(way.x, -1, 1), std::clamp(way.y, -1, 1)};
      if (grid_.contains(place.x, place.y) && !body.figure->has(body.frame.to_body(place)))
        body.caulk.push_back(place);
    }
  }
}

void Fleet::claim(BodyId id) {
  if (!planes_) planes_ = std::make_unique<Planes>(grid_);
  Body& body = (*this)[id];
  body.list_places(places_);
  BitGrid lost(body.lost.empty() ? Rect() : body.figure->box);
  for (const Point cell : body.lost) lost.set(cell);
  for (std::size_t i = 0; i < places_.size(); ++i) {
    const Point place = places_[i];
    if (lost.has(body.figure->cells[i])) continue;
    if (grid_.contains(place.x, place.y) && !has_place(place) &&
        matter::is_solid(grid_.site(place.x, place.y).matter())) {
      own(place, id);
    } else {
      body.lost.push_back(body.figure->cells[i]);
    }
  }
  body.is_stale |= !body.lost.empty();
  if (!body.is_stale) weigh(body);
  Bounder bounder;
  for (const Point place : places_) bounder.add(place);
  for (const Stray& stray : body.strays) bounder.add(body.frame.to_world(stray.cell));
  outline(body, bounder.rect());
  ++count_;
}

void Fleet::release(BodyId id) {
  (*this)[id].list_places(places_);
  for (const Point place : places_) {
    if (owner(place) == id) disown(place);
  }
  --count_;
}

BodyId Fleet::add(Body body) {
  std::vector<Body>& bodies = roster.bodies;
  const auto free = count_ == std::ssize(bodies)
                        ? bodies.end()
                        : std::ranges::find(bodies, nullptr, &Body::figure);
  const auto id = static_cast<BodyId>(free - bodies.begin() + 1);
  (free == bodies.end() ? bodies.emplace_back() : *free) = std::move(body);
  claim(id);
  ++revision;
  return id;
}

Body Fleet::remove(BodyId id) {
  release(id);
  Body body = std::exchange((*this)[id], {});
  while (!roster.bodies.empty() && !roster.bodies.back().exists()) roster.bodies.pop_back();
  ++revision;
  return body;
}

void Fleet::lose(Point place) {
  Body& body = (*this)[owner(place)];
  const auto stray =
      std::ranges::find(body.strays.rbegin(), body.strays.rend(), place, &Stray::place);
  body.lost.push_back(stray != body.strays.rend() ? stray->cell : body.frame.to_body(place));
  body.is_stale = true;
  disown(place);
  ++revision;
}

void Fleet::install(const Roster& other) {
  for_each([&](BodyId id, const Body&) { release(id); });
  roster = other;
  for_each([&](BodyId id, const Body&) { claim(id); });
  ++revision;
}

std::size_t Fleet::bytes() const {
  std::size_t total = planes_ ? planes_->owners.bytes() + planes_->owned.bytes() : 0;
  for (const Body& body : roster.bodies)
    total += body.bytes() + (body.exists() ? body.figure->bytes() : 0);
  return total;
}

}  // namespace alluvium::sand
