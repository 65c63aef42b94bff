#include <gtest/gtest.h>

#include <numbers>

#include "core/random.hpp"
#include "tank/meshes/lattice_winding.hpp"
#include "tank/meshes/mesh_field.hpp"
#include "tank/meshes/near_distances.hpp"
#include "tank/meshes/orientation.hpp"

namespace alluvium::test {
namespace {

using Triangles = std::vector<fluid::Triangle>;

/// Of radius 1 and height 2, in slivers, as a CAD program writes it.
Triangles turned_cylinder(int segments, bool lid) {
  Triangles triangles;
  const auto rim = [&](int i, float z) {
    const double angle = 2 * std::numbers::pi * (i % segments) / segments;
    return fluid::Vec3(std::cos(angle), std::sin(angle), z);
  };
  for (int i = 0; i < segments; ++i) {
    triangles.push_back({rim(i, 0), rim(i + 1, 0), rim(i + 1, 2)});
    triangles.push_back({rim(i, 0), rim(i + 1, 2), rim(i, 2)});
    triangles.push_back({fluid::Vec3(0), rim(i + 1, 0), rim(i, 0)});
    if (lid) triangles.push_back({fluid::Vec3(0, 0, 2), rim(i, 2), rim(i + 1, 2)});
  }
  return triangles;
}

/// Among a few corners at whole numbers, so that edges are shared in every way, and meet nodes.
Triangles tangle(int seed) {
  const Dice dice(seed);
  Triangles triangles(1 + (seed % 12));
  for (int i = 0; i < 9 * std::ssize(triangles); ++i) {
    const auto corner = static_cast<int>(dice.at(i / 3, -1) % 7);
    triangles[i / 9][i / 3 % 3][i % 3] = static_cast<float>(2 + (dice.at(corner, i % 3) % 8));
  }
  return triangles;
}

TEST(MeshField, OnlyTheHolesOfAMeshCostSolidAngles) {
  EXPECT_EQ(fluid::lids_for(turned_cylinder(500, true)).size(), 0U);
  const Triangles lids = fluid::lids_for(turned_cylinder(500, false));
  EXPECT_LE(lids.size(), 500U);
  EXPECT_LE(std::ranges::count_if(
                lids, [](const fluid::Triangle& t) { return glm::distance(t[0], t[2]) > 0.5; }),
            20);
}

TEST(MeshField, APartInSliversHasItsVolumeWithOrWithoutItsLid) {
  for (const bool lid : {true, false}) {
    const fluid::MeshField mesh = fluid::field_of(turned_cylinder(500, lid), {.nodes = 60000});
    EXPECT_NEAR(enclosed_volume(mesh.field) / (2 * std::numbers::pi), 1, lid ? 0.01 : 0.08);
  }
}

TEST(MeshField, CountedWindingIsTheSumOfSolidAnglesAndNoNearNodeIsMissed) {
  constexpr int side = 12;
  ThreadPool pool(2);
  for (int seed = 1; seed <= 36; ++seed) {
    const Triangles triangles = tangle(seed);
    const fluid::LatticeWinding winding(triangles, glm::ivec3(side));
    const fluid::TriangleTree tree(triangles);
    fluid::DistanceField near{.dimensions = glm::ivec3(side),
                              .distances = std::vector<float>(side * side * side)};
    fluid::DistanceField all = near;
    fluid::measure_near(triangles, 2.5F, near, pool);
    fluid::measure_near(triangles, 2 * side, all, pool);
    for (int i = 0; i < side * side * side; ++i) {
      const glm::ivec3 at(i % side, i / side % side, i / side / side);
      ASSERT_NEAR(near.distances[i], std::min(all.distances[i], 2.5F), 1e-4) << seed;
      if (all.distances[i] < 0.3) continue;
      ASSERT_NEAR(winding.at(at.x, at.y, at.z), tree.winding(at), 0.1) << seed << ", node " << i;
    }
  }
}

}  // namespace
}  // namespace alluvium::test
