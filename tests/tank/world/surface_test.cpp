#include <gtest/gtest.h>

#include <map>

#include "support/fluids.hpp"
#include "tank/world/surface_mesh.hpp"

namespace alluvium::test {
namespace {

TEST(Surface, IsClosedFacesOutwardAndHoldsTheLiquidsVolume) {
  for (int seed = 1; seed <= 6; ++seed) {
    fluid::World world(random_fluid(seed, SolverKind::dfsph));
    for (int step = 0; step < 5 * (seed - 1); ++step) world.step();
    const double spacing = world.scene().spacing;
    const fluid::SurfaceMesh mesh = fluid::extract_surface(world.particles(), spacing);
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> edges;
    double volume = 0;
    for (const auto& [a, b, c] : mesh.triangles) {
      for (const auto edge : {std::pair(a, b), {b, c}, {c, a}}) ++edges[edge];
      volume += glm::dot(Point(mesh.vertices[a]),
                         glm::cross(Point(mesh.vertices[b]), Point(mesh.vertices[c]))) /
                6;
    }
    for (const auto& [edge, uses] : edges) {
      ASSERT_EQ(uses, 1) << seed;
      ASSERT_TRUE(edges.contains({edge.second, edge.first})) << seed;
    }
    EXPECT_NEAR(volume / (world.size() * std::pow(spacing, 3)), 1, 0.2) << seed;
  }
}

TEST(Surface, MovesAsTheLiquidUnderIt) {
  fluid::Scene scene = tank_of(SolverKind::dfsph, 0.05, {2, 2, 2}, Point(0));
  scene.liquids = {{Sphere{{0.5, 1, 1}, 0.2}, {1, 2, 3}}, {Sphere{{1.5, 1, 1}, 0.2}, {-4, 0, 0}}};
  const fluid::SurfaceMesh mesh =
      fluid::extract_surface(fluid::World(scene).particles(), 0.05, true);
  ASSERT_EQ(mesh.velocities.size(), mesh.vertices.size());
  for (std::size_t i = 0; i < mesh.vertices.size(); ++i)
    ASSERT_LT(glm::distance(Point(mesh.velocities[i]),
                            scene.liquids[mesh.vertices[i].x < 1 ? 0 : 1].velocity),
              1e-3);
}

TEST(Surface, OfABlockAtRestIsTheBlock) {
  fluid::World world(tank_of(SolverKind::dfsph, 0.05, {2, 2, 2}, {1, 0.5, 0.75}));
  Point low(9);
  Point high(-9);
  for (const fluid::Vec3& vertex : fluid::extract_surface(world.particles(), 0.05).vertices) {
    low = glm::min(low, Point(vertex));
    high = glm::max(high, Point(vertex));
  }
  EXPECT_LT(glm::length(low) + glm::distance(high, Point(1, 0.5, 0.75)), 0.02);
  EXPECT_TRUE(fluid::extract_surface({}, 0.05).triangles.empty());
}

}  // namespace
}  // namespace alluvium::test
