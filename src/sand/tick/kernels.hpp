#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sand/tick/tick.hpp"

namespace alluvium::sand {

/// The cells of a block that matter to wetness.
struct Dampness {
  Lanes liquid = 0;
  Lanes wet = 0;
  Lanes resting = 0;  ///< Grains that lie still, wet or dry.
};

/// The vector passes, compiled for one instruction set. Every set computes the same bytes.
struct Kernels {
  std::string_view name;
  /// Emit, fall, sink and rise.
  void (*move_strip)(const Tick&, Worker&, int strip, std::span<const int> awake_bands);
  void (*drift_band)(const Tick&, Worker&, int band);
  void (*slide_band)(const Tick&, Worker&, int band, int parity);
  void (*react_band)(const Tick&, Worker&, int band);
  void (*diffuse_band)(const Tick&, Worker&, int band);
  Lanes (*find_members)(Site block, const MaterialSet&);
  Dampness (*find_dampness)(Site block);
};

/// The instruction sets that this processor can run, best first and "scalar" last.
[[nodiscard]] std::vector<std::string> simd_names();

/// By one of `simd_names()`, or "auto" for the best. Throws for any other name.
[[nodiscard]] const Kernels& find_kernels(std::string_view name);

}  // namespace alluvium::sand
