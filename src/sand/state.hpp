#pragma once

#include <cstdint>
#include <utility>
#include <vector>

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
    return stirred.empty() && reacting.empty() && warm.empty() && was_warm.empty();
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
  ChunkSet stirred{def.width, def.height};  ///< In the last tick, or by an edit since.
  ChunkSet reacting{def.width, def.height};
  ChunkSet warm{def.width, def.height};      ///< In the present heat plane.
  ChunkSet was_warm{def.width, def.height};  ///< In the other one.
  ChunkSet changed{def.width, def.height};   ///< Stirred since the last picture was taken.
  ChunkSet used{def.width, def.height};      ///< Stirred before that. All others are still empty.
};

}  // namespace alluvium::sand
