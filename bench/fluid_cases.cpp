#include <chrono>

#include "bench/cases.hpp"
#include "core/text.hpp"
#include "io/scenes/scene_file.hpp"
#include "studio/fluid/backend.hpp"
#include "tank/world/world.hpp"

namespace alluvium::bench {
namespace {

struct Entry {
  std::string name;
  fluid::Scene scene;
  double seconds;
  int threads;
};

FluidTiming time_once(const Entry& entry, const Options& options) {
  fluid::World world(entry.scene, studio::fluid_execution(entry.threads, options.simd, nullptr));
  FluidTiming timing{.name = entry.name, .threads = entry.threads, .simulated = entry.seconds};
  while (!world.has_reached(entry.seconds)) {
    const auto start = std::chrono::steady_clock::now();
    world.step(entry.seconds);
    timing.wall += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    if (entry.scene.solver == fluid::SolverKind::dfsph)
      timing.peak_compression = std::max(timing.peak_compression, world.compression());
  }
  timing.particles = world.size();
  timing.effort = world.effort();
  timing.outside = world.outside();
  timing.bytes = world.memory_bytes();
  return timing;
}

/// Adds the timings to the report, and returns them.
std::vector<FluidTiming> time_all(const std::vector<Entry>& entries, const Options& options,
                                  Report& report) {
  std::vector<FluidTiming> timings(entries.size());
  std::vector<Contestant> contestants;
  contestants.reserve(entries.size());
  for (std::size_t i = 0; i < entries.size(); ++i)
    contestants.emplace_back([&, i] { return (timings[i] = time_once(entries[i], options)).wall; });
  const std::vector<double> least = race(contestants, options.repeats);
  for (std::size_t i = 0; i < entries.size(); ++i) timings[i].wall = least[i];
  report.fluids.insert(report.fluids.end(), timings.begin(), timings.end());
  return timings;
}

void time_dam_break(const Options& options, Report& report) {
  const auto scene = io::built_in<fluid::Scene>("dam-break-96k");
  std::vector<Entry> entries{{"dam-break-96k", scene, 1, 1}};
  if (report.threads > 1) entries.push_back({"dam-break-96k", scene, 1, report.threads});
  const std::vector<FluidTiming> timings = time_all(entries, options, report);
  const FluidTiming& one = timings.front();
  if (timings.size() > 1)
    report.goals.push_back(
        {"dam-break-96k: times its own speed on one thread", one.wall / timings[1].wall, 1.7});
  report.goals.push_back(
      {"dam-break-96k: worst step's compression, in 0.01%", 1e4 * one.peak_compression, 5, false});
  report.goals.push_back(
      {"dam-break-96k: particles outside", static_cast<double>(one.outside), 0, false});
  report.goals.push_back({"dam-break-96k: bytes a particle",
                          static_cast<double>(one.bytes) / one.particles, 1200, false});
}

void time_relaxed(const Options& options, Report& report) {
  auto scene = io::built_in<fluid::Scene>("dam-break-96k");
  scene.solver = fluid::SolverKind::relaxed;
  const FluidTiming timing = time_all({{"relaxed", scene, 0.5, 1}}, options, report).front();
  // A fifth of what SPlisHSPlasH's WCSPH takes on the machine of docs/performance.md.
  report.goals.push_back(
      {"relaxed: ns a particle-step, one thread", timing.ns_per_particle_step(), 460, false});
}

void time_playground(const Options& options, Report& report) {
  const FluidTiming timing =
      time_all({{"playground", io::built_in<fluid::Scene>("playground"), 4, report.threads}},
               options, report)
          .front();
  report.goals.push_back(
      {"playground: times real time, all threads", timing.simulated / timing.wall, 1});
}

void time_floats(const Options& options, Report& report) {
  const auto bare = io::built_in<fluid::Scene>("dam-break-96k");
  fluid::Scene laden = bare;
  const auto block = std::get<fluid::Box>(bare.liquids.front().shape);
  const fluid::Point size(6 * bare.spacing);
  for (int k = 0; k < 20; ++k) {
    const int row = k / 4;
    const fluid::Point centre =
        block.corner + (block.size * fluid::Point((k % 4 + 0.5) / 4, 1, (row + 0.5) / 5));
    laden.bodies.push_back({.shape = k % 2 == 0
                                         ? fluid::Shape(fluid::Box{centre - (size / 2.0), size})
                                         : fluid::Sphere{centre, size.x / 2},
                            .density = 500});
  }
  const std::vector<FluidTiming> timings =
      time_all({{"floats: none", bare, 1, report.threads}, {"floats", laden, 1, report.threads}},
               options, report);
  report.goals.push_back({"floats: dam-break-96k with 20 bodies, over without",
                          timings[1].wall / timings[0].wall, 1.2, false});
}

/// A wider dam break has the same flow, and so takes the same iterations.
fluid::Scene widened(double factor) {
  auto scene = io::built_in<fluid::Scene>("dam-break-96k");
  scene.tank.size.z *= factor;
  std::get<fluid::Box>(scene.liquids.front().shape).size.z *= factor;
  return scene;
}

void time_growth(const Options& options, Report& report) {
  std::vector<Entry> entries;
  for (const double factor : {0.25, 1.0, 4.0}) {
    for (const int threads : {1, report.threads})
      entries.push_back({"fluid-growth", widened(factor), 0.05, threads});
  }
  (void)time_all(entries, options, report);
}

void time_scaling(const Options& options, Report& report) {
  const std::vector<FluidTiming> timings =
      time_all({{"fluid-scaling", widened(0.5), 0.15, report.threads},
                {"fluid-scaling", widened(5), 0.15, report.threads}},
               options, report);
  report.goals.push_back({"fluid-scaling: a step of ten times the particles",
                          timings[1].ms_per_step() / timings[0].ms_per_step(), 13, false});
}

/// Bui's column, so many metres wide, in a tank so many times its own size each way.
fluid::Scene dry_column(double width, double room = 1) {
  auto scene = io::built_in<fluid::Scene>("bui-column");
  scene.tank.size.z = std::get<fluid::Box>(scene.liquids.front().shape).size.z = width;
  scene.tank.size *= fluid::Point(room, room, 1);
  return scene;
}

void time_dry_sand(const Options& options, Report& report) {
  std::vector<Entry> entries{{"dry-sand", dry_column(0.1), 0.1, 1},
                             {"dry-sand: huge tank", dry_column(0.1, 100), 0.1, 1}};
  if (report.threads > 1) entries.push_back({"dry-sand", dry_column(0.1), 0.1, report.threads});
  const std::vector<FluidTiming> timings = time_all(entries, options, report);
  const FluidTiming& one = timings.front();
  report.goals.push_back(
      {"dry-sand: ns a particle-step, one thread", one.ns_per_particle_step(), 50, false});
  report.goals.push_back({"dry-sand: in 10,000 times the tank, over in its own",
                          timings[1].wall / one.wall, 1.1, false});
  if (timings.size() > 2)
    report.goals.push_back(
        {"dry-sand: times its own speed on one thread", one.wall / timings[2].wall, 1.7});
  report.goals.push_back(
      {"dry-sand: bytes a particle", static_cast<double>(one.bytes) / one.particles, 250, false});
}

void time_grain_scaling(const Options& options, Report& report) {
  const std::vector<FluidTiming> timings =
      time_all({{"grain-scaling", dry_column(0.06), 0.03, report.threads},
                {"grain-scaling", dry_column(0.6), 0.03, report.threads}},
               options, report);
  report.goals.push_back({"grain-scaling: a step of ten times the particles",
                          timings[1].ms_per_step() / timings[0].ms_per_step(), 12, false});
}

void time_sandcastle(const Options& options, Report& report) {
  const FluidTiming timing =
      time_all({{"sandcastle", io::built_in<fluid::Scene>("sandcastle"), 12, report.threads}},
               options, report)
          .front();
  report.goals.push_back(
      {"sandcastle: times real time, all threads", timing.simulated / timing.wall, 1});
}

}  // namespace

std::vector<Case> fluid_cases() {
  return {{"dam-break-96k", time_dam_break}, {"floats", time_floats},
          {"relaxed", time_relaxed},         {"playground", time_playground},
          {"fluid-scaling", time_scaling},   {"fluid-growth", time_growth},
          {"dry-sand", time_dry_sand},       {"grain-scaling", time_grain_scaling},
          {"sandcastle", time_sandcastle}};
}

}  // namespace alluvium::bench
