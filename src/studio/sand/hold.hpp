#pragma once

#include <deque>
#include <optional>

#include "studio/sand/command.hpp"

namespace alluvium::studio {

/// A body in the user's hand: what the world is to be told of that, and how it is thrown.
class Hold {
 public:
  /// The cell that is held may be beside the one that was pressed.
  Hold(Spot cell, Spot pressed) : cell_(cell), pressed_(pressed), hand_(pressed), told_(cell) {}

  void lead(Spot hand) { hand_ = hand; }
  /// Before each tick of a step that has so many left.
  [[nodiscard]] std::optional<DragBody> pull(std::int64_t ticks_left);
  /// After each tick.
  void watch(const sand::World& world, double ticks_a_step);

  /// The throw of a hand that has moved, while no tick has passed.
  [[nodiscard]] std::optional<sand::Velocity> aim() const;
  /// None if the body is to go on as it is.
  [[nodiscard]] std::optional<LaunchBody> fling(bool paused) const;

 private:
  Spot cell_;  ///< Of the body, as it was last seen.
  Spot pressed_;
  Spot hand_;
  Spot told_;  ///< Where the world has the hand.
  std::int64_t ticks_ = 0;
  std::deque<sand::BodyView> lately_;
};

}  // namespace alluvium::studio
