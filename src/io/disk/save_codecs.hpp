#pragma once

#include "io/packing/packed_save.hpp"
#include "io/saves/trail.hpp"

// Whole saves, with a PNG for a thumbnail.

namespace alluvium::io {

[[nodiscard]] std::string encode_save(const Scene& scene, const Trail& trail = {});
void write_save(const Scene& scene, const Path& path);

}  // namespace alluvium::io
