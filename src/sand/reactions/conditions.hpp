#pragma once

#include <optional>

#include "sand/bodies/geometry.hpp"
#include "sand/tick/tick.hpp"

// The conditions of a rule that are tested cell by cell. They read only what no rule changes while
// the dice are being rolled, so any thread may ask.

namespace alluvium::sand {

enum class Verdict : std::uint8_t {
  no,
  yes,
  not_yet  ///< It may turn to yes with no change nearby.
};

/// From a cell to that side of it.
[[nodiscard]] Point step_to(const Tick& tick, Point cell, SideId side);

/// Whether a diagonal step would slip between two solids.
[[nodiscard]] bool is_pinched(const Tick& tick, Point cell, Point step);

/// All but the heat. `step` leads to the cell that is touched.
[[nodiscard]] Verdict judge(const Tick& tick, Worker& worker, const Rule& rule, Point cell,
                            Point step);

/// The move that a cell makes when it `passes` one through itself.
struct Transit {
  Point from;
  Point to;
  bool is_direct = true;  ///< It comes out right at the far side.
};

[[nodiscard]] std::optional<Transit> find_transit(const Tick& tick, Worker& worker,
                                                  const Rule& rule, Point cell, Point step);

}  // namespace alluvium::sand
