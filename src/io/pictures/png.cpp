#include <png.h>

#include <csetjmp>
#include <cstring>
#include <new>
#include <vector>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/pictures/decoders.hpp"

namespace alluvium::io {
namespace {

/// Owns libpng's state, and turns its long jumps into exceptions.
class Codec {
 public:
  enum class Mode : std::uint8_t { read, write };

  Codec(Mode mode, ErrorCode code, std::string prefix)
      : mode_(mode), code_(code), prefix_(std::move(prefix)) {
    const auto create = mode == Mode::read ? png_create_read_struct : png_create_write_struct;
    png = create(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, png_const_charp) {});
    if (png == nullptr) throw std::bad_alloc();
    info = png_create_info_struct(png);
  }

  ~Codec() {
    if (mode_ == Mode::read) {
      png_destroy_read_struct(&png, &info, nullptr);
    } else {
      png_destroy_write_struct(&png, &info);
    }
  }

  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;

  /// A jump skips destructors, so `calls` must own nothing.
  template <class Calls>
  void guard(const Calls& calls) {
    // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp): libpng has no other way to report an error.
    if (setjmp(png_jmpbuf(png)) != 0) throw Error(code_, prefix_ + cause_);
    calls();
  }

  png_structp png = nullptr;
  png_infop info = nullptr;

 private:
  static void on_error(png_structp png, png_const_charp message) {
    static_cast<Codec*>(png_get_error_ptr(png))->cause_ = message;
    png_longjmp(png, 1);
  }

  Mode mode_;
  ErrorCode code_;
  std::string prefix_;
  std::string cause_;
};

void read_bytes(png_structp png, png_bytep to, std::size_t count) {
  auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
  if (count > rest.size()) png_error(png, "the file ends too soon");
  std::memcpy(to, rest.data(), count);
  rest.remove_prefix(count);
}

void write_bytes(png_structp png, png_bytep from, std::size_t count) {
  static_cast<std::string*>(png_get_io_ptr(png))
      ->append(reinterpret_cast<const char*>(from), count);
}

}  // namespace

Decoded decode_png(std::string_view bytes, const std::string& file) {
  const std::size_t file_size = bytes.size();
  Codec codec(Codec::Mode::read, ErrorCode::bad_picture, fmt::format("{}: damaged PNG: ", file));
  codec.guard([&] {
    png_set_read_fn(codec.png, &bytes, read_bytes);
    png_set_user_limits(codec.png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(codec.png, codec.info);
  });

  const auto width = static_cast<int>(png_get_image_width(codec.png, codec.info));
  const auto height = static_cast<int>(png_get_image_height(codec.png, codec.info));
  check_picture_size(width, height, file);
  constexpr std::size_t best_deflate_ratio = 1032;
  if (png_get_rowbytes(codec.png, codec.info) * height > file_size * best_deflate_ratio) {
    throw Error(ErrorCode::bad_picture,
                fmt::format("{}: damaged PNG: too short for {} by {} pixels", file, width, height));
  }

  Picture picture(width, height);
  std::vector<png_bytep> rows(height);
  for (int y = 0; y < height; ++y) rows[y] = &picture.at(0, y).r;
  codec.guard([&] {
    png_set_expand(codec.png);
    png_set_scale_16(codec.png);
    png_set_gray_to_rgb(codec.png);
    png_set_add_alpha(codec.png, 255, PNG_FILLER_AFTER);
    png_set_interlace_handling(codec.png);
    png_read_update_info(codec.png, codec.info);
    png_read_image(codec.png, rows.data());
  });
  png_uint_32 size = 0;
  png_bytep exif = nullptr;
  png_get_eXIf_1(codec.png, codec.info, &size, &exif);
  return {std::move(picture),
          size > 0 ? std::string(reinterpret_cast<const char*>(exif), size) : ""};
}

std::string encode_png(int width, int height,
                       const std::function<void(int y, std::span<Colour> row)>& fill_row) {
  std::string bytes;
  Codec codec(Codec::Mode::write, ErrorCode::write_failed, "cannot encode the PNG: ");
  codec.guard([&] {
    png_set_write_fn(codec.png, &bytes, write_bytes, [](png_structp) {});
    png_set_IHDR(codec.png, codec.info, width, height, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    // Grains are a few colours in random order: prediction only adds to them.
    png_set_filter(codec.png, 0, PNG_FILTER_NONE);
    png_set_compression_level(codec.png, 3);
    png_write_info(codec.png, codec.info);
    png_set_filler(codec.png, 0, PNG_FILLER_AFTER);
  });
  std::vector<Colour> row(width);
  for (int y = 0; y < height; ++y) {
    fill_row(y, row);
    codec.guard([&] { png_write_row(codec.png, &row.front().r); });
  }
  codec.guard([&] { png_write_end(codec.png, nullptr); });
  return bytes;
}

}  // namespace alluvium::io
