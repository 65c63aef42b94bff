#pragma once

#include "sand/field/zone.hpp"

namespace alluvium::sand {

/// The same as `speed_at`, in a node that walls divide.
[[nodiscard]] float speed_in_pieces(const Zone& zone, const Field& field, int axis, Spot spot,
                                    int side);

/// The speed along an axis at one edge of an open cell: `side` is 0 for its left or top edge, and 1
/// for the other.
template <int Axis>
[[nodiscard]] float speed_at(const Zone& zone, const Field& field, int number, int lane, int row,
                             int side) {
  const Group& group = zone.groups[number];
  const int node = lane / node_size;
  if (has_bit(group.divided, node))
    return speed_in_pieces(zone, field, Axis, zone.spot_at(number, lane, row), side);

  const int step = Axis == 0 ? 1 : field.nodes.stride;
  const int home = group.home + node;
  const float* const faces = &field.velocity[Axis][home];
  float low = faces[0];
  float high = faces[step];
  if (low == 0 || high == 0) {
    if (low == 0) low = field.bypass[home].speed(Axis, whole_patch);
    if (high == 0) high = field.bypass[home + step].speed(Axis, whole_patch);
    // In the air, liquid leaves a wall or the world as fast as it goes.
    const bool is_dry = has_bit(group.dry, node);
    if (is_dry && low == 0) low = high;
    if (is_dry && high == 0) high = low;
  }
  const int along = Axis == 0 ? lane % node_size : row;
  const int across = Axis == 0 ? row : lane % node_size;
  const float share = static_cast<float>(along + side) / node_size;
  const float own = low + (share * (high - low));

  const int way = across < node_size / 2 ? -1 : 1;
  const int here = (number * group_nodes) + node;
  const int lower = way < 0 ? here : zone.next(here, 1 - Axis);
  if (!has_bit(zone.group_of(lower).wide[1 - Axis], lower % group_nodes)) return own;
  const float* const beside = faces + (way * (Axis == 0 ? field.nodes.stride : 1));
  const float other = beside[0] + (share * (beside[step] - beside[0]));
  return own + ((across == 0 || across == node_size - 1 ? 0.375F : 0.125F) * (other - own));
}

/// At the middle of an open cell.
[[nodiscard]] inline std::array<float, 2> velocity_at(const Zone& zone, const Field& field,
                                                      int number, int lane, int row) {
  return {speed_at<0>(zone, field, number, lane, row, lane % node_size < node_size / 2 ? 1 : 0),
          speed_at<1>(zone, field, number, lane, row, row < node_size / 2 ? 1 : 0)};
}

/// A speed as a whole number, rounded up or down by a `phase` from 0 to 1.
[[nodiscard]] inline int rounded(float speed, float phase) {
  constexpr int offset = 1024;  // A cast then rounds down.
  return static_cast<int>(speed + phase + offset) - offset;
}

/// From 0 to 1, by the low byte of a roll.
[[nodiscard]] inline float phase_of(std::uint64_t roll) {
  return (static_cast<float>(roll & 0xFF) + 0.5F) / 256;
}

}  // namespace alluvium::sand
