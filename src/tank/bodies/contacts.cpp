// Sequential impulses. A contact is made before its two sides meet, and lets them close just their
// gap, so nothing passes through a thin solid.

#include "tank/bodies/contacts.hpp"

#include <utility>

#include "core/error.hpp"

namespace alluvium::fluid {
namespace {

constexpr int most_rounds = 40;
/// Spacings. The rounds end when one changes no body's step by more.
constexpr double settled_change = 2e-6;
constexpr double friction = 0.5;
/// Spacings: the overlap that is left alone, and the most that is taken out in a step.
constexpr double allowed_overlap = 0.02;
constexpr double longest_shift = 0.1;
/// Balls along an edge of a fixed box, at most.
constexpr int edge_balls = 64;

struct Contact {
  std::array<Contender*, 2> sides;
  std::array<Point, 2> arms;
  Point normal;  ///< Toward the first side.
  double gap;
  Contender* owner;  ///< It keeps the grip.
  std::uint32_t key;
  double mass = 0;
  double pushed = 0;
  double shifted = 0;
  Point rubbed{0};

  [[nodiscard]] Point parting(Screw Contender::* what) const {
    return (sides[0]->*what).at(arms[0]) - (sides[1]->*what).at(arms[1]);
  }
  [[nodiscard]] double mass_along(const Point& way) const {
    const Screw first = Screw::of(way, arms[0]);
    const Screw second = Screw::of(way, arms[1]);
    return 1 / (dot(first, sides[0]->give(first)) + dot(second, sides[1]->give(second)));
  }
  void push(Screw Contender::* what, const Point& impulse) const {
    sides[0]->*what += sides[0]->give(Screw::of(impulse, arms[0]));
    sides[1]->*what += sides[1]->give(Screw::of(-impulse, arms[1]));
  }
};

class Finder {
 public:
  Finder(std::span<Contender> bodies, const Solids& solids, std::span<const Obstacle> beds,
         double spacing, double dt)
      : bodies_(bodies), solids_(solids), spacing_(spacing), dt_(dt) {
    for (std::size_t k = 0; k < bodies.size(); ++k) {
      if (bodies[k].give.per_mass == 0) continue;
      owner_ = &bodies[k];
      key_ = 0;
      find_on_walls(bodies[k]);
      for (const std::span<const Obstacle> all : {solids.fixed(), beds}) {
        for (const Obstacle& fixed : all) {
          next_solid();
          find_on_fixed(k, fixed);
        }
      }
      for (std::size_t other = 0; other < bodies.size(); ++other) {
        next_solid();
        if (other < k || bodies[other].give.per_mass == 0) find_between(k, other);
      }
    }
  }

  std::vector<Contact> contacts;

 private:
  /// A key counts the solids that have been tried, and then the points on one.
  void next_solid() { key_ = (key_ | 0xFFFFF) + 1; }

  /// How far it may go in this step. Another body may yet strike it.
  [[nodiscard]] double reach_of(const Contender& body) const {
    return (0.2 * spacing_) + (1.5 * dt_ *
                               (glm::length(body.velocity.along) +
                                (glm::length(body.velocity.about) * body.build->radius)));
  }

  [[nodiscard]] bool is_near(std::size_t k, const Obstacle& other, double reach) const {
    const Obstacle& own = solids_.bodies()[k];
    const Vec3 extent = own.extent + own.radius;
    return other.is_within(own.middle - extent, own.middle + extent, static_cast<float>(reach));
  }

  void add(Contender& own, Contender& other, const Point& ball, double radius, const Point& normal,
           double distance) {
    const Point place = ball - (radius * normal);
    Contact contact{{&own, &other}, {place - own.pose.place, place - other.pose.place},
                    normal,         distance - radius,
                    owner_,         key_};
    contact.mass = contact.mass_along(normal);
    contacts.push_back(contact);
  }

  void try_ball(Contender& own, const Point& ball, double radius, Contender& other,
                const Obstacle& solid, double reach) {
    ++key_;
    if (!solid.is_within(ball, ball, static_cast<float>(radius + reach))) return;
    if (const Record surface = solid.distance(ball); surface.w < radius + reach)
      add(own, other, ball, radius, Point(surface), surface.w);
  }

