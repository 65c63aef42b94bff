#include "fluid/fill.hpp"

#include "core/random.hpp"
#include "core/text.hpp"

namespace alluvium::fluid {
namespace {

/// In spacings. A centre that is on a face but for rounding then counts as exactly on it.
constexpr double nudge = 1e-6;

struct LeftOut {
  std::int64_t in_solids = 0;
  std::int64_t in_liquid = 0;
};

bool overlap(const Box& a, const Box& b) {
  return glm::all(glm::lessThanEqual(glm::max(a.corner, b.corner),
                                     glm::min(a.corner + a.size, b.corner + b.size)));
}

/// Whether more than half a spacing of the shape is beyond the walls.
bool reaches_outside(const Shape& shape, const Scene& scene) {
  const Box whole = bounds(shape);
  if (largest(whole.size - clipped(whole, scene.tank.size).size) <= scene.spacing / 2) return false;
  if (!std::holds_alternative<Field>(shape)) return true;
  // Its lattice is larger than it is.
  const DistanceField& field = *std::get<Field>(shape);
  for (int z = 0; z < field.dimensions.z; ++z) {
    for (int y = 0; y < field.dimensions.y; ++y) {
      for (int x = 0; x < field.dimensions.x; ++x) {
        const Point node = field.origin + (field.pitch * Point(x, y, z));
        if (field.distances[field.index(x, y, z)] < 0 &&
            smallest(glm::min(node, scene.tank.size - node)) < -scene.spacing / 2)
          return true;
      }
    }
  }
  return false;
}

LeftOut fill_one(const Scene& scene, const Liquid& liquid, Particles& particles) {
  const Box box = clipped(bounds(liquid.shape), scene.tank.size);
  std::vector<Shape> solids;
  std::vector<Shape> earlier;
  for (const Shape& shape : scene.obstacles) {
    if (overlap(bounds(shape), box)) solids.push_back(shape);
  }
  for (const Liquid* other = scene.liquids.data(); other != &liquid; ++other) {
    if (overlap(bounds(other->shape), box)) earlier.push_back(other->shape);
  }

  const glm::ivec3 first = glm::ceil((box.corner / scene.spacing) - 0.5 - nudge);
  const glm::ivec3 end = glm::ceil(((box.corner + box.size) / scene.spacing) - 0.5 - nudge);
  LeftOut left_out;
  for (int z = first.z; z < end.z; ++z) {
    for (int y = first.y; y < end.y; ++y) {
      for (int x = first.x; x < end.x; ++x) {
        const Point centre = (Point(x, y, z) + 0.5) * scene.spacing;
        const auto holds = [&](const Shape& shape) {
          return contains(shape, centre + (nudge * scene.spacing));
        };
        if (!holds(liquid.shape)) continue;
        if (std::ranges::any_of(solids, holds)) {
          ++left_out.in_solids;
        } else if (std::ranges::any_of(earlier, holds)) {
          ++left_out.in_liquid;
        } else {
          particles.add(centre, liquid.velocity, particles.size());
        }
      }
    }
  }
  return left_out;
}

}  // namespace

Particles fill(const Scene& scene, std::vector<std::string>& warnings) {
  Particles particles;
  int number = 0;
  for (const Liquid& liquid : scene.liquids) {
    ++number;
    const auto warn = [&](const auto&... parts) {
      warnings.push_back(
          concat(liquid.place.empty() ? concat("liquid ", number) : liquid.place, ": ", parts...));
    };
    const int before = particles.size();
    const LeftOut left_out = fill_one(scene, liquid, particles);
    if (reaches_outside(liquid.shape, scene)) {
      warn("this liquid reaches outside the tank; that part is left out");
    } else if (particles.size() == before && left_out.in_solids + left_out.in_liquid == 0) {
      warn("this liquid holds no particle at a spacing of ", scene.spacing);
    }
    if (left_out.in_solids > 0)
      warn(left_out.in_solids,
           " particles of this liquid are inside an obstacle, and are left out");
    if (left_out.in_liquid > 0)
      warn(left_out.in_liquid,
           " particles of this liquid overlap earlier liquid, and are left out");
  }
  return particles;
}

void unsettle(Particles& particles, const Solids& solids, const Scene& scene) {
  const Dice dice(scene.seed);
  const double most = 0.01 * scene.spacing;
  for (int i = 0; i < particles.size(); ++i) {
    const Vec3 from(particles.position[i]);
    Vec3 to = from;
    for (int axis = 0; axis < 3; ++axis) {
      const auto roll = static_cast<std::int64_t>(dice.at(static_cast<int>(particles.id[i]), axis));
      to[axis] += static_cast<float>(most * 0x1p-63 * static_cast<double>(roll));
    }
    Vec3 unused(0);
    particles.position[i] = {solids.move(from, to, unused, 0), 0};
  }
}

}  // namespace alluvium::fluid
