// To a contact, a solid is the lines that join the middles of neighbouring cells, made half a cell
// thicker all round. A flat face is then just where its cells end, and a diagonal is smooth and
// tight. The nearest points of two such shapes always include the middle of a cell.

#include "sand/mechanics/contacts.hpp"

#include <tuple>

#include "sand/field/field.hpp"

namespace alluvium::sand {
namespace {

/// Cells of ground around a body that its contacts may look at.
constexpr int ground_margin = 6;
/// Cells by which a body that skims may overlap the steps of a slope.
constexpr double deepest_step = 0.45;
/// Cells. A deeper bed of grains bears no more.
constexpr int deepest_bed = 12;
/// A bed bears so many times its own weight: friction spreads the load.
constexpr double bearing = 6;
constexpr double grain_friction = 0.7;

struct Nearest {
  Vec offset;  ///< From it to the point.
  double squared = (1 + contact_margin) * (1 + contact_margin);
  Point cell;
  bool is_found = false;
};

Nearest nearest_in(const BitGrid& cells, Vec point) {
  const Point corner{round_down(point.x) - 1, round_down(point.y) - 1};
  const std::uint32_t window = cells.window(corner);
  Nearest best;
  constexpr std::uint32_t middle = 0x0660;
  if (window == 0 || (window & middle) == middle) return best;  // Inside, there is no way out.
  double least = 99;
  for (const int i : SetBits(window)) {
    const Point cell = corner + Point{i % 4, i / 4};
    const Vec offset = point - to_vec(cell);
    if (const double squared = dot(offset, offset); squared < least) {
      least = squared;
      best.cell = cell;
    }
  }
  const Vec from_cell = point - to_vec(best.cell);
  const auto offer = [&](Vec offset) {
    const double squared = dot(offset, offset);
    if (squared < best.squared && squared > 1e-12) best = {offset, squared, best.cell, true};
  };
  offer(from_cell);
  for (const Point step : ring) {
    const double along = dot(from_cell, to_vec(step));
    if (along <= 0 || !cells.has(best.cell + step)) continue;
    // The diagonal of a hollow corner would round it off, and a block would no longer fit there.
    const bool is_diagonal = step.x != 0 && step.y != 0;
    if (is_diagonal &&
        (cells.has(best.cell + Point{step.x, 0}) || cells.has(best.cell + Point{0, step.y})))
      continue;
    offer(from_cell - ((is_diagonal ? along / 2 : along) * to_vec(step)));
  }
  return best;
}

/// Whether none of its neighbours lies further that way. A cell of a flat wall is no corner, or
/// what slides along the wall would catch on it.
bool is_corner_toward(const BitGrid& cells, Point cell, Vec way) {
  const double limit = 0.02 * length(way);
  return std::ranges::none_of(
      ring, [&](Point step) { return dot(to_vec(step), way) > limit && cells.has(cell + step); });
}

/// The place of a body's own coordinates among those of a grid.
struct Mapping {
  Pose turn;  ///< With the place of their origin.

