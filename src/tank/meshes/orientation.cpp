#include "tank/meshes/orientation.hpp"

#include <algorithm>
#include <bit>
#include <map>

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

/// Calls `visit` with the sides that lie on each edge.
template <class Visit>
void for_each_edge(std::span<const Triangle> triangles, const Visit& visit) {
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
  for (auto first = edges.begin(); first != edges.end();) {
    const auto end = std::find_if(first, edges.end(),
                                  [&](const HalfEdge& edge) { return edge.ends != first->ends; });
    visit(std::span<const HalfEdge>(first, end));
    first = end;
  }
}

/// For each side of each triangle.
std::vector<Join> joins_of(std::span<const Triangle> triangles) {
  std::vector<Join> joins(3 * triangles.size());
  for_each_edge(triangles, [&](std::span<const HalfEdge> sides) {
    if (sides.size() != 2) return;
    for (int i = 0; i < 2; ++i)
      joins[sides[i].side] = {static_cast<int>(sides[1 - i].side / 3),
                              sides[0].rising == sides[1].rising};
  });
  return joins;
}

/// The sides that no other undoes: where each leads, by the hash of where it starts.
std::multimap<std::uint64_t, Vec3> rims_of(std::span<const Triangle> triangles) {
  std::multimap<std::uint64_t, Vec3> rims;
  for_each_edge(triangles, [&](std::span<const HalfEdge> sides) {
    auto excess = (2 * std::ranges::count(sides, true, &HalfEdge::rising)) - std::ssize(sides);
    for (const HalfEdge& edge : sides) {
      if (excess == 0 || edge.rising != (excess > 0)) continue;
      excess += edge.rising ? -1 : 1;
      const Triangle& triangle = triangles[edge.side / 3];
      rims.emplace(hash_of(triangle[edge.side % 3]), triangle[(edge.side + 1) % 3]);
    }
  });
  return rims;
}

/// Cuts off every other corner of a loop, again and again, and faces the other way.
void close_loop(std::vector<Vec3> loop, std::vector<Triangle>& lids) {
  while (loop.size() >= 3) {
    std::vector<Vec3> rest;
    for (std::size_t i = 0; i < loop.size(); i += 2) {
      rest.push_back(loop[i]);
      if (i + 1 < loop.size()) lids.push_back({loop[(i + 2) % loop.size()], loop[i + 1], loop[i]});
    }
    loop = std::move(rest);
  }
}

}  // namespace

std::vector<Triangle> lids_for(std::span<const Triangle> triangles) {
  std::multimap<std::uint64_t, Vec3> rims = rims_of(triangles);
  std::vector<Triangle> lids;
  while (!rims.empty()) {
    // As many sides leave a corner as arrive there, so the walk can end only where it began.
    const std::uint64_t start = rims.begin()->first;
    std::vector<Vec3> loop;
    for (std::uint64_t at = start; loop.empty() || at != start;) {
      const auto next = rims.lower_bound(at);
      if (next == rims.end()) break;
      loop.push_back(next->second);
      at = hash_of(next->second);
      rims.erase(next);
    }
    close_loop(std::move(loop), lids);
  }
  return lids;
}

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
