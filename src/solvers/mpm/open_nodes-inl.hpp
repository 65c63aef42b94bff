// Most nodes of a dry heap touch no wall and no solid. This does for a vector of them what
// node_pass.hpp does for any one.

#if defined(ALLUVIUM_OPEN_NODES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_OPEN_NODES_INL
#undef ALLUVIUM_OPEN_NODES_INL
#else
#define ALLUVIUM_OPEN_NODES_INL
#endif

#include "solvers/mpm/transfer.hpp"
#include "solvers/neighbours/groups-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::fluid::HWY_NAMESPACE {

HWY_FLATTEN inline float move_open(const mpm::OpenNodes& open, const mpm::Tuning& tuning) {
  const Vec3 gain = tuning.dt * tuning.gravity;
  Floats energy = all(0);
  for (int first = 0; first < mpm::brick_size; first += lanes) {
    const auto whole = transposed(WholeTag(), [&](int lane) HWY_ATTR {
      return reinterpret_cast<const std::int32_t*>(&open.sums[first + lane]);
    });
    const Records sum{hn::ConvertTo(FloatTag(), whole.x), hn::ConvertTo(FloatTag(), whole.y),
                      hn::ConvertTo(FloatTag(), whole.z), hn::ConvertTo(FloatTag(), whole.w)};
    const auto wanted = static_cast<std::uint8_t>(open.nodes >> first);
    const auto is_there =
        hn::And(hn::LoadMaskBits(FloatTag(), std::array<std::uint8_t, 8>{wanted}.data()),
                hn::Ge(sum.w, all(mpm::least_mass)));
    const Floats packing = hn::IfThenElseZero(is_there, sum.w * all(tuning.share_unit));
    Records velocity{all(gain.x), all(gain.y), all(gain.z), packing};
    add_scaled(velocity, sum, all(1 / tuning.per_speed) / hn::Max(sum.w, all(1)));
    const Floats squared = length_squared(velocity);
    const Floats hushed = all(tuning.dt * tuning.hush) *
                          positive_part(all(1) - (hn::Sqrt(squared) * all(1 / tuning.tremor)));
    const Floats kept = hn::IfThenElseZero(
        is_there, all(1) - hn::IfThenElseZero(hn::Gt(packing, all(mpm::settled)), hushed));
    write_all({kept * velocity.x, kept * velocity.y, kept * velocity.z, packing},
              &open.handed[first]);
    const Floats own = all(open.height) + load(&tuning.heights[first]) + (all(0.25F) * squared);
    energy = hn::Max(energy, hn::IfThenElseZero(hn::Gt(packing, all(mpm::dense)), own));
  }
  return hn::ReduceMax(FloatTag(), energy);
}

}  // namespace alluvium::fluid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
