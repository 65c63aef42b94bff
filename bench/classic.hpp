#pragma once

#include <cstdint>
#include <vector>

#include "sand/world/scene.hpp"

namespace alluvium::bench {

/// The baseline: a falling-sand engine as it is usually written, and written well. Cells of six
/// bytes are visited one by one, rows from the bottom up, each row in Fisher-Yates order. Chunks
/// sleep. It knows sand and water, with Alluvium's top speeds and spread, and has no heat,
/// reactions or sideways speed to pay for.
class ClassicWorld {
 public:
  /// Starts from the very cells that the scene gives Alluvium. Throws unless it can run it.
  explicit ClassicWorld(const sand::Scene& scene);

  [[nodiscard]] static bool can_run(const sand::Scene& scene);

  void advance(std::int64_t ticks);

  enum class Stuff : std::uint8_t { empty, water, sand, wall };
  [[nodiscard]] Stuff at(int x, int y) const;

 private:
  struct Cell {
    Stuff stuff = Stuff::empty;
    std::uint8_t shade = 0;
    std::uint8_t age = 0;
    std::int8_t vx = 0;
    std::int8_t vy = 0;
    std::uint8_t clock = 0;  ///< The tick in which it last moved.
  };
  static_assert(sizeof(Cell) == 6);

  [[nodiscard]] bool inside(int x, int y) const {
    return x >= 0 && x < width_ && y >= 0 && y < height_;
  }
  [[nodiscard]] Cell& cell(int x, int y) {
    return cells_[(static_cast<std::size_t>(y) * width_) + x];
  }
  std::uint32_t random();
  void emit();
  void update_row(int y);
  void update(int x, int y);
  bool slide(int x, int y, int side, Stuff into);
  bool run(int x, int y, int side);
  void move(int x, int y, int to_x, int to_y);
  void wake(int x, int y);

  int width_;
  int height_;
  int columns_;
  Stuff outside_;
  sand::MaterialId sand_id_;
  std::vector<sand::Emitter> emitters_;
  std::vector<Cell> cells_;
  std::vector<std::uint16_t> awake_;  ///< For each chunk, how many more ticks it stays awake.
  std::vector<int> order_;
  std::uint64_t random_state_;
  std::int64_t tick_ = 0;
};

}  // namespace alluvium::bench
