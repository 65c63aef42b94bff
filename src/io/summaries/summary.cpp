#include "io/summaries/summary.hpp"

#include "core/hash.hpp"
#include "solvers/registry/registry.hpp"

namespace alluvium::io {

Json describe(const sand::World& world) {
  const auto names = world.materials().names();
  const std::vector<std::int64_t> counts = world.counts();
  Json by_name = Json::object();
  for (std::size_t id = 0; id < names.size(); ++id) by_name[names[id]] = counts[id];
  return {{"kind", "sand"},
          {"size", {world.width(), world.height()}},
          {"ticks", world.ticks()},
          {"hash", hash_text(world.hash())},
          {"materials", std::vector(names.begin(), names.end())},
          {"counts", by_name},
          {"bodies", world.body_count()}};
}

Json describe_run(const sand::World& world, double ms_per_tick) {
  Json summary = describe(world);
  summary.update({{"awake_chunks", world.awake_chunks()},
                  {"ms_per_tick", ms_per_tick},
                  {"simd", world.simd()},
                  {"threads", world.threads()}});
  return summary;
}

Json describe(const fluid::World& world) {
  return {{"kind", "fluid"},           {"solver", solver_name(world.scene())},
          {"particles", world.size()}, {"steps", world.effort().steps},
          {"seconds", world.time()},   {"hash", hash_text(world.hash())}};
}

const std::string& solver_name(const fluid::Scene& scene) {
  return fluid::solver_names()[static_cast<std::size_t>(scene.solver)];
}

}  // namespace alluvium::io
