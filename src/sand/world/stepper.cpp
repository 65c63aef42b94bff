// Why sleeping changes nothing: a chunk in which no cell moved, or could have with other dice,
// stays as it is until something beside it changes. No move is longer than a chunk, so waking the
// eight neighbours of each stirred chunk between passes is enough. The one longer chain, a whole
// column that loses its footing, is followed by the fall pass itself.

#include "sand/world/stepper.hpp"

#include "sand/motion/motion.hpp"
#include "sand/reactions/burst.hpp"

namespace alluvium::sand {
namespace {

Tick begin_tick(State& state) {
  Tick tick{.grid = state.grid(),
            .rules = state.cells.rules,
            .heat = state.heat.field,
            .notes = state.cells.notes,
            .chronicle = state.cells.chronicle,
            .holds = state.flow.holds,
            .gusts = state.flow.wind.gusts,
            .charges = state.circuits.charges,
            .pockets = state.flow.pockets,
            .emitters = state.emitters,
            .awake = state.crew.awake,
            .stirred = state.cells.stirred,
            .reacting = state.reactions.reacting,
            .waiting = state.reactions.waiting,
            .warm = state.heat.warm,
            .tepid = state.heat.tepid,
            .number = state.tick,
            .dice = state.dice(),
            .lasting_dice = Dice(~state.def.seed),
            .flutter = Chance(state.def.flutter),
            .levelling = state.def.levelling,
            .air = state.def.air,
            .sleep = state.crew.execution.sleep};
  for (int gait = 0; gait < 16; ++gait)
    tick.due[gait] = state.tick % pace::period(gait) == 0 ? 255 : 0;
  for (int id = 0; id < state.def.materials->size(); ++id) {
    const int unit = tick.rules[static_cast<MaterialId>(id)].life_unit;
    if (unit > 0 && state.tick % unit == 0) tick.ageing.insert(static_cast<MaterialId>(id));
  }
  tick.has_heat = state.heat.survey(tick);
  return tick;
}

/// Actors are no shield: a bomb may go off in the hand.
void set_off_bombs(State& state, const Tick& tick) {
  if (state.props.bombs.empty()) return;
  state.troupe.lift();
  for (const Bomb& bomb : std::exchange(state.props.bombs, {}))
    state.reactions.set_off(tick, state.crew.workers.front(), bomb);
  state.troupe.lay();
}

void run_passes(State& state) {
  Crew& crew = state.crew;
  Mechanics& mechanics = state.mechanics;
  take_edits(state);
  if (!state.props.actors.empty()) {
    state.direct().make_room();
    state.note_active();
  }
  state.cells.chronicle.tick = ++state.tick;
  crew.reset_awake();
  state.cells.add_awake(crew.awake);
  if (state.def.levelling) state.flow.settler.unsettled.add(state.cells.stirred);
  state.seepage.pending.add(state.cells.stirred);
  state.cells.stirred.clear();

  Tick tick = begin_tick(state);
  const Rules& rules = tick.rules;
  state.circuits.run(tick, crew.kernels, mechanics.fleet, state.has_any(rules.powered()));
  mechanics.power(tick, state.circuits.motors());
  if (state.has_any(rules.climbers())) state.footing.hold(tick, crew.kernels, state.flow.holds);
  mechanics.rouse(tick);
  state.troupe.lay();
  state.flow.survey(tick, crew);
  state.flow.press(tick, crew, mechanics.find_hulls(tick, crew));
  mechanics.advance(tick, crew);
  move_cells(tick, crew);
  state.flow.carry(tick, crew);
  mechanics.move_cells(tick, crew);
  state.flow.finish(tick, crew);
  state.reactions.roll(tick, crew, state.heat);
  state.heat.diffuse(tick, crew);
  tick.has_heat = true;  // A rule may make some, and then move it.
  state.reactions.apply_events(tick, crew.workers);
  set_off_bombs(state, tick);
  state.has_any(rules.soakers()) ? state.seepage.run(tick, crew) : state.seepage.pending.clear();
  state.flow.blow(tick, crew);
  press_on_walls(tick, crew.workers.front(), state.flow.field, state.flow.pockets, state.flow.wind);
  state.troupe.lift();
  mechanics.end(tick, crew.workers.front(), state.def.collapse);
  state.note_active();
}

}  // namespace

void take_edits(State& state) {
  if (!state.mechanics.has_edits()) return;
  state.cells.chronicle.tick = state.tick;
  state.mechanics.marks.add_active(state.unsaved);
  state.mechanics.take_edits(state.dice(), state.def.collapse);
  state.cells.add_active(state.picture.changed);
  state.cells.add_active(state.unsaved);
}

void step(State& state) {
  state.crew.run_tick([&] { run_passes(state); });
}

}  // namespace alluvium::sand
