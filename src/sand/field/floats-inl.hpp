// What the field's vector passes share. With no fused multiply-add, and with sums kept apart for
// the 16 nodes of a group, they round alike at every vector width.

#if defined(ALLUVIUM_FLOATS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_FLOATS_INL
#undef ALLUVIUM_FLOATS_INL
#else
#define ALLUVIUM_FLOATS_INL
#endif

#include "sand/field/kernels.hpp"
#include "sand/tick/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::sand::HWY_NAMESPACE {

using FloatTag = hn::CappedTag<float, group_nodes / 2>;
using Floats = hn::Vec<FloatTag>;
using IndexTag = hn::RebindToSigned<FloatTag>;

inline constexpr int float_lanes = static_cast<int>(hn::MaxLanes(FloatTag()));

HWY_INLINE Floats every(float value) { return hn::Set(FloatTag(), value); }
HWY_INLINE Floats load(const float* from) { return hn::LoadU(FloatTag(), from); }
HWY_INLINE void store(Floats values, float* to) { hn::StoreU(values, FloatTag(), to); }

template <class Whole>
HWY_INLINE Floats load_as_floats(const Whole* from) {
  const hn::Rebind<Whole, FloatTag> tag;
  return hn::ConvertTo(FloatTag(), hn::PromoteTo(IndexTag(), hn::LoadU(tag, from)));
}

/// Of the vector that starts at node `first`.
HWY_INLINE Floats only(Nodes nodes, int first, Floats values) {
  return hn::IfThenElseZero(to_mask<FloatTag>(nodes >> first), values);
}

}  // namespace alluvium::sand::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
