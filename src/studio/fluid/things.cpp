#include "studio/fluid/things.hpp"

#include "core/text.hpp"

namespace alluvium::studio {
namespace {

using fluid::Point;
using List = ThingId::List;

Thing thing_with_shape(ThingId id, std::string name, const fluid::Shape& shape) {
  const fluid::Box box = fluid::own_bounds(shape);
  const auto* field = std::get_if<fluid::Field>(&shape);
  return {.id = id,
          .name = std::move(name),
          .placement = {box.corner + (box.size / 2.0), box.size},
          .is_even = field != nullptr ? !(*field)->recipe.is_form()
                                      : std::holds_alternative<fluid::Sphere>(shape)};
}

Thing thing_for_emitter(int index, const fluid::Emitter& emitter, double spacing) {
  const glm::dvec2 mouth = emitter.is_round() ? glm::dvec2(2 * emitter.radius) : emitter.size;
  const Point ahead = glm::normalize(emitter.velocity);
  const Point across = fluid::across_jet(ahead);
  const glm::dquat turn = glm::quat_cast(glm::dmat3(across, -ahead, glm::cross(ahead, across)));
  return {{List::emitters, index},
          "Emitter",
          {emitter.position, {mouth.x, 2 * spacing, mouth.y}, turn, glm::length(emitter.velocity)}};
}

/// None for one that has no place of its own.
std::optional<Placement> placement_of(const fluid::Probe& probe, const fluid::Scene& scene) {
  using enum fluid::Probe::Kind;
  const Point small(2 * scene.spacing);
  const double top = scene.tank.size.y;
  if (probe.kind == pressure || probe.kind == velocity) return Placement{probe.position, small};
  if (probe.kind == flow) return Placement{probe.position + (probe.size / 2.0), probe.size};
  if (probe.kind != height) return std::nullopt;
  return Placement{{probe.position.x, top / 2, probe.position.z},
                   {scene.spacing, top, scene.spacing}};
}

}  // namespace

std::optional<double> Placement::hit_by(const Ray& ray) const {
  const Point start = glm::conjugate(turn) * (ray.origin - centre);
  const Point way = glm::conjugate(turn) * ray.direction;
  const Point slowness = 1.0 / glm::mix(way, Point(1e-12), glm::equal(way, Point(0)));
  const Point spread = size / 2.0 * glm::abs(slowness);
  const double enters = fluid::largest((-start * slowness) - spread);
  if (enters <= 0 || enters > fluid::smallest((-start * slowness) + spread)) return std::nullopt;
  return enters;
}

std::vector<Thing> things_of(const fluid::Scene& scene, std::span<const fluid::Obstacle> bodies) {
  std::vector<Thing> things;
  things.reserve(scene.liquids.size() + scene.obstacles.size() + scene.bodies.size());
  for (int k = 0; k < std::ssize(scene.liquids); ++k)
    things.push_back(
        thing_with_shape({List::liquids, k},
                         scene.substances[scene.liquids[k].substance].grains ? "Grains" : "Liquid",
                         scene.liquids[k].shape));
  for (int k = 0; k < std::ssize(scene.obstacles); ++k)
    things.push_back(thing_with_shape({List::obstacles, k}, "Obstacle", scene.obstacles[k]));
  for (int k = 0; k < std::ssize(scene.drains); ++k)
    things.push_back(thing_with_shape({List::drains, k}, "Drain", scene.drains[k]));
  for (int k = 0; k < std::ssize(scene.bodies); ++k) {
    const fluid::BodyDef& body = scene.bodies[k];
    Thing& thing = things.emplace_back(
        thing_with_shape({List::bodies, k}, body.density ? "Body" : "Obstacle", body.shape));
    thing.is_free = body.density.has_value();
    thing.placement.turn = fluid::from_degrees(body.rotation);
    thing.placement.amount = body.density.value_or(0);
    if (!thing.is_free || k >= std::ssize(bodies)) continue;
    thing.placement.centre = bodies[k].now.place;
    thing.placement.turn = glm::normalize(glm::quat_cast(glm::dmat3(bodies[k].now.turn)));
  }
  for (int k = 0; k < std::ssize(scene.emitters); ++k)
    things.push_back(thing_for_emitter(k, scene.emitters[k], scene.spacing));
  for (int k = 0; k < std::ssize(scene.probes); ++k) {
    if (const auto placement = placement_of(scene.probes[k], scene))
      things.push_back({{List::probes, k}, "Probe " + scene.probes[k].name, *placement});
  }
  return things;
}

ThingId Seen::find_in(std::span<const Thing> things, std::int64_t edits_now) const {
  ThingId found = id;
  double nearest = std::numeric_limits<double>::max();
  for (const Thing& thing : things) {
    const double far = glm::distance(thing.placement.centre, placement.centre);
    if (edits.value_or(edits_now) == edits_now || thing.id.list != id.list || far >= nearest ||
        glm::distance(thing.placement.size, placement.size) > 1e-9 * fluid::largest(placement.size))
      continue;
    found = thing.id;
    nearest = far;
  }
  return found;
}

const Thing* pick(std::span<const Thing> things, const Ray& ray) {
  const Thing* found = nullptr;
  std::pair<bool, double> best;
  for (const Thing& thing : things) {
    const std::optional<double> far = thing.placement.hit_by(ray);
    const std::pair rank(thing.id.list == List::liquids, far.value_or(0));
    if (!far || (found != nullptr && rank >= best)) continue;
    found = &thing;
    best = rank;
  }
  return found;
}

Ray in_tank(const Ray& ray, const fluid::Tank& tank) {
  return {tank.from_world(ray.origin), glm::conjugate(tank.orientation()) * ray.direction};
}

}  // namespace alluvium::studio
