#include "tank/colliders/solids.hpp"

namespace alluvium::fluid {
namespace {

/// The share of a spacing that rounding may put a point beyond a surface.
constexpr float tolerance = 0.005F;

/// The change of a velocity, which is given relative to the surface.
Vec3 rebound(const Vec3& velocity, const Vec3& normal, float bounce) {
  return -((1 + bounce) * std::min(glm::dot(velocity, normal), 0.0F) * normal);
}

}  // namespace

Solids::Solids(const Point& tank, std::span<const Shape> obstacles, double spacing,
               bool is_periodic)
    : tank_(tank),
      is_periodic_(is_periodic),
      fixed_count_(obstacles.size()),
      spacing_(static_cast<float>(spacing)),
      margin_(0.02F * spacing_) {
  for (const Shape& shape : obstacles) obstacles_.push_back(Obstacle::of(shape));
  felt_ = obstacles_;
  for (Obstacle& plate : felt_) {
    if (plate.field || plate.radius > 0) continue;
    const auto thinnest = static_cast<float>(smallest(plate.half));
    const float trim = plate_trim * std::max(spacing_ - (2 * thinnest), 0.0F);
    plate.half = glm::max(plate.half - trim, thinnest);
  }
}

void Solids::place_bodies(std::span<const Placing> placings) {
  for (std::size_t k = 0; k < placings.size(); ++k) obstacles_[fixed_count_ + k].place(placings[k]);
  slabs_.sort(tank_, bodies());
}

void Solids::add_recoil(Striker striker, int body, const Vec3& point, const Vec3& change,
                        float weight) const {
  Recoils& recoils = *striker.recoils;
  recoils.resize(bodies().size());
  recoils[body].impulse += Screw::of(-striker.mass * change, point - bodies()[body].pivot);
  recoils[body].weight += striker.mass * weight;
}

Record Solids::share_nearby(const Vec3& point, const WallProfile& profile) const {
  // Each surface takes its share of what the others have left, which is right for a corner.
  Record total(0);
  const auto add = [&](const Vec3& normal, float distance, float weight) {
    if (distance >= profile.reach()) return;
    const WallProfile::Sample sample = profile.at(distance);
    total = (total * (1 - (weight * sample.share))) +
            (weight * Record((1 - total.w) * sample.slope * normal, sample.share));
  };
  for (int axis = first_walled_axis(); axis < 3; ++axis) {
    add(along(axis, 1), point[axis], 1);
    add(along(axis, -1), tank_[axis] - point[axis], 1);
  }

  // Obstacles that touch or overlap may show one surface twice, so the further of two counts only
  // as far as it faces another way.
  Record nearest(0, 0, 0, profile.reach());
  const Obstacle* owner = nullptr;
  int in_reach = 0;
  for (const Obstacle& obstacle : felt_) {
    if (!obstacle.is_within(point, point, profile.reach())) continue;
    ++in_reach;
    if (const Record surface = obstacle.distance(point); surface.w < nearest.w) {
      nearest = surface;
      owner = &obstacle;
    }
  }
  add(Vec3(nearest), nearest.w, 1);
  if (in_reach < 2) return total;
  for (const Obstacle& obstacle : felt_) {
    if (&obstacle == owner || !obstacle.is_within(point, point, profile.reach())) continue;
    const Record surface = obstacle.distance(point);
    add(Vec3(surface), surface.w, 1 - std::max(glm::dot(Vec3(surface), Vec3(nearest)), 0.0F));
  }
  return total;
}

Vec3 Solids::collide(const Vec3& from, Vec3 to, Vec3& velocity, float bounce,
                     Striker striker) const {
  const auto keep_in_tank = [&] {
    for (int axis = first_walled_axis(); axis < 3; ++axis) {
      const float inside = std::clamp(to[axis], margin_, tank_[axis] - margin_);
      if (inside != to[axis]) velocity += rebound(velocity, along(axis, inside - to[axis]), bounce);
      to[axis] = inside;
    }
  };
  keep_in_tank();
  bool touched = false;
  for (const Obstacle& obstacle : obstacles_) {
    if (!obstacle.is_within(glm::min(from, to), glm::max(from, to), margin_)) continue;
    // A field has hollows, where sliding along one face leads into the next.
    for (int faces = obstacle.field ? 3 : 1; faces > 0; --faces) {
      const Record surface = obstacle.surface_met(from, to);
      if (surface.w >= margin_) break;
      to += (margin_ - surface.w) * Vec3(surface);
      const Vec3 change = rebound(velocity - obstacle.velocity_at(to), Vec3(surface), bounce);
      velocity += change;
      if (striker.recoils != nullptr && obstacle.is_placed)
        add_recoil(striker, static_cast<int>(&obstacle - bodies().data()), to, change, 1 + bounce);
      touched = true;
    }
  }
  if (!touched) return to;
  keep_in_tank();
  if (can_reach(from, to)) return to;
  // Wedged between solids: it stays where it was, unless a wall has moved over that place.
  velocity = Vec3(0);
  if (bodies().empty() ? is_free(from) : is_free(from) && can_reach(from, from)) return from;
  for (const Obstacle& body : bodies()) {
    const Vec3 carried = body.carried(from);
    if (body.is_within(from, from, margin_) && is_free(carried) && can_reach(from, carried))
      return carried;
  }
  return nearest_place(to, [&](const Vec3& place) { return can_reach(place, place); });
}

Vec3 Solids::wrapped(Vec3 point, Vec3& velocity) const {
  if (!is_periodic_ || (point.x >= 0 && point.x <= tank_.x)) return point;
  const Vec3 image = period().image(point, tank_ / 2.0F);
  if (can_reach(image, image)) return image;
  // A solid at the other end shuts this one too.
  velocity.x = 0;
  point.x = std::clamp(point.x, 0.0F, tank_.x);
  return point;
}

float Solids::clearance(const Vec3& point, float reach) const {
  for (int axis = first_walled_axis(); axis < 3; ++axis)
    reach = std::min({reach, point[axis], tank_[axis] - point[axis]});
  for (const Obstacle& obstacle : fixed()) {
    if (obstacle.is_within(point, point, reach))
      reach = std::min(reach, obstacle.distance(point).w);
  }
  return reach;
}

bool Solids::can_reach(const Vec3& from, const Vec3& to) const {
  return std::ranges::none_of(obstacles_, [&](const Obstacle& obstacle) {
    return obstacle.is_within(glm::min(from, to), glm::max(from, to), margin_) &&
           (obstacle.distance(to).w <= 0 ||
            (obstacle.radius == 0 && obstacle.separates(obstacle.carried(from), to)));
  });
}

Vec3 Solids::nearest_place(const Vec3& point, const std::function<bool(const Vec3&)>& fits) const {
  double reach = 0.4 * spacing_;
  while (reach < 2 * glm::length(tank_)) {
    reach *= 1.25;
    for (int way = 0; way < 27; ++way) {
      const Point direction = glm::ivec3(way % 3, way / 3 % 3, way / 9) - 1;
      const Vec3 place =
          glm::clamp(point + Vec3(reach * direction), Vec3(margin_), tank_ - margin_);
      if (fits(place)) return place;
    }
  }
  return point;
}

bool Solids::is_free(const Vec3& point) const {
  const float slack = tolerance * spacing_;
  const Vec3 room = glm::min(point, tank_ - point);
  return glm::all(glm::greaterThanEqual(room, Vec3(-slack))) &&
         std::ranges::none_of(obstacles_, [&](const Obstacle& obstacle) {
           return obstacle.distance(point).w < -slack;
         });
}

std::vector<Obstacle> Solids::thinner_than(float radius) const {
  std::vector<Obstacle> thin;
  for (const Obstacle& obstacle : obstacles_) {
    if (obstacle.field || (obstacle.radius == 0 && 2 * smallest(obstacle.half) < radius))
      thin.push_back(obstacle);
  }
  return thin;
}

double Solids::obstacle_volume() const {
  if (obstacles_.empty()) return 0;
  // Roberts's low-discrepancy sequence: a lattice would miss a thin box, or count it whole.
  constexpr int samples = 16384;
  const Point stride(0.8191725133961645, 0.6710436067037893, 0.5497004779019703);
  int inside = 0;
  for (int i = 1; i <= samples; ++i)
    inside += is_free(Vec3(glm::fract(stride * static_cast<double>(i))) * tank_) ? 0 : 1;
  return volume_of(tank_) * inside / samples;
}

}  // namespace alluvium::fluid
