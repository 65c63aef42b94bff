// The native side of run.py.
//
//   library_bench cpp|c SCENE CALLS AMOUNT    seconds for so many calls of `step`
//   library_bench regions                     seconds to paint 512×512 cells, and to load them
//   library_bench walk CELLS                  a line at each tenth of the way, after which it waits
//   for one

#include <alluvium/alluvium.h>

#include <alluvium/fluid.hpp>
#include <chrono>
#include <iostream>
#include <random>

#include "examples/cave/cave.hpp"

namespace {

using namespace alluvium;
using Words = std::vector<std::string>;

double seconds_for(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void time_steps(const Words& words) {
  const int calls = std::stoi(words.at(2));
  const double amount = std::stod(words.at(3));
  const auto report = [&](const auto& step) {
    std::cout << seconds_for([&] {
      for (int call = 0; call < calls; ++call) step();
    }) << '\n';
  };
  const Scene scene = Scene::built_in(words[1]);
  if (words[0] == "c") {
    const auto check = [](alv_status status) {
      if (status != ALV_OK) throw std::runtime_error(alv_error_message());
    };
    alv_handle start = 0;
    alv_handle world = 0;
    const alv_execution alone{.threads = 1};
    check(alv_scene_built_in(words[1].c_str(), &start));
    check(alv_world_create(start, &alone, &world));
    report([&] { check(alv_step(world, amount)); });
  } else if (scene.kind() == Scene::Kind::sand) {
    SandWorld world(scene, {.threads = 1});
    report([&] { world.step(static_cast<int>(amount)); });
  } else {
    FluidWorld world(scene, {.threads = 1});
    report([&] { world.step(amount); });
  }
}

/// Of stone, sand and water in waves, with a tenth of air: shades are noise, and pack badly.
void time_regions() {
  constexpr int side = 512;
  constexpr Rect rect{side, 0, side, side};
  SandWorld world({.width = 3 * side, .height = side}, {.threads = 1});
  const std::array kinds{world.material("stone"), world.material("sand"), world.material("water")};
  std::vector<MaterialId> cells(side * side);
  for (int i = side * side / 10; i < side * side; ++i)
    cells[i] = kinds[((i / side) + std::abs((i % 128) - 64)) / 48 % 3];
  const auto paint = [&] {
    for (int i = 0; i < side * side; ++i)
      world.paint(Rect{side + (i % side), i / side, 1, 1}, {cells[i]});
  };
  paint();
  const Scene region = world.copy_region(rect);
  const std::vector<std::uint8_t> bytes = region.save();
  const std::array<std::function<void()>, 4> ways{
      paint, [&] { world.load_region(region, side, 0); },
      [&] { world.load_region(Scene::load(bytes), side, 0); },
      [&] { world.write_cells(rect, cells); }};
  std::array<double, ways.size()> least{};
  least.fill(1e9);
  for (int turn = 0; turn < 15; ++turn) {
    for (std::size_t way = 0; way < ways.size(); ++way) {
      world.write_cells(rect, std::vector<MaterialId>(cells.size()));
      world.step(2);
      least[way] = std::min(least[way], seconds_for(ways[way]));
    }
  }
  for (const double seconds : least) std::cout << seconds << ' ';
}

void walk(std::int64_t cells) {
  const auto folder =
      std::filesystem::temp_directory_path() / ("cave-" + std::to_string(std::random_device()()));
  std::filesystem::create_directory(folder);
  cave::Game game(folder);
  for (int tenth = 1; tenth <= 10; ++tenth) {
    double slowest = 0;
    while (game.distance() < cells * tenth / 10 && game.world.ticks() < 20 * cells)
      slowest = std::max(slowest, seconds_for([&] { game.step(game.autopilot(1)); }));
    std::cout << game.distance() << ' ' << game.world.ticks() << ' ' << slowest << '\n'
              << std::flush;
    std::cin.get();
  }
  std::filesystem::remove_all(folder);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    const Words words(argv + 1, argv + argc);
    if (words.at(0) == "regions") {
      time_regions();
    } else if (words[0] == "walk") {
      walk(std::stoll(words.at(1)));
    } else {
      time_steps(words);
    }
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
