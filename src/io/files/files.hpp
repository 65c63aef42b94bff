#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "core/error.hpp"
#include "core/platform.hpp"

namespace alluvium::io {

using Path = std::filesystem::path;

/// Text is UTF-8 everywhere in Alluvium, whatever the system's own encoding of paths.
[[nodiscard]] Path to_path(std::string_view utf8);
[[nodiscard]] std::string to_text(const Path& path);
/// In lower case, with its dot.
[[nodiscard]] std::string extension_of(const Path& path);

/// Throws if the file cannot be read, or holds more than `max_bytes`.
[[nodiscard]] std::string read_file(const Path& path, std::size_t max_bytes);

/// The path itself or, if there is such a file, the first of "name-2.ext" and so on that is free.
[[nodiscard]] Path unused_path(const Path& path);

/// The file that writing to the path would reach: links are followed, and a detour through a folder
/// that does not exist is left out.
[[nodiscard]] Path resolved(const Path& path);

/// Whether writing to the path would replace a regular file.
[[nodiscard]] bool is_file(const Path& path);

/// Throws if the path is a folder or a read-only file. It changes nothing.
void check_replaceable(const Path& path);

[[nodiscard]] Error cannot_write(const Path& path, std::string_view cause);

/// Where bytes go.
class Sink {
 public:
  Sink() = default;
  virtual ~Sink() = default;
  Sink(const Sink&) = delete;
  Sink& operator=(const Sink&) = delete;

  virtual void write(std::string_view bytes) = 0;
};

/// Writes beside its destination, and takes that name only when all of it is on the disk: whatever
/// happens, the file is the old one or the new one. It makes any folders that are missing.
class OutputFile final : public Sink {
 public:
  explicit OutputFile(Path path);
  ~OutputFile() override;

  void write(std::string_view bytes) override;
  void commit();

  /// For another program to write to, in place of `write`.
  [[nodiscard]] const Path& working_path() const {
    return temporary_.empty() ? target_ : temporary_;
  }

 private:
  template <class Calls>
  void guard(const Calls& calls);

  Path path_;
  Path target_;     ///< `path_`, resolved.
  Path temporary_;  ///< Empty when writing straight to a device or pipe.
  std::unique_ptr<platform::File> file_;
  std::string buffer_;
  std::exception_ptr failure_;  ///< After one, nothing may be committed.
};

/// Through an `OutputFile`.
void write_file(const Path& path, std::string_view bytes);

}  // namespace alluvium::io
