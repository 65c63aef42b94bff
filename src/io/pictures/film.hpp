#pragma once

#include <memory>

#include "core/picture.hpp"
#include "io/files/files.hpp"

namespace alluvium::io {

struct FilmDef {
  int width = 1;
  int height = 1;
  double fps = 30;
  bool crisp = false;  ///< It is made of cells, whose colours and edges are to be kept.
};

/// An animated GIF or WebP, or an MP4. Until it is finished, a file of its name stays as it was.
class Film {
 public:
  /// By the name's extension. Throws at once if it could not be written: an MP4 needs ffmpeg.
  [[nodiscard]] static std::unique_ptr<Film> open(const Path& path, const FilmDef& def);

  virtual ~Film() = default;
  Film(const Film&) = delete;
  Film& operator=(const Film&) = delete;

  /// The next frame, of the film's size.
  void add(const Picture& picture);
  /// It must have a frame by then.
  virtual void finish() = 0;

  [[nodiscard]] const FilmDef& def() const { return def_; }

 protected:
  Film(Path path, const FilmDef& def) : path_(std::move(path)), def_(def) {}

  /// When the frame that is being written starts, or else when the last one ends.
  [[nodiscard]] int now(int units_a_second) const;
  void check_sides(int longest) const;
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  virtual void write(const Picture& picture) = 0;

  Path path_;
  FilmDef def_;
  std::int64_t frames_ = 0;
};

[[nodiscard]] inline bool is_film_name(const Path& path) {
  const std::string extension = extension_of(path);
  return extension == ".gif" || extension == ".webp" || extension == ".mp4";
}

}  // namespace alluvium::io
