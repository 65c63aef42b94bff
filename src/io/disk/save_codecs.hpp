#pragma once

#include "io/saves/save_file.hpp"
#include "io/saves/trail.hpp"

// Whole saves, with zlib and a PNG for a thumbnail.

namespace alluvium::io {

[[nodiscard]] std::string encode_save(const Scene& scene, const Trail& trail = {});
[[nodiscard]] SaveParts split_save(std::string_view bytes, const std::string& file);
[[nodiscard]] Scene decode_save(std::string_view bytes, const std::string& file);
void write_save(const Scene& scene, const Path& path);

}  // namespace alluvium::io
