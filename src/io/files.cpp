#include "io/files.hpp"

#include <cerrno>
#include <random>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"

namespace alluvium::io {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

}  // namespace

Path to_path(std::string_view utf8) { return std::u8string(utf8.begin(), utf8.end()); }

std::string to_text(const Path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

std::string extension_of(const Path& path) { return lower_case(to_text(path.extension())); }

std::string read_file(const Path& path, std::size_t max_bytes) {
  const auto unreadable = [&](const std::string& cause) {
    return Error(ErrorCode::unreadable_file, concat(to_text(path), ": cannot read it: ", cause));
  };
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) throw unreadable("it is a folder");
  std::ifstream stream(path, std::ios::binary);
  if (!stream) throw unreadable(last_error().message());

  // A pipe has no size, so the limit is checked while reading too.
  const bool too_large =
      fs::is_regular_file(path, ignored) && fs::file_size(path, ignored) > max_bytes;
  std::string bytes;
  std::string piece(std::size_t{1} << 16, '\0');
  while (stream && !too_large && bytes.size() <= max_bytes) {
    stream.read(piece.data(), std::ssize(piece));
    bytes.append(piece, 0, static_cast<std::size_t>(stream.gcount()));
  }
  if (too_large || bytes.size() > max_bytes) {
    throw Error(ErrorCode::too_large, concat(to_text(path), ": larger than the limit of ",
                                             max_bytes >> 20, " MiB for such a file"));
  }
  if (stream.bad()) throw unreadable(last_error().message());
  return bytes;
}

OutputFile::OutputFile(Path path) : path_(std::move(path)) {
  std::error_code error;
  target_ = fs::weakly_canonical(path_, error);
  if (error) target_ = path_;
  const fs::file_status status = fs::status(target_, error);
  if (fs::is_directory(status)) fail(std::make_error_code(std::errc::is_a_directory));
  if (!fs::is_other(status)) {
    error.clear();
    if (target_.has_parent_path()) fs::create_directories(target_.parent_path(), error);
    if (error) fail(error);
    temporary_ = target_.parent_path() / concat(".alluvium-", std::random_device()(), ".part");
  }
  stream_.open(temporary_.empty() ? target_ : temporary_, std::ios::binary);
  if (!stream_) fail(last_error());
}

OutputFile::~OutputFile() {
  stream_.close();
  std::error_code ignored;
  if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

void OutputFile::write(std::string_view bytes) {
  if (!stream_.write(bytes.data(), static_cast<std::streamsize>(bytes.size()))) fail(last_error());
}

void OutputFile::commit() {
  stream_.close();
  if (!stream_) fail(last_error());
  std::error_code error;
  if (!temporary_.empty()) fs::rename(temporary_, target_, error);
  if (error) fail(error);
  temporary_.clear();
}

void OutputFile::fail(const std::error_code& cause) const {
  throw Error(ErrorCode::write_failed,
              concat(to_text(path_), ": cannot write it: ", cause.message()));
}

}  // namespace alluvium::io
