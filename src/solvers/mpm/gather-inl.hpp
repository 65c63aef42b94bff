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

/// The nodes' four numbers at each particle, and their slopes.
struct Sample {
  Records value;
  Slopes slopes;
};

/// For each pair: the weighted sum of its nodes, and of each times its way from the middle one.
using Moments = std::array<Records, 4>;

/// The weighted sum of `node(i, j)`, and of each times its way along x and y.
template <class Node>
HWY_INLINE Plane collect_plane(const std::array<Floats, 4>& sides, const Node& node) {
  const auto row = [&](int j) HWY_ATTR {
    const Floats before = sides[0] * node(0, j);
    const Floats after = sides[1] * node(2, j);
    return std::array{before + after + node(1, j), after - before};
  };
  const auto first = row(0);
  const auto last = row(2);
  const auto middle = row(1);
  const Floats before = sides[2] * first[0];
  const Floats after = sides[3] * last[0];
  return {before + after + middle[0], (sides[2] * first[1]) + (sides[3] * last[1]) + middle[1],
          after - before};
}

HWY_INLINE Plane times(Floats weight, const Plane& plane) {
  return {weight * plane.middle, weight * plane.x, weight * plane.y};
}

/// The first and the last have their weights.
HWY_INLINE Records stacked(const Plane& first, const Plane& middle, const Plane& last) {
  return {first.middle + last.middle + middle.middle, first.x + last.x + middle.x,
          first.y + last.y + middle.y, last.middle - first.middle};
}

template <class Pair>
HWY_INLINE Plane collect_pair(const Stencil& stencil, const Pair& pair, int lane, int k,
                              const Record* tile) {
  return collect_plane(stencil.sides(lane), [&](int i, int j) HWY_ATTR {
    return joined(FloatTag(), [&](int half) HWY_ATTR {
      return hn::LoadU(QuadTag(), numbers(pair.node(tile, half, i, j, k)));
    });
  });
}

HWY_INLINE void collect(const Stencil& stencil, const mpm::Batch& batch, Group group,
                        const Record* tile, Moments& sums) {
  for_each_pair(stencil, batch, group, [&](int lane, const auto pair) HWY_ATTR {
    sums[lane] = stacked(times(stencil.side(4, lane), collect_pair(stencil, pair, lane, 0, tile)),
                         collect_pair(stencil, pair, lane, 1, tile),
                         times(stencil.side(5, lane), collect_pair(stencil, pair, lane, 2, tile)));
  });
}

/// The same, with `ends` as `pair_ends` leaves them.
HWY_INLINE void collect_by_ends(const Stencil& stencil, const mpm::Batch& batch, Group group,
                                const Record* tile, const Record* ends, Moments& sums) {
  const auto collect_ends = [&](int lane) HWY_ATTR {
    const Record* const first = ends + (2 * std::ptrdiff_t{stencil.first_node[lane]});
    return times(stencil.ends(lane),
                 collect_plane(stencil.own_sides(lane), [&](int i, int j) HWY_ATTR {
                   return load(numbers(first + (2 * mpm::tile_index(i, j, 0))));
                 }));
  };
  HWY_UNROLL(1)
  for (int lane = 0; lane < 4; ++lane) {
    const Plane own = collect_ends(lane);
    const Plane other = collect_ends(lane + lanes - 4);
    const FloatTag tag;
    sums[lane] = stacked(
        {hn::ConcatLowerLower(tag, other.middle, own.middle),
         hn::ConcatLowerLower(tag, other.x, own.x), hn::ConcatLowerLower(tag, other.y, own.y)},
        collect_pair(stencil, Pair<false>(stencil, batch, group, lane), lane, 1, tile),
        {hn::ConcatUpperUpper(tag, other.middle, own.middle),
         hn::ConcatUpperUpper(tag, other.x, own.x), hn::ConcatUpperUpper(tag, other.y, own.y)});
  }
}

