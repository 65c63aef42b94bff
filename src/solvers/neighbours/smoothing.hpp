#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

// The smoothing kernels, as functions of a distance r and a radius h. Each integrates to 1 over its
// sphere. The vector passes have the same shapes without the constant factors, which are taken from
// sums over the starting lattice; tests hold the two forms together.

namespace alluvium::fluid::smoothing {

constexpr double cube(double x) { return x * x * x; }
constexpr double rest(double r, double h) { return std::max(1 - (r / h), 0.0); }

/// The cubic spline, for `dfsph`.
constexpr double spline(double r, double h) {
  return 16 / (std::numbers::pi * cube(h)) * (cube(rest(r, h)) - (0.5 * cube(rest(2 * r, h))));
}
constexpr double spline_slope(double r, double h) {
  const double outer = rest(r, h);
  const double inner = rest(2 * r, h);
  return -48 / (std::numbers::pi * cube(h) * h) * ((outer * outer) - (inner * inner));
}

// The three of `relaxed` (Clavet, Beaudoin and Poulin, 2005; Müller, Charypar and Gross, 2003).

constexpr double density(double r, double h) {
  return 15 / (2 * std::numbers::pi * cube(h)) * rest(r, h) * rest(r, h);
}
constexpr double density_slope(double r, double h) {
  return -15 / (std::numbers::pi * cube(h) * h) * rest(r, h);
}
constexpr double near_density(double r, double h) {
  return 15 / (std::numbers::pi * cube(h)) * cube(rest(r, h));
}
constexpr double near_density_slope(double r, double h) {
  return -45 / (std::numbers::pi * cube(h) * h) * rest(r, h) * rest(r, h);
}
constexpr double viscosity(double r, double h) {
  return 315 / (64 * std::numbers::pi * cube(h)) * cube(rest(r * r, h * h));
}

/// No kernel reaches further, in spacings.
inline constexpr int max_radius = 4;

/// The sum of `f(r)` over a square sheet of unit pitch, from a point at height `z` above a site.
template <class Function>
double sheet_sum(const Function& f, double z) {
  double sum = 0;
  for (int a = -max_radius; a <= max_radius; ++a) {
    for (int b = -max_radius; b <= max_radius; ++b)
      sum += f(std::sqrt((a * a) + (b * b) + (z * z)));
  }
  return sum;
}

/// The sum of `f(r)` over a cubic lattice of unit pitch, from one of its sites.
template <class Function>
double lattice_sum(const Function& f) {
  double sum = 0;
  for (int z = -max_radius; z <= max_radius; ++z) sum += sheet_sum(f, z);
  return sum;
}

}  // namespace alluvium::fluid::smoothing
