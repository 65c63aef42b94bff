// An endless cave. A and D walk, W jumps and swims up, and S dives; so do the arrows. The left
// button digs toward the pointer, and the right one throws a bomb. `cave FRAMES` plays by itself
// for so many frames, as fast as it can.

#include <SDL3/SDL.h>
#include <SDL3/SDL_main.h>

#include <algorithm>
#include <iostream>
#include <random>

#include "cave.hpp"

namespace {

constexpr int view_width = 400;
constexpr int view_height = 225;

void check(bool done) {
  if (!done) throw std::runtime_error(SDL_GetError());
}

/// The part of the world that is in sight.
alluvium::Rect view_of(const cave::Game& game) {
  const auto jolt = static_cast<int>(game.world.ticks() % 2 == 0 ? game.shake : -game.shake);
  return {std::clamp(game.player.cells.x - (view_width / 2), 0, game.world.width() - view_width),
          std::clamp(game.player.cells.y - (view_height / 2) + jolt, 0,
                     game.world.height() - view_height),
          view_width, view_height};
}

cave::Input read_input(const cave::Game& game, SDL_Renderer* renderer) {
  const bool* const keys = SDL_GetKeyboardState(nullptr);
  float x = 0;
  float y = 0;
  const SDL_MouseButtonFlags buttons = SDL_GetMouseState(&x, &y);
  SDL_RenderCoordinatesFromWindow(renderer, x, y, &x, &y);
  const alluvium::Rect view = view_of(game);
  const alluvium::ActorDef& box = game.player.def;
  return {.run = int{keys[SDL_SCANCODE_D] || keys[SDL_SCANCODE_RIGHT]} -
                 int{keys[SDL_SCANCODE_A] || keys[SDL_SCANCODE_LEFT]},
          .up = keys[SDL_SCANCODE_W] || keys[SDL_SCANCODE_UP] || keys[SDL_SCANCODE_SPACE],
          .down = keys[SDL_SCANCODE_S] || keys[SDL_SCANCODE_DOWN],
          .dig = (buttons & SDL_BUTTON_LMASK) != 0,
          .aim_x = view.x + double{x} - box.x - (box.width / 2.0),
          .aim_y = view.y + double{y} - box.y - (box.height / 2.0)};
}

void draw(const cave::Game& game, bool faces_left, SDL_Renderer* renderer, SDL_Texture* texture) {
  const alluvium::Rect view = view_of(game);
  std::vector<std::uint8_t> pixels(std::size_t{4} * view_width * view_height);
  game.world.read_pixels(view, pixels);
  check(SDL_UpdateTexture(texture, nullptr, pixels.data(), 4 * view_width));
  SDL_SetRenderDrawColor(renderer, 18, 16, 26, 255);
  SDL_RenderClear(renderer);
  SDL_RenderTexture(renderer, texture, nullptr, nullptr);

  const auto box = [&](double x, double y, float width, float height, SDL_Color colour) {
    const SDL_FRect rect{static_cast<float>(x - view.x), static_cast<float>(y - view.y), width,
                         height};
    SDL_SetRenderDrawColor(renderer, colour.r, colour.g, colour.b, 255);
    SDL_RenderFillRect(renderer, &rect);
  };
  // An actor is a hole in the picture, for the game to fill.
  const auto [x, y, width, height] = game.player.cells;
  const auto stride = static_cast<float>(game.player.on_ground ? game.distance() / 4 & 1 : 1);
  box(x, y, 6, 12, {60, 70, 110, 255});
  box(x, y + 5, 6, 4, {220, 90, 50, 255});
  box(x, y + 2, 6, 3, {240, 195, 160, 255});
  box(x, y, 6, 2, {250, 220, 70, 255});
  box(x + (faces_left ? 1 : 4), y + 2, 1, 1, {20, 20, 30, 255});
  box(x + 2, y + 10, 2 * stride, 2, {18, 16, 26, 255});
  for (const cave::Mover& bomb : game.bombs) box(bomb.x - 1, bomb.y - 1, 3, 3, {255, 70, 70, 255});
  SDL_SetRenderDrawColor(renderer, 255, 240, 190, 255);
  if (const auto& drill = game.drill) {
    SDL_RenderLine(renderer, static_cast<float>(x + 3 - view.x), static_cast<float>(y + 6 - view.y),
                   static_cast<float>(drill->x - view.x), static_cast<float>(drill->y - view.y));
  }
  const std::string score =
      std::to_string(game.distance() / 7) + " m   gold " + std::to_string(game.gold);
  SDL_RenderDebugText(renderer, 4, 4, score.c_str());
  if (game.world.ticks() < 600)
    SDL_RenderDebugText(renderer, 4, view_height - 12, "WASD move   left: dig   right: bomb");
  SDL_RenderPresent(renderer);
}

void play(int frames, const std::filesystem::path& folder) {
  cave::Game game(folder);
  SDL_Window* window = nullptr;
  SDL_Renderer* renderer = nullptr;
  check(SDL_Init(SDL_INIT_VIDEO));
  const int scale = frames == 0 ? 3 : 1;
  check(SDL_CreateWindowAndRenderer("Cave", scale * view_width, scale * view_height,
                                    SDL_WINDOW_RESIZABLE, &window, &renderer));
  SDL_SetRenderLogicalPresentation(renderer, view_width, view_height,
                                   SDL_LOGICAL_PRESENTATION_LETTERBOX);
  SDL_Texture* const texture = SDL_CreateTexture(
      renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING, view_width, view_height);
  check(texture != nullptr);
  SDL_SetTextureScaleMode(texture, SDL_SCALEMODE_NEAREST);

  Uint64 due = SDL_GetTicksNS();
  for (bool is_over = false; !is_over && (frames == 0 || game.world.ticks() < frames);) {
    cave::Input input = frames == 0 ? read_input(game, renderer) : game.autopilot(1);
    for (SDL_Event event; SDL_PollEvent(&event);) {
      is_over |= event.type == SDL_EVENT_QUIT;
      input.bomb |=
          event.type == SDL_EVENT_MOUSE_BUTTON_DOWN && event.button.button == SDL_BUTTON_RIGHT;
    }
    game.step(input);
    draw(game, input.run != 0 ? input.run < 0 : input.aim_x < 0, renderer, texture);
    const Uint64 now = SDL_GetTicksNS();
    due = std::max<Uint64>(due + (SDL_NS_PER_SECOND / 60), now);
    if (frames == 0) SDL_DelayNS(due - now);
  }
  std::cout << "went " << game.distance() << " cells, dug " << game.dug << ", and heard "
            << game.blasts << " blasts and " << game.splashes << " splashes\n";
}

}  // namespace

int main(int argc, char** argv) {
  std::filesystem::path folder;
  int status = 0;
  try {
    folder =
        std::filesystem::temp_directory_path() / ("cave-" + std::to_string(std::random_device()()));
    std::filesystem::create_directory(folder);
    play(argc > 1 ? SDL_atoi(argv[1]) : 0, folder);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    status = 1;
  }
  std::error_code ignored;
  std::filesystem::remove_all(folder, ignored);
  SDL_Quit();
  return status;
}
