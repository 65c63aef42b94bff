#include <webp/demux.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include <cstring>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/pictures/decoders.hpp"
#include "io/pictures/films.hpp"

namespace alluvium::io {
namespace {

template <class Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

/// It holds the compressed frames until the end, as the file starts with its own size.
class WebpFilm final : public Film {
 public:
  WebpFilm(const Path& path, const FilmDef& def) : Film(path, def), file_(path) {
    check_sides(WEBP_MAX_DIMENSION);
    WebPAnimEncoderOptions options;
    WebPAnimEncoderOptionsInit(&options);
    encoder_.reset(WebPAnimEncoderNew(def.width, def.height, &options));
    WebPConfigInit(&config_);
    config_.lossless = def.crisp ? 1 : 0;
    config_.quality = def.crisp ? 20 : 85;  // Without loss, this is the effort.
    config_.method = def.crisp ? 1 : 3;
    check(encoder_ != nullptr);
  }

  void finish() override {
    const int end = std::max(now(1000), waiting_since_ + least_duration);
    flush();
    WebPData data{};
    check(WebPAnimEncoderAdd(encoder_.get(), nullptr, end, nullptr) != 0 &&
          WebPAnimEncoderAssemble(encoder_.get(), &data) != 0);
    const Owned<WebPData> owner(&data, WebPDataClear);
    file_.write({reinterpret_cast<const char*>(data.bytes), data.size});
    file_.commit();
  }

 private:
  /// In milliseconds. Browsers stretch a shorter one to a tenth of a second.
  static constexpr int least_duration = 11;

  void write(const Picture& picture) override {
    if (now(1000) - waiting_since_ >= least_duration) flush();
    waiting_ = picture;
  }

  void flush() {
    const Picture& picture = waiting_;
    WebPPicture frame;
    WebPPictureInit(&frame);
    const Owned<WebPPicture> owner(&frame, WebPPictureFree);
    frame.use_argb = 1;
    frame.width = picture.width;
    frame.height = picture.height;
    check(WebPPictureImportRGBX(&frame, &picture.at(0, 0).r, 4 * picture.width) != 0 &&
          WebPAnimEncoderAdd(encoder_.get(), &frame, waiting_since_, &config_) != 0);
    waiting_since_ = now(1000);
  }

  void check(bool done) const {
    if (!done) fail(encoder_ ? WebPAnimEncoderGetError(encoder_.get()) : "out of memory");
  }

  OutputFile file_;
  Picture waiting_;  ///< The next picture takes its place, if that comes too soon.
  int waiting_since_ = 0;
  WebPConfig config_{};
  Owned<WebPAnimEncoder> encoder_{nullptr, WebPAnimEncoderDelete};
};

}  // namespace

std::unique_ptr<Film> open_webp_film(const Path& path, const FilmDef& def) {
  return std::make_unique<WebpFilm>(path, def);
}

Decoded decode_webp(std::string_view bytes, const std::string& file) {
  const auto check = [&](bool done) {
    if (!done) throw Error(ErrorCode::bad_picture, fmt::format("{}: damaged WebP", file));
  };
  const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
  const Owned<WebPDemuxer> chunks(WebPDemux(&data), WebPDemuxDelete);
  check(chunks != nullptr);
  const std::uint32_t width = WebPDemuxGetI(chunks.get(), WEBP_FF_CANVAS_WIDTH);
  const std::uint32_t height = WebPDemuxGetI(chunks.get(), WEBP_FF_CANVAS_HEIGHT);
  check_picture_size(width, height, file);

  const Owned<WebPAnimDecoder> decoder(WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
  std::uint8_t* pixels = nullptr;
  int time = 0;
  check(decoder && WebPAnimDecoderGetNext(decoder.get(), &pixels, &time) != 0);
  Decoded decoded{Picture(static_cast<int>(width), static_cast<int>(height))};
  std::memcpy(&decoded.picture.at(0, 0).r, pixels, std::span(decoded.picture.pixels).size_bytes());
  if (WebPChunkIterator exif; WebPDemuxGetChunk(chunks.get(), "EXIF", 1, &exif) != 0) {
    decoded.exif.assign(reinterpret_cast<const char*>(exif.chunk.bytes), exif.chunk.size);
    WebPDemuxReleaseChunkIterator(&exif);
  }
  return decoded;
}

}  // namespace alluvium::io
