#include "tank/geometry/distance_field.hpp"

#include <algorithm>
#include <cmath>

#include "tank/geometry/checks.hpp"

namespace alluvium::fluid {
namespace {

/// In pitches. A path that only grazes the surface by less does not enter.
constexpr float graze = 0.05F;
/// In pitches: less than any part of a shape is thick.
constexpr float least_stride = 0.5F;

/// The gradient for each pitch, and the value, at a place that is given in pitches.
Record interpolate(const DistanceField& field, const Vec3& place) {
  const glm::ivec3 cell = glm::clamp(glm::ivec3(place), glm::ivec3(0), field.dimensions - 2);
  const Vec3 t = place - Vec3(cell);
  const auto along_x = [&](int y, int z) {
    const std::size_t i = field.index(cell.x, cell.y + y, cell.z + z);
    const float rise = field.distances[i + 1] - field.distances[i];
    return Record(rise, 0, 0, field.distances[i] + (t.x * rise));
  };
  const auto between = [&](const Record& low, const Record& high, int axis) {
    Record result = low + (t[axis] * (high - low));
    result[axis] = high.w - low.w;
    return result;
  };
  return between(between(along_x(0, 0), along_x(1, 0), 1), between(along_x(0, 1), along_x(1, 1), 1),
                 2);
}

}  // namespace

void check(const DistanceField& field) {
  check_range("the origin of a mesh's field", field.origin, -2 * max_coordinate, max_coordinate);
  check_range("the pitch of a mesh's field", field.pitch, 1e-12, max_coordinate);
  check_range("the nodes along a side of a mesh's field", Point(field.dimensions), 2,
              max_field_side);
  const glm::ivec3 last = field.dimensions - 1;
  require(field.distances.size() == field.index(last.x, last.y, last.z) + 1,
          "a mesh's field must have one distance for each of its nodes");
  const auto furthest = static_cast<float>(4 * max_field_side * field.pitch);
  require(std::ranges::all_of(field.distances,
                              [&](float distance) { return std::abs(distance) <= furthest; }),
          "the distances in a mesh's field must be finite, and on the scale of its lattice");
  for (int z = 0; z <= last.z; ++z) {
    for (int y = 0; y <= last.y; ++y) {
      const bool on_face = y % last.y == 0 || z % last.z == 0;
      for (int x = 0; x <= last.x; x += on_face ? 1 : last.x)
        require(field.distances[field.index(x, y, z)] > 0,
                "the shape in a mesh's field must not reach its outermost nodes");
    }
  }
}

Record surface_of(const DistanceField& field, const Point& point) {
  const Point place = (point - field.origin) / field.pitch;
  const Point nearest = glm::clamp(place, Point(0), Point(field.dimensions - 1));
  const Record here = interpolate(field, nearest);
  const float slope = glm::length(Vec3(here));
  const Vec3 normal = slope > 0 ? Vec3(here) / slope : Vec3(0, 1, 0);
  if (place == nearest) return {normal, here.w};
  // From the point of the surface that the lattice's edge is nearest to.
  const Vec3 away = Vec3((place - nearest) * field.pitch) + (here.w * normal);
  const float length = glm::length(away);
  return length > here.w ? Record(away / length, length) : Record(normal, here.w);
}

std::optional<Vec3> last_before_entry(const DistanceField& field, const Vec3& from,
                                      const Vec3& to) {
  const auto pitch = static_cast<float>(field.pitch);
  const Vec3 start = (Point(from) - field.origin) / field.pitch;
  const float length = glm::distance(from, to);
  if (length == 0) return std::nullopt;
  const Vec3 way = (to - from) / length;
  const Vec3 last(field.dimensions - 1);

  float enters = 0;
  float leaves = length / pitch;
  for (int axis = 0; axis < 3; ++axis) {
    const float slowness = 1 / (std::abs(way[axis]) < 1e-9F ? 1e-9F : way[axis]);
    const float low = -start[axis] * slowness;
    const float high = (last[axis] - start[axis]) * slowness;
    enters = std::max(enters, std::min(low, high));
    leaves = std::min(leaves, std::max(low, high));
  }

  // Counted from the lattice's edge, so that rounding cannot swallow a stride.
  const Vec3 first = start + (enters * way);
  const float span = std::min(leaves - enters, glm::length(last));
  float outside = 0;
  for (float at = 0; at <= span;) {
    const float clear = interpolate(field, glm::clamp(first + (at * way), Vec3(0), last)).w / pitch;
    if (clear < -graze) return from + ((enters + outside) * pitch * way);
    if (at == span || at + clear > span) break;
    outside = at;
    at = std::min(at + std::max(clear, least_stride), span);
  }
  return std::nullopt;
}

double enclosed_volume(const DistanceField& field) {
  double cells = 0;
  for (const float distance : field.distances)
    cells += std::clamp(0.5 - (distance / field.pitch), 0.0, 1.0);
  return cells * volume_of(Point(field.pitch));
}

}  // namespace alluvium::fluid
