#include "tank/bodies/body.hpp"

#include <algorithm>
#include <map>
#include <numbers>
#include <tuple>

#include "tank/geometry/checks.hpp"

namespace alluvium::fluid {
namespace {

/// Along the longest side of a box, and of a field.
constexpr double box_balls = 6;
constexpr double field_balls = 12;

glm::dmat3 inertia_at(const Point& arm) {
  return glm::dmat3(glm::dot(arm, arm)) - glm::outerProduct(arm, arm);
}

void measure(const Sphere& sphere, double /*spacing*/, Build& build) {
  const double r = build.radius = build.ball_radius = build.ball_pitch = sphere.radius;
  build.centre = sphere.centre;
  build.area = 4 * std::numbers::pi * r * r;
  build.volume = build.area * r / 3;
  build.inertia = glm::dmat3(0.4 * build.volume * r * r);
  build.balls = {Point(0)};  // It covers next to nothing of what it touches, and so has no patches.
}

void measure(const Box& box, double spacing, Build& build) {
  const Point size = box.size;
  build.centre = box.corner + (size / 2.0);
  build.volume = volume_of(size);
  build.area = 2 * ((size.x * size.y) + (size.y * size.z) + (size.z * size.x));
  for (int axis = 0; axis < 3; ++axis)
    build.inertia[axis][axis] =
        build.volume * (glm::dot(size, size) - (size[axis] * size[axis])) / 12;
  build.radius = glm::length(size) / 2;
  build.ball_radius = std::min(spacing, smallest(size)) / 4;
  build.ball_pitch = largest(size) / box_balls;
  const glm::ivec3 last = glm::ceil((size / build.ball_pitch) - 1e-6) + 0.5;
  const Point inner = size - (2 * build.ball_radius);
  for (int i = 0; i < volume_of(Point(last + 1)); ++i) {
    const glm::ivec3 site{i % (last.x + 1), i / (last.x + 1) % (last.y + 1),
                          i / ((last.x + 1) * (last.y + 1))};
    if (smallest(Point(glm::min(site, last - site))) == 0)
      build.balls.push_back(inner * ((Point(site) / Point(glm::max(last, 1))) - 0.5));
  }
  constexpr int side = 5;
  for (int i = 0; i < 6 * side * side; ++i) {
    const int axis = i % 3;
    const int row = i / 6 % side;
    const int column = i / (6 * side);
    Build::Patch patch{Point(0), Point(0)};
    patch.place[axis] = i % 6 < 3 ? 0.5 : -0.5;
    patch.place[(axis + 1) % 3] = ((row + 0.5) / side) - 0.5;
    patch.place[(axis + 2) % 3] = ((column + 0.5) / side) - 0.5;
    patch.area[axis] = 2 * patch.place[axis] * build.volume / size[axis] / (side * side);
    build.patches.push_back({patch.place * size, patch.area});
  }
}

void measure(const Field& shape, double /*spacing*/, Build& build) {
  const DistanceField& field = *shape;
  const auto for_each_node = [&](const auto& visit) {
    for (int z = 0; z < field.dimensions.z; ++z) {
      for (int y = 0; y < field.dimensions.y; ++y) {
        for (int x = 0; x < field.dimensions.x; ++x) {
          const double pitches = field.distances[field.index(x, y, z)] / field.pitch;
          if (pitches < 1)
            visit(field.pitch * Point(x, y, z), pitches, std::clamp(0.5 - pitches, 0.0, 1.0));
        }
      }
    }
  };
  const double cell = volume_of(Point(field.pitch));
  Point moment(0);
  for_each_node([&](const Point& node, double pitches, double share) {
    build.volume += share * cell;
    build.area += std::max(1 - std::abs(pitches), 0.0) * field.pitch * field.pitch;
    moment += share * cell * node;
  });
  require(build.volume > 0, "a body's mesh has no volume");
  const Point centre = moment / build.volume;
  build.centre = field.origin + centre;
  build.ball_radius = field.pitch / 2;
  build.ball_pitch = largest(field.extent()) / field_balls;

  // In each cell of a coarse lattice, the point of the surface that sticks out the most.
  std::map<std::tuple<int, int, int>, Point> outermost;
  // And by the way that they face, the sums of the surface's weights, places and areas.
  std::map<std::tuple<int, int, int, int>, std::pair<double, Build::Patch>> patches;
  for_each_node([&](const Point& node, double pitches, double share) {
    build.inertia +=
        share * cell * (inertia_at(node - centre) + glm::dmat3(field.pitch * field.pitch / 6));
    if (pitches < -1) return;
    const Point normal(surface_of(field, field.origin + node));
    const glm::ivec3 block = node / (2 * build.ball_pitch);
    const glm::ivec3 way = glm::round(normal) + 1.0;
    auto& [weights, patch] =
        patches[{block.x, block.y, block.z, way.x + (3 * way.y) + (9 * way.z)}];
    const double weight = 1 - std::abs(pitches);
    weights += weight;
    patch.place += weight * (node - centre - (pitches * field.pitch * normal));
    patch.area += weight * field.pitch * field.pitch * normal;
    if (pitches > 0) return;
    const Point ball = node - centre - (((pitches * field.pitch) + build.ball_radius) * normal);
    const glm::ivec3 site = node / build.ball_pitch;
    Point& kept = outermost.try_emplace({site.x, site.y, site.z}, ball).first->second;
    if (glm::dot(ball, ball) > glm::dot(kept, kept)) kept = ball;
  });
  for (const auto& [site, ball] : outermost) {
    build.balls.push_back(ball);
    build.radius = std::max(build.radius, glm::length(ball) + field.pitch);
  }
  build.radius = std::max(build.radius, field.pitch);
  for (const auto& [key, sums] : patches) {
    if (glm::length(sums.second.area) > 0)
      build.patches.push_back({sums.second.place / sums.first, sums.second.area});
  }
}

}  // namespace

Build::Build(const Shape& shape, double spacing) {
  std::visit([&](const auto& own) { measure(own, spacing, *this); }, shape);
}

void check(const BodyDef& body) {
  check_range("a body's size", bounds(body.shape).size, 1e-9, 2 * max_coordinate);
  if (body.density)
    check_range("a body's density", *body.density, min_body_density, max_body_density);
  check_range("a body's rotation", body.rotation, -max_degrees, max_degrees);
  check_range("a body's velocity", body.velocity, -max_speed, max_speed);
  check(body.motion);
}

void check(const BodyState& state) {
  constexpr double largest_force = 1e40;
  check_range("a body's place", state.pose.place, -10 * max_coordinate, 10 * max_coordinate);
  check_range("the length of a body's orientation", glm::length(state.pose.turn), 0.999, 1.001);
  for (const Point& speed : {state.velocity.along, state.velocity.about})
    check_range("a body's speed", speed, -max_coordinate, max_coordinate);
  for (const Point& force :
       {state.load.along, state.load.about, state.support.along, state.support.about,
        Point(state.contact_force), state.seepage.along, state.seepage.about})
    check_range("the force on a body", force, -largest_force, largest_force);
  for (const Grip& grip : state.grips) {
    check_range("the push of a contact", grip.push, 0, largest_force);
    check_range("the friction of a contact", grip.rub, -largest_force, largest_force);
  }
  require(std::ranges::is_sorted(state.grips, {}, &Grip::key),
          "a body's contacts are out of order");
}

}  // namespace alluvium::fluid
