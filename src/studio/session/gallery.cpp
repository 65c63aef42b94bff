#include "studio/session/gallery.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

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

/// Each call takes one step of a world, and the last gives its picture.
using StillRun = std::function<std::optional<Still::Content>()>;

StillRun run_for_still(const sand::Scene& scene, bool measured) {
  return [world = std::make_shared<sand::World>(sand::build_world(scene, {.threads = 1})),
          left = measured ? 40
                          : 8 * sand::ticks_per_second]() mutable -> std::optional<Still::Content> {
    world->advance();
    if (--left > 0) return std::nullopt;
    return Still::Sand{world->def(), sand::take_patches(*world)};
  };
}

StillRun run_for_still(fluid::Scene scene, bool measured) {
  double end = measured ? 0.05 : 0.2;
  // The shapes of grains are the picture, and would not bear fewer particles.
  if (!scene.has_grains()) {
    scene = with_particle_count(scene, measured ? 3000 : 6000);
    scene.solver = fluid::SolverKind::relaxed;
    // About the time that a wave takes to cross the tank; a jet needs longer.
    const double crossing = std::sqrt(fluid::largest(scene.tank.size) / fluid::standard_gravity);
    end = (scene.emitters.empty() ? 1 : 2) * crossing;
  }
  return [world = std::make_shared<fluid::World>(scene, fluid::Execution{.threads = 1}),
          end]() -> std::optional<Still::Content> {
    world->step(end);
    if (!world->has_reached(end)) return std::nullopt;
    return render::FluidFrame(*world);
  };
}

StillRun run_for_still(const std::string& name) {
  const bool measured = std::ranges::count(measured_scenes, name) > 0;
  return std::visit([&](const auto& scene) { return run_for_still(scene, measured); },
                    io::built_in_scene(name));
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

Still make_still(const std::string& name) {
  for (const StillRun run = run_for_still(name);;) {
    if (auto content = run()) return {name, std::move(*content)};
  }
}

void StillMaker::step() {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point end = Clock::now() + slice_;
  if (!run_) run_ = run_for_still(waiting_.front());
  std::optional<Still::Content> content = run_();
  while (!content && Clock::now() < end) content = run_();
  if (!content) return;
  done_.push_back({waiting_.front(), std::move(*content)});
  waiting_.erase(waiting_.begin());
  run_ = nullptr;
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
