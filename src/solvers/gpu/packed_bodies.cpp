#include "solvers/gpu/packed_bodies.hpp"

#include "solvers/gpu/packed_solids.hpp"

namespace alluvium::fluid_gpu {
namespace {

constexpr float weight_scale = 1024;

}  // namespace

std::string body_constants(bool has_bodies) {
  using gpu::constant;
  return constant("HAS_BODIES", has_bodies) + constant("MAX_BODIES", fluid::max_bodies) +
         constant("BODY_WORDS", body_words) + constant("WEIGHT_SCALE", weight_scale) + Body::wgsl();
}

std::vector<Body> packed(const fluid::Bodies& bodies, const fluid::Solids& solids, double spacing,
                         double unit) {
  std::vector<Body> result;
  for (int k = 0; k < bodies.size(); ++k) {
    const fluid::Obstacle& solid = solids.bodies()[k];
    const fluid::Give give = bodies.give(k);
    // A body may reach far beyond the liquid.
    const double touches = std::clamp(4 * bodies.build(k).area / (spacing * spacing), 256.0, 1e6);
    result.push_back({solid.pivot, static_cast<float>(bodies.build(k).radius + spacing),
                      solid.velocity, static_cast<float>(bodies.lightness(k)), solid.spin,
                      static_cast<float>(give.per_mass), solid.before.place,
                      static_cast<float>(0x1p30 / (touches * unit)),
                      quaternion_of(solid.before.turn), glm::mat3x4(glm::mat3(give.per_inertia)),
                      Vec3(0), static_cast<float>(unit)});
  }
  return result;
}

BodySums unpacked(std::span<const Body> bodies, std::span<const std::int32_t> words) {
  BodySums sums;
  for (const Body& body : bodies) {
    for (fluid::Recoils* const list : {&sums.pressed, &sums.recoiled}) {
      const fluid::Screw whole{{words[0], words[1], words[2]},
                               double{body.radius} * fluid::Point(words[3], words[4], words[5])};
      list->push_back({(1.0 / body.sum_scale) * whole, words[6] / double{weight_scale}});
      words = words.subspan(body_words / 3);
    }
    const double unit = double{body.unit} * body.sum_scale;
    sums.wettings.push_back({words[3] / unit, words[4] / unit * body.unit * body.unit,
                             body.radius / unit * fluid::Point(words[0], words[1], words[2])});
    words = words.subspan(body_words / 3);
  }
  return sums;
}

}  // namespace alluvium::fluid_gpu
