// From nodes to particles.

#if defined(ALLUVIUM_GATHER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_GATHER_INL
#undef ALLUVIUM_GATHER_INL
#else
#define ALLUVIUM_GATHER_INL
#endif

#include "solvers/mpm/stencil-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::fluid::HWY_NAMESPACE {

/// The weighted sum of a particle's nodes, and of each times its way from the middle one.
template <class Pair>
HWY_INLINE Records collect(const Stencil& stencil, const Pair& pair, int lane, const Record* tile) {
  const auto node = [&](int i, int j, int k) HWY_ATTR {
    return joined(FloatTag(), [&](int half) HWY_ATTR {
      return hn::LoadU(QuadTag(), numbers(pair.node(tile, half, i, j, k)));
    });
  };
  const std::array sides = stencil.sides(lane);
  const auto row = [&](int j, int k) HWY_ATTR {
    const Floats before = sides[0] * node(0, j, k);
    const Floats after = sides[1] * node(2, j, k);
    return std::array{before + after + node(1, j, k), after - before};
  };
  const auto plane = [&](int k) HWY_ATTR {
    const auto first = row(0, k);
    const auto last = row(2, k);
    const auto middle = row(1, k);
    const Floats before = sides[2] * first[0];
    const Floats after = sides[3] * last[0];
    return std::array{before + after + middle[0],
                      (sides[2] * first[1]) + (sides[3] * last[1]) + middle[1], after - before};
  };
  const auto first = plane(0);
  const auto last = plane(2);
  const auto middle = plane(1);
  const auto whole = [&](int part) HWY_ATTR {
    return (sides[4] * first[part]) + (sides[5] * last[part]) + middle[part];
  };
  return {whole(0), whole(1), whole(2), (sides[5] * last[0]) - (sides[4] * first[0])};
}

/// The nodes' four numbers at each particle, and their slopes.
struct Sample {
  Records value;
  Slopes slopes;
};

HWY_INLINE Sample sample(const Stencil& stencil, const mpm::Batch& batch, Group group,
                         const mpm::Tile<Record>& tile) {
  std::array<Records, 4> sums;
  for_each_pair(stencil, batch, group, [&](int lane, const auto pair) HWY_ATTR {
    sums[lane] = collect(stencil, pair, lane, tile.data());
  });
  const auto across = [&](Floats Records::* part) HWY_ATTR {
    return exchanged(sums[0].*part, sums[1].*part, sums[2].*part, sums[3].*part);
  };
  const Records sum = across(&Records::x);
  const Floats four = all(4) * stencil.middle;
  const auto slope = [&](const Records& moment, Floats offset) HWY_ATTR {
    return Records{four * (moment.x - (sum.x * offset)), four * (moment.y - (sum.y * offset)),
                   four * (moment.z - (sum.z * offset)), four * (moment.w - (sum.w * offset))};
  };
  return {
      {stencil.middle * sum.x, stencil.middle * sum.y, stencil.middle * sum.z,
       stencil.middle * sum.w},
      {slope(across(&Records::y), stencil.offset.x), slope(across(&Records::z), stencil.offset.y),
       slope(across(&Records::w), stencil.offset.z)}};
}

struct Wet {
  Floats soaked;
  Floats packing;
  Floats gauge;
};

/// At the nearest node.
HWY_INLINE Wet wet_at(const Stencil& stencil, const mpm::Batch& batch, Group group,
                      const mpm::Handed& handed) {
  if (handed.wetness == nullptr) return {all(0), all(0), all(0)};
  PerLane<float> soaked;
  PerLane<float> packing;
  PerLane<float> gauge;
  for (int lane = 0; lane < lanes; ++lane) {
    const mpm::Wetness& node =
        (*handed.wetness)[stencil.first_node[lane] +
                          node_offset<true>(1, 1, 1, hidden_from(batch, group.at(lane)))];
    soaked[lane] = node.soaked;
    packing[lane] = node.packing;
    gauge[lane] = node.gauge;
  }
  return {load(soaked.data()), load(packing.data()), load(gauge.data())};
}

