// The part of `SandWorld` that sand_game.hpp is for, and its regions.

#include "library/sand_state.hpp"

namespace alluvium {
namespace {

static_assert(std::is_same_v<MaterialFilter, sand::MaterialMask>);
static_assert(static_cast<int>(SandEventKind::reaction) + 1 == sand::Happening::kinds);

MaterialFilter filter_of(const sand::Materials& materials, const sand::Selection& selection) {
  MaterialFilter filter;
  for (const MaterialId id : materials.resolve(selection, sand::empty_id)) filter.set(id);
  return filter;
}

MaterialFilter firm_ground(const sand::Materials& materials) {
  MaterialFilter filter;
  for (int id = 0; id < materials.size(); ++id)
    filter[id] =
        materials[id].kind == sand::Kind::solid || materials[id].kind == sand::Kind::powder;
  return filter;
}

sand::Actor actor_of(const ActorDef& def, ActorId id) {
  return {def.x,
          def.y,
          def.width,
          def.height,
          def.step_height,
          def.shove,
          def.mass.value_or(static_cast<double>(def.width) * def.height),
          static_cast<sand::Handle>(id)};
}

}  // namespace

MaterialFilter SandWorld::select(const std::vector<std::string>& names) const {
  const sand::Materials& table = state_->world.materials();
  MaterialFilter filter;
  for (const std::string& given : names) {
    const std::string name = lower_case(given);
    MaterialFilter meant;
    if (const auto kind = sand::kind_in_plural(name)) {
      meant = filter_of(table, {.kinds = {*kind}});
    } else if (!table.find(name)) {
      meant = filter_of(table, {.tags = {name}});
    }
    filter |= meant.any() ? meant : MaterialFilter().set(table.id(given));
  }
  return filter;
}

void SandWorld::write_cells(Rect rect, std::span<const MaterialId> materials, const WriteDef& def) {
  const sand::Rect place = inner_rect(rect);
  const std::uint64_t cells = static_cast<std::uint64_t>(rect.width) * rect.height;
  if (materials.size() != cells || (!def.colours.empty() && def.colours.size() != 4 * cells)) {
    throw Error(
        ErrorCode::bad_value,
        fmt::format(
            "{} by {} cells need {} materials and {} bytes of colour or none, not {} and {}",
            rect.width, rect.height, cells, 4 * cells, materials.size(), def.colours.size()));
  }
  state_->world.print({place, materials, def.colours, def.overlay, def.loose});
}

std::vector<std::int64_t> SandWorld::dig(const Area& area, const DigDef& def) {
  require(def.most >= 0, "the most to dig must not be negative");
  sand::World& world = state_->world;
  const MaterialFilter wanted = def.only ? *def.only : firm_ground(world.materials());
  std::vector<std::int64_t> taken(world.materials().size());
  std::int64_t most = def.most;
  for (const sand::Rect rect : cover(area, world)) world.dig(rect, wanted, most, taken);
  return taken;
}

void SandWorld::explode(int x, int y, int radius, std::optional<MaterialId> debris) {
  check_coordinates({x, y});
  const MaterialId fire = state_->world.materials().find("fire").value_or(sand::empty_id);
  state_->world.add_bomb({x, y, radius, debris.value_or(fire)});
}

void SandWorld::push(const Area& area, CellVelocity velocity) {
  for (const double part : {velocity.x, velocity.y}) check_range("a push", part, -1000, 1000);
  state_->world.impel(cover(area, state_->world),
                      [&](sand::Point) { return sand::Vec{velocity.x, velocity.y}; });
}

void SandWorld::repel(const Circle& circle, double speed) {
  check_range("a push", speed, -1000, 1000);
  state_->world.impel(cover(circle, state_->world), [&](sand::Point cell) {
    const sand::Vec away = to_vec(cell - sand::Point{circle.x, circle.y});
    const double distance = length(away);
    return distance == 0 ? sand::Vec()
                         : (speed * (1 - (distance / circle.radius)) / distance) * away;
  });
}

ActorId SandWorld::add_actor(const ActorDef& def) {
  return ActorId{state_->world.add_actor(actor_of(def, {}))};
}

SandActor SandWorld::move_actor(ActorId id, double dx, double dy) {
  state_->world.move_actor(static_cast<sand::Handle>(id), {dx, dy});
  return actor(id);
}

void SandWorld::set_actor(ActorId id, const ActorDef& def) {
  state_->world.replace_actor(actor_of(def, id));
}

void SandWorld::remove_actor(ActorId id) {
  state_->world.remove_actor(static_cast<sand::Handle>(id));
}

std::vector<ActorId> SandWorld::actors() const {
  return handles_of<ActorId>(state_->world.props().actors);
}

SandActor SandWorld::actor(ActorId id) const {
  const sand::World& world = state_->world;
  const sand::Actor& found =
      *find_by_handle(world.props().actors, static_cast<sand::Handle>(id), "actor");
  const sand::Vicinity around = world.look_around(found);
  const auto [right, down, left, up] = around.is_blocked;
  SandActor seen{.id = id,
                 .def = {found.x, found.y, found.width, found.height, found.step_height,
                         found.shove, found.mass},
                 .cells = outer_rect(found.box()),
                 .on_ground = down,
                 .blocked_up = up,
                 .blocked_left = left,
                 .blocked_right = right,
                 .immersion = around.immersion,
                 .heat = around.heat,
                 .ground_velocity = {around.ground_velocity.x, around.ground_velocity.y}};
  for (const auto& [x, y] : around.touched) seen.touching.set(world.cell(x, y).material);
  seen.touching.reset(sand::empty_id);
  return seen;
}

SandEvents SandWorld::take_events() {
  const sand::Chronicle::Page page = state_->world.chronicle().take();
  SandEvents taken{.dropped = page.dropped};
  for (const auto& [kind, x, y, material, result, cells, speed, tick] : page.happenings)
    taken.events.push_back(
        {static_cast<SandEventKind>(kind), tick, x, y, material, result, cells, speed});
  return taken;
}

void SandWorld::set_event_limit(int limit) {
  check_range("the limit of events", limit, 0, 1'000'000);
  state_->world.chronicle().set_limit(limit);
}

void SandWorld::watch_reactions(const MaterialFilter& from, const MaterialFilter& to) {
  state_->world.chronicle().watch(from, to);
}

void SandWorld::unwatch_reactions() { state_->world.chronicle().unwatch(); }

std::optional<RayHit> SandWorld::cast_ray(const Ray& ray,
                                          const std::optional<MaterialFilter>& stops) const {
  const sand::World& world = state_->world;
  const auto hit = world.cast_ray({ray.x0, ray.y0}, {ray.x1, ray.y1},
                                  stops ? *stops : firm_ground(world.materials()));
  if (!hit) return std::nullopt;
  return RayHit{
      hit->place.x, hit->place.y,  hit->distance, hit->cell.x,
      hit->cell.y,  hit->normal.x, hit->normal.y, world.cell(hit->cell.x, hit->cell.y).material};
}

std::vector<std::int64_t> SandWorld::overlap(const Area& area) const {
  const sand::World& world = state_->world;
  std::vector<std::int64_t> counts(world.materials().size());
  for (const sand::Rect rect : cover(area, world)) world.count(rect, counts);
  return counts;
}

Scene SandWorld::copy_region(Rect rect) const {
  check_inside(rect, state_->world);
  auto region = std::make_shared<const sand::Snapshot>(state_->world.excerpt(inner_rect(rect)));
  return SceneAccess::wrap(sand::Scene{.def = region->def, .saved = region, .speed = state_->speed},
                           "the region");
}

void SandWorld::load_region(const Scene& region, int x, int y) {
  check_coordinates({x, y});
  (void)SceneAccess::as<sand::Scene>(region);
  state_->world.implant(*std::get<sand::Scene>(SceneAccess::started(region)).saved, x, y);
}

void SandWorld::unload_region(Rect rect) { state_->world.unload(inner_rect(rect)); }

void SandWorld::scroll(int dx, int dy) { state_->world.scroll(dx, dy); }

}  // namespace alluvium