HWY_INLINE void pair_ends(const mpm::Batch& batch, const Record* tile, Record* ends) {
  for_each_end(batch, [&](std::ptrdiff_t node) HWY_ATTR {
    hn::StoreU(joined(FloatTag(),
                      [&](int half) HWY_ATTR {
                        return hn::LoadU(QuadTag(),
                                         numbers(tile + node + mpm::tile_index(0, 0, 2 * half)));
                      }),
               FloatTag(), numbers(ends + (2 * node)));
  });
}

HWY_INLINE void finish_sample(const Stencil& stencil, const Moments& sums, Sample& seen) {
  const auto across = [&](Floats Records::* part) HWY_ATTR {
    return exchanged(sums[0].*part, sums[1].*part, sums[2].*part, sums[3].*part);
  };
  const Records sum = across(&Records::x);
  seen.value = {stencil.middle * sum.x, stencil.middle * sum.y, stencil.middle * sum.z,
                stencil.middle * sum.w};
  const Floats four = all(4) * stencil.middle;
  const auto slope = [&](const Records& moment, Floats offset) HWY_ATTR {
    return Records{four * (moment.x - (sum.x * offset)), four * (moment.y - (sum.y * offset)),
                   four * (moment.z - (sum.z * offset)), four * (moment.w - (sum.w * offset))};
  };
  seen.slopes.x = slope(across(&Records::y), stencil.offset.x);
  seen.slopes.y = slope(across(&Records::z), stencil.offset.y);
  seen.slopes.z = slope(across(&Records::w), stencil.offset.z);
}

