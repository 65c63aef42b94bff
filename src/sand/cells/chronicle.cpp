#include "sand/cells/chronicle.hpp"

#include <algorithm>
#include <utility>

namespace alluvium::sand {

void Chronicle::learn(const Materials& materials) {
  flames_.reset();
  // Molten metal lights things too, but to melt is not to catch fire.
  for (const MaterialId id : materials.resolve({.kinds = {Kind::fire}, .tags = {"flames"}}, 0))
    flames_[id] = materials[id].kind != Kind::liquid;
}

void Chronicle::watch(const MaterialMask& from, const MaterialMask& to) {
  watched_.resize(max_materials);
  for (int id = 0; id < max_materials; ++id) {
    if (from[id]) watched_[id] |= to;
  }
}

void Chronicle::note(Happening happening) {
  if (!is_kept()) return;
  int& count = counts_[static_cast<std::size_t>(happening.kind)];
  if (count >= limit_) {
    ++page_.dropped;
    return;
  }
  ++count;
  happening.tick = tick;
  page_.happenings.push_back(happening);
}

void Chronicle::note_change(int x, int y, MaterialId from, MaterialId to) {
  if (from == to) return;
  if (flames_[to] && !flames_[from] && from != empty_id)
    note({Happening::Kind::ignition, x, y, from, to});
  if (!watched_.empty() && watched_[from][to]) note({Happening::Kind::reaction, x, y, from, to});
}

void Chronicle::note_splash(int x, int y, MaterialId liquid, double speed) {
  constexpr int reach = 16;
  Happening* const last = page_.happenings.empty() ? nullptr : &page_.happenings.back();
  if (last == nullptr || last->kind != Happening::Kind::splash || last->tick != tick ||
      last->material != liquid || std::max(std::abs(last->x - x), std::abs(last->y - y)) > reach)
    return note({Happening::Kind::splash, x, y, liquid, liquid, 1, speed});
  ++last->cells;
  last->speed = std::max(last->speed, speed);
}

void Chronicle::shift(int dx, int dy) {
  for (Happening& happening : page_.happenings) {
    happening.x += dx;
    happening.y += dy;
  }
}

Chronicle::Page Chronicle::take() {
  counts_ = {};
  return std::exchange(page_, {});
}

}  // namespace alluvium::sand
