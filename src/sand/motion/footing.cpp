#include "sand/motion/footing.hpp"

#include <algorithm>

namespace alluvium::sand {

void Footing::hold(const Tick& tick, const Kernels& kernels, Holds& holds) {
  const Grid& grid = tick.grid;
  std::swap(nearby_, inhabited_);
  inhabited_.clear();
  nearby_.add(tick.awake);
  nearby_.for_each_tile([&](int strip, int band) {
    for (int y = band * chunk_size; y < grid.band_end(band); ++y) {
      const Lanes climbers = kernels.find_members(grid.block(strip, y), tick.rules.climbers().set);
      inhabited_.mark(strip, band, climbers);
      for (const int lane : SetBits(climbers)) {
        const int x = (strip * strip_width) + lane;
        const MaterialSet& grips = tick.rules[grid.material_at(x, y)].clings_to;
        if (std::ranges::any_of(direct_neighbours, [&](const auto& step) {
              return grips.contains(grid.material_at(x + step[0], y + step[1]));
            }))
          holds.add(strip, y, bit(lane));
      }
    }
  });
}

}  // namespace alluvium::sand
