// Highway includes this file once for each instruction set.

#include "solvers/mpm/transfer.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/mpm/kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/simd.hpp"
#include "solvers/mpm/gather-inl.hpp"
#include "solvers/mpm/open_nodes-inl.hpp"
#include "solvers/mpm/scatter-inl.hpp"

namespace alluvium::fluid::HWY_NAMESPACE {
namespace {

constexpr mpm::Transfers transfers{find_hidden,  scatter, scatter_pores,
                                   gather_batch, slide,   move_open};

}  // namespace
}  // namespace alluvium::fluid::HWY_NAMESPACE

#if HWY_ONCE
namespace alluvium::fluid::mpm {

const Transfers& find_transfers(std::string_view name) {
  SimdChoices<Transfers> usable;
  ALLUVIUM_OFFER_FROM_AVX2(usable, transfers);
  return usable.find(name);
}

}  // namespace alluvium::fluid::mpm
#endif
