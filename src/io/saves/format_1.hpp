#pragma once

#include <string>
#include <string_view>

namespace alluvium::io {

/// The payload of a save in format 1, as format 2 has it. Throws if it is damaged.
[[nodiscard]] std::string migrate_format_1(std::string_view payload);

}  // namespace alluvium::io
