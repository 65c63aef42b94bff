#include "solvers/mpm/gpu/packed_tuning.hpp"

namespace alluvium::fluid_gpu {

std::string tuning_prelude() {
  namespace mpm = fluid::mpm;
  using gpu::constant;
  return constant("MASS_UNIT", mpm::mass_unit) + constant("LEAST_MASS", mpm::least_mass) +
         constant("SURFACE_HEAD", mpm::surface_head) + constant("MOST_EXCESS", mpm::most_excess) +
         constant("LEAST_ROOM", mpm::least_room) + constant("CONTACT_REACH", mpm::contact_reach) +
         constant("SOLID_REACH", mpm::solid_reach) + constant("LOCKING", mpm::locking) +
         constant("SETTLED", mpm::settled) + constant("SMOOTHED", mpm::smoothed) +
         constant("FACE_WETTING", mpm::face_wetting) + constant("DENSE", mpm::dense) +
         constant("FIRM", mpm::firm) + constant("THIN", mpm::thin) +
         constant("WATER_HUSH", mpm::water_hush) + constant("COMPANY", mpm::company) +
         constant("FINEST_LIFTED", mpm::finest_lifted) +
         constant("MOST_SQUEEZE", mpm::most_squeeze) + constant("BED_FRICTION", mpm::bed_friction) +
         constant("SHIELDS_THRESHOLD", mpm::shields_threshold) + Tuning::wgsl() + Peaks::wgsl();
}

Tuning packed(const fluid::mpm::Tuning& tuning, unsigned used_substances) {
  const std::array<float, 6>& friction = tuning.side_friction;
  Tuning result{.first = tuning.lattice.first,
                .per_speed = tuning.per_speed,
                .last = tuning.lattice.last,
                .bulk = tuning.bulk,
                .cell = tuning.lattice.cell,
                .shear = tuning.shear,
                .per_cell = tuning.lattice.per_cell,
                .bulk_viscosity = tuning.bulk_viscosity,
                .near_friction = {friction[0], friction[2], friction[4]},
                .loosening = tuning.loosening,
                .far_friction = {friction[1], friction[3], friction[5]},
                .stillness = tuning.stillness,
                .cell_fall = tuning.cell_fall,
                .tremor = tuning.tremor,
                .lowest = tuning.lowest,
                .hush = tuning.hush,
                .obstacle_friction = tuning.obstacle_friction,
                .plain_pores = tuning.plain_pores,
                .density_unit = tuning.density_unit,
                .share_unit = tuning.share_unit,
                .least_size = tuning.least_size,
                .water_density = tuning.water_density,
                .water_to_pressure = tuning.water_to_pressure,
                .viscosity = tuning.viscosity,
                .laminar = tuning.laminar,
                .stiffness = tuning.stiffness,
                .damping = tuning.damping,
                .cell_head = tuning.cell_head,
                .shifting = tuning.shifting,
                .erosion = tuning.erosion};
  for (const std::size_t k : SetBits(used_substances)) {
    const fluid::mpm::Rule& rule = tuning.rules[k];
    result.rules[4 * k] = {rule.mass, rule.friction, rule.cohesion, rule.damp_cohesion};
    result.rules[(4 * k) + 1] = {rule.moisture, rule.crush, rule.most_packing, rule.inertia};
    result.rules[(4 * k) + 2] = {rule.to_pressure, rule.is_grain, rule.is_fixed, 0};
    result.rules[(4 * k) + 3] = rule.pores;
    result.channels |= rule.is_grain ? (tuning.is_plain ? 0b001 : 0b101) : 0b010;
  }
  return result;
}

}  // namespace alluvium::fluid_gpu
