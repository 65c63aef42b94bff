#include "tank/meshes/lattice_winding.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tank/meshes/orientation.hpp"

namespace alluvium::fluid {
namespace {

/// Nodes are taken a trifle off their places. Lids often lie in a plane of nodes, where the count
/// and the solid angle might each take another side.
constexpr std::array<float, 3> node_shift{0x1.7p-9F, 0x1.1p-9F, 0x1.dp-10F};

/// The first of `count` nodes that is at a coordinate or beyond it.
int node_from(double coordinate, int axis, int count) {
  return static_cast<int>(std::clamp<double>(std::ceil(coordinate - node_shift[axis]), 0, count));
}

/// Where the line between two points meets a layer of nodes.
Point meeting(const Point& low, const Point& high, int axis, int layer) {
  return low + ((high - low) *
                ((layer + double{node_shift[axis]} - low[axis]) / (high[axis] - low[axis])));
}

}  // namespace

LatticeWinding::LatticeWinding(std::span<const Triangle> triangles, const glm::ivec3& dimensions)
    : LatticeWinding(triangles, lids_for(triangles), dimensions) {}

LatticeWinding::LatticeWinding(std::span<const Triangle> triangles,
                               const std::vector<Triangle>& lids, const glm::ivec3& dimensions)
    : size_(dimensions), closed_(index(0, 0, size_.z)), lids_(lids) {
  for (const Triangle& triangle : triangles) count_crossings(triangle);
  for (const Triangle& triangle : lids) count_crossings(triangle);
  for (auto row = closed_.begin(); row != closed_.end(); row += size_.x)
    std::partial_sum(row, row + size_.x, row);
}

float LatticeWinding::at(int x, int y, int z) const {
  const Vec3 node = Vec3(x, y, z) + Vec3(node_shift[0], node_shift[1], node_shift[2]);
  return static_cast<float>(closed_[index(x, y, z)]) - lids_.winding(node);
}

/// Each layer of nodes cuts the triangle from a rising edge to a falling one. An edge gives the
/// same numbers to both its triangles, so no row slips between them or is counted twice.
void LatticeWinding::count_crossings(const Triangle& triangle) {
  std::array<int, 3> layers{};
  for (int i = 0; i < 3; ++i) layers[i] = node_from(triangle[i].z, 2, size_.z);
  for (int z = std::ranges::min(layers); z < std::ranges::max(layers); ++z) {
    Point rising(0);
    Point falling(0);
    for (int i = 0; i < 3; ++i) {
      const int next = (i + 1) % 3;
      if (layers[i] <= z && z < layers[next]) rising = meeting(triangle[i], triangle[next], 2, z);
      if (layers[next] <= z && z < layers[i]) falling = meeting(triangle[next], triangle[i], 2, z);
    }
    const int from = node_from(rising.y, 1, size_.y);
    const int to = node_from(falling.y, 1, size_.y);
    for (int y = std::min(from, to); y < std::max(from, to); ++y)
      closed_[index(node_from(meeting(rising, falling, 1, y).x, 0, size_.x - 1), y, z)] +=
          from < to ? 1 : -1;
  }
}

}  // namespace alluvium::fluid
