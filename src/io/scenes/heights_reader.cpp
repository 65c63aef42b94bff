#include "io/scenes/heights_reader.hpp"

#include "core/resample.hpp"
#include "tank/geometry/forms.hpp"

namespace alluvium::io {
namespace {

/// A large picture is averaged down. What is transparent is low.
Raster<float> heights_in(const Picture& picture) {
  Raster<float> heights(std::min(picture.width, fluid::max_heights_side),
                        std::min(picture.height, fluid::max_heights_side));
  std::ranges::transform(
      averaged(picture, heights.width, heights.height).pixels, heights.pixels.begin(),
      [](Colour c) { return static_cast<float>((c.r + c.g + c.b) * c.a) / (3 * 255 * 255); });
  return heights;
}

Raster<float> heights_listed(const Value& value) {
  const std::span<const Value> items = value.one_or_more();
  if (value.type() != Value::Type::array || items.empty())
    value.fail(ErrorCode::bad_value,
               "'heights' needs a picture's name, or rows of numbers from 0 to 1");
  const std::span<const Value> rows =
      items.front().type() == Value::Type::array ? items : std::span(&value, 1);
  const std::size_t width = rows.front().one_or_more().size();
  if (width == 0 || std::max(width, rows.size()) > fluid::max_heights_side)
    value.fail(ErrorCode::too_large,
               fmt::format("'heights' may have 1 to {} numbers each way", fluid::max_heights_side));
  Raster<float> heights(static_cast<int>(width), static_cast<int>(rows.size()));
  auto next = heights.pixels.begin();
  for (const Value& row : rows) {
    if (row.one_or_more().size() != width)
      row.fail(ErrorCode::bad_value,
               fmt::format("this row of 'heights' has {}, and the first has {}",
                           count_of(std::ssize(row.one_or_more()), "number"), width));
    for (const Value& height : row.one_or_more()) *next++ = static_cast<float>(height.real(0, 1));
  }
  return heights;
}

}  // namespace

Raster<float> read_heights(const Value& value, const Path& scene, const Assets& assets,
                           std::vector<std::string>& used) {
  if (value.type() != Value::Type::text) return heights_listed(value);
  try {
    const Path path = assets.find(scene, value.text());
    if (std::ranges::count(used, to_text(path)) == 0) used.push_back(to_text(path));
    return heights_in(assets.picture(path));
  } catch (const Error& error) {
    value.fail(error.code(), error.what());
  }
}

}  // namespace alluvium::io
