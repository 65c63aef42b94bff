#include "sand/reactions/blast.hpp"

#include <algorithm>
#include <bitset>
#include <cstdlib>

namespace alluvium::sand {
namespace {

constexpr int max_reach = 2 * max_blast;
constexpr int side = (2 * max_reach) + 1;

int sign(int value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

/// Visits the cells within `reach`, each after its neighbours on the side of the centre.
template <class Visit>
void outward(int reach, const Visit& visit) {
  const auto next = [](int offset) { return offset > 0 ? -offset : 1 - offset; };  // 0, 1, -1, 2...
  for (int dy = 0; dy <= reach; dy = next(dy)) {
    for (int dx = 0; (dx * dx) + (dy * dy) <= reach * reach; dx = next(dx)) visit(dx, dy);
  }
}

/// The cells that the blast gets to. It spreads only from a cell to one that it touches, so it does
/// not slip through a diagonal wall.
class Exposure {
 public:
  Exposure(const Neighbourhood& cells, int reach) {
    outward(reach, [&](int dx, int dy) {
      const bool from_side = std::abs(dx) >= std::abs(dy) && (*this)(dx - sign(dx), dy);
      const bool from_end = std::abs(dy) >= std::abs(dx) && (*this)(dx, dy - sign(dy));
      exposed_[index(dx, dy)] =
          (dx == 0 && dy == 0) || ((from_side || from_end) && !cells.traits(dx, dy).blast_proof);
    });
  }

  bool operator()(int dx, int dy) const { return exposed_[index(dx, dy)]; }

 private:
  static int index(int dx, int dy) { return ((dy + max_reach) * side) + dx + max_reach; }

  std::bitset<std::size_t{side} * side> exposed_;
};

/// Faster near the centre, and never downward: the ground turns that part of a blast back up.
void throw_outward(const Neighbourhood& cells, int dx, int dy, int reach) {
  const int distance =
      std::max(std::abs(dx), std::abs(dy)) + (std::min(std::abs(dx), std::abs(dy)) / 2);
  const int strength = std::max(reach + 7 - distance, 2);
  const int luck = 2 + static_cast<int>(cells.roll(dx, dy) % 3);  // In quarters.
  const int vx = vx_scale * strength * luck * dx / (6 * distance);
  const int vy = -(strength * luck * (distance + std::abs(dy)) / (6 * distance)) - 1;
  cells.toss(dx, dy, vx, vy);
}

}  // namespace

void blast(const Neighbourhood& cells, int radius, const Outcome& debris) {
  const int reach = 2 * radius;
  const Exposure exposed(cells, reach);
  const auto within = [](int dx, int dy, int range) {
    return (dx * dx) + (dy * dy) <= range * range;
  };

  // Explosive near the centre goes with this blast. The rest stays put, to be set off in turn:
  // throwing it would break a fuse, and scatter a keg unburnt. The centre always goes, whatever the
  // reaction's other effects have made of it.
  const auto survives = [&](int dx, int dy) {
    if (dx == 0 && dy == 0) return false;
    const Traits& traits = cells.traits(dx, dy);
    if (traits.explosive) return !within(dx, dy, radius / 2);
    return !within(dx, dy, radius) || matter::is_loose(traits.matter);
  };
  const auto touches_charge = [&](int dx, int dy) {
    return std::ranges::any_of(direct_neighbours, [&](const auto& step) {
      return cells.traits(dx + step[0], dy + step[1]).explosive &&
             survives(dx + step[0], dy + step[1]);
    });
  };
  const auto likeliest = std::ranges::max_element(debris, {}, &Share::chance);

  outward(reach, [&](int dx, int dy) {
    if (!exposed(dx, dy)) return;
    if (survives(dx, dy)) {
      const Traits& traits = cells.traits(dx, dy);
      if (matter::is_loose(traits.matter) && !traits.explosive) throw_outward(cells, dx, dy, reach);
    } else if (likeliest != debris.end() && touches_charge(dx, dy)) {
      cells.set(dx, dy, likeliest->material);
    } else {
      cells.set(dx, dy, debris);
    }
  });
}

}  // namespace alluvium::sand
