#pragma once

#include "solvers/mpm/brick.hpp"

// What water and grains do to each other on a node.

namespace alluvium::fluid::mpm {

/// Ergun's drag, or Stokes's where grains are far apart, solved exactly over the step. `reach` is
/// the share of it that is real.
inline void drag(Load& load, float reach, const Tuning& tuning) {
  const float pores = 1 - std::min(load.solid, 0.85F);
  const float per_water = reach * tuning.dt * load.solid * load.fineness / pores;
  const float viscous =
      per_water * tuning.viscosity * load.fineness * std::max(150 * load.solid / pores, 18.0F);
  const float inertial = per_water * 1.75F;
  // The water's mass over the grains'.
  const float ratio = load.density > 0 ? tuning.water_density * load.water / load.density : 0;
  const Vec3 slip = load.water_velocity - load.grain_velocity;
  const float linear = 1 + ((1 + ratio) * viscous);
  const float kept =
      2 /
      (linear + std::sqrt((linear * linear) + (4 * (1 + ratio) * inertial * glm::length(slip))));
  const Vec3 change = slip * ((1 - kept) / (1 + ratio));
  load.water_velocity -= change;
  load.grain_velocity += ratio * change;
}

/// The grid is far coarser than the layer of a bed that a current moves. So where the Shields
/// stress of a current passes the threshold, the excess lifts grains toward where there are fewer.
[[nodiscard]] inline float lift(const Load& load, float speed_squared, const Tuning& tuning) {
  const float gravity = tuning.cell_head * tuning.lattice.per_cell.y;
  const float buoyed = tuning.water_density * (load.solid - load.fixed) / load.density;
  const float weight = gravity * std::max(1 - buoyed, 0.0F);
  const float excess =
      (bed_friction * speed_squared *
       std::min(load.fineness, tuning.lattice.per_cell.y / finest_lifted) * buoyed) -
      (shields_threshold * weight);
  return tuning.erosion * std::clamp(8 * excess, 0.0F, 4 * weight);
}

}  // namespace alluvium::fluid::mpm
