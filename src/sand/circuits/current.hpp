#pragma once

#include <vector>

#include "sand/bodies/geometry.hpp"
#include "sand/tick/tick.hpp"

namespace alluvium::sand {

[[nodiscard]] inline bool is_gate(Electric part) {
  return part == Electric::inverter || part == Electric::delay;
}

/// Whether two cells are of one material and face one way. Those that touch are one part.
[[nodiscard]] bool is_same_part(const Tick& tick, Point first, Point second);

/// Spreads charge through all that is joined to the cells that have it. It stops at the inputs of
/// gates, which it leaves `fed`.
class Current {
 public:
  Current(const Tick& tick, Charges& charges) : tick_(tick), charges_(charges) {}

  void spread_from(Point cell);

 private:
  [[nodiscard]] const Traits& traits(Point place) const;
  [[nodiscard]] bool is_wire(Point place) const { return traits(place).electric == Electric::wire; }
  [[nodiscard]] bool goes_ahead(Point cell, Point step) const;
  [[nodiscard]] bool is_joined(Point from, Point step) const;
  [[nodiscard]] int crossing_length(Point from, Point step) const;
  void pass(Point from, Point step);
  void give(Point cell, int flags);

  const Tick& tick_;
  Charges& charges_;
  std::vector<Point> reached_;
};

}  // namespace alluvium::sand
