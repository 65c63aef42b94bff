#include "studio/sand/sandbox.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sand/world/flood.hpp"
#include "studio/sand/reach.hpp"
#include "studio/sand/runs.hpp"

namespace alluvium::studio {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t most_previewed_runs = 30000;

/// The same way, and at least that fast. It is rounded, so that journals stay short.
sand::Velocity hurried(sand::Velocity velocity, double pace) {
  const double own = std::hypot(velocity.x, velocity.y);
  const double factor = own > 0 ? std::min<double>(std::max(own, pace), sand::max_speed) / own : 1;
  return {std::round(16 * factor * velocity.x) / 16, std::round(16 * factor * velocity.y) / 16};
}

}  // namespace

Sandbox::Sandbox(Source source, const sand::Execution& execution, std::size_t history_budget)
    : history_(std::make_shared<const Source>(std::move(source)), execution, history_budget) {
  captures_.note_opened(history_);
}

void Sandbox::apply(const Command& command) {
  std::visit([this](const auto& action) { this->execute(action); }, command);
}

bool Sandbox::idle() const {
  return !history_.travelling() && (paused_ || (world().at_rest() && !stroke_));
}

void Sandbox::step() {
  if (history_.travelling()) {
    travel();
    return;
  }
  if (paused_) return;
  stepped_ = Clock::now();
  phase_ += history_.speed();
  const double ticks = std::floor(phase_);
  if (ticks == 0) return;
  phase_ -= ticks;
  if (stroke_) {
    const Spot now{stroke_->at.x, stroke_->at.y};
    const Spot before = std::exchange(stroke_->ticked_at, now);
    stroke_->pace = std::hypot(now.x - before.x, now.y - before.y) / ticks;
    drag(*stroke_, stroke_->at);
  }
  const Clock::time_point start = Clock::now();
  advance(static_cast<std::int64_t>(ticks));
  const std::chrono::duration<double, std::milli> spent = Clock::now() - start;
  ms_per_tick_ += 0.1 * ((spent.count() / ticks) - ms_per_tick_);
}

/// For so long that most ways are gone at once, and so briefly that a newer `Seek` takes over.
void Sandbox::travel() {
  const Clock::time_point until = Clock::now() + 40ms;
  while (history_.travelling() && Clock::now() < until) history_.travel(2);
  phase_ = 0;
}

void Sandbox::record(const Edit& edit, bool begins_action) {
  if (std::holds_alternative<Load>(edit) || std::holds_alternative<Clear>(edit)) {
    captures_.before_leaving(history_, true);
  } else if (begins_action) {
    captures_.before_action(history_);
  }
  const auto before = captures_.watches_action() ? world().counts() : std::vector<std::int64_t>();
  history_.record(edit, begins_action);
  captures_.after_edit(history_, before);
}

void Sandbox::execute(const Edit& edit) {
  if (const auto* loosening = std::get_if<Loosen>(&edit)) {
    loosen(*loosening);
  } else {
    record(edit, true);
  }
  stroke_.reset();
  if (std::holds_alternative<Load>(edit)) captures_.note_opened(history_);
}

void Sandbox::execute(const MoveSelection& move) {
  history_.arrive();
  if (floating_edit_ != history_.revision().edit) floating_.reset();
  execute(Edit(plan_move(world(), move, floating_)));
  floating_edit_ = history_.revision().edit;
}

void Sandbox::execute(const MoveBrush& brush) {
  MoveBrush to = brush;
  to.x = std::clamp(to.x, -sand::max_coordinate, sand::max_coordinate);
  to.y = std::clamp(to.y, -sand::max_coordinate, sand::max_coordinate);
  to.size = std::clamp(to.size, 1, max_brush_size);
  history_.arrive();
  const bool inside = world().bounds().contains(to.x, to.y);
  Stroke stroke = stroke_.value_or(
      Stroke{to, inside ? world().cell(to.x, to.y).material : sand::empty_id, {to.x, to.y}});
  if (!stroke_ && to.effect == Effect::paint && to.material != sand::empty_id &&
      world().materials()[stroke.target].clicked)
    stroke.click = {to.x, to.y};
  if (paused_) {
    stroke.ticked_at = {to.x, to.y};
    stroke.pace = 0;
  }
  drag(stroke, to);
  stroke_ = stroke;
}

/// While the world runs, what can move is sprinkled, so that it pours and does not drop in lumps.
Ink Sandbox::ink_of(const MoveBrush& brush, sand::MaterialId target) const {
  Ink ink{
      .material = brush.material, .effect = brush.effect, .target = target, .facing = brush.facing};
  if (brush.effect == Effect::paint && brush.material < world().materials().size() && !paused_ &&
      brush.size > 2) {
    const sand::Material& material = world().materials()[brush.material];
    // Creatures come a few at a time.
    if (material.falls() || material.rises()) ink.fill = material.faces ? 0.01 : 0.6;
  }
  return ink;
}

void Sandbox::drag(Stroke& stroke, const MoveBrush& to) {
  constexpr int least_drag = 3;
  if (stroke.click && std::hypot(to.x - stroke.click->x, to.y - stroke.click->y) < least_drag)
    return;
  stroke.click.reset();
  const sand::Line line{stroke.at.x, stroke.at.y, to.x, to.y, to.size, to.square};
  stroke.at = to;
  if (sand::cover(line, world().width(), world().height()).empty()) return;
  record(to.stir ? Edit(Stir{line, hurried(*to.stir, stroke.pace)})
                 : Edit(DrawLine{line, ink_of(to, stroke.target)}),
         !stroke.recorded);
  stroke.recorded = true;
}

