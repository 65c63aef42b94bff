// The sums over neighbours that `dfsph` makes once a step. They are several short loops, since one
// would have more sums than there are registers, and a chain too long for rows to overlap.

#if defined(ALLUVIUM_SPLINE_SUMS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_SPLINE_SUMS_INL
#undef ALLUVIUM_SPLINE_SUMS_INL
#else
#define ALLUVIUM_SPLINE_SUMS_INL
#endif

#include "solvers/dfsph/passes.hpp"
#include "solvers/neighbours/groups-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::fluid::HWY_NAMESPACE {

/// The plane that fits a particle's neighbours best, by weighted least squares. No member has a
/// default, since Clang and MinGW compile an implicit constructor without the vector instructions.
struct PlaneFit {
  Records square;  ///< xx, yy and zz; and the weights.
  Records cross;   ///< yz, zx and xy.
  Records moment;  ///< The offsets times the values; and the values.

  /// To another unit of length.
  HWY_INLINE void scale_offsets(Floats by) {
    for (Records* sums : {&square, &cross})
      *sums = {sums->x * (by * by), sums->y * (by * by), sums->z * (by * by), sums->w};
    moment = {moment.x * by, moment.y * by, moment.z * by, moment.w};
  }

  /// The slope, and the height at the particle. Offsets must be in smoothing radii, and `sum` is
  /// that of the weighted ones.
  [[nodiscard]] HWY_INLINE Records solve(const Records& sum) const {
    const Floats per_weight = all(1) / (square.w + all(dfsph::fit_own_weight));
    const Records mean{sum.x * per_weight, sum.y * per_weight, sum.z * per_weight, all(0)};
    const Floats xx = square.x - (sum.x * mean.x) + all(dfsph::fit_firmness);
    const Floats yy = square.y - (sum.y * mean.y) + all(dfsph::fit_firmness);
    const Floats zz = square.z - (sum.z * mean.z) + all(dfsph::fit_firmness);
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

/// With distances in smoothing radii, and no constant factors.
struct SplineSums {
  PerBlock<Record> gradient;   ///< Of the stored gradients, and of their squares.
  PerBlock<Record> laplacian;  ///< Of the velocity; and the density.
  /// A plane is fitted to the pressures. This is Σ (pⱼ − p) g less its slope, in SI units; and its
  /// height over the particle's own pressure.
  PerBlock<Record> misfit;
};

/// Some rows of a slice's lists.
class PairRows {
 public:
  static constexpr std::size_t most = 48;

  HWY_INLINE PairRows(const std::uint32_t* others, std::size_t count)
      : others_(others), count_(count) {}

  HWY_INLINE void find_ways(const Record* points, const Records& own, const PairLists& lists) {
    const auto find = [&](const auto& way_to) HWY_ATTR {
      for (std::size_t row = 0; row < count_; ++row) {
        const Records other = gather(points, others_ + (row * group_size));
        const Records way = way_to(other);
        rows_[row] = {{way.x, way.y, way.z, other.w - own.w}, hn::Sqrt(length_squared(way))};
      }
    };
    if (lists.period.repeats()) {
      find([&](const Records& other) HWY_ATTR { return apart(own, other, lists); });
    } else {
      find([&](const Records& other) HWY_ATTR { return difference(own, other); });
    }
  }

  /// Adds to the sums of the spline and of its squared slope, which are x and y.
  [[nodiscard]] HWY_INLINE Records weighed(Records sums, Indices own, Floats inverse_radius) {
    for (std::size_t row = 0; row < count_; ++row) {
      const Floats q = rows_[row].weight * inverse_radius;
      const Floats outer = all(1) - q;
      const Floats inner = outer - hn::Min(q, outer);
      const Floats outer2 = outer * outer;
      const Floats inner2 = inner * inner;
      const Floats slope = outer2 - inner2;
      rows_[row].weight = slope / hn::Max(q, all(1e-6F));
      sums.x += unless_self((outer2 * outer) - (all(0.5F) * inner2 * inner),
                            others_ + (row * group_size), own);
      sums.y += slope * slope;
    }
    return sums;
  }

  /// Adds the weighted ways, as they are stored, to `sum`.
  [[nodiscard]] HWY_INLINE Records stored(Records sum, Floats scale, std::int16_t* to,
                                          std::size_t lane) const {
    const hn::Rebind<std::int16_t, FloatTag> shorts;
    auto x = hn::Zero(WholeTag());
    auto y = x;
    auto z = x;
    for (std::size_t row = 0; row < count_; ++row, to += PairLists::gradients_a_row) {
      hwy::Prefetch(to + (PairLists::spare_rows * PairLists::gradients_a_row));
      const Floats factor = rows_[row].weight * scale;
      const auto own_x = rounded(rows_[row].way.x * factor);
      const auto own_y = rounded(rows_[row].way.y * factor);
      const auto own_z = rounded(rows_[row].way.z * factor);
      const hn::Repartition<std::int16_t, FloatTag> halves;
      hn::StoreU(
          hn::OddEven(hn::BitCast(halves, hn::ShiftLeft<16>(own_y)), hn::BitCast(halves, own_x)),
          halves, to + (2 * lane));
      hn::StoreU(hn::DemoteTo(shorts, own_z), shorts, to + (2 * group_size) + lane);
      x += own_x;
      y += own_y;
      z += own_z;
    }
    return {sum.x + hn::ConvertTo(FloatTag(), x), sum.y + hn::ConvertTo(FloatTag(), y),
            sum.z + hn::ConvertTo(FloatTag(), z), sum.w};
  }

  [[nodiscard]] HWY_INLINE PlaneFit fitted(PlaneFit fit) const {
    for (std::size_t row = 0; row < count_; ++row) {
      const auto& [way, weight] = rows_[row];
      const Records by{way.x * weight, way.y * weight, way.z * weight, weight};
      fit.square = {fit.square.x + (by.x * way.x), fit.square.y + (by.y * way.y),
                    fit.square.z + (by.z * way.z), fit.square.w + weight};
      fit.cross = {fit.cross.x + (by.y * way.z), fit.cross.y + (by.z * way.x),
                   fit.cross.z + (by.x * way.y), fit.cross.w};
    }
    for (std::size_t row = 0; row < count_; ++row) {
      const Floats value = rows_[row].weight * rows_[row].way.w;
      add_scaled(fit.moment, rows_[row].way, value);
      fit.moment.w += value;
    }
    return fit;
  }

  /// Adds the neighbours' records as they are loaded, with no transposition.
  [[nodiscard]] HWY_INLINE Pairs weighted(Pairs sums, const Record* records) const {
    for (std::size_t row = 0; row < count_; ++row) {
      const auto of = [&](int lane) HWY_ATTR {
        return joined(FloatTag(), [&](int half) HWY_ATTR {
          return hn::LoadU(QuadTag(),
                           numbers(records) + others_[(row * group_size) + lane + (4 * half)]);
        });
      };
      const Floats weight = rows_[row].weight;
      sums = {sums[0] + (hn::Broadcast<0>(weight) * of(0)),
              sums[1] + (hn::Broadcast<1>(weight) * of(1)),
              sums[2] + (hn::Broadcast<2>(weight) * of(2)),
              sums[3] + (hn::Broadcast<3>(weight) * of(3))};
    }
    return sums;
  }

 private:
  struct Row {
    Records way;    ///< From the neighbour, in metres; and its pressure less the particle's.
    Floats weight;  ///< First the distance, and then the spline's slope over q.
  };

  const std::uint32_t* others_;
  std::size_t count_;
  std::array<Row, most> rows_;
};

HWY_INLINE void sum_slice(const dfsph::Surveying& survey, const Slice& slice, PairLists& lists,
                          SplineSums& sums) {
  const Floats inverse_radius = all(survey.inverse_radius);
  Records gradient = no_records();
  Pairs flows = paired(no_records());
  Records spline = no_records();
  PlaneFit fit{no_records(), no_records(), no_records()};
  for (std::size_t pair = slice.first_pair; pair < slice.end_pair;
       pair += PairRows::most * group_size) {
    PairRows rows(&lists.others[pair],
                  std::min((slice.end_pair - pair) / group_size, PairRows::most));
    rows.find_ways(survey.points.data(), gather(survey.points.data(), slice.own), lists);
    spline = rows.weighed(spline, load(slice.own), inverse_radius);
    gradient = rows.stored(gradient, inverse_radius * all(-dfsph::gradient_scale),
                           &lists.gradients[3 * (pair - slice.lane)], slice.lane);
    fit = rows.fitted(fit);
    flows = rows.weighted(flows, survey.velocity.data());
  }
  Records laplacian = exchanged(flows[0], flows[1], flows[2], flows[3]);
  add_scaled(laplacian, gather(survey.velocity.data(), slice.own), hn::Neg(fit.square.w));
  laplacian.w = spline.x + all(0.5F);
  gradient.w = spline.y * all(dfsph::gradient_scale * dfsph::gradient_scale);

  Records offsets = no_records();
  add_scaled(offsets, gradient, all(-1 / dfsph::gradient_scale));
  fit.scale_offsets(inverse_radius);
  const Records plane = fit.solve(offsets);
  Records misfit{all(0), all(0), all(0), plane.w};
  add_scaled(misfit, fit.moment, all(-dfsph::gradient_scale * survey.gradient_unit));
  add_scaled(misfit, plane, inverse_radius);  // The offsets point toward the particle.
  store(gradient, slice, sums.gradient.data());
  store(laplacian, slice, sums.laplacian.data());
  store(misfit, slice, sums.misfit.data());
}

}  // namespace alluvium::fluid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
