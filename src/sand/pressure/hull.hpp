#pragma once

#include <vector>

#include "sand/field/zone.hpp"

namespace alluvium::sand {

/// A body as the field sees it: a moving wall that feels the pressure (Batty, Bertails and Bridson,
/// "A fast variational framework for accurate solid-fluid coupling", 2007). Its mass is in the
/// solve, or a light one would be thrown about by the liquid that it has to push.
struct Hull {
  /// Across, down, and about its centre.
  using Triple = std::array<double, 3>;

  /// Where it meets a wet piece, or else a pocket.
  struct Face {
    Spot spot = 0;
    int pocket = 0;
    /// The sum of its outward normals there. Times a velocity, it is the cells that it pushes away.
    Triple area{};
  };

  std::vector<Face> faces;
  Triple velocity{};  ///< What it would have after this tick, with no pressure.
  /// The ways in which it can move, each as the velocity at which its energy is a half.
  std::vector<Triple> modes;
  Triple force{};  ///< Of the pressure that the field has found.
};

}  // namespace alluvium::sand
