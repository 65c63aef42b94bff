// A runner that needs nothing but the library, for machines where the program's other libraries
// cannot be had.

#include <alluvium/fluid.hpp>
#include <alluvium/sand.hpp>
#include <charconv>
#include <iomanip>
#include <iostream>

namespace {

using alluvium::Error;
using alluvium::ErrorCode;
using alluvium::Scene;
using Path = std::filesystem::path;

constexpr const char* usage =
    "usage: alluvium-headless SCENE COUNT [SIMD [THREADS]]\n"
    "Runs a scene file or a built-in scene for COUNT ticks of sand, or milliseconds of fluid.\n"
    "Prints the hash, and the instruction set that it used.";

std::string text_of(const Path& word) {
  const std::u8string text = word.u8string();
  return {text.begin(), text.end()};
}

int number_in(const Path& word) {
  const std::string text = text_of(word);
  const char* const end = text.data() + text.size();
  int number = 0;
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc() || stop != end)
    throw Error(ErrorCode::usage, "'" + text + "' is not a whole number");
  return number;
}

template <class World, class Length>
void run(World world, Length length) {
  world.step(length);
  std::cout << std::hex << std::setfill('0') << std::setw(16) << world.hash() << ' ' << world.simd()
            << '\n';
}

/// As paths, the words are Unicode on every system.
void run(const std::vector<Path>& words) {
  if (words.size() < 2 || words.size() > 4) throw Error(ErrorCode::usage, usage);
  alluvium::Execution execution;
  if (words.size() > 2) execution.simd = text_of(words[2]);
  if (words.size() > 3) execution.threads = number_in(words[3]);
  const int count = number_in(words[1]);
  const bool is_file = words[0].has_extension() || words[0].has_parent_path();
  const Scene scene = is_file ? Scene::read(words[0]) : Scene::built_in(text_of(words[0]));
  if (scene.kind() == Scene::Kind::sand) {
    run(alluvium::SandWorld(scene, execution), count);
  } else {
    run(alluvium::FluidWorld(scene, execution), count / 1000.0);
  }
}

}  // namespace

#ifdef _WIN32
int wmain(int argc, wchar_t** argv) {
#else
int main(int argc, char** argv) {
#endif
  try {
    run({argv + 1, argv + argc});
    return 0;
  } catch (const Error& error) {
    std::cerr << error.what() << '\n';
    return error.is_bad_input() ? 2 : 1;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
