// From triangles to a signed distance field, in three passes. All lengths here are in pitches.
//
// 1. Each node near a triangle gets its exact distance, and every node gets a side from the winding
//    number, which needs no closed surface.
// 2. A lattice cannot hold a sheet: the nodes on both sides are outside. So wherever a surface has
//    no solid behind it, it is moved outward until there is some.
// 3. All other distances are found from the nodes beside the surface, by sweeping. That also gives
//    a true distance to the lid that the winding number puts on a hole, and forgets buried faces.

#include "tank/meshes/mesh_field.hpp"

#include <algorithm>
#include <cmath>

#include "core/checks.hpp"
#include "tank/meshes/lattice_winding.hpp"
#include "tank/meshes/near_distances.hpp"
#include "tank/meshes/orientation.hpp"

namespace alluvium::fluid {
namespace {

/// Between the mesh's box and the lattice's edge: room for a shell, and for a normal outside it.
constexpr int border = 3;
/// Distances are exact up to this.
constexpr float exact_band = 2.5F;
/// No point is further from its nearest node: √3 / 2.
constexpr float half_diagonal = 0.867F;
/// Half a shell's thickness. Above `half_diagonal`, so that interpolation leaves no hole.
constexpr float shell = 0.9F;
/// Beside a flat sheet the winding number comes up to 1/2, and must not count as inside.
constexpr float least_winding = 0.55F;
constexpr float unknown_distance = 2 * max_field_side;

glm::ivec3 dimensions_for(const Point& size, double pitch) {
  return glm::ivec3(glm::ceil(size / pitch)) + 1 + (2 * border);
}

double pitch_for(const Point& size, std::int64_t nodes) {
  double pitch = largest(size) / 500;
  while (volume_of(dimensions_for(size, pitch)) > static_cast<double>(nodes)) pitch *= 1.01;
  return pitch;
}

/// Makes the distances of a row along x negative inside. Near holes the winding number is dear, so
/// a short stretch that meets no triangle and whose ends agree takes their side.
void give_sides(const LatticeWinding& winding, int y, int z, std::span<float> row) {
  constexpr int longest_stretch = 8;
  const auto is_inside = [&](int x) { return std::abs(winding.at(x, y, z)) > least_winding; };
  const auto is_clear_after = [&](int x) { return row[x] + row[x + 1] > 1.01F; };
  const int last = static_cast<int>(row.size()) - border;
  bool before = false;
  for (int from = border - 1; from < last - 1;) {
    int to = from + 1;
    row[from] = std::abs(row[from]);
    if (is_clear_after(from)) {
      while (to < std::min(from + longest_stretch, last - 1) && is_clear_after(to)) ++to;
    }
    const bool after = is_inside(to);
    if (before) row[from] = -row[from];
    for (int x = from + 1; x <= to; ++x) {
      if (x == to || before == after ? after : is_inside(x)) row[x] = -row[x];
    }
    from = to;
    before = after;
  }
}

void measure_nodes(std::span<const Triangle> triangles, const FieldDef& def, DistanceField& field) {
  ThreadPool pool(def.threads, def.jobs);
  measure_near(triangles, exact_band, field, pool);
  // Never zero, which has no side.
  for (float& distance : field.distances) distance = std::max(distance, 1e-4F);
  if (def.hollow) return;
  const LatticeWinding winding(triangles, field.dimensions);
  const glm::ivec3 size = field.dimensions;
  const auto in_box = [](int at, int count) { return at >= border && at < count - border; };
  pool.parallel_for(size.y * size.z, [&](int line, int) {
    const int y = line % size.y;
    const int z = line / size.y;
    const auto row = std::span(field.distances).subspan(field.index(0, y, z), size.x);
    if (in_box(y, size.y) && in_box(z, size.z)) give_sides(winding, y, z, row);
  });
}

/// Gives each node the highest level among the 27 around it, less one, if that is more than it has;
/// `rounds` times. A level can wrap from the end of a row to the next, but only through the border.
void spread_levels(std::vector<std::uint8_t>& levels, const DistanceField& field, int rounds) {
  std::vector<std::uint8_t> highest;
  std::vector<std::uint8_t> before;
  for (int round = 0; round < rounds; ++round) {
    highest = levels;
    for (const std::size_t stride :
         {field.index(1, 0, 0), field.index(0, 1, 0), field.index(0, 0, 1)}) {
      before = highest;
      const auto high = std::span(highest);
      const auto low = std::span(before);
      for (std::size_t i = stride; i + stride < high.size(); ++i)
        high[i] = std::max({low[i], low[i - stride], low[i + stride]});
    }
    std::ranges::transform(levels, highest, levels.begin(), [](int own, int around) {
      return static_cast<std::uint8_t>(std::max(own, around - 1));
    });
  }
}

void thicken_thin_parts(DistanceField& field) {
  // A node this deep shows a part that interpolation keeps. The tip of a square corner is up to
  // `backing` nodes from one, and must not count as thin.
  constexpr float deep = 0.75F;
  constexpr int backing = 4;
  // A shell goes on until it is well inside whatever it stands on, and then fades.
  constexpr int fading = 3;
  constexpr int reach = backing + 1 + fading;

  std::vector<float>& distances = field.distances;
  std::vector<std::uint8_t> levels(distances.size());
  for (std::size_t i = 0; i < levels.size(); ++i)
    levels[i] = distances[i] < -deep ? backing + 1 : 0;
  spread_levels(levels, field, backing);
  for (std::size_t i = 0; i < levels.size(); ++i)
    levels[i] = levels[i] == 0 && std::abs(distances[i]) < half_diagonal ? reach : 0;
  if (std::ranges::count(levels, reach) == 0) return;
  spread_levels(levels, field, reach - 1);
  for (std::size_t i = 0; i < levels.size(); ++i) {
    if (distances[i] < exact_band)
      distances[i] -= shell * std::min(static_cast<float>(levels[i]) / fading, 1.0F);
  }
}

/// The distance d at a node whose nearer neighbours along the axes have these: it solves
/// Σ max(d − near, 0)² = 1.
float distance_beyond(const Vec3& near) {
  const float a = std::min({near.x, near.y, near.z});
  const float b =
      std::max(std::min(near.x, near.y), std::min(std::max(near.x, near.y), near.z)) - a;
  const float c = std::max({near.x, near.y, near.z}) - a;
  if (b >= 1) return a + 1;
  if (const float d = (b + std::sqrt(2 - (b * b))) / 2; d <= c) return a + d;
  return a + ((b + c + std::sqrt(std::max(3 - (2 * ((b * b) + (c * c) - (b * c))), 0.0F))) / 3);
}

/// Calls `visit(index, below, above)` for each node, with the indices of its neighbours along each
/// axis, or its own where there is none. The bits of `corner` say where to start.
template <class Visit>
void sweep_nodes(const DistanceField& field, int corner, const Visit& visit) {
  const glm::ivec3 size = field.dimensions;
  const glm::ivec3 stride(1, size.x, size.x * size.y);
  const auto place = [&](int axis, int count) {
    return (corner >> axis) % 2 == 0 ? count : size[axis] - 1 - count;
  };
  for (int k = 0; k < size.z; ++k) {
    for (int j = 0; j < size.y; ++j) {
      for (int i = 0; i < size.x; ++i) {
        const glm::ivec3 at(place(0, i), place(1, j), place(2, k));
        const auto index = static_cast<int>(field.index(at.x, at.y, at.z));
        visit(index, index - (stride * glm::min(at, 1)),
              index + (stride * glm::min(size - 1 - at, 1)));
      }
    }
  }
}

void measure_from_surface(DistanceField& field) {
  const std::vector<float>& first = field.distances;
  std::vector<float> sizes(first.size());
  std::vector<std::uint8_t> fixed(first.size());
  sweep_nodes(field, 0, [&](int i, const glm::ivec3& below, const glm::ivec3& above) {
    const float own = std::abs(first[i]);
    // Where two nodes claim more than the pitch between them, they share it.
    float size = unknown_distance;
    for (const int other : {below.x, below.y, below.z, above.x, above.y, above.z}) {
      if ((first[other] < 0) != (first[i] < 0))
        size = std::min(size, own / std::max(own + std::abs(first[other]), 1.0F));
    }
    fixed[i] = size < unknown_distance ? 1 : 0;
    sizes[i] = first[i] > 0 && own < exact_band - shell ? std::min(own, size) : size;
  });
  for (int corner = 0; corner < 8; ++corner) {
    sweep_nodes(field, corner, [&](int i, const glm::ivec3& below, const glm::ivec3& above) {
      if (fixed[i] != 0) return;
      const Vec3 near = glm::min(Vec3(sizes[below.x], sizes[below.y], sizes[below.z]),
                                 Vec3(sizes[above.x], sizes[above.y], sizes[above.z]));
      sizes[i] = std::min(sizes[i], distance_beyond(near));
    });
  }
  for (std::size_t i = 0; i < sizes.size(); ++i)
    field.distances[i] = first[i] < 0 ? -sizes[i] : sizes[i];
}

Box box_around(std::span<const Triangle> triangles) {
  Point low(std::numeric_limits<double>::max());
  Point high = -low;
  bool has_area = false;
  for (const Triangle& triangle : triangles) {
    for (const Point corner : {Point(triangle[0]), Point(triangle[1]), Point(triangle[2])}) {
      require(std::isfinite(corner.x + corner.y + corner.z), "a vertex is not a finite number");
      low = glm::min(low, corner);
      high = glm::max(high, corner);
    }
    const Point first(triangle[0]);
    has_area |= glm::cross(Point(triangle[1]) - first, Point(triangle[2]) - first) != Point(0);
  }
  require(has_area, "it has no faces with any area");
  return {low, high - low};
}

double scale_to_fit(const Box& box, const Point& room) { return 1 / largest(box.size / room); }

}  // namespace

MeshField field_of(std::span<const Triangle> triangles, const FieldDef& def) {
  check_range("the nodes of a mesh's field", static_cast<double>(def.nodes), 1000, max_field_nodes);
  MeshField mesh{.box = box_around(triangles)};
  check_range("the size of a mesh", largest(mesh.box.size), 1e-30, 1e30);
  DistanceField& field = mesh.field;
  field.pitch = pitch_for(mesh.box.size, def.nodes);
  field.dimensions = dimensions_for(mesh.box.size, field.pitch);
  field.origin = mesh.box.corner + ((mesh.box.size - field.extent()) / 2.0);
  field.distances.resize(static_cast<std::size_t>(volume_of(field.dimensions)));

  std::vector<Triangle> on_lattice(triangles.begin(), triangles.end());
  make_faces_agree(on_lattice);
  for (Triangle& triangle : on_lattice) {
    for (Vec3& corner : triangle) corner = (Point(corner) - field.origin) / field.pitch;
  }
  measure_nodes(on_lattice, def, field);
  thicken_thin_parts(field);
  measure_from_surface(field);
  for (float& distance : field.distances) distance *= static_cast<float>(field.pitch);
  return mesh;
}

Point fitted_size(const MeshField& mesh, const Point& room) {
  return mesh.box.size * scale_to_fit(mesh.box, room);
}

Field fitted(const MeshField& mesh, const Box& box) {
  const double scale = scale_to_fit(mesh.box, box.size);
  DistanceField field = mesh.field;
  field.pitch *= scale;
  field.recipe.size = scale * mesh.box.size;
  field.origin = box.corner + ((box.size - field.extent()) / 2.0);
  for (float& distance : field.distances) distance = static_cast<float>(distance * scale);
  return std::make_shared<const DistanceField>(std::move(field));
}

}  // namespace alluvium::fluid
