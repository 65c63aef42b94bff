#pragma once

#include <string>

#include "sand/materials/materials.hpp"

namespace alluvium::cli {

/// The table in Markdown, with each material's rules in words.
[[nodiscard]] std::string reference_page(const sand::Materials& materials);

}  // namespace alluvium::cli
