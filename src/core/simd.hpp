#pragma once

#include <hwy/targets.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace alluvium {

/// What `--simd` calls one of Highway's targets.
[[nodiscard]] constexpr std::string_view simd_name(std::int64_t target) {
  switch (target) {
    case HWY_AVX3: return "avx512";
    case HWY_AVX2: return "avx2";
    case HWY_SSE4: return "sse4";
    case HWY_NEON_WITHOUT_AES: return "neon";
    case HWY_WASM: return "wasm";
    default: return "scalar";
  }
}

/// Whether this processor can run one of the targets that `simd_name` knows.
[[nodiscard]] bool can_run(std::int64_t target);

/// The index in `names` of the one that is wanted, or 0 for "auto". Throws for any other name.
[[nodiscard]] std::size_t choose_simd(std::string_view wanted, std::span<const std::string> names);

/// An engine's kernels for each instruction set that this processor can run. Highway's own dispatch
/// keeps one choice for the process; with this, each world has its own.
template <class Kernels>
class SimdChoices {
 public:
  /// Best first. `kernels` is null for a target that was not compiled.
  void offer(std::int64_t target, const Kernels* kernels) {
    if (kernels == nullptr || !can_run(target)) return;
    names_.emplace_back(simd_name(target));
    kernels_.push_back(kernels);
  }

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] const Kernels& find(std::string_view name) const {
    return *kernels_[choose_simd(name, names_)];
  }

 private:
  std::vector<std::string> names_;
  std::vector<const Kernels*> kernels_;
};

}  // namespace alluvium

/// Offers the `name` of each target's namespace, from AVX2 down. Use it under `HWY_ONCE`.
#define ALLUVIUM_OFFER_FROM_AVX2(choices, name)                             \
  (choices).offer(HWY_AVX2, HWY_CHOOSE_AVX2(name));                         \
  (choices).offer(HWY_SSE4, HWY_CHOOSE_SSE4(name));                         \
  (choices).offer(HWY_NEON_WITHOUT_AES, HWY_CHOOSE_NEON_WITHOUT_AES(name)); \
  (choices).offer(HWY_WASM, HWY_CHOOSE_WASM(name));                         \
  (choices).offer(HWY_EMU128, ALLUVIUM_CHOOSE_SCALAR(name))

#if HWY_TARGETS & HWY_EMU128
#define ALLUVIUM_CHOOSE_SCALAR(name) &N_EMU128::name
#else
#define ALLUVIUM_CHOOSE_SCALAR(name) nullptr
#endif
