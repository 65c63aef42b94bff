// Highway includes this file once for each instruction set.

#include "sand/kernels/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sand/kernels/kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "sand/kernels/drift-inl.hpp"
#include "sand/kernels/emit-inl.hpp"
#include "sand/kernels/fall-inl.hpp"
#include "sand/kernels/heat-inl.hpp"
#include "sand/kernels/react-inl.hpp"
#include "sand/kernels/rise-inl.hpp"
#include "sand/kernels/slide-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::sand::HWY_NAMESPACE {
namespace {

void move_strip(const Tick& tick, Worker& worker, int strip, std::span<const int> awake_bands) {
  emit_strip(tick, worker, strip);
  fall_strip(tick, worker, strip, awake_bands);
  rise_strip(tick, worker, strip);
  worker.saw_drifting |= !worker.bands.empty();
}

constexpr std::string_view target_name() {
  switch (HWY_TARGET) {
    case HWY_AVX3: return "avx512";
    case HWY_AVX2: return "avx2";
    case HWY_SSE4: return "sse4";
    case HWY_NEON_WITHOUT_AES: return "neon";
    case HWY_WASM: return "wasm";
    default: return "scalar";
  }
}

constexpr Kernels kernels{target_name(), move_strip, drift_band,
                          slide_band,    react_band, diffuse_band};

}  // namespace
}  // namespace alluvium::sand::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace alluvium::sand {
namespace {

/// Highway's own dispatch keeps one choice for the process; here each world has its own.
std::vector<const Kernels*> usable_kernels() {
  std::vector<const Kernels*> usable;
  const std::int64_t supported = hwy::SupportedTargets();
  const auto offer = [&](std::int64_t target, const Kernels* kernels) {
    if (kernels != nullptr && (supported & target) != 0) usable.push_back(kernels);
  };
  offer(HWY_AVX3, HWY_CHOOSE_AVX3(kernels));
  offer(HWY_AVX2, HWY_CHOOSE_AVX2(kernels));
  offer(HWY_SSE4, HWY_CHOOSE_SSE4(kernels));
  offer(HWY_NEON_WITHOUT_AES, HWY_CHOOSE_NEON_WITHOUT_AES(kernels));
  offer(HWY_WASM, HWY_CHOOSE_WASM(kernels));
  usable.push_back(&N_EMU128::kernels);
  return usable;
}

}  // namespace

std::vector<std::string> simd_names() {
  std::vector<std::string> names;
  for (const Kernels* kernels : usable_kernels()) names.emplace_back(kernels->name);
  return names;
}

const Kernels& find_kernels(std::string_view name) {
  const std::string wanted = lower_case(name);
  for (const Kernels* kernels : usable_kernels()) {
    // "avx3" is Highway's name for AVX-512.
    if (wanted == "auto" || wanted == kernels->name ||
        (wanted == "avx3" && kernels->name == "avx512"))
      return *kernels;
  }
  std::vector<std::string> names = simd_names();
  names.insert(names.begin(), "auto");
  throw Error(ErrorCode::unknown_name,
              concat("for this processor, ", unknown_name_message("SIMD target", name, names)));
}

}  // namespace alluvium::sand
#endif
