#pragma once

#include <vector>

#include "io/files/files.hpp"

// A list in a file, one path to a line, the latest first.

namespace alluvium::studio {

/// Those that still exist.
[[nodiscard]] std::vector<io::Path> recent_files(const io::Path& list);

/// The list is only a convenience, so a failure to write it is let pass.
void add_recent_file(const io::Path& list, const io::Path& file);

}  // namespace alluvium::studio
