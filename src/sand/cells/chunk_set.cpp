#include "sand/cells/chunk_set.hpp"

#include <algorithm>

namespace alluvium::sand {

ChunkSet::ChunkSet(int width, int height)
    : columns_(divide_up(width, chunk_size)),
      bands_(divide_up(height, chunk_size)),
      words_per_band_(divide_up(columns_, 64)),
      words_(static_cast<std::size_t>(bands_) * words_per_band_),
      summary_(divide_up(bands_, 64)) {}

/// Appends the strips that the chunks of word `index` lie in.
void ChunkSet::append_strips(std::uint64_t chunks, int index, std::vector<int>& strips) {
  for (const int column : SetBits(tiles_of(chunks))) strips.push_back((index * 16) + (column / 4));
}

void ChunkSet::unmark(int strip, int band, Lanes lanes) {
  word(band, strip >> 4) &= ~chunks_of(strip, lanes);
  if (std::count(&word(band, 0), &word(band, 0) + words_per_band_, 0) == words_per_band_)
    summary_[band >> 6] &= ~bit(band & 63);
}

bool ChunkSet::empty() const {
  return std::ranges::all_of(summary_, [](std::uint64_t bands) { return bands == 0; });
}

int ChunkSet::count() const {
  int total = 0;
  for_each_band([&](int band) {
    for (int index = 0; index < words_per_band_; ++index) {
      if (word(band, index) != 0) total += count_of(word(band, index));
    }
  });
  return total;
}

void ChunkSet::list_bands(std::vector<int>& bands) const {
  bands.clear();
  for_each_band([&](int band) { bands.push_back(band); });
}

void ChunkSet::list_strips(int band, std::vector<int>& strips) const {
  strips.clear();
  for (int index = 0; index < words_per_band_; ++index)
    append_strips(word(band, index), index, strips);
}

void ChunkSet::list_strips(std::vector<int>& strips) const {
  strips.clear();
  for (int index = 0; index < words_per_band_; ++index) {
    std::uint64_t any = 0;
    for_each_band([&](int band) { any |= word(band, index); });
    append_strips(any, index, strips);
  }
}

void ChunkSet::clear() {
  for_each_band([&](int band) { std::fill_n(&word(band, 0), words_per_band_, 0); });
  std::ranges::fill(summary_, 0);
}

void ChunkSet::fill() {
  for (int band = 0; band < bands_; ++band) {
    for (int index = 0; index < words_per_band_; ++index) word(band, index) = columns_inside(index);
    summary_[band >> 6] |= bit(band & 63);
  }
}

void ChunkSet::add(const ChunkSet& other) {
  other.for_each_band([&](int band) {
    const int words = words_per_band_;
    for (int index = 0; index < words; ++index) word(band, index) |= other.word(band, index);
    summary_[band >> 6] |= bit(band & 63);
  });
}

void ChunkSet::add_with_neighbours(const ChunkSet& other) {
  other.for_each_band([&](int band) {
    const int first = std::max(band - 1, 0);
    const int last = std::min(band + 1, bands_ - 1);
    const auto spread = [&](int index, std::uint64_t chunks) {
      if (chunks == 0 || index < 0 || index >= words_per_band_) return;
      for (int near = first; near <= last; ++near)
        word(near, index) |= chunks & columns_inside(index);
    };
    for (int index = 0; index < words_per_band_; ++index) {
      const std::uint64_t chunks = other.word(band, index);
      if (chunks == 0) continue;
      spread(index - 1, chunks << 63);
      spread(index, chunks | (chunks << 1) | (chunks >> 1));
      spread(index + 1, chunks >> 63);
    }
    for (int near = first; near <= last; ++near) summary_[near >> 6] |= bit(near & 63);
  });
}

}  // namespace alluvium::sand
