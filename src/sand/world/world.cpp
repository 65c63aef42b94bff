#include "sand/world/world.hpp"

#include <algorithm>
#include <cmath>

#include "sand/cells/checks.hpp"
#include "sand/world/flood.hpp"
#include "sand/world/state_hash.hpp"
#include "sand/world/stepper.hpp"

namespace alluvium::sand {
namespace {

WorldDef checked(const WorldDef& def, const Execution& execution) {
  check(def);
  check_range("threads", execution.threads, 0, ThreadPool::max_threads);
  return def;
}

void note_new_heat(State& state, int strip, int y, Lanes lanes) {
  state.heat.warm.mark(strip, y / chunk_size, lanes);
  state.note_edit(state.picture.reheated, strip, y, lanes);
}

}  // namespace

World::World(const WorldDef& def, const Execution& execution)
    : state_(std::make_unique<State>(checked(def, execution), execution)) {}

World::~World() = default;
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;

void World::advance(std::int64_t ticks) {
  for (; ticks > 0 && !(state_->crew.execution.sleep && at_rest()); --ticks) step(*state_);
  state_->tick += std::max<std::int64_t>(ticks, 0);
}

void World::paint(Rect rect, const Paint& paint) {
  check_cell(def(), paint.material, paint.velocity);
  check_range("fill", paint.fill, 0, 1);
  require(paint.facing <= Facing::either, "there is no such facing");
  State& state = *state_;
  const Grid grid = state.grid();
  const Dice dice = state.dice().fork(Purpose::paint).fork(paint.layer);
  const Chance fill(paint.fill);
  const Speed speed(paint.velocity);
  const bool is_solid = materials()[paint.material].kind == Kind::solid;
  const Traits& traits = state.cells.rules[paint.material];
  const std::int16_t birth_heat = traits.birth_heat.value_or(0);
  const int label = paint.loose && is_solid ? 1 : 0;
  const bool cuts = paint.cuts && (paint.loose || !is_solid);

  for_each_block(intersection(rect, bounds()), [&](int strip, int y, Lanes lanes) {
    Lanes painted = 0;
    Lanes reheated = 0;
    std::int16_t* const heat = state.heat.field.at(strip * strip_width, y);
    for (const int lane : SetBits(lanes)) {
      const Site site = grid.block(strip, y).right(lane);
      const std::uint64_t roll = dice.at((strip * strip_width) + lane, y);
      if (!fill.hit(roll) || paint.spares[site.material()] ||
          (site.material() | paint.material) == empty_id)
        continue;
      const Point place{(strip * strip_width) + lane, y};
      if (paint.recasts && is_solid && state.mechanics.fleet.has_place(place)) {
        state.mechanics.fleet.recast(place);
      } else {
        state.note_replacement(place, label, cuts);
      }
      --state.cells.ledger[site.material()];
      state.cells.rules.give_birth(site, paint.material, roll);
      state.cells.rules.set_tint(site, paint.tint);
      if (traits.faces && paint.facing != Facing::either) site.face(paint.facing);
      if (heat[lane] != birth_heat) {
        heat[lane] = birth_heat;
        reheated |= bit(lane);
      }
      if (speed.vx != 0 || speed.vy != 0) state.cells.rules.set_speed(site, speed.vx, speed.vy);
      painted |= bit(lane);
    }
    state.cells.ledger[paint.material] += std::popcount(painted);
    state.cells.wake(strip, y, painted);
    note_new_heat(state, strip, y, reheated);
    state.note_edit(state.picture.changed, strip, y, painted);
  });
}

void World::place(int x, int y, MaterialId material, Velocity velocity) {
  paint({x, y, 1, 1}, {.material = material, .velocity = velocity});
}

bool World::click(int x, int y) {
  const std::optional<MaterialId> result = materials()[cell(x, y).material].clicked;
  if (!result) return false;
  const Paint change{
      .material = *result, .facing = cell(x, y).facing.value_or(Facing::either), .recasts = true};
  for (const Rect run : flood(*this, x, y)) paint(run, change);
  return true;
}

void World::set_heat(int x, int y, int heat) {
  require(heat >= 0 && heat <= max_heat, "heat must be from 0 to 255");
  if (!state_->grid().contains(x, y)) return;
  *state_->heat.field.at(x, y) = to_excess(heat);
  note_new_heat(*state_, x / strip_width, y, bit(x % strip_width));
}

void World::add_heat(Rect rect, int degrees) {
  check_range("a change of heat", degrees, -max_heat, max_heat);
  for_each_block(intersection(rect, bounds()), [&](int strip, int y, Lanes lanes) {
    std::int16_t* const heat = state_->heat.field.at(strip * strip_width, y);
    for (const int lane : SetBits(lanes)) {
      heat[lane] = static_cast<std::int16_t>(
          std::clamp<int>(heat[lane] + (degrees * heat_scale), to_excess(0), to_excess(max_heat)));
    }
    note_new_heat(*state_, strip, y, lanes);
  });
}

void World::remove_emitters(Rect rect) {
  std::erase_if(state_->emitters,
                [&](const Emitter& emitter) { return overlap(rect, emitter.rect); });
}

void World::add_emitter(Emitter emitter) {
  check(emitter, def());
  emitter.rect = intersection(emitter.rect, bounds());
  state_->emitters.push_back(emitter);
  for_each_block(emitter.rect, [&](int strip, int y, Lanes lanes) {
    state_->cells.stirred.mark(strip, y / chunk_size, lanes);
  });
}

const WorldDef& World::def() const { return state_->def; }
std::span<const Emitter> World::emitters() const { return state_->emitters; }
std::int64_t World::ticks() const { return state_->tick; }
std::uint64_t World::hash() const { return hash_state(*state_); }
bool World::at_rest() const { return std::ranges::all_of(state_->parts, &Part::asleep); }
std::string_view World::simd() const { return state_->crew.kernels.name; }
int World::threads() const { return static_cast<int>(state_->crew.workers.size()); }

Cell World::cell(int x, int y) const {
  const Grid& grid = state_->grid();
  if (!grid.contains(x, y)) return {.material = grid.open ? empty_id : wall_id};
  const Site site = grid.site(x, y);
  return {.material = site.material(),
          .shade = site.state() >> 4,
          .ticks_left = site.life() * state_->cells.rules[site.material()].life_unit,
          .velocity = {static_cast<double>(site.vx()) / vx_scale, static_cast<double>(site.vy())},
          .facing = state_->cells.rules[site.material()].faces ? std::optional(site.facing())
                                                               : std::nullopt,
          .wet = matter::is_wet(site.matter()),
          .charged = state_->is_charged(x, y)};
}

double World::heat(int x, int y) const {
  if (!state_->grid().contains(x, y)) return ambient_heat;
  return ambient_heat + (static_cast<double>(*state_->heat.field.at(x, y)) / heat_scale);
}

std::vector<std::int64_t> World::counts() const {
  std::vector<std::int64_t> counts(materials().size());
  counts[empty_id] = std::int64_t{width()} * height();
  for (int id = 1; id < materials().size(); ++id) {
    counts[id] = state_->count(static_cast<MaterialId>(id));
    counts[empty_id] -= counts[id];
  }
  return counts;
}

std::vector<Lanes> World::find_in_row(int y, MaterialId material) const {
  const Grid grid = state_->grid();
  require(y >= 0 && y < grid.height, "that row is not inside the world");
  std::vector<Lanes> row(grid.strips);
  for (int strip = 0; strip < grid.strips; ++strip) {
    const Site block = grid.block(strip, y);
    Lanes lanes = 0;
    for (int lane = 0; lane < strip_width; ++lane)
      lanes |= Lanes{block.right(lane).material() == material} << lane;
    row[strip] = lanes & grid.lanes_inside(strip);
  }
  return row;
}

std::size_t World::memory_bytes() const {
  constexpr std::size_t own_chunk_sets = 5;
  std::size_t total = (own_chunk_sets * state_->unsaved.bytes()) + state_->flow.working_bytes();
  for (const Part* part : state_->parts) total += part->bytes();
  return total;
}

}  // namespace alluvium::sand
