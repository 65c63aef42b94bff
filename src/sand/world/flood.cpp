#include "sand/world/flood.hpp"

#include <bit>

namespace alluvium::sand {
namespace {

/// The cells of a material that have not been taken yet, a bit each. Rows are read when needed.
class Unflooded {
 public:
  Unflooded(const World& world, MaterialId material)
      : world_(world), material_(material), rows_(world.height()) {}

  /// Takes each whole run in row `y` that reaches into the columns from `first` up to `end`.
  void take_runs(int y, int first, int end, std::vector<Rect>& runs) {
    if (y < 0 || y >= world_.height()) return;
    if (rows_[y].empty()) rows_[y] = world_.find_in_row(y, material_);
    std::vector<Lanes>& row = rows_[y];
    for (int x = next(row, first, end, 0); x < end; x = next(row, x, end, 0)) {
      const int start = start_of_run(row, x);
      x = next(row, x, world_.width(), ~Lanes{0});
      runs.push_back({start, y, x - start, 1});
      for_each_block(runs.back(), [&](int strip, int, Lanes lanes) { row[strip] &= ~lanes; });
    }
  }

 private:
  /// The first column from `x` on whose bit differs from those of `skip`, or else `end`.
  static int next(const std::vector<Lanes>& row, int x, int end, Lanes skip) {
    for (; x < end; x = (x | 63) + 1) {
      const Lanes found = (row[x / 64] ^ skip) >> (x % 64);
      if (found != 0) return std::min(x + std::countr_zero(found), end);
    }
    return end;
  }

  static int start_of_run(const std::vector<Lanes>& row, int x) {
    for (; x >= 0; x = (x & ~63) - 1) {
      const Lanes holes = ~row[x / 64] << (63 - (x % 64));
      if (holes != 0) return x - std::countl_zero(holes) + 1;
    }
    return 0;
  }

  const World& world_;
  MaterialId material_;
  std::vector<std::vector<Lanes>> rows_;
};

}  // namespace

std::vector<Rect> flood(const World& world, int x, int y, std::size_t max_runs) {
  std::vector<Rect> runs;
  if (!world.bounds().contains(x, y)) return runs;
  Unflooded cells(world, world.cell(x, y).material);
  cells.take_runs(y, x, x + 1, runs);
  // The list is its own queue, so nothing recurses.
  for (std::size_t i = 0; i < runs.size() && runs.size() < max_runs; ++i) {
    const Rect run = runs[i];
    for (const int dy : {-1, 1}) cells.take_runs(run.y + dy, run.x, run.x + run.width, runs);
  }
  return runs;
}

}  // namespace alluvium::sand
