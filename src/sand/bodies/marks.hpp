#pragma once

#include <memory>

#include "core/random.hpp"
#include "sand/bodies/geometry.hpp"
#include "sand/cells/part.hpp"

namespace alluvium::sand {

/// The part of a world that remembers what edits have done to its solids, until the next tick acts
/// on it. So a stroke of the eraser counts as one cut, and a cut that is mended in time as none.
class Marks final : public Part {
 public:
  static constexpr PlaneGroup group{"MARK", 1};

  // A cell's byte.
  static constexpr std::uint8_t cut = 1;       ///< A fixed solid was here.
  static constexpr std::uint8_t was_wall = 2;  ///< And it was wall.
  /// The rest is a label, if the solid here is to come loose. Those that touch and have the same
  /// label make one body.
  static constexpr int label_shift = 2;

  explicit Marks(const Grid& grid) : marked(grid.width, grid.height), grid_(grid) {}

  [[nodiscard]] std::uint8_t at(Point place) const {
    return bytes_ && grid_.contains(place.x, place.y) ? (*bytes_)[index_of(place)] : 0;
  }
  [[nodiscard]] int label(Point place) const { return at(place) >> label_shift; }
  // These are for places in the world.
  void set(Point place, std::uint8_t mark) {
    if (mark == at(place)) return;
    if (!bytes_)
      bytes_ =
          std::make_unique<ZeroedBuffer<std::uint8_t>>(grid_.index(grid_.strips, 0) * strip_width);
    (*bytes_)[index_of(place)] = mark;
    marked.mark_cell(place.x, place.y);
  }
  void set_label(Point place, int label) {
    set(place, static_cast<std::uint8_t>((at(place) & (cut | was_wall)) | (label << label_shift)));
  }
  void add_cut(Point place, MaterialId was) {
    set(place, at(place) | cut | (was == wall_id ? was_wall : 0));
  }

  /// Calls `visit(strip, y, bytes)` for each block that may have any, row by row of tiles.
  template <class Visit>
  void for_each_block(const Visit& visit) {
    marked.for_each_tile([&](int strip, int band) {
      for (int y = band * chunk_size; y < grid_.band_end(band); ++y)
        visit(strip, y, std::span(&(*bytes_)[index_of({strip * strip_width, y})], strip_width));
    });
  }

  [[nodiscard]] bool asleep() const override { return marked.empty(); }
  void add_active(ChunkSet& chunks) const override { chunks.add(marked); }
  [[nodiscard]] std::size_t bytes() const override { return bytes_ ? bytes_->bytes() : 0; }
  [[nodiscard]] PlaneGroup planes() const override { return group; }
  [[nodiscard]] bool is_blank(int strip, int band) const override {
    return !marked.has_tile(strip, band);
  }
  void read(int strip, int y, PlaneRow<Plane> row) const override {
    if (marked.has_tile(strip, y / chunk_size))
      std::copy_n(&(*bytes_)[index_of({strip * strip_width, y})], strip_width, &row.at(0, 0));
  }
  void write(int strip, int y, Lanes lanes, PlaneRow<const Plane> row) override {
    for (const int lane : SetBits(lanes)) set({(strip * strip_width) + lane, y}, row.at(0, lane));
  }
  void hash(int strip, int y, std::span<std::uint64_t> words) const override {
    if (!marked.has_tile(strip, y / chunk_size)) return;
    for (int lane = 0; lane < std::ssize(words); ++lane) {
      if (const std::uint8_t mark = at({(strip * strip_width) + lane, y}); mark != 0)
        words[lane] = mix(words[lane] + mark);
    }
  }

  ChunkSet marked;  ///< It may have any.

 private:
  [[nodiscard]] std::ptrdiff_t index_of(Point place) const {
    return (grid_.index(place.x >> 6, place.y) * strip_width) + (place.x & 63);
  }

  Grid grid_;
  std::unique_ptr<ZeroedBuffer<std::uint8_t>> bytes_;
};

}  // namespace alluvium::sand
