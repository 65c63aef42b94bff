#include "desktop/clipboard.hpp"

#include <SDL3/SDL.h>

#include <algorithm>
#include <array>
#include <memory>

#include "io/pictures/picture_file.hpp"

namespace alluvium::desktop {
namespace {

/// Windows offers a screenshot only as the last.
constexpr std::array picture_types{"image/png", "image/webp", "image/jpeg", "image/gif",
                                   "image/bmp"};

std::optional<std::string> bmp_as_png(const void* bytes, std::size_t size) {
  using Surface = std::unique_ptr<SDL_Surface, decltype(&SDL_DestroySurface)>;
  const Surface stored(SDL_LoadBMP_IO(SDL_IOFromConstMem(bytes, size), true), SDL_DestroySurface);
  if (!stored) return std::nullopt;
  const Surface plain(SDL_ConvertSurface(stored.get(), SDL_PIXELFORMAT_RGBA32), SDL_DestroySurface);
  if (!plain) return std::nullopt;
  return io::encode_png(plain->w, plain->h, [&](int y, std::span<Colour> row) {
    std::copy_n(static_cast<const Colour*>(plain->pixels) + (std::ptrdiff_t{y} * plain->pitch / 4),
                row.size(), row.begin());
  });
}

}  // namespace

bool clipboard_has_picture() { return std::ranges::any_of(picture_types, SDL_HasClipboardData); }

std::optional<std::string> clipboard_picture() {
  for (const char* type : picture_types) {
    std::size_t size = 0;
    const std::unique_ptr<void, decltype(&SDL_free)> bytes(SDL_GetClipboardData(type, &size),
                                                           SDL_free);
    if (!bytes || size == 0) continue;
    if (type == picture_types.back()) return bmp_as_png(bytes.get(), size);
    return std::string(static_cast<const char*>(bytes.get()), size);
  }
  return std::nullopt;
}

}  // namespace alluvium::desktop
