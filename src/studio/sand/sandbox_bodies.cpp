// The part of `Sandbox` that makes, holds and pins bodies.

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "studio/sand/reach.hpp"
#include "studio/sand/sandbox.hpp"

namespace alluvium::studio {
namespace {

/// Cells.
constexpr int longest_reach = 256;

constexpr const char* what_holds_it =
    "joined to wall or to the world's edge, or is too large for a body";

Spot within_bounds(Spot spot) {
  return {std::clamp(spot.x, -sand::max_coordinate, sand::max_coordinate),
          std::clamp(spot.y, -sand::max_coordinate, sand::max_coordinate)};
}

int cells_in_bodies(const sand::World& world) {
  int total = 0;
  for (const sand::BodyView& body : world.bodies()) total += body.cells;
  return total;
}

}  // namespace

void Sandbox::execute(const DrawStroke& stroke) {
  bool begins_action = true;
  for (const sand::Line& line : stroke.lines) {
    if (!sand::cover(line, world().width(), world().height()).empty())
      record(DrawLine{line, stroke.ink}, std::exchange(begins_action, false));
  }
}

void Sandbox::loosen(const Loosen& edit) {
  history_.arrive();
  const int before = cells_in_bodies(world());
  record(edit, true);
  if (cells_in_bodies(world()) > before) return;
  next_.remark = fmt::format(
      "Nothing came loose. A body is made of fixed solids, of at most {} cells and {} a side.",
      sand::max_body_cells, sand::max_body_side);
}

/// A grab that fails is no action, so it leaves undo and redo as they are.
void Sandbox::execute(const CloseHand& close) {
  history_.arrive();
  const Spot spot = within_bounds(close.spot);
  const Spot cell =
      is_loose_at(world(), spot)
          ? spot
          : nearest_loose_cell(world(), spot, std::clamp(close.reach, 0, longest_reach))
                .value_or(spot);
  if (!is_solid_at(world(), cell)) {
    next_.remark = "There is no solid there to grab.";
    return;
  }
  const GrabBody grab{cell.x, cell.y};
  const auto is_held = [](const sand::World& after) { return after.hand().has_value(); };
  if (!world().body_at(cell.x, cell.y) && !history_.would_hold(grab, is_held)) {
    next_.remark = fmt::format("That cannot move: it is {}. Cut it free, or select it and Let go.",
                               what_holds_it);
    return;
  }
  execute(Edit(grab));
  hold_.emplace(cell, spot);
}

void Sandbox::execute(const LeadHand& lead) {
  if (hold_) hold_->lead(within_bounds(lead.spot));
}

void Sandbox::execute(const OpenHand& open) {
  const auto hold = std::exchange(hold_, std::nullopt);
  if (!hold || !world().hand()) return;
  record(ReleaseBody{}, false);
  const auto launch = open.throws ? hold->fling(paused_) : std::nullopt;
  if (!launch) return;
  record(*launch, false);
  if (hold->aim()) next_.remark = "It is thrown when the world runs.";
}

void Sandbox::advance(std::int64_t ticks) {
  if (!hold_) return history_.advance(ticks);
  Hold& hold = *hold_;
  for (; ticks > 0 && world().hand(); --ticks) {
    if (const auto pull = hold.pull(ticks)) record(*pull, false);
    history_.advance(1);
    hold.watch(world(), history_.speed());
  }
  history_.advance(ticks);
}

void Sandbox::execute(const TogglePin& toggle) {
  history_.arrive();
  const Spot spot{toggle.pin.x, toggle.pin.y};
  if (const auto pin = nearest_pin(world().pins(), spot, toggle.reach)) {
    execute(Edit(RemovePin{pin->x, pin->y}));
  } else if (!is_solid_at(world(), spot)) {
    next_.remark = "There is no solid there to pin.";
  } else {
    execute(Edit(PlacePin{toggle.pin}));
    if (!world().body_at(spot.x, spot.y))
      next_.remark =
          fmt::format("That is {}. The pin will hold it once it comes loose.", what_holds_it);
  }
}

}  // namespace alluvium::studio
