#include "tank/colliders/solids.hpp"

#include <optional>
#include <tuple>

namespace alluvium::fluid {
namespace {

/// The share of a spacing that rounding may put a point beyond a surface.
constexpr float tolerance = 0.005F;

int largest_axis(const Vec3& v) {
  const int axis = v.y > v.x ? 1 : 0;
  return v.z > v[axis] ? 2 : axis;
}

Vec3 along(int axis, float sign) {
  Vec3 direction(0);
  direction[axis] = sign < 0 ? -1.0F : 1.0F;
  return direction;
}

/// The outward normal of the face by which a segment enters a box from outside.
std::optional<Vec3> entry_face(const Obstacle& box, const Vec3& from, const Vec3& to) {
  const Vec3 start = from - box.centre;
  const Vec3 path = to - from;
  Vec3 enters(-1);
  float leaves = 1;
  for (int axis = 0; axis < 3; ++axis) {
    if (path[axis] == 0) {
      if (glm::abs(start[axis]) >= box.half[axis]) return std::nullopt;
      continue;
    }
    const float face = path[axis] > 0 ? box.half[axis] : -box.half[axis];
    enters[axis] = (-face - start[axis]) / path[axis];
    leaves = std::min(leaves, (face - start[axis]) / path[axis]);
  }
  const int axis = largest_axis(enters);
  if (enters[axis] < 0 || enters[axis] > leaves) return std::nullopt;
  return along(axis, -path[axis]);
}

void rebound(Vec3& velocity, const Vec3& normal, float bounce) {
  velocity -= (1 + bounce) * std::min(glm::dot(velocity, normal), 0.0F) * normal;
}

/// The surface that a move must end outside of, as seen from its end: the tangent plane where it
/// enters the obstacle, or else the nearest.
Record surface_met(const Obstacle& obstacle, const Vec3& from, const Vec3& to) {
  if (obstacle.field) {
    const Vec3 last = last_before_entry(*obstacle.field, from, to).value_or(to);
    const Record surface = obstacle.distance(last);
    const float height = surface.w + glm::dot(to - last, Vec3(surface));
    // A move that enters has touched, even if it ends above that plane.
    return {Vec3(surface), last == to ? height : std::min(height, 0.0F)};
  }
  if (const auto face = obstacle.radius == 0 ? entry_face(obstacle, from, to) : std::nullopt)
    return {*face,
            glm::dot(to - obstacle.centre, *face) - glm::dot(obstacle.half, glm::abs(*face))};
  return obstacle.distance(to);
}

}  // namespace

Obstacle Obstacle::of(const Shape& shape) {
  if (const auto* sphere = std::get_if<Sphere>(&shape))
    return {sphere->centre, Vec3(0), static_cast<float>(sphere->radius)};
  const Box box = bounds(shape);
  const auto* field = std::get_if<Field>(&shape);
  return {box.corner + (box.size / 2.0), box.size / 2.0, 0, field != nullptr ? *field : nullptr};
}

bool Obstacle::field_is_within(const Vec3& low, const Vec3& high, float reach) const {
  // From the lattice, where the distance is never too long by more than interpolation makes it.
  const Vec3 middle = glm::clamp((low + high) / 2.0F, centre - half, centre + half);
  return distance(middle).w < reach + (glm::distance(low, high) / 2) + (2 * field->pitch);
}

Record Obstacle::distance(const Vec3& point) const {
  if (field) return surface_of(*field, point);
  const Vec3 offset = point - centre;
  const Vec3 gap = glm::abs(offset) - half;
  const Vec3 beyond = glm::max(gap, 0.0F);
  if (const float length = glm::length(beyond); length > 0)
    return {glm::sign(offset) * beyond / length, length - radius};
  const int axis = largest_axis(gap);
  return {along(axis, offset[axis]), gap[axis] - radius};
}

bool Obstacle::separates(const Vec3& a, const Vec3& b) const {
  if (field) {
    // Always the same way, so that both of a pair get the same answer.
    const bool forward = std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z);
    return last_before_entry(*field, forward ? a : b, forward ? b : a).has_value();
  }
  const int axis = largest_axis(-half);
  const bool a_is_below = a[axis] < centre[axis];
  if (a_is_below == (b[axis] < centre[axis])) return false;
  // Always from below, so that both of a pair get the same answer.
  const Vec3 low = (a_is_below ? a : b) - centre;
  const Vec3 high = (a_is_below ? b : a) - centre;
  Vec3 crossing = glm::mix(low, high, low[axis] / (low[axis] - high[axis]));
  crossing[axis] = 0;
  return glm::all(glm::lessThanEqual(glm::abs(crossing), half));
}

Solids::Solids(const Point& tank, std::span<const Shape> obstacles, double spacing)
    : tank_(tank), spacing_(static_cast<float>(spacing)), margin_(0.02F * spacing_) {
  for (const Shape& shape : obstacles) obstacles_.push_back(Obstacle::of(shape));
}

