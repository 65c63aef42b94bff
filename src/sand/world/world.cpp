#include "sand/world/world.hpp"

#include <algorithm>
#include <cmath>

#include "core/handles.hpp"
#include "sand/cells/checks.hpp"
#include "sand/world/state_hash.hpp"
#include "sand/world/stepper.hpp"

namespace alluvium::sand {
namespace {

WorldDef checked(const WorldDef& def, const Execution& execution) {
  check(def);
  check_range("threads", execution.threads, 0, ThreadPool::max_threads);
  return def;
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

void World::remove_emitters(Rect rect) {
  std::erase_if(state_->emitters,
                [&](const Emitter& emitter) { return overlap(rect, emitter.rect); });
}

Handle World::add_emitter(Emitter emitter) {
  check(emitter, def());
  emitter.id = state_->props.new_handle();
  state_->install(emitter);
  return emitter.id;
}

void World::replace_emitter(const Emitter& emitter) {
  check(emitter, def());
  Emitter& old = *find_by_handle(state_->emitters, emitter.id, "emitter");
  old = emitter;
  old.rect = intersection(old.rect, bounds());
  state_->cells.stir(old.rect);
}

void World::remove_emitter(Handle id) {
  state_->emitters.erase(find_by_handle(state_->emitters, id, "emitter"));
}

Chronicle& World::chronicle() { return state_->cells.chronicle; }
const WorldDef& World::def() const { return state_->def; }
std::span<const Emitter> World::emitters() const { return state_->emitters; }
std::int64_t World::ticks() const { return state_->tick; }
std::uint64_t World::hash() const { return hash_state(*state_); }
bool World::at_rest() const {
  return state_->props.bombs.empty() && std::ranges::all_of(state_->parts, &Part::asleep);
}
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
  std::size_t total = (own_chunk_sets * state_->unsaved.bytes()) + state_->flow.working_bytes() +
                      state_->troupe.bytes();
  for (const Part* part : state_->parts) total += part->bytes();
  return total;
}

}  // namespace alluvium::sand
