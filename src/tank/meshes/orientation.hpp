#pragma once

#include <span>

#include "tank/meshes/triangle_tree.hpp"

namespace alluvium::fluid {

/// Turns over the triangles that face the other way from most of the surface that they are part of.
/// Two are joined where they, and no others, share the ends of an edge exactly.
void make_faces_agree(std::span<Triangle> triangles);

/// Triangles that close every hole, so that each edge is then passed as often one way as the other.
/// Few of them are large, and a mesh that is closed needs none.
[[nodiscard]] std::vector<Triangle> lids_for(std::span<const Triangle> triangles);

}  // namespace alluvium::fluid