Record Solids::share_nearby(const Vec3& point, const WallProfile& profile) const {
  // Each surface takes its share of what the others have left, which is right for a corner.
  Record total(0);
  const auto add = [&](const Vec3& normal, float distance, float weight) {
    if (distance >= profile.reach()) return;
    const WallProfile::Sample sample = profile.at(distance);
    total = (total * (1 - (weight * sample.share))) +
            (weight * Record((1 - total.w) * sample.slope * normal, sample.share));
  };
  for (int axis = 0; axis < 3; ++axis) {
    add(along(axis, 1), point[axis], 1);
    add(along(axis, -1), tank_[axis] - point[axis], 1);
  }

  // Obstacles that touch or overlap may show one surface twice, so the further of two counts only
  // as far as it faces another way.
  Record nearest(0, 0, 0, profile.reach());
  const Obstacle* owner = nullptr;
  int in_reach = 0;
  for (const Obstacle& obstacle : obstacles_) {
    if (!obstacle.is_within(point, point, profile.reach())) continue;
    ++in_reach;
    if (const Record surface = obstacle.distance(point); surface.w < nearest.w) {
      nearest = surface;
      owner = &obstacle;
    }
  }
  add(Vec3(nearest), nearest.w, 1);
  if (in_reach < 2) return total;
  for (const Obstacle& obstacle : obstacles_) {
    if (&obstacle == owner || !obstacle.is_within(point, point, profile.reach())) continue;
    const Record surface = obstacle.distance(point);
    add(Vec3(surface), surface.w, 1 - std::max(glm::dot(Vec3(surface), Vec3(nearest)), 0.0F));
  }
  return total;
}

Vec3 Solids::collide(const Vec3& from, Vec3 to, Vec3& velocity, float bounce) const {
  const auto keep_in_tank = [&] {
    for (int axis = 0; axis < 3; ++axis) {
      const float inside = std::clamp(to[axis], margin_, tank_[axis] - margin_);
      if (inside != to[axis]) rebound(velocity, along(axis, inside - to[axis]), bounce);
      to[axis] = inside;
    }
  };
  keep_in_tank();
  bool touched = false;
  for (const Obstacle& obstacle : obstacles_) {
    if (!obstacle.is_within(glm::min(from, to), glm::max(from, to), margin_)) continue;
    // A field has hollows, where sliding along one face leads into the next.
    for (int faces = obstacle.field ? 3 : 1; faces > 0; --faces) {
      const Record surface = surface_met(obstacle, from, to);
      if (surface.w >= margin_) break;
      to += (margin_ - surface.w) * Vec3(surface);
      rebound(velocity, Vec3(surface), bounce);
      touched = true;
    }
  }
  if (!touched) return to;
  keep_in_tank();
  if (can_reach(from, to)) return to;
  // Wedged between solids: it stays where it was, unless a wall has moved over that place.
  velocity = Vec3(0);
  if (is_free(from)) return from;
  return nearest_place(to, [&](const Vec3& place) { return can_reach(place, place); });
}

bool Solids::can_reach(const Vec3& from, const Vec3& to) const {
  return std::ranges::none_of(obstacles_, [&](const Obstacle& obstacle) {
    return obstacle.is_within(glm::min(from, to), glm::max(from, to), margin_) &&
           (obstacle.distance(to).w <= 0 || (obstacle.radius == 0 && obstacle.separates(from, to)));
  });
}

Vec3 Solids::nearest_place(const Vec3& point, const std::function<bool(const Vec3&)>& fits) const {
  double reach = 0.4 * spacing_;
  while (reach < 2 * glm::length(tank_)) {
    reach *= 1.25;
    for (int way = 0; way < 27; ++way) {
      const Point direction = glm::ivec3(way % 3, way / 3 % 3, way / 9) - 1;
      const Vec3 place =
          glm::clamp(point + Vec3(reach * direction), Vec3(margin_), tank_ - margin_);
      if (fits(place)) return place;
    }
  }
  return point;
}

bool Solids::is_free(const Vec3& point) const {
  const float slack = tolerance * spacing_;
  const Vec3 room = glm::min(point, tank_ - point);
  return glm::all(glm::greaterThanEqual(room, Vec3(-slack))) &&
         std::ranges::none_of(obstacles_, [&](const Obstacle& obstacle) {
           return obstacle.distance(point).w < -slack;
         });
}

std::vector<Obstacle> Solids::thinner_than(float radius) const {
  std::vector<Obstacle> thin;
  for (const Obstacle& obstacle : obstacles_) {
    if (obstacle.field || (obstacle.radius == 0 && 2 * smallest(obstacle.half) < radius))
      thin.push_back(obstacle);
  }
  return thin;
}

double Solids::obstacle_volume() const {
  if (obstacles_.empty()) return 0;
  // Roberts's low-discrepancy sequence: a lattice would miss a thin box, or count it whole.
  constexpr int samples = 16384;
  const Point stride(0.8191725133961645, 0.6710436067037893, 0.5497004779019703);
  int inside = 0;
  for (int i = 1; i <= samples; ++i)
    inside += is_free(Vec3(glm::fract(stride * static_cast<double>(i))) * tank_) ? 0 : 1;
  return volume_of(tank_) * inside / samples;
}

}  // namespace alluvium::fluid
