#include "core/simd.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

namespace alluvium {

// Highway's own test is the only part of it that would need linking. These are the features that it
// compiles each target with, but for F16C, which all processors with FMA and AVX2 have. The
// compiler's test also asks whether the system saves the wide registers.
bool can_run([[maybe_unused]] std::int64_t target) {
#if HWY_ARCH_X86
  __builtin_cpu_init();
  const bool sse4 = __builtin_cpu_supports("ssse3") && __builtin_cpu_supports("sse4.1") &&
                    __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul") &&
                    __builtin_cpu_supports("aes");
  const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                    __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
  const bool avx3 = avx2 && __builtin_cpu_supports("avx512f") &&
                    __builtin_cpu_supports("avx512cd") && __builtin_cpu_supports("avx512vl") &&
                    __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
  if (target == HWY_SSE4) return sse4;
  if (target == HWY_AVX2) return avx2;
  if (target == HWY_AVX3) return avx3;
#endif
  // Every 64-bit Arm has NEON, and a browser without vectors does not load the module.
  return true;
}

std::size_t choose_simd(std::string_view wanted, std::span<const std::string> names) {
  std::string name = lower_case(wanted);
  if (name == "auto") return 0;
  if (name == "avx3") name = "avx512";  // Highway's name for it.
  if (const auto found = std::ranges::find(names, name); found != names.end())
    return static_cast<std::size_t>(found - names.begin());
  std::vector<std::string> valid{"auto"};
  valid.insert(valid.end(), names.begin(), names.end());
  throw Error(
      ErrorCode::unknown_name,
      fmt::format("for this processor, {}", unknown_name_message("SIMD target", wanted, valid)));
}

}  // namespace alluvium
