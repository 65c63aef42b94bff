// Highway includes this file once for each instruction set.

#include "solvers/dfsph/passes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/dfsph/kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/simd.hpp"
#include "solvers/dfsph/iteration-inl.hpp"
#include "solvers/dfsph/motion-inl.hpp"
#include "solvers/dfsph/survey-inl.hpp"

namespace alluvium::fluid::HWY_NAMESPACE {
namespace {

constexpr dfsph::Passes passes{survey_block,  begin_block,     push_block, measure_block,
                               improve_block, hand_over_block, aim_block};

}  // namespace
}  // namespace alluvium::fluid::HWY_NAMESPACE

#if HWY_ONCE
namespace alluvium::fluid::dfsph {

const Passes& find_passes(std::string_view name) {
  SimdChoices<Passes> usable;
  usable.offer(HWY_AVX2, HWY_CHOOSE_AVX2(passes));
  usable.offer(HWY_SSE4, HWY_CHOOSE_SSE4(passes));
  usable.offer(HWY_NEON_WITHOUT_AES, HWY_CHOOSE_NEON_WITHOUT_AES(passes));
  usable.offer(HWY_WASM, HWY_CHOOSE_WASM(passes));
#if HWY_TARGETS & HWY_EMU128
  usable.offer(HWY_EMU128, &N_EMU128::passes);
#endif
  return usable.find(name);
}

}  // namespace alluvium::fluid::dfsph
#endif
