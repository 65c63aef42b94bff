// The grains' law: elastic in rate form, up to a Drucker–Prager limit whose friction grows with the
// inertial number (Jop, Forterre and Pouliquen, 2006). They bear nothing while they are looser than
// at rest (Dunatunga and Kamrin, 2015), so poured sand gains no volume. Snow also gives way to
// pressure, and is stronger for it.

#if defined(ALLUVIUM_STRESS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_STRESS_INL
#undef ALLUVIUM_STRESS_INL
#else
#define ALLUVIUM_STRESS_INL
#endif

#include "solvers/mpm/tuning.hpp"
#include "solvers/neighbours/records-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::fluid::HWY_NAMESPACE {

/// A symmetric tensor.
struct Six {
  Floats xx, yy, zz, xy, yz, zx;
};

HWY_INLINE Floats size_of(const Six& t) {
  return hn::Sqrt((all(0.5F) * ((t.xx * t.xx) + (t.yy * t.yy) + (t.zz * t.zz))) +
                  ((t.xy * t.xy) + (t.yz * t.yz) + (t.zx * t.zx)));
}

/// How the velocity changes over a cell along each axis.
struct Slopes {
  Records x, y, z;
};

/// What the slopes do in a time.
struct Strain {
  Floats swelling;
  Six shear;  ///< The deviator.
  Floats spin_x, spin_y, spin_z;
};

HWY_INLINE Strain strain_of(const Slopes& slopes, const Vec3& time_per_cell) {
  const Floats x = all(time_per_cell.x / 2);
  const Floats y = all(time_per_cell.y / 2);
  const Floats z = all(time_per_cell.z / 2);
  const Floats xx = all(time_per_cell.x) * slopes.x.x;
  const Floats yy = all(time_per_cell.y) * slopes.y.y;
  const Floats zz = all(time_per_cell.z) * slopes.z.z;
  const Floats swelling = xx + yy + zz;
  const Floats mean = swelling * all(1.0F / 3);
  const Floats xy = y * slopes.y.x;
  const Floats yx = x * slopes.x.y;
  const Floats yz = z * slopes.z.y;
  const Floats zy = y * slopes.y.z;
  const Floats zx = x * slopes.x.z;
  const Floats xz = z * slopes.z.x;
  return {swelling,
          {xx - mean, yy - mean, zz - mean, xy + yx, yz + zy, zx + xz},
          yz - zy,
          zx - xz,
          xy - yx};
}

struct Grain {
  Floats density;
  Floats packed;
  Floats moisture;
  Floats pressure;
  Six stress;  ///< The deviator.
};

/// The nodes' packing is too low by a surface, by no more than its slope allows for. While grains
/// shear, their density is drawn to within those bounds, so that it cannot drift.
HWY_INLINE Floats next_density(Floats density, Floats swelling, Floats sheared, Floats packing,
                               const Slopes& slopes) {
  density -= density * swelling;
  const Floats slope = hn::Abs(slopes.x.w) + hn::Abs(slopes.y.w) + hn::Abs(slopes.z.w);
  const Floats likely = clamped(density, packing, packing + (all(0.8F) * slope));
  return density + (hn::Min(sheared, all(0.1F)) * (likely - density));
}

HWY_INLINE Six turned_and_sheared(const Six& s, const Strain& e, float shear_modulus) {
  const Floats twice = all(2 * shear_modulus);
  const Floats xx =
      s.xx + (twice * e.shear.xx) + (all(2) * ((e.spin_z * s.xy) - (e.spin_y * s.zx)));
  const Floats yy =
      s.yy + (twice * e.shear.yy) + (all(2) * ((e.spin_x * s.yz) - (e.spin_z * s.xy)));
  return {xx,
          yy,
          hn::Neg(xx + yy),
          s.xy + (twice * e.shear.xy) + (e.spin_z * (s.yy - s.xx)) - (e.spin_y * s.yz) +
              (e.spin_x * s.zx),
          s.yz + (twice * e.shear.yz) + (e.spin_x * (s.zz - s.yy)) - (e.spin_z * s.zx) +
              (e.spin_y * s.xy),
          s.zx + (twice * e.shear.zx) + (e.spin_y * (s.xx - s.zz)) - (e.spin_x * s.xy) +
              (e.spin_z * s.yz)};
}

