#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "core/thread_pool.hpp"
#include "sand/cells/grid.hpp"
#include "sand/materials/materials.hpp"

namespace alluvium::sand {

inline constexpr int max_world_side = 16384;
/// At the usual speed: 60 steps a second, each of one tick.
inline constexpr int ticks_per_second = 60;

/// What a world is.
struct WorldDef {
  int width = 480;  ///< Cells, from 1 to `max_world_side`.
  int height = 270;
  std::uint64_t seed = 1;
  Edges edges = Edges::wall;  ///< What leaves an open world is gone.
  double flutter = 0;         ///< Chance a tick that a falling grain drifts by -1, 0 or +1.
  std::shared_ptr<const Materials> materials = Materials::built_in();
  bool levelling = true;  ///< Off, liquids have no pressure, as in the classic sand games.
  bool air = true;        ///< The pressure of sealed air, and wind.
  bool collapse = true;   ///< Solids that are cut loose fall.
};

/// How a world is computed. None of this changes a result.
struct Execution {
  int threads = 0;            ///< 0 means all cores.
  std::string simd = "auto";  ///< Or one of `simd_names()`.
  bool sleep = true;          ///< Off, every cell is visited every tick: slow, and only for checks.
  /// A pass with fewer awake chunks runs on one thread, since sharing it would cost more than it
  /// saves. A `Throttle` moves the limit to suit the machine.
  int parallel_chunks = 96;
  JobRunner jobs;  ///< In place of threads of its own.
};

}  // namespace alluvium::sand
