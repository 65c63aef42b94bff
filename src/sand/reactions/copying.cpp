#include "sand/reactions/copying.hpp"

#include <array>
#include <vector>

namespace alluvium::sand {

void teach_source(const Tick& tick, int x, int y, MaterialId learnt) {
  const Grid& grid = tick.grid;
  const MaterialId source = grid.material_at(x, y);
  std::vector<std::array<int, 2>> waiting{{x, y}};
  while (!waiting.empty()) {
    const auto [at_x, at_y] = waiting.back();
    waiting.pop_back();
    if (grid.material_at(at_x, at_y) != source || grid.site(at_x, at_y).life() != 0) continue;
    grid.site(at_x, at_y).life() = learnt;
    tick.note_edit(at_x, at_y);
    for (const auto& [dx, dy] : direct_neighbours) waiting.push_back({at_x + dx, at_y + dy});
  }
}

}  // namespace alluvium::sand
