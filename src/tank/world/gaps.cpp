#include "tank/world/gaps.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "solvers/registry/registry.hpp"

namespace alluvium::fluid {
namespace {

struct Gap {
  double width;
  Point place;
};

/// In spacings. Solids that are nearer are meant to touch, and a wider gap is meant to be a
/// spacing.
constexpr double hair = 0.011;

/// The boxes among the obstacles, and the tank's walls as boxes.
std::vector<Box> boxes_of(const Scene& scene) {
  const Point& tank = scene.tank.size;
  std::vector<Box> boxes;
  for (int axis = 0; axis < 3; ++axis) {
    for (const double side : {-1, 1})
      boxes.emplace_back(Point(0), tank).corner[axis] = side * tank[axis];
  }
  for (const Shape& shape : scene.obstacles) {
    if (const auto* box = std::get_if<Box>(&shape)) boxes.push_back(*box);
  }
  return boxes;
}

void find_between(const Box& a, const Box& b, double spacing, const Solids& solids,
                  std::vector<Gap>& gaps) {
  const Point low = glm::max(a.corner, b.corner);
  const Point shared = glm::min(a.corner + a.size, b.corner + b.size) - low;
  const double width = -smallest(shared);
  const int facing = static_cast<int>(shared.x > hair * spacing) +
                     static_cast<int>(shared.y > hair * spacing) +
                     static_cast<int>(shared.z > hair * spacing);
  if (facing < 2 || width < hair * spacing || width > (1 - hair) * spacing) return;
  // A third solid may fill it, or most of it.
  for (const double share : {0.5, 0.25, 0.75, 0.05, 0.95}) {
    const Point place =
        low + (shared * glm::mix(Point(share), Point(0.5), glm::lessThan(shared, Point(0))));
    if (solids.is_free(place)) {
      gaps.push_back({width, place});
      return;
    }
  }
}

/// Along one line of nodes: short stretches of air whose two ends are square to the line.
void find_along(const DistanceField& field, glm::ivec3 node, int axis, double spacing,
                std::vector<Gap>& gaps) {
  const auto at = [&](int i) -> double {
    node[axis] = i;
    return field.distances[field.index(node.x, node.y, node.z)];
  };
  double opened = -1;  // In pitches.
  for (int i = 0; i + 1 < field.dimensions[axis]; ++i) {
    const double here = at(i);
    const double rise = at(i + 1) - here;
    if ((here < 0) == (here + rise < 0)) continue;
    const double crossing = i - (here / rise);
    // Within a thin shell the distance turns round, so the slope is also taken on the air's side.
    const double beyond = rise > 0 ? at(std::min(i + 2, field.dimensions[axis] - 1)) - at(i + 1)
                                   : at(std::max(i - 1, 0)) - here;
    const bool square = std::max(std::abs(rise), beyond) > 0.95 * field.pitch;
    const double width = (crossing - opened) * field.pitch;
    if (rise < 0 && square && opened >= 0 && width < (1 - hair) * spacing) {
      Point middle(node);
      middle[axis] = (opened + crossing) / 2;
      gaps.push_back({width, field.origin + (field.pitch * middle)});
    }
    opened = rise > 0 && square ? crossing : -1;
  }
}

/// Of the many lines through a mesh's gaps, the one of middling width stands for all.
void find_within(const DistanceField& field, double spacing, const Solids& solids,
                 std::vector<Gap>& gaps) {
  std::vector<Gap> found;
  for (int axis = 0; axis < 3; ++axis) {
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    for (glm::ivec3 node(0); node[v] < field.dimensions[v]; ++node[v]) {
      for (node[u] = 0; node[u] < field.dimensions[u]; ++node[u])
        find_along(field, node, axis, spacing, found);
    }
  }
  std::erase_if(found, [&](const Gap& gap) { return !solids.is_free(gap.place); });
  if (found.empty()) return;
  std::ranges::stable_sort(found, {}, &Gap::width);
  gaps.push_back(found[found.size() / 2]);
}

}  // namespace

void warn_of_narrow_gaps(const Scene& scene, const Solids& solids,
                         std::vector<std::string>& warnings) {
  std::vector<Gap> gaps;
  // On a grid, a gap must have room for a node that is clear of both sides.
  const double spacings = method_of(scene.solver).has_grid ? 3 : 1;
  const double least = spacings * scene.spacing;
  const std::vector<Box> boxes = boxes_of(scene);
  // A grid fits between the tank's own six walls, however near they are.
  for (std::size_t a = spacings > 1 ? 6 : 0; a < boxes.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) find_between(boxes[a], boxes[b], least, solids, gaps);
  }
  for (const Shape& shape : scene.obstacles) {
    if (const auto* field = std::get_if<Field>(&shape)) find_within(**field, least, solids, gaps);
  }
  if (gaps.empty()) return;
  const Gap& gap = *std::ranges::min_element(gaps, {}, &Gap::width);
  warnings.push_back(
      fmt::format("the gap of {:.3g} m at [{:.3g}, {:.3g}, {:.3g}] is narrower than {}, so "
                  "little or no liquid will pass; a spacing of {:.2g} would let it through",
                  gap.width, gap.place.x, gap.place.y, gap.place.z,
                  spacings > 1 ? "three spacings" : "the spacing", gap.width / (2 * spacings)));
}

}  // namespace alluvium::fluid
