#include "tank/meshes/triangle_tree.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace alluvium::fluid {
namespace {

constexpr int leaf_triangles = 4;
/// In a branch's radii: from here on it is a dipole.
constexpr float dipole_range = 2.5F;
constexpr float whole_sphere = 4 * std::numbers::pi_v<float>;

/// With corners a, b and c seen from the point, tan(Ω/2) = a·b×c / (abc + a·b c + b·c a + c·a b).
float solid_angle(const Triangle& triangle, const Vec3& point) {
  const Vec3 a = triangle[0] - point;
  const Vec3 b = triangle[1] - point;
  const Vec3 c = triangle[2] - point;
  const Vec3 far(glm::length(a), glm::length(b), glm::length(c));
  return 2 * std::atan2(glm::dot(a, glm::cross(b, c)),
                        (far.x * far.y * far.z) + (glm::dot(a, b) * far.z) +
                            (glm::dot(b, c) * far.x) + (glm::dot(c, a) * far.y));
}

}  // namespace

TriangleTree::TriangleTree(std::vector<Triangle> triangles) : triangles_(std::move(triangles)) {
  if (!triangles_.empty()) build(0, static_cast<int>(triangles_.size()));
}

int TriangleTree::build(int first, int end) {
  const auto thrice_centre = [](const Triangle& t) { return t[0] + t[1] + t[2]; };
  Node node{.first = first, .end = end};
  Vec3 low = triangles_[first][0];
  Vec3 high = low;
  Vec3 lowest_centre = thrice_centre(triangles_[first]);
  Vec3 highest_centre = lowest_centre;
  Point snapshot(0);
  Point normal(0);
  double area = 0;
  for (int i = first; i < end; ++i) {
    const Triangle& t = triangles_[i];
    low = glm::min(glm::min(low, t[0]), glm::min(t[1], t[2]));
    high = glm::max(glm::max(high, t[0]), glm::max(t[1], t[2]));
    lowest_centre = glm::min(lowest_centre, thrice_centre(t));
    highest_centre = glm::max(highest_centre, thrice_centre(t));
    const Point face = 0.5F * glm::cross(t[1] - t[0], t[2] - t[0]);
    normal += face;
    area += glm::length(face);
    snapshot += glm::length(face) * Point(thrice_centre(t));
  }
  node.normal = normal;
  node.centre = area > 0 ? Vec3(snapshot / (3 * area)) : low;
  node.radius = glm::length(glm::max(high - node.centre, node.centre - low));

  const auto index = static_cast<int>(nodes_.size());
  nodes_.push_back(node);
  if (end - first <= leaf_triangles) return index;
  const Vec3 spread = highest_centre - lowest_centre;
  int axis = spread.y > spread.x ? 1 : 0;
  if (spread.z > spread[axis]) axis = 2;
  const int middle = first + ((end - first) / 2);
  std::ranges::nth_element(triangles_.begin() + first, triangles_.begin() + middle,
                           triangles_.begin() + end, {},
                           [&](const Triangle& t) { return t[0][axis] + t[1][axis] + t[2][axis]; });
  build(first, middle);
  const int second = build(middle, end);
  nodes_[index].second_child = second;
  return index;
}

float TriangleTree::winding_of(int index, const Vec3& point) const {
  const Node& node = nodes_[index];
  const Vec3 toward = node.centre - point;
  if (const float far = glm::length(toward); far > (dipole_range * node.radius) + 1e-6F)
    return glm::dot(toward, node.normal) / (whole_sphere * far * far * far);
  if (node.second_child != 0)
    return winding_of(index + 1, point) + winding_of(node.second_child, point);
  float angle = 0;
  for (int i = node.first; i < node.end; ++i) angle += solid_angle(triangles_[i], point);
  return angle / whole_sphere;
}

}  // namespace alluvium::fluid
