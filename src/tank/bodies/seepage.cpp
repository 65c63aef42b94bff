#include "tank/bodies/seepage.hpp"

namespace alluvium::fluid {
namespace {

/// Spacings. Particles take over as a gap opens from the one to the other.
constexpr double shut_gap = 0.7;
constexpr double open_gap = 1.2;
/// A flat solid's share of the density of a particle that lies on it.
constexpr double usual_share = 0.16;
/// The wet area, over the covered one, from which the liquid counts as being all round.
constexpr double wet_enough = 0.3;

}  // namespace

Screw seepage_on(int body, const Build& build, const Pose& pose, const Wetting& wetting,
                 const Point& gravity, const Solids& solids, double spacing) {
  if (wetting.weight <= 0 || wetting.pressure <= 0) return {};
  const Obstacle& own = solids.bodies()[body];
  const auto reach = static_cast<float>(open_gap * spacing);
  std::vector<const Obstacle*> near;
  for (const Obstacle& other : solids.obstacles()) {
    if (&other != &own && other.is_within(own.middle - own.extent, own.middle + own.extent, reach))
      near.push_back(&other);
  }

  const double mean = wetting.pressure / wetting.weight;
  const Point middle = wetting.arm / wetting.weight;
  const glm::dmat3 turn = glm::mat3_cast(pose.turn);
  Screw force;
  double covered = 0;
  for (const Build::Patch& patch : build.patches) {
    const Point arm = turn * patch.place;
    const Point area = turn * patch.area;
    const Vec3 place = pose.place + arm;
    const Vec3 outward = glm::normalize(area);
    double gap = reach;
    // Only a solid that it faces.
    const auto meet = [&](const Vec3& normal, float distance) {
      if (glm::dot(normal, outward) < -0.7F) gap = std::min<double>(gap, distance);
    };
    for (int axis = 0; axis < 3; ++axis) {
      meet(along(axis, 1), place[axis]);
      meet(along(axis, -1), solids.tank()[axis] - place[axis]);
    }
    for (const Obstacle* other : near) {
      if (!other->is_within(place, place, reach)) continue;
      const Record surface = other->distance(place);
      meet(Vec3(surface), surface.w);
    }
    const double share = 1 - glm::smoothstep(shut_gap, open_gap, gap / spacing);
    // Falling liquid has no pressure, and none that grows with depth either.
    const double pressure = mean + std::clamp(glm::dot(gravity, arm - middle), -mean, 1.5 * mean);
    force += Screw::of(-share * pressure * area, arm);
    covered += share * glm::length(area);
  }
  const double wet = wetting.weight / usual_share * spacing * spacing;
  return (wet / std::max(wet, wet_enough * covered)) * force;
}

}  // namespace alluvium::fluid
