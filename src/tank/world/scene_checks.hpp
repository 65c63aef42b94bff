#pragma once

#include "solvers/registry/registry.hpp"
#include "tank/bodies/bodies.hpp"
#include "tank/scene/scene.hpp"

namespace alluvium::fluid {

/// Throws if a value is out of range, or if the scene is too large for the limits or for `memory`.
/// It allocates nothing for the particles.
void check(const Scene& scene, std::size_t memory);

// Two parts of that, for what is to join the scene.
void check(const Emitter& emitter, const Scene& scene);
void check(const Probe& probe, const Scene& scene);

/// Throws if the liquids would differ too much under these settings.
void check_mixture(const Scene& scene, const Settings& settings);
/// That, and their own numbers, and whether the solver takes them.
void check_substances(const Scene& scene);

/// The volume of the liquids at the start. Overlaps and obstacles are not taken off.
[[nodiscard]] double liquid_volume(const Scene& scene);

/// About the most particles that the scene can come to have.
[[nodiscard]] double most_particles(const Scene& scene);

/// What `check` allows for each particle: more than its solver takes at its default settings.
[[nodiscard]] double bytes_per_particle(const Scene& scene);

/// Throws for a free one that does not fit in the tank, and warns of one that is too small.
void check_bodies(const Scene& scene, const Bodies& bodies, std::vector<std::string>& warnings);

}  // namespace alluvium::fluid
