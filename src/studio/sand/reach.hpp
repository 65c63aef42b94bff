#pragma once

#include <optional>
#include <span>

#include "studio/sand/command.hpp"

// What the pointer finds at a cell, or within so many cells of it.

namespace alluvium::studio {

[[nodiscard]] bool is_solid_at(const sand::World& world, Spot spot);
[[nodiscard]] bool is_loose_at(const sand::World& world, Spot spot);
[[nodiscard]] std::optional<Spot> nearest_loose_cell(const sand::World& world, Spot spot,
                                                     int reach);
[[nodiscard]] std::optional<sand::Pin> nearest_pin(std::span<const sand::Pin> pins, Spot spot,
                                                   int reach);

}  // namespace alluvium::studio
