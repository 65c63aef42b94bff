#include "sand/flow/sampling.hpp"

namespace alluvium::sand {

float speed_in_pieces(const Zone& zone, const Field& field, int axis, Spot spot, int side) {
  const int home = zone.home_of(spot);
  const auto through = [&](int face) {
    const int at = home + (face * (axis == 0 ? 1 : field.nodes.stride));
    const NodePatch rim = axis == 0 ? left_column << (3 * face) : top_row << (12 * face);
    if ((zone.cells[spot] & rim) == 0) {
      const bool throated =
          has_bit(zone.group_of(spot).throated[axis], zone.node_of(spot) % group_nodes);
      return throated ? Bypass::to_speed(field.bypass[home].throat) : 0;
    }
    if (zone.is_main(spot) && zone.gate[axis][face == 0 ? spot : zone.next(spot, axis)] != 0)
      return field.velocity[axis][at];
    return field.bypass[at].speed(axis, zone.cells[spot] & rim);
  };
  const float facing = through(side);
  return facing != 0 ? facing : through(1 - side);
}

}  // namespace alluvium::sand
