#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "sand/bodies/body.hpp"
#include "sand/cells/props.hpp"
#include "sand/world/tile_planes.hpp"

namespace alluvium::sand {

/// Counts bytes on a meter for as long as it lives.
class Weight {
 public:
  using Meter = std::shared_ptr<std::atomic<std::size_t>>;

  Weight(Meter meter, std::size_t bytes) : meter_(std::move(meter)), bytes_(bytes) {
    *meter_ += bytes_;
  }
  ~Weight() { *meter_ -= bytes_; }
  Weight(const Weight&) = delete;
  Weight& operator=(const Weight&) = delete;

  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  Meter meter_;
  std::size_t bytes_;
};

/// The whole state of a world at one moment. It never changes, so any thread may read it, and it
/// shares with the snapshot before it every tile that is still the same.
class Snapshot {
 public:
  /// A tile in which each plane that holds one value is kept as that value.
  struct Tile;

  struct Bodies {
    /// `figure_bytes` are of those that no earlier snapshot has.
    Bodies(Roster all, const Weight::Meter& meter, std::size_t figure_bytes);

    Roster roster;
    Weight weight;
  };

  /// Of an empty world.
  explicit Snapshot(WorldDef definition);

  WorldDef def;
  std::int64_t tick = 0;
  std::vector<Emitter> emitters;
  Props props;
  std::shared_ptr<const Bodies> bodies;  ///< Null if there are none, and no pins.

  [[nodiscard]] const Roster& roster() const;

  [[nodiscard]] int strips() const { return divide_up(def.width, strip_width); }
  [[nodiscard]] int bands() const { return static_cast<int>(bands_.size()); }
  /// Null if it is all empty and ambient. The same pointer means the same cells.
  [[nodiscard]] const Tile* tile(int strip, int band) const {
    return bands_[band] ? bands_[band]->tiles[strip].get() : nullptr;
  }
  void read(int strip, int band, TilePlanes& planes) const;
  /// What its tiles are counted on; null if it never had any.
  [[nodiscard]] const Weight::Meter& meter() const { return meter_; }
  /// What it would take if it shared nothing.
  [[nodiscard]] std::size_t bytes() const;

  /// What each copy takes for itself.
  [[nodiscard]] std::size_t index_bytes() const {
    return std::span(bands_).size_bytes() + std::span(emitters).size_bytes();
  }

  /// Replaces some tiles of a band in this copy alone. `fill(strip, planes)` is given zeros.
  void rewrite(int band, std::span<const int> changed_strips, const Weight::Meter& meter,
               const std::function<void(int, TilePlanes&)>& fill);
  /// Moves all tiles by so many. Those that leave are gone.
  void shift_tiles(int by_strips, int by_bands);

 private:
  struct Band {
    Band(std::vector<std::shared_ptr<const Tile>> row, const Weight::Meter& meter);

    std::vector<std::shared_ptr<const Tile>> tiles;
    Weight weight;
    std::size_t bytes;  ///< With the tiles.
  };

  std::vector<std::shared_ptr<const Band>> bands_;
  Weight::Meter meter_;
};

}  // namespace alluvium::sand
