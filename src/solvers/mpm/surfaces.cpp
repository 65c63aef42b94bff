#include "solvers/mpm/surfaces.hpp"

namespace alluvium::fluid::mpm {
namespace {

struct Nearest {
  Record plane{0, 0, 0, Surface::far};
  const Obstacle* solid = nullptr;
};

Nearest nearest_to(const Vec3& point, std::span<const Obstacle* const> near, float reach) {
  Nearest best;
  for (const Obstacle* solid : near) {
    if (!solid->is_within(point, point, reach)) continue;
    if (const Record plane = solid->distance(point); plane.w < best.plane.w) best = {plane, solid};
  }
  return best;
}

/// The weight of a node that lies beyond a plane, so many cells away.
float beyond(float cells) {
  const float t = std::min(std::abs(cells), 1.5F);
  const float rest = 1.5F - t;
  const float tail = t < 0.5F ? 0.5F - (0.75F * t) + (t * t * t / 3) : rest * rest * rest / 6;
  return cells < 0 ? 1 - tail : tail;
}

bool is_open(const Vec3& point, std::span<const Obstacle* const> near, const Solids& solids) {
  return smallest(glm::min(point, solids.tank() - point)) > 0 &&
         nearest_to(point, near, 0).plane.w > 0;
}

/// A face that lies on a wall or on another solid is none. This finds one that is open.
Nearest open_face(const Vec3& point, std::span<const Obstacle* const> near, const Solids& solids,
                  float cell) {
  for (int half_cells = 1; half_cells <= 4; ++half_cells) {
    for (int side = 5; side >= 0; --side) {
      const Vec3 way = along(side / 2, static_cast<float>(side % 2) - 0.5F) *
                       (0.5F * cell * static_cast<float>(half_cells));
      if (!is_open(point + way, near, solids)) continue;
      Nearest found = nearest_to(point + way, near, cell);
      found.plane.w = std::min(found.plane.w - glm::dot(Vec3(found.plane), way), -0.01F * cell);
      if (found.solid != nullptr) return found;
    }
  }
  return {};
}

/// The distance from a surface to the solid's other side, or nothing if that is far.
std::optional<float> thickness(const Vec3& on_surface, const Vec3& normal, const Obstacle& solid,
                               float cell) {
  if (solid.radius > 0 || (!solid.field && 2 * smallest(solid.half) > thin * cell))
    return std::nullopt;
  float depth = 0.1F * cell;
  for (int tries = 0; tries < 8 && depth < (thin + 1) * cell; ++tries) {
    const Record plane = solid.distance(on_surface - (depth * normal));
    if (plane.w > 0) {
      if (glm::dot(Vec3(plane), normal) > -0.5F) break;
      return std::max(depth - plane.w, 0.0F);
    }
    depth += std::max(-plane.w, 0.45F * cell);
  }
  return std::nullopt;
}

}  // namespace

Surface surface_at(const Vec3& point, std::span<const Obstacle* const> near, const Solids& solids,
                   float cell) {
  Nearest nearest = nearest_to(point, near, solid_reach * cell);
  if (nearest.plane.w >= solid_reach * cell) return {};
  const auto foot = [&](float height) {
    return point + ((height - nearest.plane.w) * Vec3(nearest.plane));
  };
  if (nearest.plane.w < 0 && !is_open(foot(0.05F * cell), near, solids)) {
    if (const Nearest open = open_face(point, near, solids, cell); open.solid != nullptr)
      nearest = open;
  }
  Surface surface{.normal = nearest.plane, .distance = nearest.plane.w / cell};
  if (nearest.solid->is_placed)
    surface.body = static_cast<int>(nearest.solid - solids.bodies().data());
  if (const auto through = thickness(foot(0), surface.normal, *nearest.solid, cell))
    surface.back = surface.distance + (*through / cell);

  surface.share = beyond(surface.distance);
  if (near.size() < 2 || surface.distance < 0) return surface;
  // Another solid counts as far as it faces another way.
  for (const Obstacle* solid : near) {
    if (solid == nearest.solid || !solid->is_within(point, point, 1.5F * cell)) continue;
    const Record plane = solid->distance(point);
    const float facing = glm::dot(Vec3(plane), surface.normal);
    surface.share +=
        beyond(plane.w / cell) * (facing > 0 ? (1 - facing) * (1 - facing) * (1 - surface.share)
                                             : 1 - ((1 + facing) * surface.share));
  }
  surface.share = std::min(surface.share, 1.0F);
  return surface;
}

}  // namespace alluvium::fluid::mpm
