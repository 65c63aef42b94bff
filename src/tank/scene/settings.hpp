#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tank/geometry/checks.hpp"

namespace alluvium::fluid {

/// Each has a row in solvers/registry.
enum class SolverKind : std::uint8_t { dfsph, relaxed, mpm };

inline constexpr double standard_gravity = 9.81;

/// What may change while a world runs. `setting_descriptions()` gives units, ranges and meanings.
/// The settings of `relaxed` multiply values that are derived from the scene, so each keeps its
/// meaning at any spacing and in any tank.
struct Settings {
  Point gravity{0, -standard_gravity, 0};  ///< In the world's frame.

  double density = 1000;
  double viscosity = 1e-6;
  double numerical_viscosity = 1;

  double surface_tension = 0;
  double contact_angle = 90;
  double max_compression = 0.0005;
  double max_divergence = 0.001;
  double cfl = 0.4;

  double smoothing_radius = 2;
  double target_density = 1;
  double pressure = 1;
  double near_pressure = 1;
  double damping = 0.4;
  double substeps = 0;

  double stiffness = 1;
  double erosion = 1;
  double floor_friction = 2;
  double side_friction = 0;
  double obstacle_friction = 0.4;

  bool operator==(const Settings&) const = default;
};

struct SettingDescription {
  const char* name;
  const char* unit;
  double min;
  double max;
  double Settings::* field;
  const char* help;
  bool whole = false;
  std::optional<SolverKind> only_for;  ///< The registry fills it in.
};

}  // namespace alluvium::fluid
