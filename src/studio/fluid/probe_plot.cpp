#include "studio/fluid/probe_plot.hpp"

#include "core/text.hpp"

namespace alluvium::studio {
namespace {

/// Of a probe, however slowly the world is played.
constexpr double most_samples = 400;

std::string three_digits(double value) {
  return std::abs(value) >= 1000 ? fmt::format("{:.0f}", value)
                                 : fmt::format("{:.3g}", value + 0.0);
}

}  // namespace

void ProbePlot::adopt(const fluid::World& world) {
  // About five times as long as the slowest wave takes to swing.
  span_ = 15 * std::sqrt(fluid::largest(world.tank().size()) / fluid::standard_gravity);
  std::vector<Trace> traces;
  for (const fluid::Probe& probe : world.scene().probes) {
    const auto old = std::ranges::find(traces_, probe.name, &Trace::name);
    Trace& trace =
        traces.emplace_back(old != traces_.end() ? *old : Trace{probe.name, probe.unit()});
    std::erase_if(trace.samples, [&](const glm::dvec2& sample) { return sample.x > world.time(); });
  }
  traces_ = std::move(traces);
}

void ProbePlot::follow(fluid::World& world) {
  const Clock::time_point start = Clock::now();
  if (traces_.empty() || start < due_) return;
  if (const auto& last = traces_.back().samples;
      !last.empty() && world.time() < last.back().x + (span_ / most_samples))
    return;
  const std::vector<double> values = world.read_probes();
  for (std::size_t k = 0; k < traces_.size(); ++k) {
    auto& samples = traces_[k].samples;
    samples.emplace_back(world.time(), values[k]);
    while (samples.front().x < world.time() - span_) samples.pop_front();
  }
  due_ = start + (6 * (Clock::now() - start));
}

void ProbePlot::draw(DrawList& list, gpu::Region canvas, double scale) const {
  const double width = std::min(300 * scale, 0.6 * canvas.width);
  const double heading = 24 * scale;
  const double height = heading + (52 * scale);
  const double gap = 8 * scale;
  Pixel corner{canvas.x + canvas.width - width - gap, canvas.y + gap};
  for (const auto& [name, unit, samples] : traces_) {
    if (corner.y + height > canvas.y + (0.8 * canvas.height)) return;
    list.boxes.push_back({corner, {corner.x + width, corner.y + height}, {20, 22, 30, 200}});
    std::string title = name;
    if (!samples.empty()) {
      const auto [lowest, highest] =
          std::ranges::minmax(samples, {}, [](const glm::dvec2& s) { return s.y; });
      const double from = std::max(samples.back().x - span_, samples.front().x);
      const double range = highest.y - lowest.y;
      DrawList::Path& path =
          list.paths.emplace_back(DrawList::Path{{}, 1.5 * scale, {110, 200, 255}});
      for (const glm::dvec2& sample : samples) {
        const double share = range > 0 ? (sample.y - lowest.y) / range : 0.5;
        path.points.push_back({corner.x + gap + ((width - (2 * gap)) * (sample.x - from) / span_),
                               corner.y + height - (gap / 2) - (share * (height - heading - gap))});
      }
      title += fmt::format(": {} {}  ({} to {})", three_digits(samples.back().y), unit,
                           three_digits(lowest.y), three_digits(highest.y));
    }
    list.tags.push_back({corner, title});
    corner.y += height + gap;
  }
}

}  // namespace alluvium::studio
