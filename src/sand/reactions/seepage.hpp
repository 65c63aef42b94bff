#pragma once

#include "sand/bodies/geometry.hpp"
#include "sand/tick/crew.hpp"

namespace alluvium::sand {

/// Wets and dries the powders that soak. A grain is *fed* while a short, straight line of wet
/// grains leads up or across from it to its liquid. One that is fed gets wet, and may use up a cell
/// of that liquid. One that is not dries, once nothing wet lies on it.
class Seepage final : public Part {
 public:
  explicit Seepage(const Grid& grid) : pending(grid.width, grid.height), due_(pending) {}

  /// After the rules.
  void run(const Tick& tick, Crew& crew);

  [[nodiscard]] bool asleep() const override { return pending.empty(); }
  [[nodiscard]] std::size_t bytes() const override { return 2 * pending.bytes(); }

  ChunkSet pending;  ///< A grain in it, or in a chunk beside it, may have to change.

 private:
  struct Soaking {
    std::uint64_t key = 0;
    Point grain;
    std::optional<Point> liquid;  ///< Without one, the grain dries.
  };

  void survey_tile(const Tick& tick, const Kernels& kernels, int strip, int band);
  void consider(const Tick& tick, Point grain, bool is_wet);

  ChunkSet due_;
  std::vector<Soaking> soakings_;
};

}  // namespace alluvium::sand
