#pragma once

#include "io/saves/save_file.hpp"

// Whole saves, with zlib.

namespace alluvium::io {

/// `thumbnail` is a PNG, or nothing. In haste, the file is a little larger.
[[nodiscard]] std::string pack_save(const Scene& scene, std::string_view thumbnail,
                                    bool in_haste = false);
[[nodiscard]] SaveParts split_save(std::string_view bytes, const std::string& file);
[[nodiscard]] Scene decode_save(std::string_view bytes, const std::string& file);

}  // namespace alluvium::io
