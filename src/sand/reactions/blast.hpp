#pragma once

#include "sand/bodies/fleet.hpp"
#include "sand/pressure/pockets.hpp"
#include "sand/reactions/neighbourhood.hpp"
#include "sand/tick/kernels.hpp"
#include "sand/wind/wind.hpp"

namespace alluvium::sand {

/// A blast is gas that spreads from its charge, by the shortest ways, and whose pressure falls as
/// it fills more room. So it goes far along a barrel. It breaks the solids that are weaker than it
/// is when it meets them, and throws what is loose.
class Blasts {
 public:
  Blasts(const Grid& grid, const Kernels& kernels, Field& field, Wind& wind, const Fleet& fleet)
      : grid_(grid),
        kernels_(kernels),
        field_(field),
        wind_(wind),
        fleet_(fleet),
        marks_(grid),
        lit_(grid) {}

  /// One cell of explosive makes a crater of that radius in stone, and fills it with `debris`. It
  /// burns now, with the explosive around it, and its gas spreads in `detonate`.
  void light_charge(const Neighbourhood& cells, int radius, const Outcome& debris);
  /// The same for a game's bomb, which may lie in anything.
  void light_bomb(const Neighbourhood& cells, int radius, const Outcome& debris);
  /// Charges that touch are one blast.
  void detonate();
  [[nodiscard]] std::size_t bytes() const { return marks_.bytes() + lit_.bytes(); }

 private:
  /// From the cell that has been set off.
  struct Front {
    int dx;
    int dy;
    std::array<float, 2> way;  ///< The sum of its steps, with the earlier ones fading.
  };
  /// Where a charge was lit.
  struct Spark {
    Neighbourhood cells;
    int radius;
    const Outcome* debris;
    MaterialId material;
  };
  static constexpr int longest_step = 15;

  /// Adds to `charge_` and to `marks_` what `room(strip, y)` gives, as far as it is joined to a
  /// cell. Its order, which is not that of `Flood`, decides which way the gas first goes.
  template <class Room>
  void gather(Point seed, const Room& room);
  void light(const Neighbourhood& cells, int radius, const Outcome& debris, bool burns_own_cell);
  void blow_up(const Spark& spark);
  void spread(const Neighbourhood& cells, const Front& from, int time);
  /// Says whether the gas gets past the cell. `filled` is its volume over that of the crater.
  bool strike(const Neighbourhood& cells, const Front& front, float filled, const Outcome& debris);
  void open_cavity(const Neighbourhood& cells);

  Grid grid_;
  const Kernels& kernels_;
  Field& field_;
  Wind& wind_;
  const Fleet& fleet_;
  CellSet marks_;  ///< What the gas of the blast in hand has reached.
  CellSet lit_;    ///< The charges whose gas has yet to spread.
  std::vector<Spark> sparks_;
  std::vector<Stretch> charge_;
  std::vector<Stretch> stack_;
  std::array<std::vector<Front>, longest_step + 1> fronts_;  ///< By when the gas gets there.
  std::vector<Front> cavity_;
  float crater_ = 0;
  float top_speed_ = 0;
};

}  // namespace alluvium::sand