void Sandbox::execute(const LiftBrush& /*lift*/) {
  const auto stroke = std::exchange(stroke_, std::nullopt);
  if (stroke && stroke->click) record(Click{stroke->click->x, stroke->click->y}, true);
}

void Sandbox::execute(const RetractBrush& /*retract*/) {
  const auto stroke = std::exchange(stroke_, std::nullopt);
  if (!std::exchange(hold_, std::nullopt) && !(stroke && stroke->recorded)) return;
  history_.retract();
  travel();
}

void Sandbox::execute(const SetPaused& pause) { paused_ = pause.paused; }

void Sandbox::execute(const SetSpeed& speed) {
  history_.set_speed(speed.ticks_a_step);
  ++speeds_set_;
  if (speed.ticks_a_step >= 1) phase_ = 0;
}

void Sandbox::execute(const StepOnce& once) {
  execute(Edit(Mark{}));
  paused_ = true;
  phase_ = 0;
  advance(once.count);
}

void Sandbox::execute(const Restart& /*restart*/) {
  history_.arrive();
  const auto materials = world().def().materials;
  std::shared_ptr<const Source> source = history_.source();
  if (source->start)
    source = std::make_shared<const Source>(Source{*source->start, source->document});
  stroke_.reset();
  record(Load{source}, true);
  // A material that is being worked on stays.
  if (materials->text() != world().materials().text() && materials->extends(world().materials()))
    history_.record(SetMaterials{materials}, false);
}

void Sandbox::execute(const Undo& /*undo*/) {
  stroke_.reset();
  hold_.reset();
  captures_.before_leaving(history_, false);
  history_.undo();
  travel();
}

void Sandbox::execute(const Redo& /*redo*/) {
  stroke_.reset();
  history_.redo();
  travel();
}

void Sandbox::execute(const Seek& seek) {
  stroke_.reset();
  hold_.reset();
  paused_ = true;
  const Revision before = history_.revision();
  history_.seek(seek);
  if (history_.revision().work == before.work || captures_.has_handed_over(before)) return;
  history_.seek({before.time, before.edits});
  captures_.before_leaving(history_, false);
  history_.seek(seek);
}

void Sandbox::execute(const Pick& pick) {
  history_.arrive();
  if (world().bounds().contains(pick.spot.x, pick.spot.y))
    next_.picked = world().cell(pick.spot.x, pick.spot.y).material;
}

void Sandbox::execute(const Copy& copy) {
  history_.arrive();
  if (overlap(copy.rect, world().bounds()))
    next_.copied =
        std::make_shared<const sand::Clip>(world(), intersection(copy.rect, world().bounds()));
}

void Sandbox::execute(const Watch& watch) { watch_ = watch; }

/// While the world runs, the preview may take a fifth of the time.
void Sandbox::refresh_flood() {
  const Clock::time_point start = Clock::now();
  if (!watch_.flood || !watch_.pointer) {
    flood_.reset();
  } else if (idle() || start >= next_flood_) {
    flood_ = std::make_shared<const std::vector<sand::Rect>>(
        stacked(sand::flood(world(), watch_.pointer->x, watch_.pointer->y, most_previewed_runs)));
    next_flood_ = start + (5 * (Clock::now() - start));
  }
}

PictureChanges Sandbox::take_picture() {
  pictured_ = Clock::now();
  return {std::exchange(pictured_layout_, world().layouts()) != world().layouts(),
          watch_.lens,
          sand::take_patches(history_.world(), watch_.lens),
          world().at_rest() ? std::vector<sand::Glide>() : world().foresee(watch_.glides),
          sand::take_arrows(world(), watch_.arrows, watch_.arrow_spacing),
          watch_.arrow_spacing,
          watch_.awake ? world().awake_map() : Raster<std::uint8_t>()};
}

void Sandbox::picture_afresh() {
  history_.world().change_all();
  pictured_layout_ = -1;
}

Progress Sandbox::take_progress() {
  return {.revision = history_.revision(),
          .resting = idle(),
          .held = stroke_ || hold_,
          .travelling = history_.travelling(),
          .base = base_,
          .journal = base_ ? history_.journal_since(*base_) : std::nullopt,
          .captures = captures_.take()};
}

Sandbox::Update Sandbox::take_update() {
  Update update = std::exchange(next_, {});
  // The moments that a replay passes are shown only if it is a long one.
  if (!history_.travelling() || Clock::now() - pictured_ > 250ms ||
      pictured_layout_ != world().layouts())
    update.picture = take_picture();
  refresh_flood();
  update.status = {.def = world().def(),
                   .ticks = world().ticks(),
                   .ms_per_tick = ms_per_tick_,
                   .paused = paused_,
                   .speeds_set = speeds_set_,
                   .at_rest = world().at_rest(),
                   .phase = phase_,
                   .stepped = stepped_,
                   .can_undo = history_.can_undo(),
                   .can_redo = history_.can_redo(),
                   .timeline = history_.timeline(),
                   .counts = world().counts(),
                   .emitters = {world().emitters().begin(), world().emitters().end()},
                   .pins = world().pins(),
                   .hand = world().hand(),
                   .aim = hold_ && paused_ ? hold_->aim() : std::nullopt,
                   .flood = flood_};
  if (const auto spot = watch_.pointer; spot && world().bounds().contains(spot->x, spot->y)) {
    update.status.under_pointer = {*spot,
                                   world().cell(spot->x, spot->y).material,
                                   world().heat(spot->x, spot->y),
                                   world().pressure(spot->x, spot->y),
                                   world().flow(spot->x, spot->y),
                                   is_loose_at(world(), *spot),
                                   world().cell(spot->x, spot->y).wet,
                                   world().cell(spot->x, spot->y).charged};
  }
  return update;
}

}  // namespace alluvium::studio
