#include "sand/reactions/reactions.hpp"

#include <algorithm>

#include "sand/reactions/copying.hpp"
#include "sand/reactions/neighbourhood.hpp"

namespace alluvium::sand {
namespace {

void react(const Neighbourhood& cells, const Reaction& reaction, const Event& event,
           Blasts& blasts) {
  if (reaction.other_becomes) {
    cells.set(event.dx, event.dy, *reaction.other_becomes);
    for (const auto& [dx, dy] : direct_neighbours) {
      if (reaction.burst && cells.get(event.dx + dx, event.dy + dy) == event.other) {
        cells.set(event.dx + dx, event.dy + dy, *reaction.other_becomes);
      }
    }
  }
  if (reaction.gives_off && cells.get(0, -1) == empty_id) cells.set(0, -1, *reaction.gives_off);
  if (!reaction.becomes) return;
  if (reaction.blast > 0) {
    blasts.detonate(cells, reaction.blast, *reaction.becomes);
  } else {
    cells.set(0, 0, *reaction.becomes);
  }
}

}  // namespace

void Reactions::roll(const Tick& tick, Crew& crew, const Heat& heat) {
  crew.awake.add(reacting);
  heat.add_active(crew.awake);
  crew.awake.add_with_neighbours(tick.stirred);
  reacting.clear();
  crew.share_bands([&](int band, Worker& worker) { crew.kernels.react_band(tick, worker, band); });
}

void Reactions::apply_events(const Tick& tick, std::span<Worker> workers) {
  std::vector<Event>& events = gather(workers, &Worker::events);
  std::ranges::sort(events);

  for (const Event& event : events) {
    const Rule& rule = tick.rules.rule(event.rule);
    const Neighbourhood cells(tick, workers.front(), event);
    const bool touches = !(rule.reaction.needs_touch() || rule.copies) ||
                         cells.get(event.dx, event.dy) == event.other;
    if (cells.get(0, 0) != rule.subject || !touches) continue;
    if (!rule.copies) {
      react(cells, rule.reaction, event, blasts_);
    } else if (event.other == empty_id) {
      cells.set(event.dx, event.dy, tick.grid.site(event.x, event.y).life());
    } else {
      teach_source(tick, event.x, event.y, event.other);
    }
  }
  events.clear();
}

}  // namespace alluvium::sand
