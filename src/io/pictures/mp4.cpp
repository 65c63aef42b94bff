#include <fstream>
#include <set>

#include "core/text.hpp"
#include "io/pictures/films.hpp"

namespace alluvium::io {
namespace {

/// An MP4 is a row of boxes, each of which starts with its size and its kind. They must fill the
/// file exactly, and include the frames and their index.
bool is_whole_mp4(const Path& path) {
  std::ifstream file(path, std::ios::binary);
  const auto read_number = [&](int bytes) {
    std::uint64_t number = 0;
    for (int i = 0; i < bytes; ++i) number = (number << 8) | static_cast<std::uint8_t>(file.get());
    return number;
  };
  std::error_code ignored;
  const std::uint64_t end = std::filesystem::file_size(path, ignored);
  std::set<std::string> kinds;
  for (std::uint64_t at = 0; at < end;) {
    file.seekg(static_cast<std::streamoff>(at));
    std::uint64_t size = read_number(4);
    std::string kind(4, '\0');
    file.read(kind.data(), std::ssize(kind));
    if (size == 1) size = read_number(8);
    if (!file || size < 8 || size > end - at) return false;
    kinds.insert(kind);
    at += size;
  }
  return kinds.contains("mdat") && kinds.contains("moov");
}

/// Raw frames go to ffmpeg, which writes the file's temporary.
class Mp4Film final : public Film {
 public:
  Mp4Film(const Path& path, const FilmDef& def) : Film(path, def), file_(path) {
    check_sides(8192);
    try {
      if (!encodes_a_frame())
        fail("this ffmpeg cannot encode H.264; install one with libx264, or make a .webp or .gif");
      ffmpeg_ = std::make_unique<platform::Program>(command(def, "mp4"));
    } catch (const std::system_error& error) {
      fail(fmt::format("an MP4 needs ffmpeg on the PATH ({}); install it, or make a .webp or .gif",
                       error.code().message()));
    }
  }

  void finish() override {
    if (!ffmpeg_->finish()) fail("ffmpeg failed");
    // Some versions exit with 0 when they could not write the end.
    if (std::error_code ignored; std::filesystem::is_regular_file(file_.working_path(), ignored) &&
                                 !is_whole_mp4(file_.working_path()))
      fail("ffmpeg left it unfinished, as on a full disk");
    file_.commit();
  }

 private:
  [[nodiscard]] std::vector<std::string> command(const FilmDef& frames,
                                                 const std::string& container) const {
    std::vector<std::string> words{"ffmpeg", "-hide_banner", "-y"};
    const auto add = [&](const char* option, const std::string& value) {
      words.insert(words.end(), {option, value});
    };
    add("-loglevel", "error");
    add("-f", "rawvideo");
    add("-pix_fmt", "rgb0");
    add("-s", fmt::format("{}x{}", frames.width, frames.height));
    add("-r", fmt::format("{:.9g}", frames.fps));
    add("-i", "pipe:0");
    // Players want even sides, and take HD's colours for granted.
    add("-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709");
    add("-pix_fmt", "yuv420p");
    add("-colorspace", "bt709");
    // Any encoder of the one codec that all browsers play. libx264 goes by the quality, and the
    // others by the rate, which is half a bit a pixel.
    add("-c:v", "h264");
    add("-crf", "18");
    add("-b:v", fmt::to_string(std::llround(
                    std::clamp(frames.fps * frames.width * frames.height / 2, 1e5, 1e8))));
    add("-movflags", "+faststart");
    add("-f", container);
    // With "file:", no name can pass for an option or an address.
    words.push_back("file:" + to_text(file_.working_path()));
    return words;
  }

  /// ffmpeg looks at its encoder only when the first frame comes.
  [[nodiscard]] bool encodes_a_frame() const {
    constexpr int side = 64;
    platform::Program trial(command({side, side}, "null"));
    try {
      trial.write(std::string(sizeof(Colour) * side * side, '\0'));
    } catch (const std::system_error&) {
      return false;
    }
    return trial.finish();
  }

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
