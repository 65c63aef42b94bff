#include "core/oklab.hpp"

#include <array>
#include <vector>

namespace alluvium {
namespace {

constexpr int full_light = 65535;

struct LightTables {
  LightTables() : cube_root(full_light + 1) {
    for (int code = 0; code < 256; ++code) {
      const double value = code / 255.0;
      linear[code] = static_cast<int>(std::lround(
          full_light * (code <= 10 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4))));
    }
    // 4096³ is 2²⁰ times full light.
    std::int64_t root = 0;
    for (std::int64_t light = 0; light <= full_light; ++light) {
      while ((root + 1) * (root + 1) * (root + 1) <= light << 20) ++root;
      cube_root[light] = static_cast<std::uint16_t>(root);
    }
  }

  std::array<int, 256> linear{};
  std::vector<std::uint16_t> cube_root;
};

}  // namespace

Oklab Oklab::of(Colour colour) {
  static const LightTables tables;
  const auto cone = [&](int red, int green, int blue) -> int {
    return tables.cube_root[((red * tables.linear[colour.r]) + (green * tables.linear[colour.g]) +
                             (blue * tables.linear[colour.b])) /
                            4096];
  };
  const int l = cone(1688, 2197, 211);
  const int m = cone(868, 2788, 440);
  const int s = cone(362, 1154, 2580);
  return {((862 * l) + (3251 * m) - (17 * s)) / 4096, ((8102 * l) - (9948 * m) + (1846 * s)) / 4096,
          ((106 * l) + (3206 * m) - (3312 * s)) / 4096};
}

}  // namespace alluvium
