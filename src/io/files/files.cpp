#include "io/files/files.hpp"

#include <cerrno>
#include <fstream>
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
    return Error(ErrorCode::unreadable_file,
                 fmt::format("{}: cannot read it: {}", to_text(path), cause));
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
    throw Error(ErrorCode::too_large,
                fmt::format("{}: larger than the limit of {} MiB for such a file", to_text(path),
                            max_bytes >> 20));
  }
  if (stream.bad()) throw unreadable(last_error().message());
  return bytes;
}

Path unused_path(const Path& path) {
  Path free = path;
  std::error_code ignored;
  for (int number = 2; fs::exists(resolved(free), ignored); ++number)
    free.replace_filename(
        to_path(fmt::format("{}-{}{}", to_text(path.stem()), number, to_text(path.extension()))));
  return free;
}

Path resolved(const Path& path) {
  std::error_code error;
  Path found = fs::absolute(path, error);
  // Links that lie beyond a detour come to light only once it is gone.
  for (int pass = 0; pass < 2 && !error; ++pass) found = fs::weakly_canonical(found, error);
  return error ? path : found;
}

bool is_file(const Path& path) {
  std::error_code ignored;
  return fs::is_regular_file(resolved(path), ignored);
}

void check_replaceable(const Path& path) {
  const Path target = resolved(path);
  std::error_code ignored;
  if (fs::is_directory(target, ignored)) throw cannot_write(path, "it is a directory");
  if (platform::is_read_only(target)) throw cannot_write(path, "it is read-only");
}

Error cannot_write(const Path& path, std::string_view cause) {
  return {ErrorCode::write_failed, fmt::format("{}: cannot write it: {}", to_text(path), cause)};
}

template <class Calls>
void OutputFile::guard(const Calls& calls) {
  if (failure_) std::rethrow_exception(failure_);
  try {
    calls();
  } catch (const std::system_error& error) {
    failure_ = std::make_exception_ptr(cannot_write(path_, error.code().message()));
    std::rethrow_exception(failure_);
  }
}

OutputFile::OutputFile(Path path) : path_(std::move(path)), target_(resolved(path_)) {
  check_replaceable(path_);
  guard([&] {
    if (std::error_code ignored; !fs::is_other(target_, ignored)) {
      if (target_.has_parent_path()) fs::create_directories(target_.parent_path());
      temporary_ = target_.parent_path() / fmt::format(".alluvium-{}.part", std::random_device()());
    }
    file_ = std::make_unique<platform::File>(working_path());
  });
}

OutputFile::~OutputFile() {
  file_.reset();
  std::error_code ignored;
  if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

void OutputFile::write(std::string_view bytes) {
  constexpr std::size_t buffer_bytes = 1 << 16;
  if (buffer_.size() + bytes.size() <= buffer_bytes) {
    buffer_ += bytes;
    return;
  }
  guard([&] {
    file_->write(buffer_);
    file_->write(bytes);
  });
  buffer_.clear();
}

void OutputFile::commit() {
  guard([&] {
    file_->write(buffer_);
    file_->sync();
    file_->close();
    if (!temporary_.empty()) platform::replace_file(temporary_, target_);
  });
  temporary_.clear();
}

void write_file(const Path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace alluvium::io
