// The part of `World` that reads and stirs the motion of its liquids and its air.

#include <algorithm>

#include "sand/cells/checks.hpp"
#include "sand/cells/stillness.hpp"
#include "sand/world/state.hpp"
#include "sand/world/world.hpp"

namespace alluvium::sand {
namespace {

/// For each cell, so that a node which is stirred all over goes most of the way.
constexpr float stirring_share = 0.06F;

bool is_carried(const State& state, int x, int y) {
  return has_bit(state.flow.field.carried[state.grid().index(x / strip_width, y)],
                 x % strip_width) &&
         matter::is_liquid(state.grid().matter_at(x, y));
}

}  // namespace

void World::stir(Rect rect, Velocity velocity) {
  check_cell(def(), empty_id, velocity);
  State& state = *state_;
  const Grid& grid = state.grid();
  const std::array speed{static_cast<float>(std::clamp<double>(velocity.x, -max_speed, max_speed)),
                         static_cast<float>(std::clamp<double>(velocity.y, -max_speed, max_speed))};
  for_each_block(intersection(rect, bounds()), [&](int strip, int y, Lanes lanes) {
    for (const int lane : SetBits(lanes)) {
      const int x = (strip * strip_width) + lane;
      if (def().levelling && is_settled(grid, x, y)) {
        state.flow.field.carry(strip, y, bit(lane));
        state.flow.field.calm[state.flow.field.nodes.index_of_cell(x, y)] = 0;
        for (const int axis : {0, 1})
          state.flow.field.push(axis, x, y, speed[axis], stirring_share);
      } else if (def().air && gives_way(grid, x, y)) {
        state.flow.wind.push(x, y, speed, stirring_share);
      }
    }
    state.note_edit(state.picture.changed, strip, y, lanes);
  });
}

double World::pressure(int x, int y) const {
  if (!state_->grid().contains(x, y)) return 0;
  const Flow& flow = state_->flow;
  return (is_carried(*state_, x, y) ? flow.field.pressure[flow.field.nodes.index_of_cell(x, y)]
                                    : flow.pockets.pressure_at(x, y)) /
         atmosphere;
}

Velocity World::flow(int x, int y) const {
  const Grid& grid = state_->grid();
  if (!grid.contains(x, y)) return {};
  const bool is_liquid = is_carried(*state_, x, y);
  if (!is_liquid && !gives_way(grid, x, y)) return {};
  const NodeGrid& nodes = state_->flow.field.nodes;
  const auto [u, v] =
      centre_of(is_liquid ? state_->flow.field.velocity : state_->flow.wind.velocity, nodes,
                nodes.index_of_cell(x, y));
  return {u, v};
}

}  // namespace alluvium::sand
