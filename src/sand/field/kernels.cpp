// Highway includes this file once for each instruction set.

#include "sand/field/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sand/field/kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/simd.hpp"
#include "sand/field/census-inl.hpp"
#include "sand/field/poisson-inl.hpp"
#include "sand/field/velocity-inl.hpp"
#include "sand/field/wind-inl.hpp"

namespace alluvium::sand::HWY_NAMESPACE {
namespace {

constexpr FieldKernels field_kernels{simd_name(HWY_TARGET),
                                     take_census,
                                     find_occupancy,
                                     count_group,
                                     find_bytes,
                                     advect,
                                     weigh,
                                     measure_inflow,
                                     correct,
                                     find_fast,
                                     extend,
                                     find_gas,
                                     find_warm_air,
                                     swirl,
                                     buoy,
                                     press_air,
                                     make_gusts,
                                     coarsen,
                                     complete,
                                     restrict_residual,
                                     prolong,
                                     smooth,
                                     dot,
                                     turn,

                                     advance};

}  // namespace
}  // namespace alluvium::sand::HWY_NAMESPACE

#if HWY_ONCE
namespace alluvium::sand {

const FieldKernels& find_field_kernels(std::string_view name) {
  SimdChoices<FieldKernels> usable;
  usable.offer(HWY_AVX3, HWY_CHOOSE_AVX3(field_kernels));
  ALLUVIUM_OFFER_FROM_AVX2(usable, field_kernels);
  return usable.find(name);
}

}  // namespace alluvium::sand
#endif
