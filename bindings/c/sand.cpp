#include "bindings/c/sand_values.hpp"

using namespace alluvium;
using namespace alluvium::bindings::c;

namespace {

template <class Value>
void tell(Value* listener, const Value& value) {
  if (listener != nullptr) *listener = value;
}

}  // namespace

alv_sand_def alv_default_sand_def() {
  const SandDef def;
  return {def.width,      def.height,    def.seed, def.flutter,
          def.open_edges, def.levelling, def.air,  def.collapse};
}

alv_brush alv_default_brush(uint8_t material) {
  return {.fill = Brush().fill, .facing = ALV_FACING_USUAL, .material = material};
}

alv_sand_emitter_def alv_default_sand_emitter_def(uint8_t material, alv_rect rect) {
  return to_c(SandEmitterDef{material, from_c(rect)});
}

alv_actor_def alv_default_actor_def(double x, double y) { return to_c(ActorDef{x, y}); }

alv_area alv_area_rect(int32_t x, int32_t y, int32_t width, int32_t height) {
  return {rect_area, x, y, width, height, 0};
}

alv_area alv_area_circle(int32_t x, int32_t y, double radius) {
  return {circle_area, x, y, 0, 0, radius};
}

alv_area alv_area_line(int32_t x0, int32_t y0, int32_t x1, int32_t y1, int32_t width) {
  return {line_area, x0, y0, x1, y1, static_cast<double>(width)};
}

alv_status alv_sand_create(const alv_sand_def* def, const alv_execution* execution,
                           alv_handle* world) {
  return guarded([&] {
    const auto [width, height, seed, flutter, open_edges, levelling, air, collapse] =
        at(def, "def");
    const SandDef own{width, height, seed, open_edges, flutter, levelling, air, collapse};
    give(world, [&] { return add(SandWorld(own, execution_of(execution))); });
  });
}

alv_status alv_sand_take_events(alv_handle world, const alv_event** events, size_t* count,
                                int64_t* dropped) {
  const auto take = [&](Entry& entry) {
    SandEvents taken = entry.as<SandWorld>().take_events();
    tell(dropped, taken.dropped);
    return std::move(taken.events);
  };
  return lend(world, events, count, take, [](const SandEvent& event) { return to_c(event); });
}

// Edits.

alv_status alv_sand_add_materials(alv_handle world, const char* toml) {
  return with<SandWorld>(world, [&](SandWorld& own) { own.add_materials(text(toml, "toml")); });
}

alv_status alv_sand_paint(alv_handle world, alv_area area, const alv_brush* brush) {
  return with<SandWorld>(
      world, [&](SandWorld& own) { own.paint(from_c(area), from_c(at(brush, "brush"))); });
}

alv_status alv_sand_write_cells(alv_handle world, alv_rect rect, const uint8_t* materials,
                                const uint8_t* colours, size_t count, uint32_t flags) {
  return with<SandWorld>(world, [&](SandWorld& own) {
    if (flags > (ALV_WRITE_OVERLAY | ALV_WRITE_LOOSE))
      throw Error(ErrorCode::bad_value, "there is no such flag");
    own.write_cells(from_c(rect), items(materials, count, "materials"),
                    {items(colours, colours != nullptr ? 4 * count : 0, "colours"),
                     (flags & ALV_WRITE_OVERLAY) != 0, (flags & ALV_WRITE_LOOSE) != 0});
  });
}

alv_status alv_sand_dig(alv_handle world, alv_area area, const alv_filter* only, int64_t most,
                        alv_counts* taken) {
  return with<SandWorld>(world, [&](SandWorld& own) {
    tell(taken, to_c(own.dig(from_c(area), {from_c(only), most != -1 ? most : DigDef().most})));
  });
}

alv_status alv_sand_explode(alv_handle world, int32_t x, int32_t y, int32_t radius,
                            int32_t debris) {
  return with<SandWorld>(world, [&](SandWorld& own) {
    own.explode(
        x, y, radius,
        debris != -1 ? std::optional(choice(debris, MaterialId{255}, "material")) : std::nullopt);
  });
}

