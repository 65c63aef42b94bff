#include "bindings/script/table.hpp"

namespace alluvium::bindings::script {
namespace {

template <class Element, std::size_t elements_a_cell, auto read>
std::vector<Element> read_cells(SandWorld& world, Rect rect) {
  // A rectangle that the world will refuse gets no room.
  std::vector<Element> out(elements_a_cell * std::clamp(rect.width, 0, world.width()) *
                           std::clamp(rect.height, 0, world.height()));
  (world.*read)(rect, out, 0);
  return out;
}

}  // namespace

void add_sand_calls(Table& table) {
  using enum Table::Pace;
  table.add("sand(world, options)", [](Table::Nothing, const SandDef& def, const Machine& how) {
    return SandWorld(def, {how.threads, how.simd});
  });
  table.add(
      "sand.step(ticks, progress)",
      [](SandWorld& world, std::int64_t ticks, const StepMonitor& monitor) {
        world.step(ticks, monitor);
      },
      slow);
  table.add("sand.add_materials(toml, name)",
            [](Held& self, std::string_view toml, std::string_view name) {
              self.material_names.clear();
              self.as<SandWorld>().add_materials(toml, name);
            });
  table.add("sand.restore(snapshot)", [](Held& self, const SandSnapshot& snapshot) {
    self.material_names.clear();
    self.as<SandWorld>().restore(snapshot);
  });
  table.add("sand.material(name)",
            [](SandWorld& world, std::string_view name) { return int{world.material(name)}; });
  table.add("sand.write_cells(rect, materials, colours, overlay, loose)",
            [](SandWorld& world, Rect rect, const Bytes& materials,
               const std::optional<Bytes>& colours, bool overlay, bool loose) {
              world.write_cells(
                  rect, materials,
                  {colours ? *colours : std::span<const std::uint8_t>(), overlay, loose});
            });
  table.add("sand.read_materials(rect)", read_cells<std::uint8_t, 1, &SandWorld::read_materials>);
  table.add("sand.read_pixels(rect)", read_cells<std::uint8_t, 4, &SandWorld::read_pixels>);
  table.add("sand.read_heat(rect)", read_cells<float, 1, &SandWorld::read_heat>);
  table.add("sand.read_pressure(rect)", read_cells<float, 1, &SandWorld::read_pressure>);
  table.add("sand.read_flow(rect)", read_cells<float, 2, &SandWorld::read_flow>);

  table.add("sand.materials()", &SandWorld::materials);
  table.add("sand.paint(area, brush)", &SandWorld::paint);
  table.add("sand.dig(area, options)", &SandWorld::dig);
  table.add("sand.explode(x, y, radius, debris)", &SandWorld::explode);
  table.add("sand.push(area, velocity)", &SandWorld::push);
  table.add("sand.repel(circle, speed)", &SandWorld::repel);
  table.add("sand.add_heat(area, degrees)", &SandWorld::add_heat);
  table.add("sand.click(x, y)", &SandWorld::click);
  table.add("sand.is_charged(x, y)", &SandWorld::is_charged);
  table.add("sand.stir(area, velocity)", &SandWorld::stir);
  table.add("sand.add_emitter(emitter)", &SandWorld::add_emitter);
  table.add("sand.set_emitter(id, emitter)", &SandWorld::set_emitter);
  table.add("sand.emitter(id)", &SandWorld::emitter);
  table.add("sand.add_actor(actor)", &SandWorld::add_actor);
  table.add("sand.move_actor(id, dx, dy)", &SandWorld::move_actor);
  table.add("sand.set_actor(id, actor)", &SandWorld::set_actor);
  table.add("sand.remove_actor(id)", &SandWorld::remove_actor);
  table.add("sand.actors()", &SandWorld::actors);
  table.add("sand.actor(id)", &SandWorld::actor);
  table.add("sand.loosen(area)", &SandWorld::loosen);
  table.add("sand.make_bodies()", &SandWorld::make_bodies);
  table.add("sand.add_pin(pin)", &SandWorld::add_pin);
  table.add("sand.remove_pins(rect)", &SandWorld::remove_pins);
  table.add("sand.grab(x, y)", &SandWorld::grab);
  table.add("sand.drag(x, y)", &SandWorld::drag);
  table.add("sand.release()", &SandWorld::release);
  table.add("sand.launch(x, y, velocity, spin)", &SandWorld::launch);
  table.add("sand.take_events()", &SandWorld::take_events);
  table.add("sand.set_event_limit(limit)", &SandWorld::set_event_limit);
  table.add("sand.watch_reactions(sources, results)", &SandWorld::watch_reactions);
  table.add("sand.unwatch_reactions()", &SandWorld::unwatch_reactions);
  table.add("sand.cast_ray(ray, stops)", &SandWorld::cast_ray);
  table.add("sand.overlap(area)", &SandWorld::overlap);
  table.add("sand.cell(x, y)", &SandWorld::cell);
  table.add("sand.pressure(x, y)", &SandWorld::pressure);
  table.add("sand.flow(x, y)", &SandWorld::flow);
  table.add("sand.bodies()", &SandWorld::bodies);
  table.add("sand.body_at(x, y)", &SandWorld::body_at);
  table.add("sand.pins()", &SandWorld::pins);
  table.add("sand.take_changes()", &SandWorld::take_changes);
  table.add("sand.copy_region(rect)", &SandWorld::copy_region);
  table.add("sand.load_region(region, x, y)", &SandWorld::load_region);
  table.add("sand.unload_region(rect)", &SandWorld::unload_region);
  table.add("sand.scroll(dx, dy)", &SandWorld::scroll);
  table.add("sand.bounds()", &SandWorld::bounds);
  table.add("sand.ticks()", &SandWorld::ticks);
  table.add("sand.counts()", &SandWorld::counts);
  table.add("sand.at_rest()", &SandWorld::at_rest);
}

}  // namespace alluvium::bindings::script
