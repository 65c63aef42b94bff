#pragma once

#include "tank/bodies/body.hpp"
#include "tank/colliders/solids.hpp"

// No particle fits under a body that lies on the floor. Real water does, and without its pressure a
// cork would stay down for ever. So what another solid covers of a body gets the pressure that is
// around the body.

namespace alluvium::fluid {

/// Sums over the particles on a body's outer side, each weighted by the body's share of its
/// density.
struct Wetting {
  double weight = 0;
  double pressure = 0;  ///< Over the settings' density.
  Point arm{0};

  /// The liquid inside a vessel does not count.
  void add(const Record& share, const Vec3& at, float own_pressure) {
    if (glm::dot(Vec3(share), at) > 0) return;
    weight += share.w;
    pressure += share.w * own_pressure;
    arm += share.w * at;
  }
};

/// Over the settings' density. `solids` has the body at that pose.
[[nodiscard]] Screw seepage_on(int body, const Build& build, const Pose& pose,
                               const Wetting& wetting, const Point& gravity, const Solids& solids,
                               double spacing);

}  // namespace alluvium::fluid
