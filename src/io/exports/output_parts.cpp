#include "io/exports/output_parts.hpp"

#include "core/error.hpp"
#include "core/text.hpp"

namespace alluvium::io {

Path whole_run_path(std::string_view name) {
  if (is_sequence(name)) {
    throw Error(ErrorCode::usage,
                fmt::format("{}: a {} holds the whole run, so it takes no {{frame}}", name,
                            extension_of(to_path(name))));
  }
  return to_path(name);
}

void refuse_output(std::string_view name, std::string_view what,
                   const std::vector<std::string>& known) {
  throw Error(ErrorCode::usage,
              fmt::format("{}: {}", name,
                          unknown_name_message(fmt::format("kind of {}", what),
                                               extension_of(to_path(name)), known)));
}

std::string npy_header(std::string_view type, std::int64_t rows, std::int64_t columns) {
  // Version 1.0: ten bytes, then a Python literal, padded so that the data starts at byte 128.
  constexpr char length = 118;
  std::string header = fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}, {}), }}",
                                   type, rows, columns);
  header.resize(length - 1, ' ');
  return fmt::format("\x93NUMPY\x01\0{}\0{}\n", length, header);
}

std::string csv_field(std::string_view text) {
  std::string field = fmt::format("{}{}", text.find_first_of("=+-@\t\r") == 0 ? "'" : "", text);
  if (field.find_first_of(",\"\r\n") == std::string::npos) return field;
  return fmt::format(R"("{}")", replace_all(field, "\"", "\"\""));
}

}  // namespace alluvium::io
