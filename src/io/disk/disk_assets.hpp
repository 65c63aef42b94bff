#pragma once

#include "io/scenes/assets.hpp"

namespace alluvium::io {

/// Files are looked for beside the scene, and in any letter case or with backslashes if there is
/// none that is spelled just so. It is a mistake if that leaves more than one.
[[nodiscard]] Assets disk_assets();

}  // namespace alluvium::io
