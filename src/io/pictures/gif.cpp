#include <gif_lib.h>

#include <array>
#include <cstring>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/pictures/colour_table.hpp"
#include "io/pictures/decoders.hpp"
#include "io/pictures/films.hpp"

namespace alluvium::io {
namespace {

const char* gif_error(int code) {
  const char* const text = GifErrorString(code);
  return text != nullptr ? text : "unknown error";
}

class GifReader {
 public:
  GifReader(std::string_view bytes, const std::string& file) : rest_(bytes), file_(file) {
    int error = 0;
    gif_.reset(DGifOpen(&rest_, read_bytes, &error));
    if (!gif_) fail(gif_error(error));
  }

  Picture first_frame() {
    for (GifRecordType record{};;) {
      check(DGifGetRecordType(gif_.get(), &record));
      if (record == IMAGE_DESC_RECORD_TYPE) return read_frame();
      if (record != EXTENSION_RECORD_TYPE) fail("it has no frames");
      read_extension();
    }
  }

 private:
  static int read_bytes(GifFileType* gif, GifByteType* to, int count) {
    auto& rest = *static_cast<std::string_view*>(gif->UserData);
    const std::size_t given = rest.copy(reinterpret_cast<char*>(to), count);
    rest.remove_prefix(given);
    return static_cast<int>(given);
  }

  [[noreturn]] void fail(const char* cause) const {
    throw Error(ErrorCode::bad_picture, fmt::format("{}: damaged GIF: {}", file_, cause));
  }
  void check(int result) const {
    if (result != GIF_OK) fail(gif_error(gif_->Error));
  }

  void read_extension() {
    int code = 0;
    GifByteType* block = nullptr;
    check(DGifGetExtension(gif_.get(), &code, &block));
    if (GraphicsControlBlock control; code == GRAPHICS_EXT_FUNC_CODE && block != nullptr &&
                                      DGifExtensionToGCB(block[0], block + 1, &control) == GIF_OK)
      transparent_ = control.TransparentColor;
    while (block != nullptr) check(DGifGetExtensionNext(gif_.get(), &block));
  }

  Picture read_frame() {
    check(DGifGetImageDesc(gif_.get()));
    const GifImageDesc& frame = gif_->Image;
    const ColorMapObject* const map = frame.ColorMap != nullptr ? frame.ColorMap : gif_->SColorMap;
    if (map == nullptr) fail("it has no colours");
    const int width = std::max(gif_->SWidth, frame.Left + frame.Width);
    const int height = std::max(gif_->SHeight, frame.Top + frame.Height);
    check_picture_size(frame.Width, frame.Height, file_);
    check_picture_size(width, height, file_);
    // A code of 12 bits stands for 4096 pixels at the most.
    if (std::size_t{4096} * rest_.size() < static_cast<std::size_t>(frame.Width) * frame.Height)
      fail("the file ends too soon");

    Picture picture(width, height);
    std::ranges::fill(picture.pixels, Colour{0, 0, 0, 0});
    std::vector<GifPixelType> line(frame.Width);
    using Passes = std::vector<std::pair<int, int>>;
    for (const auto [first, stride] :
         frame.Interlace ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}}) {
      for (int y = first; y < frame.Height; y += stride) {
        check(DGifGetLine(gif_.get(), line.data(), frame.Width));
        for (int x = 0; x < frame.Width; ++x) {
          if (line[x] == transparent_ || line[x] >= map->ColorCount) continue;
          const GifColorType colour = map->Colors[line[x]];
          picture.at(frame.Left + x, frame.Top + y) = {colour.Red, colour.Green, colour.Blue};
        }
      }
    }
    return picture;
  }

  std::string_view rest_;
  const std::string& file_;
  int transparent_ = NO_TRANSPARENT_COLOR;
  std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif_{
      nullptr, [](GifFileType* gif) { DGifCloseFile(gif, nullptr); }};
};

/// Each frame has its own colours, and holds only the pixels that differ from the one before. A
/// frame is written when the next comes, since its delay goes first.
class GifFilm final : public Film {
 public:
  GifFilm(const Path& path, const FilmDef& def) : Film(path, def), file_(path) {
    check_sides(max_picture_side);
    int error = 0;
    gif_.reset(EGifOpen(&bytes_, write_bytes, &error));
    if (!gif_) fail(gif_error(error));
    EGifSetGifVersion(gif_.get(), true);
    check(EGifPutScreenDesc(gif_.get(), def.width, def.height, 8, 0, nullptr));
    constexpr std::array<GifByteType, 3> loop_for_ever{1, 0, 0};
    check(EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(gif_.get(), 11, "NETSCAPE2.0"));
    check(EGifPutExtensionBlock(gif_.get(), loop_for_ever.size(), loop_for_ever.data()));
    check(EGifPutExtensionTrailer(gif_.get()));
  }

  void finish() override {
    flush();
    gif_.reset();
    file_.write(bytes_);
    file_.commit();
  }

 private:
  /// In hundredths of a second. Players stretch a shorter one to a tenth.
  static constexpr int least_delay = 2;
  static constexpr int unchanged = 255;

  static int write_bytes(GifFileType* gif, const GifByteType* from, int count) {
    static_cast<std::string*>(gif->UserData)->append(reinterpret_cast<const char*>(from), count);
    return count;
  }

  void check(int result) const {
    if (result != GIF_OK) fail(gif_error(gif_->Error));
  }

  void write(const Picture& picture) override {
    if (picture == waiting_) return;
    if (now(100) - waiting_since_ >= least_delay) flush();
    waiting_ = picture;
  }

  void flush() {
    if (waiting_.pixels.empty()) return;
    Picture changes = waiting_;
    for (std::size_t i = 0; i < changes.pixels.size(); ++i)
      changes.pixels[i].a =
          !shown_.pixels.empty() && shown_.pixels[i] == waiting_.pixels[i] ? 0 : 255;
    IndexedPicture frame = index_colours(changes, unchanged, !def().crisp);

    const int delay = now(100) - std::exchange(waiting_since_, now(100));
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, std::clamp(delay, least_delay, 65535),
                                       shown_.pixels.empty() ? NO_TRANSPARENT_COLOR : unchanged};
    std::array<GifByteType, 4> block{};
    EGifGCBToExtension(&control, block.data());
    check(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, block.size(), block.data()));
    std::array<GifColorType, 256> colours{};
    std::ranges::transform(frame.colours, colours.begin(),
                           [](Colour c) { return GifColorType{c.r, c.g, c.b}; });
    const ColorMapObject map{colours.size(), 8, false, colours.data()};
    check(EGifPutImageDesc(gif_.get(), 0, 0, changes.width, changes.height, false, &map));
    for (int y = 0; y < changes.height; ++y)
      check(EGifPutLine(gif_.get(), frame.indices.row(y).data(), changes.width));
    file_.write(bytes_);
    bytes_.clear();
    shown_ = std::exchange(waiting_, {});
  }

  OutputFile file_;
  std::string bytes_;
  Picture shown_;
  Picture waiting_;
  int waiting_since_ = 0;
  std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif_{
      nullptr, [](GifFileType* gif) { EGifCloseFile(gif, nullptr); }};
};

}  // namespace

Decoded decode_gif(std::string_view bytes, const std::string& file) {
  return {GifReader(bytes, file).first_frame()};
}

std::unique_ptr<Film> open_gif_film(const Path& path, const FilmDef& def) {
  return std::make_unique<GifFilm>(path, def);
}

}  // namespace alluvium::io
