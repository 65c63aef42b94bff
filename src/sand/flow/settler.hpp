#pragma once

#include <vector>

#include "sand/field/pockets.hpp"

namespace alluvium::sand {

/// Looks after the liquid that the field does not carry. A pool that is far from rest is handed to
/// the field. One that is near it moves its highest cells to its lowest places, until it is level
/// and can sleep: the field never would, since it cannot tell one cell from the next.
class Settler final : public Part {
 public:
  Settler(const Grid& grid, const FieldKernels& kernels, Field& field, const Pockets& pockets);

  void run(const Tick& tick);

  [[nodiscard]] bool asleep() const override { return unsettled.empty(); }
  [[nodiscard]] std::size_t bytes() const override {
    return flood_.bytes() + (2 * nearby_.bytes());
  }

  ChunkSet unsettled;  ///< Stirred since pools were last levelled.

 private:
  /// A place on a pool's outline that can give up a cell, or take one in.
  struct Opening {
    float air;           ///< The pressure that it is open to.
    std::int64_t depth;  ///< Its row times the liquid's density, less the weight of its cover.
    int x;
    int y;
    int cover;  ///< Cells of lighter liquids that lie on it, or are to.
  };
  struct Shift {
    Opening from;
    Opening to;
    MaterialId material;
  };

  [[nodiscard]] Lanes still_in(int strip, int y) const;
  [[nodiscard]] bool is_still(int x, int y) const;
  void seek(const Tick& tick, int strip, int y);
  void examine(const Tick& tick, Stretch seed);
  void trace_top(const Tick& tick, int x, int y);
  void trace(const Tick& tick, const Stretch& stretch);
  [[nodiscard]] bool is_restless(int cells) const;
  [[nodiscard]] bool is_spent() const;
  void plan(const Tick& tick);
  void make(const Tick& tick, const Shift& shift) const;

  Grid grid_;
  const FieldKernels& kernels_;
  Field& field_;
  const Pockets& pockets_;
  Flood flood_;
  ChunkSet nearby_;
  bool levels_ = false;  ///< In this tick. In the others it only looks for what is about to fall.
  std::vector<Stretch> seeds_;
  std::vector<Stretch> woken_;
  std::vector<Shift> shifts_;

  // Of the pool in hand.
  MaterialId material_ = empty_id;
  std::int64_t density_ = 0;
  std::vector<Opening> sources_;
  std::vector<Opening> sinks_;
  int overturning_ = 0;  ///< Cells that something heavier is about to sink into.
  bool is_supported_ = false;
};

}  // namespace alluvium::sand
