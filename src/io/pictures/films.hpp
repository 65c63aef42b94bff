#pragma once

#include "io/pictures/film.hpp"

// One for each kind of film, behind `Film::open`.

namespace alluvium::io {

[[nodiscard]] std::unique_ptr<Film> open_gif_film(const Path& path, const FilmDef& def);
[[nodiscard]] std::unique_ptr<Film> open_webp_film(const Path& path, const FilmDef& def);
[[nodiscard]] std::unique_ptr<Film> open_mp4_film(const Path& path, const FilmDef& def);

}  // namespace alluvium::io
