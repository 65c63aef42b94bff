// What a particle makes of its sums: its density, its row of the pressure matrix, and the forces
// of viscosity and of fluidity.hpp.

#if defined(ALLUVIUM_SURVEY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_SURVEY_INL
#undef ALLUVIUM_SURVEY_INL
#else
#define ALLUVIUM_SURVEY_INL
#endif

#include "solvers/dfsph/spline_sums-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::fluid::HWY_NAMESPACE {

/// From 0 at `low`, smoothly to 1 at `high`.
HWY_INLINE Floats ramp(float low, float high, Floats value) {
  const Floats t = clamped((value - all(low)) * all(1 / (high - low)), all(0), all(1));
  return t * t * (all(3) - (t + t));
}

HWY_INLINE Floats fade(float low, float high, Floats value) {
  return all(1) - ramp(low, high, value);
}

HWY_INLINE Records scaled(const Records& v, Floats by, Floats fourth) {
  return {v.x * by, v.y * by, v.z * by, fourth};
}

/// Returns the compression.
HWY_INLINE Floats survey_group(const dfsph::Surveying& survey, const dfsph::Vicinity& vicinity,
                               const SplineSums& sums, Group group, Group in_block) {
  using namespace dfsph;
  const Fluidity& fluidity = survey.fluidity;
  const Records liquid = read(sums.gradient, in_block);
  const Records laplacian = read(sums.laplacian, in_block);
  const Records misfit = read(sums.misfit, in_block);
  const Records wall = read(vicinity.wall, in_block);
  const auto [mobility, least_mobility, most_mobility, lightness] =
      read(vicinity.mobility, in_block);
  const Floats density = (all(survey.density_unit) * laplacian.w) + wall.w;
  write(density, survey.density, group);

  const Floats unit = all(survey.gradient_unit);
  Records gradient = wall;
  add_scaled(gradient, liquid, unit);
  write({gradient.x, gradient.y, gradient.z, all(0)}, survey.gradient, group);
  write(hn::Max((mobility * length_squared(gradient)) + (most_mobility * (unit * unit * liquid.w)) +
                    lightness,
                mobility * all(0.01F / (survey.spacing * survey.spacing))),
        survey.diagonal, group);

  Records cage = gradient;
  add_scaled(cage, liquid, unit);
  const Records disorder = scaled(cage, all(survey.spacing), all(0));
  const Floats warm = read(survey.points, group).w;
  Records whole = misfit;
  add_scaled(whole, cage, warm);
  // No plane fits the kink in the pressure between two liquids.
  const Floats deep =
      hn::IfThenZeroElse(hn::Lt(least_mobility, most_mobility),
                         all(fluidity.share) * ramp(surface_density, inner_density, density));
  const Floats inside =
      deep * fade(corner_start, corner_end, wall.w) *
      fade(most_disorder, 2 * most_disorder, hn::Sqrt(length_squared(disorder))) *
      fade(fluidity.trusted, 2 * fluidity.trusted, hn::Sqrt(length_squared(whole)));
  const Floats motion = hn::Min(
      hn::Sqrt(length_squared(read(survey.velocity, group))) * all(1 / fluidity.resting), all(1));
  const Records mend =
      scaled(whole, (all(resting_share) + (all(replaced_share - resting_share) * motion)) * inside,
             warm + (all(pressure_smoothing) * inside * misfit.w));
  write(mend, survey.mend, group);
  write(scaled(disorder, all(-drift_rate) * motion * inside * hn::Sqrt(hn::Abs(warm + misfit.w)),
               inside),
        survey.drift, group);

  Records drag = scaled(mend, mobility, wall.w);
  add_scaled(drag, laplacian, (mobility * all(survey.viscosity)) + (deep * all(survey.calming)));
  write(drag, survey.drag, group);
  return positive_part(density - all(1));
}

HWY_FLATTEN inline float survey_block(const dfsph::Surveying& survey,
                                      const dfsph::Vicinity& vicinity, Block block,
                                      PairLists& lists) {
  grow_to(lists.gradients, (lists.rows() + PairLists::spare_rows) * PairLists::gradients_a_row);
  SplineSums sums;
  for (int offset = 0; offset < block.size(); offset += lanes) {
    for (const auto& records : {survey.mend, survey.drift, survey.drag, survey.gradient})
      fetch_ahead(records.data(), group_at(block.first + offset, block.end));
    sum_slice(survey, slice_at(offset, block, lists), lists, sums);
  }
  BlockSum excess;
  for (int offset = 0; offset < block.size(); offset += lanes) {
    const Group group = group_at(block.first + offset, block.end);
    excess.add(survey_group(survey, vicinity, sums, group, {offset, group.count}), group);
  }
  return excess.total();
}

}  // namespace alluvium::fluid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
