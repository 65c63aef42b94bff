#include "studio/sand/reach.hpp"

#include <algorithm>
#include <cmath>

namespace alluvium::studio {
namespace {

double distance_to(Spot from, int x, int y) {
  const double dx = static_cast<double>(x) - from.x;
  const double dy = static_cast<double>(y) - from.y;
  return std::sqrt((dx * dx) + (dy * dy));
}

}  // namespace

bool is_solid_at(const sand::World& world, Spot spot) {
  return world.bounds().contains(spot.x, spot.y) &&
         world.materials()[world.cell(spot.x, spot.y).material].kind == sand::Kind::solid;
}

bool is_loose_at(const sand::World& world, Spot spot) {
  sand::PackedCell cell;
  world.read_cells(spot.x, spot.y, {&cell, 1});
  return sand::is_loose(cell);
}

std::optional<Spot> nearest_loose_cell(const sand::World& world, Spot spot, int reach) {
  const sand::Rect near = intersection(
      {spot.x - reach, spot.y - reach, (2 * reach) + 1, (2 * reach) + 1}, world.bounds());
  std::optional<Spot> nearest;
  double least = reach + 0.5;
  for (int y = near.y; y < near.y + near.height; ++y) {
    for (int x = near.x; x < near.x + near.width; ++x) {
      if (distance_to(spot, x, y) >= least || !is_loose_at(world, {x, y})) continue;
      nearest = {x, y};
      least = distance_to(spot, x, y);
    }
  }
  return nearest;
}

std::optional<sand::Pin> nearest_pin(std::span<const sand::Pin> pins, Spot spot, int reach) {
  const auto distance = [&](const sand::Pin& pin) { return distance_to(spot, pin.x, pin.y); };
  const auto nearest = std::ranges::min_element(pins, {}, distance);
  if (nearest == pins.end() || distance(*nearest) >= reach + 0.5) return std::nullopt;
  return *nearest;
}

}  // namespace alluvium::studio
