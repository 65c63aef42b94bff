#pragma once

#include <string>
#include <string_view>

namespace alluvium::io {

/// What a mesh file says that it holds, found without reading it in. Where a format does not say,
/// it is the most that is likely.
struct MeshCounts {
  double triangles = 0;
  double vertices = 0;
};

[[nodiscard]] bool is_binary_stl(std::string_view bytes);

/// `extension` is in lower case, with its dot.
[[nodiscard]] MeshCounts count_mesh(std::string_view bytes, std::string_view extension);

}  // namespace alluvium::io
