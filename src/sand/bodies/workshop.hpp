#pragma once

#include <set>

#include "sand/bodies/collapse.hpp"
#include "sand/bodies/fracture.hpp"
#include "sand/bodies/marks.hpp"
#include "sand/tick/tick.hpp"

namespace alluvium::sand {

/// Makes bodies, and makes them anew when their cells change.
class Workshop {
 public:
  Workshop(Cells& cells, const FieldKernels& kernels, Fleet& fleet)
      : cells_(cells), grid_(cells.grid()), fleet_(fleet), collapse_(grid_, kernels, fleet) {}

  /// Acts on what edits have marked, and on the bodies that they have changed.
  void take_marks(Marks& marks, Dice dice, bool collapses);
  /// The same for what the rules have done in a tick.
  void take_changes(std::span<const Change> changes, std::span<const Blow> blows, Dice dice,
                    bool collapses);
  /// The piece that holds the fixed solid there, unless it reaches wall or the world's edge.
  void loosen_piece(Point place);
  [[nodiscard]] std::size_t bytes() const { return collapse_.bytes(); }

 private:
  /// A solid that has grown on a body.
  struct Growth {
    BodyId body;
    Point place;
  };

  void free_labelled(Marks& marks, Point seed);
  void make(std::vector<Point> places, bool is_cut_off);
  void report(Happening::Kind kind, std::span<const Point> places, double speed);
  void fasten_pins(BodyId id);
  [[nodiscard]] bool crumbles(std::span<const Point> places, bool is_cut_off) const;
  void crumble(std::span<const Point> places, Vec velocity);
  [[nodiscard]] bool is_firm(Point place);
  void set_fast(BodyId id);
  void note_growth(Point place);
  void remake(BodyId id, const Fracture* fracture);
  void finish();

  Cells& cells_;
  Grid grid_;
  Fleet& fleet_;
  Collapse collapse_;
  Dice dice_{0};
  std::vector<Growth> growths_;
  std::set<BodyId> set_fast_;
  std::vector<Point> places_;
};

}  // namespace alluvium::sand
