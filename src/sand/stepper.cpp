// Why sleeping changes nothing: a chunk in which no cell moved, or could have with other dice,
// stays as it is until something beside it changes. No move is longer than a chunk, so waking the
// eight neighbours of each stirred chunk between passes is enough. The one longer chain, a whole
// column that loses its footing, is followed by the fall pass itself.

#include "sand/stepper.hpp"

#include <utility>

#include "sand/reactions.hpp"
#include "sand/splash.hpp"

namespace alluvium::sand {

Stepper::Stepper(const Grid& grid, const Execution& execution)
    : execution_(execution),
      kernels_(find_kernels(execution.simd)),
      pool_(execution.threads),
      workers_(pool_.size()),
      awake_(grid.width, grid.height),
      leveller_(grid, kernels_) {}

template <class Pass>
void Stepper::share(const std::vector<int>& items, const Pass& pass) {
  if (pool_.size() == 1 || items.size() < 2 || awake_.count() < execution_.parallel_chunks) {
    for (const int item : items) pass(item, workers_.front());
  } else {
    pool_.parallel_for(static_cast<int>(items.size()),
                       [&](int index, int worker) { pass(items[index], workers_[worker]); });
  }
}

template <class Pass>
void Stepper::share_bands(const Tick& tick, const Pass& pass) {
  awake_.add_with_neighbours(tick.stirred);
  awake_.list_bands(bands_);
  share(bands_, pass);
}

void Stepper::reset_awake() {
  if (execution_.sleep) {
    awake_.clear();
  } else {
    awake_.fill();
  }
}

Tick Stepper::begin_tick(State& state) const {
  Tick tick{.grid = state.grid(),
            .rules = state.rules,
            .heat = state.heat,
            .notes = state.notes,
            .emitters = state.emitters,
            .awake = awake_,
            .stirred = state.stirred,
            .reacting = state.reacting,
            .warm = state.warm,
            .number = state.tick,
            .dice = state.dice(),
            .flutter = Chance(state.def.flutter),
            .levelling = state.def.levelling,
            .sleep = execution_.sleep};
  for (int gait = 0; gait < 16; ++gait)
    tick.due[gait] = state.tick % pace::period(gait) == 0 ? 255 : 0;
  for (int id = 0; id < state.def.materials->size(); ++id) {
    const int unit = state.rules[static_cast<MaterialId>(id)].life_unit;
    if (unit > 0 && state.tick % unit == 0) tick.ageing.insert(static_cast<MaterialId>(id));
  }
  return tick;
}

void Stepper::step(State& state) {
  ++state.tick;
  reset_awake();
  awake_.add_with_neighbours(state.stirred);
  if (state.def.levelling) state.unlevelled.add(state.stirred);
  state.stirred.clear();

  const Tick tick = begin_tick(state);
  if (tick.levelling) {
    leveller_.press(tick, state.unlevelled);
    awake_.add_with_neighbours(tick.stirred);
  }
  move(tick);
  if (tick.levelling) {
    leveller_.release(tick, workers_.front().ledger);
    splash(tick, workers_);
  }
  react(tick, state);
  diffuse(tick, state);
  apply_events(tick, workers_);
  state.note_tick();
}

void Stepper::move(const Tick& tick) {
  awake_.list_strips(strips_);
  awake_.list_bands(bands_);
  share(strips_,
        [&](int strip, Worker& worker) { kernels_.move_strip(tick, worker, strip, bands_); });

  bool drifting = !tick.flutter.never();
  for (Worker& worker : workers_) drifting |= std::exchange(worker.saw_drifting, false);
  if (drifting)
    share_bands(tick, [&](int band, Worker& worker) { kernels_.drift_band(tick, worker, band); });

  const int first = tick.row_coin(-1, 0) ? 1 : 0;
  for (const int parity : {first, 1 - first}) {
    share_bands(tick,
                [&](int band, Worker& worker) { kernels_.slide_band(tick, worker, band, parity); });
  }
}

void Stepper::react(const Tick& tick, const State& state) {
  awake_.add(state.reacting);
  awake_.add(state.warm);
  awake_.add(state.was_warm);
  tick.reacting.clear();
  share_bands(tick, [&](int band, Worker& worker) { kernels_.react_band(tick, worker, band); });
}

void Stepper::diffuse(const Tick& tick, State& state) {
  reset_awake();
  awake_.add_with_neighbours(state.warm);
  awake_.add(state.was_warm);
  std::swap(state.warm, state.was_warm);
  state.warm.clear();
  awake_.list_bands(bands_);
  share(bands_, [&](int band, Worker& worker) { kernels_.diffuse_band(tick, worker, band); });
  state.heat.flip();
}

}  // namespace alluvium::sand
