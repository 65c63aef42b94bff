// Highway includes this file once for each instruction set.

#include "sand/tick/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sand/world/kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/simd.hpp"
#include "sand/heat/heat-inl.hpp"
#include "sand/motion/drift-inl.hpp"
#include "sand/motion/emit-inl.hpp"
#include "sand/motion/fall-inl.hpp"
#include "sand/motion/rise-inl.hpp"
#include "sand/motion/slide-inl.hpp"
#include "sand/reactions/react-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::sand::HWY_NAMESPACE {
namespace {

void move_strip(const Tick& tick, Worker& worker, int strip, std::span<const int> awake_bands) {
  emit_strip(tick, worker, strip);
  fall_strip(tick, worker, strip, awake_bands);
  rise_strip(tick, worker, strip);
  worker.saw_drifting |= !worker.bands.empty();
}

Lanes find_members(Site block, const MaterialSet& set) {
  return where_member(&block.material(), set);
}

Dampness find_dampness(Site block) {
  const Lanes firm = where_set(&block.matter(), matter::firm);
  const Lanes moving = where([&](int i) HWY_ATTR {
    return hn::Not(is_zero(hn::Or(field(load(&block.state() + i), state::speed),
                                  field(load(&block.matter() + i), matter::tossed))));
  });
  return {.liquid = ~firm & ~where_air(block),
          .wet = firm & where_set(&block.matter(), matter::leaning),
          .resting = firm & ~where_solid(&block.matter()) & ~moving};
}

constexpr Kernels kernels{simd_name(HWY_TARGET), move_strip,   drift_band,   slide_band, react_band,
                          diffuse_band,          find_members, find_dampness};

}  // namespace
}  // namespace alluvium::sand::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace alluvium::sand {
namespace {

SimdChoices<Kernels> choices() {
  SimdChoices<Kernels> usable;
  usable.offer(HWY_AVX3, HWY_CHOOSE_AVX3(kernels));
  ALLUVIUM_OFFER_FROM_AVX2(usable, kernels);
  return usable;
}

}  // namespace

std::vector<std::string> simd_names() { return choices().names(); }

const Kernels& find_kernels(std::string_view name) { return choices().find(name); }

}  // namespace alluvium::sand
#endif
