#include "solvers/relaxed/tuning.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <limits>

#include "core/error.hpp"
#include "solvers/neighbours/smoothing.hpp"

namespace alluvium::fluid::relaxed {
namespace {

constexpr int least_substeps = 3;
constexpr int most_substeps = 100000;
/// Of a pool at rest. The near pressure gives about half of it back.
constexpr double mean_compression = 0.05;
/// Of the stiffness. The tension is as much, so that the two balance at a surface.
constexpr double usual_near_share = 0.05;
/// The spacings that sound may cross in a step.
constexpr double courant_number = 0.9;

/// How deep a volume lies in the tank: as a slab, a wedge or a corner, whichever is deepest.
double pool_depth(double volume, const Point& tank, const Point& down) {
  const Point spans = tank * glm::abs(down);
  std::array sorted{spans.x, spans.y, spans.z};
  std::ranges::sort(sorted, std::greater());
  const double slab = std::min(volume / volume_of(tank), 1.0) * sorted[0];
  const double wedge = std::sqrt(2 * slab * sorted[1]);
  // Roughly the cube root, without the library function that differs between systems.
  double corner = wedge;
  for (int i = 0; i < 8 && corner > 0; ++i)
    corner = ((2 * corner) + (6 * slab * sorted[1] * sorted[2] / (corner * corner))) / 3;
  return std::max({slab, wedge, corner});
}

/// How deep the obstacles could hold liquid, as a glass or a dam does: their span along gravity.
double held_depth(const Contents& contents, const Point& down) {
  const Solids& solids = contents.solids;
  double top = std::numeric_limits<double>::max();
  double bottom = -top;
  double deepest_hollow = 0;
  for (int k = 0; k < std::ssize(solids.obstacles()); ++k) {
    const Obstacle& obstacle = solids.obstacles()[k];
    if (obstacle.radius > 0) continue;
    // A free body holds only what is inside it.
    if (const int body = k - static_cast<int>(solids.fixed().size());
        body >= 0 && contents.bodies.lightness(body) > 0) {
      if (obstacle.field) deepest_hollow = std::max(deepest_hollow, 2 * largest(obstacle.half));
      continue;
    }
    const Box box =
        clipped({obstacle.middle - obstacle.extent, 2.0F * obstacle.extent}, solids.tank());
    const double middle = glm::dot(box.corner + (box.size / 2.0), down);
    const double half = glm::dot(box.size / 2.0, glm::abs(down));
    top = std::min(top, middle - half);
    bottom = std::max(bottom, middle + half);
  }
  return std::max(top < bottom ? bottom - top : 0, deepest_hollow);
}

}  // namespace

Scales::Scales(double smoothing_radius, double spacing) : radius(smoothing_radius) {
  using namespace smoothing;
  const double h = radius;
  const auto value = [h](double r) { return smoothing::density(r, h); };
  const auto near_value = [h](double r) { return near_density(r, h); };
  const double lattice = lattice_sum(value);
  const double near_lattice = lattice_sum(near_value);

  inverse_radius = static_cast<float>(1 / (h * spacing));
  density = static_cast<float>(value(0) / lattice);
  near = static_cast<float>(near_value(0) / near_lattice);
  slope = static_cast<float>(-density_slope(0, h) / (lattice * spacing));
  near_slope = static_cast<float>(-near_density_slope(0, h) / (near_lattice * spacing));
  virial = static_cast<float>(-lattice_sum([h](double r) { return r * density_slope(r, h); }) /
                              (3 * lattice));
  near_virial = static_cast<float>(
      -lattice_sum([h](double r) { return r * near_density_slope(r, h); }) / (3 * near_lattice));

  const auto blend = [h](double r) { return viscosity(r, h) / viscosity(0, h); };
  laplacian = 6 / (lattice_sum([&](double r) { return r * r * blend(r); }) * spacing * spacing);
  most_blend = 0.5 / lattice_sum(blend);

  const auto sheets = [](const auto& kernel, double d) {
    double sum = 0;
    for (int k = 0; k < max_radius; ++k) sum += sheet_sum(kernel, d + 0.5 + k);
    return sum;
  };
  // To the first layer a wall is a mirror, whose image comes nearer twice as fast as it does.
  const auto mirrored = [](double d) {
    return std::max(std::min((2 * d) - 0.5, (0.5 * d) + 0.75), d);
  };
  wall =
      WallProfile([&](double d) { return sheets(value, mirrored(d)) / lattice; }, h - 0.5, spacing);
  near_wall =
      static_cast<float>(sheets(near_value, 0.5) / near_lattice * lattice / sheets(value, 0.5));
}

Tuning::Tuning(const Contents& contents, const BodyForces& forces) : mixture(contents.mixture()) {
  const Settings& settings = contents.settings;
  const double spacing = contents.spacing;
  const double pull = glm::length(forces.gravity());
  const Point down = pull > 0 ? Point(forces.gravity()) / pull : Point(0, -1, 0);
  const double volume = contents.count * smoothing::cube(spacing) / settings.target_density;
  const double depth = std::max({pool_depth(volume, contents.solids.tank(), down),
                                 held_depth(contents, down), contents.tallest_block, 8 * spacing});
  const double gravity = std::max(pull, standard_gravity);

  // A pool of depth H is compressed by gH / 2k on average.
  const double wanted =
      settings.pressure * gravity * depth / (2 * mean_compression) / mixture.least_mobility;
  const double near_share = usual_near_share * settings.near_pressure;
  const double stable_speed =
      courant_number * spacing * 60 / std::sqrt((1 + (2 * near_share)) * mixture.most_mobility);
  // A step may blend in half of the neighbours' velocity, which is a ν dt of a twelfth of their
  // mean square distance. That is over h²/4 for any radius h.
  const double reach = settings.smoothing_radius * spacing;
  const double viscous = 48 * mixture.thickest / (60 * reach * reach);
  const double needed =
      std::clamp<double>(std::ceil(std::max(std::sqrt(wanted) / stable_speed, viscous)),
                         least_substeps, most_substeps);
  substeps = static_cast<int>(settings.substeps >= 1 ? settings.substeps : needed);
  stiffness = std::min(wanted, stable_speed * stable_speed * substeps * substeps);
  near_stiffness = near_share * stiffness;
  tension = usual_near_share * stiffness;
  cling = std::min(mixture.thinnest / (spacing * std::sqrt(gravity * spacing)), 1.0);
  mixture = contents.mixture(0.05 * settings.numerical_viscosity * spacing *
                             std::sqrt(gravity * spacing));
}

double Tuning::blend(const Scales& scales, double dt) const {
  return std::min(mixture.viscosity * scales.laplacian * dt,
                  scales.most_blend / mixture.most_mobility);
}

double Tuning::extra_blend(const Scales& scales, double dt) const {
  double most = 0;
  for (const Mixture::Part& part : mixture.parts)
    most = std::max<double>(most, part.mobility * part.extra_viscosity);
  return most > 0 ? std::min(scales.laplacian * dt, scales.most_blend / most) : 0;
}

void check_speeds(const Contents& contents, double dt) {
  const bool sane = contents.fastest * dt < 1000 * contents.spacing;  // False for NaN.
  if (!sane) {
    throw Error(ErrorCode::unstable,
                "the speeds are beyond what a fixed step can follow; the likely cause is a "
                "velocity or force far too large for the spacing, or too few 'substeps'");
  }
}

}  // namespace alluvium::fluid::relaxed
