#include "validation/plot.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"

namespace alluvium::validation {
namespace {

constexpr int width = 560;
constexpr int height = 380;
constexpr int left = 68;
constexpr int right = width - 20;
constexpr int top = 66;
constexpr int bottom = height - 50;

/// Between round numbers, in four to ten round steps.
struct Axis {
  Axis(double least, double most) {
    const double unit = std::pow(10, std::floor(std::log10(std::max(most - least, 1e-9) / 4)));
    const double ratio = (most - least) / 4 / unit;
    step = unit * (ratio >= 5 ? 5 : (ratio >= 2 ? 2 : 1));
    first = static_cast<int>(std::floor((least / step) + 0.2));
    last = std::max(static_cast<int>(std::ceil((most / step) - 0.01)), 1);
  }

  [[nodiscard]] double place(double value, int from, int to) const {
    return from + ((to - from) * ((value / step) - first) / (last - first));
  }

  double step;
  int first;
  int last;
};

std::string pixel(double value) { return fmt::format("{:.1f}", value); }

std::string text(double x, double y, std::string_view words, std::string_view attributes) {
  return fmt::format("<text x='{}' y='{}' {}>{}</text>\n", pixel(x), pixel(y), attributes,
                     xml_text(words));
}

std::string dot(double x, double y) {
  return fmt::format(
      "<circle cx='{}' cy='{}' r='3.5' fill='white' stroke='#222' stroke-width='1.5'/>\n", pixel(x),
      pixel(y));
}

/// The first is the result; others are there for comparison.
std::string line(const std::string& points, bool first) {
  return fmt::format(
      "<polyline fill='none' stroke-linejoin='round' stroke-width='1.8' {} points='{}'/>\n",
      first ? "stroke='#1b6fd0'" : "stroke='#d9822b' stroke-dasharray='5 4'", points);
}

std::string grid(const Axis& x, const Axis& y) {
  std::string svg;
  for (int i = x.first; i <= x.last; ++i) {
    const double at = x.place(i * x.step, left, right);
    svg +=
        fmt::format("<path stroke='#e2e2e2' d='M{} {}V{}'/>\n{}", pixel(at), top, bottom,
                    text(at, bottom + 17, fmt::format("{:g}", i * x.step), "text-anchor='middle'"));
  }
  for (int i = y.first; i <= y.last; ++i) {
    const double at = y.place(i * y.step, bottom, top);
    svg +=
        fmt::format("<path stroke='#e2e2e2' d='M{} {}H{}'/>\n{}", left, pixel(at), right,
                    text(left - 7, at + 4, fmt::format("{:g}", i * y.step), "text-anchor='end'"));
  }
  return svg;
}

std::string legend(const Plot& plot) {
  constexpr int y = top - 18;
  std::string svg = dot(left + 10, y) + text(left + 22, y + 4, plot.reference.label, "");
  int x = left + 140;
  for (const Series& series : plot.simulated) {
    svg += line(fmt::format("{},{} {},{}", x, y, x + 22, y), &series == plot.simulated.data()) +
           text(x + 28, y + 4, series.label, "");
    x += 190;
  }
  return svg;
}

}  // namespace

std::string to_svg(const Plot& plot) {
  Sample most;
  double least = 0;
  const auto include = [&](const Series& series) {
    for (const Sample& sample : series.curve) {
      most = {std::max(most.x, sample.x), std::max(most.y, sample.y)};
      least = std::min(least, sample.y);
    }
  };
  include(plot.reference);
  std::ranges::for_each(plot.simulated, include);
  const Axis x(0, most.x);
  const Axis y(least, most.y);

  std::string svg = fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{}' height='{}' font-family='sans-serif' "
      "font-size='12' fill='#222'>\n"
      "<rect width='100%' height='100%' fill='white'/>\n"
      "{}{}{}{}{}",
      width, height, text(left, 24, plot.title, "font-size='15' font-weight='bold'"), grid(x, y),
      legend(plot), text((left + right) / 2.0, height - 12, plot.x_label, "text-anchor='middle'"),
      text(-(top + bottom) / 2.0, 18, plot.y_label,
           "text-anchor='middle' transform='rotate(-90)'"));
  for (const Series& series : plot.simulated) {
    std::string points;
    for (const Sample& sample : series.curve)
      points += fmt::format("{},{} ", pixel(x.place(sample.x, left, right)),
                            pixel(y.place(sample.y, bottom, top)));
    svg += line(points, &series == plot.simulated.data());
  }
  for (const Sample& sample : plot.reference.curve)
    svg += dot(x.place(sample.x, left, right), y.place(sample.y, bottom, top));
  return svg + "</svg>\n";
}

}  // namespace alluvium::validation
