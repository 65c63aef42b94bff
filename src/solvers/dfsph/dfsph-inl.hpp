// The passes of `dfsph`: one survey a step, and two sums for each iteration.

#if defined(ALLUVIUM_DFSPH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_DFSPH_INL
#undef ALLUVIUM_DFSPH_INL
#else
#define ALLUVIUM_DFSPH_INL
#endif

#include "solvers/neighbours/records-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::fluid::HWY_NAMESPACE {

/// Rounds a gradient and stores it. Returns it as it was rounded.
HWY_INLINE Records store_gradient(const Records& offset, Floats factor, std::int16_t* to) {
  const hn::Rebind<std::int16_t, FloatTag> shorts;
  const auto x = hn::DemoteTo(shorts, hn::NearestInt(offset.x * factor));
  const auto y = hn::DemoteTo(shorts, hn::NearestInt(offset.y * factor));
  const auto z = hn::DemoteTo(shorts, hn::NearestInt(offset.z * factor));
  hn::StoreInterleaved3(x, y, z, shorts, to);
  return {hn::Round(offset.x * factor), hn::Round(offset.y * factor), hn::Round(offset.z * factor),
          all(0)};
}

/// The plane that fits a particle's neighbours best, by weighted least squares. Offsets are in
/// smoothing radii. No member has a default, since Clang and MinGW compile an implicit constructor
/// without the vector instructions.
struct PlaneFit {
  Records square;  ///< xx, yy and zz; and the weights.
  Records cross;   ///< yz, zx and xy.
  Records moment;  ///< The offsets times the values; and the values.

  HWY_INLINE void add(const Records& offset, Floats weight, Floats value) {
    const Records weighted{offset.x * weight, offset.y * weight, offset.z * weight, weight};
    square = {square.x + (weighted.x * offset.x), square.y + (weighted.y * offset.y),
              square.z + (weighted.z * offset.z), square.w + weight};
    cross = {cross.x + (weighted.y * offset.z), cross.y + (weighted.z * offset.x),
             cross.z + (weighted.x * offset.y), cross.w};
    add_scaled(moment, weighted, value);
    moment.w += weight * value;
  }

  /// The slope, and the height at the particle. `sum` is that of the weighted offsets.
  [[nodiscard]] HWY_INLINE Records solve(const Records& sum) const {
    const Floats per_weight = all(1) / (square.w + all(fit_own_weight));
    const Records mean{sum.x * per_weight, sum.y * per_weight, sum.z * per_weight, all(0)};
    const Floats xx = square.x - (sum.x * mean.x) + all(fit_firmness);
    const Floats yy = square.y - (sum.y * mean.y) + all(fit_firmness);
    const Floats zz = square.z - (sum.z * mean.z) + all(fit_firmness);
    const Floats yz = cross.x - (sum.y * mean.z);
    const Floats zx = cross.y - (sum.z * mean.x);
    const Floats xy = cross.z - (sum.x * mean.y);
    Records b = moment;
    add_scaled(b, mean, hn::Neg(moment.w));
    // By cofactors.
    const Records own{(yy * zz) - (yz * yz), (zz * xx) - (zx * zx), (xx * yy) - (xy * xy), all(0)};
    const Records other{(zx * xy) - (xx * yz), (xy * yz) - (yy * zx), (yz * zx) - (zz * xy),
                        all(0)};
    const Floats scale = all(1) / ((xx * own.x) + (xy * other.z) + (zx * other.y));
    const Floats x = scale * ((own.x * b.x) + (other.z * b.y) + (other.y * b.z));
    const Floats y = scale * ((other.z * b.x) + (own.y * b.y) + (other.x * b.z));
    const Floats z = scale * ((other.y * b.x) + (other.x * b.y) + (own.z * b.z));
    return {x, y, z, (moment.w * per_weight) - ((x * mean.x) + (y * mean.y) + (z * mean.z))};
  }
};

