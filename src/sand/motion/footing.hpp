#pragma once

#include "sand/tick/crew.hpp"

namespace alluvium::sand {

/// Keeps each powder that clings from falling and sliding while it touches what it clings to.
class Footing {
 public:
  explicit Footing(const Grid& grid) : inhabited_(grid.width, grid.height), nearby_(inhabited_) {}

  /// Before cells move. Those that sleep are held too, since the tick may wake them.
  void hold(const Tick& tick, const Kernels& kernels, Holds& holds);

 private:
  ChunkSet inhabited_;
  ChunkSet nearby_;
};

}  // namespace alluvium::sand