alv_status alv_sand_push(alv_handle world, alv_area area, alv_vec2 velocity) {
  return with<SandWorld>(world, [&](SandWorld& own) { own.push(from_c(area), from_c(velocity)); });
}

alv_status alv_sand_repel(alv_handle world, int32_t x, int32_t y, double radius, double speed) {
  return with<SandWorld>(world, [&](SandWorld& own) { own.repel({x, y, radius}, speed); });
}

alv_status alv_sand_stir(alv_handle world, alv_area area, alv_vec2 velocity) {
  return with<SandWorld>(world, [&](SandWorld& own) { own.stir(from_c(area), from_c(velocity)); });
}

alv_status alv_sand_add_heat(alv_handle world, alv_area area, int32_t degrees) {
  return with<SandWorld>(world, [&](SandWorld& own) { own.add_heat(from_c(area), degrees); });
}

alv_status alv_sand_click(alv_handle world, int32_t x, int32_t y, bool* found) {
  return with<SandWorld>(world, [&](SandWorld& own) { tell(found, own.click(x, y)); });
}

alv_status alv_sand_set_emitter(alv_handle world, uint32_t emitter,
                                const alv_sand_emitter_def* def) {
  return with<SandWorld>(
      world, [&](SandWorld& own) { own.set_emitter(EmitterId{emitter}, from_c(at(def, "def"))); });
}

alv_status alv_sand_move_actor(alv_handle world, uint32_t actor, double dx, double dy,
                               alv_actor* state) {
  return with<SandWorld>(
      world, [&](SandWorld& own) { tell(state, to_c(own.move_actor(ActorId{actor}, dx, dy))); });
}

alv_status alv_sand_set_actor(alv_handle world, uint32_t actor, const alv_actor_def* def) {
  return with<SandWorld>(
      world, [&](SandWorld& own) { own.set_actor(ActorId{actor}, from_c(at(def, "def"))); });
}

alv_status alv_sand_remove_actor(alv_handle world, uint32_t actor) {
  return with<SandWorld>(world, [&](SandWorld& own) { own.remove_actor(ActorId{actor}); });
}

alv_status alv_sand_loosen(alv_handle world, alv_area area) {
  return with<SandWorld>(world, [&](SandWorld& own) { own.loosen(from_c(area)); });
}

alv_status alv_sand_make_bodies(alv_handle world) {
  return with<SandWorld>(world, [&](SandWorld& own) { own.make_bodies(); });
}

alv_status alv_sand_add_pin(alv_handle world, const alv_pin* pin) {
  return with<SandWorld>(world, [&](SandWorld& own) {
    const auto [x, y, spin, is_motor] = at(pin, "pin");
    own.add_pin({x, y, is_motor ? std::optional(spin) : std::nullopt});
  });
}

alv_status alv_sand_remove_pins(alv_handle world, alv_rect rect) {
  return with<SandWorld>(world, [&](SandWorld& own) { own.remove_pins(from_c(rect)); });
}

alv_status alv_sand_grab(alv_handle world, int32_t x, int32_t y, bool* found) {
  return with<SandWorld>(world, [&](SandWorld& own) { tell(found, own.grab(x, y)); });
}

alv_status alv_sand_drag(alv_handle world, int32_t x, int32_t y) {
  return with<SandWorld>(world, [&](SandWorld& own) { own.drag(x, y); });
}

alv_status alv_sand_release(alv_handle world) {
  return with<SandWorld>(world, [&](SandWorld& own) { own.release(); });
}

alv_status alv_sand_launch(alv_handle world, int32_t x, int32_t y, alv_vec2 velocity, double spin,
                           bool* found) {
  return with<SandWorld>(
      world, [&](SandWorld& own) { tell(found, own.launch(x, y, from_c(velocity), spin)); });
}

