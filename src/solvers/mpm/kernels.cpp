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
  usable.offer(HWY_AVX2, HWY_CHOOSE_AVX2(transfers));
  usable.offer(HWY_SSE4, HWY_CHOOSE_SSE4(transfers));
  usable.offer(HWY_NEON_WITHOUT_AES, HWY_CHOOSE_NEON_WITHOUT_AES(transfers));
  usable.offer(HWY_WASM, HWY_CHOOSE_WASM(transfers));
#if HWY_TARGETS & HWY_EMU128
  usable.offer(HWY_EMU128, &N_EMU128::transfers);
#endif
  return usable.find(name);
}

}  // namespace alluvium::fluid::mpm
#endif
