#pragma once

#include "sand/flow/sheet.hpp"

namespace alluvium::sand {

/// Moves a shape with the field. Cells of one liquid are alike, so only the ends of its runs have
/// to move: first those of each row and then those of each column, or the other way round. An end
/// goes cell by cell, so that a wall stops it.
class Sweep {
 public:
  Sweep(const Tick& tick, Crew& crew, Zone& zone, Field& field)
      : tick_(tick), crew_(crew), zone_(zone), field_(field) {}

  /// If it is the outline of all the liquid, what it passes joins its pool, and what it takes over
  /// an open edge is gone. `scratch` must be as large as the shape.
  void move(Sheet& shape, Sheet& scratch, bool is_outline);

 private:
  /// The cell at one end of a run.
  struct End {
    int group;
    int lane;
    int row;
    int side;  ///< 0 at the left or the top.
  };

  /// How far an end moves.
  template <int Axis>
  int shift(End end, float phase, Worker& worker);
  /// How far both ends of a run move.
  template <int Axis>
  std::array<int, 2> shift_run(End first, End last, int length, float phase, Worker& worker);
  template <int Axis>
  bool step(End& cell, int way) const;
  template <int Axis>
  void spill(End end, int count, Worker& worker);
  template <int Axis>
  [[nodiscard]] float phase_at(int line) const;
  void move_rows(int first, const Sheet& from, Sheet& to, Worker& worker);
  void move_columns(int first, const Sheet& from, Sheet& to, Worker& worker);

  const Tick& tick_;
  Crew& crew_;
  Zone& zone_;
  Field& field_;
  int first_phase_ = 0;
  bool is_mirrored_ = false;
  bool is_outline_ = false;
};

}  // namespace alluvium::sand
