#include <limits>

#include "core/checks.hpp"
#include "io/pictures/films.hpp"

namespace alluvium::io {

std::unique_ptr<Film> Film::open(const Path& path, const FilmDef& def) {
  require(is_film_name(path), "a film's name must end in .gif, .webp or .mp4");
  if (extension_of(path) == ".gif") return open_gif_film(path, def);
  return extension_of(path) == ".webp" ? open_webp_film(path, def) : open_mp4_film(path, def);
}

void Film::add(const Picture& picture) {
  require(picture.width == def_.width && picture.height == def_.height,
          "all frames of a film must have its size");
  write(picture);
  ++frames_;
}

int Film::now(int units_a_second) const {
  const double time = std::round(static_cast<double>(frames_) * units_a_second / def_.fps);
  if (time > std::numeric_limits<int>::max()) fail("it is too long for this kind of film");
  return static_cast<int>(time);
}

void Film::check_sides(int longest) const {
  if (std::max(def_.width, def_.height) <= longest) return;
  throw Error(ErrorCode::too_large,
              fmt::format("{}: the frames are {} by {} pixels; the limit is {} a side",
                          to_text(path_), def_.width, def_.height, longest));
}

void Film::fail(std::string_view cause) const { throw cannot_write(path_, cause); }

}  // namespace alluvium::io
