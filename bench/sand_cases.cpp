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
constexpr std::array<TimedScene, 7> timed_scenes{{{"avalanche", 200},
                                                  {"dam", 500},
                                                  {"settled", 200},
                                                  {"inferno", 500},
                                                  {"sink", 200},
                                                  {"rain", 600},
                                                  {"tempest", 600}}};

template <class World>
double ms_per_tick(World&& world, int ticks) {
  const auto start = std::chrono::steady_clock::now();
  std::forward<World>(world).advance(ticks);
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
    if (timing.name == "tempest")
      report_.goals.push_back({"tempest: ticks a second, all threads", 1000 / ms[1], 120});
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
        return ms_per_tick(world, 400);
      };
    };
    const std::vector<double> ms = race({in_world(512), in_world(sand::max_world_side)});
    report_.goals.push_back(
        {"small-fire: time in 16384x16384 over 512x512", ms[1] / ms[0], 1.5, false});
  }

  /// A lake leaks through a hole of one cell. It is timed once the leak has begun. A deeper one
  /// has longer sides and a faster jet.
  void time_lake() {
    const auto of_depth = [this](int depth) -> Contestant {
      return [this, depth] {
        sand::World world({.width = 4096, .height = depth + 100, .edges = sand::Edges::open},
                          {.threads = 1, .simd = options_.simd});
        world.paint({0, 0, 4096, depth + 60}, {.material = sand::wall_id});
        world.paint({2, 0, 4092, 56}, {.cuts = false});
        world.paint({2, 56, 4092, depth},
                    {.material = world.materials().id("water"), .cuts = false});
        world.paint({2048, depth + 56, 1, 4}, {.cuts = false});
        world.advance(20);
        return ms_per_tick(world, 200);
      };
    };
    const std::vector<double> ms = race({of_depth(250), of_depth(2000)});
    report_.goals.push_back(
        {"lake: time of a leak in one 8 times as deep", ms[1] / ms[0], 4, false});
  }

  /// Of every kind, and each with rules that involve sand or water.
  void time_pack() {
    const auto models = std::to_array({"salt", "brine", "metal", "methane", "ember"});
    io::Pack pack{"pack"};
    for (std::size_t i = 0; i < 150; ++i) {
      pack.text += fmt::format(
          "[[material]]\n"
          "name = 'm{}'\n"
          "like = '{}'\n"
          "reactions = [{{ touching = ['sand', 'water'], becomes = 'm{}' }}, {{ above = 90, "
          "becomes = 'smoke' }}]\n",
          i, models[i % models.size()], 149 - i);
    }
    const auto plain = io::built_in<sand::Scene>("sink");
    const sand::Scene loaded = sand::with_materials(plain, pack.over());
    const std::vector<double> ms = race({alluvium(plain, 200, 1), alluvium(loaded, 200, 1)});
    report_.goals.push_back(
        {"pack: time of sink with 150 more materials", ms[1] / ms[0], 1.1, false});
  }

  /// 500 balls, planks and blocks of about 200 cells and of four densities, all through a tank.
  /// They are timed while they rise, sink and collide.
  void time_bodies() {
    sand::Scene tank{.def = {.width = 800, .height = 500}};
    const sand::Materials& materials = *tank.def.materials;
    const auto solids = std::to_array({"wood", "stone", "wax", "concrete"});
    for (int i = 0; i < 500; ++i) {
      const int x = 10 + (i % 25 * 31) + static_cast<int>(mix(i) % 9);
      const int y = 14 + (i / 25 * 23);
      const std::array<sand::Shape, 3> shapes{sand::Circle{x, y, 8}, sand::Rect{x - 9, y, 20, 10},
                                              sand::Rect{x - 7, y - 7, 14, 14}};
      tank.coats.push_back({shapes[i % 3], materials.id(solids[i % 4]), 1, true});
    }
    tank.coats.insert(tank.coats.begin(), {sand::Rect{0, 60, 800, 440}, materials.id("water")});
    const std::vector<double> ms =
        race({alluvium(tank, 150, 1), alluvium(tank, 150, report_.threads)});
    report_.scenes.push_back({"bodies", 800, 500, 150, ms[0], ms[1], std::nullopt});
    report_.goals.push_back({"bodies: ms a tick, 500 in water, all threads", ms[1], 8, false});
  }

  /// Sand falls in one corner of a world, beside 500 blocks that are bodies or are fixed.
  void time_sleepers() {
    const auto with_blocks = [](bool loose) {
      sand::World world({.width = 2400, .height = 500}, {.threads = 1});
      const sand::Materials& materials = world.materials();
      for (int i = 0; i < 500; ++i) {
        world.paint({700 + (i % 100 * 16), 486 - (i / 100 * 15), 14, 14},
                    {.material = materials.id("wood"), .loose = loose});
      }
      world.advance(600);
      world.add_emitter({.material = materials.id("sand"), .rect = {0, 0, 300, 1}, .rate = 0.3});
      return sand::save(world);
    };
    const sand::Scene loose = with_blocks(true);
    const sand::Scene fixed = with_blocks(false);
    const std::vector<double> ms = race({alluvium(fixed, 1000, 1), alluvium(loose, 1000, 1)});
    report_.goals.push_back(
        {"sleepers: time with 500 over time with none", ms[1] / ms[0], 1.1, false});
  }

  /// The solid hangs in mid-air, so that no search ends at an edge.
  void time_cut() {
    sand::World world({.width = 4100, .height = 4100}, {.threads = 1});
    world.paint({2, 2, 4096, 4096}, {.material = world.materials().id("stone")});
    world.paint({2050, 2, 1, 4096}, {.cuts = false});
    world.advance(8);
    const Contestant cut = [&] {
      world.place(2050, 2050, world.materials().id("stone"));
      world.advance(8);
      world.place(2050, 2050, sand::empty_id);
      return ms_per_tick(world, 1);
    };
    report_.goals.push_back(
        {"cut: ms for the last cell that joins two halves of 4096x4096", race({cut})[0], 4, false});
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
  add("lake", &SandSuite::time_lake);
  add("pack", &SandSuite::time_pack);
  add("bodies", &SandSuite::time_bodies);
  add("sleepers", &SandSuite::time_sleepers);
  add("cut", &SandSuite::time_cut);
  add("memory", &SandSuite::weigh);
  return cases;
}

}  // namespace alluvium::bench
