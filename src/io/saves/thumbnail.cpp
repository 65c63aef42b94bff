#include "io/saves/thumbnail.hpp"

#include "core/resample.hpp"
#include "tank/bodies/bodies.hpp"
#include "tank/scene/snapshot.hpp"

namespace alluvium::io {
namespace {

constexpr int thumbnail_width = 256;
constexpr int thumbnail_height = 144;

Picture draw(const sand::Scene& scene) {
  const sand::Snapshot& snapshot = *scene.saved;
  const sand::WorldDef& def = snapshot.def;
  const sand::Palette palette(*def.materials);
  const auto [width, height] =
      fit_within(def.width, def.height, std::min(def.width, thumbnail_width),
                 std::min(def.height, thumbnail_height));
  Picture samples(2 * width, 2 * height);
  sand::TilePlanes planes;
  for (int y = 0; y < samples.height; ++y) {
    const int row = pixel_under(y, def.height, samples.height);
    for (int x = 0, strip = -1; x < samples.width; ++x) {
      const int column = pixel_under(x, def.width, samples.width);
      if (std::exchange(strip, column / sand::strip_width) != column / sand::strip_width)
        snapshot.read(strip, row / sand::chunk_size, planes);
      const int cell =
          ((row % sand::chunk_size) * sand::strip_width) + (column % sand::strip_width);
      samples.at(x, y) = palette.colour(
          sand::look_of(cell_in(planes.row(sand::Cells::group), cell), *def.materials));
    }
  }
  return averaged(samples, width, height);
}

Picture draw(const fluid::Scene& scene) {
  constexpr std::array<Colour, 3> depths{{{24, 27, 36}, {110, 190, 240}, {20, 80, 190}}};
  constexpr Colour stone{130, 128, 124};
  const fluid::Point tank = scene.saved->tank.size;
  const double scale = std::min(thumbnail_width / tank.x, thumbnail_height / tank.y);
  const auto pixel = [&](double metres) { return static_cast<int>(std::lround(metres * scale)); };

  // How much of the tank's depth is liquid, behind each pixel.
  Raster<float> shares(std::max(pixel(tank.x), 1), std::max(pixel(tank.y), 1));
  const int side = std::max(pixel(scene.spacing), 1);
  const auto share =
      static_cast<float>(std::pow(scene.spacing * scale / side, 2) * scene.spacing / tank.z);
  for (const fluid::Record& position : scene.saved->particles.position) {
    const int left = pixel(position.x - (scene.spacing / 2));
    const int top = pixel(tank.y - position.y - (scene.spacing / 2));
    for (int y = std::max(top, 0); y < std::min(top + side, shares.height); ++y) {
      for (int x = std::max(left, 0); x < std::min(left + side, shares.width); ++x)
        shares.at(x, y) += share;
    }
  }

  fluid::Solids solids(tank, {}, scene.spacing);
  fluid::Bodies(scene.bodies, scene.spacing, solids).restore(scene.saved->bodies, solids);

  Picture picture(shares.width, shares.height);
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      const fluid::Point at((x + 0.5) / scale, tank.y - ((y + 0.5) / scale), tank.z / 2);
      const bool solid = std::ranges::any_of(
          scene.obstacles, [&](const fluid::Shape& shape) { return contains(shape, at); });
      picture.at(x, y) = solid ? stone : along(depths, std::sqrt(shares.at(x, y)));
      // Each is cut through its own middle.
      for (std::size_t k = 0; k < scene.bodies.size(); ++k) {
        const fluid::Obstacle& body = solids.bodies()[k];
        const fluid::Vec3 point(at.x, at.y, body.middle.z);
        if (body.is_within(point, point, 0) && body.distance(point).w < 0.5 / scale)
          picture.at(x, y) = scene.bodies[k].colour;
      }
    }
  }
  return picture;
}

}  // namespace

Picture thumbnail_of(const Scene& scene) {
  return std::visit([](const auto& kind) { return draw(kind); }, scene);
}

}  // namespace alluvium::io
