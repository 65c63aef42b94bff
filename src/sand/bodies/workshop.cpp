#include "sand/bodies/workshop.hpp"

#include <functional>
#include <utility>

namespace alluvium::sand {
namespace {

/// Cells a tick. A faster body breaks free of what sets around it.
constexpr double setting_speed = 0.5;
/// Cells. A smaller piece that is cut off is a crumb.
constexpr std::size_t least_body = 12;

/// Takes from `rest` the cells that are joined to the seed, and are of the same shard.
template <class ShardOf>
std::vector<Point> take_joined(BitGrid& rest, Point seed, const ShardOf& shard_of) {
  const auto shard = shard_of(seed);
  std::vector<Point> cells{seed};
  rest.clear(seed);
  for (std::size_t i = 0; i < cells.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
    for (const Point step : ring) {
      const Point near = cells[i] + step;
      if (!rest.has(near) || shard_of(near) != shard) continue;
      rest.clear(near);
      cells.push_back(near);
    }
  }
  return cells;
}

/// A body that lies and moves as that part of another did.
Body part_of(const Body& whole, std::vector<Point> cells) {
  Body part{.figure = std::make_shared<const Figure>(std::move(cells)),
            .centre = whole.centre,
            .pose = whole.pose,
            .velocity = whole.velocity,
            .frame = whole.frame,
            .still = {whole.pose}};
  for (const Stray& stray : whole.strays) {
    if (part.figure->has(stray.cell)) part.strays.push_back(stray);
  }
  return part;
}

bool holds(const Body& body, Vec anchor) {
  return std::ranges::any_of(
             sides, [&](Point step) { return body.figure->has(cell_at(anchor) + step); }) ||
         body.figure->has(cell_at(anchor));
}

}  // namespace

/// A crumb of a solid that has no rubble stays a body while there is room, so that it is not lost.
bool Workshop::crumbles(std::span<const Point> places, bool is_cut_off) const {
  if (fleet_.count() == max_bodies) return true;
  // As the world fills with bodies, ever larger pieces count as crumbs.
  const std::size_t least = least_body << std::max((8 * fleet_.count() / max_bodies) - 4, 0);
  return is_cut_off && places.size() < least &&
         std::ranges::all_of(
             places,
             [&](Point place) {
               return cells_.rules[grid_.site(place.x, place.y).material()].rubble != empty_id;
             });
}

/// What has no rubble stays where it is, fixed.
void Workshop::crumble(std::span<const Point> places, Vec velocity) {
  for (const Point place : places) {
    const Site site = grid_.site(place.x, place.y);
    const Traits& solid = cells_.rules[site.material()];
    if (solid.rubble == empty_id) continue;
    const std::uint64_t roll = dice_.at(place.x, place.y);
    --cells_.ledger[site.material()];
    ++cells_.ledger[solid.rubble];
    cells_.rules.give_birth(site, solid.rubble, roll);
    cells_.rules.set_tint(site, solid.rubble_tints[(roll >> 20) & 1]);
    const Speed speed({velocity.x, velocity.y});
    cells_.rules.set_speed(site, speed.vx, speed.vy);
    cells_.wake(place.x >> 6, place.y, bit(place.x & 63));
  }
}

/// At the one of its cells that is nearest to their middle.
void Workshop::report(Happening::Kind kind, std::span<const Point> places, double speed) {
  if (!cells_.chronicle.is_kept()) return;
  Vec middle;
  for (const Point place : places)
    middle = middle + ((1 / static_cast<double>(places.size())) * to_vec(place));
  const Point nearest = std::ranges::min(
      places, {}, [&](Point place) { return dot(to_vec(place) - middle, to_vec(place) - middle); });
  const MaterialId material = grid_.material_at(nearest.x, std::clamp(nearest.y, -1, grid_.height));
  cells_.chronicle.note(
      {kind, nearest.x, nearest.y, material, material, static_cast<int>(places.size()), speed});
}

void Workshop::fasten_pins(BodyId id) {
  for (Joint& joint : fleet_.roster.joints) {
    if (joint.body != 0 || fleet_.owner({joint.pin.x, joint.pin.y}) != id) continue;
    joint.body = id;
    joint.anchor = joint.place();
  }
}

void Workshop::make(std::vector<Point> places, bool is_cut_off) {
  if (crumbles(places, is_cut_off)) return crumble(places, {});
  fasten_pins(fleet_.add({.figure = std::make_shared<const Figure>(std::move(places))}));
}

void Workshop::loosen_piece(Point place) {
  if (auto piece = collapse_.piece_at(place); !piece.empty()) make(std::move(piece), false);
}

void Workshop::free_labelled(Marks& marks, Point seed) {
  const int label = marks.label(seed);
  std::vector<Point> places;
  Bounder bounder;
  const auto take = [&](Point place) {
    if (marks.label(place) != label) return;
    marks.set_label(place, 0);
    if (!matter::is_solid(grid_.site(place.x, place.y).matter()) || fleet_.has_place(place)) return;
    places.push_back(place);
    bounder.add(place);
  };
  take(seed);
  for (std::size_t i = 0; i < places.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
    for (const Point step : ring) take(places[i] + step);
  }
  if (!places.empty() && fits_a_body(places.size(), bounder.rect())) make(std::move(places), false);
}

void Workshop::take_marks(Marks& marks, Dice dice, bool collapses) {
  dice_ = dice;
  marks.for_each_block([&](int strip, int y, std::span<std::uint8_t> bytes) {
    for (int lane = 0; lane < strip_width; ++lane) {
      if ((bytes[lane] >> Marks::label_shift) != 0)
        free_labelled(marks, {(strip * strip_width) + lane, y});
    }
  });
  marks.for_each_block([&](int strip, int y, std::span<std::uint8_t> bytes) {
    Lanes cuts = 0;
    Lanes walls = 0;
    for (int lane = 0; lane < strip_width; ++lane) {
      cuts |= Lanes{(bytes[lane] & Marks::cut) != 0} << lane;
      walls |= Lanes{(bytes[lane] & Marks::was_wall) != 0} << lane;
    }
    std::ranges::fill(bytes, 0);
    if (collapses && cuts != 0) collapse_.add_cuts({strip, y, cuts}, walls);
  });
  marks.marked.clear();
  finish();
}

/// Whether it is a fixed solid, and of more than a speck.
bool Workshop::is_firm(Point place) {
  if (!grid_.contains(place.x, place.y) || fleet_.has_place(place) ||
      !matter::is_solid(grid_.site(place.x, place.y).matter()))
    return false;
  const std::size_t cells = collapse_.piece_at(place).size();
  return cells == 0 || cells > 4 * least_body;
}

/// It is a fixed solid again, and its pins wait.
void Workshop::set_fast(BodyId id) {
  fleet_.remove(id);
  std::erase_if(growths_, [&](const Growth& growth) { return growth.body == id; });
  std::erase_if(fleet_.roster.joints, [&](Joint& joint) {
    if (joint.body != id) return false;
    const bool is_hand = joint.is_hand();
    joint = {joint.pin};
    return is_hand;
  });
}

/// A new solid joins the body that it is on, or ice that floats would be walled in by the ice that
/// it makes. If it is on a fixed solid too, it sets the body fast.
void Workshop::note_growth(Point place) {
  BodyId id = 0;
  for (const Point step : sides) {
    const Point near = place + step;
    if (fleet_.has_place(near))
      id = id == 0 ? fleet_.owner(near) : std::min(id, fleet_.owner(near));
  }
  if (id == 0) return;
  if (fleet_[id].speed() < setting_speed &&
      std::ranges::any_of(sides, [&](Point step) { return is_firm(place + step); })) {
    set_fast_.insert(id);
    return;
  }
  growths_.push_back({id, place});
  fleet_[id].is_stale = true;
}

void Workshop::take_changes(std::span<const Change> changes, std::span<const Blow> blows, Dice dice,
                            bool collapses) {
  dice_ = dice;
  const auto is_solid = [&](Point place) {
    return matter::is_solid(grid_.site(place.x, place.y).matter());
  };
  for (const auto& [x, y, was] : changes) {
    const Point place{x, y};
    if (!fleet_.has_place(place)) {
      if (collapses && matter::is_solid(cells_.rules[was].matter))
        collapse_.add_cuts({x >> 6, y, bit(x & 63)}, was == wall_id ? bit(x & 63) : 0);
    } else if (is_solid(place)) {
      fleet_.recast(place);
    } else {
      fleet_.lose(place);
    }
  }
  for (const auto& [x, y, was] : changes) {
    if (fleet_.count() > 0 && !matter::is_solid(cells_.rules[was].matter) && is_solid({x, y}) &&
        !fleet_.has_place({x, y}))
      note_growth({x, y});
  }
  const std::set<BodyId> fixed = std::exchange(set_fast_, {});
  for (const BodyId id : fixed) set_fast(id);
  for (const Blow& blow : blows) {
    if (fixed.contains(blow.body)) continue;
    const Body& body = fleet_[blow.body];
    const Fracture fracture(cells_, body, blow, dice);
    if (!fracture.breaks()) continue;
    body.list_places(places_);
    report(Happening::Kind::breakage, places_, blow.speed);
    remake(blow.body, &fracture);
  }
  finish();
}

void Workshop::finish() {
  for (std::size_t i = 0; i < fleet_.roster.bodies.size(); ++i) {
    if (fleet_.roster.bodies[i].is_stale) remake(static_cast<BodyId>(i + 1), nullptr);
  }
  std::vector<Collapse::Piece> pieces = collapse_.take_free();
  // If there is not room for all, the largest get it.
  std::ranges::stable_sort(pieces, std::greater(), &Collapse::Piece::size);
  for (Collapse::Piece& piece : pieces) {
    if (piece.size() >= least_body) report(Happening::Kind::collapse, piece, 0);
    make(std::move(piece), true);
  }
}

void Workshop::remake(BodyId id, const Fracture* fracture) {
  const Body whole = fleet_.remove(id);
  std::vector<Point> cells = whole.figure->cells;
  BitGrid rest(grown(whole.figure->box, 3));
  for (const Point cell : cells) rest.set(cell);
  for (const Point cell : whole.lost) rest.clear(cell);
  std::erase_if(growths_, [&](const Growth& growth) {
    const Point cell = whole.frame.to_body(growth.place);
    if (growth.body == id && !whole.figure->has(cell) && rest.rect().contains(cell.x, cell.y) &&
        fits_a_body(cells.size() + 1, rest.rect()) && !fleet_.has_place(growth.place)) {
      rest.set(cell);
      cells.push_back(cell);
    }
    return growth.body == id;
  });

  const auto shard_of = [&](Point cell) {
    return fracture != nullptr ? fracture->shard_of(cell) : 0;
  };
  std::vector<std::vector<Point>> parts;
  for (const Point cell : cells) {
    if (rest.has(cell)) parts.push_back(take_joined(rest, cell, shard_of));
  }
  std::ranges::stable_sort(parts, std::greater(), &std::vector<Point>::size);

  std::vector<Joint*> joints;
  for (Joint& joint : fleet_.roster.joints) {
    if (joint.body == id) joints.push_back(&joint);
  }
  for (std::vector<Point>& part_cells : parts) {
    Body part = part_of(whole, std::move(part_cells));
    part.list_places(places_);
    const Vec arm = whole.arm_to(to_vec(part.figure->cells[part.figure->cells.size() / 2]));
    if (fracture != nullptr)
      part.velocity = fracture->velocity_of(shard_of(part.figure->cells[0]), whole.velocity, arm);
    if (crumbles(places_, parts.size() > 1 || !whole.lost.empty())) {
      crumble(places_, part.velocity.at(arm));
      continue;
    }
    if (parts.size() == 1) part.support = whole.support;
    const BodyId added = fleet_.add(std::move(part));
    std::erase_if(joints, [&](Joint* joint) {
      joint->body = added;
      return holds(fleet_[added], joint->anchor);
    });
  }
  // A pin goes with the cell that it held.
  for (Joint* const joint : joints) joint->body = max_bodies + 1;
  std::erase_if(fleet_.roster.joints, [](const Joint& joint) { return joint.body > max_bodies; });
}

}  // namespace alluvium::sand
