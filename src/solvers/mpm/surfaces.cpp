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

/// Whether it is clear of the tank's walls. A face that lies against one makes no corner.
bool is_well_in(const Vec3& tank, const Vec3& point, float cell) {
  return smallest(glm::min(point, tank - point)) > 0.2F * cell;
}

/// How far under a surface a ray from it comes out on the other side, or nothing if that is far.
std::optional<float> thickness(const Vec3& on_surface, const Vec3& normal, const Vec3& way,
                               std::span<const Obstacle* const> near, float cell) {
  float far = 0.1F * cell;
  for (int tries = 0; tries < 8 && far < (thin + 1) * cell; ++tries) {
    const Record plane = nearest_to(on_surface + (far * way), near, thin * cell).plane;
    if (plane.w > 0) {
      if (glm::dot(Vec3(plane), normal) > -0.5F) break;
      return std::max(-(far * glm::dot(way, normal)) - plane.w, 0.0F);
    }
    far += std::max(-plane.w, 0.45F * cell);
  }
  return std::nullopt;
}

/// Four ways along a surface.
std::array<Vec3, 4> tangents_of(const Vec3& normal) {
  const Vec3 first =
      glm::normalize(glm::cross(normal, std::abs(normal.y) < 0.7F ? Vec3(0, 1, 0) : Vec3(0, 0, 1)));
  const Vec3 second = glm::cross(normal, first);
  return {first, -first, second, -second};
}

/// Whether another surface stands on this one, near a point of it.
bool is_cornered(const Vec3& on_surface, const Vec3& normal, std::span<const Obstacle* const> near,
                 const Vec3& tank, float cell) {
  return std::ranges::any_of(tangents_of(normal), [&](const Vec3& way) {
    const Vec3 probe = on_surface + (0.6F * cell * (normal + way));
    const Record plane = nearest_to(probe, near, cell).plane;
    return plane.w < 0.3F * cell && glm::dot(Vec3(plane), normal) < 0.8F &&
           is_well_in(tank, probe - (plane.w * Vec3(plane)), cell);
  });
}

/// Finds its `back`, and whether it is `cornered`.
void look_around(Surface& surface, const Vec3& on_surface, const Obstacle& solid,
                 std::span<const Obstacle* const> near, const Vec3& tank, float cell) {
  const Vec3& normal = surface.normal;
  const bool is_convex = !solid.field && std::ranges::none_of(near, [&](const Obstacle* other) {
    return other != &solid && other->is_within(on_surface, on_surface, company * cell) &&
           other->distance(on_surface).w <= company * cell;
  });
  if (is_convex && (solid.radius > 0 || 2 * smallest(solid.half) > thin * cell)) return;
  std::optional<float> through = thickness(on_surface, normal, -normal, near, cell);
  if (!is_convex && surface.distance < contact_reach &&
      is_cornered(on_surface, normal, near, tank, cell))
    surface.cornered |= 1;
  if (through && !is_convex &&
      is_cornered(on_surface - (*through * normal), -normal, near, tank, cell))
    surface.cornered |= 2;
  // Under the wall of a cup, its inside is only to be seen aslant.
  for (const Vec3& way : tangents_of(normal)) {
    if (through || is_convex || surface.distance > 1.5F) break;
    through = thickness(on_surface, normal, (0.8F * way) - (0.6F * normal), near, cell);
    if (through) surface.cornered |= 2;
  }
  if (through) surface.back = surface.distance + (*through / cell);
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
  look_around(surface, foot(0), *nearest.solid, near, solids.tank(), cell);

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
