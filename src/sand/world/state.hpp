#pragma once

#include <utility>
#include <vector>

#include "sand/actors/troupe.hpp"
#include "sand/flow/flow.hpp"
#include "sand/materials/palette.hpp"
#include "sand/mechanics/mechanics.hpp"
#include "sand/motion/footing.hpp"
#include "sand/reactions/reactions.hpp"
#include "sand/reactions/seepage.hpp"
#include "sand/world/snapshot.hpp"

namespace alluvium::sand {

/// What has changed, for whoever draws the world.
struct PictureRecord {
  explicit PictureRecord(const WorldDef& def)
      : changed(def.width, def.height), reheated(changed), used(changed), flowed(changed) {}

  ChunkSet changed;          ///< In its cells, since the last picture was taken.
  ChunkSet reheated;         ///< In its heat.
  ChunkSet used;             ///< In either, before that. All others are still empty.
  ChunkSet flowed;           ///< Where that picture shows liquid in motion.
  Lens lens = Lens::colour;  ///< Of that picture.
};

/// All that a world keeps from one tick to the next.
struct State {
  State(WorldDef definition, const Execution& execution)
      : def(std::move(definition)),
        cells(def),
        heat(grid()),
        crew(grid(), execution, find_kernels(execution.simd)),
        flow(grid(), crew.kernels),
        mechanics(cells, flow),
        reactions(grid(), crew.kernels, flow.field, flow.wind, mechanics.fleet),
        seepage(grid()),
        circuits(grid()),
        troupe(cells, heat, flow.field, mechanics.fleet, props.actors),
        footing(grid()) {}

  [[nodiscard]] const Grid& grid() const { return cells.grid(); }
  [[nodiscard]] Dice dice() const { return Dice(def.seed).fork(tick); }
  [[nodiscard]] std::int64_t count(MaterialId id) const {
    std::int64_t total = cells.ledger[id];
    for (const Worker& worker : crew.workers) total += worker.ledger[id];
    return total;
  }
  [[nodiscard]] bool has_any(const Family& family) const {
    return std::ranges::any_of(family.members, [&](MaterialId id) { return count(id) > 0; });
  }
  [[nodiscard]] bool is_charged(int x, int y) const {
    return circuits.charges.is_charged(x, y) &&
           cells.rules.electric().contains(grid().site(x, y).material());
  }
  /// Whether the cell is liquid that the field moves.
  [[nodiscard]] bool carries(int x, int y) const {
    const std::uint8_t code = grid().matter_at(x, y);
    return matter::is_liquid(code) && (code & matter::tossed) == 0 && flow.field.is_carried(x, y);
  }

  /// Whether anything has ever been there.
  [[nodiscard]] bool has_used(int strip, int band) const {
    return picture.used.has_tile(strip, band) || picture.changed.has_tile(strip, band) ||
           picture.reheated.has_tile(strip, band);
  }

  /// After a part has been edited.
  void note_edit(ChunkSet& pictured, int strip, int y, Lanes lanes) {
    pictured.mark(strip, y / chunk_size, lanes);
    unsaved.mark(strip, y / chunk_size, lanes);
  }

  /// After a tick, or an edit that has only woken what it changed.
  void note_active() {
    cells.add_active(picture.changed);
    heat.add_active(picture.reheated);
    for (const Part* part : parts) part->add_active(unsaved);
  }

  /// The troupe, for what is done to it before the next tick.
  Troupe& direct() {
    troupe.set_occasion(dice().fork(Purpose::actors), def.levelling);
    cells.chronicle.tick = tick;
    return troupe;
  }

  /// As it is, with its handle.
  void install(Emitter emitter) {
    emitter.rect = inside(grid(), emitter.rect);
    emitters.push_back(emitter);
    cells.stir(emitter.rect);
  }

  /// Before an edit puts a new cell there, with a label as in `Marks`.
  void note_replacement(Point place, int label, bool cuts) {
    Marks& marks = mechanics.marks;
    const Site site = grid().site(place.x, place.y);
    if (!matter::is_solid(site.matter())) {
      if (label == 0) return;
    } else if (mechanics.fleet.has_place(place)) {
      mechanics.fleet.lose(place);
    } else if (cuts && def.collapse && marks.label(place) == 0) {
      marks.add_cut(place, site.material());
    }
    marks.set_label(place, label);
  }

  WorldDef def;
  std::vector<Emitter> emitters;
  Props props;
  std::int64_t tick = 0;

  Cells cells;
  Heat heat;
  Crew crew;
  Flow flow;
  Mechanics mechanics;
  Reactions reactions;
  Seepage seepage;
  Circuits circuits;
  Troupe troupe;
  const std::array<Part*, 11> parts{&cells,           &heat,      &reactions,    &flow.field,
                                    &flow.pockets,    &flow.wind, &flow.settler, &mechanics,
                                    &mechanics.marks, &seepage,   &circuits};

  // The rest only saves work: none of it can change a result.
  Footing footing;
  PictureRecord picture{def};
  std::int64_t unloaded_cells = 0;          ///< Since its memory was last given back.
  Snapshot last_snapshot{def};              ///< That was taken or restored.
  std::uint64_t saved_revision = 0;         ///< Of the fleet, then.
  ChunkSet unsaved{def.width, def.height};  ///< Active since then.
};

}  // namespace alluvium::sand
