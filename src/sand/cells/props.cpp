#include "sand/cells/props.hpp"

#include <cmath>

#include "sand/cells/checks.hpp"
#include "sand/cells/shapes.hpp"

namespace alluvium::sand {

Rect Actor::box() const {
  return {static_cast<int>(std::floor(x)), static_cast<int>(std::floor(y)), width, height};
}

void Props::shift(int dx, int dy, Rect bounds) {
  for (Actor& actor : actors) {
    actor.x = std::clamp<double>(actor.x + dx, -max_coordinate, max_coordinate);
    actor.y = std::clamp<double>(actor.y + dy, -max_coordinate, max_coordinate);
  }
  for (Bomb& bomb : bombs) {
    bomb.x += dx;
    bomb.y += dy;
  }
  std::erase_if(bombs, [&](const Bomb& bomb) { return !bounds.contains(bomb.x, bomb.y); });
  for (Rect& rect : unloaded) rect = intersection(moved(rect, dx, dy), bounds);
  std::erase_if(unloaded, [](Rect rect) { return rect.empty(); });
}

void check(const Actor& actor) {
  for (const double place : {actor.x, actor.y})
    check_range("an actor's place", place, -max_coordinate, max_coordinate);
  for (const int side : {actor.width, actor.height})
    check_range("an actor's side", side, 1, max_actor_side);
  check_range("an actor's step height", actor.step_height, 0, max_actor_side);
  check_range("an actor's shove", actor.shove, 0, max_world_side + Actor::backing);
  check_range("an actor's mass", actor.mass, 1e-3, 1e9);
}

void check(const Bomb& bomb, const WorldDef& def) {
  check_range("a blast's radius", bomb.radius, 1, max_bomb_radius);
  check_material(def, bomb.debris);
}

void check(const Props& props, const WorldDef& def) {
  const Rect bounds{0, 0, def.width, def.height};
  for (const Actor& actor : props.actors) {
    check(actor);
    check_range("an actor's handle", actor.id, 1, props.last_handle);
  }
  for (const Bomb& bomb : props.bombs) {
    check(bomb, def);
    require(bounds.contains(bomb.x, bomb.y), "a blast is outside the world");
  }
  for (const Rect rect : props.unloaded)
    require(intersection(rect, bounds) == rect, "an unloaded region is outside the world");
}

}  // namespace alluvium::sand