/// One substance's law for one step. Its three parts are passes, in this order.
class GrainLaw {
 public:
  GrainLaw(const mpm::Rule& rule, const mpm::Tuning& tuning)
      : rule_(rule),
        time_per_cell_(tuning.dt * tuning.lattice.per_cell),
        bulk_(tuning.bulk),
        shear_(tuning.shear),
        crush_(rule.crush / tuning.bulk),
        tension_(1 / std::max(rule.friction, 0.5F)),
        viscosity_(tuning.bulk_viscosity / tuning.dt),
        loosening_(1 / (tuning.dt * tuning.loosening)),
        inertia_(rule.inertia / (tuning.shear * tuning.dt)) {}

  /// What one pass leaves for the next.
  struct Trial {
    Floats swelling;
    Floats sheared;
    Floats size;   ///< Of the stress, were it all elastic.
    Floats limit;  ///< Of that, in slow flow.
    Floats load;
    hn::Mask<FloatTag> holds;
  };

  HWY_INLINE void stretch(Grain& grain, Trial& trial, const Slopes& slopes) const {
    const Strain strain = strain_of(slopes, time_per_cell_);
    trial.swelling = strain.swelling;
    trial.sheared = all(2) * size_of(strain.shear);
    grain.stress = turned_and_sheared(grain.stress, strain, shear_);
    trial.size = size_of(grain.stress);
  }

  HWY_INLINE void press(Grain& grain, Trial& trial, const Slopes& slopes, Floats packing,
                        Floats soaked) const {
    Floats rest = all(1) + grain.packed;
    grain.density =
        clamped(next_density(grain.density, trial.swelling, trial.sheared, packing, slopes),
                all(0.05F), all(mpm::most_squeeze) * rest);

    const Floats hardness = (rest * rest) * (rest * rest);
    Floats squeezed = grain.density;
    if (rule_.crush > 0) {
      const Floats crushed = grain.density / (all(1) + (all(crush_) * hardness));
      rest = clamped(crushed, rest, all(rule_.most_packing));
      grain.packed = rest - all(1);
      squeezed /= rest;
    }

    // Bridges of water hold damp grains together, and are gone when the pores are full.
    const Floats bridges = hn::Min(all(4) * grain.moisture, all(1)) *
                           clamped(all(4) * (all(0.85F) - soaked), all(0), all(1));
    const Floats stick = (all(rule_.cohesion) * hardness) + (all(rule_.damp_cohesion) * bridges);
    const Floats tension = hn::Min(stick * all(tension_), all(0.2F * bulk_));
    const Floats elastic = all(bulk_) * (squeezed - all(1));
    trial.holds = hn::Gt(elastic, hn::Neg(tension));
    const Floats pressure = hn::Max(elastic - (all(viscosity_) * trial.swelling), hn::Neg(tension));
    grain.pressure = hn::IfThenElseZero(trial.holds, pressure);

    // Grains that rest have locked, and take more to start than to keep going.
    const Floats locked =
        all(1) + (all(mpm::locking) * positive_part(all(1) - (trial.sheared * all(loosening_))));
    trial.limit = locked * positive_part((all(rule_.friction) * pressure) + stick);
    trial.load = positive_part(pressure);
  }

  /// The share of the elastic stress that the grains bear.
  [[nodiscard]] HWY_INLINE Floats borne(const Trial& trial) const {
    const Floats size = hn::Max(trial.size, all(1e-20F));
    const Floats flow = positive_part(size - trial.limit) * all(inertia_);
    // The friction gains 0.2 I / (I + 0.28).
    const Floats under = flow + (all(0.28F) * hn::Sqrt(trial.load)) + all(1e-10F);
    return hn::IfThenElseZero(
        trial.holds,
        hn::Min(((trial.limit * under) + (all(0.2F) * trial.load * flow)) / (size * under),
                all(1)));
  }

 private:
  mpm::Rule rule_;
  Vec3 time_per_cell_;
  float bulk_;
  float shear_;
  float crush_;
  float tension_;
  float viscosity_;
  float loosening_;
  float inertia_;
};

}  // namespace alluvium::fluid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
