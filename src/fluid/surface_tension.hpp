#pragma once

#include <span>
#include <vector>

#include "fluid/neighbours.hpp"

namespace alluvium::fluid {

/// Laplace's pressure, σκ, pressing on the particles of the surface (Brackbill, Kothe and Zemach,
/// 1992). It conserves momentum only on average. The forms that do so exactly fail here: attraction
/// between pairs squeezes the whole liquid until it sets like glass, and a stress in the surface
/// tears it into clumps.
class SurfaceTension {
 public:
  struct Problem {
    const Neighbours& neighbours;
    std::span<const Record> position;
    float spacing;
    float tension;  ///< Over the density: m³/s².
  };

  void resize(int count) {
    for (auto* records : {&inward_, &normal_}) records->resize(count);
    curvature_.resize(count);
  }

  /// `liquid` is a particle's sum of gradients over its neighbours, and `wall` that of its solids.
  void set(int particle, const Vec3& liquid, const Vec3& wall, float spacing);
  void add_to(std::span<Record> accelerations, const Problem& problem, ThreadPool& pool);

  [[nodiscard]] std::size_t bytes() const { return bytes_of(inward_, normal_, curvature_); }

 private:
  std::vector<Record> inward_;  ///< And how surely the particle is at the surface, from 0 to 1.
  std::vector<Record> normal_;  ///< Smoothed; it points inward.
  std::vector<float> curvature_;
};

}  // namespace alluvium::fluid
