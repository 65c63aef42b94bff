#pragma once

#include <array>
#include <cstring>
#include <span>
#include <string_view>

#include "sand/cells/chunk_set.hpp"

// A world is a list of parts: its cells, its heat, and so on. Each owns its memory and knows where
// it is awake. Hashes, snapshots, saves and resizing see it only as planes of bytes, a row of one
// strip at a time, so none of them changes when a part is added.
//
//   Part::read ──▶ TilePlanes ──▶ Snapshot ──▶ a save's section, under the part's tag
//   Part::write ◀──────────────────┘

namespace alluvium::sand {

inline constexpr int tile_cells = strip_width * chunk_size;

/// A byte for each place of a tile, row by row. All zeros means that nothing is there.
using Plane = std::array<std::uint8_t, tile_cells>;

/// Of all its bytes. It must have some.
template <class Item, std::size_t count>
[[nodiscard]] bool is_uniform(std::span<Item, count> items) {
  const std::span bytes = std::as_bytes(items);
  return std::memcmp(bytes.data(), bytes.data() + 1, bytes.size() - 1) == 0;
}

template <class Item, std::size_t count>
[[nodiscard]] bool is_zero(std::span<Item, count> items) {
  return std::as_bytes(items)[0] == std::byte{0} && is_uniform(items);
}

/// The planes that a part keeps.
struct PlaneGroup {
  std::string_view tag;  ///< Of their section in a save.
  int count = 0;
};

/// One row of a part's planes.
template <class Planes>
struct PlaneRow {
  std::span<Planes> planes;
  int start;  ///< Where lane 0 is, or would be.

  [[nodiscard]] auto& at(int plane, int lane) const { return planes[plane][start + lane]; }
};

class Part {
 public:
  Part() = default;
  virtual ~Part() = default;
  Part(const Part&) = delete;
  Part& operator=(const Part&) = delete;

  /// Whether ticks can change nothing of it, unless another part does first.
  [[nodiscard]] virtual bool asleep() const = 0;
  /// Adds the chunks that the next tick will visit for it.
  virtual void add_awake(ChunkSet& /*chunks*/) const {}
  /// Adds the chunks in which the last tick, or an edit since, may have changed a plane.
  virtual void add_active(ChunkSet& /*chunks*/) const {}
  [[nodiscard]] virtual std::size_t bytes() const = 0;

  // A part that keeps no planes leaves the rest as they are.

  [[nodiscard]] virtual PlaneGroup planes() const { return {}; }
  /// The row is given as zeros, and lanes outside the world stay so.
  virtual void read(int /*strip*/, int /*y*/, PlaneRow<Plane> /*row*/) const {}
  /// Whether `read` or `read_nodes` would give nothing but zeros. It may say no when in doubt.
  [[nodiscard]] virtual bool is_blank(int /*strip*/, int /*band*/) const { return false; }
  /// The lanes are one run, of at least one. It wakes what it changes. No bytes, however wrong, may
  /// break the engine.
  virtual void write(int /*strip*/, int /*y*/, Lanes /*lanes*/, PlaneRow<const Plane> /*row*/) {}
  /// A part that keeps something for each node, and not for each cell, has these two instead. What
  /// it keeps cannot be moved by a few cells, and is dropped when a world changes its shape.
  virtual void read_nodes(int /*strip*/, int /*band*/, std::span<Plane> /*planes*/) const {}
  virtual void write_nodes(int /*strip*/, int /*band*/, std::span<const Plane> /*planes*/) {}
  /// Folds what it has at each place into that place's word, which it leaves alone if it has
  /// nothing.
  virtual void hash(int /*strip*/, int /*y*/, std::span<std::uint64_t> /*words*/) const {}
};

}  // namespace alluvium::sand
