#include "bench/suite.hpp"

#include <algorithm>
#include <chrono>
#include <limits>

#include "bench/cases.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "gpu/gpu.hpp"
#include "sand/world/world.hpp"

namespace alluvium::bench {
namespace {

/// Names every case whose name starts with it.
constexpr std::string_view all_on_gpu = "gpu";

std::vector<Case> all_cases() {
  std::vector<Case> cases = sand_cases();
  std::ranges::move(studio_cases(), std::back_inserter(cases));
  std::ranges::move(fluid_cases(), std::back_inserter(cases));
  std::ranges::move(gpu_cases(), std::back_inserter(cases));
  return cases;
}

}  // namespace

std::vector<double> race(const std::vector<Contestant>& contestants, int repeats) {
  std::vector<double> best(contestants.size(), std::numeric_limits<double>::max());
  std::vector<std::chrono::steady_clock::duration> spent(contestants.size());
  for (int repeat = 0; repeat < repeats; ++repeat) {
    for (std::size_t i = 0; i < contestants.size(); ++i) {
      if (spent[i] > std::chrono::seconds(10)) continue;
      const auto start = std::chrono::steady_clock::now();
      best[i] = std::min(best[i], contestants[i]());
      spent[i] += std::chrono::steady_clock::now() - start;
    }
  }
  return best;
}

std::vector<std::string> case_names() {
  std::vector<std::string> names;
  for (const Case& each : all_cases()) names.push_back(each.name);
  names.emplace_back(all_on_gpu);
  return names;
}

Report run_suite(const Options& options,
                 const std::function<void(const std::string& name)>& on_start) {
  const std::vector<std::string> names = case_names();
  for (const std::string& name : options.only) {
    if (std::ranges::count(names, name) == 0)
      throw Error(ErrorCode::unknown_name, unknown_name_message("benchmark", name, names));
  }
  Report report;
  {
    const sand::World probe({}, {.threads = options.threads, .simd = options.simd});
    report.simd = probe.simd();
    report.threads = probe.threads();
  }
  for (const Case& each : all_cases()) {
    const bool is_named = std::ranges::count(options.only, each.name) > 0;
    const bool is_included =
        options.only.empty() ||
        (each.name.starts_with(all_on_gpu) && std::ranges::count(options.only, all_on_gpu) > 0);
    if (!is_named && (!is_included || (each.needs_real_gpu && !gpu::has_real_gpu()))) continue;
    on_start(each.name);
    each.measure(options, report);
  }
  return report;
}

}  // namespace alluvium::bench
