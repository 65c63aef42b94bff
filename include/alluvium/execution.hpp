#pragma once

#include <cstdint>
#include <functional>
#include <string>

// NOLINTBEGIN(readability-redundant-member-init): with "{}", -Wextra lets a caller skip a field.
namespace alluvium {

/// How a world is computed. None of this changes a result.
struct Execution {
  /// With the caller's, up to 1024; 0 means one for each core. Each world has its own, which work
  /// only inside its calls. 1 starts none.
  int threads = 0;
  /// "auto", "scalar", or one that the processor has of "avx512" (sand only), "avx2", "sse4" and
  /// "neon".
  std::string simd = "auto";
  /// Your own job system. With it, the world starts no threads, and cuts each loop into at most
  /// `threads` jobs. It must call `job(i)` once for each `i` below `count`, on any threads, and
  /// return when all have. No job waits for another, and none throws.
  std::function<void(int count, const std::function<void(int)>& job)> jobs{};
};

/// Is told after each tick or step of the solver what share of a call is done. It may read the
/// world. If it returns false, the call ends there.
using StepMonitor = std::function<bool(double done)>;

/// Names an emitter of one world. Snapshots and saves keep it.
enum class EmitterId : std::uint32_t {};

}  // namespace alluvium
// NOLINTEND(readability-redundant-member-init)
