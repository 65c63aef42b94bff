// A game loop. The left button pours sand and the right one water; S takes a snapshot, and R goes
// back to it. `game FRAMES` stops after so many frames.

#include <SDL3/SDL.h>
#include <SDL3/SDL_main.h>

#include <algorithm>
#include <alluvium/sand.hpp>
#include <iostream>

namespace {

void check(bool done) {
  if (!done) throw std::runtime_error(SDL_GetError());
}

/// Only what has changed goes to the texture.
void upload(alluvium::SandWorld& world, SDL_Texture* texture, std::vector<std::uint8_t>& pixels) {
  for (const alluvium::Rect rect : world.take_changes()) {
    pixels.resize(std::size_t{4} * rect.width * rect.height);
    world.read_pixels(rect, pixels);
    const SDL_Rect area{rect.x, rect.y, rect.width, rect.height};
    check(SDL_UpdateTexture(texture, &area, pixels.data(), 4 * rect.width));
  }
}

void pour(alluvium::SandWorld& world, SDL_Renderer* renderer) {
  float x = 0;
  float y = 0;
  const SDL_MouseButtonFlags buttons = SDL_GetMouseState(&x, &y);
  if (buttons == 0) return;
  SDL_RenderCoordinatesFromWindow(renderer, x, y, &x, &y);
  const char* const name = (buttons & SDL_BUTTON_LMASK) != 0 ? "sand" : "water";
  world.paint(alluvium::Circle{static_cast<int>(x), static_cast<int>(y), 6},
              {.material = world.material(name), .fill = 0.3, .only_empty = true});
}

void play(int frames) {
  const alluvium::Scene scene = alluvium::Scene::built_in("volcano");
  alluvium::SandWorld world(scene);
  alluvium::SandSnapshot saved = world.snapshot();

  SDL_Window* window = nullptr;
  SDL_Renderer* renderer = nullptr;
  check(SDL_Init(SDL_INIT_VIDEO));
  check(SDL_CreateWindowAndRenderer("Sand", 2 * world.width(), 2 * world.height(),
                                    SDL_WINDOW_RESIZABLE, &window, &renderer));
  SDL_SetRenderLogicalPresentation(renderer, world.width(), world.height(),
                                   SDL_LOGICAL_PRESENTATION_LETTERBOX);
  SDL_Texture* const texture = SDL_CreateTexture(
      renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING, world.width(), world.height());
  check(texture != nullptr);
  SDL_SetTextureScaleMode(texture, SDL_SCALEMODE_NEAREST);

  std::vector<std::uint8_t> pixels;
  double ticks_owed = 0;
  Uint64 due = SDL_GetTicksNS();
  for (int frame = 1; frames == 0 || frame <= frames; ++frame) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
      if (event.type == SDL_EVENT_QUIT) frames = frame;
      if (event.type != SDL_EVENT_KEY_DOWN) continue;
      if (event.key.key == SDLK_S) saved = world.snapshot();
      if (event.key.key == SDLK_R) world.restore(saved);
    }
    pour(world, renderer);
    ticks_owed += scene.speed() * alluvium::SandWorld::ticks_per_second / 60;
    const auto ticks = static_cast<int>(ticks_owed);
    ticks_owed -= ticks;
    world.step(ticks);

    upload(world, texture, pixels);
    SDL_SetRenderDrawColor(renderer, 24, 32, 56, 255);
    SDL_RenderClear(renderer);
    SDL_RenderTexture(renderer, texture, nullptr, nullptr);
    SDL_RenderPresent(renderer);

    const Uint64 now = SDL_GetTicksNS();
    due = std::max<Uint64>(due + (SDL_NS_PER_SECOND / 60), now);
    SDL_DelayNS(due - now);
  }
  std::cout << world.ticks() << " ticks, hash " << std::hex << world.hash() << '\n';
}

}  // namespace

int main(int argc, char** argv) {
  int status = 0;
  try {
    play(argc > 1 ? SDL_atoi(argv[1]) : 0);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    status = 1;
  }
  SDL_Quit();
  return status;
}
