#pragma once

#include "core/document.hpp"
#include "tank/scene/scene.hpp"

// The values that several sections of a fluid scene have.

namespace alluvium::io {

[[nodiscard]] double read_metres(const Value& value);
/// Above 0.
[[nodiscard]] double read_length(const Value& value);
[[nodiscard]] fluid::Point read_vector(const Value& value, double limit);
[[nodiscard]] fluid::Box read_box(const Value& value);
[[nodiscard]] fluid::Shape read_box_or_sphere(const Value& shape);

/// The one member of a table whose key is among `keys`.
[[nodiscard]] const Value& one_of(const Value& table, std::span<const std::string> keys);

/// Those keys, and the ones that `read_motion` reads.
[[nodiscard]] std::vector<std::string> with_motion_keys(std::vector<std::string> keys);
[[nodiscard]] fluid::Motion read_motion(const Value& table);

/// Refuses a point that is outside the tank. One on a wall is inside.
void require_in_tank(const Value& value, const fluid::Point& point, const fluid::Scene& scene);

}  // namespace alluvium::io
