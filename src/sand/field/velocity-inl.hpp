// The passes of projection.cpp, each for one group.

#if defined(ALLUVIUM_VELOCITY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_VELOCITY_INL
#undef ALLUVIUM_VELOCITY_INL
#else
#define ALLUVIUM_VELOCITY_INL
#endif

#include "sand/field/field.hpp"
#include "sand/field/floats-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::sand::HWY_NAMESPACE {

HWY_INLINE Floats between(Floats from, Floats to, Floats share) {
  return from + (share * (to - from));
}

HWY_INLINE Floats capped(Floats values, float limit) {
  return hn::Min(hn::Max(values, every(-limit)), every(limit));
}

/// What a vector of faces has at those offsets from each, in nodes.
HWY_INLINE Floats sample(const float* faces, int stride, Floats across, Floats down) {
  const Floats column = hn::Floor(across);
  const Floats row = hn::Floor(down);
  across = across - column;
  down = down - row;
  const Floats furthest = hn::Max(hn::Abs(column + every(0.5F)), hn::Abs(row + every(0.5F)));
  if (hn::AllTrue(FloatTag(), hn::Lt(furthest, every(1)))) {  // The same sums, with no gather.
    const auto leftward = hn::Lt(column, every(0));
    const auto upward = hn::Lt(row, every(0));
    const auto along = [&](const float* middle) HWY_ATTR {
      return between(hn::IfThenElse(leftward, load(middle - 1), load(middle)),
                     hn::IfThenElse(leftward, load(middle), load(middle + 1)), across);
    };
    const Floats level = along(faces);
    return between(hn::IfThenElse(upward, along(faces - stride), level),
                   hn::IfThenElse(upward, level, along(faces + stride)), down);
  }
  constexpr int margin = NodeGrid::margin;  // A gather takes no negative index.
  const auto index =
      hn::ConvertTo(IndexTag(),
                    ((row + every(margin)) * every(static_cast<float>(stride))) + column) +
      hn::Iota(IndexTag(), margin);
  const auto along = [&](const float* first) HWY_ATTR {
    return between(hn::GatherIndex(FloatTag(), first, index),
                   hn::GatherIndex(FloatTag(), first + 1, index), across);
  };
  const float* const corner = faces - (margin * (stride + 1));
  return between(along(corner), along(corner + stride), down);
}

/// Each face takes the velocity of the place that its liquid has come from. Viscosity acts only
/// along a velocity's own axis, where no wall can lie between two faces.
inline void advect(const GroupView& group, const NodeGrid& nodes, int column, int row,
                   float viscosity) {
  const int stride = group.stride;
  for (int lane = 0; lane < group_nodes; lane += float_lanes) {
    const float* const u = group.velocity[0] + lane;
    const float* const v = group.velocity[1] + lane;
    const Floats columns = hn::Iota(FloatTag(), column + lane);
    const auto trace = [&](int axis, Floats across, Floats down) HWY_ATTR {
      const float* const faces = axis == 0 ? u : v;
      const auto upstream = [&](Floats sideways, Floats downward) HWY_ATTR {
        const Floats back = every(-1.0F / node_size);
        const Floats last_column = every(static_cast<float>(nodes.columns - axis));
        sideways = hn::Max(back * sideways, every(0) - columns);
        sideways = hn::Min(sideways, hn::Max(last_column - columns, every(0)));
        downward = hn::Max(back * downward, every(static_cast<float>(-row)));
        downward = hn::Min(downward, every(static_cast<float>(nodes.rows - 1 + axis - row)));
        return sample(faces, stride, sideways, downward);
      };
      Floats found = upstream(across, down);
      // What has been speeded up has not come as far as its last speed says. To take it so would
      // cost a jet half of its head.
      const Floats own = load(faces);
      if (const auto is_fast = hn::Gt(hn::Abs(own), every(node_size));
          !hn::AllFalse(FloatTag(), is_fast)) {
        const Floats mean = every(0.5F) * (own + found);
        found = hn::IfThenElse(is_fast, axis == 0 ? upstream(mean, down) : upstream(across, mean),
                               found);
        // Nor does anything slow a jet in the air, though its path may seem to lead through a wall.
        const float* const pressure = group.pressure + lane;
        const Floats pressed = hn::Max(load(pressure), load(pressure - (axis == 0 ? 1 : stride)));
        const auto is_free = hn::And(is_fast, hn::Lt(pressed, every(2 * field_gravity)));
        const Floats least = every(0.9F) * own;
        found = hn::IfThenElse(hn::And(is_free, hn::Lt(found * own, least * own)), least, found);
      }
      const int step = axis == 0 ? 1 : stride;
      const Floats bend = (load(faces - step) + load(faces + step)) - (every(2) * own);
      store(found + (every(viscosity) * bend), group.advected[axis] + lane);
    };
    const Floats quarter = every(0.25F);
    trace(0, load(u),
          quarter * ((load(v - 1) + load(v)) + (load(v + stride - 1) + load(v + stride))));
    trace(1, quarter * ((load(u - stride) + load(u - stride + 1)) + (load(u) + load(u + 1))),
          load(v));
  }
}

