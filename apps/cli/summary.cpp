#include "cli/summary.hpp"

#include <iomanip>
#include <iostream>

#include "core/hash.hpp"
#include "core/text.hpp"

namespace alluvium::cli {

Json describe(const sand::World& world) {
  const auto names = world.materials().names();
  const std::vector<std::int64_t> counts = world.counts();
  Json by_name = Json::object();
  for (std::size_t id = 0; id < names.size(); ++id) by_name[names[id]] = counts[id];
  return {{"kind", "sand"},
          {"size", {world.width(), world.height()}},
          {"ticks", world.ticks()},
          {"hash", to_hex(world.hash())},
          {"materials", std::vector(names.begin(), names.end())},
          {"counts", by_name}};
}

Json describe(const fluid::World& world) {
  return {{"kind", "fluid"},           {"solver", solver_name(world.scene())},
          {"particles", world.size()}, {"steps", world.effort().steps},
          {"seconds", world.time()},   {"hash", to_hex(world.hash())}};
}

const std::string& solver_name(const fluid::Scene& scene) {
  return fluid::solver_names()[static_cast<std::size_t>(scene.solver)];
}

std::string count_lines(const sand::World& world) {
  const std::vector<std::int64_t> counts = world.counts();
  std::string lines;
  for (int id = 0; id < std::ssize(counts); ++id) {
    if (counts[id] > 0)
      lines += concat("  ", std::left, std::setw(12), world.materials()[id].name, std::right,
                      std::setw(10), counts[id], '\n');
  }
  return lines;
}

void print(const Json& json) {
  std::cout << json.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
}

}  // namespace alluvium::cli
