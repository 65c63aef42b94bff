#include "render/sand_noise.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/vec4.hpp>

#include "core/random.hpp"

namespace alluvium::render {
namespace {

/// Gradient noise, with so many texels between the points of its lattice.
glm::vec4 octave(int x, int y, int spacing) {
  const Dice dice(spacing);
  const int points = noise_side / spacing;
  const float u = static_cast<float>(x % spacing) / static_cast<float>(spacing);
  const float v = static_cast<float>(y % spacing) / static_cast<float>(spacing);
  const auto from = [&](int dx, int dy) {
    const std::uint64_t roll =
        dice.at(((x / spacing) + dx) % points, ((y / spacing) + dy) % points);
    const auto slopes = [](std::uint64_t bits) {
      return (glm::vec4(bits & 255, (bits >> 8) & 255, (bits >> 16) & 255, (bits >> 24) & 255) /
              127.5F) -
             1.0F;
    };
    return (slopes(roll) * (u - static_cast<float>(dx))) +
           (slopes(roll >> 32) * (v - static_cast<float>(dy)));
  };
  const float across = glm::smoothstep(0.0F, 1.0F, u);
  return glm::mix(glm::mix(from(0, 0), from(1, 0), across),
                  glm::mix(from(0, 1), from(1, 1), across), glm::smoothstep(0.0F, 1.0F, v));
}

}  // namespace

Picture noise_picture() {
  const auto byte = [](float value) {
    return static_cast<std::uint8_t>(std::clamp(128 + (170 * value), 0.0F, 255.0F));
  };
  Picture picture(noise_side + 1, noise_side + 1);
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      const glm::vec4 sum = octave(x, y, 16) + (0.45F * octave(x + 3, y + 5, 8));
      picture.at(x, y) = {byte(sum.x), byte(sum.y), byte(sum.z), byte(sum.w)};
    }
  }
  return picture;
}

}  // namespace alluvium::render
