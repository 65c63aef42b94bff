#pragma once

#include <vector>

#include "sand/cells/rect.hpp"

// A run is a rectangle that is one cell high.

namespace alluvium::studio {

/// Runs that cover the same cells as the rectangles, and neither overlap nor meet end to end.
[[nodiscard]] std::vector<sand::Rect> merged_runs(const std::vector<sand::Rect>& rects);

/// Joins runs that stand exactly on top of each other.
[[nodiscard]] std::vector<sand::Rect> stacked(std::vector<sand::Rect> runs);

}  // namespace alluvium::studio
