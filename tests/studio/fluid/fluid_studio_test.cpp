#include <gtest/gtest.h>

#include "studio/fluid/fluid_sandbox.hpp"
#include "studio/fluid/particle_count.hpp"
#include "support/fluids.hpp"

namespace alluvium::test {
namespace {

using studio::Camera;

fluid::Scene pool() { return tank_of(SolverKind::relaxed, 0.05, {0.8, 0.8, 0.4}, {0.8, 0.2, 0.4}); }

/// In pixels of an 800×600 picture.
glm::dvec2 on_screen(const Camera& camera, const Point& point) {
  const render::Eye eye = camera.eye();
  const Point seen = glm::conjugate(eye.orientation) * (point - eye.position);
  return glm::dvec2(400, 300) +
         (glm::dvec2(seen.x, -seen.y) * (eye.focal_length(800, 600) / -seen.z));
}

TEST(Camera, FramesAnyTankAtAnyFieldOfViewAndItsRaysGoThroughTheirPixels) {
  for (int seed = 1; seed <= 20; ++seed) {
    const fluid::Tank tank(random_fluid(seed, SolverKind::dfsph).tank);
    const Camera camera(tank, 800, 600, 15 + (5 * seed));
    for (int corner = 0; corner < 8; ++corner) {
      const Point point =
          tank.to_world(tank.size() * Point(corner & 1, (corner >> 1) & 1, corner >> 2));
      const glm::dvec2 pixel = on_screen(camera, point);
      EXPECT_TRUE(pixel.x > 0 && pixel.x < 800 && pixel.y > 0 && pixel.y < 600) << seed;
      const studio::Ray ray = camera.ray_through(pixel.x, pixel.y, 800, 600);
      EXPECT_LT(glm::distance(glm::normalize(point - ray.origin), ray.direction), 1e-9);
    }
  }
}

TEST(Camera, StaysLevelAndUprightHoweverItIsOrbitedAndPansWithThePointer) {
  Camera camera(fluid::Tank({}), 800, 600);
  EXPECT_EQ(camera.eye().field_of_view, 90);
  Draws draw(1);
  for (int i = 0; i < 500; ++i) {
    camera.orbit(draw.between(-1, 1), draw.between(-1, 1));
    ASSERT_NEAR((camera.eye().orientation * Point(1, 0, 0)).y, 0, 1e-9);
    ASSERT_GT((camera.eye().orientation * Point(0, 1, 0)).y, 0);
  }
  const Point centre(1, 0.36, 0.5);
  camera.pan(0.1, -0.2, 800, 600);
  EXPECT_LT(glm::distance(on_screen(camera, centre), {460, 180}), 1e-6);
  const double before = glm::distance(camera.eye().position, centre);
  camera.fly({0, 0, 1}, 0.2);
  EXPECT_LT(glm::distance(camera.eye().position, centre), before - 0.1);
  camera.set_field_of_view(500);
  EXPECT_EQ(camera.eye().field_of_view, 120);
}

TEST(Camera, ADragToTheRightTipsTheTanksTopToTheRight) {
  const Camera camera(fluid::Tank({}), 800, 600);
  const fluid::Tank tipped({.rotation = camera.tilted(Point(0), 0.2, 0)});
  EXPECT_GT(on_screen(camera, tipped.to_world({1, 1, 0.5})).x, 420);
}

TEST(FluidSandbox, StepsAtItsSpeedPausesAndRestartsWithItsSettingsAndTank) {
  studio::FluidSandbox sandbox({pool()}, {.threads = 2});
  sandbox.apply(studio::SetControls{
      {.settings = {.damping = 0.9}, .tank_size = {1, 0.8, 0.4}, .speed = 0.25}});
  sandbox.apply(studio::StepOnce{});
  EXPECT_TRUE(sandbox.idle());
  sandbox.step();
  auto update = sandbox.take_update();
  EXPECT_NEAR(update.status.seconds, 0.25 / 60, 1e-9);
  EXPECT_GT(update.frame ? update.frame->tank.size().x : 0, 0.8);

  sandbox.apply(studio::Restart{});
  update = sandbox.take_update();
  EXPECT_EQ(update.status.seconds, 0);
  EXPECT_EQ(update.status.controls.settings.damping, 0.9);
  EXPECT_EQ(update.status.controls.tank_size.x, 1);
}

TEST(FluidSandbox, ASavedWorldIsNeverFittedToTheMachine) {
  studio::FluidSandbox first({pool()}, {.threads = 1});
  first.apply(studio::StepOnce{2});
  studio::FluidSandbox restored({first.save(), true}, {.threads = 1});
  EXPECT_EQ(restored.world().hash(), first.world().hash());
}

TEST(Checkpoint, FollowsAWorldEveryFewSecondsAndNotEveryStep) {
  const auto start = studio::Checkpoint::Clock::now();
  fluid::World world(pool(), {.threads = 1});
  studio::Checkpoint checkpoint(pool());
  world.step();
  checkpoint.follow(world, start + std::chrono::seconds(1));
  EXPECT_FALSE(checkpoint.scene().saved);
  checkpoint.follow(world, studio::Checkpoint::Clock::now() + std::chrono::seconds(2));
  EXPECT_EQ(fluid::World(checkpoint.scene()).hash(), world.hash());
}

TEST(BackendChoice, IsTheFasterForAnyWaitAndAnySpeedOfTheGpu) {
  // Milliseconds a step: a browser's wait for an answer, and each thousand particles.
  for (const double wait : {0.2, 4.0, 100.0}) {
    for (const double gpu_rate : {0.002, 0.05, 0.4, 5.0}) {
      for (const double particles : {1.0, 300.0, 9e3, 96e3, 1e6, 4e6}) {
        const auto trial = [&](double count) {
          EXPECT_LE(count, particles);
          return studio::TrialTimes{0.7 * count / 1000, wait + (gpu_rate * count / 1000)};
        };
        const studio::TrialTimes truth = trial(particles);
        EXPECT_EQ(studio::gpu_is_faster(particles, trial), truth.gpu < truth.cpu)
            << wait << ' ' << gpu_rate << ' ' << particles;
      }
    }
  }
}

TEST(BackendChoice, TakesOneSmallTrialWhenItIsClear) {
  for (const double gpu : {1.0, 100.0}) {
    std::vector<double> tried;
    EXPECT_EQ(studio::gpu_is_faster(96000,
                                    [&](double count) {
                                      tried.push_back(count);
                                      return studio::TrialTimes{3, gpu};
                                    }),
              gpu == 1);
    EXPECT_EQ(tried, std::vector<double>{4000});
  }
}

TEST(FluidSandbox, TheHandGoesIntoTheWaterOnItsRayAndStaysInTheTank) {
  studio::FluidSandbox sandbox({pool()}, {.threads = 1});
  sandbox.apply(studio::MoveHand{{{0.3, 3, 0.2}, {0, -1, 0}}});
  EXPECT_LT(glm::distance(sandbox.take_update().status.hand.value_or(fluid::Pointer{}).position,
                          {0.3, 0.075, 0.2}),
            1e-6);
  sandbox.apply(studio::MoveHand{{{0.3, 3, 0.2}, {1, 0, 0}}, false});
  const fluid::Pointer hand = sandbox.take_update().status.hand.value_or(fluid::Pointer{});
  EXPECT_LT(glm::distance(hand.position, {0.8, 0.8, 0.2}), 1e-6);
  EXPECT_LT(hand.strength, 0);
  sandbox.apply(studio::LiftHand{});
  EXPECT_FALSE(sandbox.take_update().status.hand);
}

TEST(FluidSandbox, ACountThatDoesNotFitLeavesTheWorldAndSaysWhy) {
  studio::FluidSandbox sandbox({pool()}, {.threads = 1, .memory = 10 << 20});
  sandbox.apply(studio::Rebuild{SolverKind::dfsph, 4096});
  EXPECT_EQ(sandbox.take_update().status.particles, 4096);
  sandbox.apply(studio::Rebuild{SolverKind::relaxed, 1000000});
  const studio::FluidStatus status = sandbox.take_update().status;
  EXPECT_EQ(status.particles, 4096);
  EXPECT_EQ(status.solver, SolverKind::dfsph);
  EXPECT_NE(status.message.find("would fit"), std::string::npos);
}

}  // namespace
}  // namespace alluvium::test
