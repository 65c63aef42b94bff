#pragma once

#include "solvers/solver.hpp"

namespace alluvium::fluid {

/// The connected pools of liquid, or heaps of grains.
class Pools {
 public:
  Pools(const Survey& survey, const Contents& contents, bool of_grains);

  /// The size of a particle's pool, over that of the largest; 0 if it is of the other phase.
  [[nodiscard]] double share(int particle) const {
    const int pool = pool_of_[particle];
    return pool < 0 ? 0 : static_cast<double>(sizes_[pool]) / largest_;
  }

 private:
  void link_neighbours(const Particles& particles, const Neighbours& neighbours, double spacing);
  void link_cells(const Particles& particles, const Contents& contents, bool of_grains);

  std::vector<int> pool_of_;
  std::vector<int> sizes_;
  int largest_ = 1;
};

}  // namespace alluvium::fluid
