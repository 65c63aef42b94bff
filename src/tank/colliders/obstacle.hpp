#pragma once

#include <glm/mat3x3.hpp>

#include "tank/geometry/pose.hpp"

namespace alluvium::fluid {

/// Where a body's shape is, and how it goes.
struct Placing {
  Point home{0};  ///< The point of the shape, as that was given, that the poses speak of.
  Pose before;    ///< At the start of the moves that are to be traced against it.
  Pose now;
  Screw velocity;
};

/// An obstacle as a signed distance field: a box, rounded by a radius. A sphere is a box of no
/// size. With a `field`, that is the shape, and the box is its lattice.
struct Obstacle {
  /// The shape's own `centre` is then at `place`.
  struct Frame {
    Vec3 place{0};
    glm::mat3 turn{1};
  };

  Vec3 centre{0};
  Vec3 half{0};
  float radius = 0;
  Field field;

  bool is_placed = false;  ///< Or else it is where it was given.
  Vec3 middle{0};          ///< Of an upright box around it, before and now, less the radius.
  Vec3 extent{0};
  Frame before;
  Frame now;
  Vec3 pivot{0};  ///< Its velocity and the arms of its loads are of this point.
  Vec3 velocity{0};
  Vec3 spin{0};

  [[nodiscard]] static Obstacle of(const Shape& shape);
  void place(const Placing& placing);

  /// The outward normal, and the signed distance.
  [[nodiscard]] Record distance(const Vec3& point) const;
  [[nodiscard]] bool is_within(const Vec3& low, const Vec3& high, float reach) const {
    const Vec3 gap = glm::max(low - middle, middle - high) - extent;
    return glm::max(gap.x, glm::max(gap.y, gap.z)) < radius + reach &&
           (!field || field_is_within(low, high, reach));
  }
  /// Whether the segment crosses the sheet in the middle of a box, along its thinnest axis; or
  /// passes through a field's shape.
  [[nodiscard]] bool separates(const Vec3& first, const Vec3& second) const;
  /// The surface that a move must end outside of, as seen from its end: the tangent plane where it
  /// enters the obstacle, or else the nearest.
  [[nodiscard]] Record surface_met(const Vec3& origin, const Vec3& end) const;

  /// Where a point would be now, had it gone with the obstacle.
  [[nodiscard]] Vec3 carried(const Vec3& point) const {
    return is_placed ? now.place + (now.turn * ((point - before.place) * before.turn)) : point;
  }
  [[nodiscard]] Vec3 velocity_at(const Vec3& point) const {
    return velocity + glm::cross(spin, point - pivot);
  }

 private:
  [[nodiscard]] Vec3 own(const Vec3& point) const {
    return is_placed ? centre + ((point - now.place) * now.turn) : point;
  }
  [[nodiscard]] Record outward(const Record& surface) const {
    return is_placed ? Record(now.turn * Vec3(surface), surface.w) : surface;
  }
  [[nodiscard]] Record own_distance(const Vec3& point) const;
  [[nodiscard]] bool field_is_within(const Vec3& low, const Vec3& high, float reach) const;
};

/// The unit vector along an axis, with that sign.
[[nodiscard]] inline Vec3 along(int axis, float sign) {
  Vec3 direction(0);
  direction[axis] = sign < 0 ? -1.0F : 1.0F;
  return direction;
}

}  // namespace alluvium::fluid
