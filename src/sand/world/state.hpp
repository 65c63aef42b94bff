#pragma once

#include <utility>
#include <vector>

#include "sand/flow/leveller.hpp"
#include "sand/materials/palette.hpp"
#include "sand/reactions/reactions.hpp"
#include "sand/world/snapshot.hpp"

namespace alluvium::sand {

/// What has changed, for whoever draws the world.
struct PictureRecord {
  explicit PictureRecord(const WorldDef& def)
      : changed(def.width, def.height), reheated(changed), used(changed) {}

  ChunkSet changed;          ///< In its cells, since the last picture was taken.
  ChunkSet reheated;         ///< In its heat.
  ChunkSet used;             ///< In either, before that. All others are still empty.
  Lens lens = Lens::colour;  ///< Of that picture.
};

/// All that a world keeps from one tick to the next.
struct State {
  State(WorldDef definition, const Execution& execution)
      : def(std::move(definition)),
        cells(def),
        heat(grid()),
        reactions(grid()),
        crew(grid(), execution, find_kernels(execution.simd)),
        leveller(grid(), crew.kernels) {}

  [[nodiscard]] const Grid& grid() const { return cells.grid(); }
  [[nodiscard]] Dice dice() const { return Dice(def.seed).fork(tick); }

  /// After a part has been edited.
  void note_edit(ChunkSet& pictured, int strip, int y, Lanes lanes) {
    pictured.mark(strip, y / chunk_size, lanes);
    unsaved.mark(strip, y / chunk_size, lanes);
  }

  WorldDef def;
  std::vector<Emitter> emitters;
  std::int64_t tick = 0;

  Cells cells;
  Heat heat;
  Reactions reactions;
  Crew crew;
  Leveller leveller;
  const std::array<Part*, 4> parts{&cells, &heat, &reactions, &leveller};

  // The rest only saves work: none of it can change a result.
  PictureRecord picture{def};
  Snapshot last_snapshot{def};              ///< That was taken or restored.
  ChunkSet unsaved{def.width, def.height};  ///< Active since then.
};

}  // namespace alluvium::sand
