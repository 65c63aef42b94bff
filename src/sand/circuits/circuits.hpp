#pragma once

#include <map>
#include <vector>

#include "sand/bodies/fleet.hpp"
#include "sand/tick/crew.hpp"

namespace alluvium::sand {

/// The part of a world that is its electricity. Charge has no memory: it is just what is joined to
/// a source, and is found afresh when anything electrical has changed. Only gates keep a state.
///
/// Each change stirs its chunk, so the cells' own sleep serves for this too.
class Circuits final : public Part {
 public:
  static constexpr PlaneGroup group{"VOLT", 1};

  explicit Circuits(const Grid& grid) : charges(grid), was_marked_(grid.width, grid.height) {}

  /// As a tick starts. `has_power` says whether the world holds any of `Rules::powered`.
  void run(const Tick& tick, const Kernels& kernels, const Fleet& fleet, bool has_power);
  [[nodiscard]] std::span<const Point> motors() const { return motors_; }

  [[nodiscard]] bool asleep() const override { return true; }
  [[nodiscard]] std::size_t bytes() const override { return charges.bytes(); }
  [[nodiscard]] PlaneGroup planes() const override { return group; }
  [[nodiscard]] bool is_blank(int strip, int band) const override {
    return !charges.marked.has_tile(strip, band);
  }
  void read(int strip, int y, PlaneRow<Plane> row) const override;
  void write(int strip, int y, Lanes lanes, PlaneRow<const Plane> row) override;
  void hash(int strip, int y, std::span<std::uint64_t> words) const override;

  Charges charges;

 private:
  /// What was last seen in a tile.
  struct Board {
    std::uint64_t signature = 0;  ///< Of all that is electrical.
    std::vector<Point> powered;   ///< Without sensors that nothing touches.
  };
  struct Gate {
    Point cell;
    Point first;  ///< Of its part.
  };

  void survey(const Tick& tick, const Kernels& kernels, const Fleet& fleet, int strip, int band);
  [[nodiscard]] bool is_near_charge(const Grid& grid, int strip, int band) const;
  void list_parts(const Tick& tick);
  void recharge(const Tick& tick);
  void switch_gates(const Tick& tick);

  std::map<std::pair<int, int>, Board> boards_;  ///< By band and strip.
  std::vector<Point> sources_;
  std::vector<Gate> gates_;
  std::vector<Point> motors_;
  ChunkSet was_marked_;
  bool is_stale_ = false;
};

}  // namespace alluvium::sand
