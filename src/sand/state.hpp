#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "sand/palette.hpp"
#include "sand/snapshot.hpp"
#include "sand/tick.hpp"
#include "sand/world_def.hpp"

namespace alluvium::sand {

/// All that a world keeps from one tick to the next.
struct State {
  explicit State(WorldDef definition)
      : def(std::move(definition)),
        rules(*def.materials),
        storage(def.width, def.height, def.edges),
        heat(storage.grid()),
        notes(storage.grid()) {}

  [[nodiscard]] const Grid& grid() const { return storage.grid(); }
  [[nodiscard]] Dice dice() const { return Dice(def.seed).fork(tick); }
  [[nodiscard]] bool asleep() const {
    return stirred.empty() && reacting.empty() && warm.empty() && was_warm.empty() &&
           unlevelled.empty();
  }

  /// Adds the tick that has just ended to the records of what has changed.
  void note_tick() {
    changed.add(stirred);
    for (const ChunkSet* heat_changes : {&warm, &was_warm}) reheated.add(*heat_changes);
    for (const ChunkSet* any_changes : {&stirred, &reacting, &warm, &was_warm})
      active.add(*any_changes);
  }
  void note_new_cells(int strip, int y, Lanes lanes) {
    for (ChunkSet* record : {&stirred, &changed, &active})
      record->mark(strip, y / chunk_size, lanes);
    const Site block = grid().block(strip, y);
    for (const int lane : SetBits(lanes))
      notes.at(strip, y / chunk_size) |= TileNotes::of(block.right(lane).body());
  }
  void note_new_heat(int strip, int y, Lanes lanes) {
    for (ChunkSet* record : {&warm, &reheated, &active}) record->mark(strip, y / chunk_size, lanes);
  }

  WorldDef def;
  Rules rules;
  GridStorage storage;
  HeatGrid heat;
  std::vector<Emitter> emitters;
  std::int64_t tick = 0;

  // The rest only saves work: none of it can change a result.
  TileNotes notes;
  Ledger ledger{};
  ChunkSet stirred{def.width, def.height};     ///< In the last tick, or by an edit since.
  ChunkSet unlevelled{def.width, def.height};  ///< Stirred since pools were last levelled.
  ChunkSet reacting{def.width, def.height};
  ChunkSet warm{def.width, def.height};      ///< In the present heat plane.
  ChunkSet was_warm{def.width, def.height};  ///< In the other one.
  ChunkSet changed{def.width, def.height};   ///< Stirred since the last picture was taken.
  ChunkSet reheated{def.width, def.height};  ///< Warm since then.
  ChunkSet used{def.width, def.height};      ///< Either, before that. All others are still empty.
  Lens lens = Lens::colour;                  ///< Of that picture.
  Snapshot last_snapshot{def};               ///< That was taken or restored.
  ChunkSet active{def.width, def.height};    ///< In any way, since that snapshot.
};

}  // namespace alluvium::sand
