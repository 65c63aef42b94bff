#include "sand/world.hpp"

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "core/text.hpp"
#include "sand/state_hash.hpp"
#include "sand/stepper.hpp"

namespace alluvium::sand {
namespace {

void require(bool holds, std::string_view what) {
  if (!holds) throw Error(ErrorCode::bad_value, std::string(what));
}

void check_chance(double chance, std::string_view name) {
  const bool in_range = chance >= 0 && chance <= 1;  // False for NaN.
  if (!in_range) throw Error(ErrorCode::bad_value, concat(name, " must be from 0 to 1"));
}

void check_cell(const WorldDef& def, MaterialId material, Velocity velocity) {
  require(material < def.materials->size(), "there is no material with that id");
  require(std::isfinite(velocity.x) && std::isfinite(velocity.y), "a velocity must be finite");
}

WorldDef checked(const WorldDef& def, const Execution& execution) {
  if (std::min(def.width, def.height) < 1 || std::max(def.width, def.height) > max_world_side) {
    throw Error(ErrorCode::bad_value, concat("a world's sides must be from 1 to ", max_world_side,
                                             " cells, not ", def.width, " by ", def.height));
  }
  check_chance(def.flutter, "flutter");
  require(def.materials != nullptr, "a world needs materials");
  require(execution.threads >= 0 && execution.threads <= ThreadPool::max_threads,
          "the thread count is out of range");
  return def;
}

Rect clip(Rect rect, const Grid& grid) {
  const auto within = [](std::int64_t value, int low, int high) {
    return static_cast<int>(std::clamp<std::int64_t>(value, low, high));
  };
  const int x = within(rect.x, 0, grid.width);
  const int y = within(rect.y, 0, grid.height);
  return {x, y, within(std::int64_t{rect.x} + rect.width, x, grid.width) - x,
          within(std::int64_t{rect.y} + rect.height, y, grid.height) - y};
}

/// Calls `visit(strip, y, lanes)` for each block of a rectangle that lies inside the grid.
template <class Visit>
void for_each_block(Rect rect, const Visit& visit) {
  for (int strip = rect.x / strip_width; strip * strip_width < rect.x + rect.width; ++strip) {
    const int first = rect.x - (strip * strip_width);
    for (int y = rect.y; y < rect.y + rect.height; ++y)
      visit(strip, y, bit_range(first, first + rect.width));
  }
}

}  // namespace

World::World(const WorldDef& def, const Execution& execution)
    : state_(std::make_unique<State>(checked(def, execution))),
      stepper_(std::make_unique<Stepper>(def, execution)) {}

World::~World() = default;
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;

void World::advance(std::int64_t ticks) {
  for (; ticks > 0 && !(stepper_->sleeps() && at_rest()); --ticks) stepper_->step(*state_);
  state_->tick += std::max<std::int64_t>(ticks, 0);
}

void World::paint(Rect rect, const Paint& paint) {
  check_cell(def(), paint.material, paint.velocity);
  check_chance(paint.fill, "fill");
  State& state = *state_;
  const Grid grid = state.grid();
  const Dice dice = state.dice().fork(Purpose::paint).fork(paint.layer);
  const Chance fill(paint.fill);
  const Speed speed(paint.velocity);

  for_each_block(clip(rect, grid), [&](int strip, int y, Lanes lanes) {
    Lanes painted = 0;
    for (const int lane : SetBits(lanes)) {
      const Site site = grid.block(strip, y).right(lane);
      const std::uint64_t roll = dice.at((strip * strip_width) + lane, y);
      const bool occupied = site.material() != empty_id;
      if (!fill.hit(roll) || (occupied ? paint.only_empty : paint.material == empty_id)) continue;
      --state.ledger[site.material()];
      state.rules.give_birth(site, paint.material, roll);
      if (speed.vx != 0 || speed.vy != 0) state.rules.set_speed(site, speed.vx, speed.vy);
      painted |= bit(lane);
    }
    state.ledger[paint.material] += std::popcount(painted);
    state.stirred.mark(strip, y / chunk_size, painted);
  });
}

void World::place(int x, int y, MaterialId material, Velocity velocity) {
  paint({x, y, 1, 1}, {.material = material, .velocity = velocity});
}

void World::set_heat(int x, int y, int heat) {
  require(heat >= 0 && heat <= max_heat, "heat must be from 0 to 255");
  if (!state_->grid().contains(x, y)) return;
  *state_->heat.at(x, y) = to_excess(heat);
  state_->warm.mark_cell(x, y);
}

void World::add_emitter(Emitter emitter) {
  check_cell(def(), emitter.material, emitter.velocity);
  check_chance(emitter.rate, "rate");
  require(emitter.material != empty_id, "an emitter needs a material other than empty");
  emitter.rect = clip(emitter.rect, state_->grid());
  state_->emitters.push_back(emitter);
  for_each_block(emitter.rect, [&](int strip, int y, Lanes lanes) {
    state_->stirred.mark(strip, y / chunk_size, lanes);
  });
}

const WorldDef& World::def() const { return state_->def; }
std::int64_t World::ticks() const { return state_->tick; }
std::uint64_t World::hash() const { return hash_state(*state_); }
bool World::at_rest() const { return state_->asleep(); }
std::string_view World::simd() const { return stepper_->kernels().name; }
int World::threads() const { return stepper_->threads(); }

Cell World::cell(int x, int y) const {
  const Grid& grid = state_->grid();
  if (!grid.contains(x, y)) return {.material = grid.open ? empty_id : wall_id};
  const Site site = grid.site(x, y);
  return {.material = site.material(),
          .shade = site.state() >> 4,
          .ticks_left = site.life() * state_->rules[site.material()].life_unit,
          .velocity = {static_cast<double>(site.vx()) / vx_scale, static_cast<double>(site.vy())}};
}

double World::heat(int x, int y) const {
  if (!state_->grid().contains(x, y)) return ambient_heat;
  return ambient_heat + (static_cast<double>(*state_->heat.at(x, y)) / heat_scale);
}

std::vector<std::int64_t> World::counts() const {
  std::vector<std::int64_t> counts(materials().size());
  counts[empty_id] = std::int64_t{width()} * height();
  for (int id = 1; id < materials().size(); ++id) {
    counts[id] = state_->ledger[id];
    for (const Worker& worker : stepper_->workers()) counts[id] += worker.ledger[id];
    counts[empty_id] -= counts[id];
  }
  return counts;
}

void World::read_looks(int x, int y, std::span<Look> looks) const {
  const Grid grid = state_->grid();
  require(grid.contains(x, y) && std::ssize(looks) <= grid.width - x,
          "those cells are not all inside the world");
  for (Look& look : looks) {
    const Site site = grid.site(x++, y);
    look = {site.material(), static_cast<std::uint8_t>(site.state() >> 4)};
    if ((site.body() & body::lively) == 0) continue;
    const Traits& traits = state_->rules[look.material];
    if (traits.fades)
      look.shade = static_cast<std::uint8_t>(site.life() * shade_count / (traits.longest_life + 1));
  }
}

std::vector<Rect> World::take_changes() {
  ChunkSet& changed = state_->changed;
  changed.add(state_->stirred);
  std::vector<int> bands;
  changed.list_bands(bands);
  std::vector<Rect> rects;
  for (const int band : bands) {
    for (int column = 0; column < changed.columns(); ++column) {
      const int first = column;
      while (column < changed.columns() && changed.has_chunk(column, band)) ++column;
      if (column == first) continue;
      rects.push_back(
          clip({first * chunk_size, band * chunk_size, (column - first) * chunk_size, chunk_size},
               state_->grid()));
    }
  }
  state_->used.add(changed);
  changed.clear();
  return rects;
}

int World::awake_chunks() const {
  ChunkSet awake(width(), height());
  if (!stepper_->sleeps()) awake.fill();
  awake.add_with_neighbours(state_->stirred);
  awake.add_with_neighbours(state_->warm);
  awake.add(state_->was_warm);
  awake.add(state_->reacting);
  return awake.count();
}

std::size_t World::memory_bytes() const {
  constexpr std::size_t chunk_sets = 7;
  return state_->storage.bytes() + state_->heat.bytes() + state_->notes.bytes() +
         (chunk_sets * state_->stirred.bytes());
}

}  // namespace alluvium::sand
