#include "sand/motion/motion.hpp"

#include <utility>

namespace alluvium::sand {

void move_cells(const Tick& tick, Crew& crew) {
  const Kernels& kernels = crew.kernels;
  const auto by_bands = [&](const auto& pass) {
    crew.awake.add_with_neighbours(tick.stirred);
    crew.share_bands(pass);
  };

  crew.share_strips([&](int strip, Worker& worker, std::span<const int> bands) {
    kernels.move_strip(tick, worker, strip, bands);
  });

  bool drifting = !tick.flutter.never();
  for (Worker& worker : crew.workers) drifting |= std::exchange(worker.saw_drifting, false);
  if (drifting) by_bands([&](int band, Worker& worker) { kernels.drift_band(tick, worker, band); });

  const int first = tick.row_coin(-1, 0) ? 1 : 0;
  for (const int parity : {first, 1 - first})
    by_bands([&](int band, Worker& worker) { kernels.slide_band(tick, worker, band, parity); });
}

}  // namespace alluvium::sand
