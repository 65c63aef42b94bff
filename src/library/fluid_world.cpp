#include <alluvium/fluid.hpp>

#include "core/checks.hpp"
#include "core/handles.hpp"
#include "core/platform.hpp"
#include "library/fluid_defs.hpp"
#include "library/scene_state.hpp"
#include "solvers/registry/registry.hpp"
#include "tank/world/surface_mesh.hpp"

namespace alluvium {
namespace {

static_assert(sizeof(Particle) == 32);

fluid::Scene with_handles(fluid::Scene scene) {
  for (fluid::Emitter& emitter : scene.emitters) {
    if (emitter.id == 0) emitter.id = next_handle(scene.last_handle);
  }
  return scene;
}

fluid::Emitter changed(fluid::Emitter emitter, const FluidEmitterDef& def, double now) {
  require(def.duration >= 0, "an emitter's duration must not be negative");
  emitter.position = fluid_defs::inner(def.position);
  emitter.radius = def.radius;
  emitter.velocity = fluid_defs::inner(def.velocity);
  emitter.until = now + def.duration;
  emitter.start = std::min(emitter.start, emitter.until);
  return emitter;
}

template <class Item, class Read>
void fill_in(std::vector<Item>& out, const fluid::Particles& particles, ParticleOrder order,
             const Read& read) {
  const auto by_id =
      order == ParticleOrder::by_id ? particles.order_of_ids() : std::vector<std::uint32_t>();
  out.resize(particles.id.size());
  for (std::size_t i = 0; i < out.size(); ++i) out[i] = read(by_id.empty() ? i : by_id[i]);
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

/// What a user holds the world with. The engine keeps it in no snapshot.
struct FluidHands {
  std::optional<fluid::Pointer> pointer;
  std::optional<fluid::Hold> hold;
};

struct FluidSnapshot::State {
  fluid::Scene scene;
  FluidHands hands;
};

FluidSnapshot::FluidSnapshot(State state)
    : state_(std::make_shared<const State>(std::move(state))) {}

struct FluidWorld::State {
  State(const fluid::Scene& scene, const Execution& wanted)
      : execution{.threads = wanted.threads,
                  .simd = wanted.simd,
                  .memory = platform::available_memory().value_or(fluid::Execution().memory),
                  .jobs = wanted.jobs},
        world(with_handles(scene), execution),
        warnings(world.warnings().begin(), world.warnings().end()),
        unbroken(scene.saved ? scene.saved->unbroken : nullptr) {}

  /// The engine takes new emitters, and a moment to go on from, only when it makes a world.
  void rebuild(const fluid::Scene& scene, const FluidHands& new_hands) {
    world = fluid::World(scene, execution);
    unbroken = scene.saved ? scene.saved->unbroken : nullptr;
    world.set_pointer(new_hands.pointer);
    world.hold_body(new_hands.hold);
    hands = new_hands;
  }

  /// Makes a change, after which the world can only go on from where it is.
  void change(const std::function<void(fluid::World&)>& make) {
    make(world);
    unbroken = nullptr;
  }

  [[nodiscard]] std::size_t index_of(EmitterId id) const {
    const std::vector<fluid::Emitter>& all = world.scene().emitters;
    return find_by_handle(all, static_cast<std::uint32_t>(id), "emitter") - all.begin();
  }

  fluid::Execution execution;
  fluid::World world;
  std::vector<std::string> warnings;
  FluidHands hands;
  /// Of a save that the program made. It goes on from there, and so must this.
  std::shared_ptr<const fluid::Snapshot> unbroken;
};

FluidWorld::FluidWorld(const FluidDef& def, const Execution& execution)
    : state_(std::make_unique<State>(fluid_defs::inner(def, execution), execution)) {}

FluidWorld::FluidWorld(const Scene& scene, const Execution& execution)
    : state_(std::make_unique<State>(SceneAccess::as<fluid::Scene>(scene), execution)) {}

FluidWorld::~FluidWorld() = default;
FluidWorld::FluidWorld(FluidWorld&&) noexcept = default;
FluidWorld& FluidWorld::operator=(FluidWorld&&) noexcept = default;

std::vector<std::string> FluidWorld::warnings() const { return state_->warnings; }

EmitterId FluidWorld::add_emitter(const FluidEmitterDef& def) {
  constexpr std::size_t many = 256;
  fluid::Scene scene = state_->world.save();
  if (scene.emitters.size() >= many)
    std::erase_if(scene.emitters, [&](const fluid::Emitter& old) { return old.until < time(); });
  check_range("the number of emitters", static_cast<double>(scene.emitters.size() + 1), 0, 1000,
              ErrorCode::too_large);
  scene.emitters.push_back(
      changed({.start = time(),
               .substance = fluid::find_or_add(scene.substances, fluid_defs::inner(def.material)),
               .id = next_handle(scene.last_handle)},
              def, time()));
  state_->rebuild(scene, state_->hands);
  return EmitterId{scene.last_handle};
}

void FluidWorld::set_emitter(EmitterId id, const FluidEmitterDef& def) {
  const std::size_t index = state_->index_of(id);
  fluid::Emitter next = changed(state_->world.scene().emitters[index], def, time());
  if (def.material == emitter(id).material)
    return state_->change([&](fluid::World& world) { world.replace_emitter(index, next); });
  fluid::Scene scene = state_->world.save();
  next.substance = fluid::find_or_add(scene.substances, fluid_defs::inner(def.material));
  scene.emitters[index] = next;
  state_->rebuild(scene, state_->hands);
}

void FluidWorld::remove_emitter(EmitterId id) {
  const auto index = static_cast<std::ptrdiff_t>(state_->index_of(id));
  fluid::Scene scene = state_->world.save();
  scene.emitters.erase(scene.emitters.begin() + index);
  state_->rebuild(scene, state_->hands);
}

void FluidWorld::remove_emitters() {
  fluid::Scene scene = state_->world.save();
  scene.emitters.clear();
  state_->rebuild(scene, state_->hands);
}

std::vector<EmitterId> FluidWorld::emitters() const {
  return handles_of<EmitterId>(state_->world.scene().emitters);
}

FluidEmitterDef FluidWorld::emitter(EmitterId id) const {
  const fluid::Scene& scene = state_->world.scene();
  const fluid::Emitter& found = scene.emitters[state_->index_of(id)];
  return {fluid_defs::outer(found.position), found.radius, fluid_defs::outer(found.velocity),
          std::max(found.until - time(), 0.0),
          static_cast<FluidMaterial>(scene.substances[found.substance].material_number())};
}

void FluidWorld::set_gravity(Vector3 gravity) {
  fluid::Settings settings = state_->world.settings();
  settings.gravity = fluid_defs::inner(gravity);
  state_->change([&](fluid::World& world) { world.set_settings(settings); });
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
  state_->change([&](fluid::World& world) { world.set_settings(settings); });
}

double FluidWorld::setting(std::string_view name) const {
  return state_->world.settings().*find_setting(name).field;
}

void FluidWorld::turn_tank(Vector3 degrees) {
  state_->change([&](fluid::World& world) { world.turn_tank(fluid_defs::inner(degrees)); });
}

void FluidWorld::set_attractor(const std::optional<Attractor>& attractor) {
  std::optional<fluid::Pointer> pointer;
  if (attractor)
    pointer = {fluid_defs::inner(attractor->position), attractor->radius, attractor->strength};
  state_->change([&](fluid::World& world) { world.set_pointer(pointer); });
  state_->hands.pointer = pointer;
}

void FluidWorld::hold_body(int body, Vector3 place) {
  const std::vector<fluid::BodyDef>& all = state_->world.scene().bodies;
  if (body < 0 || body >= std::ssize(all) || !all[body].density)
    throw Error(ErrorCode::bad_value, fmt::format("there is no free body {}", body));
  const fluid::Hold hold{body, state_->world.tank().from_world(fluid_defs::inner(place))};
  state_->change([&](fluid::World& world) { world.hold_body(hold); });
  state_->hands.hold = hold;
}

void FluidWorld::release_body() {
  state_->hands.hold.reset();
  state_->world.hold_body(std::nullopt);
}

void FluidWorld::step(double seconds) { step(seconds, {}); }

void FluidWorld::step(double seconds, const StepMonitor& monitor) {
  check_range("seconds", seconds, 0, fluid::max_seconds);
  if (seconds == 0) return;
  const double start = time();
  const double end = fluid::time_after(start, seconds);
  if (state_->unbroken) {
    fluid::Scene earlier = state_->world.scene();
    earlier.saved = state_->unbroken;
    state_->rebuild(earlier, state_->hands);
  }
  while (!state_->world.has_reached(end)) {
    state_->world.step(end);
    if (monitor && time() > start && !monitor(std::min((time() - start) / (end - start), 1.0)))
      return;
  }
}

void FluidWorld::read_particles(std::vector<Particle>& out, ParticleOrder order) const {
  const fluid::Particles& particles = state_->world.raw_particles();
  const fluid::Tank& tank = state_->world.tank();
  const auto rest_density = static_cast<float>(state_->world.settings().density);
  fill_in(out, particles, order, [&](std::size_t i) {
    const fluid::Point in_tank(particles.position[i]);
    const fluid::Vec3 position(tank.to_world(in_tank));
    const fluid::Vec3 velocity(tank.velocity_in_world(in_tank, particles.velocity[i]));
    return Particle{{position.x, position.y, position.z},
                    {velocity.x, velocity.y, velocity.z},
                    rest_density * particles.pressure[i],
                    particles.id[i]};
  });
}

void FluidWorld::read_materials(std::vector<FluidMaterial>& out, ParticleOrder order) const {
  std::array<FluidMaterial, fluid::max_substances> materials{};
  std::ranges::transform(state_->world.scene().substances, materials.begin(),
                         [](const fluid::Substance& substance) {
                           return static_cast<FluidMaterial>(substance.material_number());
                         });
  const fluid::Particles& particles = state_->world.raw_particles();
  fill_in(out, particles, order, [&](std::size_t i) { return materials[particles.substance[i]]; });
}

std::vector<ProbeReading> FluidWorld::probes() const {
  const std::vector<double> values = state_->world.read_probes();
  std::vector<ProbeReading> readings;
  for (const fluid::Probe& probe : state_->world.scene().probes)
    readings.push_back({probe.name, probe.unit(), values[readings.size()]});
  return readings;
}

double FluidWorld::measure(const ProbeDef& probe) const {
  fluid::World& world = state_->world;
  require(!probe.of_grains || fluid::grain_substances(world.scene().substances) != 0,
          "this world has no grains for the probe to read");
  return world.measure(std::array{fluid_defs::inner(probe, world.tank().size())}).front();
}

std::vector<FluidBody> FluidWorld::bodies() const {
  const fluid::World& world = state_->world;
  const fluid::Tank& tank = world.tank();
  std::vector<FluidBody> all;
  for (const fluid::BodyState& body : world.bodies().states()) {
    const glm::dquat turn = tank.orientation() * body.pose.turn;
    all.push_back(
        {world.scene().bodies[all.size()].name,
         fluid_defs::outer(tank.to_world(body.pose.place)),
         {turn.w, turn.x, turn.y, turn.z},
         fluid_defs::outer(tank.velocity_in_world(body.pose.place, body.velocity.along)),
         fluid_defs::outer(glm::degrees(tank.orientation() * (body.velocity.about + tank.spin()))),
         fluid_defs::outer(tank.orientation() * body.load.along)});
  }
  return all;
}

FluidSurface FluidWorld::surface(bool of_grains) const {
  fluid::SurfaceMesh mesh = fluid::surface_of(state_->world, of_grains);
  FluidSurface surface{.triangles = std::move(mesh.triangles)};
  for (const fluid::Vec3& at : mesh.vertices) surface.vertices.push_back({at.x, at.y, at.z});
  for (const fluid::Vec3& out : mesh.normals) surface.normals.push_back({out.x, out.y, out.z});
  return surface;
}

FluidSnapshot FluidWorld::snapshot() const {
  return FluidSnapshot({state_->world.save(state_->unbroken), state_->hands});
}

void FluidWorld::restore(const FluidSnapshot& snapshot) {
  state_->rebuild(snapshot.state_->scene, snapshot.state_->hands);
}

Scene FluidWorld::capture() const {
  return SceneAccess::wrap(state_->world.save(state_->unbroken), "the world");
}

std::size_t FluidWorld::particle_count() const { return state_->world.size(); }
double FluidWorld::spacing() const { return state_->world.scene().spacing; }
double FluidWorld::time() const { return state_->world.time(); }
std::uint64_t FluidWorld::hash() const { return state_->world.hash(); }
std::string_view FluidWorld::simd() const { return state_->world.simd(); }

Vector3 FluidWorld::tank() const { return fluid_defs::outer(state_->world.tank().size()); }

}  // namespace alluvium
