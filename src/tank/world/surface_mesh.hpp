#pragma once

#include <array>
#include <span>
#include <vector>

#include "tank/world/world.hpp"

namespace alluvium::fluid {

/// Closed and welded: every edge has two triangles.
struct SurfaceMesh {
  std::vector<Vec3> vertices;
  std::vector<Vec3> normals;     ///< One for each vertex; outward.
  std::vector<Vec3> velocities;  ///< One for each vertex, if they were asked for.
  std::vector<std::array<std::uint32_t, 3>> triangles;  ///< Anticlockwise from outside.
};

/// The surface of the liquid, where each particle holds `spacing`³ of it. Time and memory follow
/// the number of particles, however far apart they are. Throws if a position is not finite.
[[nodiscard]] SurfaceMesh extract_surface(std::span<const Particle> particles, double spacing,
                                          bool with_velocities = false);

/// Of a world's liquid, or else of its grains. `ago` is as in `World::particles`.
[[nodiscard]] inline SurfaceMesh surface_of(World& world, bool of_grains, double ago = 0,
                                            bool with_velocities = false) {
  std::vector<Particle> particles = world.particles(ago);
  std::erase_if(particles, [&](const Particle& one) { return (one.grains != 0) != of_grains; });
  return extract_surface(particles, world.scene().spacing, with_velocities);
}

}  // namespace alluvium::fluid
