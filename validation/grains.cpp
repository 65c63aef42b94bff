#include "validation/grains.hpp"

#include <cmath>
#include <numbers>

#include "core/text.hpp"
#include "validation/grain_measurements.hpp"
#include "validation/readings.hpp"

namespace alluvium::validation {
namespace {

using fluid::Point;

/// Calls `look` at the start and at the end of each of some equal spans. It is for what is too dear
/// to read at every step.
void every(double span, int spans, fluid::World& world, const OnProgress& on_progress,
           const std::function<void()>& look) {
  look();
  for (int k = 1; k <= spans; ++k) {
    watch(world, k * span, [&](double done, double) { on_progress(done, spans * span); }, [] {});
    look();
  }
}

/// Of the grains or of the liquid, against x: the top of the highest particle in each strip of two
/// spacings.
Curve profile_of(fluid::World& world, bool of_grains) {
  const double spacing = world.scene().spacing;
  Curve profile(static_cast<std::size_t>(std::ceil(world.tank().size().x / (2 * spacing))));
  for (std::size_t k = 0; k < profile.size(); ++k)
    profile[k].x = spacing * static_cast<double>((2 * k) + 1);
  for (const fluid::Particle& particle : world.particles()) {
    if ((particle.grains != 0) != of_grains) continue;
    double& top = profile.at(static_cast<std::size_t>(particle.position.x / (2 * spacing))).y;
    top = std::max(top, particle.position.y + (spacing / 2));
  }
  return profile;
}

double rms_millimetres(const Curve& simulated, std::span<const Sample> measured) {
  double sum = 0;
  for (const Sample& sample : measured)
    sum += std::pow(value_at(simulated, sample.x) - sample.y, 2);
  return 1000 * std::sqrt(sum / static_cast<double>(measured.size()));
}

/// By least squares.
double slope_of(const Curve& curve) {
  glm::dvec2 mean(0);
  for (const Sample& sample : curve)
    mean += glm::dvec2(sample.x, sample.y) / static_cast<double>(curve.size());
  glm::dvec2 sums(0);
  for (const Sample& sample : curve)
    sums += (sample.x - mean.x) * (glm::dvec2(sample.x, sample.y) - mean);
  return sums.y / sums.x;
}

fluid::Grains grains_of(const fluid::Scene& scene) {
  return scene.substances.at(1).grains.value_or(fluid::Grains());
}

struct Heap {
  Curve flank;  ///< Its height against the distance from its axis.
  double degrees = 0;
  double volume = 0;
};

/// Each square of two spacings has the height of its highest particle's centre, which is a little
/// under the top of a level column and a little over the middle of a sloping one.
Heap measure_heap(fluid::World& world) {
  const double side = 2 * world.scene().spacing;
  const Point axis = world.scene().emitters.front().position;
  std::map<std::pair<int, int>, double> tops;
  for (const fluid::Particle& particle : world.particles()) {
    double& top = tops[{static_cast<int>(particle.position.x / side),
                        static_cast<int>(particle.position.z / side)}];
    top = std::max<double>(top, particle.position.y);
  }
  Heap heap;
  double peak = 0;
  for (const auto& [square, top] : tops) {
    heap.flank.push_back({std::hypot(((square.first + 0.5) * side) - axis.x,
                                     ((square.second + 0.5) * side) - axis.z),
                          top});
    heap.volume += side * side * top;
    peak = std::max(peak, top);
  }
  std::ranges::sort(heap.flank, {}, &Sample::x);
  // Without its rounded top and its foot.
  const auto where = [&](double share) {
    return std::ranges::find_if(heap.flank,
                                [&](const Sample& sample) { return sample.y < share * peak; });
  };
  heap.degrees = glm::degrees(std::atan(-slope_of({where(0.8), where(0.15)})));
  return heap;
}

/// The speed over the whole cross-section, for a loss of head per length of bed.
double ergun_speed(const fluid::Grains& grains, double viscosity, double gradient) {
  const double solid = 1 - grains.porosity;
  const double shape = solid / (std::pow(grains.porosity, 3) * grains.grain_size);
  const double linear = 150 * viscosity * shape * solid / grains.grain_size;
  return (std::sqrt((linear * linear) + (7 * shape * fluid::standard_gravity * gradient)) -
          linear) /
         (3.5 * shape);
}

}  // namespace

Outcome bui_column(fluid::World& world, const OnProgress& on_progress) {
  every(1, 1, world, on_progress, [] {});
  const Curve profile = profile_of(world, true);
  return {{{"surface: RMS error", rms_millimetres(profile, bui::surface), "mm", 5},
           {"toe", percent_off(world.read_probes().front(), bui::surface.back().x), "%", 10}},
          {{"bui-column",
            "Bui's column, at rest",
            "metres",
            "metres",
            experiment(bui::surface),
            {{"Alluvium", profile}}}}};
}

Outcome lube_column(fluid::World& world, const OnProgress& on_progress) {
  const Point size = fluid::bounds(world.scene().liquids.front().shape).size;
  const double aspect = size.y / size.x;
  const double expected = aspect < 2 ? 1.2 * aspect : 1.9 * std::cbrt(aspect * aspect);
  Curve run_out;
  every(0.02, 45, world, on_progress,
        [&] { run_out.push_back({world.time(), (world.read_probes().front() / size.x) - 1}); });
  return {{{"run-out", percent_off(run_out.back().y, expected), "%", 20}},
          {{fmt::format("lube-{:g}", aspect),
            fmt::format("A column {:g} times as high as it is long", aspect),
            "seconds",
            "run-out / length",
            {"Lube's law, at rest", {{0.8, expected}, {0.85, expected}, {0.9, expected}}},
            {{"Alluvium", run_out}}}}};
}

Outcome poured_heap(fluid::World& world, const OnProgress& on_progress) {
  const double rested = world.scene().emitters.front().until + 2;
  const auto run_to = [&](double end) {
    watch(world, end, [&](double done, double) { on_progress(done, rested + 10); }, [] {});
    return measure_heap(world);
  };
  const Heap first = run_to(rested);
  const Heap later = run_to(rested + 10);
  const double angle = grains_of(world.scene()).friction_angle;
  const double poured = world.size() * std::pow(world.scene().spacing, 3);
  const double tangent = std::tan(glm::radians(angle));
  const double radius = std::cbrt(3 * poured / (std::numbers::pi * tangent));
  Series cone{"a cone at the friction angle", {}};
  for (int k = 0; k <= 10; ++k)
    cone.curve.push_back({0.1 * k * radius, (1 - (0.1 * k)) * radius * tangent});
  return {{{"slope, against the friction angle", std::abs(first.degrees - angle), "degrees", 3},
           {"its change in the next 10 s", std::abs(later.degrees - first.degrees), "degrees", 0.5},
           {"volume", percent_off(later.volume, poured), "%", 5}},
          {{"heap",
            "A poured heap",
            "metres from its axis",
            "metres",
            cone,
            {{"Alluvium", later.flank}}}}};
}

Outcome silo(fluid::World& world, const OnProgress& on_progress) {
  const double first = world.size();
  Curve left;
  every(0.1, 40, world, on_progress, [&] { left.push_back({world.time(), world.size() / first}); });
  const auto rate_while = [&](double most, double least) {
    Curve part = left;
    std::erase_if(part, [&](const Sample& sample) { return sample.y > most || sample.y < least; });
    return slope_of(part);
  };
  const double full = rate_while(0.92, 0.7);
  const Sample start =
      *std::ranges::find_if(left, [](const Sample& sample) { return sample.y < 0.9; });
  Series steady{"one rate", {}};
  for (int k = 0; k <= 8; ++k)
    steady.curve.push_back({start.x - (0.1 * k / full), start.y - (0.1 * k)});
  return {{{"rate when a third is left, against that when full",
            percent_off(rate_while(0.44, 0.22), full), "%", 10}},
          {{"silo",
            "Sand running out of a slot",
            "seconds",
            "share that is left",
            steady,
            {{"Alluvium", left}}}}};
}

Outcome ergun_bed(fluid::World& world, const OnProgress& on_progress) {
  const fluid::Scene& scene = world.scene();
  const fluid::Box bed = fluid::bounds(scene.liquids.back().shape);
  const auto speed_at = [&](double level) {
    return ergun_speed(grains_of(scene), scene.settings.viscosity,
                       (level - bed.corner.y) / bed.size.y);
  };
  // The level is that which the water over the middle of the bed would have.
  Curve level;
  every(0.1, 30, world, on_progress, [&] {
    const auto above =
        std::ranges::count_if(world.particles(), [&](const fluid::Particle& particle) {
          return particle.grains == 0 && particle.position.y > bed.corner.y + (bed.size.y / 2);
        });
    const double depth =
        static_cast<double>(above) * std::pow(scene.spacing, 3) / (bed.size.x * bed.size.z);
    level.push_back({world.time(),
                     bed.corner.y + (bed.size.y * (1 - (grains_of(scene).porosity / 2))) + depth});
  });
  // From when it has got going.
  Series law{"Ergun's law", {level[5]}};
  for (std::size_t k = 6; k < level.size(); ++k) {
    const double before = law.curve.back().y;
    law.curve.push_back(
        {level[k].x, before - (0.1 * speed_at(before - (0.05 * speed_at(before))))});
  }
  return {{{"flow", percent_off(level[5].y - level.back().y, level[5].y - law.curve.back().y), "%",
            15}},
          {{"ergun-bed",
            "Water sinking through a fixed bed",
            "seconds",
            "level, in metres",
            law,
            {{"Alluvium", level}}}}};
}

Outcome porous_dam(fluid::World& world, const OnProgress& on_progress) {
  Outcome outcome;
  every(0.2, 11, world, on_progress, [&] {
    Curve measured;
    const auto now = std::lround(1000 * world.time());
    for (std::size_t k = 0; k < liu::surface.size(); k += 3) {
      if (liu::surface[k] == now)
        measured.push_back({liu::surface[k + 1] / 1000.0, liu::surface[k + 2] / 1000.0});
    }
    if (measured.empty()) return;
    const Curve profile = profile_of(world, false);
    const std::string when = fmt::format("{:.1f}", world.time());
    outcome.checks.push_back(
        {"surface at " + when + " s: RMS error", rms_millimetres(profile, measured), "mm", 15});
    if (now == 400 || now == 1600)
      outcome.plots.push_back({"porous-dam-" + when,
                               "Liu's porous dam at " + when + " s",
                               "metres",
                               "metres",
                               experiment(measured),
                               {{"Alluvium", profile}}});
  });
  return outcome;
}

Outcome lasting_level(fluid::World& world, const OnProgress& on_progress) {
  const double depth = fluid::bounds(world.scene().liquids.front().shape).size.y;
  Curve level;
  double worst = 0;
  every(0.5, 40, world, on_progress, [&] {
    double sum = 0;
    for (const fluid::Particle& particle : world.particles()) sum += particle.position.y;
    level.push_back({world.time(), 2 * sum / world.size()});
    worst = std::max(worst, percent_off(level.back().y, depth));
  });
  return {{{"level, as twice the mean height: worst error in 20 s", worst, "%", 1}},
          {{"still-water-mpm",
            "Still water under mpm",
            "seconds",
            "metres",
            {"as poured", {{0, depth}, {10, depth}, {20, depth}}},
            {{"Alluvium", level}}}}};
}

}  // namespace alluvium::validation
