#include <array>
#include <csetjmp>
#include <cstdio>

// These need <cstdio>, and the second needs the first.
#include <jpeglib.h>
//
#include <jerror.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/pictures/decoders.hpp"

namespace alluvium::io {
namespace {

/// Owns libjpeg's state, and turns its long jumps into exceptions.
class JpegReader {
 public:
  explicit JpegReader(const std::string& file) : file_(file) {
    state.err = jpeg_std_error(&errors_);
    state.client_data = this;
    errors_.error_exit = on_error;
    // Other warnings, such as for stray bytes, are common in pictures that look whole.
    errors_.emit_message = [](j_common_ptr common, int /*level*/) {
      if (common->err->msg_code == JWRN_JPEG_EOF) on_error(common);
    };
    guard([&] { jpeg_create_decompress(&state); });
  }
  ~JpegReader() { jpeg_destroy_decompress(&state); }
  JpegReader(const JpegReader&) = delete;
  JpegReader& operator=(const JpegReader&) = delete;

  /// A jump skips destructors, so `calls` must own nothing.
  template <class Calls>
  void guard(const Calls& calls) {
    // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp): libjpeg has no other way to report an error.
    if (setjmp(jump_) != 0)
      throw Error(ErrorCode::bad_picture,
                  fmt::format("{}: damaged JPEG: {}", file_, cause_.data()));
    calls();
  }

  jpeg_decompress_struct state{};

 private:
  static void on_error(j_common_ptr common) {
    auto& self = *static_cast<JpegReader*>(common->client_data);
    common->err->format_message(common, self.cause_.data());
    std::longjmp(self.jump_, 1);  // NOLINT(modernize-avoid-setjmp-longjmp)
  }

  const std::string& file_;
  jpeg_error_mgr errors_{};
  std::jmp_buf jump_{};
  std::array<char, JMSG_LENGTH_MAX> cause_{};
};

/// Adobe's programs, which write nearly all such files, store each ink inverted.
void cmyk_to_rgb(Picture& picture, bool inverted) {
  for (Colour& pixel : picture.pixels) {
    const auto paper = [&](int ink) { return inverted ? ink : 255 - ink; };
    const auto light = [&](int ink) {
      return static_cast<std::uint8_t>(paper(ink) * paper(pixel.a) / 255);
    };
    pixel = {light(pixel.r), light(pixel.g), light(pixel.b)};
  }
}

}  // namespace

Decoded decode_jpeg(std::string_view bytes, const std::string& file) {
  JpegReader reader(file);
  jpeg_decompress_struct& state = reader.state;
  reader.guard([&] {
    jpeg_mem_src(&state, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    jpeg_save_markers(&state, JPEG_APP0 + 1, 0xFFFF);
    jpeg_read_header(&state, TRUE);
  });
  check_picture_size(state.image_width, state.image_height, file);
  // A block of 64 pixels takes a bit at the very least.
  if (std::size_t{state.image_width} * state.image_height > 1024 * bytes.size()) {
    throw Error(ErrorCode::bad_picture,
                fmt::format("{}: damaged JPEG: too short for {} by {} pixels", file,
                            state.image_width, state.image_height));
  }

  Decoded decoded{
      Picture(static_cast<int>(state.image_width), static_cast<int>(state.image_height))};
  for (jpeg_saved_marker_ptr marker = state.marker_list; marker != nullptr; marker = marker->next) {
    const std::string_view data(reinterpret_cast<const char*>(marker->data), marker->data_length);
    if (data.starts_with("Exif") && decoded.exif.empty()) decoded.exif = data;
  }
  const bool inks = state.num_components == 4;
  state.out_color_space = inks ? JCS_CMYK : JCS_EXT_RGBA;
  reader.guard([&] {
    jpeg_start_decompress(&state);
    for (int y = 0; y < decoded.picture.height; ++y) {
      JSAMPROW row = &decoded.picture.at(0, y).r;
      jpeg_read_scanlines(&state, &row, 1);
    }
  });
  if (inks) cmyk_to_rgb(decoded.picture, state.saw_Adobe_marker != 0);
  return decoded;
}

}  // namespace alluvium::io
