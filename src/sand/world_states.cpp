// The part of `World` that copies its state out and puts it back.

#include <algorithm>

#include "sand/checks.hpp"
#include "sand/stepper.hpp"
#include "sand/translation.hpp"
#include "sand/world.hpp"

namespace alluvium::sand {
namespace {

/// The cells of a tile that lie inside the grid.
Rect tile_rect(const Grid& grid, int strip, int band) {
  return {strip * strip_width, band * chunk_size,
          std::min(strip_width, grid.width - (strip * strip_width)),
          grid.band_end(band) - (band * chunk_size)};
}

void read_tile(const State& state, int strip, int band, TilePlanes& planes) {
  const Rect rect = tile_rect(state.grid(), strip, band);
  for (int row = 0; row < rect.height; ++row) {
    // Copies of the row, which cannot overlap the planes, let the compiler use vectors.
    std::array<std::uint8_t, hot::bytes> hot_row;
    std::array<std::uint8_t, cold::bytes> cold_row;
    std::array<std::int16_t, strip_width> heat;
    const Site block = state.grid().block(strip, rect.y + row);
    std::copy_n(block.hot, hot::bytes, hot_row.begin());
    std::copy_n(block.cold, cold::bytes, cold_row.begin());
    std::copy_n(state.heat.at(rect.x, rect.y + row), strip_width, heat.begin());
    const Site copy{hot_row.data(), cold_row.data()};
    for (int lane = rect.width; lane < strip_width; ++lane) copy.right(lane).clear();
    for (int lane = 0; lane < strip_width; ++lane)
      planes.set((row * strip_width) + lane, pack(copy.right(lane), heat[lane]));
  }
}

/// Sets the cells of one row of one strip to `cell_at(lane)`, and wakes them.
template <class Source>
void write_block(State& state, int strip, int y, Lanes lanes, const Source& cell_at) {
  const Site block = state.grid().block(strip, y);
  std::int16_t* const heat = state.heat.at(strip * strip_width, y);
  Lanes warm = 0;
  for (const int lane : SetBits(lanes)) {
    const PackedCell cell = cell_at(lane);
    const Site site = block.right(lane);
    if (site.material() != cell.material) {
      --state.ledger[site.material()];
      ++state.ledger[cell.material];
    }
    if ((site.material() | cell.material) != empty_id) unpack(state.rules, cell, site);
    if (heat[lane] == cell.heat) continue;
    heat[lane] = std::clamp(cell.heat, to_excess(0), to_excess(max_heat));
    warm |= bit(lane);
  }
  state.note_new_cells(strip, y, lanes);
  state.note_new_heat(strip, y, warm);
}

void write_tile(State& state, const Snapshot& snapshot, int strip, int band) {
  TilePlanes planes;
  snapshot.read(strip, band, planes);
  const Rect rect = tile_rect(state.grid(), strip, band);
  for (int row = 0; row < rect.height; ++row) {
    write_block(state, strip, rect.y + row, state.grid().lanes_inside(strip),
                [&](int lane) { return planes.get((row * strip_width) + lane); });
  }
}

/// The chunks that may differ from `state.last_snapshot`. A flame that takes hold of something, or
/// lets go, changes without being stirred, but only beside what was.
ChunkSet take_unsaved(State& state) {
  ChunkSet unsaved(state.def.width, state.def.height);
  unsaved.add_with_neighbours(state.active);
  state.active.clear();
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
  return snapshot;
}

void World::restore(const Snapshot& snapshot) {
  redefine(snapshot.def);
  State& state = *state_;
  const ChunkSet unsaved = take_unsaved(state);
  for (int band = 0; band < snapshot.bands(); ++band) {
    for (int strip = 0; strip < snapshot.strips(); ++strip) {
      if (unsaved.has_tile(strip, band) ||
          snapshot.tile(strip, band) != state.last_snapshot.tile(strip, band))
        write_tile(state, snapshot, strip, band);
    }
  }
  state.active.clear();
  // Tiles from elsewhere are not shared, since they would be missing from this world's meter.
  const bool foreign = snapshot.meter() && snapshot.meter() != snapshot_meter_;
  state.last_snapshot = foreign ? Snapshot(snapshot.def) : snapshot;
  for (int band = 0; foreign && band < snapshot.bands(); ++band) {
    for (int strip = 0; strip < snapshot.strips(); ++strip) {
      if (snapshot.tile(strip, band) != nullptr) state.active.mark(strip, band, 1);
    }
  }
  state.tick = snapshot.tick;
  state.emitters.clear();
  for (const Emitter& emitter : snapshot.emitters) add_emitter(emitter);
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
  const Translation translate(*before.def.materials, *def.materials);
  TilePlanes planes;
  std::array<PackedCell, strip_width> cells;
  for (int band = 0; band < before.bands(); ++band) {
    for (int strip = 0; strip < before.strips(); ++strip) {
      if (before.tile(strip, band) == nullptr) continue;
      before.read(strip, band, planes);
      for (int row = 0; row < chunk_size; ++row) {
        for (int lane = 0; lane < strip_width; ++lane)
          cells[lane] = translate(planes.get((row * strip_width) + lane));
        write_cells((strip * strip_width) + dx, (band * chunk_size) + row + dy, cells);
      }
    }
  }
  state_->tick = before.tick;
  for (Emitter emitter : before.emitters) {
    emitter.rect.x += dx;
    emitter.rect.y += dy;
    if (overlap(emitter.rect, bounds())) add_emitter(emitter);
  }
}

void World::redefine(const WorldDef& def) {
  check(def);
  const WorldDef& old = state_->def;
  if (def.width != old.width || def.height != old.height || def.edges != old.edges ||
      def.materials != old.materials) {
    auto state = std::make_unique<State>(def);
    stepper_ = std::make_unique<Stepper>(state->grid(), stepper_->execution());
    state_ = std::move(state);
    ++layouts_;
  } else if (def.levelling != old.levelling) {
    // What is at rest under one rule may not be under the other.
    state_->stirred.add(state_->used);
    state_->stirred.add(state_->changed);
    state_->unlevelled.clear();
  }
  state_->def = def;
}

void World::read_cells(int x, int y, std::span<PackedCell> cells) const {
  const Grid grid = state_->grid();
  for (PackedCell& cell : cells) {
    cell = grid.contains(x, y) ? pack(grid.site(x, y), *state_->heat.at(x, y)) : PackedCell();
    ++x;
  }
}

void World::write_cells(int x, int y, std::span<const PackedCell> cells) {
  for (const PackedCell& cell : cells) check_material(def(), cell.material);
  const Rect rect = intersection({x, y, static_cast<int>(cells.size()), 1}, bounds());
  for_each_block(rect, [&](int strip, int row, Lanes lanes) {
    write_block(*state_, strip, row, lanes,
                [&](int lane) { return cells[(strip * strip_width) + lane - x]; });
  });
}

}  // namespace alluvium::sand
