#include "sand/reactions/blast.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "sand/cells/stillness.hpp"

namespace alluvium::sand {
namespace {

/// Explosive that is joined to the cell, and within this many radii of it, goes off with it. The
/// rest stays put, to be set off in turn: throwing it would break a fuse, and scatter a keg
/// unburnt.
constexpr int charge_radii = 4;
/// Cells of crater that each cell of the charge adds.
constexpr float crater_a_cell = 4;
/// Volumes over that of the crater. Up to these the gas makes a hole in a liquid, leaves no rubble,
/// and has any force.
constexpr float cavity_volume = 0.3F;
constexpr float dust_volume = 0.5F;
constexpr float spent_volume = 4;
/// The share of rubble that is debris instead, so that a blast lights what stands around it.
constexpr float debris_at_rim = 0.35F;

float luck_of(std::uint64_t roll) { return static_cast<float>(roll & 0xFF) / 256; }

}  // namespace

template <class Room>
void Blasts::gather(Point seed, const Room& room) {
  charge_.clear();
  for (stack_.assign(1, {seed.x / strip_width, seed.y, bit(seed.x % strip_width)});
       !stack_.empty();) {
    auto [strip, y, lanes] = stack_.back();
    stack_.pop_back();
    if (!grid_.contains(strip * strip_width, y) || (lanes & ~marks_.in(strip, y)) == 0) continue;
    const Lanes free = room(strip, y) & ~marks_.in(strip, y);
    lanes = runs_holding(lanes & free, free);
    if (lanes == 0) continue;
    marks_.add(strip, y, lanes);
    charge_.push_back({strip, y, lanes});
    stack_.insert(stack_.end(), {{strip - 1, y, lanes << 63},
                                 {strip + 1, y, lanes >> 63},
                                 {strip, y - 1, lanes},
                                 {strip, y + 1, lanes}});
  }
}

void Blasts::light(const Neighbourhood& cells, int radius, const Outcome& debris,
                   bool burns_own_cell) {
  const Point own{cells.x, cells.y};
  sparks_.push_back({cells, radius, &debris, cells.get(0, 0)});
  const int range = charge_radii * radius;
  gather(own, [&](int strip, int y) {
    const int x = own.x - (strip * strip_width);
    const int squared = (range * range) - ((y - own.y) * (y - own.y));
    if (squared < 0) return Lanes{0};
    const auto half = static_cast<int>(std::sqrt(squared));
    return (kernels_.find_members(grid_.block(strip, y), cells.tick.rules.explosives()) &
            bit_range(x - half, x + half + 1)) |
           (y == own.y ? bit_range(x, x + 1) : 0);
  });
  marks_.clear();
  for (const auto& [strip, y, lanes] : charge_) {
    lit_.add(strip, y, lanes);
    const int dx = (strip * strip_width) - own.x;
    const Lanes spared = burns_own_cell || y != own.y ? 0 : bit_range(-dx, 1 - dx);
    cells.set_all(dx, y - own.y, lanes & ~spared, debris);
  }
}

void Blasts::light_charge(const Neighbourhood& cells, int radius, const Outcome& debris) {
  light(cells, radius, debris, true);
}

void Blasts::light_bomb(const Neighbourhood& cells, int radius, const Outcome& debris) {
  const Traits& traits = cells.traits(0, 0);
  if (traits.explosive || !traits.blast_proof)
    light(cells, radius, debris, traits.explosive || !matter::is_loose(traits.matter));
}

/// A step takes 8 ticks of its clock, or 11 along a diagonal, and a few more by chance: that makes
/// a crater round and ragged. A diagonal step needs a way round, so no wall is slipped through.
void Blasts::spread(const Neighbourhood& cells, const Front& from, int time) {
  const auto is_clear = [&](int dx, int dy) {
    return !matter::is_solid(cells.traits(dx, dy).matter);
  };
  std::uint64_t roll = cells.roll(from.dx, from.dy) >> 16;
  for (int step_y = -1; step_y <= 1; ++step_y) {
    for (int step_x = -1; step_x <= 1; ++step_x, roll >>= 2) {
      const int dx = from.dx + step_x;
      const int dy = from.dy + step_y;
      if (!grid_.contains(cells.x + dx, cells.y + dy) || marks_.has({cells.x + dx, cells.y + dy}))
        continue;
      const bool is_diagonal = step_x != 0 && step_y != 0;
      if (is_diagonal && !is_clear(dx, from.dy) && !is_clear(from.dx, dy)) continue;
      marks_.add({cells.x + dx, cells.y + dy});
      constexpr float kept = 0.9F;
      fronts_[(time + (is_diagonal ? 11 : 8) + static_cast<int>(roll & 3)) % fronts_.size()]
          .push_back({dx,
                      dy,
                      {(kept * from.way[0]) + static_cast<float>(step_x),
                       (kept * from.way[1]) + static_cast<float>(step_y)}});
    }
  }
}

bool Blasts::strike(const Neighbourhood& cells, const Front& front, float filled,
                    const Outcome& debris) {
  const auto& [dx, dy, way] = front;
  const Traits& traits = cells.traits(dx, dy);
  const bool is_solid = matter::is_solid(traits.matter);
  if (traits.explosive) return !is_solid;

  const std::uint64_t roll = cells.roll(dx, dy);
  const float speed =
      top_speed_ *
      std::min((1.8F - (0.9F * std::sqrt(filled))) * (1 - (0.3F * luck_of(roll >> 40))), 1.0F);
  const float length = std::max(std::sqrt((way[0] * way[0]) + (way[1] * way[1])), 1.0F);
  const std::array velocity{speed * way[0] / length, speed * way[1] / length};
  const int x = cells.x + dx;
  const int y = cells.y + dy;
  // A body that is smaller than the crater gives way before it breaks.
  const BodyId body = is_solid ? fleet_.owner({x, y}) : BodyId{0};
  const bool gives = body != 0 && static_cast<float>(fleet_[body].figure->cells.size()) < crater_;
  if (traits.blast_proof ||
      (is_solid && traits.strength * (filled + (gives ? 1.0F : 0.0F)) > usual_strength)) {
    // The front's own way is ragged, so the line from the charge counts as much.
    const float share = speed / std::sqrt(static_cast<float>((dx * dx) + (dy * dy)));
    cells.shove(dx, dy,
                {(velocity[0] + (share * static_cast<float>(dx))) / 2,
                 (velocity[1] + (share * static_cast<float>(dy))) / 2},
                1 / std::max(filled, 0.25F));
    return false;
  }
  if (is_solid && filled >= dust_volume && luck_of(roll >> 48) >= debris_at_rim) {
    cells.shatter(dx, dy);
  } else if ((is_solid || filled < 1) && !matter::is_loose(traits.matter)) {
    cells.set(dx, dy, debris);
  }
  if (cells.tick.levelling && matter::is_liquid(traits.matter) && !gives_way(grid_, x, y) &&
      !gives_way(grid_, x, y - 1)) {
    field_.carry(x / strip_width, y, bit(x % strip_width));
    for (const int axis : {0, 1}) field_.push(axis, x, y, velocity[axis], 0.1F);
    if (filled < cavity_volume) cavity_.push_back(front);
  } else if (matter::is_loose(cells.traits(dx, dy).matter)) {
    // Never downward: the ground turns that part of a blast back up.
    const float up = std::max({-1.1F * velocity[1], velocity[1] / 2, speed / 3});
    cells.toss(dx, dy, static_cast<int>(vx_scale * velocity[0]), -static_cast<int>(up + 1));
  } else if (cells.tick.air && (x + y) % node_size == 0) {
    wind_.push(x, y, velocity, 0.2F);
  }
  return true;
}

/// The liquid over the hole is lifted by as much: each cell of the hole goes to the top of its
/// column.
void Blasts::open_cavity(const Neighbourhood& cells) {
  for (const Front& front : cavity_) marks_.add({cells.x + front.dx, cells.y + front.dy});
  for (const auto& [strip, y, lanes] : charge_) marks_.add(strip, y, lanes);
  for (const Front& front : cavity_) {
    const int x = cells.x + front.dx;
    int top = cells.y + front.dy;
    while (top >= 0 && (marks_.has({x, top}) || matter::is_liquid(grid_.matter_at(x, top)))) --top;
    if (top < 0 || (grid_.matter_at(x, top) & matter::rank) > matter::gas) continue;
    cells.tick.swap_cells(x, cells.y + front.dy, x, top);
    cells.tick.note_edit(x, cells.y + front.dy);
    const std::uint64_t roll = cells.roll(front.dx, front.dy);
    // The deeper the charge, the less its plume.
    const float up = top_speed_ * (0.5F + (0.5F * luck_of(roll))) * 60 /
                     static_cast<float>(60 + std::max(cells.y - top, 0));
    cells.toss(front.dx, top - cells.y, static_cast<int>(front.way[0] * up / 3),
               -static_cast<int>(up));
  }
  cavity_.clear();
  marks_.clear();
}

void Blasts::blow_up(const Spark& spark) {
  const Neighbourhood& cells = spark.cells;
  const Outcome& debris = *spark.debris;
  gather({cells.x, cells.y}, [&](int strip, int y) { return lit_.in(strip, y); });
  int size = 0;
  for (const auto& [strip, y, lanes] : charge_) {
    lit_.remove(strip, y, lanes);
    size += count_of(lanes);
  }
  const float crater =
      (std::numbers::pi_v<float> * static_cast<float>(spark.radius * spark.radius)) +
      (crater_a_cell * static_cast<float>(size - 1));
  crater_ = crater;
  top_speed_ = std::min<float>(std::sqrt(crater), max_speed);
  // What is left of the charge is to touch the likeliest debris, and so go off in the next tick.
  const auto likeliest = std::ranges::max_element(debris, {}, &Share::chance);
  const auto light_beside = [&](const Front& front) {
    if (likeliest != debris.end() && !cells.traits(front.dx, front.dy).explosive &&
        !matter::is_loose(cells.traits(front.dx, front.dy).matter) &&
        std::ranges::any_of(direct_neighbours, [&](const auto& step) {
          return cells.traits(front.dx + step[0], front.dy + step[1]).explosive;
        }))
      cells.set(front.dx, front.dy, likeliest->material);
  };
  cells.tick.chronicle.note({Happening::Kind::blast, cells.x, cells.y, spark.material,
                             likeliest != debris.end() ? likeliest->material : empty_id,
                             static_cast<int>(crater), top_speed_});
  // Only a few cells of a large charge have anything beside them to light, or to spread to.
  for (const auto& [strip, y, lanes] : charge_) {
    const auto beside_any = [&](const auto& in_row) {
      const Lanes column = in_row(y - 1) | in_row(y) | in_row(y + 1);
      return lanes & (column | (column << 1) | (column >> 1) | bit(0) | bit(63));
    };
    const auto front_at = [&](int lane) {
      return Front{(strip * strip_width) + lane - cells.x, y - cells.y, {}};
    };
    for (const int lane : SetBits(beside_any([&](int row) {
           return kernels_.find_members(grid_.block(strip, row), cells.tick.rules.explosives());
         })))
      light_beside(front_at(lane));
    for (const int lane : SetBits(beside_any([&](int row) { return ~marks_.in(strip, row); })))
      spread(cells, front_at(lane), 0);
  }

  auto volume = static_cast<float>(size);
  for (int time = 0, idle = 0; idle <= longest_step; ++time) {
    std::vector<Front>& due = fronts_[time % fronts_.size()];
    idle = due.empty() ? idle + 1 : 0;
    // All that is reached at one time meets the same pressure, so no side has the advantage.
    const float filled = volume / crater;
    for (const Front& front : due) {
      if (filled >= spent_volume || !strike(cells, front, filled, debris)) continue;
      if (filled < 1) light_beside(front);
      spread(cells, front, time);
      ++volume;
    }
    due.clear();
  }
  marks_.clear();
  open_cavity(cells);
  cells.add_gas(static_cast<int>(crater));
}

void Blasts::detonate() {
  for (const Spark& spark : sparks_) {
    if (lit_.has({spark.cells.x, spark.cells.y})) blow_up(spark);
  }
  sparks_.clear();
  lit_.clear();
}

}  // namespace alluvium::sand
