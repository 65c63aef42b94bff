// How a gas picks its steps in air: it wanders, and leans the way that the wind blows.

#if defined(ALLUVIUM_WAFT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_WAFT_INL
#undef ALLUVIUM_WAFT_INL
#else
#define ALLUVIUM_WAFT_INL
#endif

#include "sand/tick/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::sand::HWY_NAMESPACE {

using SignedTag = hn::RebindToSigned<ByteTag>;
using Signed = hn::Vec<SignedTag>;

/// Of `Gusts::scale`: the chance of a step each way in still air. More would blur a plume's curls.
inline constexpr std::int8_t wandering = 18;

/// By `pace::gait`: how fast a gas parts from the air around it, in the same unit.
alignas(16) inline constexpr auto slips = [] {
  std::array<std::uint8_t, 16> speeds{};
  for (int gait = 0; gait < 16; ++gait)
    speeds[gait] =
        static_cast<std::uint8_t>(4 * pace::gravity_quarters(gait) * pace::gravity_quarters(gait));
  return speeds;
}();

/// The cells of a block that would step to the left or up, and those that would go the other way.
struct Leanings {
  Lanes back = 0;
  Lanes on = 0;
};

/// `own(lane)` gives a vector of the speeds that they have through the air.
template <class Own>
HWY_INLINE Leanings waft(const Tick& tick, int axis, const Noise& noise, int strip, int y,
                         const Own& own) {
  const SignedTag tag;
  // Each cell feels the nearer side, so that no wind presses it against a wall.
  const Gusts::Row& gusts = tick.gusts.at(strip, y);
  const int lower = 2 + ((y / 2) % 2);
  const Signed first = hn::LoadDup128(tag, gusts[axis == 0 ? 0 : lower].data());
  const Signed second = hn::LoadDup128(tag, gusts[axis == 0 ? 1 : lower].data());
  const Signed zero = hn::Zero(tag);
  const Signed least = hn::Set(tag, wandering);
  Leanings leanings;
  for (int i = 0; i < strip_width; i += vector_lanes) {
    const Signed node = hn::BitCast(tag, hn::ShiftRight<2>(hn::Iota(ByteTag(), i)));
    const auto is_second = hn::RebindMask(tag, has(hn::Iota(ByteTag(), 0), 2));
    const Signed gust = hn::IfThenElse(is_second, hn::TableLookupBytes(second, node),
                                       hn::TableLookupBytes(first, node));
    const Signed speed = hn::SaturatedAdd(gust, own(i));
    const Signed roll = hn::BitCast(tag, hn::ShiftRight<1>(noise.at(i)));
    const Signed backward = hn::Max(hn::SaturatedSub(zero, speed), zero);
    const auto back = hn::Lt(roll, hn::SaturatedAdd(least, backward));
    const auto on = hn::Lt(hn::Sub(hn::Set(tag, Gusts::scale - 1), roll),
                           hn::SaturatedAdd(least, hn::Max(speed, zero)));
    leanings.back |= hn::BitsFromMask(tag, hn::AndNot(on, back)) << i;
    leanings.on |= hn::BitsFromMask(tag, hn::AndNot(back, on)) << i;
  }
  return leanings;
}

}  // namespace alluvium::sand::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
