#include <alluvium/fluid.hpp>

#include "core/checks.hpp"
#include "core/platform.hpp"
#include "library/scene_state.hpp"
#include "solvers/registry/registry.hpp"
#include "tank/world/world.hpp"

namespace alluvium {
namespace {

static_assert(sizeof(Particle) == 32);

fluid::Point inner(Vector3 vector) { return {vector.x, vector.y, vector.z}; }

fluid::Shape inner(const Volume& volume) {
  if (const auto* sphere = std::get_if<Sphere>(&volume))
    return fluid::Sphere{inner(sphere->centre), sphere->radius};
  const Box& box = std::get<Box>(volume);
  return fluid::Box{inner(box.corner), inner(box.size)};
}

fluid::Substance inner(FluidMaterial material) {
  const auto index = static_cast<std::size_t>(material);
  require(index <= fluid::grain_materials().size(), "there is no such material");
  return index == 0 ? fluid::Substance() : fluid::made_of(fluid::grain_materials()[index - 1]);
}

fluid::Substance inner(const GrainsDef& def) {
  fluid::Substance substance = inner(def.material);
  if (!substance.grains)
    throw Error(ErrorCode::bad_value, "the material of grains cannot be liquid");
  fluid::Grains& grains = *substance.grains;
  grains.friction_angle = def.friction_angle.value_or(grains.friction_angle);
  grains.cohesion = def.cohesion.value_or(grains.cohesion);
  grains.grain_size = def.grain_size.value_or(grains.grain_size);
  grains.density = def.density.value_or(grains.density);
  grains.porosity = def.porosity.value_or(grains.porosity);
  grains.moisture = def.moisture.value_or(grains.moisture);
  grains.is_fixed = def.fixed;
  return substance;
}

fluid::SolverKind solver_of(const FluidDef& def) {
  if (def.solver == FluidSolver::mpm || !def.grains.empty()) return fluid::SolverKind::mpm;
  return def.solver == FluidSolver::relaxed ? fluid::SolverKind::relaxed : fluid::SolverKind::dfsph;
}

fluid::Scene inner(const FluidDef& def) {
  check_range("the particle limit", static_cast<double>(def.particle_limit), 0,
              fluid::max_particles);
  fluid::Scene scene{.solver = solver_of(def),
                     .spacing = def.spacing,
                     .seed = def.seed,
                     .particle_limit = def.particle_limit,
                     .settings = {.gravity = inner(def.gravity)},
                     .tank = {.size = inner(def.tank)}};
  for (const LiquidDef& liquid : def.liquids)
    scene.liquids.push_back({inner(liquid.volume), inner(liquid.velocity)});
  for (const GrainsDef& grains : def.grains)
    scene.liquids.push_back({.shape = inner(grains.volume),
                             .velocity = inner(grains.velocity),
                             .substance = fluid::find_or_add(scene.substances, inner(grains))});
  for (const Volume& volume : def.obstacles) scene.obstacles.push_back(inner(volume));
  for (const Volume& volume : def.drains) scene.drains.push_back(inner(volume));
  return scene;
}

const fluid::SettingDescription& find_setting(std::string_view name) {
  std::vector<std::string> names;
  for (const fluid::SettingDescription& setting : fluid::setting_descriptions()) {
    if (name == setting.name) return setting;
    names.emplace_back(setting.name);
  }
  throw Error(ErrorCode::unknown_name, unknown_name_message("setting", name, names));
}

}  // namespace

struct FluidSnapshot::State {
  fluid::Scene scene;
  std::optional<fluid::Pointer> pointer;
};

FluidSnapshot::FluidSnapshot(State state)
    : state_(std::make_shared<const State>(std::move(state))) {}

struct FluidWorld::State {
  State(const fluid::Scene& scene, const Execution& wanted)
      : execution{.threads = wanted.threads,
                  .simd = wanted.simd,
                  .memory = platform::available_memory().value_or(fluid::Execution().memory)},
        world(scene, execution),
        warnings(world.warnings().begin(), world.warnings().end()) {}

  /// The engine takes emitters, and a moment to go on from, only when it makes a world.
  void rebuild(const fluid::Scene& scene, std::optional<fluid::Pointer> new_pointer) {
    world = fluid::World(scene, execution);
    point(new_pointer);
  }

  void point(const std::optional<fluid::Pointer>& new_pointer) {
    world.set_pointer(new_pointer);
    pointer = new_pointer;
  }

