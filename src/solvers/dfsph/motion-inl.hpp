// The passes of a step that come before, between and after its two solves.

#if defined(ALLUVIUM_MOTION_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_MOTION_INL
#undef ALLUVIUM_MOTION_INL
#else
#define ALLUVIUM_MOTION_INL
#endif

#include "solvers/dfsph/passes.hpp"
#include "solvers/neighbours/groups-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::fluid::HWY_NAMESPACE {

/// A particle that is short of the rest density may close that gap, and no more.
HWY_INLINE Floats divergence_limit(Floats density, Floats inside, float dt) {
  return (all(1) - (all(dfsph::kept_gap) * inside)) *
         positive_part(all(dfsph::settled_density - dfsph::slop) - density) * all(1 / dt);
}

HWY_FLATTEN inline void begin_block(const dfsph::Stepping& step, const Vec3& gravity,
                                    float most_pull, const PerBlock<float>& mobility, Block block) {
  const Floats dt = all(step.dt);
  for (int first = block.first; first < block.end; first += lanes) {
    const Group group = group_at(first, block.end);
    Records acceleration = read(step.drag, group);
    add_scaled(acceleration, {all(gravity.x), all(gravity.y), all(gravity.z), all(0)}, all(1));
    Records start = read(step.own_velocity, group);
    add_scaled(start, acceleration, dt);
    start.w = all(1) - read(mobility, {first - block.first, group.count});
    write(start, step.start, group);
    const Floats inside = read(step.drift, group).w;
    const Floats limit = divergence_limit(read(step.density, group), inside, step.dt);
    const Floats lowest = all(-most_pull) * dt * inside;
    write(limit, step.limit, group);
    write(limit, step.pull_limit, group);
    write(lowest, step.lowest, group);
    write(larger(read(step.mend, group).w * dt, lowest), step.impulse, group);
  }
}

HWY_FLATTEN inline void hand_over_block(const dfsph::Stepping& step, float scale, float following,
                                        const PerBlock<float>& mobility, Block block) {
  for (int first = block.first; first < block.end; first += lanes) {
    const Group group = group_at(first, block.end);
    Records velocity = read(step.velocity, group);
    add_scaled(velocity, difference(velocity, read(step.start, group)), all(scale - 1));
    velocity.w = all(1) - read(mobility, {first - block.first, group.count});
    write(velocity, step.velocity, group);
    const Floats pressure = all(scale / step.dt) * read(step.impulse, group);
    const auto follow = [&](Floats mean, float share)
                            HWY_ATTR { return mean + (all(share) * (pressure - mean)); };
    write(follow(read(step.mend, group).w, dfsph::warm_start_following), step.warm_start, group);
    write(follow(read(step.pressure, group), following), step.pressure, group);
    write(all(0), step.impulse, group);
    const Floats density = read(step.density, group);
    const Floats room = hn::Max(all(dfsph::settled_density) - density, all(-dfsph::most_easing));
    write(
        (read(step.limit, group) - divergence_limit(density, read(step.drift, group).w, step.dt)) +
            (room * all(1 / step.dt)),
        step.limit, group);
  }
}

HWY_FLATTEN inline float aim_block(const dfsph::Stepping& step, const dfsph::Aiming& aim,
                                   PerBlock<Record>& targets, Block block) {
  Floats fastest = all(0);
  bool is_finite = true;
  for (int first = block.first; first < block.end; first += lanes) {
    const Group group = group_at(first, block.end);
    const Floats squared = length_squared(read(step.velocity, group));
    Records speed = read(step.start, group);
    add_scaled(speed, read(step.drift, group), all(aim.drifting));
    const Floats path = all(step.dt) * hn::Sqrt(length_squared(speed));
    is_finite &= hn::AllTrue(FloatTag(), hn::IsFinite(squared + path));
    fastest = hn::Max(fastest, squared);
    const Floats longest = all(aim.longest_shift) + (all(step.dt) * hn::Sqrt(squared));
    const Records from = read(step.position, group);
    Records to = from;
    add_scaled(to, speed, all(step.dt) * (longest / hn::Max(path, longest)));
    const auto room = [](Floats a, Floats b, float side)
                          HWY_ATTR { return hn::Min(hn::Min(a, b), all(side) - hn::Max(a, b)); };
    to.w = hn::Min(hn::Min(room(from.x, to.x, aim.tank.x), room(from.y, to.y, aim.tank.y)),
                   room(from.z, to.z, aim.tank.z));
    write_all(to, &targets[first - block.first]);
  }
  return is_finite ? hn::ReduceMax(FloatTag(), fastest) : std::numeric_limits<float>::quiet_NaN();
}

}  // namespace alluvium::fluid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