  void try_balls(Contender& own, Contender& other, const Obstacle& solid, double reach) {
    const glm::dmat3 turn = glm::mat3_cast(own.pose.turn);
    for (const Point& ball : own.build->balls)
      try_ball(own, own.pose.place + (turn * ball), own.build->ball_radius, other, solid, reach);
  }

  void find_on_walls(Contender& body) {
    const Point tank = solids_.tank();
    const double radius = body.build->ball_radius;
    const double reach = reach_of(body);
    const auto room_at = [&](const Point& point) { return glm::min(point, tank - point); };
    if (smallest(room_at(body.pose.place)) > body.build->radius + reach) return;
    const glm::dmat3 turn = glm::mat3_cast(body.pose.turn);
    for (const Point& own : body.build->balls) {
      const Point ball = body.pose.place + (turn * own);
      const Point room = room_at(ball);
      for (int axis = 0; axis < 3; ++axis) {
        ++key_;
        if (room[axis] < radius + reach)
          add(body, ground_, ball, radius, along(axis, 2 * ball[axis] < tank[axis] ? 1 : -1),
              room[axis]);
      }
    }
  }

  void find_on_fixed(std::size_t k, const Obstacle& fixed) {
    Contender& body = bodies_[k];
    const double reach = reach_of(body);
    if (!is_near(k, fixed, reach)) return;
    const Obstacle& own = solids_.bodies()[k];
    if (fixed.radius > 0) return try_ball(ground_, fixed.centre, fixed.radius, body, own, reach);
    try_balls(body, ground_, fixed, reach);
    if (fixed.field || own.radius > 0) return;
    // A post or a plate may be thinner than the gaps between the body's balls.
    const double radius = std::min(spacing_, 2 * smallest(fixed.half)) / 4;
    const Point half = Point(fixed.half) - radius;
    for (int edge = 0; edge < 12; ++edge) {
      const int axis = edge / 4;
      Point ball = fixed.centre;
      ball[(axis + 1) % 3] += (edge % 2 == 0 ? 1 : -1) * half[(axis + 1) % 3];
      ball[(axis + 2) % 3] += (edge % 4 < 2 ? 1 : -1) * half[(axis + 2) % 3];
      const double first =
          std::max<double>(ball[axis] - half[axis], own.middle[axis] - own.extent[axis]);
      const double last =
          std::min<double>(ball[axis] + half[axis], own.middle[axis] + own.extent[axis]);
      const auto count = static_cast<int>(
          std::clamp<double>(2 * (last - first) / body.build->ball_pitch, 1, edge_balls));
      for (int i = 0; i <= count; ++i) {
        ball[axis] =
            std::clamp<double>(first + ((last - first) * i / count),
                               fixed.centre[axis] - half[axis], fixed.centre[axis] + half[axis]);
        try_ball(ground_, ball, radius, body, own, reach);
      }
    }
  }

  void find_between(std::size_t first, std::size_t second) {
    const std::span<const Obstacle> shapes = solids_.bodies();
    const double reach = reach_of(bodies_[first]) + reach_of(bodies_[second]);
    if (!is_near(first, shapes[second], reach)) return;
    // A sphere's one ball is exact.
    if (shapes[first].radius > 0 || shapes[second].radius == 0)
      try_balls(bodies_[first], bodies_[second], shapes[second], reach);
    if (shapes[first].radius == 0) try_balls(bodies_[second], bodies_[first], shapes[first], reach);
  }