alv_status alv_sand_set_event_limit(alv_handle world, int32_t limit) {
  return with<SandWorld>(world, [&](SandWorld& own) { own.set_event_limit(limit); });
}

alv_status alv_sand_watch_reactions(alv_handle world, const alv_filter* from,
                                    const alv_filter* to) {
  return with<SandWorld>(world, [&](SandWorld& own) {
    own.watch_reactions(from_c(at(from, "from")), from_c(at(to, "to")));
  });
}

alv_status alv_sand_unwatch_reactions(alv_handle world) {
  return with<SandWorld>(world, [&](SandWorld& own) { own.unwatch_reactions(); });
}

alv_status alv_sand_load_region(alv_handle world, alv_handle scene, int32_t x, int32_t y) {
  return with<SandWorld>(world,
                         [&](SandWorld& own) { own.load_region(find(scene)->as<Scene>(), x, y); });
}

alv_status alv_sand_unload_region(alv_handle world, alv_rect rect) {
  return with<SandWorld>(world, [&](SandWorld& own) { own.unload_region(from_c(rect)); });
}

alv_status alv_sand_scroll(alv_handle world, int32_t dx, int32_t dy) {
  return with<SandWorld>(world, [&](SandWorld& own) { own.scroll(dx, dy); });
}

alv_status alv_sand_add_emitter(alv_handle world, const alv_sand_emitter_def* def,
                                uint32_t* emitter) {
  return get<SandWorld>(world, emitter, [&](SandWorld& own) {
    return static_cast<uint32_t>(own.add_emitter(from_c(at(def, "def"))));
  });
}

alv_status alv_sand_add_actor(alv_handle world, const alv_actor_def* def, uint32_t* actor) {
  return get<SandWorld>(world, actor, [&](SandWorld& own) {
    return static_cast<uint32_t>(own.add_actor(from_c(at(def, "def"))));
  });
}

// Readings.

alv_status alv_sand_get_info(alv_handle world, alv_sand_info* info) {
  return get<SandWorld>(world, info, [&](SandWorld& own) {
    return alv_sand_info{own.width(), own.height(), own.ticks(), own.at_rest()};
  });
}

alv_status alv_sand_material(alv_handle world, const char* name, uint8_t* material) {
  return get<SandWorld>(world, material,
                        [&](SandWorld& own) { return own.material(text(name, "name")); });
}

alv_status alv_sand_select(alv_handle world, const char* const* names, size_t count,
                           alv_filter* filter) {
  return get<SandWorld>(world, filter, [&](SandWorld& own) {
    std::vector<std::string> all;
    for (const char* name : items(names, count, "names")) all.emplace_back(text(name, "a name"));
    return to_c(own.select(all));
  });
}

alv_status alv_sand_get_emitter(alv_handle world, uint32_t emitter, alv_sand_emitter_def* def) {
  return get<SandWorld>(world, def,
                        [&](SandWorld& own) { return to_c(own.emitter(EmitterId{emitter})); });
}

alv_status alv_sand_get_actor(alv_handle world, uint32_t actor, alv_actor* state) {
  return get<SandWorld>(world, state,
                        [&](SandWorld& own) { return to_c(own.actor(ActorId{actor})); });
}

alv_status alv_sand_body_at(alv_handle world, int32_t x, int32_t y, alv_sand_body* body) {
  return get<SandWorld>(
      world, body, [&](SandWorld& own) { return to_c(own.body_at(x, y).value_or(SandBody())); });
}

alv_status alv_sand_cell(alv_handle world, int32_t x, int32_t y, alv_cell* cell) {
  return get<SandWorld>(world, cell, [&](SandWorld& own) {
    const Cell seen = own.cell(x, y);
    return alv_cell{to_c(seen.velocity), to_c(own.flow(x, y)), seen.heat, seen.material,
                    own.is_charged(x, y)};
  });
}

