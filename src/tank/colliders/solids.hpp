#pragma once

#include <functional>
#include <span>
#include <vector>

#include "tank/colliders/slabs.hpp"
#include "tank/colliders/wall_profile.hpp"
#include "tank/geometry/period.hpp"

namespace alluvium::fluid {

/// What particles have given a body by striking or rubbing it, for each unit of a particle's mass.
struct Recoil {
  Screw impulse;
  double weight = 0;  ///< The particles that would have followed the body, had it given way.
};

/// One for each body, or none at all.
using Recoils = std::vector<Recoil>;

/// Where a particle's recoil goes, if anywhere.
struct Striker {
  Recoils* recoils = nullptr;
  float mass = 1;  ///< In particles of the settings' density.
};

/// In spacings. The rim of a thin plate stands in for less liquid than a wall does, so the density
/// feels the plate as this much smaller all round; less so up to a thickness of one spacing.
inline constexpr float plate_trim = 0.35F;

/// The tank's walls, the fixed obstacles and the bodies, in the tank's frame.
///
/// They act twice. Their share of the density lets pressure hold the liquid off them, smoothly. And
/// every move is traced against them, so nothing leaks, however fast it is or thin they are.
class Solids {
 public:
  /// With `is_periodic`, liquid meets no wall at either end along x, and comes back in at the
  /// other.
  Solids(const Point& tank, std::span<const Shape> obstacles, double spacing,
         bool is_periodic = false);

  [[nodiscard]] const Vec3& tank() const { return tank_; }
  [[nodiscard]] Period period() const { return is_periodic_ ? Period(tank_.x) : Period(); }
  /// The fixed ones, and then the bodies.
  [[nodiscard]] std::span<const Obstacle> obstacles() const { return obstacles_; }
  [[nodiscard]] std::span<const Obstacle> fixed() const { return obstacles().first(fixed_count_); }
  [[nodiscard]] std::span<const Obstacle> bodies() const {
    return obstacles().subspan(fixed_count_);
  }
  void resize(const Point& tank) { tank_ = tank; }
  void add_body(const Shape& shape) { obstacles_.push_back(Obstacle::of(shape)); }
  void place_bodies(std::span<const Placing> placings);

  /// The gradient of the solids' share of the density at a point, and that share.
  [[nodiscard]] Record share(const Vec3& point, const WallProfile& profile) const {
    return share(point, profile, [](int, const Record&) {});
  }
  /// Also calls `visit(body, share)` with the part of each body.
  template <class Visit>
  [[nodiscard]] Record share(const Vec3& point, const WallProfile& profile,
                             const Visit& visit) const {
    Record total =
        is_clear(point, point, profile.reach()) ? Record(0) : share_nearby(point, profile);
    for_each_body_within(point, point, profile.reach(), [&](int index, const Obstacle& body) {
      const Record surface = body.distance(point);
      if (surface.w >= profile.reach()) return;
      const WallProfile::Sample sample = profile.at(surface.w);
      const Record own(sample.slope * Vec3(surface), sample.share);
      total += own;
      visit(index, own);
    });
    return total;
  }

  /// Where a particle ends up that sets out from a free place toward `to`. It slides along what it
  /// meets, and keeps `bounce` of its speed into that, reversed.
  [[nodiscard]] Vec3 move(const Vec3& from, const Vec3& to, Vec3& velocity, float bounce,
                          Striker striker = {}) const {
    const Vec3 low = glm::min(from, to);
    const Vec3 high = glm::max(from, to);
    bool is_near = !is_clear(low, high, margin_);
    for_each_body_within(low, high, margin_, [&](int, const Obstacle&) { is_near = true; });
    return is_near ? wrapped(collide(from, to, velocity, bounce, striker), velocity) : to;
  }
  /// Calls `visit(body, distance)` for each that is within reach, and perhaps some others.
  template <class Visit>
  void for_each_body_near(const Vec3& point, float reach, const Visit& visit) const {
    for_each_body_within(point, point, reach, [&](int index, const Obstacle& body) {
      visit(index, body.distance(point).w);
    });
  }
  /// The distance to the nearest wall or fixed obstacle, but at most `reach`.
  [[nodiscard]] float clearance(const Vec3& point, float reach) const;
  /// Notes that a body has changed the velocity of a particle by so much.
  void add_recoil(Striker striker, int body, const Vec3& point, const Vec3& change,
                  float weight) const;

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
  /// Of the walls and the fixed obstacles.
  [[nodiscard]] bool is_clear(const Vec3& low, const Vec3& high, float reach) const {
    const Vec3 room = glm::min(low, tank_ - high);
    if (glm::min(room.x, glm::min(room.y, room.z)) < reach) return false;
    return std::ranges::none_of(
        fixed(), [&](const Obstacle& obstacle) { return obstacle.is_within(low, high, reach); });
  }
  template <class Visit>
  void for_each_body_within(const Vec3& low, const Vec3& high, float reach,
                            const Visit& visit) const {
    const std::span<const Obstacle> all = bodies();
    if (all.empty()) return;
    for (const int first : SetBits(slabs_.find(low - reach, high + reach))) {
      for (int index = first; index < std::ssize(all); index += 64) {
        if (all[index].is_within(low, high, reach)) visit(index, all[index]);
      }
    }
  }

  [[nodiscard]] Record share_nearby(const Vec3& point, const WallProfile& profile) const;
  [[nodiscard]] Vec3 collide(const Vec3& from, Vec3 to, Vec3& velocity, float bounce,
                             Striker striker) const;
  [[nodiscard]] Vec3 wrapped(Vec3 point, Vec3& velocity) const;
  [[nodiscard]] int first_walled_axis() const { return is_periodic_ ? 1 : 0; }

  Vec3 tank_;
  bool is_periodic_;
  std::vector<Obstacle> obstacles_;
  std::vector<Obstacle> felt_;  ///< The fixed ones, as they add to the density.
  std::size_t fixed_count_;
  Slabs slabs_;  ///< Of the bodies.
  float spacing_;
  float margin_;  ///< How near a surface a move may end.
};

}  // namespace alluvium::fluid
