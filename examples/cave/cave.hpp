#pragma once

#include <alluvium/sand.hpp>

// The rules of the game, with no window.

namespace cave {

struct Input {
  int run = 0;  ///< -1, 0 or 1.
  bool up = false;
  bool down = false;
  bool dig = false;
  bool bomb = false;
  double aim_x = 1;  ///< From the player.
  double aim_y = 0;
};

struct Mover {
  double x = 0;
  double y = 0;
  double vx = 0;
  double vy = 0;
};

/// The world is a window of five slices on the endless cave. It scrolls to keep the player in the
/// middle one, and the slices that leave it wait in files.
class Game {
 public:
  static constexpr int slice = 256;
  static constexpr int slices = 5;
  static constexpr int height = 384;

  explicit Game(std::filesystem::path folder);

  void step(const Input& input);
  /// What a player would do who only wants to get on, that way.
  [[nodiscard]] Input autopilot(int way) const;
  /// The column of the endless cave that the player is in.
  [[nodiscard]] std::int64_t distance() const;

  alluvium::SandWorld world;
  alluvium::SandActor player;
  std::vector<Mover> bombs;
  std::optional<alluvium::RayHit> drill;  ///< Where it bites in this tick.
  double shake = 0;
  std::int64_t gold = 0;
  std::int64_t dug = 0;
  int blasts = 0;
  int splashes = 0;

 private:
  [[nodiscard]] Mover middle() const;
  [[nodiscard]] std::filesystem::path file_of(int place) const;
  void move_player(const Input& input);
  void use_tools(const Input& input);
  void fly_bombs();
  void hear_events();
  void fill(int place);
  void follow_player();

  std::filesystem::path folder_;
  std::int64_t first_slice_ = -2;
  double vx_ = 0;
  double vy_ = 0;
};

}  // namespace cave
