#include "bindings/script/table.hpp"

namespace alluvium::bindings::script {

void add_fluid_calls(Table& table) {
  using enum Table::Pace;
  table.add(
      "fluid(world, options)",
      [](Table::Nothing, const FluidDef& def, const Machine& how) {
        return FluidWorld(def, {how.threads, how.simd});
      },
      slow);
  table.add(
      "fluid.step(seconds, progress)",
      [](FluidWorld& world, double seconds, const StepMonitor& monitor) {
        world.step(seconds, monitor);
      },
      slow);
  table.add("fluid.particles()", [](FluidWorld& world) {
    std::vector<Particle> particles;
    world.read_particles(particles, ParticleOrder::by_id);
    return particles;
  });
  table.add("fluid.materials()", [](FluidWorld& world) {
    std::vector<FluidMaterial> materials;
    world.read_materials(materials, ParticleOrder::by_id);
    return materials;
  });

  table.add("fluid.warnings()", &FluidWorld::warnings);
  table.add("fluid.add_emitter(emitter)", &FluidWorld::add_emitter, slow);
  table.add("fluid.set_emitter(id, emitter)", &FluidWorld::set_emitter);
  table.add("fluid.emitter(id)", &FluidWorld::emitter);
  table.add("fluid.set_gravity(gravity)", &FluidWorld::set_gravity);
  table.add("fluid.set_setting(name, value)", &FluidWorld::set_setting);
  table.add("fluid.setting(name)", &FluidWorld::setting);
  table.add("fluid.turn_tank(degrees)", &FluidWorld::turn_tank);
  table.add("fluid.set_attractor(attractor)", &FluidWorld::set_attractor);
  table.add("fluid.hold_body(body, place)", &FluidWorld::hold_body);
  table.add("fluid.release_body()", &FluidWorld::release_body);
  table.add("fluid.probes()", &FluidWorld::probes);
  table.add("fluid.measure(probe)", &FluidWorld::measure);
  table.add("fluid.bodies()", &FluidWorld::bodies);
  table.add("fluid.surface(of_grains)", &FluidWorld::surface, slow);
  table.add("fluid.restore(snapshot)", &FluidWorld::restore, slow);
  table.add("fluid.particle_count()", &FluidWorld::particle_count);
  table.add("fluid.spacing()", &FluidWorld::spacing);
  table.add("fluid.tank()", &FluidWorld::tank);
  table.add("fluid.time()", &FluidWorld::time);
}

}  // namespace alluvium::bindings::script
