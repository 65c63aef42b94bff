// The passes of wind.cpp that liquids have no use for.

#if defined(ALLUVIUM_WIND_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_WIND_INL
#undef ALLUVIUM_WIND_INL
#else
#define ALLUVIUM_WIND_INL
#endif

#include "sand/field/floats-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::sand::HWY_NAMESPACE {

/// The share of its speed that the wind keeps in a tick, and what it loses besides.
inline constexpr float wind_kept = 0.988F;
inline constexpr float wind_friction = 0.0007F;
/// How much of an eddy is given back, of what advection smooths away.
inline constexpr float confinement = 0.08F;

inline Lanes find_gas(Site first, int rows) {
  Lanes lanes = 0;
  for (int row = 0; row < rows; ++row) lanes |= where_gas(first.down(row));
  return lanes;
}

inline Lanes find_warm_air(Site block, const std::int16_t* heat, int least) {
  const HeatTag tag;
  Lanes lanes = 0;
  for (int i = 0; i < strip_width; i += heat_lanes) {
    const auto is_warm =
        hn::Gt(hn::Abs(hn::Load(tag, heat + i)), hn::Set(tag, static_cast<std::int16_t>(least)));
    lanes |= hn::BitsFromMask(tag, is_warm) << i;
  }
  return lanes & where_equal(&block.matter(), 0);
}

/// Pushes each face round the stronger of the eddies at its two ends: vorticity confinement
/// (Fedkiw, Stam and Jensen, 2001). It acts only where the air is buoyant, since it would keep a
/// wind going for ever.
inline void swirl(const GroupView& group, const float* lift) {
  const int stride = group.stride;
  for (int lane = 0; lane < group_nodes; lane += float_lanes) {
    const Floats either = hn::Max(load(lift + lane), load(lift + lane - 1));
    if (hn::AllFalse(FloatTag(), hn::Gt(either, every(0)))) continue;
    const auto curl = [&](int offset) HWY_ATTR {
      const float* const u = group.velocity[0] + lane + offset;
      const float* const v = group.velocity[1] + lane + offset;
      return (load(v) - load(v - 1)) - (load(u) - load(u - stride));
    };
    const Floats corner = curl(0);
    for (const int axis : {0, 1}) {
      const Floats other = curl(axis == 0 ? stride : 1);
      const Floats lean =
          (hn::Abs(other) - hn::Abs(corner)) / (hn::Abs(other) + hn::Abs(corner) + every(0.1F));
      const auto is_buoyant = hn::Gt(axis == 0 ? either : load(lift + lane), every(0));
      const Floats force = every(axis == 0 ? confinement : -confinement) * lean * (corner + other);
      store(load(group.advected[axis] + lane) + hn::IfThenElseZero(is_buoyant, force),
            group.advected[axis] + lane);
    }
  }
}

/// `tilts` are those at the group's two ends.
inline void buoy(const GroupView& group, const float* lift, std::array<float, 2> tilts) {
  for (int lane = 0; lane < group_nodes; lane += float_lanes) {
    const Floats pull = load(lift + lane);
    const Floats tilt =
        every(tilts[0]) + (every((tilts[1] - tilts[0]) / group_nodes) * hn::Iota(FloatTag(), lane));
    store(load(group.advected[0] + lane) +
              (tilt * hn::Max(every(0.5F) * (pull + load(lift + lane - 1)), every(0))),
          group.advected[0] + lane);
    store(load(group.advected[1] + lane) - pull, group.advected[1] + lane);
  }
}

/// Drag and the last pressure act on the open faces, and all others are cleared.
inline void press_air(const GroupView& group, const LevelView& level) {
  for (int lane = 0; lane < group_nodes; lane += float_lanes) {
    for (const int axis : {0, 1}) {
      const Floats gate = load_as_floats(group.gate[axis] + lane);
      const Floats rise = load(group.pressure + lane) -
                          load(group.pressure + lane - (axis == 0 ? 1 : group.stride));
      const Floats speed =
          (every(wind_kept) * load(group.advected[axis] + lane)) - (every(0.9F) * rise);
      const Floats lost = hn::Min(hn::Max(speed, every(-wind_friction)), every(wind_friction));
      store(hn::IfThenElseZero(hn::Gt(gate, every(0)), speed - lost), group.velocity[axis] + lane);
      if (group.unknown != 0)
        store(gate, (axis == 0 ? level.left : level.up) + group.unknown + lane);
    }
  }
}

inline void make_gusts(const GroupView& group, Gusts::Row& gusts) {
  const hn::Rebind<std::int8_t, FloatTag> tag;
  for (int lane = 0; lane < group_nodes; lane += float_lanes) {
    for (int side = 0; side < 4; ++side) {
      const int offset = side % 2 * (side < 2 ? 1 : group.stride);
      const Floats speed = every(Gusts::scale) * load(group.velocity[side / 2] + lane + offset);
      hn::StoreU(hn::DemoteTo(tag, hn::ConvertTo(IndexTag(), only(group.moving, lane, speed))), tag,
                 &gusts[side][lane]);
    }
  }
}

}  // namespace alluvium::sand::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
