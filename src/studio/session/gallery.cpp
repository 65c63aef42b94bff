#include "studio/session/gallery.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/text.hpp"
#include "io/scenes/scene_file.hpp"
#include "studio/fluid/camera.hpp"
#include "studio/fluid/particle_count.hpp"

namespace alluvium::studio {
namespace {

constexpr auto measured_scenes = std::to_array<std::string_view>(
    {"avalanche",     "dam",         "dam-break-96k", "inferno",    "martin-moyce", "kramer-sphere",
     "orifice",       "rain",        "settled",       "sink",       "spheric-10",   "spheric-2",
     "standing-wave", "still-water", "u-tube",        "bui-column", "lube-column",  "heap",
     "silo",          "ergun-bed",   "porous-dam",    "tempest"});

Still::Sand run_for_still(const sand::Scene& scene, bool measured) {
  sand::World world = sand::build_world(scene, {.threads = 1});
  world.advance(measured ? 40 : 8 * sand::ticks_per_second);
  return {world.def(), sand::take_patches(world)};
}

render::FluidFrame run_for_still(fluid::Scene scene, bool measured) {
  if (scene.has_grains()) {
    // Its shapes are the picture, and would not bear fewer particles.
    fluid::World world(scene, {.threads = 1});
    world.advance(measured ? 0.05 : 0.2);
    return render::FluidFrame(world);
  }
  scene = with_particle_count(scene, measured ? 3000 : 6000);
  scene.solver = fluid::SolverKind::relaxed;
  fluid::World world(scene, {.threads = 1});
  // About the time that a wave takes to cross the tank; a jet needs longer.
  const double crossing = std::sqrt(fluid::largest(scene.tank.size) / fluid::standard_gravity);
  world.advance((scene.emitters.empty() ? 1 : 2) * crossing);
  return render::FluidFrame(world);
}

}  // namespace

bool fits_to_machine(std::string_view name) { return lower_case(name) == opening_fluid_scene; }

const char* title_of(Shelf shelf) {
  return std::array{"Sand", "Fluid", "Benchmarks and experiments"}.at(
      static_cast<std::size_t>(shelf));
}

std::vector<GalleryEntry> gallery() {
  std::vector<GalleryEntry> entries;
  for (const std::string& name : io::built_in_scene_names()) {
    const io::Scene scene = io::built_in_scene(name);
    Shelf shelf = std::holds_alternative<sand::Scene>(scene) ? Shelf::sand : Shelf::fluid;
    if (std::ranges::count(measured_scenes, name) > 0) shelf = Shelf::measured;
    entries.push_back({name, as_title(name),
                       std::visit([](const auto& kind) { return kind.about; }, scene), shelf,
                       std::holds_alternative<fluid::Scene>(scene)});
  }
  std::ranges::stable_sort(entries, {}, [](const GalleryEntry& entry) {
    return std::pair(entry.shelf,
                     entry.name != opening_sand_scene && entry.name != opening_fluid_scene);
  });
  return entries;
}

void StillMaker::step() {
  const std::string name = waiting_.front();
  waiting_.erase(waiting_.begin());
  const bool measured = std::ranges::count(measured_scenes, name) > 0;
  std::visit([&](const auto& scene) { done_.push_back({name, run_for_still(scene, measured)}); },
             io::built_in_scene(name));
}

gpu::Texture ThumbnailPainter::paint(Still still) {
  const gpu::Region all{0, 0, width, height};
  gpu::Texture texture = device_.make_texture({.width = width, .height = height, .target = true});
  if (const auto* world = std::get_if<Still::Sand>(&still.content)) {
    render::SandRenderer& renderer =
        sand_ ? *sand_ : sand_.emplace(device_, gpu::Format::rgba8, world->def);
    renderer.reset(world->def);
    renderer.upload(world->patches);
    render::SandView view = render::fitted_view(world->def, all);
    view.look = render::SandLook::studio;
    device_.render(texture, {}, [&](gpu::Pass& pass) { renderer.draw(pass, view); });
  } else {
    render::FluidRenderer& renderer =
        fluid_ ? *fluid_ : fluid_.emplace(device_, gpu::Format::rgba8);
    auto& frame = std::get<render::FluidFrame>(still.content);
    const render::Eye eye = Camera(frame.tank, width, height, 50).eye();
    renderer.show(std::move(frame));
    renderer.render({.eye = eye, .canvas = all}, width, height);
    device_.render(texture, {}, [&](gpu::Pass& pass) { renderer.draw(pass); });
  }
  return texture;
}

}  // namespace alluvium::studio
