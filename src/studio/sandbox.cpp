#include "studio/sandbox.hpp"

#include <algorithm>
#include <utility>

#include "studio/setting.hpp"

namespace alluvium::studio {

Sandbox::Sandbox(sand::Scene scene, sand::Execution execution)
    : scene_(std::move(scene)),
      execution_(std::move(execution)),
      world_(sand::build_world(scene_, execution_)) {}

void Sandbox::apply(const Command& command) {
  std::visit([this](const auto& action) { this->execute(action); }, command);
}

void Sandbox::step() {
  if (paused_) return;
  if (brush_) stroke(*brush_, *brush_);
  const auto start = std::chrono::steady_clock::now();
  world_.advance(ticks_per_step);
  const std::chrono::duration<double, std::milli> spent = std::chrono::steady_clock::now() - start;
  ms_per_tick_ += 0.1 * ((spent.count() / ticks_per_step) - ms_per_tick_);
}

Sandbox::Update Sandbox::take_update() {
  return {std::exchange(is_new_, false) ? std::optional(world_.def()) : std::nullopt,
          sand::take_patches(world_),
          {world_.ticks(), ms_per_tick_, paused_, world_.at_rest()}};
}

void Sandbox::execute(const MoveBrush& brush) {
  const auto bounded = [](int value) {
    return std::clamp(value, -sand::max_coordinate, sand::max_coordinate);
  };
  const MoveBrush to{bounded(brush.x), bounded(brush.y),
                     std::clamp(brush.size, brush_size.min, brush_size.max), brush.material};
  stroke(brush_.value_or(to), to);
  brush_ = to;
}

void Sandbox::execute(const LiftBrush& /*lift*/) { brush_.reset(); }

void Sandbox::execute(const SetPaused& pause) { paused_ = pause.paused; }

void Sandbox::execute(const Clear& /*clear*/) { start({.def = scene_.def}); }

void Sandbox::execute(const Restart& /*restart*/) { start(scene_); }

void Sandbox::start(const sand::Scene& scene) {
  world_ = sand::build_world(scene, execution_);
  brush_.reset();
  is_new_ = true;
}

/// Solids and the eraser cover whatever is there. All else fills only the gaps, and while the world
/// runs it is sprinkled, so that it pours instead of dropping in lumps.
void Sandbox::stroke(const MoveBrush& from, const MoveBrush& to) {
  sand::Paint paint{.material = to.material, .layer = ++strokes_};
  if (to.material < world_.materials().size()) {
    const sand::Material& material = world_.materials()[to.material];
    paint.only_empty = material.falls() || material.rises();
  }
  if (paint.only_empty && !paused_ && to.size > 2) paint.fill = 0.6;
  for (const sand::Rect rect : sand::cover(sand::Line{from.x, from.y, to.x, to.y, to.size},
                                           world_.width(), world_.height())) {
    world_.paint(rect, paint);
  }
}

}  // namespace alluvium::studio
