#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sand/tick.hpp"

namespace alluvium::sand {

/// Which cells of a block carry pressure: see survey.hpp.
struct Stillness {
  Lanes settled = 0;
  Lanes gives = 0;
  MaterialId only = empty_id;  ///< The material of the settled cells, if they have just one.
  bool has_empty = false;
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
  Stillness (*read_stillness)(Site block);
  Lanes (*find_material)(Site block, MaterialId material);
};

/// The instruction sets that this processor can run, best first and "scalar" last.
[[nodiscard]] std::vector<std::string> simd_names();

/// By one of `simd_names()`, or "auto" for the best. Throws for any other name.
[[nodiscard]] const Kernels& find_kernels(std::string_view name);

}  // namespace alluvium::sand
