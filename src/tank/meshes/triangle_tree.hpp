#pragma once

#include <array>
#include <vector>

#include "tank/geometry/geometry.hpp"

namespace alluvium::fluid {

/// Anticlockwise from outside.
using Triangle = std::array<Vec3, 3>;

/// A hierarchy over triangles that need not join up.
class TriangleTree {
 public:
  explicit TriangleTree(std::vector<Triangle> triangles);

  /// The generalised winding number: the solid angle of the triangles, in whole spheres. It is 1
  /// in a closed mesh, −1 in one that is inside out, 0 outside, and passes smoothly through a hole.
  /// Distant branches count as dipoles, which is good to a few hundredths.
  [[nodiscard]] float winding(const Vec3& point) const {
    return nodes_.empty() ? 0 : winding_of(0, point);
  }

 private:
  struct Node {
    Vec3 centre{0};    ///< Of the area.
    Vec3 normal{0};    ///< The sum of the triangles' normals, times their areas.
    float radius = 0;  ///< Around the centre.
    int first = 0;
    int end = 0;
    int second_child = 0;  ///< 0 in a leaf. The first child is the next node.
  };

  int build(int first, int end);
  [[nodiscard]] float winding_of(int index, const Vec3& point) const;

  std::vector<Triangle> triangles_;
  std::vector<Node> nodes_;
};

}  // namespace alluvium::fluid