alv_status alv_sand_cast_ray(alv_handle world, alv_vec2 from, alv_vec2 to, const alv_filter* stops,
                             alv_ray_hit* hit) {
  return get<SandWorld>(world, hit, [&](SandWorld& own) {
    return to_c(own.cast_ray({from.x, from.y, to.x, to.y}, from_c(stops)));
  });
}

alv_status alv_sand_overlap(alv_handle world, alv_area area, alv_counts* counts) {
  return get<SandWorld>(world, counts,
                        [&](SandWorld& own) { return to_c(own.overlap(from_c(area))); });
}

alv_status alv_sand_counts(alv_handle world, alv_counts* counts) {
  return get<SandWorld>(world, counts, [&](SandWorld& own) { return to_c(own.counts()); });
}

alv_status alv_sand_copy_region(alv_handle world, alv_rect rect, alv_handle* scene) {
  return get<SandWorld>(world, scene,
                        [&](SandWorld& own) { return add(own.copy_region(from_c(rect))); });
}

alv_status alv_sand_read_materials(alv_handle world, alv_rect rect, uint8_t* out, size_t size,
                                   size_t stride) {
  return with<SandWorld>(world, [&](SandWorld& own) {
    own.read_materials(from_c(rect), items(out, size, "out"), stride);
  });
}

alv_status alv_sand_read_pixels(alv_handle world, alv_rect rect, uint8_t* out, size_t size,
                                size_t stride) {
  return with<SandWorld>(world, [&](SandWorld& own) {
    own.read_pixels(from_c(rect), items(out, size, "out"), stride);
  });
}

alv_status alv_sand_read_heat(alv_handle world, alv_rect rect, float* out, size_t size,
                              size_t stride) {
  return with<SandWorld>(
      world, [&](SandWorld& own) { own.read_heat(from_c(rect), items(out, size, "out"), stride); });
}

alv_status alv_sand_read_pressure(alv_handle world, alv_rect rect, float* out, size_t size,
                                  size_t stride) {
  return with<SandWorld>(world, [&](SandWorld& own) {
    own.read_pressure(from_c(rect), items(out, size, "out"), stride);
  });
}

alv_status alv_sand_read_flow(alv_handle world, alv_rect rect, float* out, size_t size,
                              size_t stride) {
  return with<SandWorld>(
      world, [&](SandWorld& own) { own.read_flow(from_c(rect), items(out, size, "out"), stride); });
}

alv_status alv_sand_materials(alv_handle world, const alv_material_info** materials,
                              size_t* count) {
  return lend(
      world, materials, count, [&](Entry& entry) { return entry.as<SandWorld>().materials(); },
      [](const MaterialInfo& one) {
        return alv_material_info{one.name.c_str(),
                                 one.about.c_str(),
                                 one.kind.c_str(),
                                 {one.colour[0], one.colour[1], one.colour[2]}};
      });
}

alv_status alv_sand_actors(alv_handle world, const uint32_t** actors, size_t* count) {
  return lend(
      world, actors, count, [&](Entry& entry) { return entry.as<SandWorld>().actors(); },
      [](ActorId id) { return static_cast<uint32_t>(id); }, 1);
}

alv_status alv_sand_bodies(alv_handle world, const alv_sand_body** bodies, size_t* count) {
  return lend(
      world, bodies, count, [&](Entry& entry) { return entry.as<SandWorld>().bodies(); },
      [](const auto& item) { return to_c(item); });
}

alv_status alv_sand_pins(alv_handle world, const alv_pin** pins, size_t* count) {
  return lend(
      world, pins, count, [&](Entry& entry) { return entry.as<SandWorld>().pins(); },
      [](const SandPin& pin) {
        return alv_pin{pin.x, pin.y, pin.spin.value_or(0), pin.spin.has_value()};
      });
}

alv_status alv_sand_take_changes(alv_handle world, const alv_rect** rects, size_t* count) {
  return lend(
      world, rects, count, [&](Entry& entry) { return entry.as<SandWorld>().take_changes(); },
      [](const auto& item) { return to_c(item); });
}
