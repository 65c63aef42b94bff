// The particles are smeared into a share of liquid on a lattice, and the surface is where that is
// one half. It is meshed as a surface net: a vertex in each cell that it passes through, and a quad
// across each edge that it cuts.
//
// The kernel is a product of cubic B-splines. Those sum to exactly 1 over the starting lattice, so
// a block at rest has flat faces, half a spacing beyond its last centres.

#include "tank/world/surface_mesh.hpp"

#include <algorithm>

#include "tank/geometry/checks.hpp"
#include "tank/geometry/sparse_lattice.hpp"

namespace alluvium::fluid {
namespace {

constexpr int nodes_a_spacing = 2;
/// The nodes along one axis that a particle reaches.
constexpr int footprint = 4 * nodes_a_spacing;
constexpr float surface_level = 0.5F;
/// The share at the centres of a flat surface's particles. Lonelier ones are weighted up to it, or
/// spray would vanish; a lone one then makes a ball of about its own volume.
constexpr float least_share = 5.0F / 6;

using Corners = std::array<float, 8>;
using Quad = std::array<std::uint32_t, 4>;

float b_spline(float spacings) {
  const float outer = std::max(2 - std::abs(spacings), 0.0F);
  const float inner = std::max(outer - 1, 0.0F);
  return ((outer * outer * outer) - (4 * inner * inner * inner)) / 6;
}

/// `place` is in nodes.
void smear(SparseLattice& shares, const Point& place, float weight) {
  using Brick = SparseLattice::Brick;
  const Site first = Site(glm::floor(place)) - (footprint / 2) + 1;
  std::array<Vec3, footprint> factors{};
  for (int i = 0; i < footprint; ++i) {
    const Vec3 away = (Point(first + i) - place) / double{nodes_a_spacing};
    factors[i] = {weight * b_spline(away.x), b_spline(away.y), b_spline(away.z)};
  }
  static_assert(footprint <= SparseLattice::side, "it spans at most two bricks along an axis");
  for (int k = 0; k < 8; ++k) {
    const Site start =
        (first & ~(SparseLattice::side - 1)) + (SparseLattice::side * cell_corner(k));
    const Site low = glm::max(start, first) - first;
    const Site end = glm::min(start + SparseLattice::side, first + footprint) - first;
    if (glm::any(glm::greaterThanEqual(low, end))) continue;
    Brick& brick = shares.brick_at(start);
    for (int z = low.z; z < end.z; ++z) {
      for (int y = low.y; y < end.y; ++y) {
        const float across = factors[y].y * factors[z].z;
        const int row = Brick::index(first + Site(low.x, y, z)) - low.x;
        for (int x = low.x; x < end.x; ++x) brick.values[row + x] += across * factors[x].x;
      }
    }
  }
}

float share_at(const SparseLattice& shares, const Point& place) {
  const Corners corners = shares.corners(glm::floor(place));
  const Vec3 t = glm::fract(place);
  float share = 0;
  for (int k = 0; k < 8; ++k) {
    const Vec3 weights = glm::mix(1.0F - t, t, Vec3(cell_corner(k)));
    share += weights.x * weights.y * weights.z * corners[k];
  }
  return share;
}

SparseLattice shares_of(std::span<const Point> places) {
  SparseLattice shares;
  for (const Point& place : places) smear(shares, place, 1);
  std::vector<float> more;
  more.reserve(places.size());
  for (const Point& place : places) more.push_back((least_share / share_at(shares, place)) - 1);
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (more[i] > 0) smear(shares, places[i], more[i]);
  }
  return shares;
}

/// A bit for each corner that is in the liquid.
unsigned wet_corners(const Corners& corners) {
  unsigned wet = 0;
  for (int k = 0; k < 8; ++k) wet |= corners[k] > surface_level ? 1U << k : 0;
  return wet;
}

/// The cells that the surface passes through. No wet node is at the edge of a particle's reach, so
/// each of them starts in a brick.
std::vector<Site> cut_cells(const SparseLattice& shares) {
  constexpr int side = SparseLattice::side;
  std::vector<Site> cells;
  for (const SparseLattice::Brick& brick : shares.bricks()) {
    std::array<const SparseLattice::Brick*, 8> around{};
    for (int k = 0; k < 8; ++k) around[k] = shares.find(brick.first + (side * cell_corner(k)));
    // A bit for each wet node of each row along x.
    std::array<std::array<unsigned, side + 1>, side + 1> rows{};
    for (int z = 0; z <= side; ++z) {
      for (int y = 0; y <= side; ++y) {
        for (int x = 0; x <= side; ++x) {
          const auto* owner = around[(x / side) + (2 * (y / side)) + (4 * (z / side))];
          if (owner != nullptr &&
              owner->values[SparseLattice::Brick::index({x, y, z})] > surface_level)
            rows[z][y] |= 1U << x;
        }
      }
    }
    for (int z = 0; z < side; ++z) {
      for (int y = 0; y < side; ++y) {
        const unsigned any = rows[z][y] | rows[z][y + 1] | rows[z + 1][y] | rows[z + 1][y + 1];
        const unsigned all = rows[z][y] & rows[z][y + 1] & rows[z + 1][y] & rows[z + 1][y + 1];
        for (const int x : SetBits((any | (any >> 1)) & ~(all & (all >> 1)) & bit_range(0, side)))
          cells.push_back(brick.first + Site(x, y, z));
      }
    }
  }
  return cells;
}

/// The dry corners of which one must get wet, if two sheets of the surface would share the cell's
/// vertex. That is so where like corners lie only across a face's diagonal, or the cell's.
unsigned pinching_corners(unsigned wet) {
  for (const unsigned face : {0x0FU, 0xF0U, 0x33U, 0xCCU, 0x55U, 0xAAU}) {
    constexpr unsigned even_corners = 0x69;
    if ((wet & face) == (face & even_corners) || (wet & face) == (face & ~even_corners))
      return face & ~wet;
  }
  const unsigned dry = ~wet & 0xFFU;
  for (const unsigned diagonal : {0x81U, 0x42U, 0x24U, 0x18U}) {
    if (wet == diagonal || dry == diagonal) return dry;
  }
  return 0;
}

/// Nodes only ever get wet, so this ends.
void remove_pinches(SparseLattice& shares) {
  for (std::vector<Site> doubtful = cut_cells(shares); !doubtful.empty();) {
    const Site cell = doubtful.back();
    doubtful.pop_back();
    const Corners corners = shares.corners(cell);
    int wettest = -1;
    for (const int k : SetBits(pinching_corners(wet_corners(corners)))) {
      if (wettest < 0 || corners[k] > corners[wettest]) wettest = k;
    }
    if (wettest < 0) continue;
    const Site node = cell + cell_corner(wettest);
    shares.brick_at(node).values[SparseLattice::Brick::index(node)] = 1.02F * surface_level;
    for (int k = 0; k < 8; ++k) {
      doubtful.push_back(node - cell_corner(k));
      shares.brick_at(doubtful.back());
    }
  }
}

/// The mean of the places where the surface cuts a cell's edges.
Point vertex_in(const Corners& corners) {
  Point sum(0);
  int cuts = 0;
  for (int k = 0; k < 8; ++k) {
    for (int axis = 0; axis < 3; ++axis) {
      const float other = corners[k | (1 << axis)];
      if ((corners[k] > surface_level) == (other > surface_level)) continue;
      sum += cell_corner(k);
      // Off the nodes, so that the vertices of two cells never meet.
      sum[axis] += std::clamp((surface_level - corners[k]) / (other - corners[k]), 0.01F, 0.99F);
      ++cuts;
    }
  }
  return sum / static_cast<double>(cuts);
}

struct Net {
  std::vector<Point> vertices;  ///< In nodes.
  std::vector<Quad> quads;
};

Net net_of(const SparseLattice& shares) {
  const std::vector<Site> cells = cut_cells(shares);
  std::unordered_map<Site, std::uint32_t, SiteHash> numbers(cells.size());
  for (const Site& cell : cells) numbers.emplace(cell, static_cast<std::uint32_t>(numbers.size()));
  Net net;
  for (const Site& cell : cells) {
    const Corners corners = shares.corners(cell);
    net.vertices.push_back(Point(cell) + vertex_in(corners));
    const bool starts_wet = corners[0] > surface_level;
    for (int axis = 0; axis < 3; ++axis) {
      if (starts_wet == (corners[1 << axis] > surface_level)) continue;
      const Site u = cell_corner(1 << ((axis + 1) % 3));
      const Site v = cell_corner(1 << ((axis + 2) % 3));
      Quad quad{numbers.at(cell), numbers.at(cell - u), numbers.at(cell - u - v),
                numbers.at(cell - v)};
      if (!starts_wet) std::swap(quad[1], quad[3]);
      net.quads.push_back(quad);
    }
  }
  return net;
}

/// At each vertex, the mean of the particles' velocities by the same kernel.
std::vector<Vec3> velocities_at(std::span<const Point> vertices, std::span<const Point> places,
                                std::span<const Particle> particles) {
  const auto smeared = [&](const auto& value) {
    SparseLattice sums;
    for (std::size_t i = 0; i < places.size(); ++i) smear(sums, places[i], value(particles[i]));
    std::vector<float> found;
    found.reserve(vertices.size());
    for (const Point& vertex : vertices) found.push_back(share_at(sums, vertex));
    return found;
  };
  const std::vector<float> weights = smeared([](const Particle&) { return 1.0F; });
  std::vector<Vec3> velocities(vertices.size());
  for (int axis = 0; axis < 3; ++axis) {
    const auto sums = smeared([axis](const Particle& particle) { return particle.velocity[axis]; });
    for (std::size_t i = 0; i < sums.size(); ++i)
      velocities[i][axis] = sums[i] / std::max(weights[i], 1e-9F);
  }
  return velocities;
}

}  // namespace

