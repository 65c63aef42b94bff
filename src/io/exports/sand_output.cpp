#include "io/exports/sand_output.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/exports/table_output.hpp"
#include "io/pictures/picture_file.hpp"

namespace alluvium::io {
namespace {

/// The count of each material after every tick.
TableDef count_table(const sand::World& world) {
  std::string header = "tick";
  for (const std::string& name : world.materials().names()) header += ',' + csv_field(name);
  const auto row = [&world] {
    std::string text = std::to_string(world.ticks());
    for (const std::int64_t count : world.counts()) text.append(",").append(std::to_string(count));
    return text;
  };
  return {header, row, row};
}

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
void write_ids(const sand::World& world, Sink& file) {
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

std::unique_ptr<Output> make_output(std::string_view name, const sand::World& world,
                                    const SandOutputDef& def) {
  const std::string extension = extension_of(to_path(name));
  if (extension == ".csv") return table_output(name, count_table(world));
  if (extension == ".npy")
    return file_output(name, [&world](double, Sink& file) { write_ids(world, file); });
  if (extension == ".alv")
    return file_output(name, [save = def.save](double, Sink& file) { file.write(save()); });
  if (extension != ".png" && !is_film_name(to_path(name)))
    refuse_output(name, "output for sand",
                  {".png", ".npy", ".csv", ".alv", ".gif", ".webp", ".mp4"});

  const int scale = def.scale;
  const FilmDef film{world.width() * scale, world.height() * scale, def.fps,
                     !def.make_photographer};
  if (std::int64_t{film.width} * film.height > max_picture_pixels) {
    throw Error(ErrorCode::too_large,
                fmt::format("{}: it would be {} by {} pixels; the limit is 16384 by 16384 in all",
                            name, film.width, film.height));
  }
  if (def.make_photographer) {
    if (extension != ".png") return film_output(name, film, def.make_photographer());
    const auto write = [photographer = def.make_photographer()](double ago, Sink& file) {
      file.write(encode_png(photographer(ago)));
    };
    return file_output(name, write, fmt::format("studio, scale {}", scale));
  }
  if (extension == ".png") {
    const auto write = [&world, film, scale](double, Sink& file) {
      file.write(encode_png(film.width, film.height, row_painter(world, scale)));
    };
    return file_output(name, write, fmt::format("scale {}", scale));
  }
  return film_output(name, film, [&world, scale](double) { return photograph(world, scale); });
}

}  // namespace alluvium::io
