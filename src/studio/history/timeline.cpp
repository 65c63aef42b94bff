#include "studio/history/timeline.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "sand/cells/world_def.hpp"

namespace alluvium::studio {
namespace {

/// Lengths along the bar, in ticks.
struct Bar {
  explicit Bar(const Timeline& line)
      : earliest(line.earliest),
        ticks(static_cast<double>(line.latest - line.earliest)),
        count(static_cast<double>(line.actions.size())),
        stretch(ticks > 0 ? ticks * std::min(0.06, 1 / std::max(count, 1.0)) : 1),
        length(ticks + (count * stretch)) {}

  [[nodiscard]] double place_of(std::int64_t time, double actions_passed) const {
    return static_cast<double>(time - earliest) + (actions_passed * stretch);
  }

  std::int64_t earliest;
  double ticks;
  double count;
  double stretch;
  double length;
};

}  // namespace

double Timeline::position_of(Seek moment) const {
  const Bar bar(*this);
  const auto passed = std::ranges::count_if(actions, [&](Seek action) {
    return action.time <= moment.time && action.edits < moment.edits;
  });
  return bar.length > 0 ? bar.place_of(moment.time, static_cast<double>(passed)) / bar.length : 1;
}

Seek Timeline::nudged(int way) const {
  const double from = position();
  double to = from;
  while ((position_of(at(to)) - from) * way <= 0 && to >= 0 && to <= 1) to += way * 0.005;
  return at(to);
}

std::vector<double> Timeline::marks() const {
  const Bar bar(*this);
  std::vector<double> all;
  all.reserve(actions.size());
  for (const Seek action : actions)
    all.push_back(bar.place_of(action.time, static_cast<double>(all.size()) + 0.75) / bar.length);
  return all;
}

Seek Timeline::at(double position) const {
  const Bar bar(*this);
  const double place = std::clamp(position, 0.0, 1.0) * bar.length;
  double passed = 0;
  for (const Seek action : actions) {
    if (place < bar.place_of(action.time, passed + 0.75)) {
      if (place >= bar.place_of(action.time, passed) - 0.5) return action;
      break;
    }
    ++passed;
  }
  const std::int64_t time = earliest + std::llround(place - (passed * bar.stretch));
  const auto next = static_cast<std::size_t>(passed);
  return {std::max(time, next > 0 ? actions[next - 1].time : earliest)};
}

std::string Timeline::text(Seek moment) const {
  const std::int64_t back = latest - moment.time;
  if (back == 0) return !actions.empty() && actions.back().edits >= moment.edits ? "−0 s" : "now";
  const double seconds = static_cast<double>(back) / (speed * sand::ticks_per_second);
  // A single tick at the highest speed is a thousandth.
  const int digits = seconds < 1 ? 2 + static_cast<int>(seconds < 0.01) : 1;
  return fmt::format("−{:.{}f} s", seconds, digits);
}

}  // namespace alluvium::studio
