#pragma once

#include <hwy/cache_control.h>

#include "solvers/mpm/grid.hpp"

namespace alluvium::fluid::mpm {

/// Copies between a bin's tile and its bricks, as far as its particles reach.
class Reach {
 public:
  Reach(const Bin& bin, const Lattice& lattice)
      : bin_(bin),
        low_(lattice.node_at(bin.low) - 1 - bin.corner),
        high_(lattice.node_at(bin.high) + 1 - bin.corner) {
    for_each_brick([&](const Brick& brick, const Site&) {
      is_split_ |= brick.is_split;
      has_solids_ |= brick.surfaces != nullptr;
    });
  }

  [[nodiscard]] const Site& low() const { return low_; }
  [[nodiscard]] const Site& high() const { return high_; }
  [[nodiscard]] bool is_split() const { return is_split_; }
  [[nodiscard]] bool has_solids() const { return has_solids_; }

  /// Has the rows of `values(layer)` on their way to the cache.
  template <class Values>
  void fetch_ahead(const Values& values) const {
    for_each_brick([&](Brick& brick, const Site& corner) {
      for_each_row(brick, corner,
                   [&](const Layer& layer, int node, int) { hwy::Prefetch(&values(layer)[node]); });
    });
  }

  /// Leaves the tile at zero.
  void add(Tile<Sum>& tile, Channel channel) const {
    for_each_brick([&](Brick& brick, const Site& corner) {
      while (brick.busy.test_and_set(std::memory_order_acquire)) hwy::Pause();
      brick.channels |= 1U << static_cast<unsigned>(channel);
      for_each_row(brick, corner, [&](Layer& layer, int node, int in_tile) {
        // As one array of words, which the compiler adds a vector at a time.
        std::array<std::uint32_t, std::size_t{4} * brick_side> sums{};
        std::array<std::uint32_t, sums.size()> more{};
        void* const row = &layer.sums[static_cast<int>(channel)][node];
        std::memcpy(sums.data(), row, sizeof sums);
        std::memcpy(more.data(), &tile[in_tile], sizeof more);
        for (std::size_t k = 0; k < sums.size(); ++k) sums[k] += more[k];
        std::memcpy(row, sums.data(), sizeof sums);
        std::fill_n(&tile[in_tile], brick_side, Sum(0));
      });
      brick.busy.clear(std::memory_order_release);
    });
  }

  /// `values(layer)` is an array of its nodes.
  template <class T, class Values>
  void fetch(Tile<T>& tile, const Values& values) const {
    for_each_brick([&](Brick& brick, const Site& corner) {
      for_each_row(brick, corner, [&](const Layer& layer, int node, int in_tile) {
        std::memcpy(&tile[in_tile], &values(layer)[node], brick_side * sizeof(T));
      });
    });
  }

  void fetch(Backs& backs) const {
    for_each_brick([&](const Brick& brick, const Site& corner) {
      for (int node = 0; node < brick_size; ++node) {
        const Site site = corner + site_in_brick(node);
        const Surface surface = brick.is_split ? (*brick.surfaces)[node] : Surface();
        const Record back(surface.normal, surface.back);
        for (int k = 0; k < 4; ++k) backs[k][tile_index(site.x, site.y, site.z)] = back[k];
      }
    });
  }

  /// Whether a move by one of its particles could meet a solid. No point is nearer to one than its
  /// node is, less the way between them; but a body may have come closer since.
  [[nodiscard]] bool may_strike(const Vec3& from, const Vec3& to, const Lattice& lattice) const {
    const Site node = lattice.node_at(from);
    const Site site = node - bin_.corner;
    const Brick& brick = *bin_.bricks[(site.x >> 2) + (2 * (site.y >> 2)) + (4 * (site.z >> 2))];
    if (!brick.surfaces || (from == to && brick.knows_surfaces)) return false;
    const float cells =
        (*brick.surfaces)[(site.x & 3) + (4 * (site.y & 3)) + (16 * (site.z & 3))].distance;
    const float clear = (cells - (brick.knows_surfaces ? 0.05F : 0.5F)) *
                        static_cast<float>(smallest(lattice.cell)) / 1.15F;
    const Vec3 centre = lattice.point_of(node);
    return clear < 0 || clear * clear < std::max(glm::dot(from - centre, from - centre),
                                                 glm::dot(to - centre, to - centre));
  }

 private:
  template <class Visit>
  void for_each_brick(const Visit& visit) const {
    for (int z = low_.z >> 2; z <= high_.z >> 2; ++z) {
      for (int y = low_.y >> 2; y <= high_.y >> 2; ++y) {
        for (int x = low_.x >> 2; x <= high_.x >> 2; ++x)
          visit(*bin_.bricks[x + (2 * y) + (4 * z)], brick_side * Site(x, y, z));
      }
    }
  }

  template <class Visit>
  void for_each_row(Brick& brick, const Site& corner, const Visit& visit) const {
    const Site low = glm::max(low_ - corner, 0);
    const Site high = glm::min(high_ - corner, brick_side - 1);
    for (int z = low.z; z <= high.z; ++z) {
      for (int y = low.y; y <= high.y; ++y) {
        const int node = brick_side * (y + (brick_side * z));
        const int in_tile = tile_index(corner.x, corner.y + y, corner.z + z);
        visit(brick.own, node, in_tile);
        if (is_split_ && brick.is_split) visit(*brick.twin, node, in_tile + tile_size);
      }
    }
  }

  const Bin& bin_;
  Site low_;  ///< In the tile.
  Site high_;
  bool is_split_ = false;
  bool has_solids_ = false;
};

}  // namespace alluvium::fluid::mpm