/// Between the nearest node and the next along each axis, so that a wet patch has no steps.
HWY_INLINE Floats soaked_at(const Stencil& stencil, const mpm::Batch& batch, Group group,
                            const mpm::Handed& handed) {
  if (handed.wetness == nullptr) return all(0);
  PerLane<Record> offsets;
  write_all(stencil.offset, offsets.data());
  PerLane<float> soaked;
  for (int lane = 0; lane < lanes; ++lane) {
    const std::uint32_t hidden = hidden_from(batch, group.at(lane));
    const auto at = [&](int i, int j, int k) {
      return (*handed.wetness)[stencil.first_node[lane] + node_offset<true>(i, j, k, hidden)]
          .soaked;
    };
    const Record& off = offsets[lane];
    const float own = at(1, 1, 1);
    soaked[lane] = own + (std::abs(off.x) * (at(off.x < 0 ? 0 : 2, 1, 1) - own)) +
                   (std::abs(off.y) * (at(1, off.y < 0 ? 0 : 2, 1) - own)) +
                   (std::abs(off.z) * (at(1, 1, off.z < 0 ? 0 : 2) - own));
  }
  return clamped(load(soaked.data()), all(0), all(1));
}

/// A number that has run away ends at a wall too.
HWY_INLINE Records within(const Records& point, const Vec3& room, const mpm::Lattice& lattice) {
  const auto along = [&](int axis, Floats metres) HWY_ATTR {
    const float margin = 0.01F * lattice.cell[axis];
    return hn::Min(hn::IfThenElse(hn::Gt(metres, all(margin)), metres, all(margin)),
                   all(room[axis] - margin));
  };
  return {along(0, point.x), along(1, point.y), along(2, point.z), all(0)};
}

/// Returns how many are crushed.
HWY_INLINE std::size_t strain_grains(const mpm::Batch& batch, Group group, Sample& seen,
                                     Floats soaked) {
  Particles& particles = batch.particles;
  const Slopes before = read_slopes(particles, group);
  const Floats damp = clamped(all(4) * (soaked - all(0.1F)), all(batch.rule.moisture), all(1));
  Grain grain{read(particles.density, group), clamped(before.y.w, all(0), all(9)),
              hn::Max(before.x.w, damp), all(0),
              stress_in(before, read(particles.matter[3], group))};
  if (!batch.rule.is_fixed)
    deform(grain, seen.slopes, seen.value.w, soaked, batch.rule, batch.tuning);
  seen.slopes.x.w = grain.moisture;
  seen.slopes.y.w = grain.packed;
  seen.slopes.z.w = grain.stress.xx;
  write({grain.stress.yy, grain.stress.xy, grain.stress.yz, grain.stress.zx}, particles.matter[3],
        group);
  write(grain.density, particles.density, group);
  write(grain.pressure * all(batch.rule.to_pressure), particles.pressure, group);
  write(grain.moisture + soaked, particles.warm_start, group);
  return hn::CountTrue(FloatTag(), hn::And(hn::FirstN(FloatTag(), group.count),
                                           hn::Gt(grain.density, all(0.97F * mpm::most_squeeze) *
                                                                     (all(1) + grain.packed))));
}

/// Water keeps nothing that acts. Its density is for drawing: low in spray, and never flickering.
HWY_INLINE void note_water(const mpm::Batch& batch, Group group, Slopes& slopes, const Wet& wet,
                           const Records& offset) {
  Particles& particles = batch.particles;
  const Floats before = read(particles.density, group);
  const Floats now = hn::Min(all(0.3F) + (all(1.1F) * wet.soaked), all(1));
  write(before + (all(0.05F) * (now - before)), particles.density, group);
  const Floats among = read(particles.warm_start, group);
  write(among + (all(0.05F) * (wet.packing - among)), particles.warm_start, group);
  const Vec3& fall = batch.tuning.cell_fall;
  const Floats gauge =
      wet.gauge + (all(fall.x) * offset.x) + (all(fall.y) * offset.y) + (all(fall.z) * offset.z);
  write(positive_part(gauge) * all(batch.tuning.water_to_pressure), particles.pressure, group);
  // Nothing else would ever stop a lone drop from straining.
  const Floats kept = hn::Min(all(0.9F) + (all(0.5F) * wet.soaked), all(1));
  for (Records* slope : {&slopes.x, &slopes.y, &slopes.z})
    *slope = {kept * slope->x, kept * slope->y, kept * slope->z, all(0)};
}

/// Down the slope of the nodes' fourth number.
HWY_INLINE void shift(Records& position, const Slopes& slopes, const Vec3& cell, Floats by) {
  add_scaled(position,
             {slopes.x.w * all(cell.x), slopes.y.w * all(cell.y), slopes.z.w * all(cell.z), all(0)},
             hn::Neg(by));
}

