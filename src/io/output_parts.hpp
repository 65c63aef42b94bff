#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// What the outputs of both engines share.

namespace alluvium::io {

inline constexpr std::string_view frame_mark = "{frame}";

/// Whether the name holds `frame_mark`. Throws if it does and is that of a .csv.
[[nodiscard]] bool is_sequence(std::string_view name);
[[nodiscard]] std::string frame_name(std::string_view pattern, std::int64_t frame);

/// All of a NumPy file that comes before a two-dimensional array. `type` is as in "<f4".
[[nodiscard]] std::string npy_header(std::string_view type, std::int64_t rows,
                                     std::int64_t columns);

/// Quoted if need be, and with an apostrophe before what a spreadsheet would run as a formula.
[[nodiscard]] std::string csv_field(std::string_view text);

}  // namespace alluvium::io
