#include "io/output_parts.hpp"

#include "core/error.hpp"
#include "core/text.hpp"

namespace alluvium::io {

Path whole_run_path(std::string_view name) {
  if (is_sequence(name)) {
    throw Error(ErrorCode::usage, concat(name, ": a ", extension_of(to_path(name)),
                                         " holds the whole run, so it takes no {frame}"));
  }
  return to_path(name);
}

void refuse_output(std::string_view name, std::string_view what,
                   const std::vector<std::string>& known) {
  throw Error(ErrorCode::usage, concat(name, ": ",
                                       unknown_name_message(concat("kind of ", what),
                                                            extension_of(to_path(name)), known)));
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
