#include "sand/motion/splash.hpp"

#include <algorithm>

#include "sand/cells/stillness.hpp"

namespace alluvium::sand {

void splash(const Tick& tick, std::span<const Impact> impacts) {
  const Grid& grid = tick.grid;
  const auto is_bare = [&](int x, int y) {
    return is_settled(grid, x, y) && grid.matter_at(x, y - 1) == 0;
  };
  const Dice dice = tick.dice.fork(Purpose::splash);
  for (const Impact& impact : impacts) {
    for (const int way : {-1, 1}) {
      const int x = impact.x + way;
      if (!is_bare(x, impact.y)) continue;
      const std::uint64_t roll = dice.at(x, impact.y);
      const int across = 4 + static_cast<int>(roll & 15);
      const int up = (impact.speed / 2) - static_cast<int>((roll >> 4) & 1);
      tick.rules.set_speed(grid.site(x, impact.y), way * across,
                           -std::min(up, splashing_speed - 1));
      tick.note_edit(x, impact.y);
    }
  }
}

}  // namespace alluvium::sand
