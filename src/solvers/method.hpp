#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "solvers/solver.hpp"
#include "tank/scene/snapshot.hpp"

namespace alluvium::fluid {

/// All that the rest of Alluvium knows of one way to solve a liquid: a row of the registry. What it
/// gives holds on any back end.
struct Method {
  std::string_view name;
  /// Beside those that all methods have.
  std::span<const SettingDescription> settings;
  /// What a save keeps of each particle, beside its position, velocity and id.
  std::span<const Particles::Channel> channels;

  /// An upper bound.
  double (*bytes_per_particle)(const Settings&);
  /// How many particles the cube of a spacing holds at rest.
  double (*packing)(const Settings&);
  /// `wall_speed` is that of whatever moves the liquid faster than it is going.
  double (*longest_step)(const Contents&, const BodyForces&, double wall_speed);
  /// Throws if the liquid has run away.
  void (*check_health)(const Contents&, const BodyForces&);
  std::unique_ptr<Solver> (*make_on_cpu)(Contents&, const Kernels&, ThreadPool&);

  // Either may be null. They throw if the liquid cannot be kept as the settings ask.
  void (*before_first_step)(Solver&, Contents&, const BodyForces&, double dt, Effort&) = nullptr;
  void (*after_step)(Solver&, Contents&, double dt, Effort&) = nullptr;

  /// It solves on a grid: it takes grains, its particles have `matter`, and their order means
  /// nothing.
  bool has_grid = false;
};

}  // namespace alluvium::fluid
