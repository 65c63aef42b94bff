// For the browser's tests: saves each world of the golden hash into a folder, and prints a line
// with its file, a number of ticks, and the hash that it has after those.

#include <iostream>

#include "core/hash.hpp"
#include "core/text.hpp"
#include "io/disk/save_codecs.hpp"
#include "io/saves/save_file.hpp"
#include "support/worlds.hpp"

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  using namespace alluvium;
  if (argc != 2) return 2;
  for (int seed = 1; seed <= test::golden_worlds; ++seed) {
    sand::World world = sand::build_world(test::random_scene(seed));
    const std::string name = fmt::format("{}.alv", seed);
    io::write_save(sand::save(world), io::Path(argv[1]) / name);
    world.advance(test::golden_ticks);
    std::cout << name << ' ' << test::golden_ticks << ' ' << hash_text(world.hash()) << '\n';
  }
}
