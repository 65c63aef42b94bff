#include "cli/printing.hpp"

#include <iostream>

#include "core/text.hpp"

namespace alluvium::cli {

std::string count_lines(const sand::World& world) {
  const std::vector<std::int64_t> counts = world.counts();
  std::string lines;
  for (int id = 0; id < std::ssize(counts); ++id) {
    if (counts[id] > 0)
      lines += fmt::format("  {:<12}{:>10}\n", world.materials()[id].name, counts[id]);
  }
  return lines;
}

void print(const Json& json) {
  std::cout << json.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
}

}  // namespace alluvium::cli
