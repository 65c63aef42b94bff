#pragma once

#include <unordered_map>

#include "solvers/mpm/brick.hpp"

namespace alluvium::fluid::mpm {

/// A run of particles of one substance. They were sorted into the middle of their tile, which is
/// eight bricks, and can go a cell any way before they must be sorted again.
struct Bin {
  int first = 0;
  int end = 0;
  std::uint8_t substance = 0;
  Site corner{0};
  std::array<Brick*, 8> bricks{};
  Vec3 low{0};  ///< A box around the particles.
  Vec3 high{0};
  std::vector<int> leaving;  ///< Those that are to be taken away, in order.

  void measure(const Particles& particles);
};

/// The particles in bins, and the bricks around them. Since the nodes' sums are whole numbers, it
/// shows in no result how the particles are sorted, nor when.
class Grid {
 public:
  Grid(Particles& particles, ThreadPool& pool) : particles_(particles), pool_(pool) {}

  /// Sorts the particles if they need it. Those that were added since the last call may be loose.
  void arrange(const Lattice& lattice);
  /// The particles have been changed by someone else.
  void forget() { bins_.clear(); }
  /// Takes away those that are leaving.
  void close_gaps();

  [[nodiscard]] std::span<Bin> bins() { return bins_; }
  /// In the order of their places.
  [[nodiscard]] std::span<Brick* const> bricks() const { return ordered_; }
  [[nodiscard]] std::size_t bytes() const;

 private:
  [[nodiscard]] bool is_in_place(const Bin& bin) const;
  void sort_from(int first);
  template <class T>
  void reorder(std::vector<T>& values, std::vector<T>& spare, int first);
  void lay_bricks();

  Particles& particles_;
  ThreadPool& pool_;
  Lattice lattice_;
  std::vector<Bin> bins_;
  std::size_t sorted_bins_ = 0;  ///< The rest hold newcomers.
  std::unordered_map<Site, std::unique_ptr<Brick>, SiteHash> bricks_;
  std::vector<Brick*> ordered_;
  std::vector<std::uint32_t> order_;
  std::vector<Record> spare_records_;
  std::vector<float> spare_floats_;
  std::vector<std::uint32_t> spare_ids_;
};

}  // namespace alluvium::fluid::mpm
