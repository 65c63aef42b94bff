#pragma once

#include <string>

namespace alluvium {

/// How a world is computed. None of this changes a result.
struct Execution {
  /// With the caller's, up to 1024; 0 means one for each core. Each world has its own, which work
  /// only inside its calls. 1 starts none.
  int threads = 0;
  /// "auto", "scalar", or one that the processor has of "avx512" (sand only), "avx2", "sse4" and
  /// "neon".
  std::string simd = "auto";
};

}  // namespace alluvium
