#include "studio/fluid/fluid_sandbox.hpp"

#include <utility>

#include "core/checks.hpp"
#include "core/step_clock.hpp"
#include "core/text.hpp"
#include "studio/fluid/backend.hpp"
#include "studio/fluid/particle_count.hpp"

namespace alluvium::studio {

FluidSandbox::FluidSandbox(FluidSource source, fluid::Execution execution, GpuUse gpu_use)
    : opening_(std::move(source)), execution_(std::move(execution)), gpu_use_(gpu_use) {}

/// An action that the GPU fails is done again without it.
template <class Action>
auto FluidSandbox::outliving_gpu(const Action& action) {
  try {
    return action();
  } catch (const Error& error) {
    if (error.code() != ErrorCode::gpu || !execution_.accelerator) throw;
    execution_.accelerator = nullptr;
    if (checkpoint_) resume(checkpoint_->scene(), false);
    status_.message = fmt::format("{}; the fluid goes on from {:g} s, on the CPU", error.what(),
                                  world_ ? world_->time() : 0);
  }
  return action();
}

template <class Action>
void FluidSandbox::guarded(const Action& action) {
  try {
    outliving_gpu([&] {
      if (opening_) build(*opening_);
      opening_.reset();
      if (world_) action();
    });
  } catch (const Error& error) {
    opening_.reset();
    status_.message = error.what();
    status_.paused |= error.code() == ErrorCode::unstable;
  }
}

void FluidSandbox::open(FluidSource source) {
  if (work_ > 0) hand_over(Capture::Reason::only_copy);
  opening_ = std::move(source);
  status_.message.clear();
  guarded([] {});
}

void FluidSandbox::build(const FluidSource& source) {
  if (source.fit && !source.scene.saved) {
    start_fitted(source.scene);
  } else {
    start(source.scene, suits_gpu(source.scene));
  }
  scene_ = source.start.value_or(scene_);
  status_.document = source.document;
  status_.paused = source.paused;
  status_.plot = {};
  status_.plot.adopt(*world_);
  past_.clear();
  future_.clear();
  design_ = design();
  work_ = 0;
  captures_.push_back({revision(), world_->save(), Capture::Reason::opened});
}

/// A GPU that is slower with the most particles that the CPU can keep up with cannot take more.
void FluidSandbox::start_fitted(const fluid::Scene& scene) {
  const auto fitted = [&](const fluid::Execution& execution) {
    return with_particle_count(scene, real_time_count(scene, execution));
  };
  if (execution_.accelerator && gpu_use_ == GpuUse::always) {
    start(fitted(execution_), true);
  } else {
    const fluid::Scene for_cpu = fitted(on_cpu(execution_));
    const bool on_gpu = suits_gpu(for_cpu);
    start(on_gpu ? fitted(execution_) : for_cpu, on_gpu);
  }
}

bool FluidSandbox::suits_gpu(const fluid::Scene& scene) const {
  if (!execution_.accelerator) return false;
  fluid::check(scene, execution_.memory);  // Before any time is spent on it.
  return gpu_use_ == GpuUse::always || gpu_is_faster(scene, execution_);
}

void FluidSandbox::apply(const Command& command) {
  status_.message.clear();
  guarded([&] { std::visit([this](const auto& action) { this->execute(action); }, command); });
  note_work();
}

FluidSandbox::Design FluidSandbox::design() const {
  const FluidControls& controls = status_.controls;
  return {controls.settings, controls.tank_size, controls.tank_rotation,
          scene_.solver,     scene_.spacing,     status_.edits};
}

void FluidSandbox::note_work() {
  if (world_ && std::exchange(design_, design()) != design()) work_ = ++last_serial_;
}

Revision FluidSandbox::revision() const {
  return {status_.document, work_, status_.generation, 0, world_ ? world_->effort().steps : 0};
}

void FluidSandbox::step() {
  guarded([this] {
    if (!status_.paused) advance(true);
  });
}

void FluidSandbox::replace_gpu(fluid::Accelerator accelerator) {
  execution_.accelerator = std::move(accelerator);
  if (!suits_gpu_) return;
  status_.message.clear();
  guarded([this] {
    resume(checkpoint_ ? checkpoint_->scene() : world_->save(), execution_.accelerator != nullptr);
  });
}

/// The controls and the hand stay as they are.
void FluidSandbox::resume(const fluid::Scene& saved, bool on_gpu) {
  auto world = std::make_unique<fluid::World>(saved, on_gpu ? execution_ : on_cpu(execution_));
  checkpoint_ = on_gpu ? std::optional(Checkpoint(saved)) : std::nullopt;
  world_ = std::move(world);
  execute(SetControls{status_.controls});
  world_->set_pointer(status_.hand);
}

void FluidSandbox::start(fluid::Scene scene, bool on_gpu) {
  const bool uses_gpu = on_gpu && execution_.accelerator;
  world_ = std::make_unique<fluid::World>(scene, uses_gpu ? execution_ : on_cpu(execution_));
  checkpoint_ = uses_gpu ? std::optional(Checkpoint(scene)) : std::nullopt;
  suits_gpu_ = on_gpu;
  scene_ = std::move(scene);
  status_.controls.settings = scene_.settings;
  status_.controls.tank_size = world_->tank().motion().wanted_size;
  status_.controls.tank_rotation = world_->tank().motion().wanted_rotation;
  status_.solver = scene_.solver;
  status_.hand.reset();
  grip_.reset();
  status_.plot.adopt(*world_);
  if (!world_->warnings().empty()) status_.message = world_->warnings().front();
  ++status_.generation;
}

/// The liquid is poured into the scene's own tank, whose walls then go to where they were.
void FluidSandbox::start_again(fluid::Scene scene, bool on_gpu) {
  const FluidControls kept = status_.controls;
  scene.settings = kept.settings;
  if (!scene.saved) scene.tank.rotation = kept.tank_rotation;
  start(std::move(scene), on_gpu);
  execute(SetControls{kept});
}

void FluidSandbox::advance(bool hurry) {
  constexpr double frame = 1.0 / StepClock::steps_per_second;
  const double from = world_->time();
  const double ms = 1000 * frame * advance_frame(*world_, frame * status_.controls.speed, hurry);
  if (checkpoint_) checkpoint_->follow(*world_);
  status_.plot.follow(*world_);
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

void FluidSandbox::execute(const SetPaused& pause) {
  status_.paused = pause.paused;
  if (pause.paused && checkpoint_) checkpoint_->take(*world_);
}

void FluidSandbox::execute(const StepOnce& once) {
  status_.paused = true;
  for (std::int64_t frame = 0; frame < once.count; ++frame) advance(false);
}

void FluidSandbox::execute(const Restart& /*restart*/) { start_again(scene_, suits_gpu_); }

void FluidSandbox::execute(const Rebuild& rebuild) {
  fluid::Scene scene =
      rebuild.particles > 0 ? with_particle_count(scene_, rebuild.particles) : scene_;
  scene.solver = rebuild.solver;
  scene.saved = nullptr;
  start_again(scene, suits_gpu(scene));
}

const fluid::World& FluidSandbox::world() {
  guarded([] {});
  require(world_ != nullptr, status_.message);
  return *world_;
}

fluid::Scene FluidSandbox::save() {
  (void)world();
  return outliving_gpu(
      [this] { return checkpoint_ ? checkpoint_->take(*world_) : world_->save(); });
}

/// Of a liquid that has run away, there is still the start with the user's settings.
Capture FluidSandbox::capture() {
  fluid::Scene saved;
  try {
    saved = save();
  } catch (const Error&) {
    fluid::Scene start = scene_;
    start.settings = world().settings();
    saved = fluid::World(start, {.threads = 1}).save();
  }
  return {revision(), std::move(saved)};
}

void FluidSandbox::hand_over(Capture::Reason reason) {
  captures_.emplace_back(capture()).reason = reason;
}

Progress FluidSandbox::take_progress() {
  return {.revision = revision(),
          .resting = idle(),
          .base = base_,
          .captures = std::exchange(captures_, {})};
}

FluidSandbox::Update FluidSandbox::take_update() {
  if (!world_) return {std::nullopt, status_};
  render::FluidFrame frame = outliving_gpu([this] { return render::FluidFrame(*world_); });
  status_.on_gpu = on_gpu();
  status_.particles = world_->size();
  status_.seconds = world_->time();
  status_.things = things_of(scene_, frame.bodies);
  status_.can_undo = !past_.empty();
  status_.can_redo = !future_.empty();
  return {std::move(frame), status_};
}

}  // namespace alluvium::studio
