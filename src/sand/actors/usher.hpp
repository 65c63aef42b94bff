#pragma once

#include <memory>

#include "sand/bodies/geometry.hpp"
#include "sand/cells/props.hpp"
#include "sand/field/field.hpp"
#include "sand/heat/heat.hpp"

namespace alluvium::sand {

class CellSet;

/// Of any place.
[[nodiscard]] inline std::uint8_t matter_in(const Grid& grid, Point place) {
  return grid.matter_at(place.x, std::clamp(place.y, -1, grid.height));
}

/// The cells that a box would enter by going one that way.
[[nodiscard]] std::vector<Point> cells_beside(Rect box, Point way);

/// Shows the grains, liquids and gases out of actors' boxes. It only ever exchanges two cells, so
/// none is lost; one for which there is no room stays where it is.
class Usher {
 public:
  Usher(Cells& cells, Heat& heat, Field& field, const std::vector<Actor>& actors);
  ~Usher();
  Usher(const Usher&) = delete;
  Usher& operator=(const Usher&) = delete;

  void set_occasion(Dice dice, bool has_field) {
    dice_ = dice;
    has_field_ = has_field;
  }
  /// Each goes to the nearest room that it can reach without crossing a solid.
  void clear(Rect box);
  /// After a box has gone one cell from there.
  void follow(Rect before, Point way, Vec velocity);
  /// Whether it is in any actor's box.
  [[nodiscard]] bool is_taken(Point place) const;
  [[nodiscard]] std::size_t bytes() const;

 private:
  enum class Sort : std::uint8_t { grains, fluids };

  [[nodiscard]] std::vector<Point> find(Sort sort, Rect rect) const;
  [[nodiscard]] std::vector<Point> find_rooms(Sort sort, std::span<const Point> from);
  void show_out(Sort sort, Rect rect, Rect box, Vec velocity);
  void exchange(Point first, Point second);
  void toss(Point place, Rect box, Vec velocity);
  void drag_liquid(std::span<const Point> places, Vec velocity);

  Cells& cells_;
  Grid grid_;
  Heat& heat_;
  Field& field_;
  const std::vector<Actor>& actors_;
  Dice dice_{0};
  bool has_field_ = false;
  std::unique_ptr<CellSet> searched_;  ///< A world that never has an actor does without.
  std::vector<Point> queue_;
};

}  // namespace alluvium::sand
