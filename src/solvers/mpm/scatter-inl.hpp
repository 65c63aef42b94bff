// From particles to nodes.

#if defined(ALLUVIUM_SCATTER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_SCATTER_INL
#undef ALLUVIUM_SCATTER_INL
#else
#define ALLUVIUM_SCATTER_INL
#endif

#include "solvers/mpm/stencil-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::fluid::HWY_NAMESPACE {

using SumTag = hn::RebindToSigned<QuadTag>;

/// `parts` are the value at the middle node and its change along each axis, times that node's
/// weight.
HWY_INLINE void spread(const Stencil& stencil, const mpm::Batch& batch, Group group,
                       const std::array<Pairs, 4>& parts, mpm::Sum* tile) {
  const auto at = [](int which, Floats middle, Floats change) HWY_ATTR {
    return which == 1 ? middle : (which == 0 ? middle - change : middle + change);
  };
  for_each_pair(stencil, batch, group, [&](int lane, const auto pair) HWY_ATTR {
    const auto add = [&](int i, int j, int k, Floats value) HWY_ATTR {
      for_each_half(rounded(value), [&](int half, auto more) HWY_ATTR {
        auto* sum = reinterpret_cast<std::int32_t*>(pair.node(tile, half, i, j, k));
        hn::Store(hn::Load(SumTag(), sum) + more, SumTag(), sum);
      });
    };
    const std::array sides = stencil.sides(lane);
    const auto weighed = [&](int axis, int which, Floats value) HWY_ATTR {
      return which == 1 ? value : sides[(2 * axis) + (which / 2)] * value;
    };
    HWY_UNROLL(3)
    for (int k = 0; k < 3; ++k) {
      const Floats plane = weighed(2, k, at(k, parts[0][lane], parts[3][lane]));
      const Floats plane_x = weighed(2, k, parts[1][lane]);
      const Floats plane_y = weighed(2, k, parts[2][lane]);
      HWY_UNROLL(3)
      for (int j = 0; j < 3; ++j) {
        const Floats row = weighed(1, j, at(j, plane, plane_y));
        const Floats row_x = weighed(1, j, plane_x);
        HWY_UNROLL(3)
        for (int i = 0; i < 3; ++i) add(i, j, k, weighed(0, i, at(i, row, row_x)));
      }
    }
  });
}

/// Of the middle node. Lanes past the last particle must add nothing.
HWY_INLINE Floats share_of(const Stencil& stencil, Group group) {
  return hn::IfThenElseZero(hn::FirstN(FloatTag(), group.count), stencil.middle);
}

HWY_FLATTEN inline void scatter(const mpm::Batch& batch, mpm::Tile<mpm::Sum>& tile) {
  const Particles& particles = batch.particles;
  const mpm::Tuning& tuning = batch.tuning;
  const Vec3 push = -4 * tuning.dt * tuning.lattice.per_cell;
  for_each_group(batch, [&](Group group, const Stencil& stencil) HWY_ATTR {
    const Slopes slopes = read_slopes(particles, group);
    Six stress{};
    if (batch.rule.is_grain) {
      stress = stress_in(slopes, read(particles.matter[3], group));
      const Floats pressure = read(particles.pressure, group) * all(1 / batch.rule.to_pressure);
      stress.xx -= pressure;
      stress.yy -= pressure;
      stress.zz -= pressure;
    } else {
      stress = strain_of(slopes, 2 * tuning.viscosity * tuning.lattice.per_cell).shear;
    }
    const Floats mass = all(batch.rule.mass) * share_of(stencil, group);
    const Floats scale = mass * all(tuning.per_speed);
    const auto change = [&](const Records& slope, int axis, Floats x, Floats y, Floats z) HWY_ATTR {
      const Floats by = scale * all(push[axis]);
      return Records{(scale * slope.x) + (by * x), (scale * slope.y) + (by * y),
                     (scale * slope.z) + (by * z), all(0)};
    };
    const Records x = change(slopes.x, 0, stress.xx, stress.xy, stress.zx);
    const Records y = change(slopes.y, 1, stress.xy, stress.yy, stress.yz);
    const Records z = change(slopes.z, 2, stress.zx, stress.yz, stress.zz);
    Records middle{all(0), all(0), all(0), mass};
    add_scaled(middle, read(particles.velocity, group), scale);
    add_scaled(middle, x, hn::Neg(stencil.offset.x));
    add_scaled(middle, y, hn::Neg(stencil.offset.y));
    add_scaled(middle, z, hn::Neg(stencil.offset.z));
    spread(stencil, batch, group, {paired(middle), paired(x), paired(y), paired(z)}, tile.data());
  });
}

HWY_FLATTEN inline void scatter_pores(const mpm::Batch& batch, mpm::Tile<mpm::Sum>& tile) {
  const Record& pores = batch.rule.pores;
  const Pairs none = paired(no_records());
  for_each_group(batch, [&](Group group, const Stencil& stencil) HWY_ATTR {
    const Floats share = share_of(stencil, group);
    const Pairs own = paired(
        {share * all(pores.x), share * all(pores.y), share * all(pores.z), share * all(pores.w)});
    spread(stencil, batch, group, {own, none, none, none}, tile.data());
  });
}

}  // namespace alluvium::fluid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
