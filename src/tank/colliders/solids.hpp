#pragma once

#include <functional>
#include <span>
#include <vector>

#include "tank/colliders/wall_profile.hpp"
#include "tank/geometry/geometry.hpp"

namespace alluvium::fluid {

/// An obstacle as a signed distance field: a box, rounded by a radius. A sphere is a box of no
/// size. With a `field`, that is the shape, and the box is its lattice.
struct Obstacle {
  Vec3 centre{0};
  Vec3 half{0};
  float radius = 0;
  Field field;

  [[nodiscard]] static Obstacle of(const Shape& shape);

  /// The outward normal, and the signed distance.
  [[nodiscard]] Record distance(const Vec3& point) const;
  [[nodiscard]] bool is_within(const Vec3& low, const Vec3& high, float reach) const {
    const Vec3 gap = glm::max(low - centre, centre - high) - half;
    return glm::max(gap.x, glm::max(gap.y, gap.z)) < radius + reach &&
           (!field || field_is_within(low, high, reach));
  }
  /// Whether the segment crosses the sheet in the middle of a box, along its thinnest axis; or
  /// passes through a field's shape.
  [[nodiscard]] bool separates(const Vec3& a, const Vec3& b) const;

 private:
  [[nodiscard]] bool field_is_within(const Vec3& low, const Vec3& high, float reach) const;
};

/// The tank's walls and the obstacles, in the tank's frame.
///
/// They act twice. Their share of the density lets pressure hold the liquid off them, smoothly. And
/// every move is traced against them, so nothing leaks, however fast it is or thin they are.
class Solids {
 public:
  Solids(const Point& tank, std::span<const Shape> obstacles, double spacing);

  [[nodiscard]] const Vec3& tank() const { return tank_; }
  [[nodiscard]] std::span<const Obstacle> obstacles() const { return obstacles_; }
  void resize(const Point& tank) { tank_ = tank; }

  /// The gradient of the solids' share of the density at a point, and that share.
  [[nodiscard]] Record share(const Vec3& point, const WallProfile& profile) const {
    return is_clear(point, point, profile.reach()) ? Record(0) : share_nearby(point, profile);
  }

  /// Where a particle ends up that sets out from a free place toward `to`. It slides along what it
  /// meets, and keeps `bounce` of its speed into that, reversed.
  [[nodiscard]] Vec3 move(const Vec3& from, const Vec3& to, Vec3& velocity, float bounce) const {
    return is_clear(glm::min(from, to), glm::max(from, to), margin_)
               ? to
               : collide(from, to, velocity, bounce);
  }

  /// In the tank and in no obstacle. A point on a surface is free.
  [[nodiscard]] bool is_free(const Vec3& point) const;
  /// Whether a point is in no obstacle, and none stands across the way to it.
  [[nodiscard]] bool can_reach(const Vec3& from, const Vec3& to) const;
  /// About the nearest place in the tank that fits, or the point itself if there is none.
  [[nodiscard]] Vec3 nearest_place(const Vec3& point,
                                   const std::function<bool(const Vec3&)>& fits) const;
  /// The boxes thin enough for particles to feel each other through them, and all fields.
  [[nodiscard]] std::vector<Obstacle> thinner_than(float radius) const;
  /// The volume that the obstacles take in the tank, estimated from samples.
  [[nodiscard]] double obstacle_volume() const;

 private:
  [[nodiscard]] bool is_clear(const Vec3& low, const Vec3& high, float reach) const {
    const Vec3 room = glm::min(low, tank_ - high);
    if (glm::min(room.x, glm::min(room.y, room.z)) < reach) return false;
    return std::ranges::none_of(
        obstacles_, [&](const Obstacle& obstacle) { return obstacle.is_within(low, high, reach); });
  }

  [[nodiscard]] Record share_nearby(const Vec3& point, const WallProfile& profile) const;
  [[nodiscard]] Vec3 collide(const Vec3& from, Vec3 to, Vec3& velocity, float bounce) const;

  Vec3 tank_;
  std::vector<Obstacle> obstacles_;
  float spacing_;
  float margin_;  ///< How near a surface a move may end.
};

}  // namespace alluvium::fluid