  std::span<Contender> bodies_;
  const Solids& solids_;
  double spacing_;
  double dt_;
  Contender ground_;
  Contender* owner_ = nullptr;
  std::uint32_t key_ = 0;
};

/// Without a first guess, the rounds would never quite stop a stack, and it would creep.
void warm_up(Contact& contact, double dt) {
  const std::vector<Grip>& grips = contact.owner->grips;
  const auto grip = std::ranges::lower_bound(grips, contact.key, {}, &Grip::key);
  if (grip == grips.end() || grip->key != contact.key) return;
  contact.pushed = dt * grip->push;
  contact.rubbed = dt * (grip->rub - (glm::dot(grip->rub, contact.normal) * contact.normal));
  contact.push(&Contender::velocity, (contact.pushed * contact.normal) + contact.rubbed);
}

/// Whether a solid that nothing can stop has been driven deep into a body, and still comes on.
bool is_crushed(const Contact& contact, double spacing) {
  for (const int side : {0, 1}) {
    const Contender& press = *contact.sides[side];
    const Point toward = side == 0 ? -contact.normal : contact.normal;
    const double speed = glm::dot(press.velocity.at(contact.arms[side]), toward);
    if (press.give.per_mass == 0 && contact.owner->has_been_clear && speed > 0 &&
        contact.gap < -spacing / 2 &&
        glm::dot(contact.normal, contact.parting(&Contender::velocity)) < -speed / 4)
      return true;
  }
  return false;
}

void hold_apart(Contact& contact, double dt) {
  const double closing = -glm::dot(contact.normal, contact.parting(&Contender::velocity)) -
                         (std::max(contact.gap, 0.0) / dt);
  const double wanted = std::max(contact.pushed + (contact.mass * closing), 0.0);
  if (wanted == 0 && contact.pushed == 0) return;
  contact.push(&Contender::velocity, (wanted - contact.pushed) * contact.normal);
  contact.pushed = wanted;

  Point slip = contact.parting(&Contender::velocity);
  slip -= glm::dot(slip, contact.normal) * contact.normal;
  const double speed = glm::length(slip);
  Point rubbed = contact.rubbed;
  if (speed > 1e-12) rubbed -= contact.mass_along(slip / speed) * slip;
  if (const double size = glm::length(rubbed); size > friction * wanted)
    rubbed *= friction * wanted / size;
  contact.push(&Contender::velocity, rubbed - contact.rubbed);
  contact.rubbed = rubbed;
}

void part(Contact& contact, double spacing, double dt) {
  const double gap = contact.gap + (allowed_overlap * spacing);
  const double speed = gap > 0 ? -gap / dt : std::min(-gap / 2, longest_shift * spacing) / dt;
  const double lack = speed - glm::dot(contact.normal, contact.parting(&Contender::shift));
  const double wanted = std::max(contact.shifted + (contact.mass * lack), 0.0);
  contact.push(&Contender::shift, (wanted - contact.shifted) * contact.normal);
  contact.shifted = wanted;
}

}  // namespace

void solve_contacts(std::span<Contender> bodies, const Solids& solids,
                    std::span<const Obstacle> beds, double spacing, double dt) {
  Finder finder(bodies, solids, beds, spacing, dt);
  std::vector<Contact>& contacts = finder.contacts;
  const bool overlaps = std::ranges::any_of(
      contacts, [&](const Contact& contact) { return contact.gap < -allowed_overlap * spacing; });
  for (Contact& contact : contacts) warm_up(contact, dt);
  std::vector<Screw> before(bodies.size());
  const auto has_settled = [&] {
    double most = 0;
    for (std::size_t k = 0; k < bodies.size(); ++k) {
      const Screw now = bodies[k].velocity + bodies[k].shift;
      const Screw change = now - std::exchange(before[k], now);
      most = std::max(
          most, glm::length(change.along) + (glm::length(change.about) * bodies[k].build->radius));
    }
    return most * dt < settled_change * spacing;
  };
  for (int round = 0; round < most_rounds && (round % 2 == 1 || !has_settled() || round == 0);
       ++round) {
    for (Contact& contact : contacts) {
      hold_apart(contact, dt);
      if (overlaps) part(contact, spacing, dt);
    }
    // One way and then the other, or what rests would creep.
    std::ranges::reverse(contacts);
  }
  for (Contender& body : bodies) body.grips.clear();
  for (const Contact& contact : contacts) {
    if (is_crushed(contact, spacing))
      throw Error(ErrorCode::unstable,
                  "an obstacle that moves is crushing a body, which has no way out");
    if (contact.pushed > 0)
      contact.owner->grips.push_back({contact.key, contact.pushed / dt, contact.rubbed / dt});
    const Point impulse = (contact.pushed * contact.normal) + contact.rubbed;
    contact.sides[0]->impulse += Screw::of(impulse, contact.arms[0]);
    contact.sides[1]->impulse += Screw::of(-impulse, contact.arms[1]);
  }
  for (Contender& body : bodies) {
    std::ranges::sort(body.grips, {}, &Grip::key);
    body.has_been_clear =
        body.has_been_clear || std::ranges::none_of(contacts, [&](const Contact& contact) {
          return contact.owner == &body && contact.gap < -spacing / 8;
        });
  }
}

}  // namespace alluvium::fluid
