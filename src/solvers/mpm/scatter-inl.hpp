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

template <class V>
HWY_INLINE void add_to(mpm::Sum* sums, V more) {
  const hn::DFromV<V> tag;
  auto* const words = reinterpret_cast<std::int32_t*>(sums);
  hn::Store(hn::Load(tag, words) + more, tag, words);
}

/// The value at the middle node and its change along each axis, times that node's
/// weight.
using Parts = std::array<Pairs, 4>;

/// Calls `add(i, j, value)` for each of a plane's nodes. `sides` are the weights along x and y.
template <class Add>
HWY_INLINE void spread_plane(const Plane& plane, const std::array<Floats, 4>& sides,
                             const Add& add) {
  const auto row = [&](int j, Floats middle, Floats change) HWY_ATTR {
    add(1, j, middle);
    add(0, j, sides[0] * (middle - change));
    add(2, j, sides[1] * (middle + change));
  };
  row(1, plane.middle, plane.x);
  row(0, sides[2] * (plane.middle - plane.y), sides[2] * plane.x);
  row(2, sides[3] * (plane.middle + plane.y), sides[3] * plane.x);
}

/// One plane of both particles of a pair.
template <class Pair>
HWY_INLINE void spread_pair(const Stencil& stencil, const Pair& pair, int lane, int k,
                            const Parts& parts, mpm::Sum* tile) {
  Plane plane{parts[0][lane], parts[1][lane], parts[2][lane]};
  if (k != 1) {
    const Floats weight = stencil.side(4 + (k / 2), lane);
    plane = {weight * (k == 0 ? plane.middle - parts[3][lane] : plane.middle + parts[3][lane]),
             weight * plane.x, weight * plane.y};
  }
  spread_plane(plane, stencil.sides(lane), [&](int i, int j, Floats value) HWY_ATTR {
    for_each_half(rounded(value), [&](int half, auto more)
                                      HWY_ATTR { add_to(pair.node(tile, half, i, j, k), more); });
  });
}

HWY_INLINE void spread(const Stencil& stencil, const mpm::Batch& batch, Group group,
                       const Parts& parts, mpm::Sum* tile) {
  for_each_pair(stencil, batch, group, [&](int lane, const auto pair) HWY_ATTR {
    HWY_UNROLL(3)
    for (int k = 0; k < 3; ++k) spread_pair(stencil, pair, lane, k, parts, tile);
  });
}

/// The same, with the first and last planes going to `ends`.
HWY_INLINE void spread_by_ends(const Stencil& stencil, const mpm::Batch& batch, Group group,
                               const Parts& parts, mpm::Sum* tile, mpm::Sum* ends) {
  const auto spread_ends = [&](int pair, int half) HWY_ATTR {
    const int lane = pair + (4 * half);
    const auto part = [&](int which) HWY_ATTR {
      return hn::LoadDup128(FloatTag(),
                            reinterpret_cast<const float*>(&parts[which][pair]) + (4 * half));
    };
    const Floats weight = stencil.ends(lane);
    mpm::Sum* const first = ends + (2 * std::ptrdiff_t{stencil.first_node[lane]});
    spread_plane({weight * (part(0) + hn::Xor(part(3), blended(all(-0.0F), all(0)))),
                  weight * part(1), weight * part(2)},
                 stencil.own_sides(lane), [&](int i, int j, Floats value) HWY_ATTR {
                   add_to(first + (2 * mpm::tile_index(i, j, 0)), rounded(value));
                 });
  };
  HWY_UNROLL(1)
  for (int lane = 0; lane < 4; ++lane) {
    spread_ends(lane, 0);
    spread_pair(stencil, Pair<false>(stencil, batch, group, lane), lane, 1, parts, tile);
    spread_ends(lane, records_a_vector - 1);
  }
}

/// Adds the ends to the tile, and leaves them at zero.
HWY_INLINE void fold_ends(const mpm::Batch& batch, mpm::Sum* tile, mpm::Sum* ends) {
  for_each_end(batch, [&](std::ptrdiff_t node) HWY_ATTR {
    auto* both = reinterpret_cast<std::int32_t*>(ends + (2 * node));
    for_each_half(hn::Load(WholeTag(), both), [&](int half, auto more) HWY_ATTR {
      add_to(tile + node + mpm::tile_index(0, 0, 2 * half), more);
    });
    hn::Store(hn::Zero(WholeTag()), WholeTag(), both);
  });
}

/// Of the middle node. Lanes past the last particle must add nothing.
HWY_INLINE Floats share_of(const Stencil& stencil, Group group) {
  return hn::IfThenElseZero(hn::FirstN(FloatTag(), group.count), stencil.middle);
}

HWY_FLATTEN inline void scatter(const mpm::Batch& batch, mpm::Tile<mpm::Sum>& tile,
                                mpm::Tile<mpm::Sum>& spare) {
  const Particles& particles = batch.particles;
  const std::array<std::span<const Record>, 4> matter{particles.matter[0], particles.matter[1],
                                                      particles.matter[2], particles.matter[3]};
  const std::span<const Record> velocities = particles.velocity;
  const std::span<const float> pressures = particles.pressure;
  const mpm::Tuning& tuning = batch.tuning;
  const mpm::Rule rule = batch.rule;
  const float per_speed = tuning.per_speed;
  const float from_pressure = 1 / rule.to_pressure;
  const Vec3 push = -4 * tuning.dt * tuning.lattice.per_cell;
  const Vec3 viscous = 2 * tuning.viscosity * tuning.lattice.per_cell;
  for_each_chunk(batch, [&](const Chunk& chunk) HWY_ATTR {
    PerGroup<Parts> parts;
    chunk.for_each([&](int k, Group group) HWY_ATTR {
      const Stencil& stencil = chunk.stencils[k];
      const Slopes slopes{read(matter[0], group), read(matter[1], group), read(matter[2], group)};
      Six stress{};
      if (rule.is_grain) {
        stress = stress_in(slopes, read(matter[3], group));
        const Floats pressure = read(pressures, group) * all(from_pressure);
        stress.xx -= pressure;
        stress.yy -= pressure;
        stress.zz -= pressure;
      } else {
        stress = strain_of(slopes, viscous).shear;
      }
      const Floats mass = all(rule.mass) * share_of(stencil, group);
      const Floats scale = mass * all(per_speed);
      Records middle{all(0), all(0), all(0), mass};
      add_scaled(middle, read(velocities, group), scale);
      const auto change = [&](const Records& slope, int axis, Floats offset, Floats x, Floats y,
                              Floats z) HWY_ATTR {
        const Floats by = scale * all(push[axis]);
        const Records along{(scale * slope.x) + (by * x), (scale * slope.y) + (by * y),
                            (scale * slope.z) + (by * z), all(0)};
        add_scaled(middle, along, hn::Neg(offset));
        parts[k][axis + 1] = paired(along);
      };
      change(slopes.x, 0, stencil.offset.x, stress.xx, stress.xy, stress.zx);
      change(slopes.y, 1, stencil.offset.y, stress.xy, stress.yy, stress.yz);
      change(slopes.z, 2, stencil.offset.z, stress.zx, stress.yz, stress.zz);
      parts[k][0] = paired(middle);
    });
    for (int k = 0; k < chunk.groups(); ++k) {
      if (uses_ends(batch)) {
        spread_by_ends(chunk.stencils[k], batch, chunk.group(k), parts[k], tile.data(),
                       spare.data());
      } else {
        spread(chunk.stencils[k], batch, chunk.group(k), parts[k], tile.data());
      }
    }
  });
  if (uses_ends(batch)) fold_ends(batch, tile.data(), spare.data());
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
