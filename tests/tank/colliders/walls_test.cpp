#include <gtest/gtest.h>

#include <gmock/gmock.h>

#include "support/fluid_laws.hpp"
#include "tank/meshes/mesh_field.hpp"

namespace alluvium::test {
namespace {

using fluid::World;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class Walls : public EitherSolver {};
INSTANTIATE_TEST_SUITE_P(Fluid, Walls, both_solvers(), solver_label);

/// The faces of a square glass with no lid. If `open`, it has no bottom either.
fluid::Field square_glass(const Box& box, bool open) {
  const auto corner = [&](int index, double height) {
    return box.corner + (box.size * Point(index == 1 || index == 2, height, index >= 2));
  };
  std::vector<fluid::Triangle> faces;
  for (int i = 0; i < 4; ++i) {
    faces.push_back({{corner(i, 0), corner((i + 1) % 4, 0), corner(i, 1)}});
    faces.push_back({{corner(i, 1), corner((i + 1) % 4, 0), corner((i + 1) % 4, 1)}});
    if (!open && i < 2) faces.push_back({{corner(0, 0), corner(i + 1, 0), corner(i + 2, 0)}});
  }
  const fluid::MeshField mesh = fluid::field_of(faces, {.nodes = 300000, .hollow = true});
  return fluid::fitted(mesh, mesh.box);
}

TEST_P(Walls, GripHoneyByItsViscosity) {
  expect_walls_to_grip(GetParam(), 0.005, 2, 0.15, {});
  expect_walls_to_grip(GetParam(), 0.05, 2, 0.01, {});
  expect_walls_to_grip(GetParam(), 0.001, 2, 0.075, {});
}

TEST(Relaxed, WallsGripAlikeAtAnySmoothingRadius) {
  for (const double radius : {2.5, 3.0, 4.0})
    expect_walls_to_grip(SolverKind::relaxed, 0.005, radius, 0.05, {});
}

TEST(Relaxed, AMeshGlassThatIsFilledKeepsItsVolume) {
  fluid::Scene scene = tank_of(SolverKind::relaxed, 0.01, {0.6, 0.45, 0.6}, Point(0));
  const fluid::Field glass = square_glass({{0.25, 0.01, 0.25}, {0.1, 0.32, 0.1}}, false);
  scene.obstacles = {glass};
  scene.emitters = {
      {.position = {0.3, 0.34, 0.3}, .radius = 0.02, .velocity = {0, -1, 0}, .until = 1.8}};
  World world(scene);
  world.advance(2.5);
  const double width = 2 * fluid::surface_of(*glass, {0.3, 0.15, 0.3}).w;
  const double bottom = 0.03 - fluid::surface_of(*glass, {0.3, 0.03, 0.3}).w;
  const double depth = world.size() * 1e-6 / (width * width);
  EXPECT_NEAR(2 * (means_of(world).position.y - bottom) / depth, 1, 0.1);
}

TEST_P(Walls, AGapNarrowerThanASpacingIsAWarningWithASpacingThatPasses) {
  fluid::Scene scene = tank_of(GetParam(), 0.05, {0.4, 0.5, 0.1}, Point(0));
  scene.liquids = {{Box{{0, 0.3, 0}, {0.4, 0.1, 0.1}}}};
  scene.obstacles = {Box{{0, 0.25, 0}, {0.19, 0.05, 0.1}}, Box{{0.21, 0.25, 0}, {0.19, 0.05, 0.1}}};
  EXPECT_THAT(World(scene).warnings(),
              ElementsAre(AllOf(HasSubstr("gap of 0.02 m at [0.2, 0.275, 0.05]"),
                                HasSubstr("a spacing of 0.01 would"))));
  scene.spacing = 0.01;
  World finer(scene);
  EXPECT_TRUE(finer.warnings().empty());
  finer.advance(0.4);
  EXPECT_GT(std::ranges::count_if(finer.particles(),
                                  [](const fluid::Particle& p) { return p.position.y < 0.25; }),
            200);
}

TEST(Gaps, AreFoundAtTheTanksWallsAndInMeshesButNotWhereSolidsMeet) {
  const auto warnings = [](std::vector<fluid::Shape> obstacles) {
    fluid::Scene scene = tank_of(SolverKind::dfsph, 0.05, Point(1), Point(0));
    scene.obstacles = std::move(obstacles);
    const World world(scene);
    return std::vector(world.warnings().begin(), world.warnings().end());
  };
  const Box gate{{0.5, 0.03, 0}, {0.1, 0.97, 1}};
  EXPECT_THAT(warnings({gate}), ElementsAre(HasSubstr("gap of 0.03 m")));
  EXPECT_THAT(warnings({gate, Box{{0.4, 0, 0}, {0.3, 0.1, 1}}}), testing::IsEmpty());
  EXPECT_THAT(warnings({Box{{0.1, 0, 0}, {0.2, 1, 1}}, Box{{0.3, 0, 0}, {0.7, 0.2, 1}}}),
              testing::IsEmpty());
  EXPECT_THAT(warnings({square_glass({Point(0.3), {0.04, 0.3, 0.04}}, true)}),
              ElementsAre(HasSubstr("gap of 0.03")));
  EXPECT_THAT(warnings({square_glass({Point(0.3), Point(0.3)}, false)}), testing::IsEmpty());
}

}  // namespace
}  // namespace alluvium::test
