#pragma once

#include "sand/tick/crew.hpp"
#include "sand/tick/heat_grid.hpp"

namespace alluvium::sand {

/// The part of a world that is its heat.
class Heat final : public Part {
 public:
  /// The low and the high byte of the excess over the ambient.
  static constexpr PlaneGroup group{"HEAT", 2};

  explicit Heat(const Grid& grid)
      : field(grid),
        warm(grid.width, grid.height),
        tepid(warm),
        was_warm_(grid.width, grid.height) {}

  /// Before cells move. Finds `tepid`, and says whether there is any.
  [[nodiscard]] bool survey(const Tick& tick);
  void diffuse(const Tick& tick, Crew& crew);

  [[nodiscard]] bool asleep() const override { return warm.empty() && was_warm_.empty(); }
  void add_awake(ChunkSet& chunks) const override;
  void add_active(ChunkSet& chunks) const override;
  [[nodiscard]] std::size_t bytes() const override { return field.bytes() + (3 * warm.bytes()); }
  [[nodiscard]] PlaneGroup planes() const override { return group; }
  [[nodiscard]] bool is_blank(int strip, int band) const override {
    return !warm.has_tile(strip, band);
  }
  void read(int strip, int y, PlaneRow<Plane> row) const override;
  void write(int strip, int y, Lanes lanes, PlaneRow<const Plane> row) override;
  void hash(int strip, int y, std::span<std::uint64_t> words) const override;

  HeatGrid field;
  ChunkSet warm;   ///< Not all ambient, in the present plane.
  ChunkSet tepid;  ///< As in `Tick`.

 private:
  ChunkSet was_warm_;  ///< The same, in the other one.
};

inline void set_excess(PlaneRow<Plane> row, int lane, std::int16_t excess) {
  row.at(0, lane) = static_cast<std::uint8_t>(excess);
  row.at(1, lane) = static_cast<std::uint8_t>(excess >> 8);
}

}  // namespace alluvium::sand