  [[nodiscard]] Vec there(Vec own) const { return turn.place + turn.turned(own); }
  [[nodiscard]] Vec back(Vec other) const { return turn.turned_back(other - turn.place); }
};

/// In the grid's coordinates. `take(touch, cell)` is told the cell of the grid too.
template <class Take>
void probe(const Figure& figure, const Mapping& mapping, const BitGrid& cells, Rect box,
           const Take& take) {
  const Vec low = to_vec({box.x - 2, box.y - 2});
  const Vec high = to_vec({box.x + box.width + 1, box.y + box.height + 1});
  for (int key = 0; key < std::ssize(figure.rim); ++key) {
    const Vec point = mapping.there(to_vec(figure.rim[key]));
    if (point.x <= low.x || point.x >= high.x || point.y <= low.y || point.y >= high.y) continue;
    const Nearest near = nearest_in(cells, point);
    if (!near.is_found) continue;
    Vec offset = near.offset;
    Vec place = point - (0.5 * offset);
    // It may be a corner of the other that touches a face of this one.
    if (const Nearest corner = nearest_in(figure.mask, mapping.back(to_vec(near.cell)));
        corner.is_found && corner.squared < near.squared - 1e-9) {
      const Vec way = -mapping.turn.turned(corner.offset);
      if (is_corner_toward(cells, near.cell, way)) {
        offset = way;
        place = to_vec(near.cell) + (0.5 * offset);
      }
    }
    const double distance = length(offset);
    take(Touch{place, (1 / distance) * offset, distance - 1, 0, key}, near.cell);
  }
}

/// At least, from the sides of the first's own box.
double gap_from_box(const Body& body, const Body& other) {
  const auto half_of = [](Rect box) { return Vec{(box.width - 1) / 2.0, (box.height - 1) / 2.0}; };
  const auto middle_of = [&](Rect box) { return to_vec({box.x, box.y}) + half_of(box); };
  const Rect own = body.figure->box;
  const Vec half = half_of(other.figure->box);
  const Vec turn = body.pose.turned_back(other.pose.heading);
  const Vec offset =
      body.own_place_of(other.pose.place + other.arm_to(middle_of(other.figure->box))) -
      middle_of(own);
  const Vec reach = half_of(own) + Vec{std::abs(turn.x * half.x) + std::abs(turn.y * half.y),
                                       std::abs(turn.y * half.x) + std::abs(turn.x * half.y)};
  return std::max(std::abs(offset.x) - reach.x, std::abs(offset.y) - reach.y) - 1;
}

int octant_of(Vec normal) {
  constexpr double sine = 0.38;
  return (3 * (int{normal.y > sine} - int{normal.y < -sine})) + int{normal.x > sine} -
         int{normal.x < -sine};
}

/// Of contacts that push the same way, one that lies behind the line between two others adds
/// nothing. So a flat face keeps just its two ends.
void thin_out(std::vector<Touch>& touches) {
  constexpr double flatness = 0.02;
  const auto along = [](const Touch& touch) {
    const int octant = octant_of(touch.normal) + 4;
    return cross(to_vec({(octant % 3) - 1, (octant / 3) - 1}), touch.place);
  };
  std::ranges::sort(touches, {}, [&](const Touch& touch) {
    return std::tuple(octant_of(touch.normal), along(touch), touch.key);
  });
  std::size_t kept = 0;
  for (const Touch& next : touches) {
    for (; kept >= 2 && octant_of(touches[kept - 2].normal) == octant_of(next.normal); --kept) {
      const Touch& first = touches[kept - 2];
      const Touch& middle = touches[kept - 1];
      const double span = along(next) - along(first);
      const double share = span > 1e-9 ? (along(middle) - along(first)) / span : 0;
      if (middle.gap < first.gap + (share * (next.gap - first.gap)) - flatness) break;
    }
    touches[kept++] = next;
  }
  touches.resize(kept);
}

}  // namespace

Rect box_of(const Body& body) {
  const Rect box = body.figure->box;
  const Vec half{(box.width - 1) / 2.0, (box.height - 1) / 2.0};
  const Vec middle = body.pose.place + body.arm_to(to_vec({box.x, box.y}) + half);
  const Vec turn{std::abs(body.pose.heading.x), std::abs(body.pose.heading.y)};
  const Vec reach{dot(turn, half), dot(turn, {half.y, half.x})};
  const Vec place = body.pose.place;
  Bounder bounder;
  bounder.add(cell_at({std::max(middle.x - reach.x, place.x - body.radius),
                       std::max(middle.y - reach.y, place.y - body.radius)}));
  bounder.add(cell_at({std::min(middle.x + reach.x, place.x + body.radius),
                       std::min(middle.y + reach.y, place.y + body.radius)}));
  return bounder.rect();
}

void Ground::cover(Rect rect) {
  rect = grown(rect, ground_margin);
  if (intersection(rect, covered_) == rect) return;
  const Grid& grid = cells_.grid();
  const Rect wanted = covered_ = grown(rect, 4);
  const int left = (wanted.x >> 6) * strip_width;
  solids_.reset({left, wanted.y, wanted.x + wanted.width - left, wanted.height});
  grains_.reset(solids_.rect());
  Bounder bounder;
  has_grains_ = false;
  for (int x = left; x < wanted.x + wanted.width; x += strip_width) {
    const Lanes lanes = bit_range(wanted.x - x, wanted.x + wanted.width - x);
    for (int y = wanted.y; y < wanted.y + wanted.height; ++y) {
      Lanes solid = grid.open ? 0 : ~Lanes{0};
      if (grid.contains(x, y)) {
        const Census census = kernels_.take_census(grid.block(x >> 6, y), 0);
        solid = census.solid & ~fleet_.owned(x >> 6, y);
        grains_.word({x, y}) = census.powder & ~census.open;
        has_grains_ |= (grains_.word({x, y}) & lanes) != 0;
      }
      solids_.word({x, y}) = solid;
      solid &= lanes;
      if (solid == 0) continue;
      bounder.add(Point{x + std::countr_zero(solid), y});
      bounder.add(Point{x + 63 - std::countl_zero(solid), y});
    }
  }
  solid_box_ = bounder.rect();
}

/// Away from the solids within a few cells, which evens out the steps of a slope.
Vec Ground::smooth_normal(const Touch& touch) const {
  constexpr int reach = 4;
  constexpr double least_cosine = 0.3;
  const Vec point = touch.place + touch.normal;
  Vec sum;
  for (int dy = -reach; dy <= reach; ++dy) {
    for (int dx = -reach; dx <= reach; ++dx) {
      const Point cell = cell_at(point) + Point{dx, dy};
      const Vec away = point - to_vec(cell);
      if (solids_.has(cell))
        sum = sum + (std::max(((reach + 0.5) * (reach + 0.5)) - dot(away, away), 0.0) * away);
    }
  }
  const double size = length(sum);
  return dot(sum, touch.normal) > least_cosine * size ? (1 / size) * sum : touch.normal;
}

double Ground::find_contacts(const Body& body, bool skims, std::vector<Touch>& contacts) {
  contacts.clear();
  cover(box_of(body));
  if (solid_box_.empty() && !has_grains_) return ground_margin - 2;
  const Grid& grid = cells_.grid();
  const Mapping mapping{{body.pose.place + body.arm_to({}), body.pose.heading}};
  probe(*body.figure, mapping, solids_, solid_box_, [&](Touch touch, Point cell) {
    const MaterialId material = grid.material_at(cell.x, std::clamp(cell.y, -1, grid.height));
    touch.friction = std::sqrt(body.friction * cells_.rules[material].grip);
    contacts.push_back(touch);
  });
  thin_out(contacts);
  double slack = contact_margin;
  for (Touch& touch : skims ? contacts : std::span<Touch>()) {
    // The body may then sink into a step. So it is watched more closely, and stopped if it is a
    // wall.
    const Vec smooth = touch.gap > -deepest_step ? smooth_normal(touch) : touch.normal;
    if (dot(smooth, touch.normal) < 0.99)
      slack = std::min(slack, contact_margin - deepest_step + touch.gap);
    touch.normal = smooth;
  }
  if (has_grains_) add_grains(body, contacts);
  return slack;
}

/// Whether the heap that the grain is in lies on the body. It then goes where that does.
bool Ground::carries(const Body& body, Point grain) const {
  const Grid& grid = cells_.grid();
  const int end = std::min(body.bounds.y + body.bounds.height, grid.height);
  while (grain.y < end && !matter::is_solid(grid.site(grain.x, grain.y).matter())) ++grain.y;
  return fleet_.has_place(grain) && &fleet_[fleet_.owner(grain)] == &body;
}

/// Each edge of the body that has grains before it is held back, as far as they are backed.
void Ground::add_grains(const Body& body, std::vector<Touch>& contacts) const {
  const Grid& grid = cells_.grid();
  const std::vector<Figure::Edge>& outline = body.figure->outline;
  for (int key = 0; key < std::ssize(outline); ++key) {
    const Vec outward = body.pose.turned(to_vec(sides[outline[key].side]));
    const Vec place = body.pose.place + body.arm_to(to_vec(outline[key].cell)) + (0.5 * outward);
    const Vec first = place + (0.25 * outward);
    if (!grains_.has(cell_at(first)) || carries(body, cell_at(first))) continue;
    int depth = 1;
    for (; depth < deepest_bed; ++depth) {
      const Point cell = cell_at(first + (depth * outward));
      const std::uint8_t code = grid.matter_at(cell.x, std::clamp(cell.y, -1, grid.height));
      if ((code & matter::firm) == 0 || fleet_.has_place(cell)) break;
      if (matter::is_solid(code)) depth = deepest_bed - 1;
    }
    const double mass = cells_.rules[grid.material_at(cell_at(first).x, cell_at(first).y)].mass;
    const double spread = depth < 3 ? 0.25 : 1 + (bearing * std::max(outward.y, 0.0));
    contacts.push_back({place, -outward, 0, grain_friction, -1 - key,
                        field_gravity * mass * depth * spread, mass});
  }
}

double find_contacts(const Body& body, const Body& other, std::vector<Touch>& contacts) {
  contacts.clear();
  double apart = length(body.pose.place - other.pose.place) - body.radius - other.radius;
  if (apart < contact_margin)
    apart = std::max(gap_from_box(body, other), gap_from_box(other, body));
  if (apart >= contact_margin) return apart;
  const Mapping mapping{{other.own_place_of(body.pose.place + body.arm_to({})),
                         other.pose.turned_back(body.pose.heading)}};
  const double friction = std::sqrt(body.friction * other.friction);
  probe(*body.figure, mapping, other.figure->mask, other.figure->box, [&](Touch touch, Point) {
    contacts.push_back({other.pose.place + other.arm_to(touch.place),
                        other.pose.turned(touch.normal), touch.gap, friction, touch.key});
  });
  thin_out(contacts);
  return contact_margin;
}

}  // namespace alluvium::sand
