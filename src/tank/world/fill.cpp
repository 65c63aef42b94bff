#include "tank/world/fill.hpp"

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

/// The lattice's sites in a box: the first, and the one after the last.
std::pair<glm::ivec3, glm::ivec3> sites_in(const Box& box, double spacing) {
  return {glm::ceil((box.corner / spacing) - 0.5 - nudge),
          glm::ceil(((box.corner + box.size) / spacing) - 0.5 - nudge)};
}

/// As many sites as the porosity says, spread evenly by the steps of Roberts's sequence.
bool is_pore(const Point& site, const Substance& bed) {
  const Point steps(0.8191725133961645, 0.6710436067037893, 0.5497004779019703);
  return bed.grains && glm::fract(glm::dot(site, steps) + 0.5) < bed.grains->porosity;
}

/// Grains keep the shape that they are given, so the lattice would show as terraces. The outer ones
/// are put half a spacing under the surface.
Point evened(const Point& centre, const Obstacle& heap, std::span<const Obstacle> around,
             const Scene& scene) {
  const Record plane = heap.distance(centre);
  const auto reach = static_cast<float>(scene.spacing);
  const auto is_near = [&](const Obstacle& solid) {
    return solid.is_within(centre, centre, reach) && solid.distance(centre).w < 0.6F * reach;
  };
  if (plane.w < -reach || std::ranges::any_of(around, is_near)) return centre;
  const double edge = std::min(scene.spacing, smallest(scene.tank.size)) / 2;
  return glm::clamp(centre - ((plane.w + (scene.spacing / 2)) * Point(plane)), Point(edge),
                    scene.tank.size - edge);
}

/// Anything is expected to lie against it, and so to be cut off by it.
bool is_terrain(const Shape& shape) {
  const auto* field = std::get_if<Field>(&shape);
  return field != nullptr && (*field)->recipe.heights.width > 0;
}

LeftOut fill_one(const Scene& scene, const Liquid& liquid, std::span<const Obstacle> bodies,
                 Particles& particles) {
  const Box box = clipped(bounds(liquid.shape), scene.tank.size);
  std::vector<Shape> solids;
  std::vector<Shape> earlier;
  std::vector<const Liquid*> beds;
  for (const Shape& shape : scene.obstacles) {
    if (overlap(bounds(shape), box)) solids.push_back(shape);
  }
  const auto is_grain = [&](const Liquid& any) {
    return scene.substances[any.substance].grains.has_value();
  };
  for (const Liquid& other : scene.liquids) {
    if (!overlap(bounds(other.shape), box)) continue;
    if (is_grain(other) == is_grain(liquid) && &other < &liquid) earlier.push_back(other.shape);
    if (is_grain(other) && !is_grain(liquid)) beds.push_back(&other);
  }

  const auto [first, end] = sites_in(box, scene.spacing);
  const Substance& own = scene.substances[liquid.substance];
  const bool is_evened = is_grain(liquid) && !std::holds_alternative<Box>(liquid.shape);
  const Obstacle heap = Obstacle::of(liquid.shape);
  std::vector<Obstacle> around(bodies.begin(), bodies.end());
  std::ranges::transform(solids, std::back_inserter(around), Obstacle::of);
  LeftOut left_out;
  for (int z = first.z; z < end.z; ++z) {
    for (int y = first.y; y < end.y; ++y) {
      for (int x = first.x; x < end.x; ++x) {
        const Point centre = (Point(x, y, z) + 0.5) * scene.spacing;
        const auto holds = [&](const Shape& shape) {
          return contains(shape, centre + (nudge * scene.spacing));
        };
        const auto displaces = [&](const Obstacle& body) {
          return body.is_within(centre, centre, 0) && body.distance(centre).w < 0;
        };
        if (!holds(liquid.shape) || std::ranges::any_of(bodies, displaces)) continue;
        if (const auto solid = std::ranges::find_if(solids, holds); solid != solids.end()) {
          left_out.in_solids += is_terrain(*solid) ? 0 : 1;
        } else if (std::ranges::any_of(earlier, holds)) {
          ++left_out.in_liquid;
        } else if (const auto bed = std::ranges::find_if(beds, holds, &Liquid::shape);
                   bed == beds.end() || is_pore({x, y, z}, scene.substances[(*bed)->substance])) {
          particles.add(is_evened ? evened(centre, heap, around, scene) : centre, liquid.velocity,
                        particles.size(), liquid.substance);
          // What `mpm` shows of it, until its first step.
          particles.warm_start.back() =
              bed != beds.end() ? 1 : static_cast<float>(own.grains ? own.grains->moisture : 0);
        }
      }
    }
  }
  return left_out;
}

}  // namespace

