#include "library/sand_state.hpp"

namespace alluvium {
namespace {

sand::Shape shape_of(Rect rect) { return inner_rect(rect); }

sand::Shape shape_of(Circle circle) {
  check_coordinates({circle.x, circle.y});
  check_range("a circle's radius", circle.radius, 0, sand::max_coordinate);
  return sand::Circle{circle.x, circle.y, circle.radius};
}

sand::Shape shape_of(Line line) {
  check_coordinates({line.x0, line.y0, line.x1, line.y1});
  check_range("a line's width", line.width, 1, sand::max_world_side);
  return sand::Line{line.x0, line.y0, line.x1, line.y1, line.width};
}

}  // namespace

void check_coordinates(std::initializer_list<int> coordinates) {
  for (const int value : coordinates)
    check_range("a coordinate", value, -sand::max_coordinate, sand::max_coordinate);
}

sand::Rect inner_rect(Rect rect) {
  check_coordinates({rect.x, rect.y});
  for (const int side : {rect.width, rect.height})
    check_range("a rectangle's side", side, 0, sand::max_coordinate);
  return {rect.x, rect.y, rect.width, rect.height};
}

void check_inside(Rect rect, const sand::World& world) {
  const sand::Rect wanted = inner_rect(rect);
  if (sand::intersection(wanted, world.bounds()) != wanted) {
    throw Error(
        ErrorCode::bad_value,
        fmt::format("the {} by {} cells at ({}, {}) are not all inside a world of {} by {}",
                    rect.width, rect.height, rect.x, rect.y, world.width(), world.height()));
  }
}

std::vector<sand::Rect> cover(const Area& area, const sand::World& world) {
  return sand::cover(std::visit([](auto shape) { return shape_of(shape); }, area), world.width(),
                     world.height());
}

}  // namespace alluvium
