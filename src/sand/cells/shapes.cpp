#include "sand/cells/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>

namespace alluvium::sand {
namespace {

/// The largest whole number whose square is at most `value`. Square roots are exactly rounded, so
/// this is the same everywhere.
int whole_root(std::int64_t value) {
  return static_cast<int>(std::sqrt(static_cast<double>(value)));
}

struct Span {
  int first = std::numeric_limits<int>::max();
  int last = std::numeric_limits<int>::min();

  void include(int from, int to) {
    first = std::min(first, from);
    last = std::max(last, to);
  }
};

std::vector<Rect> cover_circle(Circle circle, int height) {
  const auto squared = static_cast<std::int64_t>(circle.radius * circle.radius);
  const int reach = whole_root(squared);
  std::vector<Rect> rects;
  for (int y = std::max(circle.y - reach, 0); y <= std::min(circle.y + reach, height - 1); ++y) {
    const std::int64_t dy = y - circle.y;
    const int half = whole_root(squared - (dy * dy));
    rects.push_back({circle.x - half, y, (2 * half) + 1, 1});
  }
  return rects;
}

/// The cells of a thin line in each of its rows, from the top down.
std::vector<Span> bresenham(Line line) {
  const int top = std::min(line.y0, line.y1);
  const int dx = std::abs(line.x1 - line.x0);
  const int dy = -std::abs(line.y1 - line.y0);
  std::vector<Span> rows(1 - dy);
  for (int x = line.x0, y = line.y0, error = dx + dy;;) {
    rows[y - top].include(x, x);
    if (x == line.x1 && y == line.y1) return rows;
    const int twice = 2 * error;
    if (twice >= dy) {
      error += dy;
      x += line.x0 < line.x1 ? 1 : -1;
    }
    if (twice <= dx) {
      error += dx;
      y += line.y0 < line.y1 ? 1 : -1;
    }
  }
}

std::vector<Rect> cover_line(Line line, int height) {
  // The pen is `width` cells across. An even one is centred on a corner, so work in half cells.
  const int before = (line.width - 1) / 2;
  const int even = 1 - (line.width % 2);
  std::vector<int> half_widths(line.width);
  for (int row = 0; row < line.width; ++row) {
    const std::int64_t offset = (2 * row) - (line.width - 1);
    const int chord = whole_root((std::int64_t{line.width} * line.width) - (offset * offset));
    half_widths[row] = line.square ? before : (chord - even) / 2;
  }

  const std::vector<Span> thin = bresenham(line);
  const int top = std::min(line.y0, line.y1) - before;
  const auto rows = static_cast<int>(thin.size());
  std::vector<Rect> rects;
  for (int y = std::max(top, 0); y < std::min(top + rows + line.width - 1, height); ++y) {
    Span span;
    for (int row = std::max(y - top - rows + 1, 0); row <= std::min(y - top, line.width - 1);
         ++row) {
      const Span& centre = thin[y - top - row];
      span.include(centre.first - half_widths[row], centre.last + half_widths[row] + even);
    }
    rects.push_back({span.first, y, span.last - span.first + 1, 1});
  }
  return rects;
}

}  // namespace

std::vector<Rect> cover(const Shape& shape, int width, int height) {
  std::vector<Rect> rects;
  if (const auto* rect = std::get_if<Rect>(&shape)) rects = {*rect};
  if (const auto* circle = std::get_if<Circle>(&shape)) rects = cover_circle(*circle, height);
  if (const auto* line = std::get_if<Line>(&shape)) rects = cover_line(*line, height);
  std::erase_if(rects, [&](Rect r) {
    return r.x >= width || r.y >= height || r.x + r.width <= 0 || r.y + r.height <= 0;
  });
  return rects;
}

}  // namespace alluvium::sand