  fluid::Execution execution;
  fluid::World world;
  std::vector<std::string> warnings;
  std::optional<fluid::Pointer> pointer;
};

FluidWorld::FluidWorld(const FluidDef& def, const Execution& execution)
    : state_(std::make_unique<State>(inner(def), execution)) {}

FluidWorld::FluidWorld(const Scene& scene, const Execution& execution)
    : state_(std::make_unique<State>(scene.state_->as<fluid::Scene>(), execution)) {}

FluidWorld::~FluidWorld() = default;
FluidWorld::FluidWorld(FluidWorld&&) noexcept = default;
FluidWorld& FluidWorld::operator=(FluidWorld&&) noexcept = default;

std::vector<std::string> FluidWorld::warnings() const { return state_->warnings; }

void FluidWorld::add_emitter(const FluidEmitterDef& def) {
  require(def.duration >= 0, "an emitter's duration must not be negative");
  fluid::Scene scene = state_->world.save();
  std::erase_if(scene.emitters, [&](const fluid::Emitter& old) { return old.until < time(); });
  scene.emitters.push_back(
      {inner(def.position), def.radius, inner(def.velocity), time(), time() + def.duration});
  scene.emitters.back().substance = fluid::find_or_add(scene.substances, inner(def.material));
  state_->rebuild(scene, state_->pointer);
}

void FluidWorld::remove_emitters() {
  fluid::Scene scene = state_->world.save();
  scene.emitters.clear();
  state_->rebuild(scene, state_->pointer);
}

void FluidWorld::set_gravity(Vector3 gravity) {
  fluid::Settings settings = state_->world.settings();
  settings.gravity = inner(gravity);
  state_->world.set_settings(settings);
}

void FluidWorld::set_setting(std::string_view name, double value) {
  const fluid::SettingDescription& setting = find_setting(name);
  if (setting.only_for && setting.only_for != state_->world.scene().solver) {
    throw Error(ErrorCode::bad_value,
                fmt::format("'{}' is only for the solver {}", name,
                            fluid::solver_names()[static_cast<std::size_t>(*setting.only_for)]));
  }
  fluid::Settings settings = state_->world.settings();
  settings.*setting.field = value;
  state_->world.set_settings(settings);
}

double FluidWorld::setting(std::string_view name) const {
  return state_->world.settings().*find_setting(name).field;
}

void FluidWorld::turn_tank(Vector3 degrees) { state_->world.turn_tank(inner(degrees)); }

void FluidWorld::set_attractor(const std::optional<Attractor>& attractor) {
  std::optional<fluid::Pointer> pointer;
  if (attractor) pointer = {inner(attractor->position), attractor->radius, attractor->strength};
  state_->point(pointer);
}

void FluidWorld::step(double seconds) { state_->world.advance(seconds); }

void FluidWorld::read_particles(std::vector<Particle>& out) const {
  const fluid::Particles& particles = state_->world.raw_particles();
  const fluid::Tank& tank = state_->world.tank();
  const auto rest_density = static_cast<float>(state_->world.settings().density);
  out.resize(particles.id.size());
  for (std::size_t i = 0; i < out.size(); ++i) {
    const fluid::Point in_tank(particles.position[i]);
    const fluid::Vec3 position(tank.to_world(in_tank));
    const fluid::Vec3 velocity(tank.velocity_in_world(in_tank, particles.velocity[i]));
    out[i] = {{position.x, position.y, position.z},
              {velocity.x, velocity.y, velocity.z},
              rest_density * particles.pressure[i],
              particles.id[i]};
  }
}

void FluidWorld::read_materials(std::vector<FluidMaterial>& out) const {
  std::array<FluidMaterial, fluid::max_substances> materials{};
  std::ranges::transform(state_->world.scene().substances, materials.begin(),
                         [](const fluid::Substance& substance) {
                           return static_cast<FluidMaterial>(substance.material_number());
                         });
  const std::vector<std::uint8_t>& substances = state_->world.raw_particles().substance;
  out.resize(substances.size());
  std::ranges::transform(substances, out.begin(), [&](std::uint8_t k) { return materials[k]; });
}

FluidSnapshot FluidWorld::snapshot() const {
  return FluidSnapshot({state_->world.save(), state_->pointer});
}

void FluidWorld::restore(const FluidSnapshot& snapshot) {
  state_->rebuild(snapshot.state_->scene, snapshot.state_->pointer);
}

std::size_t FluidWorld::particle_count() const { return state_->world.size(); }
double FluidWorld::spacing() const { return state_->world.scene().spacing; }
double FluidWorld::time() const { return state_->world.time(); }
std::uint64_t FluidWorld::hash() const { return state_->world.hash(); }
std::string_view FluidWorld::simd() const { return state_->world.simd(); }

Vector3 FluidWorld::tank() const {
  const fluid::Point& size = state_->world.tank().size();
  return {size.x, size.y, size.z};
}

}  // namespace alluvium
