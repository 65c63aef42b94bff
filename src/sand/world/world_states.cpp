// The part of `World` that copies its state out and puts it back.

#include <algorithm>
#include <utility>

#include "sand/cells/checks.hpp"
#include "sand/world/tiles.hpp"
#include "sand/world/world.hpp"

namespace alluvium::sand {
namespace {

/// The chunks that may differ from `state.last_snapshot`. A flame that takes hold of something, or
/// lets go, changes without being stirred, but only beside what was.
ChunkSet take_unsaved(State& state) {
  ChunkSet unsaved(state.def.width, state.def.height);
  unsaved.add_with_neighbours(state.unsaved);
  state.unsaved.clear();
  return unsaved;
}

}  // namespace

Snapshot World::snapshot() {
  State& state = *state_;
  Snapshot& snapshot = state.last_snapshot;
  const ChunkSet unsaved = take_unsaved(state);
  std::vector<int> bands;
  std::vector<int> strips;
  unsaved.list_bands(bands);
  for (const int band : bands) {
    unsaved.list_strips(band, strips);
    snapshot.rewrite(band, strips, snapshot_meter_,
                     [&](int strip, TilePlanes& planes) { read_tile(state, strip, band, planes); });
  }
  snapshot.def = state.def;
  snapshot.tick = state.tick;
  snapshot.emitters = state.emitters;
  snapshot.props = state.props;
  const Fleet& fleet = state.mechanics.fleet;
  if (std::exchange(state.saved_revision, fleet.revision) != fleet.revision) {
    const std::vector<Body>& old = snapshot.roster().bodies;
    const auto is_new = [&](const Body& body) {
      const auto index = &body - fleet.roster.bodies.data();
      return body.exists() && (index >= std::ssize(old) || old[index].figure != body.figure);
    };
    std::size_t figure_bytes = 0;
    for (const Body& body : fleet.roster.bodies)
      figure_bytes += is_new(body) ? body.figure->bytes() : 0;
    snapshot.bodies = fleet.roster.empty() ? nullptr
                                           : std::make_shared<const Snapshot::Bodies>(
                                                 fleet.roster, snapshot_meter_, figure_bytes);
  }
  return snapshot;
}

void World::restore(const Snapshot& snapshot) {
  redefine(snapshot.def);
  State& state = *state_;
  const ChunkSet unsaved = take_unsaved(state);
  TilePlanes planes;
  for (int band = 0; band < snapshot.bands(); ++band) {
    for (int strip = 0; strip < snapshot.strips(); ++strip) {
      if (!unsaved.has_tile(strip, band) &&
          snapshot.tile(strip, band) == state.last_snapshot.tile(strip, band))
        continue;
      snapshot.read(strip, band, planes);
      write_places(state, planes, {strip * strip_width, band * chunk_size}, bounds());
      write_nodes(state, planes, strip, band);
    }
  }
  state.unsaved.clear();
  // Tiles from elsewhere are not shared, since they would be missing from this world's meter.
  const bool foreign = snapshot.meter() && snapshot.meter() != snapshot_meter_;
  state.last_snapshot = foreign ? Snapshot(snapshot.def) : snapshot;
  for (int band = 0; foreign && band < snapshot.bands(); ++band) {
    for (int strip = 0; strip < snapshot.strips(); ++strip) {
      if (snapshot.tile(strip, band) != nullptr) state.unsaved.mark(strip, band, 1);
    }
  }
  state.mechanics.fleet.install(snapshot.roster());
  if (!foreign) state.saved_revision = state.mechanics.fleet.revision;
  state.tick = snapshot.tick;
  state.emitters.clear();
  for (const Emitter& emitter : snapshot.emitters) state.install(emitter);
  for (const Actor& actor : state.props.actors) state.cells.stir(actor.box());
  state.props = snapshot.props;
  for (const Actor& actor : state.props.actors) state.cells.stir(actor.box());
}

void World::reshape(const WorldDef& def) {
  require(def.materials->extends(materials()),
          "reshaping may add or change materials, but not drop any");
  const Snapshot before = snapshot();
  const int layout = layouts_;
  redefine(def);
  if (layout == layouts_) return;

  const int dx = (def.width / 2) - (before.def.width / 2);
  const int dy = def.height - before.def.height;
  const Translation translation(*before.def.materials, *def.materials);
  TilePlanes planes;
  for (int band = 0; band < before.bands(); ++band) {
    for (int strip = 0; strip < before.strips(); ++strip) {
      if (before.tile(strip, band) == nullptr) continue;
      before.read(strip, band, planes);
      translate(planes, translation);
      write_places(*state_, planes, {(strip * strip_width) + dx, (band * chunk_size) + dy},
                   bounds());
      // Cells that have shifted no longer lie in the same nodes, so their flow starts afresh.
      if (dx == 0 && dy == 0 && strip < state_->grid().strips)
        write_nodes(*state_, planes, strip, band);
    }
  }
  Roster roster = before.roster();
  roster.shift({dx, dy});
  std::erase_if(roster.joints,
                [&](const Joint& joint) { return !bounds().contains(joint.pin.x, joint.pin.y); });
  state_->mechanics.fleet.install(roster);
  state_->mechanics.fleet.for_each([&](BodyId id, Body& body) {
    if (body.mass != roster.bodies[id - 1].mass) body.wake();
  });
  state_->tick = before.tick;
  for (Emitter emitter : before.emitters) {
    emitter.rect.x += dx;
    emitter.rect.y += dy;
    if (overlap(emitter.rect, bounds())) state_->install(emitter);
  }
  state_->props = before.props;
  state_->props.shift(dx, dy, bounds());
  for (const Actor& actor : state_->props.actors) state_->cells.stir(actor.box());
}

void World::renew(const WorldDef& def) {
  auto state = std::make_unique<State>(def, state_->crew.execution);
  state->cells.chronicle = std::move(state_->cells.chronicle);
  state->cells.chronicle.learn(*def.materials);
  state_ = std::move(state);
}

void World::redefine(const WorldDef& def) {
  check(def);
  const WorldDef& old = state_->def;
  if (def.width != old.width || def.height != old.height || def.edges != old.edges ||
      def.materials != old.materials) {
    renew(def);
    ++layouts_;
  } else if (def.levelling != old.levelling || def.air != old.air) {
    // What is at rest under one rule may not be under the other.
    state_->cells.stirred.add(state_->picture.used);
    state_->cells.stirred.add(state_->picture.changed);
    state_->flow.settler.unsettled.clear();
  }
  state_->def = def;
}

void World::read_cells(int x, int y, std::span<PackedCell> cells) const {
  const Grid grid = state_->grid();
  for (PackedCell& cell : cells) {
    cell = grid.contains(x, y) ? pack(grid.site(x, y), *state_->heat.field.at(x, y)) : PackedCell();
    const BodyId body = state_->mechanics.fleet.owner({x, y});
    const int label = body != 0 ? body : state_->mechanics.marks.label({x, y});
    if (label != 0)
      cell.flags |= static_cast<std::uint8_t>((((label - 1) % PackedCell::body_labels) + 1)
                                              << PackedCell::body_shift);
    ++x;
  }
}

void World::write_cells(int x, int y, std::span<const PackedCell> cells) {
  for (const PackedCell& cell : cells) check_material(def(), cell.material);
  std::vector<PackedCell> old(cells.size());
  read_cells(x, y, old);
  TilePlanes planes;
  for (std::size_t done = 0; done < cells.size(); done += strip_width) {
    const auto count = static_cast<int>(std::min<std::size_t>(cells.size() - done, strip_width));
    for (int i = 0; i < count; ++i) {
      const PackedCell& cell = cells[done + i];
      const Point place{x + static_cast<int>(done) + i, y};
      if (cell != old[done + i] && bounds().contains(place.x, y)) {
        const bool is_solid = materials()[cell.material].kind == Kind::solid;
        const int label = is_solid ? cell.flags >> PackedCell::body_shift : 0;
        state_->note_replacement(place, label, !is_solid || label != 0);
      }
      set_cell(planes.row(Cells::group), i, cell);
      set_excess(planes.row(Heat::group), i, cell.heat);
      planes.row(Marks::group).at(0, i) = state_->mechanics.marks.at(place);
    }
    const Point first{x + static_cast<int>(done), y};
    write_places(*state_, planes, first, {first.x, y, count, 1});
  }
}

}  // namespace alluvium::sand
