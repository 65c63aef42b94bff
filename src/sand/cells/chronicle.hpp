#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <vector>

#include "sand/materials/materials.hpp"

namespace alluvium::sand {

using MaterialMask = std::bitset<max_materials>;

/// Something that a game may want to play a sound for, or to score.
struct Happening {
  enum class Kind : std::uint8_t { blast, ignition, splash, breakage, collapse, reaction };
  static constexpr int kinds = 6;

  Kind kind = Kind::blast;
  int x = 0;
  int y = 0;
  MaterialId material = empty_id;
  MaterialId result = empty_id;
  int cells = 1;
  double speed = 0;
  std::int64_t tick = 0;
};

/// What has happened since it was last taken. It is written only by the passes that run on one
/// thread, so its order is the same on every machine. Nothing reads it back, so it is in no hash.
class Chronicle {
 public:
  struct Page {
    std::vector<Happening> happenings;
    std::int64_t dropped = 0;
  };

  void learn(const Materials& materials);
  /// Of each kind, so that a forest fire cannot crowd out a blast. With 0, nothing is noted.
  void set_limit(int limit) { limit_ = limit; }
  void watch(const MaterialMask& from, const MaterialMask& to);
  void unwatch() { watched_.clear(); }

  [[nodiscard]] bool is_kept() const { return limit_ > 0; }
  void note(Happening happening);
  /// A rule has changed a cell.
  void note_change(int x, int y, MaterialId from, MaterialId to);
  /// Of one cell. Those of a tick that lie together make one.
  void note_splash(int x, int y, MaterialId liquid, double speed);
  void shift(int dx, int dy);
  [[nodiscard]] Page take();

  std::int64_t tick = 0;

 private:
  int limit_ = 0;
  MaterialMask flames_;
  std::vector<MaterialMask> watched_;  ///< By what a cell was; or none.
  std::array<int, Happening::kinds> counts_{};
  Page page_;
};

}  // namespace alluvium::sand
