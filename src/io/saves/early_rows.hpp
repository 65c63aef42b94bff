#pragma once

#include "core/document.hpp"

namespace alluvium::io {

/// For a save that does not list its unchanged materials: whether this [[material]] of its table
/// is a built-in one, just as such saves stored it.
[[nodiscard]] bool is_early_built_in_row(const Value& row);

}  // namespace alluvium::io
