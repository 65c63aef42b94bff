#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "io/exports/frame_names.hpp"

// What the outputs of both engines share.

namespace alluvium::io {

/// For a file that holds the whole run. Throws if the name is that of a sequence.
[[nodiscard]] Path whole_run_path(std::string_view name);
/// For a name whose extension is none of those that are `known`.
[[noreturn]] void refuse_output(std::string_view name, std::string_view what,
                                const std::vector<std::string>& known);

/// All of a NumPy file that comes before a two-dimensional array. `type` is as in "<f4".
[[nodiscard]] std::string npy_header(std::string_view type, std::int64_t rows,
                                     std::int64_t columns);

/// Quoted if need be, and with an apostrophe before what a spreadsheet would run as a formula.
[[nodiscard]] std::string csv_field(std::string_view text);

}  // namespace alluvium::io
