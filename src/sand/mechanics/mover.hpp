#pragma once

#include "sand/bodies/fleet.hpp"
#include "sand/mechanics/displacer.hpp"

namespace alluvium::sand {

/// Carries the cells of bodies, with their heat, to where their poses now are.
class Mover {
 public:
  Mover(Cells& cells, Fleet& fleet, Flow& flow)
      : cells_(cells),
        grid_(cells.grid()),
        kernels_(flow.zone.kernels),
        fleet_(fleet),
        displacer_(grid_, fleet, flow),
        searched_(grid_),
        flood_(grid_) {}

  void run(const Tick& tick, Crew& crew, std::span<const BodyId> awake);
  [[nodiscard]] std::size_t bytes() const {
    return displacer_.bytes() + searched_.bytes() + flood_.bytes();
  }

 private:
  /// Where a body's cells lie.
  struct Footprint {
    /// Finds the rest from `places`.
    void mark();
    /// Calls `visit(x, y, lanes)` for each block that holds any, inside the world or not.
    template <class Visit>
    void for_each_block(const Visit& visit) {
      for (int x = mask.rect().x; x < bounds.x + bounds.width; x += strip_width) {
        for (int y = bounds.y; y < bounds.y + bounds.height; ++y) {
          if (Lanes& lanes = mask.word({x, y}); lanes != 0) visit(x, y, lanes);
        }
      }
    }

    std::vector<Point> places;
    Rect bounds;
    BitGrid mask;
  };
  struct Move {
    BodyId id = 0;
    bool is_needed = false;
    bool is_lively = false;
    bool is_clipped = false;  ///< It does not get all of its places.
    int pool = 0;             ///< That it lies in.
    Frame frame;
    Footprint from;
    Footprint to;  ///< Its mask comes to hold only the places that it gets.
    std::vector<Lifted> cells;
    std::vector<std::int16_t> heats;  ///< Empty if it is all ambient.
    std::vector<Stretch> thrust;      ///< Of a piston: the places in its way.
    std::vector<int> blocked;         ///< The cells whose places have a solid in them.
  };

  [[nodiscard]] static Pose shown_pose(const Body& body);
  [[nodiscard]] bool is_blocked(Point place) const;
  /// Of a block, for any `x` and `y`. Places that a body has claimed count as solid.
  [[nodiscard]] Occupancy occupancy_at(int x, int y) const;
  void plan(Move& move) const;
  void find_thrust(Move& move) const;
  [[nodiscard]] bool is_stopped(const Move& piston);
  [[nodiscard]] bool shorten(Move& move);
  void hold_pistons();
  void take_cells(const Tick& tick, Move& move) const;
  void choose_nudge(const Tick& tick, Move& move) const;
  void sweep(const Tick& tick, const Move& move, int shove);
  void claim(const Tick& tick, Move& move, int shove);
  /// Its cells from the first up to but not including the last.
  void put(const Tick& tick, const Move& move, int first, int end) const;
  void put_cells(const Tick& tick, Move& move) const;
  [[nodiscard]] Point find_room(const Tick& tick, const Move& move, Point wanted);
  void put_strays(const Tick& tick, Move& move, int shove);

  Cells& cells_;
  Grid grid_;
  const FieldKernels& kernels_;
  Fleet& fleet_;
  Displacer displacer_;
  std::vector<Move> moves_;
  std::vector<Move*> order_;
  CellSet searched_;
  std::vector<Point> queue_;
  Flood flood_;
};

}  // namespace alluvium::sand
