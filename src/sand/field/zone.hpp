#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "sand/field/field.hpp"
#include "sand/field/group_map.hpp"
#include "sand/field/kernels.hpp"
#include "sand/field/lake.hpp"

namespace alluvium::sand {

/// As the field has it. Further from water's, a density would cost the solver its precision.
[[nodiscard]] inline int density_of(const Traits& liquid) {
  return std::clamp(liquid.density, 100, 30000);
}

/// A group of the zone. A node's bit tells of its main piece.
struct Group : Berth, GroupCensus {
  int first_minor = 0;
  /// How many minor pieces come before those of each node.
  std::array<std::uint8_t, group_nodes + 1> minors{};

  Nodes wet = 0;      ///< At most half of it is air.
  Nodes dry = 0;      ///< What is neither is closed.
  Nodes whole = 0;    ///< All 16 cells are open.
  Nodes divided = 0;  ///< It has minor pieces too.
  std::array<Nodes, 2> throated{};
  std::array<Nodes, 2> joined{};  ///< To the node on its left, and to the one above.
  std::array<Nodes, 2> wide{};    ///< And both are whole.
  Nodes pressed = 0;              ///< Against the top of the world.
  Nodes thin = 0;                 ///< Part of a sheet of liquid in the air.
  std::array<MaterialId, group_nodes> commonest{};  ///< Of each node's liquids.

  Nodes moving = 0;              ///< Wet, and in a pool that the field moves.
  Nodes lively = 0;              ///< And not calm.
  Nodes swelling = 0;            ///< Deep, and not nearly still.
  std::array<Nodes, 2> known{};  ///< The faces that have been given a velocity.
  Nodes fresh = 0;               ///< Those of them that have just been.
  Rows carried{};
  Rows main{};  ///< The cells of the main pieces.
  Rows silt{};  ///< Grains and bubbles that a current has yet to move.
};

/// An opening between two pieces that are not both main ones.
struct Passage {
  Spot first = 0;
  Spot second = 0;  ///< To the right or below.
  int axis = 0;
  int width = 0;
  int slot = -1;  ///< In the `Bypass::face` of the second's node, unless it is a throat.

  [[nodiscard]] std::int16_t& speed_in(Bypass& bypass) const {
    return slot < 0 ? bypass.throat : bypass.face[axis][slot];
  }
};

/// The nodes around the liquid that the field carries, as they are in this tick. Nothing of it
/// lasts to the next, and all that lies outside it is closed.
class Zone : public GroupMap<Group> {
 public:
  Zone(const Grid& grid, const FieldKernels& kernels);

  /// The banks of the lakes count as closed.
  void survey(const Tick& tick, Crew& crew, const Field& field, std::span<const Lake> lakes);
  /// Looks at the cells again, but leaves the nodes as they are. No cell becomes open.
  void recount(const Tick& tick, Crew& crew, const Field& field);

  [[nodiscard]] bool is_main(Spot spot) const { return spot < first_minor_spot_; }
  [[nodiscard]] int node_of(Spot spot) const {
    return is_main(spot) ? spot : minors_[spot - first_minor_spot_].node;
  }
  [[nodiscard]] const Group& group_of(Spot spot) const {
    return groups[node_of(spot) / group_nodes];
  }
  /// Its node in the world's arrays.
  [[nodiscard]] int home_of(Spot spot) const {
    return group_of(spot).home + (node_of(spot) % group_nodes);
  }
  [[nodiscard]] bool is_wet(Spot spot) const {
    return is_main(spot) ? has_bit(group_of(spot).wet, spot % group_nodes)
                         : minors_[spot - first_minor_spot_].wet;
  }
  [[nodiscard]] bool is_moving(Spot spot) const { return pool[spot] != 0 && is_wet(spot); }
  /// Of an open cell, by its lane and its row in a group.
  [[nodiscard]] Spot spot_at(int group, int lane, int row) const {
    const int node = (group * group_nodes) + (lane / node_size);
    if (!has_bit(groups[group].divided, lane / node_size)) return node;
    return piece_holding(node, NodePatch{1} << ((row * node_size) + (lane % node_size)));
  }
  /// The node to the right or below. It is one of group 0 if that is outside.
  [[nodiscard]] int next(int node, int axis) const {
    const Group& group = groups[node / group_nodes];
    const int lane = node % group_nodes;
    if (axis == 1) return (group.down * group_nodes) + lane;
    return lane + 1 < group_nodes ? node + 1 : group.right * group_nodes;
  }
  [[nodiscard]] int previous(int node, int axis) const {
    const Group& group = groups[node / group_nodes];
    const int lane = node % group_nodes;
    if (axis == 1) return (group.up * group_nodes) + lane;
    return lane > 0 || group.left != 0 ? node - 1 : 0;
  }
  /// Calls `visit(spot)` for each piece of a node.
  template <class Visit>
  void for_each_piece(int node, const Visit& visit) const {
    if (cells[node] != 0) visit(node);
    const Group& group = groups[node / group_nodes];
    if (!has_bit(group.divided, node % group_nodes)) return;
    for (int i = group.minors[node % group_nodes]; i < group.minors[(node % group_nodes) + 1]; ++i)
      visit(group.first_minor + i);
  }
  /// Calls `visit(material, cells)` for each material among some cells of a group.
  template <class Visit>
  void sort_by_material(const Group& group, const Rows& rest, const Visit& visit) const {
    sand::sort_by_material(kernels, grid_.block(group.strip, group.y()), rest, visit);
  }
  [[nodiscard]] Spot first_minor() const { return first_minor_spot_; }
  [[nodiscard]] Spot end_minor() const { return static_cast<Spot>(cells.size()); }
  [[nodiscard]] std::size_t bytes() const;

  const FieldKernels& kernels;
  std::vector<Passage> passages;

  // By node.
  std::array<std::vector<std::uint8_t>, 2> gate;  ///< How wide `joined` is, in cells.
  std::vector<std::uint16_t> density;             ///< Of its liquid.
  std::vector<std::uint8_t> drag;

  // By spot.
  std::vector<std::uint16_t> cells;
  std::vector<std::int32_t> pool;  ///< The one that moves it or its liquid, or 0.

 private:
  struct Minor {
    int node;
    NodePatch cells;
    bool wet;
  };

  void lay_out(const Field& field);
  void mark_banks(std::span<const Lake> lakes);
  void count_cells(const Field& field, const Group& group, GroupCensus& census) const;
  [[nodiscard]] bool is_wet(const Group& group, int node, NodePatch piece) const;
  void find_pieces(int number, std::vector<Minor>& minors);
  void weigh_liquids(const Rules& rules, int number);
  void add_drag_of_grains(int number);
  void find_gates(int number);
  [[nodiscard]] Nodes find_thin(const Group& group) const;
  void list_minors();
  void list_passages(int number, std::vector<Passage>& found) const;
  [[nodiscard]] Spot piece_holding(int node, NodePatch cell) const;

  ChunkSet carrying_;
  std::vector<Rows> banks_;  ///< By group, if there are any.
  Spot first_minor_spot_ = 0;
  std::vector<Minor> minors_;
  Harvest<Minor> found_minors_;
  Harvest<Passage> found_passages_;
};

}  // namespace alluvium::sand