SurfaceMesh extract_surface(std::span<const Particle> particles, double spacing,
                            bool with_velocities) {
  check_range("spacing", spacing, min_spacing, max_spacing);
  const double pitch = spacing / nodes_a_spacing;
  // Nodes lie between the faces of the starting lattice, where the side would hang on rounding.
  constexpr double shift = 0.5;
  std::vector<Point> places;
  places.reserve(particles.size());
  for (const Particle& particle : particles) {
    check_range("a particle's position", Point(particle.position), -1e8 * spacing, 1e8 * spacing);
    places.push_back((Point(particle.position) / pitch) + shift);
  }
  SparseLattice shares = shares_of(places);
  remove_pinches(shares);
  const Net net = net_of(shares);

  SurfaceMesh mesh;
  if (with_velocities) mesh.velocities = velocities_at(net.vertices, places, particles);
  mesh.normals.resize(net.vertices.size(), Vec3(0));
  for (const Point& vertex : net.vertices) mesh.vertices.emplace_back((vertex - shift) * pitch);
  for (Quad quad : net.quads) {
    const Point one = net.vertices[quad[2]] - net.vertices[quad[0]];
    const Point other = net.vertices[quad[3]] - net.vertices[quad[1]];
    for (const std::uint32_t vertex : quad) mesh.normals[vertex] += Vec3(glm::cross(one, other));
    if (glm::length(other) < glm::length(one)) std::ranges::rotate(quad, quad.begin() + 1);
    mesh.triangles.push_back({quad[0], quad[1], quad[2]});
    mesh.triangles.push_back({quad[0], quad[2], quad[3]});
  }
  for (Vec3& normal : mesh.normals)
    normal = glm::length(normal) > 0 ? glm::normalize(normal) : Vec3(0, 1, 0);
  return mesh;
}

}  // namespace alluvium::fluid
