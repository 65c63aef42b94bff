#include "bench/suite.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <limits>

#include "bench/classic.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "io/input.hpp"

namespace alluvium::bench {
namespace {

struct TimedScene {
  const char* name;
  int ticks;
};
constexpr std::array<TimedScene, 6> timed_scenes{{{"avalanche", 200},
                                                  {"dam", 500},
                                                  {"settled", 200},
                                                  {"inferno", 500},
                                                  {"sink", 200},
                                                  {"rain", 600}}};

using Contestant = std::function<double()>;

template <class World>
double ms_per_tick(World world, int ticks) {
  const auto start = std::chrono::steady_clock::now();
  world.advance(ticks);
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
             .count() /
         ticks;
}

class Suite {
 public:
  explicit Suite(const Options& options) : options_(options) {
    const sand::World probe({}, {.threads = options.threads, .simd = options.simd});
    report.simd = probe.simd();
    report.threads = probe.threads();
  }

  Report report;

  void time_scene(const TimedScene& timed) {
    const sand::Scene scene = io::built_in_scene(timed.name);
    std::vector<Contestant> contestants{alluvium(scene, timed.ticks, 1),
                                        alluvium(scene, timed.ticks, report.threads)};
    if (ClassicWorld::can_run(scene))
      contestants.emplace_back([&] { return ms_per_tick(ClassicWorld(scene), timed.ticks); });
    const std::vector<double> ms = race(contestants);

    SceneTiming timing{timed.name, scene.def.width, scene.def.height, timed.ticks,
                       ms[0],      ms[1],           std::nullopt};
    if (ms.size() > 2) timing.baseline = ms[2];
    report.scenes.push_back(timing);
    if (timing.name == "sink")
      report.goals.push_back({"sink: times the baseline, one thread", ms[2] / ms[0], 12});
    if (timing.name == "rain" && report.threads > 1) {
      report.goals.push_back({"rain: times the baseline, all threads", ms[2] / ms[1], 25});
      report.goals.push_back({"rain: times its own speed on one thread", ms[0] / ms[1], 1.6});
      report.goals.push_back({"rain: ticks a second, all threads", 1000 / ms[1], 240});
    }
  }

  /// Ten copies side by side do ten times the work, which a taller world would not.
  void time_scaling() {
    for (const char* name : {"sink", "avalanche"}) {
      const sand::Scene small = io::built_in_scene(name);
      sand::Scene large = small;
      large.def.width *= 10;
      for (sand::Coat& coat : large.coats)
        std::get<sand::Rect>(std::get<sand::Shape>(coat.area)).width *= 10;
      const std::vector<double> ms = race({alluvium(small, 200, 1), alluvium(large, 200, 1)});
      report.goals.push_back(
          {concat("scaling: time of ten times the cells, ", name), ms[1] / ms[0], 12, false});
    }
  }

  /// The same burning log, on a bed of sand that is as wide as the world.
  void time_small_fire() {
    const auto in_world = [this](int side) -> Contestant {
      return [this, side] {
        sand::World world({.width = side, .height = side}, {.threads = 1, .simd = options_.simd});
        const sand::Materials& materials = world.materials();
        world.paint({0, side - 128, side, 128}, {.material = materials.id("sand")});
        world.paint({(side / 2) - 64, side - 256, 128, 128}, {.material = materials.id("wood")});
        world.advance(4);
        world.paint({(side / 2) - 64, side - 257, 128, 1}, {.material = materials.id("fire")});
        return ms_per_tick(std::move(world), 400);
      };
    };
    const std::vector<double> ms = race({in_world(512), in_world(sand::max_world_side)});
    report.goals.push_back(
        {"small-fire: time in 16384x16384 over 512x512", ms[1] / ms[0], 1.5, false});
  }

  void weigh() {
    for (const auto& [width, height] :
         {std::pair(480, 270), {612, 384}, {1920, 1080}, {16384, 16384}}) {
      const sand::World world({.width = width, .height = height}, {.threads = 1});
      report.goals.push_back({concat("memory: bytes a cell at ", width, 'x', height),
                              static_cast<double>(world.memory_bytes()) / width / height, 12,
                              false});
    }
  }

 private:
  [[nodiscard]] Contestant alluvium(const sand::Scene& scene, int ticks, int threads) const {
    return [this, &scene, ticks, threads] {
      return ms_per_tick(sand::build_world(scene, {.threads = threads, .simd = options_.simd}),
                         ticks);
    };
  }

  /// One that has had ten seconds in all stops repeating: noise matters little over that long.
  [[nodiscard]] std::vector<double> race(const std::vector<Contestant>& contestants) const {
    std::vector<double> best(contestants.size(), std::numeric_limits<double>::max());
    std::vector<std::chrono::steady_clock::duration> spent(contestants.size());
    for (int repeat = 0; repeat < options_.repeats; ++repeat) {
      for (std::size_t i = 0; i < contestants.size(); ++i) {
        if (spent[i] > std::chrono::seconds(10)) continue;
        const auto start = std::chrono::steady_clock::now();
        best[i] = std::min(best[i], contestants[i]());
        spent[i] += std::chrono::steady_clock::now() - start;
      }
    }
    return best;
  }

  Options options_;
};

}  // namespace

std::vector<std::string> case_names() {
  std::vector<std::string> names;
  names.reserve(timed_scenes.size() + 3);
  for (const TimedScene& scene : timed_scenes) names.emplace_back(scene.name);
  names.insert(names.end(), {"scaling", "small-fire", "memory"});
  return names;
}

Report run_suite(const Options& options,
                 const std::function<void(const std::string& name)>& on_start) {
  const std::vector<std::string> names = case_names();
  for (const std::string& name : options.only) {
    if (std::ranges::count(names, name) == 0)
      throw Error(ErrorCode::unknown_name, unknown_name_message("benchmark", name, names));
  }
  const auto start = [&](const std::string& name) {
    const bool chosen = options.only.empty() || std::ranges::count(options.only, name) > 0;
    if (chosen) on_start(name);
    return chosen;
  };

  Suite suite(options);
  for (const TimedScene& scene : timed_scenes) {
    if (start(scene.name)) suite.time_scene(scene);
  }
  if (start("scaling")) suite.time_scaling();
  if (start("small-fire")) suite.time_small_fire();
  if (start("memory")) suite.weigh();
  return suite.report;
}

}  // namespace alluvium::bench