HWY_INLINE void survey_slice(const SplineSurvey survey, const Slice& slice, PairLists& lists,
                             SplineSums& sums) {
  const Indices own = load(slice.own.data());
  const Records position = gather(survey.position, slice.own.data());
  const Records velocity = gather(survey.velocity, slice.own.data());
  const std::uint32_t* const all_others = lists.others.data();
  std::int16_t* const gradients = lists.gradients.data();
  Records gradient = no_records();
  Records laplacian = no_records();
  PlaneFit fit{no_records(), no_records(), no_records()};
  const Floats inverse_radius = all(survey.inverse_radius);

  for (std::size_t pair = slice.first_pair; pair < slice.end_pair; pair += group_size) {
    const std::uint32_t* const others = all_others + pair;
    const Records way = apart(position, gather(survey.position, others), lists);
    const Records offset{way.x * inverse_radius, way.y * inverse_radius, way.z * inverse_radius,
                         all(0)};
    const Floats q = hn::Sqrt(length_squared(offset));
    const Floats inverse_q = all(1) / hn::Max(q, all(1e-6F));
    const Floats outer = positive_part(all(1) - q);
    const Floats inner = positive_part(outer - q);
    const Floats outer2 = outer * outer;
    const Floats inner2 = inner * inner;
    const Floats slope_over_q = (outer2 - inner2) * inverse_q;

    const Records stored =
        store_gradient(offset, slope_over_q * all(-gradient_scale), gradients + (3 * pair));
    gradient = {gradient.x + stored.x, gradient.y + stored.y, gradient.z + stored.z,
                gradient.w + length_squared(stored)};
    const Records other = gather(survey.velocity, others);
    add_scaled(laplacian, difference(other, velocity), slope_over_q);
    fit.add(offset, slope_over_q, other.w - velocity.w);
    laplacian.w += unless_self((outer2 * outer) - (all(0.5F) * inner2 * inner), others, own);
  }
  laplacian.w += all(0.5F);
  store(gradient, &sums.gradient[slice.offset]);
  store(laplacian, &sums.laplacian[slice.offset]);

  Records offsets = no_records();
  add_scaled(offsets, gradient, all(-1 / gradient_scale));
  const Records plane = fit.solve(offsets);
  Records misfit{all(0), all(0), all(0), plane.w};
  add_scaled(misfit, fit.moment, all(-gradient_scale * survey.gradient_unit));
  add_scaled(misfit, plane, inverse_radius);  // The offsets point toward the particle.
  store(misfit, &sums.misfit[slice.offset]);
}

inline void survey_block(const SplineSurvey& survey, Block block, PairLists& lists,
                         SplineSums& sums) {
  grow_to(lists.gradients, (std::size_t{lists.first_row[block.groups()]} + PairLists::spare_rows) *
                               PairLists::gradients_a_row);
  for (int offset = 0; offset < block.groups() * group_size; offset += lanes) {
    survey_slice(survey, slice_at(offset, block, lists), lists, sums);
  }
}

/// Spreads x, y and z of one pair, or of two, to the high halves of 32-bit lanes.
alignas(32) inline constexpr std::array<std::int8_t, 32> spread_gradients{
    -1, -1, 0, 1, -1, -1, 2, 3, -1, -1, 4,  5,  -1, -1, -1, -1,
    -1, -1, 6, 7, -1, -1, 8, 9, -1, -1, 10, 11, -1, -1, -1, -1};

/// The inner loop of the solver. Here each 128 bits are a particle and not each lane, so that a
/// neighbour's record is used as it is loaded, with no transposition.
template <class Fetch>
HWY_INLINE void sum_over_pairs(const Fetch& fetch, Block block, const PairLists& lists,
                               PerBlock<Record>& sums) {
  constexpr int vectors = group_size / records_a_vector;
  const hn::Repartition<std::int8_t, FloatTag> bytes;
  const auto spread = hn::Load(bytes, spread_gradients.data());

  for (int group = 0; group < block.groups(); ++group) {
    Floats sum[vectors];  // NOLINT(modernize-avoid-c-arrays): std::array would drop the alignment.
    for (Floats& part : sum) part = all(0);
    for (std::size_t row = lists.first_row[group], end = lists.first_row[group + 1]; row < end;
         ++row) {
      const std::uint32_t* const others = &lists.others[row * group_size];
      const std::int16_t* const gradients = &lists.gradients[row * PairLists::gradients_a_row];
      hwy::Prefetch(others + (PairLists::spare_rows * group_size));
      hwy::Prefetch(gradients + (PairLists::spare_rows * PairLists::gradients_a_row));
      HWY_UNROLL(8)
      for (int v = 0; v < vectors; ++v) {
        const int lane = v * records_a_vector;
        const auto packed =
            hn::LoadDup128(bytes, reinterpret_cast<const std::int8_t*>(gradients + (3 * lane)));
        const auto wide =
            hn::BitCast(hn::RebindToSigned<FloatTag>(), hn::TableLookupBytesOr0(packed, spread));
        sum[v] += hn::ConvertTo(FloatTag(), wide) *
                  halves(fetch(others[lane]), fetch(others[lane + records_a_vector - 1]));
      }
    }
    for (int v = 0; v < vectors; ++v)
      hn::StoreU(sum[v] * all(0x1p-16F), FloatTag(),
                 numbers(&sums[(group * group_size) + (v * records_a_vector)]));
  }
}

inline void sum_scaled(const float* values, Block block, const PairLists& lists,
                       PerBlock<Record>& sums) {
  sum_over_pairs([values](std::uint32_t other) HWY_ATTR { return all(values[other]); }, block,
                 lists, sums);
}

inline void sum_products(const Record* vectors, Block block, const PairLists& lists,
                         PerBlock<Record>& sums) {
  sum_over_pairs([vectors](std::uint32_t other)
                     HWY_ATTR { return hn::LoadDup128(FloatTag(), numbers(vectors + other)); },
                 block, lists, sums);
}

}  // namespace alluvium::fluid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