/// Gravity, drag and the last pressure act on the inner faces, and all others are cleared.
inline void weigh(const GroupView& group, const LevelView& level) {
  for (int lane = 0; lane < group_nodes; lane += float_lanes) {
    const Floats density = load_as_floats(group.density + lane);
    const Floats drag = load_as_floats(group.drag + lane);
    const Floats pressure = load(group.pressure + lane);
    for (const int axis : {0, 1}) {
      const int before = lane + (axis == 0 ? -1 : group.to_up);
      const Floats kept =
          every(1) / (every(1 + least_drag) +
                      (every(0.5F / drag_scale) * (drag + load_as_floats(group.drag + before))));
      const Floats give =
          kept * every(2 * density_scale) / (density + load_as_floats(group.density + before));
      const Floats rise = pressure - load(group.pressure + lane - (axis == 0 ? 1 : group.stride));
      const Floats speed = load(group.advected[axis] + lane) + every(axis == 0 ? 0 : field_gravity);
      store(only(group.inner[axis], lane, (kept * speed) - (give * rise)),
            group.velocity[axis] + lane);
      store(only(group.inner[axis], lane, give * load_as_floats(group.gate[axis] + lane)),
            (axis == 0 ? level.left : level.up) + group.unknown + lane);
    }
  }
}

inline void measure_inflow(const GroupView& group, const LevelView& level) {
  for (int lane = 0; lane < group_nodes; lane += float_lanes) {
    const auto flow = [&](int axis, int face, int gate) HWY_ATTR {
      return load(group.velocity[axis] + lane + face) *
             load_as_floats(group.gate[axis] + lane + gate);
    };
    const Floats inflow =
        (flow(0, 0, 0) - flow(0, 1, 1)) + (flow(1, 0, 0) - flow(1, group.stride, group.to_down));
    store(only(group.moving, lane, inflow), level.wanted + group.unknown + lane);
    store(only(group.moving, lane, every(group.seepage)), level.diagonal + group.unknown + lane);
  }
}

inline std::array<Nodes, 3> correct(const GroupView& group, const LevelView& level,
                                    const float* change) {
  const int up = level.kin[group.unknown / group_nodes].up * group_nodes;
  constexpr std::array limits{swell_speed, calm_speed, ripple_speed};
  std::array<Nodes, 3> lively{};
  for (int lane = 0; lane < group_nodes; lane += float_lanes) {
    const int at = group.unknown + lane;
    const Floats own = load(change + at);
    const Floats pressure =
        (every(group.pressure_kept) * load(group.pressure + lane)) + only(group.moving, lane, own);
    store(capped(pressure, greatest_pressure), group.pressure + lane);
    for (const int axis : {0, 1}) {
      const Floats give = load((axis == 0 ? level.left : level.up) + at) /
                          hn::Max(load_as_floats(group.gate[axis] + lane), every(1));
      const Floats rise = own - load(change + (axis == 0 ? at - 1 : up + lane));
      const Floats speed = capped(load(group.velocity[axis] + lane) - (give * rise), max_speed);
      store(speed, group.velocity[axis] + lane);
      for (const int i : {0, 1, 2}) {
        const auto is_fast = hn::Gt(hn::Abs(speed), every(limits[i]));
        lively[i] |=
            group.inner[axis] & static_cast<Nodes>(hn::BitsFromMask(FloatTag(), is_fast) << lane);
      }
    }
  }
  return lively;
}

inline Nodes find_fast(const float* u, const float* v, int stride, float speed) {
  Nodes fast = 0;
  for (int lane = 0; lane < group_nodes; lane += float_lanes) {
    const Floats across = hn::Max(hn::Abs(load(u + lane)), hn::Abs(load(u + lane + 1)));
    const Floats down = hn::Max(hn::Abs(load(v + lane)), hn::Abs(load(v + lane + stride)));
    fast |= static_cast<Nodes>(
        hn::BitsFromMask(FloatTag(), hn::Gt(hn::Max(across, down), every(speed))) << lane);
  }
  return fast;
}

inline void extend(float* faces, int stride, Nodes fresh, const std::array<Nodes, 4>& from) {
  const std::array<int, 4> offsets{-1, 1, -stride, stride};
  for (int lane = 0; lane < group_nodes; lane += float_lanes) {
    if (((fresh >> lane) & bit_range(0, float_lanes)) == 0) continue;
    Floats sum = every(0);
    Floats count = every(0);
    for (int side = 0; side < 4; ++side) {
      sum = sum + only(from[side], lane, load(faces + lane + offsets[side]));
      count = count + only(from[side], lane, every(1));
    }
    store(hn::IfThenElse(to_mask<FloatTag>(fresh >> lane), sum / hn::Max(count, every(1)),
                         load(faces + lane)),
          faces + lane);
  }
}

}  // namespace alluvium::sand::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
