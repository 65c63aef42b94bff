// Both engines, with no window: a material of its own poured on sand, and a dam that breaks.

#include <algorithm>
#include <alluvium/fluid.hpp>
#include <alluvium/sand.hpp>
#include <iostream>

namespace {

void pour_slime() {
  alluvium::SandWorld world({.width = 64, .height = 16});
  world.add_materials(R"(
    [[material]]
    name = "slime"
    like = "oil"
    colour = [120, 220, 80]
  )");
  const alluvium::MaterialId slime = world.material("slime");
  world.paint(alluvium::Circle{32, 7, 7}, {.material = world.material("sand")});
  world.add_emitter({.material = slime, .rect = {8, 0, 2, 1}, .duration = 40});
  world.step(8 * alluvium::SandWorld::ticks_per_second);

  for (int y = 0; y < world.height(); ++y) {
    for (int x = 0; x < world.width(); ++x) {
      const alluvium::MaterialId material = world.cell(x, y).material;
      std::cout << (material == 0 ? ' ' : material == slime ? '~' : '#');
    }
    std::cout << '\n';
  }
  std::cout << world.counts()[slime] << " cells of slime, hash " << world.hash() << '\n';
}

void break_dam() {
  alluvium::FluidWorld world({.spacing = 0.05,
                              .tank = {2, 1, 0.3},
                              .liquids = {{alluvium::Box{{0, 0, 0}, {0.4, 0.6, 0.3}}}}});
  std::vector<alluvium::Particle> particles;
  for (int tenth = 1; tenth <= 4; ++tenth) {
    world.step(0.1);
    world.read_particles(particles);
    float front = 0;
    for (const alluvium::Particle& particle : particles)
      front = std::max(front, particle.position[0]);
    std::cout << "after " << world.time() << " s the water has reached " << front << " m\n";
  }
  std::cout << particles.size() << " particles, hash " << world.hash() << '\n';
}

}  // namespace

int main() {
  try {
    pour_slime();
    break_dam();
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
