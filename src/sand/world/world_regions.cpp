// The part of `World` that lets it be endless: regions that leave and come back, and scrolling.

#include <limits>
#include <numeric>

#include "sand/cells/checks.hpp"
#include "sand/cells/shapes.hpp"
#include "sand/world/stepper.hpp"
#include "sand/world/tiles.hpp"
#include "sand/world/world.hpp"

namespace alluvium::sand {
namespace {

/// Memory is given back by building the world afresh, once what has been unloaded is this share of
/// what is still loaded. So the cost for each unloaded cell is bounded.
constexpr double wasted_share = 0.25;

std::int64_t area_of(Rect rect) { return std::int64_t{rect.width} * rect.height; }

Rect tile_at(int strip, int band) {
  return {strip * strip_width, band * chunk_size, strip_width, chunk_size};
}

bool belongs(const Joint& joint, Rect rect) {
  return !joint.is_hand() && rect.contains(joint.pin.x, joint.pin.y);
}

void subtract(std::vector<Rect>& rects, Rect hole) {
  for (const Rect rect : std::exchange(rects, {})) {
    const Rect cut = intersection(hole, rect);
    if (cut.empty()) {
      rects.push_back(rect);
      continue;
    }
    const int right = cut.x + cut.width;
    const int bottom = cut.y + cut.height;
    for (const Rect rest : {Rect{rect.x, rect.y, rect.width, cut.y - rect.y},
                            Rect{rect.x, bottom, rect.width, rect.y + rect.height - bottom},
                            Rect{rect.x, cut.y, cut.x - rect.x, cut.height},
                            Rect{right, cut.y, rect.x + rect.width - right, cut.height}}) {
      if (!rest.empty()) rects.push_back(rest);
    }
  }
}

/// `from` is the place of its top left corner, and `within` what is to be read of the world.
void read_shifted(const State& state, Point from, Rect within, TilePlanes& planes) {
  const Rect part = intersection({from.x, from.y, strip_width, chunk_size}, within);
  const int first = part.x / strip_width;
  TilePlanes rows;
  for (int y = part.y; y < part.y + part.height; ++y) {
    for (const Part* each : state.parts) {
      const PlaneGroup group = each->planes();
      for (int strip = first; strip * strip_width < part.x + part.width; ++strip)
        each->read(strip, y, rows.row(group, (strip - first) * strip_width));
    }
    for (int i = 0; i < TilePlanes::count; ++i) {
      std::copy_n(&rows.planes[i][part.x % strip_width], part.width,
                  &planes.planes[i][(y - from.y) * strip_width]);
      std::fill_n(rows.planes[i].begin(), 2 * strip_width, 0);
    }
  }
}

/// Of a body that reaches out of the rectangle, the rest counts as lost.
Roster roster_within(const Fleet& fleet, Rect rect) {
  Roster part;
  std::vector<BodyId> ids(fleet.roster.bodies.size() + 1);
  std::vector<Point> places;
  for (std::size_t number = 1; number < ids.size(); ++number) {
    const auto id = static_cast<BodyId>(number);
    if (!fleet[id].exists() || !overlap(fleet[id].bounds, rect)) continue;
    Body& body = part.bodies.emplace_back(fleet[id]);
    ids[id] = static_cast<BodyId>(part.bodies.size());
    body.grips.clear();
    body.list_places(places);
    for (std::size_t i = 0; i < places.size(); ++i) {
      if (!rect.contains(places[i].x, places[i].y) && fleet.owner(places[i]) == id)
        body.lost.push_back(body.figure->cells[i]);
    }
    body.is_stale |= !body.lost.empty();
  }
  for (const Joint& joint : fleet.roster.joints) {
    if (belongs(joint, rect)) part.joints.emplace_back(joint).body = ids[joint.body];
  }
  part.shift({-rect.x, -rect.y});
  return part;
}

/// Those for which the world has no room stay fixed.
void add_roster(Fleet& fleet, Roster part, Point at, Rect bounds) {
  part.shift(at);
  std::vector<BodyId> ids(1);
  for (Body& body : part.bodies) {
    body.grips.clear();
    const bool fits = body.exists() && fleet.count() < max_bodies;
    ids.push_back(fits ? fleet.add(std::move(body)) : BodyId{0});
  }
  for (const Joint& joint : part.joints) {
    if (belongs(joint, bounds) && fleet.roster.joints.size() < max_pins)
      fleet.roster.joints.emplace_back(joint).body = ids[joint.body];
  }
  ++fleet.revision;
}

/// What lies outside the hole stays, and the first part of each keeps the handle.
void cut_emitters(State& state, Rect hole) {
  for (Emitter emitter : std::exchange(state.emitters, {})) {
    std::vector<Rect> parts{emitter.rect};
    subtract(parts, hole);
    for (std::size_t i = 0; i < parts.size(); ++i) {
      emitter.rect = parts[i];
      if (i > 0) emitter.id = state.props.new_handle();
      state.emitters.push_back(emitter);
    }
  }
}

/// Of all but its planes.
void vacate(State& state, Rect rect) {
  cut_emitters(state, rect);
  Fleet& fleet = state.mechanics.fleet;
  if (fleet.count() == 0) return;
  for_each_block(rect, [&](int strip, int y, Lanes lanes) {
    for (const int lane : SetBits(lanes & fleet.owned(strip, y)))
      fleet.lose({(strip * strip_width) + lane, y});
  });
}

/// The part of a tile that is within the rectangle. Its nodes come along only if all of it does,
/// and it lies on one of the world's own.
void write_within(State& state, const TilePlanes& planes, Rect tile, Rect rect) {
  const Rect part = intersection(tile, rect);
  write_places(state, planes, {tile.x, tile.y}, part);
  if (tile.x % strip_width == 0 && tile.y % chunk_size == 0 && part == inside(state.grid(), tile))
    write_nodes(state, planes, tile.x / strip_width, tile.y / chunk_size);
}

void check_materials(const Snapshot& region, const Materials& table) {
  const Materials& own = *region.def.materials;
  MaterialMask used;
  TilePlanes planes;
  for (int band = 0; band < region.bands(); ++band) {
    for (int strip = 0; strip < region.strips(); ++strip) {
      region.read(strip, band, planes);
      for (const MaterialId id : planes.row(Cells::group).planes[0]) used[id] = true;
    }
  }
  for (const Emitter& emitter : region.emitters) used[emitter.material] = true;
  for (int id = 0; id < own.size(); ++id) {
    if (used[id] && !table.find(own[id].name))
      throw Error(
          ErrorCode::unknown_name,
          fmt::format("the region has '{}', and this world has no such material; add it first",
                      own[id].name));
  }
}

}  // namespace

Snapshot World::excerpt(Rect rect) const {
  const State& state = *state_;
  WorldDef part = def();
  part.width = rect.width;
  part.height = rect.height;
  check(part);
  Snapshot region(part);
  region.tick = state.tick;
  const auto meter = std::make_shared<Weight::Meter::element_type>();
  std::vector<int> strips(region.strips());
  std::iota(strips.begin(), strips.end(), 0);
  for (int band = 0; band < region.bands(); ++band) {
    region.rewrite(band, strips, meter, [&](int strip, TilePlanes& planes) {
      const Rect tile = moved(tile_at(strip, band), rect.x, rect.y);
      if (tile.x % strip_width == 0 && tile.y % chunk_size == 0 &&
          intersection(tile, rect) == intersection(tile, bounds())) {
        read_tile(state, tile.x / strip_width, tile.y / chunk_size, planes);
      } else {
        read_shifted(state, {tile.x, tile.y}, rect, planes);
      }
    });
  }
  for (Emitter emitter : state.emitters) {
    if (!overlap(emitter.rect, rect)) continue;
    emitter.rect = moved(intersection(emitter.rect, rect), -rect.x, -rect.y);
    emitter.id = region.props.new_handle();
    region.emitters.push_back(emitter);
  }
  if (Roster roster = roster_within(state.mechanics.fleet, rect); !roster.empty())
    region.bodies = std::make_shared<const Snapshot::Bodies>(std::move(roster), meter, 0);
  return region;
}

void World::implant(const Snapshot& region, int x, int y) {
  State& state = *state_;
  const Rect rect = intersection({x, y, region.def.width, region.def.height}, bounds());
  std::optional<Translation> translation;
  if (region.def.materials->hash() != materials().hash()) {
    check_materials(region, materials());
    translation.emplace(*region.def.materials, materials());
  }
  if (rect.empty()) return;
  mark_loaded(rect);
  remove_pins(rect);
  vacate(state, rect);
  TilePlanes planes;
  for (int strip = 0; strip < region.strips(); ++strip) {
    for (int band = 0; band < region.bands(); ++band) {
      const Rect tile = moved(tile_at(strip, band), x, y);
      if (!overlap(tile, rect)) continue;
      region.read(strip, band, planes);
      if (translation) translate(planes, *translation);
      write_within(state, planes, tile, rect);
    }
  }
  for (Emitter emitter : region.emitters) {
    if (translation) emitter.material = (*translation)({emitter.material}).material;
    emitter.rect = moved(intersection(emitter.rect, {0, 0, max_world_side, max_world_side}), x, y);
    // It has as long to go as it had.
    constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();
    if (emitter.until != never)
      emitter.until = state.tick + std::min(std::max(emitter.until, region.tick) - region.tick,
                                            never - state.tick);
    if (overlap(emitter.rect, bounds())) add_emitter(emitter);
  }
  add_roster(state.mechanics.fleet, region.roster(), {x, y}, rect);
  take_edits(state);
}

void World::unload(Rect rect) {
  rect = intersection(rect, bounds());
  if (rect.empty()) return;
  remove_pins(rect);
  vacate(*state_, rect);
  const TilePlanes nothing;
  for (int band = rect.y / chunk_size; band * chunk_size < rect.y + rect.height; ++band) {
    for (int strip = rect.x / strip_width; strip * strip_width < rect.x + rect.width; ++strip) {
      // What has never been written takes no memory, and must not be made to.
      if (state_->has_used(strip, band)) write_within(*state_, nothing, tile_at(strip, band), rect);
    }
  }
  std::vector<Rect>& unloaded = state_->props.unloaded;
  subtract(unloaded, rect);
  unloaded.push_back(rect);
  mend_fence(rect);
  take_edits(*state_);

  state_->unloaded_cells += area_of(rect);
  const std::int64_t filled = area_of(bounds()) - counts()[empty_id];
  if (static_cast<double>(state_->unloaded_cells) >= wasted_share * static_cast<double>(filled))
    give_back_memory();
}

void World::give_back_memory() {
  const Snapshot now = snapshot();
  const PictureRecord picture = state_->picture;
  renew(def());
  restore(now);
  state_->picture = picture;
}

/// Its own part of the fence goes, and the fence is led round it.
void World::mark_loaded(Rect rect) {
  std::vector<Rect>& unloaded = state_->props.unloaded;
  bool was_any = false;
  for (const Rect each : unloaded) {
    const Rect part = intersection(each, rect);
    if (part.empty()) continue;
    was_any = true;
    const int right = each.x + each.width - 1;
    const int bottom = each.y + each.height - 1;
    for (const Rect side :
         {Rect{each.x, each.y, each.width, 1}, Rect{each.x, bottom, each.width, 1},
          Rect{each.x, each.y, 1, each.height}, Rect{right, each.y, 1, each.height}})
      paint(intersection(side, part), {.cuts = false});
  }
  if (!was_any) return;
  subtract(unloaded, rect);
  mend_fence(rect);
}

/// The fence is the unloaded cells that touch loaded ones, also at a corner.
void World::mend_fence(Rect around) {
  std::vector<Rect> near;
  std::ranges::copy_if(state_->props.unloaded, std::back_inserter(near),
                       [&](Rect rect) { return overlap(rect, grown(around, 2)); });
  const auto is_loaded = [&](Point cell) {
    return bounds().contains(cell.x, cell.y) &&
           std::ranges::none_of(near, [&](Rect rect) { return rect.contains(cell.x, cell.y); });
  };
  const auto mend = [&](Point cell) {
    if (!bounds().contains(cell.x, cell.y) || is_loaded(cell)) return;
    const bool is_fence =
        std::ranges::any_of(ring, [&](Point step) { return is_loaded(cell + step); });
    if (is_fence != (state_->grid().material_at(cell.x, cell.y) == wall_id))
      paint({cell.x, cell.y, 1, 1}, {.material = is_fence ? wall_id : empty_id, .cuts = false});
  };
  // The ring just outside it, and the one just inside.
  for (const int margin : {1, 0}) {
    const Rect rim = grown(around, margin);
    for (int x = rim.x; x < rim.x + rim.width; ++x) {
      for (const int y : {rim.y, rim.y + rim.height - 1}) mend({x, y});
    }
    for (int y = rim.y; y < rim.y + rim.height; ++y) {
      for (const int x : {rim.x, rim.x + rim.width - 1}) mend({x, y});
    }
  }
}

void World::scroll(int dx, int dy) {
  for (const int part : {dx, dy}) {
    check_range("a scroll", part, -max_world_side, max_world_side);
    if (part % strip_width != 0)
      throw Error(
          ErrorCode::bad_value,
          fmt::format("a scroll must be a multiple of {} cells, not {}", strip_width, part));
  }
  if (dx == 0 && dy == 0) return;
  Snapshot shifted = snapshot();
  shifted.shift_tiles(dx / strip_width, dy / chunk_size);
  for (Emitter& emitter : shifted.emitters) emitter.rect = moved(emitter.rect, dx, dy);
  std::erase_if(shifted.emitters,
                [&](const Emitter& emitter) { return !overlap(emitter.rect, bounds()); });
  shifted.props.shift(dx, dy, bounds());
  if (shifted.bodies) {
    Roster roster = shifted.roster();
    roster.shift({dx, dy});
    std::erase_if(roster.joints,
                  [&](const Joint& joint) { return !bounds().contains(joint.pin.x, joint.pin.y); });
    shifted.bodies =
        std::make_shared<const Snapshot::Bodies>(std::move(roster), snapshot_meter_, 0);
  }
  restore(shifted);
  // Tiles that reached past the world's edge have been cut.
  for (int band = 0; band < shifted.bands(); ++band)
    state_->unsaved.mark(shifted.strips() - 1, band, 1);
  for (int strip = 0; strip < shifted.strips(); ++strip)
    state_->unsaved.mark(strip, shifted.bands() - 1, 1);
  for (const Rect rect : shifted.props.unloaded) mend_fence(rect);
  chronicle().shift(dx, dy);
  take_edits(*state_);

  // Working lists keep the size of the most that they ever held, and an endless world meets ever
  // more.
  state_->unloaded_cells +=
      area_of(bounds()) - area_of(intersection(moved(bounds(), dx, dy), bounds()));
  if (state_->unloaded_cells >= area_of(bounds())) give_back_memory();
}

}  // namespace alluvium::sand
