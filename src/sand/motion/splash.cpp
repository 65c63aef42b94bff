#include "sand/motion/splash.hpp"

#include <algorithm>

#include "sand/cells/stillness.hpp"

namespace alluvium::sand {

void splash(const Tick& tick, std::span<Worker> workers) {
  const Grid& grid = tick.grid;
  std::vector<Impact>& impacts = gather(workers, &Worker::impacts);
  const auto is_bare = [&](int x, int y) {
    return is_settled(grid, x, y) && grid.matter_at(x, y - 1) == 0;
  };
  std::erase_if(impacts, [&](const Impact& impact) {
    return !is_bare(impact.x - 1, impact.y) && !is_bare(impact.x + 1, impact.y);
  });
  std::ranges::sort(impacts);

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
  impacts.clear();
}

}  // namespace alluvium::sand
