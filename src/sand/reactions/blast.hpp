#pragma once

#include "sand/bodies/fleet.hpp"
#include "sand/field/pockets.hpp"
#include "sand/field/wind.hpp"
#include "sand/reactions/neighbourhood.hpp"

namespace alluvium::sand {

/// A blast is gas that spreads from its charge, by the shortest ways, and whose pressure falls as
/// it fills more room. So it goes far along a barrel. It breaks the solids that are weaker than it
/// is when it meets them, and throws what is loose.
class Blasts {
 public:
  Blasts(const Grid& grid, Field& field, Wind& wind, const Fleet& fleet)
      : grid_(grid),
        field_(field),
        wind_(wind),
        fleet_(fleet),
        marks_(grid.index(grid.strips, 0)) {}

  /// One cell of explosive makes a crater of that radius in stone, and fills it with `debris`.
  void detonate(const Neighbourhood& cells, int radius, const Outcome& debris);
  [[nodiscard]] std::size_t bytes() const { return marks_.bytes(); }

 private:
  /// From the cell that has been set off.
  struct Front {
    int dx;
    int dy;
    std::array<float, 2> way;  ///< The sum of its steps, with the earlier ones fading.
  };
  static constexpr int longest_step = 15;

  /// Says whether the cell is inside the world, and was not marked before.
  bool mark(const Neighbourhood& cells, int dx, int dy);
  [[nodiscard]] bool is_marked(int x, int y) const;
  void clear_marks();
  void gather_charge(const Neighbourhood& cells, int range);
  void spread(const Neighbourhood& cells, const Front& from, int time);
  /// Says whether the gas gets past the cell. `filled` is its volume over that of the crater.
  bool strike(const Neighbourhood& cells, const Front& front, float filled, const Outcome& debris);
  void open_cavity(const Neighbourhood& cells);

  Grid grid_;
  Field& field_;
  Wind& wind_;
  const Fleet& fleet_;
  ZeroedBuffer<Lanes> marks_;
  std::vector<std::ptrdiff_t> marked_blocks_;
  std::vector<Front> charge_;
  std::array<std::vector<Front>, longest_step + 1> fronts_;  ///< By when the gas gets there.
  std::vector<Front> cavity_;
  float crater_ = 0;
  float top_speed_ = 0;
};

}  // namespace alluvium::sand
