#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace alluvium::io {

using Path = std::filesystem::path;

/// Text is UTF-8 everywhere in Alluvium, whatever the system's own encoding of paths.
[[nodiscard]] Path to_path(std::string_view utf8);
[[nodiscard]] std::string to_text(const Path& path);
/// In lower case, with its dot.
[[nodiscard]] std::string extension_of(const Path& path);

/// Throws if the file cannot be read, or holds more than `max_bytes`.
[[nodiscard]] std::string read_file(const Path& path, std::size_t max_bytes);

/// Writes beside its destination and takes that name only on `commit`, so that a failure leaves the
/// old file as it was. It makes any folders that are missing.
class OutputFile {
 public:
  explicit OutputFile(Path path);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view bytes);
  void commit();

 private:
  [[noreturn]] void fail(const std::error_code& cause) const;

  Path path_;
  Path target_;     ///< `path_`, with links followed.
  Path temporary_;  ///< Empty when writing straight to a device or pipe.
  std::ofstream stream_;
};

}  // namespace alluvium::io
