#include "studio/fluid_sandbox.hpp"

#include <chrono>
#include <utility>

#include "core/error.hpp"
#include "core/step_clock.hpp"
#include "studio/particle_count.hpp"

namespace alluvium::studio {

using Clock = std::chrono::steady_clock;
using fluid::Point;

FluidSandbox::FluidSandbox(fluid::Scene scene, fluid::Execution execution, bool fit)
    : scene_(std::move(scene)), execution_(std::move(execution)), fit_(fit && !scene_.saved) {
  status_.controls = {scene_.settings, scene_.tank.size, scene_.tank.rotation};
  status_.solver = scene_.solver;
}

template <class Action>
void FluidSandbox::guarded(const Action& action) {
  try {
    if (std::exchange(fit_, false))
      scene_ = with_particle_count(scene_, real_time_count(scene_, execution_));
    if (!world_) start(scene_);
    action();
  } catch (const Error& error) {
    if (error.code() == ErrorCode::gpu || !world_) throw;
    status_.message = error.what();
    status_.paused |= error.code() == ErrorCode::unstable;
  }
}

void FluidSandbox::apply(const Command& command) {
  status_.message.clear();
  guarded([&] { std::visit([this](const auto& action) { this->execute(action); }, command); });
}

void FluidSandbox::step() {
  if (!status_.paused) guarded([this] { advance(true); });
}

void FluidSandbox::start(fluid::Scene scene) {
  scene.settings = status_.controls.settings;
  world_ = std::make_unique<fluid::World>(scene, execution_);
  scene_ = std::move(scene);
  status_.controls.tank_size = world_->tank().motion().wanted_size;
  status_.controls.tank_rotation = world_->tank().motion().wanted_rotation;
  status_.solver = scene_.solver;
  status_.hand.reset();
  status_.message = world_->warnings().empty() ? "" : world_->warnings().front();
  ++status_.generation;
}

void FluidSandbox::advance(bool hurry) {
  constexpr double frame = 1.0 / StepClock::steps_per_second;
  const Clock::time_point start = Clock::now();
  const double from = world_->time();
  const double until = from + (frame * status_.controls.speed);
  while (!world_->has_reached(until) &&
         !(hurry && Clock::now() - start > std::chrono::milliseconds(50)))
    world_->step(until);
  world_->finish();
  if (world_->time() == from) return;
  const double ms = std::chrono::duration<double, std::milli>(Clock::now() - start).count() *
                    frame / (world_->time() - from);
  status_.ms_per_frame +=
      (from == 0 || status_.ms_per_frame == 0 ? 1 : 0.1) * (ms - status_.ms_per_frame);
}

void FluidSandbox::execute(const SetControls& set) {
  FluidControls controls = set.controls;
  controls.speed = std::clamp(controls.speed, 0.01, 10.0);
  controls.tank_size = glm::max(controls.tank_size, scene_.spacing);
  if (controls.settings != world_->settings()) world_->set_settings(controls.settings);
  world_->resize_tank(controls.tank_size);
  world_->turn_tank(controls.tank_rotation);
  status_.controls = controls;
}

/// A little under the surface; with no water on the ray, where that passes the tank's centre.
double FluidSandbox::distance_to_water(const Ray& ray) const {
  const fluid::Tank& tank = world_->tank();
  const Point origin = tank.from_world(ray.origin);
  const Point direction = glm::conjugate(tank.orientation()) * ray.direction;
  std::optional<double> nearest;
  for (const fluid::Record& position : world_->raw_particles().position) {
    const Point offset = Point(position) - origin;
    const double along = glm::dot(offset, direction);
    if (along > 0 && along < nearest.value_or(along + 1) &&
        glm::distance(offset, along * direction) < scene_.spacing)
      nearest = along;
  }
  return nearest ? *nearest + (2 * scene_.spacing)
                 : std::max(glm::dot(tank.centre() - origin, direction), 0.0);
}

void FluidSandbox::execute(const MoveHand& move) {
  if (!status_.hand) hand_distance_ = distance_to_water(move.ray);
  const fluid::Tank& tank = world_->tank();
  const Point in_tank =
      glm::clamp(tank.from_world(move.ray.origin + (hand_distance_ * move.ray.direction)), Point(0),
                 tank.size());
  const fluid::Pointer hand{
      tank.to_world(in_tank),
      std::max(status_.controls.hand_radius * glm::length(scene_.tank.size) / 2, scene_.spacing),
      (move.pulls ? 1 : -1) * status_.controls.hand_strength * fluid::standard_gravity};
  world_->set_pointer(hand);
  status_.hand = hand;
}

void FluidSandbox::execute(const LiftHand& /*lift*/) {
  status_.hand.reset();
  world_->set_pointer(std::nullopt);
}

void FluidSandbox::execute(const SetPaused& pause) { status_.paused = pause.paused; }

void FluidSandbox::execute(const StepOnce& once) {
  status_.paused = true;
  for (std::int64_t frame = 0; frame < once.count; ++frame) advance(false);
}

void FluidSandbox::execute(const Restart& /*restart*/) { start(scene_); }

void FluidSandbox::execute(const Rebuild& rebuild) {
  fluid::Scene scene =
      rebuild.particles > 0 ? with_particle_count(scene_, rebuild.particles) : scene_;
  scene.solver = rebuild.solver;
  scene.saved = nullptr;
  start(std::move(scene));
}

const fluid::World& FluidSandbox::world() {
  guarded([] {});
  return *world_;
}

FluidSandbox::Update FluidSandbox::take_update() {
  if (!world_) return {std::nullopt, status_};
  status_.particles = world_->size();
  status_.seconds = world_->time();
  return {render::FluidFrame(*world_), status_};
}

}  // namespace alluvium::studio
