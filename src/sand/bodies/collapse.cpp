// The parts of one former piece are those that its cuts join. So the search goes from a cut to the
// solids beside it, and from each part that it finds to that part's other cuts. It gives up on a
// part as soon as it knows that it stays, or that it is too large for a body, which bounds its
// cost.

#include "sand/bodies/collapse.hpp"

namespace alluvium::sand {

Collapse::Collapse(const Grid& grid, const FieldKernels& kernels, const Fleet& fleet)
    : grid_(grid),
      kernels_(kernels),
      fleet_(fleet),
      cuts_(grid),
      walls_(grid),
      held_(grid),
      found_(grid),
      member_(grid) {}

Lanes Collapse::fixed(int strip, int y) const {
  return kernels_.take_census(grid_.block(strip, y), 0).solid & grid_.lanes_inside(strip) &
         ~fleet_.owned(strip, y);
}

void Collapse::add_cuts(Stretch cuts, Lanes were_wall) {
  cuts.lanes &= ~fixed(cuts.strip, cuts.y);
  if (cuts.lanes == 0) return;
  listed_.push_back(cuts);
  cuts_.add(cuts.strip, cuts.y, cuts.lanes);
  if (were_wall != 0) walls_.add(cuts.strip, cuts.y, were_wall);
}

/// The cells that touch it, at a corner too. Those below come last.
template <class Visit>
void Collapse::for_each_beside(Stretch stretch, const Visit& visit) const {
  const auto [strip, middle, lanes] = stretch;
  for (int y = std::max(middle - 1, 0); y <= std::min(middle + 1, grid_.height - 1); ++y) {
    if ((lanes & bit(0)) != 0 && strip > 0) visit(Stretch{strip - 1, y, bit(63)});
    if ((lanes & bit(63)) != 0 && strip + 1 < grid_.strips) visit(Stretch{strip + 1, y, bit(0)});
    visit(Stretch{strip, y, lanes | (lanes << 1) | (lanes >> 1)});
  }
}

bool Collapse::is_on_edge(Stretch stretch) const {
  const int last = grid_.width - 1 - (stretch.strip * strip_width);
  return stretch.y == 0 || stretch.y == grid_.height - 1 ||
         (stretch.lanes & ((stretch.strip == 0 ? bit(0) : 0) | bit_range(last, last + 1))) != 0;
}

/// The solids around it are still joined without it. Most cuts of fire and acid are of this kind.
bool Collapse::is_harmless(Point cut) const {
  if (walls_.has(cut) || is_on_edge({cut.x >> 6, cut.y, bit(cut.x & 63)})) return false;
  std::array<bool, ring.size()> is_solid{};
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Point near = cut + ring[i];
    is_solid[i] = cuts_.has(near) ||
                  (matter::is_solid(grid_.matter_at(near.x, near.y)) && !fleet_.has_place(near));
  }
  int gaps = 0;
  for (std::size_t i = 0; i < ring.size(); i += 2)
    gaps += int{!is_solid[i] && (is_solid[i + 1] || is_solid[(i + 2) % ring.size()])};
  return gaps <= 1;
}

bool Collapse::explore(Stretch seed) {
  region_.clear();
  std::size_t size = 0;
  Bounder bounder;
  bool is_held = false;
  for (stack_.assign(1, seed); !stack_.empty() && !is_held;) {
    auto [strip, y, lanes] = stack_.back();
    stack_.pop_back();
    lanes &= ~member_.in(strip, y);
    const Lanes room = lanes != 0 ? fixed(strip, y) : 0;
    if ((lanes & room) == 0) continue;
    lanes = runs_holding(lanes & room, room);
    member_.add(strip, y, lanes);
    region_.push_back({strip, y, lanes});
    size += count_of(lanes);
    bounder.add(Point{(strip * strip_width) + std::countr_zero(lanes), y});
    bounder.add(Point{(strip * strip_width) + 63 - std::countl_zero(lanes), y});
    is_held = !fits_a_body(size, bounder.rect()) || is_on_edge(region_.back()) ||
              (lanes &
               (held_.in(strip, y) | kernels_.find_material(grid_.block(strip, y), wall_id))) != 0;
    for_each_beside(region_.back(), [&](Stretch near) {
      if ((near.lanes & ~member_.in(near.strip, near.y)) != 0) stack_.push_back(near);
    });
  }
  member_.clear();
  for (const auto& [strip, y, lanes] : region_) (is_held ? held_ : found_).add(strip, y, lanes);
  return !is_held;
}

Collapse::Piece Collapse::cells_of_region() const {
  Piece cells;
  for (const auto& [strip, y, lanes] : region_) {
    for (const int lane : SetBits(lanes)) cells.push_back({(strip * strip_width) + lane, y});
  }
  return cells;
}

void Collapse::follow(Stretch first_cut, std::vector<Piece>& free) {
  const auto first = std::ssize(free);
  bool was_held = false;
  const auto reach_cuts = [&](Stretch near) {
    const Lanes cuts = cuts_.in(near.strip, near.y);
    if ((near.lanes & cuts) == 0) return;
    trail_.push_back({near.strip, near.y, runs_holding(near.lanes & cuts, cuts)});
    cuts_.remove(near.strip, near.y, trail_.back().lanes);
  };
  for (reach_cuts(first_cut); !trail_.empty();) {
    const Stretch cut = trail_.back();
    trail_.pop_back();
    was_held |= is_on_edge(cut) || (cut.lanes & walls_.in(cut.strip, cut.y)) != 0;
    for_each_beside(cut, [&](Stretch near) {
      reach_cuts(near);
      const auto [strip, y, lanes] = near;
      const Lanes solids = lanes & fixed(strip, y);
      for (Lanes rest = 0; (rest = solids & ~held_.in(strip, y) & ~found_.in(strip, y)) != 0;) {
        if (!explore({strip, y, rest & (0 - rest)})) continue;
        free.push_back(cells_of_region());
        for (const Stretch& stretch : region_) for_each_beside(stretch, reach_cuts);
      }
      was_held |= (solids & held_.in(strip, y)) != 0;
    });
  }
  if (was_held || std::ssize(free) == first) return;
  free.erase(std::ranges::max_element(free.begin() + first, free.end(), {}, &Piece::size));
}

std::vector<Collapse::Piece> Collapse::take_free() {
  for (const auto& [strip, y, lanes] : listed_) {
    if (std::has_single_bit(lanes) &&
        is_harmless({(strip * strip_width) + std::countr_zero(lanes), y}))
      cuts_.remove(strip, y, lanes);
  }
  std::vector<Piece> free;
  for (const auto& [strip, y, lanes] : listed_) {
    for (Lanes rest = 0; (rest = lanes & cuts_.in(strip, y)) != 0;)
      follow({strip, y, rest & (0 - rest)}, free);
  }
  listed_.clear();
  for (CellSet* set : {&cuts_, &walls_, &held_, &found_}) set->clear();
  return free;
}

Collapse::Piece Collapse::piece_at(Point place) {
  const bool is_free = explore({place.x >> 6, place.y, bit(place.x & 63)});
  for (CellSet* set : {&held_, &found_}) set->clear();
  return is_free ? cells_of_region() : Piece();
}

}  // namespace alluvium::sand
