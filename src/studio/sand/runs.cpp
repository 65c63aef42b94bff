#include "studio/sand/runs.hpp"

#include <algorithm>
#include <tuple>

namespace alluvium::studio {

std::vector<sand::Rect> merged_runs(const std::vector<sand::Rect>& rects) {
  std::vector<sand::Rect> rows;
  for (const sand::Rect rect : rects) {
    for (int y = rect.y; y < rect.y + rect.height && rect.width > 0; ++y)
      rows.push_back({rect.x, y, rect.width, 1});
  }
  std::ranges::sort(rows, {}, [](sand::Rect row) { return std::tuple(row.y, row.x); });
  std::vector<sand::Rect> runs;
  for (const sand::Rect row : rows) {
    if (!runs.empty() && runs.back().y == row.y && runs.back().x + runs.back().width >= row.x) {
      runs.back().width = std::max(runs.back().width, row.x + row.width - runs.back().x);
    } else {
      runs.push_back(row);
    }
  }
  return runs;
}

std::vector<sand::Rect> stacked(std::vector<sand::Rect> runs) {
  std::ranges::sort(runs, {}, [](sand::Rect run) { return std::tuple(run.x, run.width, run.y); });
  std::vector<sand::Rect> rects;
  for (const sand::Rect run : runs) {
    if (!rects.empty() && rects.back().x == run.x && rects.back().width == run.width &&
        rects.back().y + rects.back().height == run.y) {
      ++rects.back().height;
    } else {
      rects.push_back(run);
    }
  }
  return rects;
}

}  // namespace alluvium::studio
