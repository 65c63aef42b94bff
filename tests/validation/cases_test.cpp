#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "validation/cases.hpp"
#include "validation/grain_measurements.hpp"
#include "validation/measurements.hpp"

namespace alluvium::test {
namespace {

validation::Outcome run_coarse(const std::string& name, double coarsen,
                               const fluid::Settings& settings = {}) {
  fluid::Scene scene = validation::scene_of(name);
  scene.spacing *= coarsen;
  scene.settings = settings;
  fluid::World world(scene);
  return validation::run_case(name, world, [](double, double) {});
}

/// At half the resolution, each error has a bound of its own, a little over what is measured.
void expect_errors_within(const std::string& name, const std::vector<double>& bounds) {
  const validation::Outcome outcome = run_coarse(name, 2);
  ASSERT_EQ(outcome.checks.size(), bounds.size());
  for (std::size_t i = 0; i < bounds.size(); ++i)
    EXPECT_LE(outcome.checks[i].error, bounds[i]) << outcome.checks[i].name;
}

TEST(Validation, CoarseMartinAndMoyce) { expect_errors_within("martin-moyce", {3, 13, 0.03}); }
TEST(Validation, CoarseSphericTwo) { expect_errors_within("spheric-2", {0.015, 0.06, 27, 15}); }
TEST(Validation, CoarseKramerSphere) { expect_errors_within("kramer-sphere", {5, 0.42, 0.33}); }
TEST(Validation, CoarseStillWater) { expect_errors_within("still-water", {5, 0.25, 1.1}); }

TEST(Validation, TheCasesOfTheoryHoldAsTheyAre) {
  for (const char* name : {"standing-wave", "u-tube", "orifice"}) {
    for (const validation::Check& check : run_coarse(name, 1).checks)
      EXPECT_TRUE(check.holds()) << name << ", " << check.name << ": " << check.error;
  }
}

TEST(Validation, TheQuickCasesOfGrainsHoldAsTheyAre) {
  for (const char* name : {"bui-column", "lube-0.5", "ergun-bed", "martin-moyce-mpm"}) {
    for (const validation::Check& check : run_coarse(name, 1).checks)
      EXPECT_TRUE(check.holds()) << name << ", " << check.name << ": " << check.error;
  }
}

TEST(Validation, CoarsePorousDam) { expect_errors_within("porous-dam", std::vector(10, 15.0)); }

TEST(Validation, WrongPhysicsFails) {
  EXPECT_FALSE(run_coarse("bui-column", 2, {.floor_friction = 0.1}).checks[1].holds());
  EXPECT_FALSE(run_coarse("ergun-bed", 2, {.gravity = {0, -5, 0}}).checks[0].holds());
  EXPECT_FALSE(run_coarse("martin-moyce", 4, {.viscosity = 0.002}).checks[0].holds());
  EXPECT_FALSE(run_coarse("still-water", 4, {.gravity = {0, -12, 0}}).checks[0].holds());
}

validation::Curve read_column(const std::string& path, int column) {
  validation::Curve curve;
  std::ifstream file(path);
  std::string line;
  for (std::getline(file, line); std::getline(file, line);) {
    std::vector<double> fields;
    std::istringstream row(line);
    for (std::string field; std::getline(row, field, ',');) fields.push_back(std::stod(field));
    curve.push_back({fields[0], fields[column]});
  }
  return curve;
}

TEST(Validation, TheQuotedFiguresAreThoseOfThePublishedData) {
  const char* const data = std::getenv("ALLUVIUM_TEST_DATA");
  if (data == nullptr) GTEST_SKIP() << "ALLUVIUM_TEST_DATA is not set";
  const auto expect_on = [&](std::span<const validation::Sample> quoted, const char* file,
                             int column, double tolerance) {
    const validation::Curve curve = read_column(std::string(data) + "/experiments/" + file, column);
    ASSERT_FALSE(curve.empty()) << file;
    for (const validation::Sample& sample : quoted)
      EXPECT_NEAR(
          std::ranges::min(curve, {}, [&](auto other) { return std::abs(other.x - sample.x); }).y,
          sample.y, tolerance)
          << file;
  };
  expect_on(validation::martin_moyce::front, "martin_moyce_1952_front_n2_2.csv", 1, 0);
  expect_on(validation::martin_moyce::height, "martin_moyce_1952_height_n2_2.csv", 1, 0);
  expect_on(validation::spheric::h4, "spheric2_kleefsman_100Hz.csv", 12, 0.003);
  expect_on(validation::spheric::p1, "spheric2_kleefsman_100Hz.csv", 1, 400);
  expect_on(validation::bui::surface, "bui2008_final_surface.csv", 1, 1e-4);
  expect_on(validation::rolling::impacts, "spheric10_pressure.csv", 1, 1);
}

}  // namespace
}  // namespace alluvium::test
