#pragma once

#include <string_view>

#include "sand/field/census.hpp"
#include "sand/tick/gusts.hpp"

namespace alluvium::sand {

/// Where a group lies in one level of a `Poisson`. Group 0 is all zeros, and stands for none.
struct Kin {
  int up = 0;
  int down = 0;
  int parent = 0;                 ///< The first of its eight nodes there.
  std::array<int, 4> children{};  ///< Left and right of the upper row, then of the lower.
};

/// The arrays of one level, with 16 floats for each group.
struct LevelView {
  const Kin* kin;
  float* left;  ///< The weight of the link to that node.
  float* up;
  float* diagonal;  ///< At first only the weight of the links to a known pressure.
  float* relax;
  float* wanted;
  float* guess;
  float* better;
};

/// The further arrays of the finest level.
struct Search {
  float* answer;
  float* direction;
  float* product;  ///< The matrix times that.
};

/// From the first group, up to but not including the last.
struct Range {
  int first;
  int end;
};

/// One group of the field, for the passes that change its velocities.
struct GroupView {
  std::array<float*, 2> velocity;  ///< These three are in the world's arrays.
  float* pressure;
  int stride;
  std::array<float*, 2> advected;
  std::array<const std::uint8_t*, 2> gate;  ///< Open cell edges of the left face and the top one.
  const std::uint16_t* density;
  const std::uint8_t* drag;
  int to_up;  ///< From a node to the one above it, in those four; and to the one below.
  int to_down;
  std::array<Nodes, 2> inner;  ///< The faces that have moving liquid on both sides.
  Nodes moving;
  int unknown;  ///< Its first node in the solver.
  /// The weight of each node's link to no pressure. It gives what is shut in all round an answer.
  float seepage = 1e-5F;
  float pressure_kept = 1;
};

/// More than the deepest world of the densest liquid gives.
inline constexpr float greatest_pressure = 1e6F;
inline constexpr float density_scale = 1000;
inline constexpr float drag_scale = 64;
/// The share of its speed that even water loses each tick. A wave then lasts some 500 ticks.
inline constexpr float least_drag = 0.003F;

/// The field's vector passes, compiled for one instruction set. Every set computes the same bytes.
struct FieldKernels {
  std::string_view name;

  Census (*take_census)(Site block, Lanes carried);
  Occupancy (*find_occupancy)(Site block);
  void (*count_group)(Site first, int rows, const Lanes* carried, Lanes inside, GroupCensus&);
  /// Of 64.
  Lanes (*find_bytes)(const std::uint8_t* bytes, int value);

  void (*advect)(const GroupView&, const NodeGrid&, int column, int row, float viscosity);
  void (*weigh)(const GroupView&, const LevelView&);
  void (*measure_inflow)(const GroupView&, const LevelView&);
  /// Returns the nodes with an inner face that is faster than `swell_speed`, than `calm_speed`, and
  /// than `ripple_speed`.
  std::array<Nodes, 3> (*correct)(const GroupView&, const LevelView&, const float* change);
  /// The nodes with a face that is faster than that.
  Nodes (*find_fast)(const float* u, const float* v, int stride, float speed);
  /// Gives faces the mean of those to their left, right, top and bottom that `from` names.
  void (*extend)(float* faces, int stride, Nodes fresh, const std::array<Nodes, 4>& from);

  /// The lanes with a gas in any of those rows.
  Lanes (*find_gas)(Site first, int rows);
  Lanes (*find_warm_air)(Site block, const std::int16_t* heat, int least_excess);
  void (*swirl)(const GroupView&, const float* lift);
  void (*buoy)(const GroupView&, const float* lift, std::array<float, 2> tilts);
  void (*press_air)(const GroupView&, const LevelView&);
  void (*make_gusts)(const GroupView&, Gusts::Row&);

  void (*coarsen)(const LevelView& fine, const LevelView& coarse, Range coarse_groups);
  void (*complete)(const LevelView&, Range);
  void (*restrict_residual)(const LevelView& fine, const LevelView& coarse, Range coarse_groups);
  void (*prolong)(const LevelView& fine, const LevelView& coarse, Range fine_groups);
  void (*smooth)(const LevelView&, Range);
  double (*dot)(const float*, const float*, Range);
  /// direction = better + share × direction, and the same for their products with the matrix.
  void (*turn)(const LevelView&, Search, float share, Range);
  /// Goes along the direction, makes a first guess at the rest, and returns the worst residual.
  double (*advance)(const LevelView&, Search, float length, Range);

  [[nodiscard]] Lanes find_material(Site block, MaterialId material) const {
    return find_bytes(&block.material(), material);
  }
};

/// Calls `visit(material, cells)` for each material among some cells of the group at that block.
template <class Visit>
void sort_by_material(const FieldKernels& kernels, Site block, Rows rest, const Visit& visit) {
  while (any_row(rest) != 0) {
    int row = 0;
    while (rest[row] == 0) ++row;
    const MaterialId material = block.down(row).right(std::countr_zero(rest[row])).material();
    Rows found{};
    for (; row < node_size; ++row) {
      if (rest[row] != 0) found[row] = rest[row] & kernels.find_material(block.down(row), material);
      rest[row] &= ~found[row];
    }
    visit(material, found);
  }
}

/// A long, low wave moves much of its pool faster than this.
inline constexpr float swell_speed = 0.17F;
/// A liquid that is slower, in cells a tick, is calm.
inline constexpr float calm_speed = 0.5F;
/// Near a surface, rounding to cells keeps up nearly this much.
inline constexpr float ripple_speed = 1.25F;

/// By the name of a world's `Kernels`.
[[nodiscard]] const FieldKernels& find_field_kernels(std::string_view name);

}  // namespace alluvium::sand
