#include "io/sand_output.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/picture_file.hpp"
#include "io/save_file.hpp"

namespace alluvium::io {
namespace {

/// The count of each material after every tick.
class CountTable final : public SandOutput {
 public:
  explicit CountTable(std::string_view name) : file_(whole_run_path(name)) {}

  [[nodiscard]] bool wants_steps() const override { return true; }

  void on_start(sand::World& world) override {
    std::string header = "tick";
    for (const std::string& name : world.materials().names()) header += ',' + csv_field(name);
    file_.write(header + '\n');
  }

  void on_step(sand::World& world) override {
    std::string row = std::to_string(world.ticks());
    for (const std::int64_t count : world.counts()) row.append(",").append(std::to_string(count));
    file_.write(row + '\n');
  }

  void close() override { file_.commit(); }

 private:
  OutputFile file_;
};

/// Gives the rows of a world's picture, one at a time.
auto row_painter(const sand::World& world, int scale) {
  return [&world, scale, palette = sand::Palette(world.materials()),
          looks = std::vector<sand::Look>(world.width())](int y, std::span<Colour> row) mutable {
    world.read_looks(0, y / scale, looks);
    auto pixel = row.begin();
    for (const sand::Look look : looks) pixel = std::fill_n(pixel, scale, palette.colour(look));
  };
}

/// `uint8` material ids, of shape (height, width).
void write_ids(const sand::World& world, double /*ago*/, OutputFile& file) {
  file.write(npy_header("|u1", world.height(), world.width()));
  std::vector<sand::PackedCell> cells(world.width());
  std::string row(world.width(), '\0');
  for (int y = 0; y < world.height(); ++y) {
    world.read_cells(0, y, cells);
    std::ranges::transform(cells, row.begin(), [](const sand::PackedCell& cell) {
      return static_cast<char>(cell.material);
    });
    file.write(row);
  }
}

}  // namespace

Picture photograph(const sand::World& world, int scale) {
  Picture picture(world.width() * scale, world.height() * scale);
  auto paint_row = row_painter(world, scale);
  for (int y = 0; y < picture.height; ++y) paint_row(y, picture.row(y));
  return picture;
}

std::unique_ptr<SandOutput> open_output(std::string_view name, const sand::World& world,
                                        const SandOutputDef& def) {
  using SandFile = FileOutput<sand::World>;
  const std::string extension = extension_of(to_path(name));
  if (extension == ".csv") return std::make_unique<CountTable>(name);
  if (extension == ".npy") return std::make_unique<SandFile>(name, write_ids);
  if (extension == ".alv") {
    return std::make_unique<SandFile>(
        name, [about = def.about](sand::World& now, double, OutputFile& file) {
          file.write(encode_save(sand::save(now, about)));
        });
  }
  if (extension != ".png" && !is_film_name(to_path(name)))
    refuse_output(name, "output for sand",
                  {".png", ".npy", ".csv", ".alv", ".gif", ".webp", ".mp4"});

  const int scale = def.scale;
  const FilmDef film{world.width() * scale, world.height() * scale, def.fps, true};
  if (std::int64_t{film.width} * film.height > max_picture_pixels) {
    throw Error(ErrorCode::too_large,
                concat(name, ": it would be ", film.width, " by ", film.height,
                       " pixels; the limit is 16384 by 16384 in all"));
  }
  if (extension == ".png") {
    return std::make_unique<SandFile>(name, [=](sand::World& now, double, OutputFile& file) {
      file.write(encode_png(film.width, film.height, row_painter(now, scale)));
    });
  }
  return std::make_unique<FilmOutput<sand::World>>(
      name, film, [scale](sand::World& now, double) { return photograph(now, scale); });
}

}  // namespace alluvium::io
