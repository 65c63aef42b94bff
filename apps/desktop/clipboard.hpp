#pragma once

#include <optional>
#include <string>

namespace alluvium::desktop {

[[nodiscard]] bool clipboard_has_picture();

/// As the bytes of a file. Only the window's thread may ask.
[[nodiscard]] std::optional<std::string> clipboard_picture();

}  // namespace alluvium::desktop
