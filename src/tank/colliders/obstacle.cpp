#include "tank/colliders/obstacle.hpp"

#include <optional>
#include <tuple>

namespace alluvium::fluid {
namespace {

int largest_axis(const Vec3& v) {
  const int axis = v.y > v.x ? 1 : 0;
  return v.z > v[axis] ? 2 : axis;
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

}  // namespace

Obstacle Obstacle::of(const Shape& shape) {
  Obstacle obstacle;
  if (const auto* sphere = std::get_if<Sphere>(&shape)) {
    obstacle = {sphere->centre, Vec3(0), static_cast<float>(sphere->radius)};
  } else {
    const Box box = bounds(shape);
    const auto* field = std::get_if<Field>(&shape);
    obstacle = {box.corner + (box.size / 2.0), box.size / 2.0, 0,
                field != nullptr ? *field : nullptr};
  }
  obstacle.middle = obstacle.before.place = obstacle.now.place = obstacle.centre;
  obstacle.extent = obstacle.half;
  return obstacle;
}

void Obstacle::place(const Placing& placing) {
  const auto frame_of = [&](const Pose& pose) {
    return Frame{pose.place + (pose.turn * (Point(centre) - placing.home)),
                 glm::mat3(glm::mat3_cast(pose.turn))};
  };
  const auto extent_in = [&](const Frame& frame) {
    return (glm::abs(frame.turn[0]) * half.x) + (glm::abs(frame.turn[1]) * half.y) +
           (glm::abs(frame.turn[2]) * half.z);
  };
  is_placed = true;
  before = frame_of(placing.before);
  now = frame_of(placing.now);
  middle = (before.place + now.place) / 2.0F;
  extent = glm::max(extent_in(before), extent_in(now)) + glm::abs(now.place - middle);
  pivot = placing.now.place;
  velocity = placing.velocity.along;
  spin = placing.velocity.about;
}

bool Obstacle::field_is_within(const Vec3& low, const Vec3& high, float reach) const {
  const Vec3 point = (low + high) / 2.0F;
  const float slack = (glm::distance(low, high) / 2) + glm::distance(point, carried(point));
  // From the lattice, where the distance is never too long by more than interpolation makes it.
  return own_distance(glm::clamp(own(point), centre - half, centre + half)).w <
         reach + slack + (2 * field->pitch);
}

Record Obstacle::distance(const Vec3& point) const { return outward(own_distance(own(point))); }

Record Obstacle::own_distance(const Vec3& point) const {
  if (field) return surface_of(*field, point);
  const Vec3 offset = point - centre;
  const Vec3 gap = glm::abs(offset) - half;
  const Vec3 beyond = glm::max(gap, 0.0F);
  if (const float length = glm::length(beyond); length > 0)
    return {glm::sign(offset) * beyond / length, length - radius};
  const int axis = largest_axis(gap);
  return {along(axis, offset[axis]), gap[axis] - radius};
}

bool Obstacle::separates(const Vec3& first, const Vec3& second) const {
  const Vec3 a = own(first);
  const Vec3 b = own(second);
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

Record Obstacle::surface_met(const Vec3& origin, const Vec3& end) const {
  const Vec3 from = own(carried(origin));
  const Vec3 to = own(end);
  if (field) {
    const Vec3 last = last_before_entry(*field, from, to).value_or(to);
    const Record surface = own_distance(last);
    const float height = surface.w + glm::dot(to - last, Vec3(surface));
    // A move that enters has touched, even if it ends above that plane.
    return outward({Vec3(surface), last == to ? height : std::min(height, 0.0F)});
  }
  if (const auto face = radius == 0 ? entry_face(*this, from, to) : std::nullopt)
    return outward({*face, glm::dot(to - centre, *face) - glm::dot(half, glm::abs(*face))});
  return outward(own_distance(to));
}

}  // namespace alluvium::fluid
