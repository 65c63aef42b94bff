#pragma once

#include "sand/bodies/fleet.hpp"
#include "sand/mechanics/displacer.hpp"

namespace alluvium::sand {

/// Carries the cells of bodies, with their heat, to where their poses now are.
class Mover {
 public:
  Mover(Cells& cells, Fleet& fleet, Flow& flow)
      : cells_(cells), fleet_(fleet), displacer_(cells.grid(), flow), searched_(cells.grid()) {}

  void run(const Tick& tick, Crew& crew, std::span<const BodyId> awake);
  [[nodiscard]] std::size_t bytes() const { return displacer_.bytes() + searched_.bytes(); }

 private:
  struct Move {
    BodyId id = 0;
    bool is_needed = false;
    Frame frame;
    std::vector<Point> from;
    std::vector<Point> to;
    std::vector<Lifted> cells;
    std::vector<std::int16_t> heats;  ///< Empty if it is all ambient.
    std::vector<int> blocked;         ///< The cells whose places have a solid in them.
  };

  void plan(const Tick& tick, Move& move) const;
  void lift(const Tick& tick, Move& move);
  void choose_nudge(const Tick& tick, Move& move) const;
  void sweep(const Tick& tick, const Move& move, int shove);
  void put(const Tick& tick, const Move& move, int index, int shove);
  void set_down(const Tick& tick, Move& move, int shove);
  [[nodiscard]] Point find_room(const Tick& tick, const Move& move, Point wanted);

  Cells& cells_;
  Fleet& fleet_;
  Displacer displacer_;
  std::vector<Move> moves_;
  std::vector<Move*> order_;
  CellSet searched_;
  std::vector<Point> queue_;
};

}  // namespace alluvium::sand
