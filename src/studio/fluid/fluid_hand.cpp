// The part of `FluidSandbox` that follows the pointer.

#include "studio/fluid/fluid_sandbox.hpp"

namespace alluvium::studio {

using fluid::Point;

std::optional<double> FluidSandbox::distance_to_water(const Ray& in_tank,
                                                      unsigned substances) const {
  std::optional<double> nearest;
  const fluid::Particles& particles = world_->raw_particles();
  for (int i = 0; i < particles.size(); ++i) {
    if ((substances >> particles.substance[i] & 1) == 0) continue;
    const Point offset = Point(particles.position[i]) - in_tank.origin;
    const double along = glm::dot(offset, in_tank.direction);
    if (along > 0 && along < nearest.value_or(along + 1) &&
        glm::distance(offset, along * in_tank.direction) < scene_.spacing)
      nearest = along;
  }
  return nearest;
}

/// Or to the wall by which the ray leaves the tank.
double FluidSandbox::distance_to_solid(const Ray& in_tank) const {
  const Point& way = in_tank.direction;
  const Point walls = glm::step(0.0, way) * world_->tank().size();
  const Point safe = glm::mix(way, Point(1e-12), glm::equal(way, Point(0)));
  double nearest = std::max(fluid::smallest((walls - in_tank.origin) / safe), 0.0);
  for (const Thing& thing : things_of(scene_, world_->solids().bodies())) {
    if (thing.is_solid())
      nearest = std::min(nearest, thing.placement.hit_by(in_tank).value_or(nearest));
  }
  return nearest;
}

void FluidSandbox::execute(const MoveHand& move) {
  const fluid::Tank& tank = world_->tank();
  const Ray ray = in_tank(move.ray, tank);
  if (!status_.hand && !grip_) {
    std::vector<Thing> solids = things_of(scene_, world_->solids().bodies());
    std::erase_if(solids, [](const Thing& thing) { return !thing.is_free; });
    if (const Thing* body = move.pulls ? pick(solids, ray) : nullptr) {
      hand_distance_ = body->placement.hit_by(ray).value_or(0);
      const Point& centre = world_->bodies().states()[body->id.index].pose.place;
      grip_ = {body->id.index, centre - (ray.origin + (hand_distance_ * ray.direction))};
    } else {
      // A little under the surface; with no water on the ray, where that passes the tank's centre.
      const std::optional<double> water = distance_to_water(ray);
      hand_distance_ = water ? *water + (2 * scene_.spacing)
                             : std::max(glm::dot(tank.centre() - ray.origin, ray.direction), 0.0);
    }
  }
  const Point point = ray.origin + (hand_distance_ * ray.direction);
  if (grip_) {
    world_->hold_body(
        fluid::Hold{grip_->body, glm::clamp(point + grip_->place, Point(0), tank.size())});
    return;
  }
  const fluid::Pointer hand{
      tank.to_world(glm::clamp(point, Point(0), tank.size())),
      std::max(status_.controls.hand_radius * glm::length(scene_.tank.size) / 2, scene_.spacing),
      (move.pulls ? 1 : -1) * status_.controls.hand_strength * fluid::standard_gravity};
  world_->set_pointer(hand);
  status_.hand = hand;
}

void FluidSandbox::begin_stroke() {
  if (std::exchange(is_in_stroke_, true)) return;
  keep(now());
  status_.touched.reset();
  ++status_.edits;
}

void FluidSandbox::execute(const WorkGrains& work) {
  const Ray ray = in_tank(work.ray, world_->tank());
  const std::optional<double> far =
      distance_to_water(ray, fluid::grain_substances(world_->scene().substances));
  status_.hand.reset();
  if (far) {
    begin_stroke();
    status_.hand = {world_->tank().to_world(ray.origin + (*far * ray.direction)),
                    std::max(status_.controls.hand_radius * glm::length(scene_.tank.size) / 8,
                             1.5 * scene_.spacing),
                    0, work.work};
  }
  world_->set_pointer(status_.hand);
}

/// The tap is on the upright plane through the tank's centre that faces the eye.
void FluidSandbox::execute(const Pour& pour) {
  begin_stroke();
  const fluid::Tank& tank = world_->tank();
  const Point facing = Point(1, 0.2, 1) * (tank.centre() - pour.ray.origin);
  const double far = glm::dot(tank.centre() - pour.ray.origin, facing) /
                     std::max(glm::dot(pour.ray.direction, facing), 1e-9);
  const Point half = tank.centre();
  const double radius =
      std::clamp(status_.controls.hand_radius * glm::length(scene_.tank.size) / 12, scene_.spacing,
                 1000 * scene_.spacing);
  const Point margin = glm::min(Point(radius, scene_.spacing, radius), half);
  const double speed = 0.4 * std::sqrt(fluid::standard_gravity * tank.size().y);
  world_->set_tap(
      fluid::Tap{glm::clamp(tank.from_world(pour.ray.origin + (far * pour.ray.direction)), margin,
                            tank.size() - margin),
                 radius, glm::conjugate(tank.orientation()) * Point(0, -speed, 0),
                 pour.stuff ? std::optional(NewThing::substance_of(*pour.stuff, scene_.spacing))
                            : std::nullopt});
  scene_.substances = world_->scene().substances;
}

void FluidSandbox::execute(const LiftHand& /*lift*/) {
  status_.hand.reset();
  grip_.reset();
  is_in_stroke_ = false;
  world_->set_pointer(std::nullopt);
  world_->set_tap(std::nullopt);
  world_->hold_body(std::nullopt);
}

}  // namespace alluvium::studio
