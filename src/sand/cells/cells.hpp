#pragma once

#include "sand/cells/chronicle.hpp"
#include "sand/cells/packed_cell.hpp"
#include "sand/cells/part.hpp"
#include "sand/cells/rect.hpp"
#include "sand/cells/tile_notes.hpp"
#include "sand/cells/world_def.hpp"

namespace alluvium::sand {

/// Cells made less cells destroyed, by material.
using Ledger = std::array<std::int64_t, max_materials>;

/// The part of a world that is its cells.
class Cells final : public Part {
 public:
  /// As in `PackedCell`: material, state, life, sideways speed and flags.
  static constexpr PlaneGroup group{"CELL", 5};

  explicit Cells(const WorldDef& def);

  [[nodiscard]] const Grid& grid() const { return storage_.grid(); }
  /// After an edit of those cells.
  void wake(int strip, int y, Lanes lanes);
  /// The next tick is to look at what of the rectangle is in the world.
  void stir(Rect rect);
  /// Makes an empty cell wall for part of a tick, and says whether it was empty. Nothing wakes.
  bool lend_wall(int x, int y);
  void take_back_wall(int x, int y);

  [[nodiscard]] bool asleep() const override { return stirred.empty(); }
  void add_awake(ChunkSet& chunks) const override { chunks.add_with_neighbours(stirred); }
  void add_active(ChunkSet& chunks) const override { chunks.add(stirred); }
  [[nodiscard]] std::size_t bytes() const override;
  [[nodiscard]] PlaneGroup planes() const override { return group; }
  void read(int strip, int y, PlaneRow<Plane> row) const override;
  void write(int strip, int y, Lanes lanes, PlaneRow<const Plane> row) override;
  void hash(int strip, int y, std::span<std::uint64_t> words) const override;

 private:
  bool write_still_run(Site first, int count, PlaneRow<const Plane> row);

  GridStorage storage_;

 public:
  Rules rules;
  TileNotes notes;
  Ledger ledger{};
  Chronicle chronicle;
  ChunkSet stirred;  ///< In the last tick, or by an edit since.
};

/// With no heat.
template <class Planes>
[[nodiscard]] PackedCell cell_in(PlaneRow<Planes> row, int lane) {
  return {row.at(0, lane), row.at(1, lane), row.at(2, lane),
          static_cast<std::int8_t>(row.at(3, lane)), row.at(4, lane)};
}

inline void set_cell(PlaneRow<Plane> row, int lane, const PackedCell& cell) {
  row.at(0, lane) = cell.material;
  row.at(1, lane) = cell.state;
  row.at(2, lane) = cell.life;
  row.at(3, lane) = static_cast<std::uint8_t>(cell.vx);
  row.at(4, lane) = cell.flags;
}

}  // namespace alluvium::sand
