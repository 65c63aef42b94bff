#pragma once

#include <utility>
#include <vector>

#include "sand/materials/materials.hpp"

namespace alluvium::sand {

/// Gives each material its rank, as in cell_code.hpp. A cell has room for 13 ranks of liquid. Where
/// a table has more densities than that, the nearest share a rank, and are sorted by a rule
/// instead.
class Ranks {
 public:
  explicit Ranks(const Materials& materials);

  [[nodiscard]] std::uint8_t of(const Material& material) const;
  /// What a liquid needs to find its place among the earlier ones of its rank.
  [[nodiscard]] std::vector<Reaction> sorting_rules(const Materials& materials,
                                                    MaterialId id) const;

 private:
  /// The least and the greatest density of each rank of liquid, lightest first.
  std::vector<std::pair<double, double>> ranges_;
};

}  // namespace alluvium::sand
