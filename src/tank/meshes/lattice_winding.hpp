#pragma once

#include <span>

#include "tank/meshes/triangle_tree.hpp"

namespace alluvium::fluid {

/// The generalised winding number of a mesh, at the nodes of a lattice of unit pitch around it.
///
/// With lids on its holes a mesh is closed, and its winding number is then a count of the faces
/// that a row of nodes has passed through. Only the lids' share, which is taken off again, needs
/// solid angles. So the cost follows the holes, and not the number or the shape of the triangles.
class LatticeWinding {
 public:
  LatticeWinding(std::span<const Triangle> triangles, const glm::ivec3& dimensions);

  [[nodiscard]] float at(int x, int y, int z) const;

 private:
  LatticeWinding(std::span<const Triangle> triangles, const std::vector<Triangle>& lids,
                 const glm::ivec3& dimensions);

  [[nodiscard]] std::size_t index(int x, int y, int z) const {
    return x + (size_.x * (y + (size_.y * static_cast<std::size_t>(z))));
  }
  void count_crossings(const Triangle& triangle);

  glm::ivec3 size_;
  std::vector<int> closed_;
  TriangleTree lids_;
};

}  // namespace alluvium::fluid