/// Fixed grains see nothing.
HWY_NOINLINE HWY_FLATTEN inline void sample(const Chunk& chunk, const mpm::Batch& batch,
                                            const mpm::Tile<Record>& tile, const Record* ends,
                                            PerGroup<Sample>& seen) {
  if (batch.rule.is_fixed) {
    seen.fill({no_records(), {no_records(), no_records(), no_records()}});
    return;
  }
  PerGroup<Moments> sums;
  for (int k = 0; k < chunk.groups(); ++k) {
    if (ends != nullptr) {
      collect_by_ends(chunk.stencils[k], batch, chunk.group(k), tile.data(), ends, sums[k]);
    } else {
      collect(chunk.stencils[k], batch, chunk.group(k), tile.data(), sums[k]);
    }
  }
  for (int k = 0; k < chunk.groups(); ++k) finish_sample(chunk.stencils[k], sums[k], seen[k]);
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

/// Where in the tank a particle may be.
class Room {
 public:
  Room(const Vec3& size, const mpm::Lattice& lattice)
      : low_(0.01F * lattice.cell), high_(size - low_) {}

  /// A number that has run away ends at a wall too.
  [[nodiscard]] HWY_INLINE Records within(const Records& point) const {
    const auto along = [&](int axis, Floats metres) HWY_ATTR {
      return hn::Min(larger(all(low_[axis]), metres), all(high_[axis]));
    };
    return {along(0, point.x), along(1, point.y), along(2, point.z), all(0)};
  }

 private:
  Vec3 low_;
  Vec3 high_;
};

/// Those that stay where they are if they are slow enough.
using Rests = PerGroup<hn::Mask<FloatTag>>;

/// Gives them their next stress and slopes. Returns how many are crushed.
HWY_NOINLINE HWY_FLATTEN inline std::size_t strain_grains(const Chunk& chunk,
                                                          const mpm::Batch& batch,
                                                          const mpm::Handed& handed,
                                                          const PerGroup<Sample>& seen,
                                                          Rests& rests) {
  const GrainLaw law(batch.rule, batch.tuning);
  const mpm::Rule rule = batch.rule;
  Particles& particles = batch.particles;
  const std::array<std::span<Record>, 4> matter{particles.matter[0], particles.matter[1],
                                                particles.matter[2], particles.matter[3]};
  const std::span<float> densities = particles.density;
  const std::span<float> pressures = particles.pressure;
  const std::span<float> wetness = particles.warm_start;
  PerGroup<Floats> soaked;
  PerGroup<Grain> grains;
  PerGroup<GrainLaw::Trial> trials;
  PerGroup<Floats> borne;
  for (int k = 0; k < chunk.groups(); ++k) {
    soaked[k] = soaked_at(chunk.stencils[k], batch, chunk.group(k), handed);
    // Not a grain that is sinking through water, however slowly.
    rests[k] = hn::Or(hn::Gt(seen[k].value.w, all(mpm::settled)), hn::Eq(soaked[k], all(0)));
    borne[k] = all(1);
  }
  chunk.for_each([&](int k, Group group) HWY_ATTR {
    const Slopes before{read(matter[0], group), read(matter[1], group), read(matter[2], group)};
    const Floats damp = clamped(all(4) * (soaked[k] - all(0.1F)), all(rule.moisture), all(1));
    grains[k] = {read(densities, group), clamped(before.y.w, all(0), all(9)),
                 hn::Max(before.x.w, damp), all(0), stress_in(before, read(matter[3], group))};
  });
  if (!rule.is_fixed) {
    for (int k = 0; k < chunk.groups(); ++k) law.stretch(grains[k], trials[k], seen[k].slopes);
    for (int k = 0; k < chunk.groups(); ++k)
      law.press(grains[k], trials[k], seen[k].slopes, seen[k].value.w, soaked[k]);
    for (int k = 0; k < chunk.groups(); ++k) borne[k] = law.borne(trials[k]);
  }
  std::size_t crushed = 0;
  chunk.for_each([&](int k, Group group) HWY_ATTR {
    const Grain& grain = grains[k];
    const Six& stress = grain.stress;
    const auto& [x, y, z] = seen[k].slopes;
    write({x.x, x.y, x.z, grain.moisture}, matter[0], group);
    write({y.x, y.y, y.z, grain.packed}, matter[1], group);
    write({z.x, z.y, z.z, borne[k] * stress.xx}, matter[2], group);
    write({borne[k] * stress.yy, borne[k] * stress.xy, borne[k] * stress.yz, borne[k] * stress.zx},
          matter[3], group);
    write(grain.density, densities, group);
    write(grain.pressure * all(rule.to_pressure), pressures, group);
    write(grain.moisture + soaked[k], wetness, group);
    crushed += hn::CountTrue(
        FloatTag(),
        hn::And(hn::FirstN(FloatTag(), group.count),
                hn::Gt(grain.density, all(0.97F * mpm::most_squeeze) * (all(1) + grain.packed))));
  });
  return crushed;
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
HWY_INLINE Records drift_of(Indices id, const Sample& seen) {
  const IndexTag bits;
  Indices mixed = id * hn::Set(bits, 0x9E3779B9);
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

HWY_INLINE hn::Mask<FloatTag> is_slow(Floats squared, float least) {
  return hn::Lt(squared, all(least * least));
}

/// Shifts it, and gives it its next slopes.
HWY_NOINLINE HWY_FLATTEN inline void strain_water(const Chunk& chunk, const mpm::Batch& batch,
                                                  const mpm::Handed& handed, PerGroup<Sample>& seen,
                                                  Rests& rests) {
  Particles& particles = batch.particles;
  for (int k = 0; k < chunk.groups(); ++k) {
    const Group group = chunk.group(k);
    const Wet wet = wet_at(chunk.stencils[k], batch, group, handed);
    const Floats squared = length_squared(seen[k].value);
    // Not water that is seeping.
    rests[k] = hn::Lt(wet.packing, all(mpm::settled));
    // The nodes cannot feel a pressure that alternates from one to the next, but a particle can.
    Records position = read(particles.position, group);
    Slopes& slopes = seen[k].slopes;
    shift(position, slopes, batch.tuning.lattice.cell,
          hn::IfThenZeroElse(hn::And(rests[k], is_slow(squared, 0.5F * batch.tuning.stillness)),
                             hn::Min(hn::Sqrt(squared) * all(batch.tuning.shifting), all(1))));
    write(position, particles.position, group);
    note_water(batch, group, slopes, wet, chunk.stencils[k].offset);
    write(slopes.x, particles.matter[0], group);
    write(slopes.y, particles.matter[1], group);
    write(slopes.z, particles.matter[2], group);
  }
}

HWY_FLATTEN inline mpm::Moved gather_batch(const mpm::Batch& batch, const mpm::Handed& handed) {
  const std::span<Record> positions = batch.particles.position;
  const std::span<Record> velocities = batch.particles.velocity;
  const std::span<const std::uint32_t> ids = batch.particles.id;
  const Room room(handed.room, batch.tuning.lattice);
  const float least = (batch.rule.is_grain ? 1 : 0.5F) * batch.tuning.stillness;
  const float dt = batch.tuning.dt;
  Floats fastest = all(0);
  std::size_t crushed = 0;
  Records low{all(1e30F), all(1e30F), all(1e30F), all(0)};
  Records high = no_records();
  mpm::Tile<Record> ends;
  if (uses_ends(batch)) pair_ends(batch, handed.velocity.data(), ends.data());
  for_each_chunk(batch, [&](const Chunk& chunk) HWY_ATTR {
    PerGroup<Sample> seen;
    Rests rests;
    sample(chunk, batch, handed.velocity, uses_ends(batch) ? ends.data() : nullptr, seen);
    if (batch.rule.is_grain) {
      crushed += strain_grains(chunk, batch, handed, seen, rests);
    } else {
      strain_water(chunk, batch, handed, seen, rests);
    }
    PerGroup<Records> moves;
    chunk.for_each([&](int k, Group group) HWY_ATTR {
      const Records& velocity = seen[k].value;
      const Floats squared = length_squared(velocity);
      fastest = hn::Max(fastest, hn::IfThenElse(hn::Lt(squared, all(1e30F)), squared, all(1e30F)));
      write({velocity.x, velocity.y, velocity.z, all(0)}, velocities, group);
      moves[k] = drift_of(read(ids, group), seen[k]);
      moves[k].w = hn::IfThenZeroElse(hn::And(rests[k], is_slow(squared, least)), all(dt));
    });
    chunk.for_each([&](int k, Group group) HWY_ATTR {
      Records position = read(positions, group);
      add_scaled(position, moves[k], moves[k].w);
      position = room.within(position);
      write(position, positions, group);
      low = {hn::Min(low.x, position.x), hn::Min(low.y, position.y), hn::Min(low.z, position.z),
             low.w};
      high = {hn::Max(high.x, position.x), hn::Max(high.y, position.y), hn::Max(high.z, position.z),
              high.w};
    });
  });
  const FloatTag tag;
  return {hn::ReduceMax(tag, fastest),
          {hn::ReduceMin(tag, low.x), hn::ReduceMin(tag, low.y), hn::ReduceMin(tag, low.z)},
          {hn::ReduceMax(tag, high.x), hn::ReduceMax(tag, high.y), hn::ReduceMax(tag, high.z)},
          crushed};
}

HWY_FLATTEN inline void slide(const mpm::Batch& batch, const mpm::Handed& handed) {
  const Room room(handed.room, batch.tuning.lattice);
  for_each_chunk(batch, [&](const Chunk& chunk) HWY_ATTR {
    PerGroup<Sample> seen;
    sample(chunk, batch, handed.velocity, nullptr, seen);
    for (int k = 0; k < chunk.groups(); ++k) {
      Records position = read(batch.particles.position, chunk.group(k));
      shift(position, seen[k].slopes, batch.tuning.lattice.cell, all(0.6F));
      write(room.within(position), batch.particles.position, chunk.group(k));
    }
  });
}

}  // namespace alluvium::fluid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
