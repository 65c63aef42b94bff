#pragma once

#include <cstdint>

#include "sand/world/state.hpp"

namespace alluvium::sand {

/// Covers all that can affect a later tick, and none of the bookkeeping. Its cost follows the part
/// of the world that has been used.
[[nodiscard]] std::uint64_t hash_state(const State& state);

}  // namespace alluvium::sand
