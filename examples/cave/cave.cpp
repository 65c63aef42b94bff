#include "cave.hpp"

#include <algorithm>
#include <cmath>

#include "terrain.hpp"

namespace cave {
namespace {

// Cells and ticks.
constexpr double gravity = 0.12;
constexpr double running_speed = 1.1;
constexpr double jumping_speed = 2.6;
constexpr double drill_reach = 22;
constexpr int bomb_radius = 13;

constexpr const char* own_materials = R"(
[[material]]
name = "gold"
kind = "solid"
colour = [250, 200, 40]
variation = 20
density = 19000
)";

}  // namespace

Game::Game(std::filesystem::path folder)
    : world({.width = slices * slice, .height = height}), folder_(std::move(folder)) {
  world.add_materials(own_materials);
  for (int place = 0; place < slices; ++place) fill(place);
  player = world.actor(world.add_actor({.x = (2 * slice) + 20, .y = tunnel_at(20) - 6}));
}

Mover Game::middle() const {
  return {player.def.x + (player.def.width / 2.0), player.def.y + (player.def.height / 2.0), vx_,
          vy_};
}

std::int64_t Game::distance() const { return (first_slice_ * slice) + player.cells.x; }

void Game::move_player(const Input& input) {
  const double wet = player.immersion;
  vx_ += (player.on_ground ? 0.3 : 0.08) * ((input.run * running_speed * (1 - (0.4 * wet))) - vx_);
  vy_ += gravity * (1 - (1.15 * wet));
  vy_ += wet * ((0.12 * (int{input.down} - int{input.up})) - (0.1 * vy_));
  const bool can_leap = player.on_ground ? wet < 0.8 : wet > 0 && wet < 0.6 && vy_ < 0;
  if (input.up && can_leap) vy_ = -jumping_speed;
  if (player.heat > 150) vy_ = -jumping_speed;
  vy_ = std::min(vy_, 6.0);
  player = world.move_actor(player.id, vx_ + player.ground_velocity.x, vy_);
  if (vy_ > 0 ? player.on_ground : player.blocked_up) vy_ = 0;
  if (vx_ > 0 ? player.blocked_right : player.blocked_left) vx_ = 0;
}

void Game::use_tools(const Input& input) {
  const Mover from = middle();
  const double length =
      std::max(std::sqrt((input.aim_x * input.aim_x) + (input.aim_y * input.aim_y)), 1e-9);
  const double way_x = input.aim_x / length;
  const double way_y = input.aim_y / length;
  if (input.bomb) bombs.push_back({from.x, from.y, from.vx + (3 * way_x), (3 * way_y) - 0.6});
  drill.reset();
  if (!input.dig) return;
  // The drill wavers, so that its tunnel is wide enough to walk in.
  const auto waver = static_cast<double>((world.ticks() * 5 % 13) - 6);
  const double x = from.x - (waver * way_y);
  const double y = from.y + (waver * way_x);
  drill = world.cast_ray({x, y, x + (drill_reach * way_x), y + (drill_reach * way_y)});
  if (!drill) return;
  const auto taken = world.dig(alluvium::Circle{drill->cell_x, drill->cell_y, 3.5});
  gold += taken[world.material("gold")];
  for (const std::int64_t cells : taken) dug += cells;
}

void Game::fly_bombs() {
  std::erase_if(bombs, [&](Mover& bomb) {
    if (const auto hit = world.cast_ray({bomb.x, bomb.y, bomb.x + bomb.vx, bomb.y + bomb.vy})) {
      world.explode(hit->cell_x + hit->normal_x, hit->cell_y + hit->normal_y, bomb_radius);
      return true;
    }
    bomb = {bomb.x + bomb.vx, bomb.y + bomb.vy, bomb.vx, bomb.vy + (gravity / 2)};
    return false;
  });
}

void Game::hear_events() {
  shake *= 0.88;
  for (const alluvium::SandEvent& event : world.take_events().events) {
    splashes += int{event.kind == alluvium::SandEventKind::splash};
    if (event.kind != alluvium::SandEventKind::blast) continue;
    ++blasts;
    const double dx = middle().x - event.x;
    const double dy = middle().y - event.y;
    const double push = 0.1 * event.cells / (200 + (dx * dx) + (dy * dy));
    vx_ = std::clamp(vx_ + (push * dx), -6.0, 6.0);
    vy_ = std::clamp(vy_ + (push * dy), -6.0, 6.0);
    shake = std::min(shake + (200 * push), 6.0);
  }
}

std::filesystem::path Game::file_of(int place) const {
  return folder_ / (std::to_string(first_slice_ + place) + ".alv");
}

void Game::fill(int place) {
  if (std::filesystem::exists(file_of(place))) {
    world.load_region(alluvium::Scene::read(file_of(place)), place * slice, 0);
  } else {
    generate(world, {place * slice, 0, slice, height}, (first_slice_ + place) * slice);
  }
}

void Game::follow_player() {
  const int off_centre = player.cells.x - (slices * slice / 2);
  if (std::abs(off_centre) < 3 * slice / 4) return;
  const int way = off_centre > 0 ? 1 : -1;
  const int leaving = way > 0 ? 0 : slices - 1;
  world.copy_region({leaving * slice, 0, slice, height}).write(file_of(leaving));
  world.scroll(-way * slice, 0);
  first_slice_ += way;
  fill(slices - 1 - leaving);
  for (Mover& bomb : bombs) bomb.x -= way * slice;
  player = world.actor(player.id);
}

void Game::step(const Input& input) {
  follow_player();
  move_player(input);
  use_tools(input);
  fly_bombs();
  world.step();
  player = world.actor(player.id);
  hear_events();
}

Input Game::autopilot(int way) const {
  const bool is_blocked = way > 0 ? player.blocked_right : player.blocked_left;
  const bool bombs_now = world.ticks() % 240 == 100;
  const bool is_low = player.def.y > tunnel_at(distance() + (20 * way));
  return {.run = way,
          .up = player.immersion > 0 ? is_low : is_blocked && is_low,
          .dig = is_blocked || std::abs(vx_) < 0.3,
          .bomb = bombs_now,
          .aim_x = static_cast<double>(way),
          .aim_y = bombs_now ? -0.3 : 0};
}

}  // namespace cave