Particles fill(const Scene& scene, std::span<const Obstacle> bodies,
               std::vector<std::string>& warnings) {
  Particles particles;
  int number = 0;
  for (const Liquid& liquid : scene.liquids) {
    ++number;
    const auto warn = [&](const std::string& text) {
      warnings.push_back(fmt::format(
          "{}: {}", liquid.place.empty() ? fmt::format("liquid {}", number) : liquid.place, text));
    };
    const bool is_grain = scene.substances[liquid.substance].grains.has_value();
    const char* const what = is_grain ? "body of grains" : "liquid";
    const int before = particles.size();
    const LeftOut left_out = fill_one(scene, liquid, bodies, particles);
    if (reaches_outside(liquid.shape, scene)) {
      warn(fmt::format("this {} reaches outside the tank; that part is left out", what));
    } else if (particles.size() == before && left_out.in_solids + left_out.in_liquid == 0) {
      warn(fmt::format("this {} holds no particle at a spacing of {:g}", what, scene.spacing));
    }
    if (left_out.in_solids > 0)
      warn(fmt::format("{} particles of this {} are inside an obstacle, and are left out",
                       left_out.in_solids, what));
    // One heap often stands in another.
    if (left_out.in_liquid > 0 && !is_grain)
      warn(fmt::format("{} particles of this liquid overlap earlier liquid, and are left out",
                       left_out.in_liquid));
  }
  return particles;
}

void fit_between_walls(Particles& particles, const Solids& solids, const Scene& scene,
                       const Vec3& gravity) {
  const Point pull = glm::abs(Point(gravity));
  const int up = pull.y == largest(pull) ? 1 : (pull.x > pull.z ? 0 : 2);
  const Point& tank = scene.tank.size;
  std::vector<bool> fitted(particles.size());
  for (const Liquid& liquid : scene.liquids) {
    if (!std::holds_alternative<Box>(liquid.shape)) continue;
    const Box box = clipped(bounds(liquid.shape), tank);
    const auto [first, end] = sites_in(box, scene.spacing);
    const Box block{Point(first) * scene.spacing, Point(end - first) * scene.spacing};
    Point scale(1);
    for (int axis = 0; axis < 3; ++axis) {
      if (axis != up && box.size[axis] > tank[axis] - (nudge * scene.spacing))
        scale[axis] = tank[axis] / block.size[axis];
    }
    scale[up] = 1 / volume_of(scale);
    Point foot = block.corner;
    if (gravity[up] > 0) foot[up] += block.size[up];
    const double headroom = gravity[up] > 0 ? foot[up] : tank[up] - foot[up];
    if (largest(glm::abs(scale - 1.0)) < 1e-4 || scale[up] * block.size[up] > headroom) continue;
    for (int i = 0; i < particles.size(); ++i) {
      const Point from(particles.position[i]);
      if (fitted[i] || !contains(block, from)) continue;
      fitted[i] = true;
      Vec3 unused(0);
      particles.position[i] = {solids.move(from, foot + (scale * (from - foot)), unused, 0), 0};
    }
  }
}

std::vector<std::string> lattice_warnings(const Scene& scene) {
  std::vector<std::string> warnings;
  for (const Liquid& liquid : scene.liquids) {
    if (scene.saved || !std::holds_alternative<Box>(liquid.shape)) continue;
    const Box box = clipped(bounds(liquid.shape), scene.tank.size);
    const auto [first, end] = sites_in(box, scene.spacing);
    const double held = volume_of(Point(end - first) * scene.spacing);
    const double share = held > 0 ? held / volume_of(box.size) : 1;
    if (std::abs(share - 1) < 0.03) continue;
    warnings.push_back(
        fmt::format("{}: at a spacing of {:g} this box holds {}% of its volume; make its sides "
                    "multiples of the spacing",
                    liquid.place, scene.spacing, std::lround(100 * share)));
  }
  return warnings;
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
