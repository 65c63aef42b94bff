#include "validation/theory.hpp"

#include <numbers>

#include "validation/readings.hpp"

namespace alluvium::validation {
namespace {

using fluid::standard_gravity;
using std::numbers::pi;

/// The liquid's centre of mass along x, from the tank's middle, as a share of where it began. It
/// hardly shows the shorter waves.
Curve swing_of(fluid::World& world, double seconds, const OnProgress& on_progress) {
  Curve curve;
  watch(world, seconds, on_progress, [&] {
    double sum = 0;
    for (const fluid::Record& position : world.raw_particles().position) sum += position.x;
    curve.push_back({world.time(), (sum / world.size()) - world.tank().centre().x});
  });
  return rescaled(curve, 1, 1 / curve.front().y);
}

struct Swings {
  explicit Swings(const Curve& curve) : crests(1, curve.front().y) {
    for (std::size_t i = 1; i < curve.size(); ++i) {
      const auto [before, now] = std::pair(curve[i - 1], curve[i]);
      if (before.y > 0 && now.y <= 0)
        falls.push_back(std::lerp(before.x, now.x, before.y / (before.y - now.y)));
      if (before.y <= 0 && now.y > 0) crests.push_back(0);
      crests.back() = std::max(crests.back(), now.y);
    }
    crests.resize(falls.size());
  }

  /// Of any whole swing. With none, it is 100.
  [[nodiscard]] double worst_period_error(double period) const {
    double worst = falls.size() < 2 ? 100 : 0;
    for (std::size_t i = 1; i < falls.size(); ++i)
      worst = std::max(worst, percent_off(falls[i] - falls[i - 1], period));
    return worst;
  }
  /// In a mean swing, in percent.
  [[nodiscard]] double loss() const {
    if (crests.size() < 2) return 100;
    return 100 * (1 - std::pow(crests.back() / crests.front(),
                               1 / static_cast<double>(crests.size() - 1)));
  }

  std::vector<double> falls;   ///< The times at which it passes 0, going down.
  std::vector<double> crests;  ///< The one before each of those.
};

Series formula(std::string label, double end, const std::function<double(double)>& value) {
  Series series{std::move(label), {}};
  for (int i = 0; i <= 60; ++i) series.curve.push_back({end * i / 60, value(end * i / 60)});
  return series;
}

Plot swing_plot(std::string name, std::string title, const Curve& curve, double period) {
  return {std::move(name),
          std::move(title),
          "seconds",
          "centre of mass, over its start",
          formula("with no loss", curve.back().x,
                  [=](double t) { return std::cos(2 * pi * t / period); }),
          {{"Alluvium", curve}}};
}

}  // namespace

Outcome standing_wave(fluid::World& world, const OnProgress& on_progress) {
  const fluid::Point& tank = world.tank().size();
  const double depth = fluid::liquid_volume(world.scene()) / (tank.x * tank.z);
  const double wave_number = pi / tank.x;
  const double period =
      2 * pi / std::sqrt(standard_gravity * wave_number * std::tanh(wave_number * depth));
  const Curve curve = swing_of(world, 4.4 * period, on_progress);
  const Swings swings(curve);
  return {{{"period: worst error of four swings", swings.worst_period_error(period), "%", 3},
           {"height lost in a swing", swings.loss(), "%", 10}},
          {swing_plot("standing-wave", "A standing wave", curve, period)}};
}

Outcome u_tube(fluid::World& world, const OnProgress& on_progress) {
  // A column of length L swings as a pendulum of L / 2. It is measured along the tube's middle.
  const double bore = world.tank().size().z;
  const double length = fluid::liquid_volume(world.scene()) / (bore * bore);
  const double period = 2 * pi * std::sqrt(length / (2 * standard_gravity));
  const Curve curve = swing_of(world, 3.5 * period, on_progress);
  const Swings swings(curve);
  return {{{"period: worst error of three swings", swings.worst_period_error(period), "%", 5},
           {"height lost in a swing", swings.loss(), "%", {}}},
          {swing_plot("u-tube", "A U-tube", curve, period)}};
}

Outcome orifice(fluid::World& world, const OnProgress& on_progress) {
  constexpr double discharge = 0.61;  // Of a sharp edge.
  constexpr double hole = 0.04 * 0.04;
  constexpr double settled = 0.3;
  constexpr double end = 1.5;
  const fluid::Scene& scene = world.scene();
  const double plate = fluid::bounds(scene.liquids.front().shape).corner.y;
  const double area = scene.tank.size.x * scene.tank.size.z;
  Curve head;
  watch(world, end, on_progress, [&] {
    const auto above =
        std::ranges::count_if(world.raw_particles().position,
                              [&](const fluid::Record& position) { return position.y > plate; });
    head.push_back({world.time(), static_cast<double>(above) * std::pow(scene.spacing, 3) / area});
  });
  // By Torricelli, the root of the head falls evenly.
  const double rate = hole / area * std::sqrt(standard_gravity / 2);
  const double found =
      (std::sqrt(value_at(head, settled)) - std::sqrt(head.back().y)) / (rate * (end - settled));
  const auto expected = [&](double t) {
    return std::pow(std::sqrt(head.front().y) - (discharge * rate * t), 2);
  };
  return {{{"coefficient of discharge: error from 0.61", percent_off(found, discharge), "%", 15}},
          {{"orifice",
            "An orifice: the head over it",
            "seconds",
            "metres",
            formula("Torricelli, with 0.61", end, expected),
            {{"Alluvium", head}}}}};
}

}  // namespace alluvium::validation
