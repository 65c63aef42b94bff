#pragma once

#include <cstdint>
#include <vector>

#include "core/handles.hpp"
#include "sand/cells/emitter.hpp"
#include "sand/cells/world_def.hpp"

namespace alluvium::sand {

inline constexpr int max_actors = 1024;
inline constexpr int max_actor_side = 256;
inline constexpr int max_bombs = 1024;
inline constexpr int max_bomb_radius = 256;

/// An upright box that a game moves. `Troupe` has its laws.
struct Actor {
  /// A solid behind a row of grains counts as so many more of them.
  static constexpr int backing = 100;

  double x = 0;  ///< Of its top left corner. Its cells start at the one that holds this.
  double y = 0;
  int width = 1;
  int height = 1;
  int step_height = 0;
  int shove = 0;    ///< It pushes through grains that lie no deeper in its way.
  double mass = 1;  ///< In cells of water.
  Handle id = 0;

  [[nodiscard]] Rect box() const;
};

/// A blast that is to go off in the next tick.
struct Bomb {
  int x = 0;
  int y = 0;
  int radius = 1;
  MaterialId debris = empty_id;
};

/// What a game keeps in a world, beside its cells.
struct Props {
  std::vector<Actor> actors;
  std::vector<Bomb> bombs;
  std::vector<Rect> unloaded;  ///< They do not overlap.
  Handle last_handle = 0;

  [[nodiscard]] Handle new_handle() { return next_handle(last_handle); }
  /// By whole cells, in a world that is then of that size. Only actors are kept outside it.
  void shift(int dx, int dy, Rect bounds);
};

// These throw if it is not one that the world can have.
void check(const Actor& actor);
void check(const Bomb& bomb, const WorldDef& def);
void check(const Props& props, const WorldDef& def);

/// The layout of what acts on the cells, for any stream that has `numbers` and `list`.
void transfer_cast(auto& stream, auto& props) {
  stream.list(props.actors, max_actors, [](auto& part, auto& actor) {
    part.numbers(actor.id, actor.x, actor.y, actor.width, actor.height, actor.step_height,
                 actor.shove, actor.mass);
  });
  stream.list(props.bombs, max_bombs, [](auto& part, auto& bomb) {
    part.numbers(bomb.x, bomb.y, bomb.radius, bomb.debris);
  });
}

}  // namespace alluvium::sand
