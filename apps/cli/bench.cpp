#include <algorithm>
#include <iomanip>
#include <iostream>

#include "cli/commands.hpp"
#include "cli/printing.hpp"
#include "core/text.hpp"

namespace alluvium::cli {
namespace {

Json to_json(const bench::Report& report) {
  Json scenes = Json::array();
  for (const bench::SceneTiming& scene : report.scenes) {
    scenes.push_back({{"name", scene.name},
                      {"size", {scene.width, scene.height}},
                      {"ticks", scene.ticks},
                      {"ms_per_tick_one_thread", scene.one_thread},
                      {"ms_per_tick", scene.all_threads},
                      {"baseline_ms_per_tick", scene.baseline ? Json(*scene.baseline) : Json()}});
  }
  Json fluids = Json::array();
  for (const bench::FluidTiming& fluid : report.fluids) {
    fluids.push_back(
        {{"name", fluid.name},
         {"particles", fluid.particles},
         {"threads", fluid.threads},
         {"steps", fluid.effort.steps},
         {"divergence_iterations", fluid.each_step(fluid.effort.divergence_iterations)},
         {"density_iterations", fluid.each_step(fluid.effort.density_iterations)},
         {"ms_per_step", fluid.ms_per_step()},
         {"ns_per_particle_step", fluid.ns_per_particle_step()},
         {"wall_per_second", fluid.wall / fluid.simulated}});
  }
  Json gpus = Json::array();
  for (const bench::GpuTiming& gpu : report.gpus) {
    Json passes = Json::object();
    for (const auto& [pass, ms] : gpu.passes) passes[pass] = ms;
    gpus.push_back({{"name", gpu.name},
                    {"adapter", gpu.adapter},
                    {"software", gpu.software},
                    {"particles", gpu.particles},
                    {"ms_per_step", gpu.ms_per_step},
                    {"wall_per_second", gpu.wall_per_second},
                    {"particle_steps_per_second", gpu.particle_steps_per_second()},
                    {"pass_ms", passes}});
  }
  Json goals = Json::array();
  for (const bench::Goal& goal : report.goals) {
    goals.push_back({{"name", goal.name},
                     {"value", goal.value},
                     {goal.at_least ? "at_least" : "at_most", goal.limit},
                     {"met", goal.met()}});
  }
  return {{"simd", report.simd}, {"threads", report.threads},
          {"scenes", scenes},    {"fluids", fluids},
          {"gpus", gpus},        {"goals", goals}};
}

std::string fixed(double value, int decimals) { return fmt::format("{:.{}f}", value, decimals); }

void print_gpu(const bench::GpuTiming& gpu) {
  std::cout << gpu.name << ": " << gpu.particles << " particles on " << gpu.adapter
            << (gpu.software ? "; these are no GPU figures\n  " : "\n  ")
            << fixed(gpu.ms_per_step, 3) << " ms a step, "
            << fixed(gpu.particle_steps_per_second() / 1e6, 2)
            << " million particle-steps a second, " << fixed(gpu.wall_per_second, 2)
            << " s for each simulated second\n";
  if (gpu.passes.empty()) std::cout << "  it has no timestamp queries\n";
  for (const auto& [pass, ms] : gpu.passes)
    std::cout << "  " << std::left << std::setw(20) << pass << std::right << std::setw(10)
              << fixed(ms, 3) << " ms\n";
  std::cout << '\n';
}

void print_table(const bench::Report& report) {
  const auto row = [](const std::string& name, const auto&... cells) {
    std::cout << std::left << std::setw(14) << name << std::right;
    ((std::cout << std::setw(12) << cells), ...) << '\n';
  };
  if (!report.scenes.empty()) {
    std::cout << "Milliseconds a tick, with " << report.simd << '\n';
    row("scene", "size", "ticks", "1 thread", fmt::format("on {}", report.threads), "baseline",
        "1 thread is");
    for (const bench::SceneTiming& scene : report.scenes) {
      row(scene.name, fmt::format("{}x{}", scene.width, scene.height), scene.ticks,
          fixed(scene.one_thread, 4), fixed(scene.all_threads, 4),
          scene.baseline ? fixed(*scene.baseline, 4) : "-",
          scene.baseline ? fixed(*scene.baseline / scene.one_thread, 1) + "x" : "-");
    }
    std::cout << '\n';
  }
  if (!report.fluids.empty()) {
    row("fluid", "particles", "threads", "steps", "iterations", "ms a step", "ns/particle",
        "s a second");
    for (const bench::FluidTiming& fluid : report.fluids) {
      row(fluid.name, fluid.particles, fluid.threads, fluid.effort.steps,
          fixed(fluid.each_step(fluid.effort.divergence_iterations), 1) + " + " +
              fixed(fluid.each_step(fluid.effort.density_iterations), 1),
          fixed(fluid.ms_per_step(), 2), fixed(fluid.ns_per_particle_step(), 0),
          fixed(fluid.wall / fluid.simulated, 2));
    }
    std::cout << '\n';
  }
  std::ranges::for_each(report.gpus, print_gpu);
  for (const bench::Goal& goal : report.goals) {
    std::cout << std::left << std::setw(56) << goal.name << std::right << std::setw(8)
              << fixed(goal.value, 2) << (goal.at_least ? "  at least " : "  at most ")
              << goal.limit << (goal.met() ? "" : "  MISSED") << '\n';
  }
}

}  // namespace

bool run_bench(const bench::Options& options, bool json) {
  const bench::Report report = bench::run_suite(
      options, [](const std::string& name) { std::cerr << "measuring " << name << '\n'; });
  if (json) {
    print(to_json(report));
  } else {
    print_table(report);
  }
  return std::ranges::all_of(report.goals, &bench::Goal::met);
}

}  // namespace alluvium::cli
