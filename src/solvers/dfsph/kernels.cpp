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
  ALLUVIUM_OFFER_FROM_AVX2(usable, passes);
  return usable.find(name);
}

}  // namespace alluvium::fluid::dfsph
#endif
