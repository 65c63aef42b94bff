#include "io/files/file_kinds.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "io/files/files.hpp"

namespace alluvium::io {
namespace {

using namespace std::string_view_literals;

struct ForeignKind {
  std::string_view name;
  std::string_view extension;
  std::string_view signature;  ///< A question mark stands for any byte.
};

constexpr auto foreign_kinds = std::to_array<ForeignKind>({
    {"AVIF", ".avif", "????ftypavi"},
    {"BMP", ".bmp", "BM????\0\0\0\0"sv},
    {"HEIC", ".heic", "????ftyphei"},
    {"HEIC", ".heif", "????ftypmif1"},
    {"ICO", ".ico", {}},
    {"JPEG XL", ".jxl", "????JXL "},
    {"OpenEXR", ".exr", "v/1\1"},
    {"PDF", ".pdf", "%PDF"},
    {"Photoshop", ".psd", "8BPS\0"sv},
    {"PPM", ".ppm", {}},
    {"QOI", ".qoi", "qoif\0"sv},
    {"SVG", ".svg", "<svg"},
    {"TGA", ".tga", {}},
    {"TIFF", ".tif", "II*\0"sv},
    {"TIFF", ".tiff", "MM\0*"sv},
    {"XCF", ".xcf", "gimp xcf"},
});

/// By its bytes or else its name. Empty if it is none of them.
std::string_view foreign_kind_of(std::string_view bytes, const std::string& file) {
  for (const ForeignKind& kind : foreign_kinds) {
    const auto fits = [](char wanted, char found) { return wanted == '?' || wanted == found; };
    if (!kind.signature.empty() &&
        std::ranges::equal(kind.signature, bytes.substr(0, kind.signature.size()), fits))
      return kind.name;
  }
  const auto named =
      std::ranges::find(foreign_kinds, extension_of(to_path(file)), &ForeignKind::extension);
  return named != foreign_kinds.end() ? named->name : "";
}

}  // namespace

void refuse_picture(std::string_view bytes, const std::string& file) {
  if (bytes.empty())
    throw Error(ErrorCode::bad_picture, fmt::format("{}: the file is empty", file));
  const std::string_view kind = foreign_kind_of(bytes, file);
  throw Error(ErrorCode::bad_picture,
              fmt::format("{}: {}not a PNG, JPEG, WebP or GIF picture; convert it to one", file,
                          kind.empty() ? "" : fmt::format("it is {}, and ", kind)));
}

void refuse_foreign_picture(std::string_view bytes, const std::string& file) {
  constexpr std::array known{".png"sv, ".jpg"sv, ".jpeg"sv, ".webp"sv, ".gif"sv};
  if (!foreign_kind_of(bytes, file).empty() ||
      std::ranges::count(known, extension_of(to_path(file))) > 0)
    refuse_picture(bytes, file);
}

}  // namespace alluvium::io
