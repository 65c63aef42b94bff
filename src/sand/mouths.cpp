#include "sand/mouths.hpp"

#include <algorithm>

#include "sand/walk.hpp"

namespace alluvium::sand {
namespace {

/// Liquid that clings to the end of a pipe, this many cells deep, still counts as its mouth.
constexpr int lip = 3;

bool solid_at(const Grid& grid, int x, int y) { return body::is_solid(grid.body_at(x, y)); }

/// An opening is clear of all else: froth among grains of rock is not plumbing.
bool is_clear(const Grid& grid, int x, int y, MaterialId liquid) {
  const MaterialId there = grid.material_at(x, y);
  return there == liquid || there == empty_id;
}

bool is_walled(const Grid& grid, int x, int y, MaterialId liquid) {
  int width = 1;
  for (const int way : {-1, 1}) {
    int at = x + way;
    for (; width <= widest_mouth && is_clear(grid, at, y, liquid); at += way) ++width;
    if (width > widest_mouth || !solid_at(grid, at, y)) return false;
  }
  // A world that is itself so narrow is no pipe.
  return width < grid.width;
}

bool is_walled_within_lip(const Grid& grid, int x, int y, int dy) {
  for (int row = 0; row <= lip && grid.contains(x, y + (row * dy)); ++row) {
    if (solid_at(grid, x, y + (row * dy))) return false;
    if (is_walled(grid, x, y + (row * dy), grid.material_at(x, y))) return true;
  }
  return false;
}

/// How far up or down the nearest solid is, in a cell's column or in the one `dx` beside it.
int distance_to_solid(const Grid& grid, int x, int y, int dx, int dy) {
  int distance = 1;
  while (distance <= widest_mouth && y + (dy * distance) >= 0 &&
         y + (dy * distance) <= grid.height) {
    if (solid_at(grid, x, y + (dy * distance)) || solid_at(grid, x + dx, y + (dy * distance)))
      return distance;
    if (!is_clear(grid, x + dx, y + (dy * distance), grid.material_at(x, y))) break;
    ++distance;
  }
  return widest_mouth + 1;
}

bool leaks_aside(const Grid& grid, int x, int y, int way) {
  if (grid.body_at(x + way, y) == 0) return distance_to_drop(grid, x, y, way) > 0;
  return gives_way(grid, x + way, y);
}

bool leaks_diagonally(const Grid& grid, int x, int y, int way) {
  const MaterialId own = grid.material_at(x, y);
  return gives_way(grid, x + way, y + 1) &&
         (grid.material_at(x, y + 1) == own || grid.material_at(x + way, y) == own);
}

}  // namespace

Lanes leaking(Survey& survey, int strip, int y) {
  Lanes lanes = survey.giving(strip, y + 1);
  for (const int dx : {-1, 1})
    lanes |= survey.giving(strip, y, dx) | survey.giving(strip, y + 1, dx);
  return lanes;
}

Lanes in_face(Survey& survey, int strip, int y, int way) {
  return survey.settled(strip, y - 1) & survey.giving(strip, y - 1, way) &
         survey.giving(strip, y, way) & survey.giving(strip, y + 1, way);
}

std::optional<Mouth> mouth_at(const Grid& grid, int x, int y) {
  const MaterialId liquid = grid.material_at(x, y);
  for (const auto& [dx, dy] : direct_neighbours) {
    if (!is_clear(grid, x + dx, y + dy, liquid) && !solid_at(grid, x + dx, y + dy))
      return std::nullopt;
  }
  Mouth mouth{x, y, 0, gives_way(grid, x, y + 1) ? 1 : 0, y - 2};
  const bool left = leaks_aside(grid, x, y, -1);
  const bool right = leaks_aside(grid, x, y, 1);
  if (mouth.dy == 0 && !left && !right && !leaks_diagonally(grid, x, y, -1) &&
      !leaks_diagonally(grid, x, y, 1))
    return std::nullopt;
  if (mouth.dy == 0 && (left || right)) mouth.dx = right && (!left || (x + y) % 2 == 0) ? 1 : -1;

  if (mouth.dx == 0 && is_walled_within_lip(grid, x, y, -1)) return mouth;
  if (mouth.dy != 0) return std::nullopt;
  const int roof = distance_to_solid(grid, x, y, mouth.dx, -1);
  if (roof > widest_mouth || roof + distance_to_solid(grid, x, y, mouth.dx, 1) - 1 > widest_mouth)
    return std::nullopt;
  mouth.top = std::min(mouth.top, y - roof);
  return mouth;
}

bool is_overflowing(const Grid& grid, int x, int y) {
  if (y < 2 || !solid_at(grid, x, y + 1) || !is_settled(grid, x, y - 2) ||
      !is_settled(grid, x, y - 1))
    return false;
  const auto spills = [&](int way) {
    return gives_way(grid, x + way, y) && gives_way(grid, x + way, y + 1) &&
           is_clear(grid, x + way, y, grid.material_at(x, y)) &&
           grid.material_at(x - way, y) == grid.material_at(x, y);
  };
  return spills(-1) || spills(1);
}

bool is_nozzle(const Grid& grid, int x, int y) {
  return y > 0 && is_walled_within_lip(grid, x, y, 1) &&
         !is_walled(grid, x, y - 1, grid.material_at(x, y));
}

bool is_spouting(const Grid& grid, int x, int y) {
  if (!solid_at(grid, x - 1, y) && !solid_at(grid, x + 1, y)) return false;
  for (int row = y - 1; row >= std::max(y - max_speed, 0); --row) {
    if (grid.site(x, row).thrown_up()) return is_nozzle(grid, x, y);
  }
  return false;
}

}  // namespace alluvium::sand
