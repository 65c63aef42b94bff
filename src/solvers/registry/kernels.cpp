// Highway includes this file once for each instruction set.

#include "solvers/neighbours/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/registry/kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/simd.hpp"
#include "solvers/dfsph/tension-inl.hpp"
#include "solvers/dfsph/viscosity-inl.hpp"
#include "solvers/neighbours/search-inl.hpp"
#include "solvers/relaxed/relaxed-inl.hpp"

namespace alluvium::fluid::HWY_NAMESPACE {
namespace {

constexpr Kernels kernels{simd_name(HWY_TARGET), search_block,  strains, fullness, pulls,
                          relaxed_density,       relaxed_forces};

}  // namespace
}  // namespace alluvium::fluid::HWY_NAMESPACE

#if HWY_ONCE
namespace alluvium::fluid {
namespace {

SimdChoices<Kernels> choices() {
  SimdChoices<Kernels> usable;
  ALLUVIUM_OFFER_FROM_AVX2(usable, kernels);
  return usable;
}

}  // namespace

std::vector<std::string> simd_names() { return choices().names(); }

const Kernels& find_kernels(std::string_view name) { return choices().find(name); }

}  // namespace alluvium::fluid
#endif
