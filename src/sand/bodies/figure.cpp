#include "sand/bodies/figure.hpp"

namespace alluvium::sand {
namespace {

/// Cells that touch at a corner count as joined.
Figure::Edge edge_after(const Figure& figure, Figure::Edge edge) {
  const Point ahead = edge.cell + sides[(edge.side + 1) % 4];
  if (figure.has(ahead + sides[edge.side])) return {ahead + sides[edge.side], (edge.side + 3) % 4};
  if (figure.has(ahead)) return {ahead, edge.side};
  return {edge.cell, (edge.side + 1) % 4};
}

/// Every loop has an edge on top of a cell.
void trace_outline(Figure& figure) {
  constexpr int top = 3;
  BitGrid traced(figure.box);
  for (const Point cell : figure.rim) {
    if (figure.has(cell + sides[top]) || traced.has(cell)) continue;
    Figure::Edge edge{cell, top};
    do {
      figure.outline.push_back(edge);
      if (edge.side == top) traced.set(edge.cell);
      edge = edge_after(figure, edge);
    } while (edge.cell != cell || edge.side != top);
    figure.loop_ends.push_back(static_cast<int>(figure.outline.size()));
  }
}

void find_seams(Figure& figure, Point cell) {
  for (const Point step : {sides[0], sides[1]}) {
    const Point aside{step.y, step.x};
    if (figure.has(cell + step) && !(figure.has(cell + aside) && figure.has(cell + step + aside)) &&
        !(figure.has(cell - aside) && figure.has(cell + step - aside)))
      figure.seams.push_back({cell, cell + step});
  }
  for (const Point step : {sides[0], sides[2]}) {
    if (figure.has(cell + step + sides[1]) && !figure.has(cell + step) &&
        !figure.has(cell + sides[1]))
      figure.seams.push_back({cell, cell + step + sides[1]});
  }
}

}  // namespace

Figure::Figure(std::vector<Point> members) : cells(std::move(members)) {
  Bounder bounder;
  for (const Point cell : cells) bounder.add(cell);
  box = bounder.rect();
  mask.reset(grown(box, 3));  // For `BitGrid::window`.
  for (const Point cell : cells) mask.set(cell);
  cells.clear();
  for (int y = box.y; y < box.y + box.height; ++y) {
    for (int x = mask.rect().x; x < box.x + box.width; x += strip_width) {
      for (const int lane : SetBits(mask.word({x, y}))) cells.push_back({x + lane, y});
    }
  }

  for (const Point cell : cells) {
    const auto has_beside = [&](Point step) { return has(cell + step); };
    if (std::ranges::all_of(ring, has_beside)) continue;
    if (!std::ranges::all_of(sides, has_beside)) rim.push_back(cell);
    find_seams(*this, cell);
  }
  trace_outline(*this);
  // With no hollow, each row and each column has just two edges.
  divides = std::ssize(outline) > 2 * (box.width + box.height) ||
            std::ssize(cells) < 3 * std::max(box.width, box.height) ||
            2 * std::ssize(cells) < box.width * box.height;
}

int Figure::index_of(Point cell) const {
  return static_cast<int>(std::ranges::lower_bound(cells, cell) - cells.begin());
}

std::size_t Figure::bytes() const {
  return sizeof(Figure) + std::span(cells).size_bytes() + mask.bytes() +
         std::span(outline).size_bytes() + std::span(rim).size_bytes() +
         std::span(seams).size_bytes();
}

}  // namespace alluvium::sand
