#pragma once

#include <span>
#include <vector>

#include "solvers/neighbours/neighbours.hpp"
#include "tank/scene/contents.hpp"

namespace alluvium::fluid {

/// The numbers of surface tension, which the CPU and the GPU share.
///
/// A particle's fullness c is the share of a wide, flat kernel that liquid and solids fill. The
/// surface's energy is a sum over the particles of a function of c, and the forces are its
/// gradient:
///
///     a = Σ (p + pⱼ) ∇W + (p + adhesion) ∇F        p = stiffness × clamp(full − c, 0, most_lack)
///
/// with F the solids' share. So they are equal and opposite along each pair, conserve momentum and
/// spin, and feed no energy in. Inside the liquid p is 0, and nothing is squeezed.
///
/// The kernel is twice as wide as the pressure's. In a narrower one, the outer particles make up
/// their lack by crowding together, and the tension fades.
///
/// A solid that counts as liquid has no energy when wet, which by Young's law is a contact angle of
/// 90°. The adhesion gives a wet solid an energy of −σ cos θ for its area.
struct Capillarity {
  static constexpr double support = 4;  ///< In spacings.
  static constexpr float full = 0.95F;
  /// Or else lone particles would be snatched in faster than a step can follow.
  static constexpr float most_lack = 0.2F;

  Capillarity(const Settings& settings, double spacing);

  float radius;
  float weight;     ///< What (1 − r²/h²)² is multiplied by, so that the lattice is full.
  float stiffness;  ///< m²/s².
  float adhesion;   ///< m²/s².
};

/// The share of the kernel that lies behind a flat wall.
[[nodiscard]] WallProfile capillary_wall(double spacing);

class SurfaceTension {
 public:
  SurfaceTension(const Kernels& kernels, ThreadPool& pool, double spacing)
      : kernels_(kernels),
        pool_(pool),
        neighbours_(kernels, pool),
        wall_(capillary_wall(spacing)) {}

  /// Adds to each particle's acceleration.
  void add_to(std::span<Record> accelerations, const Contents& contents);

  [[nodiscard]] std::size_t bytes() const {
    return neighbours_.bytes() + bytes_of(points_, pulling_);
  }

 private:
  const Kernels& kernels_;
  ThreadPool& pool_;
  Neighbours neighbours_;
  WallProfile wall_;
  std::vector<Record> points_;   ///< In the order of `neighbours_`.
  std::vector<Record> pulling_;  ///< The same, with p.
};

}  // namespace alluvium::fluid
