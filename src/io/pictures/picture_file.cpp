#include <libexif/exif-data.h>

#include <memory>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/files/file_kinds.hpp"
#include "io/pictures/decoders.hpp"

namespace alluvium::io {
namespace {

/// From 1 to 8, as TIFF numbers them; 1 is upright.
int orientation_in(const std::string& exif) {
  if (exif.empty()) return 1;
  const std::string marker("Exif\0\0", 6);
  const std::string block = exif.starts_with(marker) ? exif : marker + exif;
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(
      exif_data_new_from_data(reinterpret_cast<const unsigned char*>(block.data()),
                              static_cast<unsigned>(block.size())),
      exif_data_unref);
  const ExifEntry* const entry =
      data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return 1;
  const int orientation = exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
  return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

Picture upright(Decoded decoded) {
  const int orientation = orientation_in(decoded.exif);
  Picture& stored = decoded.picture;
  if (orientation == 1) return std::move(stored);
  const bool transposed = orientation >= 5;
  const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool from_bottom =
      orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  Picture picture =
      transposed ? Picture(stored.height, stored.width) : Picture(stored.width, stored.height);
  for (int y = 0; y < stored.height; ++y) {
    for (int x = 0; x < stored.width; ++x) {
      (transposed ? picture.at(y, x) : picture.at(x, y)) =
          stored.at(from_right ? stored.width - 1 - x : x, from_bottom ? stored.height - 1 - y : y);
    }
  }
  return picture;
}

}  // namespace

void check_picture_size(std::int64_t width, std::int64_t height, const std::string& file) {
  if (width < 1 || height < 1)
    throw Error(ErrorCode::bad_picture, fmt::format("{}: the picture has no pixels", file));
  if (std::max(width, height) > max_picture_side || width * height > max_picture_pixels) {
    throw Error(
        ErrorCode::too_large,
        fmt::format(
            "{}: the picture is {} by {} pixels; the limit is {} a side, and 16384 by 16384 in all",
            file, width, height, max_picture_side));
  }
}

Picture decode_picture(std::string_view bytes, const std::string& file) {
  switch (picture_kind(bytes)) {
    case PictureKind::png: return upright(decode_png(bytes, file));
    case PictureKind::jpeg: return upright(decode_jpeg(bytes, file));
    case PictureKind::webp: return upright(decode_webp(bytes, file));
    case PictureKind::gif: return upright(decode_gif(bytes, file));
    case PictureKind::none: break;
  }
  refuse_picture(bytes, file);
}

}  // namespace alluvium::io
