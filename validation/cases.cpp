#include "validation/cases.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <span>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/scenes/scene_file.hpp"
#include "validation/grains.hpp"
#include "validation/measurements.hpp"
#include "validation/readings.hpp"
#include "validation/theory.hpp"

namespace alluvium::validation {
namespace {

using fluid::standard_gravity;

/// In T. The experiment's gate took time to clear the column, and the simulation has none.
constexpr double gate_delay = 0.25;

Curve up_to(Curve curve, double x) {
  std::erase_if(curve, [x](const Sample& sample) { return sample.x > x; });
  return curve;
}

/// The mean of `error(simulated, measured)` over the measured points.
template <class Measure>
double mean_error(const Curve& simulated, std::span<const Sample> measured, const Measure& error) {
  double sum = 0;
  for (const Sample& sample : measured) sum += error(value_at(simulated, sample.x), sample.y);
  return sum / static_cast<double>(measured.size());
}

/// Over time, since steps differ in length.
double mean_between(const Curve& curve, double from, double to) {
  double sum = 0;
  for (std::size_t i = 1; i < curve.size(); ++i)
    sum += curve[i].y * std::max(std::min(curve[i].x, to) - std::max(curve[i - 1].x, from), 0.0);
  return sum / (to - from);
}

double worst_after(const Curve& curve, double from, double expected) {
  double worst = 0;
  for (const Sample& sample : curve) {
    if (sample.x >= from) worst = std::max(worst, std::abs(sample.y - expected));
  }
  return worst;
}

Outcome collapsing_column(fluid::World& world, const OnProgress& on_progress) {
  using namespace martin_moyce;
  const Readings readings = record(world, 0.25, on_progress);
  const double rate = std::sqrt(standard_gravity / width);
  const Curve prompt = rescaled(readings.at("front"), std::numbers::sqrt2 * rate, 1 / width);
  const Curve delayed = rescaled(prompt, 1, 1, gate_delay);
  const Curve column = rescaled(readings.at("height"), rate, 1 / (2 * width));
  const bool is_mpm = world.scene().solver == fluid::SolverKind::mpm;
  const std::string stem = is_mpm ? "martin-moyce-mpm" : "martin-moyce";
  const std::string delay = fmt::format("{:g}", gate_delay);
  return {{{"front: mean error, with a gate delay of " + delay + " in T",
            mean_error(delayed, front, percent_off), "%", is_mpm ? 6 : 3},
           {"front: mean error, undelayed", mean_error(prompt, front, percent_off), "%", {}},
           {"column height: mean error",
            mean_error(column, height, [](double a, double b) { return std::abs(a - b); }),
            "of start", 0.03}},
          {{stem + "-front",
            "Martin and Moyce: the surge front",
            "T = t √(2g/a)",
            "front / a",
            experiment(front),
            {{"Alluvium, delayed by " + delay, up_to(delayed, 3.5)},
             {"undelayed", up_to(prompt, 3.3)}}},
           {stem + "-height",
            "Martin and Moyce: the column's height",
            "τ = t √(g/a)",
            "height / 2a",
            experiment(height),
            {{"Alluvium", column}}}}};
}

Outcome wave_on_a_box(fluid::World& world, const OnProgress& on_progress) {
  using namespace spheric;
  const Readings readings = record(world, 2, on_progress);
  const Curve& level = readings.at("H4");
  const Curve& pressure = readings.at("P1");
  const auto hit = std::ranges::find_if(
      pressure, [](const Sample& sample) { return sample.y > arrival_pressure; });
  const double arrival = hit != pressure.end() ? hit->x : pressure.back().x;
  return {{{"H4: RMS error",
            std::sqrt(mean_error(level, h4, [](double a, double b) { return (a - b) * (a - b); })),
            "m", 0.03},
           {"P1: error of the arrival", std::abs(arrival - arrival_time), "s", 0.05},
           {"P1: error of the mean from 0.6 to 1.5 s",
            percent_off(mean_between(pressure, 0.6, 1.5), mean_pressure),
            "%",
            {}},
           {"P3: error of the mean from 0.6 to 1.5 s",
            percent_off(mean_between(readings.at("P3"), 0.6, 1.5), mean_pressure_above), "%", 10}},
          {{"spheric-2-height",
            "SPHERIC test 2: the reservoir's level at H4",
            "seconds",
            "metres",
            experiment(h4),
            {{"Alluvium", level}}},
           {"spheric-2-pressure",
            "SPHERIC test 2: the pressure on the box at P1",
            "seconds",
            "pascals",
            experiment(p1),
            {{"Alluvium", pressure}}}}};
}

Outcome still_water(fluid::World& world, const OnProgress& on_progress) {
  constexpr double settled = 1;
  const fluid::Scene& scene = world.scene();
  const double depth = fluid::bounds(scene.liquids.front().shape).size.y;
  const Readings readings = record(world, 2, on_progress);

  double pressure_error = 0;
  for (const fluid::Probe& probe : scene.probes) {
    if (probe.kind != fluid::Probe::Kind::pressure) continue;
    const double expected = scene.settings.density * standard_gravity * (depth - probe.position.y);
    pressure_error = std::max(
        pressure_error, 100 * worst_after(readings.at(probe.name), settled, expected) / expected);
  }
  double squares = 0;
  for (const fluid::Particle& particle : world.particles())
    squares += glm::dot(particle.velocity, particle.velocity);

  Series exact{"ρgh", {}};
  for (int i = 0; i <= 10; ++i)
    exact.curve.push_back({0.2 * i, scene.settings.density * standard_gravity * depth});
  return {{{"pressure: worst error of any probe in the last second", pressure_error, "%", 5},
           {"level: worst error in the last second",
            worst_after(readings.at("level"), settled, depth) / scene.spacing, "spacings", 0.5},
           {"RMS speed at 2 s, over the root of gH",
            100 * std::sqrt(squares / world.size() / (standard_gravity * depth)), "%", 1}},
          {{"still-water-pressure",
            "Still water: the pressure on the floor",
            "seconds",
            "pascals",
            exact,
            {{"Alluvium", readings.at("floor")}}}}};
}

Outcome bobbing_sphere(fluid::World& world, const OnProgress& on_progress) {
  using namespace kramer;
  Curve curve = record(world, 1.2 * natural_period, on_progress).at("heave");
  const double rest = curve.front().y - drop;
  for (Sample& sample : curve) sample = {sample.x / natural_period, (sample.y - rest) / drop};
  const auto lowest = std::ranges::min_element(curve, {}, &Sample::y);
  const Sample highest = *std::ranges::max_element(lowest, curve.end(), {}, &Sample::y);
  return {{{"time of the first crest", percent_off(highest.x, crest.x), "%", 5},
           {"first trough", std::abs(lowest->y - trough), "of drop", 0.1},
           {"first crest", std::abs(highest.y - crest.y), "of drop", {}}},
          {{"kramer-sphere-heave",
            "Kramer's sphere: heave",
            "t / 0.7561 s",
            "height / drop",
            experiment(heave),
            {{"Alluvium", curve}}}}};
}

Outcome rolling_tank(fluid::World& world, const OnProgress& on_progress) {
  using namespace rolling;
  const Curve curve = rescaled(record(world, 5.9, on_progress).at("wall"), 1, 1, roll_delay);
  Outcome outcome{{},
                  {{"spheric-10-pressure",
                    "SPHERIC test 10: the pressure on the wall",
                    "seconds",
                    "pascals",
                    experiment(pressure),
                    {{"Alluvium", curve}}}}};
  for (const Sample& impact : impacts) {
    const auto near = [&](double seconds) {
      return std::ranges::lower_bound(curve, impact.x + seconds, {}, &Sample::x);
    };
    const Sample peak = *std::ranges::max_element(near(-0.4), near(0.4), {}, &Sample::y);
    const auto hit = std::ranges::find_if(near(-0.4), near(0.4) - 1, [](const Sample& sample) {
      return sample.y > arrival_pressure;
    });
    const auto number = (&impact - impacts.data()) + 1;
    outcome.checks.push_back({fmt::format("impact {}: error of its arrival", number),
                              std::abs(hit->x - arrivals.at(number - 1)), "s", 0.05});
    outcome.checks.push_back({fmt::format("impact {}: error of its peak", number),
                              percent_off(peak.y, impact.y),
                              "%",
                              {}});
  }
  return outcome;
}

struct Case {
  Outcome (*run)(fluid::World&, const OnProgress&);
  const char* scene = nullptr;  ///< If it is not the built-in one of its own name.
  std::function<void(fluid::Scene&)> change;
};

Case lube_case(double aspect) {
  return {lube_column, "lube-column", [aspect](fluid::Scene& scene) {
            fluid::Point& size = std::get<fluid::Box>(scene.liquids.front().shape).size;
            size.y = aspect * size.x;
          }};
}

const std::map<std::string, Case>& cases() {
  const auto under_mpm = [](fluid::Scene& scene) { scene.solver = fluid::SolverKind::mpm; };
  static const std::map<std::string, Case> all{
      {"kramer-sphere", {bobbing_sphere}},
      {"martin-moyce", {collapsing_column}},
      {"orifice", {orifice}},
      {"spheric-10", {rolling_tank}},
      {"spheric-2", {wave_on_a_box}},
      {"standing-wave", {standing_wave}},
      {"u-tube", {u_tube}},
      {"still-water", {still_water}},
      {"bui-column", {bui_column}},
      {"ergun-bed", {ergun_bed}},
      {"heap", {poured_heap}},
      {"lube-0.5", lube_case(0.5)},
      {"lube-1", lube_case(1)},
      {"lube-3", lube_case(3)},
      {"porous-dam", {porous_dam}},
      {"silo", {silo}},
      {"martin-moyce-mpm", {collapsing_column, "martin-moyce", under_mpm}},
      {"still-water-mpm", {lasting_level, "still-water", under_mpm}}};
  return all;
}

}  // namespace

std::vector<std::string> choose_cases(const std::vector<std::string>& only) {
  std::vector<std::string> names;
  for (const auto& entry : cases()) names.push_back(entry.first);
  for (const std::string& name : only) {
    if (!cases().contains(name))
      throw Error(ErrorCode::unknown_name, unknown_name_message("validation case", name, names));
  }
  return only.empty() ? names : only;
}

fluid::Scene scene_of(const std::string& name) {
  const Case& found = cases().at(choose_cases({name}).front());
  auto scene = io::built_in<fluid::Scene>(found.scene != nullptr ? found.scene : name);
  if (found.change) found.change(scene);
  return scene;
}

Outcome run_case(const std::string& name, fluid::World& world, const OnProgress& on_progress) {
  return cases().at(choose_cases({name}).front()).run(world, on_progress);
}

}  // namespace alluvium::validation
