#pragma once

#include <algorithm>
#include <cmath>
#include <compare>

#include "sand/cells/rect.hpp"

// Places are in cells, and the middle of a cell is at whole numbers. Since y points down, a
// positive turn is clockwise. Only the four operations and the square root are used, which give the
// same bits everywhere.

namespace alluvium::sand {

/// A cell. They are ordered row by row.
struct Point {
  int x = 0;
  int y = 0;

  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  bool operator==(const Point&) const = default;
  std::strong_ordering operator<=>(const Point& other) const {
    return y != other.y ? y <=> other.y : x <=> other.x;
  }
};

/// Clockwise, from the right.
inline constexpr std::array<Point, 4> sides{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
inline constexpr std::array<Point, 8> ring{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

struct Vec {
  double x = 0;
  double y = 0;

  Vec operator+(Vec other) const { return {x + other.x, y + other.y}; }
  Vec operator-(Vec other) const { return {x - other.x, y - other.y}; }
  Vec operator-() const { return {-x, -y}; }
  friend Vec operator*(double scale, Vec vec) { return {scale * vec.x, scale * vec.y}; }
};

[[nodiscard]] inline Vec to_vec(Point point) {
  return {static_cast<double>(point.x), static_cast<double>(point.y)};
}
/// For any place that a body can have.
[[nodiscard]] inline int round_down(double value) {
  const int whole = static_cast<int>(value);
  return whole - int{value < whole};
}
[[nodiscard]] inline Point cell_at(Vec place) {
  return {round_down(place.x + 0.5), round_down(place.y + 0.5)};
}
[[nodiscard]] inline double dot(Vec a, Vec b) { return (a.x * b.x) + (a.y * b.y); }
[[nodiscard]] inline double cross(Vec a, Vec b) { return (a.x * b.y) - (a.y * b.x); }
[[nodiscard]] inline double length(Vec vec) { return std::sqrt(dot(vec, vec)); }
/// A quarter turn on.
[[nodiscard]] inline Vec across(Vec vec) { return {-vec.y, vec.x}; }
[[nodiscard]] inline Vec no_longer_than(double most, Vec vec) {
  return dot(vec, vec) > most * most ? (most / length(vec)) * vec : vec;
}

/// Something along a line and something about a centre: a velocity and a spin in radians a tick, or
/// a force and a torque.
struct Screw {
  Vec along;
  double about = 0;

  /// Of a force that acts at that arm from the centre.
  [[nodiscard]] static Screw of(Vec force, Vec arm) { return {force, cross(arm, force)}; }
  /// Of a velocity.
  [[nodiscard]] Vec at(Vec arm) const { return along + (about * across(arm)); }

  Screw operator+(const Screw& other) const { return {along + other.along, about + other.about}; }
  Screw operator-(const Screw& other) const { return {along - other.along, about - other.about}; }
  Screw& operator+=(const Screw& other) { return *this = *this + other; }
  friend Screw operator*(double scale, const Screw& screw) {
    return {scale * screw.along, scale * screw.about};
  }
};

[[nodiscard]] inline double dot(const Screw& a, const Screw& b) {
  return dot(a.along, b.along) + (a.about * b.about);
}

struct Pose {
  Vec place;          ///< Of the centre of mass.
  Vec heading{1, 0};  ///< The cosine and the sine of its turn.

  [[nodiscard]] Vec turned(Vec vec) const { return (vec.x * heading) + (vec.y * across(heading)); }
  [[nodiscard]] Vec turned_back(Vec vec) const { return {dot(heading, vec), cross(heading, vec)}; }

  /// For a small angle.
  void turn_by(double radians) {
    if (radians == 0) return;
    const double tangent = radians * (1 + (radians * radians / 3));
    heading = heading + (tangent * across(heading));
    heading = (1 / length(heading)) * heading;
  }
};

[[nodiscard]] inline Rect grown(Rect rect, int margin) {
  return {rect.x - margin, rect.y - margin, rect.width + (2 * margin), rect.height + (2 * margin)};
}

/// The least rectangle around some cells.
class Bounder {
 public:
  void add(Point cell) {
    low_ = {std::min(low_.x, cell.x), std::min(low_.y, cell.y)};
    high_ = {std::max(high_.x, cell.x), std::max(high_.y, cell.y)};
  }
  void add(Rect other) {
    add(Point{other.x, other.y});
    add(Point{other.x + other.width - 1, other.y + other.height - 1});
  }
  [[nodiscard]] Rect rect() const {
    if (high_.x < low_.x) return {};
    return {low_.x, low_.y, high_.x - low_.x + 1, high_.y - low_.y + 1};
  }

 private:
  static constexpr int far = 1 << 30;

  Point low_{far, far};
  Point high_{-far, -far};
};

}  // namespace alluvium::sand
