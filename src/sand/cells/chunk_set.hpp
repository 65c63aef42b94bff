#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "sand/cells/grid.hpp"

namespace alluvium::sand {

/// The highest lane of each chunk of a block that holds any of `lanes`.
[[nodiscard]] constexpr Lanes chunk_tops(Lanes lanes) {
  constexpr Lanes others = 0x7FFF7FFF7FFF7FFF;
  return (((lanes & others) + others) | lanes) & ~others;
}

/// All the lanes of those chunks.
[[nodiscard]] constexpr Lanes whole_chunks(Lanes lanes) {
  return (chunk_tops(lanes) >> 15) * 0xFFFF;
}

/// A set of chunks: a bit each, and a summary bit for each band. Every operation visits only the
/// bands that hold something, which is why a small fire in a huge world costs what the fire costs.
///
/// Many threads may `mark` at once. Meanwhile, a thread may read only a band that no other marks.
class ChunkSet {
 public:
  ChunkSet(int width, int height);

  void mark_cell(int x, int y) { set(y >> 4, x >> 10, bit((x >> 4) & 63)); }

  /// Marks the chunks of a tile that hold any of `lanes`.
  void mark(int strip, int band, Lanes lanes) {
    if (lanes == 0) return;
    set(band, strip >> 4, chunks_of(strip, lanes));
  }
  /// Not while other threads mark.
  void unmark(int strip, int band, Lanes lanes);

  [[nodiscard]] bool has_tile(int strip, int band) const {
    return ((word(band, strip >> 4) >> ((strip & 15) * 4)) & 15) != 0;
  }
  [[nodiscard]] bool has_chunk(int column, int band) const {
    return (word(band, column >> 6) & bit(column & 63)) != 0;
  }
  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] bool empty() const;
  [[nodiscard]] int count() const;
  [[nodiscard]] std::size_t bytes() const {
    return (words_.size() + summary_.size()) * sizeof(std::uint64_t);
  }

  /// The bands that hold any chunk, from the top down.
  void list_bands(std::vector<int>& bands) const;
  /// The strips that hold any chunk, in one band or in all, from left to right.
  void list_strips(int band, std::vector<int>& strips) const;
  void list_strips(std::vector<int>& strips) const;

  /// Calls `visit(strip, band)` for each tile that holds any chunk, row by row.
  template <class Visit>
  void for_each_tile(const Visit& visit) const {
    for_each_band([&](int band) {
      for (int index = 0; index < words_per_band_; ++index) {
        for (const int column : SetBits(tiles_of(word(band, index))))
          visit((index * 16) + (column / 4), band);
      }
    });
  }

  void clear();
  void fill();
  void add(const ChunkSet& other);
  /// Adds the chunks of `other`, and the eight around each.
  void add_with_neighbours(const ChunkSet& other);

 private:
  [[nodiscard]] static std::uint64_t chunks_of(int strip, Lanes lanes) {
    const std::uint64_t chunks = (chunk_tops(lanes) * 0x200040008001) >> 60;  // Gathers the four.
    return chunks << ((strip & 15) * 4);
  }
  /// The first chunk of each tile that holds any of a word's.
  [[nodiscard]] static std::uint64_t tiles_of(std::uint64_t chunks) {
    chunks |= chunks >> 2;
    return (chunks | (chunks >> 1)) & 0x1111111111111111ULL;
  }
  static void append_strips(std::uint64_t chunks, int index, std::vector<int>& strips);

  static void set_bits(std::uint64_t& word, std::uint64_t bits) {
    const std::atomic_ref shared(word);
    if ((shared.load(std::memory_order_relaxed) & bits) != bits)
      shared.fetch_or(bits, std::memory_order_relaxed);
  }

  void set(int band, int index, std::uint64_t bits) {
    set_bits(word(band, index), bits);
    set_bits(summary_[band >> 6], bit(band & 63));
  }

  [[nodiscard]] std::uint64_t& word(int band, int index) {
    return words_[(band * words_per_band_) + index];
  }
  [[nodiscard]] std::uint64_t word(int band, int index) const {
    return words_[(band * words_per_band_) + index];
  }
  [[nodiscard]] std::uint64_t columns_inside(int index) const {
    return bit_range(0, columns_ - (index * 64));
  }
  template <class Visit>
  void for_each_band(const Visit& visit) const {
    for (int group = 0; group < std::ssize(summary_); ++group) {
      for (const int band : SetBits(summary_[group])) visit((group * 64) + band);
    }
  }

  int columns_;
  int bands_;
  int words_per_band_;
  std::vector<std::uint64_t> words_;
  std::vector<std::uint64_t> summary_;
};

}  // namespace alluvium::sand
