#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <glm/vector_relational.hpp>
#include <variant>

#include "tank/geometry/distance_field.hpp"

namespace alluvium::fluid {

/// Scenes are in double precision, so that a lattice point falls on the side that its author meant.
using Point = glm::dvec3;
using Vec3 = glm::vec3;
/// A vector and one more number: 16 bytes, which a kernel fetches with one load.
using Record = glm::vec4;

struct Box {
  Point corner{0};
  Point size{0};
};

struct Sphere {
  Point centre{0};
  double radius = 0;
};

using Shape = std::variant<Box, Sphere, Field>;

[[nodiscard]] inline double smallest(const Point& v) { return glm::min(v.x, glm::min(v.y, v.z)); }
[[nodiscard]] inline double largest(const Point& v) { return glm::max(v.x, glm::max(v.y, v.z)); }
[[nodiscard]] inline double volume_of(const Point& size) { return size.x * size.y * size.z; }

[[nodiscard]] inline Box bounds(const Shape& shape) {
  if (const auto* sphere = std::get_if<Sphere>(&shape))
    return {sphere->centre - sphere->radius, Point(2 * sphere->radius)};
  if (const auto* field = std::get_if<Field>(&shape)) return {(*field)->origin, (*field)->extent()};
  return std::get<Box>(shape);
}

/// Tighter, for a field that knows the size of its shape.
[[nodiscard]] inline Box own_bounds(const Shape& shape) {
  const Box box = bounds(shape);
  const auto* field = std::get_if<Field>(&shape);
  if (field == nullptr || (*field)->recipe.size == Point(0)) return box;
  return {box.corner + ((box.size - (*field)->recipe.size) / 2.0), (*field)->recipe.size};
}

/// A box holds its low faces and not its high ones, so boxes that touch share no point.
[[nodiscard]] inline bool contains(const Shape& shape, const Point& point) {
  if (const auto* sphere = std::get_if<Sphere>(&shape))
    return glm::distance(point, sphere->centre) < sphere->radius;
  if (const auto* field = std::get_if<Field>(&shape)) return surface_of(**field, point).w < 0;
  const Box& box = std::get<Box>(shape);
  return glm::all(glm::greaterThanEqual(point, box.corner)) &&
         glm::all(glm::lessThan(point, box.corner + box.size));
}

/// The part of a box that lies in a tank of this size. It may be empty.
[[nodiscard]] inline Box clipped(const Box& box, const Point& tank) {
  const Point low = glm::clamp(box.corner, Point(0), tank);
  return {low, glm::clamp(box.corner + box.size, Point(0), tank) - low};
}

}  // namespace alluvium::fluid
