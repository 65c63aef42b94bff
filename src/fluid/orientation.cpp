#include "fluid/orientation.hpp"

#include <algorithm>
#include <bit>

#include "core/hash.hpp"

namespace alluvium::fluid {
namespace {

struct HalfEdge {
  std::uint64_t ends;  ///< The same for both directions.
  std::uint32_t side;  ///< Three times the triangle, and the corner that it starts at.
  bool rising;
};

struct Join {
  int triangle = -1;
  bool disagrees = false;
};

std::uint64_t hash_of(const Vec3& corner) {
  Hasher hasher;
  for (int axis = 0; axis < 3; ++axis)
    hasher.add(std::bit_cast<std::uint32_t>(corner[axis] + 0.0F));
  return hasher.value();
}

/// For each side of each triangle.
std::vector<Join> joins_of(std::span<const Triangle> triangles) {
  std::vector<HalfEdge> edges;
  edges.reserve(3 * triangles.size());
  for (const Triangle& triangle : triangles) {
    for (int i = 0; i < 3; ++i) {
      const std::uint64_t from = hash_of(triangle[i]);
      const std::uint64_t to = hash_of(triangle[(i + 1) % 3]);
      edges.push_back({from + to, static_cast<std::uint32_t>(edges.size()), from < to});
    }
  }
  std::ranges::sort(edges, {}, &HalfEdge::ends);
  std::vector<Join> joins(edges.size());
  for (auto first = edges.begin(); first != edges.end();) {
    const auto end = std::find_if(first, edges.end(),
                                  [&](const HalfEdge& edge) { return edge.ends != first->ends; });
    if (end - first == 2) {
      const bool disagree = first[0].rising == first[1].rising;
      for (int i = 0; i < 2; ++i)
        joins[first[i].side] = {static_cast<int>(first[1 - i].side / 3), disagree};
    }
    first = end;
  }
  return joins;
}

}  // namespace

void make_faces_agree(std::span<Triangle> triangles) {
  const std::vector<Join> joins = joins_of(triangles);
  // 1 or -1, against the first of its surface; 0 until it is reached.
  std::vector<std::int8_t> facing(triangles.size());
  std::vector<int> surface;
  for (int first = 0; first < std::ssize(triangles); ++first) {
    if (facing[first] != 0) continue;
    facing[first] = 1;
    surface = {first};
    double balance = 0;
    for (std::size_t next = 0; next < surface.size(); ++next) {
      const int own = surface[next];
      const Triangle& t = triangles[own];
      balance += facing[own] * glm::length(glm::cross(Point(t[1] - t[0]), Point(t[2] - t[0])));
      for (const Join& join : std::span(joins).subspan(std::size_t{3} * own, 3)) {
        if (join.triangle < 0 || facing[join.triangle] != 0) continue;
        facing[join.triangle] =
            static_cast<std::int8_t>(join.disagrees ? -facing[own] : facing[own]);
        surface.push_back(join.triangle);
      }
    }
    for (const int member : surface) {
      if ((facing[member] < 0) != (balance < 0))
        std::swap(triangles[member][1], triangles[member][2]);
    }
  }
}

}  // namespace alluvium::fluid
