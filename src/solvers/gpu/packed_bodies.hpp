#pragma once

#include "solvers/gpu/params.hpp"
#include "tank/bodies/bodies.hpp"

// Bodies as bodies.wgsl reads them, and the sums that it makes for them.

namespace alluvium::fluid_gpu {

/// Of the tally, for each body.
inline constexpr std::size_t body_words = 24;

struct BodySums {
  fluid::Recoils pressed;  ///< Its weight is the layer of `Bodies::take_with_layer`.
  fluid::Recoils recoiled;
  std::vector<fluid::Wetting> wettings;
};

/// What must come before bodies.wgsl.
[[nodiscard]] std::string body_constants(bool has_bodies);

/// `unit` is a speed that no particle gains in a step.
[[nodiscard]] std::vector<Body> packed(const fluid::Bodies& bodies, const fluid::Solids& solids,
                                       double spacing, double unit);

[[nodiscard]] BodySums unpacked(std::span<const Body> bodies, std::span<const std::int32_t> words);

}  // namespace alluvium::fluid_gpu
