#include <array>
#include <chrono>

#include "bench/cases.hpp"
#include "bench/classic.hpp"
#include "core/text.hpp"
#include "io/scenes/scene_file.hpp"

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

template <class World>
double ms_per_tick(World world, int ticks) {
  const auto start = std::chrono::steady_clock::now();
  world.advance(ticks);
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
             .count() /
         ticks;
}

class SandSuite {
 public:
  SandSuite(const Options& options, Report& report) : options_(options), report_(report) {}

  void time_scene(const TimedScene& timed) {
    const auto scene = io::built_in<sand::Scene>(timed.name);
    std::vector<Contestant> contestants{alluvium(scene, timed.ticks, 1),
                                        alluvium(scene, timed.ticks, report_.threads)};
    if (ClassicWorld::can_run(scene))
      contestants.emplace_back([&] { return ms_per_tick(ClassicWorld(scene), timed.ticks); });
    const std::vector<double> ms = race(contestants);

    SceneTiming timing{timed.name, scene.def.width, scene.def.height, timed.ticks,
                       ms[0],      ms[1],           std::nullopt};
    if (ms.size() > 2) timing.baseline = ms[2];
    report_.scenes.push_back(timing);
    if (timing.name == "sink")
      report_.goals.push_back({"sink: times the baseline, one thread", ms[2] / ms[0], 10});
    if (timing.name == "rain" && report_.threads > 1) {
      report_.goals.push_back({"rain: times the baseline, all threads", ms[2] / ms[1], 25});
      report_.goals.push_back({"rain: times its own speed on one thread", ms[0] / ms[1], 1.6});
      report_.goals.push_back({"rain: ticks a second, all threads", 1000 / ms[1], 240});
    }
  }

  /// Ten copies side by side do ten times the work, which a taller world would not.
  void time_scaling() {
    for (const char* name : {"sink", "avalanche"}) {
      const auto small = io::built_in<sand::Scene>(name);
      sand::Scene large = small;
      large.def.width *= 10;
      for (sand::Coat& coat : large.coats)
        std::get<sand::Rect>(std::get<sand::Shape>(coat.area)).width *= 10;
      const std::vector<double> ms = race({alluvium(small, 200, 1), alluvium(large, 200, 1)});
      report_.goals.push_back({fmt::format("scaling: time of ten times the cells, {}", name),
                               ms[1] / ms[0], 12, false});
    }
  }

  /// `rain` in worlds from a sixteenth of its area to sixteen times it, once they are full.
  void time_growth() {
    for (const int height : {270, 540, 1080, 2160, 4320}) {
      auto scene = io::built_in<sand::Scene>("rain");
      scene.def.width = height * 16 / 9;
      scene.def.height = height;
      for (sand::Emitter& emitter : scene.emitters) emitter.rect.width = scene.def.width;
      sand::World filling = sand::build_world(scene, {.threads = report_.threads});
      filling.advance(height / 5);
      const sand::Scene full = sand::save(filling);
      const int ticks = 86400 / height;
      const std::vector<double> ms =
          race({alluvium(full, ticks, 1), alluvium(full, ticks, report_.threads)});
      report_.scenes.push_back(
          {"growth", scene.def.width, height, ticks, ms[0], ms[1], std::nullopt});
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
    report_.goals.push_back(
        {"small-fire: time in 16384x16384 over 512x512", ms[1] / ms[0], 1.5, false});
  }

  /// Of every kind, and each with rules that involve sand or water.
  void time_pack() {
    const auto models = std::to_array({"salt", "brine", "metal", "methane", "ember"});
    io::Pack pack{"pack"};
    for (std::size_t i = 0; i < 200; ++i) {
      pack.text += fmt::format(
          "[[material]]\n"
          "name = 'm{}'\n"
          "like = '{}'\n"
          "reactions = [{{ touching = ['sand', 'water'], becomes = 'm{}' }}, {{ above = 90, "
          "becomes = 'smoke' }}]\n",
          i, models[i % models.size()], 199 - i);
    }
    const auto plain = io::built_in<sand::Scene>("sink");
    const sand::Scene loaded = sand::with_materials(plain, pack.over());
    const std::vector<double> ms = race({alluvium(plain, 200, 1), alluvium(loaded, 200, 1)});
    report_.goals.push_back(
        {"pack: time of sink with 200 more materials", ms[1] / ms[0], 1.1, false});
  }

  void weigh() {
    for (const auto& [width, height] :
         {std::pair(480, 270), {612, 384}, {1920, 1080}, {16384, 16384}}) {
      const sand::World world({.width = width, .height = height}, {.threads = 1});
      report_.goals.push_back({fmt::format("memory: bytes a cell at {}x{}", width, height),
                               static_cast<double>(world.memory_bytes()) / width / height, 16,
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

  [[nodiscard]] std::vector<double> race(const std::vector<Contestant>& contestants) const {
    return bench::race(contestants, options_.repeats);
  }

  const Options& options_;
  Report& report_;
};

}  // namespace

std::vector<Case> sand_cases() {
  std::vector<Case> cases;
  const auto add = [&](const char* name, auto member, auto... arguments) {
    cases.push_back({name, [=](const Options& options, Report& report) {
                       (SandSuite(options, report).*member)(arguments...);
                     }});
  };
  for (const TimedScene& scene : timed_scenes) add(scene.name, &SandSuite::time_scene, scene);
  add("scaling", &SandSuite::time_scaling);
  add("growth", &SandSuite::time_growth);
  add("small-fire", &SandSuite::time_small_fire);
  add("pack", &SandSuite::time_pack);
  add("memory", &SandSuite::weigh);
  return cases;
}

}  // namespace alluvium::bench
