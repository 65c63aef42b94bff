#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "io/scenes/scene_file.hpp"
#include "validation/cases.hpp"
#include "validation/measurements.hpp"

namespace alluvium::test {
namespace {

validation::Outcome run_coarse(const std::string& name, double coarsen,
                               const fluid::Settings& settings = {}) {
  auto scene = io::built_in<fluid::Scene>(name);
  scene.spacing *= coarsen;
  scene.settings = settings;
  fluid::World world(scene);
  return validation::run_case(name, world, [](double, double) {});
}

/// At half the resolution or less, the limits are half as wide again.
void expect_near_the_limits(const validation::Outcome& outcome) {
  ASSERT_EQ(outcome.checks.size(), 3U);
  for (const validation::Check& check : outcome.checks)
    EXPECT_LE(check.error, 1.5 * check.limit.value_or(100)) << check.name;
}

TEST(Validation, CoarseMartinAndMoyce) { expect_near_the_limits(run_coarse("martin-moyce", 2)); }
TEST(Validation, CoarseSphericTwo) { expect_near_the_limits(run_coarse("spheric-2", 2)); }
TEST(Validation, CoarseStillWater) { expect_near_the_limits(run_coarse("still-water", 2)); }

TEST(Validation, WrongPhysicsFails) {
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
}

}  // namespace
}  // namespace alluvium::test
