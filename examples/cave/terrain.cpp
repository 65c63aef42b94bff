#include "terrain.hpp"

#include <cmath>

namespace cave {
namespace {

constexpr int water_level = 215;
constexpr int lava_level = 345;

/// From 0 to 1.
double chance_at(std::int64_t x, std::int64_t y, std::uint64_t layer) {
  std::uint64_t bits = (x * 0x9E3779B97F4A7C15U) ^ (y * 0xC2B2AE3D27D4EB4FU) ^ (layer << 56);
  for (int round = 0; round < 2; ++round) bits = (bits ^ (bits >> 31)) * 0xD6E8FEB86659FD93U;
  return static_cast<double>(bits >> 40) / (1 << 24);
}

/// Smooth, with hills about a unit apart.
double noise(double x, double y, std::uint64_t layer) {
  const auto left = static_cast<std::int64_t>(std::floor(x));
  const auto top = static_cast<std::int64_t>(std::floor(y));
  const auto ease = [](double place) {
    const double part = place - std::floor(place);
    return part * part * (3 - (2 * part));
  };
  const auto row = [&](std::int64_t at) {
    return std::lerp(chance_at(left, at, layer), chance_at(left + 1, at, layer), ease(x));
  };
  return std::lerp(row(top), row(top + 1), ease(y));
}

struct Palette {
  alluvium::MaterialId stone, sand, water, lava, coal, gold, gunpowder, oil;
};

alluvium::MaterialId material_at(const Palette& of, double x, double y, double tunnel) {
  const double rough = noise(x / 13, y / 13, 1) - 0.5;
  const double from_tunnel = std::abs(y - tunnel) - 16 - (26 * noise(x / 70, 0, 2)) + (9 * rough);
  if (from_tunnel < 0) return y > water_level ? of.water : 0;
  if (from_tunnel < 14 * (noise(x / 50, 0, 3) - 0.4) && y > tunnel) return of.sand;
  const double hollow = noise(x / 48, y / 30, 4) + (0.12 * rough);
  if (from_tunnel > 8 && hollow > 0.74) {
    if (y > lava_level) return of.lava;
    if (y < tunnel) return 0;
    if (y < lava_level - 25) return of.oil;
  }
  const double vein = noise(x / 22, y / 9, 5) + (0.2 * rough);
  if (vein > 0.88) return of.gold;
  if (vein < 0.1 && from_tunnel > 4 && hollow < 0.6) return y < tunnel ? of.coal : of.gunpowder;
  return of.stone;
}

}  // namespace

double tunnel_at(std::int64_t column) {
  return 130 + (130 * noise(static_cast<double>(column) / 170, 0, 0));
}

void generate(alluvium::SandWorld& world, alluvium::Rect rect, std::int64_t first) {
  const Palette palette{world.material("stone"),     world.material("sand"),
                        world.material("water"),     world.material("lava"),
                        world.material("coal"),      world.material("gold"),
                        world.material("gunpowder"), world.material("oil")};
  std::vector<alluvium::MaterialId> cells(static_cast<std::size_t>(rect.width) * rect.height);
  std::vector<std::uint8_t> colours(4 * cells.size());
  for (int column = 0; column < rect.width; ++column) {
    const auto x = static_cast<double>(first + column);
    const double tunnel = tunnel_at(first + column);
    for (int y = 0; y < rect.height; ++y) {
      const std::size_t index = (static_cast<std::size_t>(y) * rect.width) + column;
      cells[index] = material_at(palette, x, y, tunnel);
      if (cells[index] != palette.stone) continue;
      // Strata.
      const double light = 62 + (50 * noise(x / 90, (y + (tunnel / 3)) / 7, 6)) +
                           (14 * chance_at(first + column, y, 7));
      for (std::size_t part = 4 * index; const double share : {1.1, 0.95, 0.9, 2.0})
        colours[part++] = static_cast<std::uint8_t>(share * light);
    }
  }
  world.write_cells(rect, cells, {.colours = colours});
}

}  // namespace cave
