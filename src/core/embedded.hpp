#pragma once

#include <span>
#include <string_view>

namespace alluvium {

/// A file that the build compiled in; see `alluvium_embed` in cmake/Embed.cmake.
struct EmbeddedFile {
  std::string_view name;  ///< Without folder or extension.
  std::string_view bytes;
};

using EmbeddedFiles = std::span<const EmbeddedFile>;

}  // namespace alluvium
