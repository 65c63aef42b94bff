// The pointer is heard of once a frame, and stops a moment before its button comes up. A body
// follows it so closely that its speed comes in jerks, and is often least just when it is let go.
// So it leaves with its mean speed of the last few steps, where that is more.

#include "studio/sand/hold.hpp"

#include <algorithm>
#include <utility>

#include "studio/sand/reach.hpp"

namespace alluvium::studio {
namespace {

constexpr double steps_of_a_throw = 6;
/// A body that is thrown in a pause would take this long to go as far as the hand has.
constexpr double ticks_to_aim = 4;
/// Ticks after which the world is told again of a hand that keeps still.
constexpr int renewal = sand::Joint::hand_patience / 2;

}  // namespace

/// The hand's way is spread over the ticks of a step, or the body would jump and wait.
std::optional<DragBody> Hold::pull(std::int64_t ticks_left) {
  const auto toward = [&](int from, int to) {
    return from + static_cast<int>((to - from) / ticks_left);
  };
  const Spot next{toward(told_.x, hand_.x), toward(told_.y, hand_.y)};
  const bool is_due = ++ticks_ % renewal == 0;
  if (std::exchange(told_, next) == next && !is_due) return std::nullopt;
  return DragBody{next.x, next.y};
}

void Hold::watch(const sand::World& world, double ticks_a_step) {
  const auto hand = world.hand();
  // The cells of a body that has turned lie only near their true places.
  const auto cell =
      hand ? nearest_loose_cell(world, {hand->held.x, hand->held.y}, 2) : std::nullopt;
  const auto body = cell ? world.body_at(cell->x, cell->y) : std::nullopt;
  if (!cell || !body) return lately_.clear();
  cell_ = *cell;
  lately_.push_back(*body);
  while (static_cast<double>(lately_.size() - 1) >= steps_of_a_throw * ticks_a_step)
    lately_.pop_front();
}

std::optional<sand::Velocity> Hold::aim() const {
  if (ticks_ > 0 || hand_ == pressed_) return std::nullopt;
  const sand::Vec way = sand::to_vec({hand_.x - cell_.x, hand_.y - cell_.y});
  const auto [x, y] = no_longer_than(sand::max_speed, (1 / ticks_to_aim) * way);
  return sand::Velocity{x, y};
}

std::optional<LaunchBody> Hold::fling(bool paused) const {
  if (const auto aimed = aim(); aimed && paused) return LaunchBody{cell_.x, cell_.y, *aimed};
  if (lately_.empty()) return std::nullopt;
  const double share = 1 / static_cast<double>(lately_.size());
  sand::Vec velocity;
  double spin = 0;
  for (const sand::BodyView& body : lately_) {
    velocity = velocity + (share * sand::Vec{body.velocity.x, body.velocity.y});
    spin += share * body.spin;
  }
  const sand::BodyView& now = lately_.back();
  const bool was_faster = length(velocity) > length(sand::Vec{now.velocity.x, now.velocity.y});
  const bool spun_faster = std::abs(spin) > std::abs(now.spin);
  if (!was_faster && !spun_faster) return std::nullopt;
  return LaunchBody{cell_.x, cell_.y,
                    was_faster ? sand::Velocity{velocity.x, velocity.y} : now.velocity,
                    std::clamp(spun_faster ? spin : now.spin, -360.0, 360.0)};
}

}  // namespace alluvium::studio
