#include "studio/controls/setting.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"

namespace alluvium::studio {
namespace {

/// What is added to a logarithmic setting, so that its range may start at zero.
double log_offset(const Setting& setting) {
  if (setting.min > 0) return 0;
  return setting.max > 1 ? 0.01 : 1e-7;
}

std::ptrdiff_t nearest_stop(const Setting& setting, double value) {
  const auto distance = [&](double stop) { return std::abs(stop - value); };
  return std::ranges::min_element(setting.stops, {}, distance) - setting.stops.begin();
}

/// To the second digit of `scale`.
double rounded(double value, double scale) {
  if (scale <= 0) return value;
  const double unit = std::pow(10, std::floor(std::log10(scale)) - 1);
  return std::round(value / unit) * unit;
}

}  // namespace

Setting Setting::one_of(std::string name, std::string help, std::vector<std::string> choices) {
  return {.name = std::move(name),
          .help = std::move(help),
          .kind = Kind::choice,
          .max = static_cast<double>(choices.size() - 1),
          .choices = std::move(choices)};
}

double Setting::allowed(double value) const {
  if (std::isnan(value)) return initial;
  value = std::clamp(value, min, max);
  if (kind == Kind::stops) return stops[nearest_stop(*this, value)];
  return whole || kind == Kind::choice || kind == Kind::toggle ? std::round(value) : value;
}

double Setting::position_of(double value) const {
  value = allowed(value);
  if (kind == Kind::stops)
    return static_cast<double>(nearest_stop(*this, value)) / static_cast<double>(stops.size() - 1);
  if (kind != Kind::logarithmic) return (value - min) / (max - min);
  const double offset = log_offset(*this);
  return std::log((value + offset) / (min + offset)) / std::log((max + offset) / (min + offset));
}

double Setting::value_at(double position) const {
  if (position <= 0) return min;
  if (position >= 1) return max;
  if (kind == Kind::stops)
    return stops[std::lround(position * static_cast<double>(stops.size() - 1))];
  if (kind != Kind::logarithmic)
    return allowed(rounded(min + (position * (max - min)), (max - min) / 4));
  const double offset = log_offset(*this);
  const double value =
      ((min + offset) * std::pow((max + offset) / (min + offset), position)) - offset;
  return allowed(rounded(value, value));
}

double Setting::nudge(double value, int notches) const {
  if (kind == Kind::stops)
    return stops[std::clamp<std::ptrdiff_t>(nearest_stop(*this, value) + notches, 0,
                                            std::ssize(stops) - 1)];
  return allowed(value + (notches * std::max(std::floor(value / 6), 1.0)));
}

double Setting::next_after(double value, int way) const {
  double position = position_of(value) + (way * 0.01);
  while ((value_at(position) - value) * way <= 0 && position > 0 && position < 1)
    position += way * 0.005;
  return value_at(position);
}

std::string Setting::text_of(double value) const {
  if (kind == Kind::choice) return choices[static_cast<std::size_t>(allowed(value))];
  std::string text = fmt::format("{:.3g}", value + 0.0);
  if (whole || std::abs(value) >= 100) text = fmt::to_string(std::llround(value));
  if (kind == Kind::stops && value < 1 && std::fmod(1, value) == 0)
    text = fmt::format("1/{}", std::llround(1 / value));
  return fmt::format("{}{}{}", text, unit.empty() || unit == "°" || unit == "%" ? "" : " ", unit);
}

}  // namespace alluvium::studio
