#include "render/fluid_frame.hpp"

#include <bit>
#include <cmath>

namespace alluvium::render {
namespace {

/// Up to a number that reads well on a legend.
double rounded_up(double value) {
  const double unit = std::pow(10, std::floor(std::log10(value)));
  return std::ceil(value / unit) * unit;
}

}  // namespace

const std::vector<std::string>& look_names() {
  static const std::vector<std::string> names{"water", "speed", "pressure", "density"};
  return names;
}

FluidFrame::FluidFrame(fluid::World& world)
    : tank(world.tank()),
      first_size(world.scene().tank.size),
      spacing(world.scene().spacing),
      rest_density(world.settings().density),
      gravity(std::max(glm::length(world.settings().gravity), 1.0)),
      pull(glm::conjugate(tank.orientation()) * world.settings().gravity),
      viscosity(world.settings().viscosity),
      time(world.time()),
      has_moved(world.effort().steps > 0),
      depth(0.2 * first_size.y),
      obstacles(world.scene().obstacles),
      bodies(world.solids().bodies().begin(), world.solids().bodies().end()),
      substances(world.scene().substances),
      grains(world.scene().solver == fluid::SolverKind::mpm ? fluid::grain_substances(substances)
                                                            : 0),
      first_substance(world.scene().first_liquid()),
      camera(world.scene().camera),
      on_gpu(fluid_gpu::copy_for_drawing(world.solver())) {
  for (const fluid::BodyDef& body : world.scene().bodies) {
    body_colours.push_back(body.colour);
    body_colours.back().a = body.is_glass ? 0 : 255;
  }
  for (const fluid::Liquid& liquid : world.scene().liquids)
    depth = std::max(depth, fluid::clipped(fluid::bounds(liquid.shape), first_size).size.y);
  if (on_gpu) return;
  const fluid::Particles& particles = world.raw_particles();
  positions = particles.position;
  velocities = particles.velocity;
  densities = particles.density;
  for (int i = 0; i < particles.size(); ++i) {
    velocities[i].w = particles.pressure[i];
    positions[i].w = fluid_gpu::with_seed(
        fluid_gpu::with_substance(particles.has_matter ? particles.warm_start[i] : 0,
                                  particles.substance[i]),
        particles.id[i]);
  }
}

ValueRange FluidFrame::legend(FluidLook look) const {
  if (look == FluidLook::pressure)
    return {0, rounded_up(0.8 * rest_density * gravity * depth), "Pa"};
  if (look == FluidLook::density) return {0.6 * rest_density, 1.1 * rest_density, "kg/m³"};
  return {0, rounded_up(std::sqrt(1.5 * gravity * depth)), "m/s"};
}

}  // namespace alluvium::render
