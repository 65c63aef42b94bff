#include "io/sand_output.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/output_parts.hpp"
#include "io/png.hpp"

namespace alluvium::io {
namespace {

using Writer = void (*)(const sand::World&, OutputFile&);

/// The world as it is when the run ends.
class Snapshot : public SandOutput {
 public:
  Snapshot(Path path, Writer writer) : path_(std::move(path)), writer_(writer) {
    const OutputFile trial(path_);
  }

  void on_end(const sand::World& world) override {
    OutputFile file(path_);
    writer_(world, file);
    file.commit();
  }

 private:
  Path path_;
  Writer writer_;
};

class Sequence : public SandOutput {
 public:
  Sequence(std::string_view pattern, Writer writer) : pattern_(pattern), writer_(writer) {}

  [[nodiscard]] bool wants_frames() const override { return true; }

  void on_frame(const sand::World& world, std::int64_t frame) override {
    OutputFile file(to_path(frame_name(pattern_, frame)));
    writer_(world, file);
    file.commit();
  }

 private:
  std::string pattern_;
  Writer writer_;
};

/// The count of each material after every tick.
class CountTable : public SandOutput {
 public:
  explicit CountTable(const Path& path) : file_(path) {}

  [[nodiscard]] bool wants_every_tick() const override { return true; }

  void on_start(const sand::World& world) override {
    file_.write(concat("tick,", join(world.materials().names(), ","), '\n'));
  }

  void on_tick(const sand::World& world) override {
    std::string row = std::to_string(world.ticks());
    for (const std::int64_t count : world.counts()) row.append(",").append(std::to_string(count));
    file_.write(row + '\n');
  }

  void on_end(const sand::World& /*world*/) override { file_.commit(); }

 private:
  OutputFile file_;
};

}  // namespace

void write_png(const sand::World& world, OutputFile& file) {
  const sand::Palette palette(world.materials());
  std::vector<sand::Look> looks(world.width());
  file.write(encode_png(world.width(), world.height(), [&](int y, std::span<Colour> row) {
    world.read_looks(0, y, looks);
    std::ranges::transform(looks, row.begin(),
                           [&](sand::Look look) { return palette.colour(look); });
  }));
}

void write_npy(const sand::World& world, OutputFile& file) {
  file.write(npy_header("|u1", world.height(), world.width()));
  std::vector<sand::Look> looks(world.width());
  std::string row(world.width(), '\0');
  for (int y = 0; y < world.height(); ++y) {
    world.read_looks(0, y, looks);
    std::ranges::transform(looks, row.begin(),
                           [](sand::Look look) { return static_cast<char>(look.material); });
    file.write(row);
  }
}

std::unique_ptr<SandOutput> SandOutput::open(std::string_view name) {
  const Path path = to_path(name);
  const std::string extension = extension_of(path);
  const bool sequence = is_sequence(name);
  if (extension == ".csv") return std::make_unique<CountTable>(path);
  if (extension != ".png" && extension != ".npy") {
    const std::vector<std::string> known{".png", ".npy", ".csv"};
    throw Error(
        ErrorCode::usage,
        concat(name, ": ", unknown_name_message("kind of output for sand", extension, known)));
  }
  const Writer writer = extension == ".png" ? write_png : write_npy;
  if (sequence) return std::make_unique<Sequence>(name, writer);
  return std::make_unique<Snapshot>(path, writer);
}

}  // namespace alluvium::io
