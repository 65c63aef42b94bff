#pragma once

#include <utility>

#include "solvers/neighbours/neighbours.hpp"
#include "tank/particles/particles.hpp"
#include "tank/scene/mixture.hpp"

namespace alluvium::fluid {

/// What the vector passes, which know one viscosity, leave out for a particle of a thicker liquid:
/// the sum of each neighbour's relative velocity, times their extra viscosity and
/// `weight(distance)`.
template <class Weight>
[[nodiscard]] Vec3 thickening(int i, const Neighbours& neighbours, const Mixture& mixture,
                              std::span<const std::uint8_t> substance,
                              std::span<const Record> position, std::span<const Record> velocity,
                              const Weight& weight) {
  const float own = mixture.parts[substance[i]].extra_viscosity;
  Vec3 sum(0);
  if (own == 0) return sum;
  neighbours.for_each(i, [&](std::uint32_t j) {
    const float extra = std::min(own, mixture.parts[substance[j]].extra_viscosity);
    if (extra > 0 && std::cmp_not_equal(i, j))
      sum += extra * weight(neighbours.distance(position[i], position[j])) *
             Vec3(velocity[j] - velocity[i]);
  });
  return sum;
}

}  // namespace alluvium::fluid
