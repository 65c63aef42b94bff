#pragma once

#include <span>
#include <string>
#include <string_view>

namespace alluvium {

/// A file that the build compiled in; see `alluvium_embed` in cmake/Embed.cmake.
struct EmbeddedFile {
  std::string_view name;  ///< Without folder or extension.
  std::string_view bytes;
};

using EmbeddedFiles = std::span<const EmbeddedFile>;

/// The files of these names, one after another.
[[nodiscard]] inline std::string joined(EmbeddedFiles files,
                                        std::initializer_list<std::string_view> names) {
  std::string text;
  for (const std::string_view name : names) {
    for (const EmbeddedFile& file : files) {
      if (file.name == name) text += file.bytes;
    }
  }
  return text;
}

}  // namespace alluvium