/// A lattice that is stretched falls into rows, with gaps that a node cannot see across. So each
/// particle goes as the flow does at a point of its own, up to half a spacing away.
HWY_INLINE Records drift_of(const mpm::Batch& batch, Group group, const Sample& seen) {
  const IndexTag bits;
  Indices mixed = read(batch.particles.id, group) * hn::Set(bits, 0x9E3779B9);
  mixed = hn::Xor(mixed, hn::ShiftRight<15>(mixed)) * hn::Set(bits, 0x85EBCA6B);
  const auto cells = [&](Indices some) HWY_ATTR {
    return hn::ConvertTo(FloatTag(), hn::BitCast(WholeTag(), some)) * all(0x1p-33F);
  };
  Records drift = seen.value;
  add_scaled(drift, seen.slopes.x, cells(mixed));
  add_scaled(drift, seen.slopes.y, cells(hn::ShiftLeft<8>(mixed)));
  add_scaled(drift, seen.slopes.z, cells(hn::ShiftLeft<16>(mixed)));
  return drift;
}

HWY_FLATTEN inline mpm::Moved gather_batch(const mpm::Batch& batch, const mpm::Handed& handed) {
  Particles& particles = batch.particles;
  Floats fastest = all(0);
  std::size_t crushed = 0;
  Records low{all(1e30F), all(1e30F), all(1e30F), all(0)};
  Records high = no_records();
  for_each_group(batch, [&](Group group, const Stencil& stencil) HWY_ATTR {
    Records position = read(particles.position, group);
    Sample seen = batch.rule.is_fixed
                      ? Sample{no_records(), {no_records(), no_records(), no_records()}}
                      : sample(stencil, batch, group, handed.velocity);
    const Floats squared = length_squared(seen.value);
    const float least = (batch.rule.is_grain ? 1 : 0.5F) * batch.tuning.stillness;
    auto rests = hn::Lt(squared, all(least * least));
    if (batch.rule.is_grain) {
      const Floats soaked = soaked_at(stencil, batch, group, handed);
      crushed += strain_grains(batch, group, seen, soaked);
      // Not a grain that is sinking through water, however slowly.
      rests =
          hn::And(rests, hn::Or(hn::Gt(seen.value.w, all(mpm::settled)), hn::Eq(soaked, all(0))));
    } else {
      const Wet wet = wet_at(stencil, batch, group, handed);
      // Nor water that is seeping.
      rests = hn::And(rests, hn::Lt(wet.packing, all(mpm::settled)));
      // The nodes cannot feel a pressure that alternates from one to the next, but a particle can.
      shift(position, seen.slopes, batch.tuning.lattice.cell,
            hn::IfThenZeroElse(rests,
                               hn::Min(hn::Sqrt(squared) * all(batch.tuning.shifting), all(1))));
      note_water(batch, group, seen.slopes, wet, stencil.offset);
    }
    write(seen.slopes.x, particles.matter[0], group);
    write(seen.slopes.y, particles.matter[1], group);
    write(seen.slopes.z, particles.matter[2], group);
    seen.value.w = all(0);
    write(seen.value, particles.velocity, group);
    add_scaled(position, drift_of(batch, group, seen),
               hn::IfThenZeroElse(rests, all(batch.tuning.dt)));
    position = within(position, handed.room, batch.tuning.lattice);
    write(position, particles.position, group);
    low = {hn::Min(low.x, position.x), hn::Min(low.y, position.y), hn::Min(low.z, position.z),
           low.w};
    high = {hn::Max(high.x, position.x), hn::Max(high.y, position.y), hn::Max(high.z, position.z),
            high.w};
    fastest = hn::Max(fastest, hn::IfThenElse(hn::Lt(squared, all(1e30F)), squared, all(1e30F)));
  });
  const FloatTag tag;
  return {hn::ReduceMax(tag, fastest),
          {hn::ReduceMin(tag, low.x), hn::ReduceMin(tag, low.y), hn::ReduceMin(tag, low.z)},
          {hn::ReduceMax(tag, high.x), hn::ReduceMax(tag, high.y), hn::ReduceMax(tag, high.z)},
          crushed};
}

HWY_FLATTEN inline void slide(const mpm::Batch& batch, const mpm::Handed& handed) {
  const Vec3 cell = batch.tuning.lattice.cell;
  for_each_group(batch, [&](Group group, const Stencil& stencil) HWY_ATTR {
    Records position = read(batch.particles.position, group);
    const Slopes slopes = sample(stencil, batch, group, handed.velocity).slopes;
    shift(position, slopes, cell, all(0.6F));
    write(within(position, handed.room, batch.tuning.lattice), batch.particles.position, group);
  });
}

}  // namespace alluvium::fluid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
