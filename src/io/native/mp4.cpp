#include <iomanip>

#include "core/text.hpp"
#include "io/native/films.hpp"

namespace alluvium::io {
namespace {

/// Raw frames go to ffmpeg, which writes the file's temporary.
class Mp4Film final : public Film {
 public:
  Mp4Film(const Path& path, const FilmDef& def) : Film(path, def), file_(path) {
    check_sides(8192);
    // Players want even sides, and take HD's colours for granted. With "file:", no name can pass
    // for an option or an address.
    const std::vector<std::string> arguments{
        "ffmpeg",
        "-hide_banner",
        "-loglevel",
        "error",
        "-y",
        "-f",
        "rawvideo",
        "-pix_fmt",
        "rgb0",
        "-s",
        concat(def.width, 'x', def.height),
        "-r",
        concat(std::setprecision(9), def.fps),
        "-i",
        "pipe:0",
        "-vf",
        "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709",
        "-pix_fmt",
        "yuv420p",
        "-colorspace",
        "bt709",
        "-crf",
        "18",
        "-movflags",
        "+faststart",
        "-f",
        "mp4",
        "file:" + to_text(file_.working_path())};
    try {
      ffmpeg_ = std::make_unique<platform::Program>(arguments);
    } catch (const std::system_error& error) {
      fail(concat("an MP4 needs ffmpeg on the PATH (", error.code().message(),
                  "); install it, or make a .webp or .gif"));
    }
  }

  void finish() override {
    if (!ffmpeg_->finish()) fail("ffmpeg failed");
    file_.commit();
  }

 private:
  void write(const Picture& picture) override {
    try {
      ffmpeg_->write({reinterpret_cast<const char*>(picture.pixels.data()),
                      std::span(picture.pixels).size_bytes()});
    } catch (const std::system_error&) {
      fail("ffmpeg stopped early");
    }
  }

  OutputFile file_;
  std::unique_ptr<platform::Program> ffmpeg_;
};

}  // namespace

std::unique_ptr<Film> open_mp4_film(const Path& path, const FilmDef& def) {
  return std::make_unique<Mp4Film>(path, def);
}

}  // namespace alluvium::io
