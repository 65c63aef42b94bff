#include "io/output_parts.hpp"

#include <iomanip>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/files.hpp"

namespace alluvium::io {

bool is_sequence(std::string_view name) {
  const bool marked = name.find(frame_mark) != std::string_view::npos;
  if (marked && extension_of(to_path(name)) == ".csv")
    throw Error(ErrorCode::usage,
                concat(name, ": a .csv holds the whole run, so it takes no {frame}"));
  return marked;
}

std::string frame_name(std::string_view pattern, std::int64_t frame) {
  return replace_all(pattern, frame_mark, concat(std::setfill('0'), std::setw(5), frame));
}

std::string npy_header(std::string_view type, std::int64_t rows, std::int64_t columns) {
  // Version 1.0: ten bytes, then a Python literal, padded so that the data starts at byte 128.
  constexpr char length = 118;
  std::string header = concat("{'descr': '", type, "', 'fortran_order': False, 'shape': (", rows,
                              ", ", columns, "), }");
  header.resize(length - 1, ' ');
  return concat("\x93NUMPY\x01", '\0', length, '\0', header, '\n');
}

std::string csv_field(std::string_view text) {
  std::string field = concat(text.find_first_of("=+-@\t\r") == 0 ? "'" : "", text);
  if (field.find_first_of(",\"\r\n") == std::string::npos) return field;
  return concat('"', replace_all(field, "\"", "\"\""), '"');
}

}  // namespace alluvium::io
