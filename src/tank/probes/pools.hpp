#pragma once

#include "solvers/solver.hpp"

namespace alluvium::fluid {

/// The connected pools of liquid, or heaps of grains.
class Pools {
 public:
  Pools(const Survey& survey, const Contents& contents, bool of_grains);

  /// The particles must be those of the survey.
  [[nodiscard]] Extent find_extent(const Particles& particles, const Surround& box,
                                   const Vec3& way) const;

 private:
  void link_neighbours(const Particles& particles, const Neighbours& neighbours, double spacing);
  void link_cells(const Particles& particles, const Contents& contents, bool of_grains);

  std::vector<int> pool_of_;
  std::vector<int> sizes_;
  int largest_ = 1;
};

}  // namespace alluvium::fluid
