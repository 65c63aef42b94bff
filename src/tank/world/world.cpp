#include "tank/world/world.hpp"

#include <bit>
#include <utility>

#include "core/hash.hpp"
#include "solvers/neighbours/smoothing.hpp"
#include "tank/geometry/checks.hpp"
#include "tank/probes/probes.hpp"
#include "tank/world/fill.hpp"
#include "tank/world/gaps.hpp"

namespace alluvium::fluid {
namespace {

constexpr double beats_a_second = 20;
/// Times that differ by less are the same time.
constexpr double instant = 1e-9;
/// Emitters and shrinking walls stop when the liquid takes this share of the room.
constexpr double fullest = 0.9;
/// Of a step whose solve misses its goal.
constexpr int most_halvings = 8;

const Scene& checked(const Scene& scene, const Execution& execution) {
  check_range("threads", execution.threads, 0, ThreadPool::max_threads);
  check(scene, execution.memory);
  return scene;  // NOLINT(bugprone-return-const-ref-from-parameter): it is copied at once.
}

/// Particles keep half a spacing from a wall, and would pass over a thinner drain.
Shape thickened(const Shape& drain, double spacing) {
  if (const auto* sphere = std::get_if<Sphere>(&drain))
    return Sphere{sphere->centre, std::max(sphere->radius, 0.75 * spacing)};
  const Box& box = std::get<Box>(drain);
  const Point more = glm::max((1.5 * spacing) - box.size, 0.0);
  return Box{box.corner - (more / 2.0), box.size + more};
}

double tallest_block(const Scene& scene, const Vec3& gravity) {
  if (gravity == Vec3(0)) return 0;
  const Point down = glm::abs(glm::normalize(Point(gravity)));
  double tallest = 0;
  for (const Liquid& liquid : scene.liquids)
    tallest =
        std::max(tallest, largest(clipped(bounds(liquid.shape), scene.tank.size).size * down));
  return tallest;
}

}  // namespace

struct World::State {
  State(const Scene& described, const Execution& execution)
      : scene(checked(described, execution)),
        method(method_of(scene.solver)),
        kernels(find_kernels(execution.simd)),
        pool(execution.threads, execution.jobs),
        tank(first_tank(scene)),
        contents{scene.spacing, scene.settings,
                 Solids(scene.tank.size, scene.obstacles, scene.spacing, scene.tank.is_periodic)},
        obstacle_volume(contents.solids.obstacle_volume()),
        particle_limit(
            std::min({static_cast<double>(std::min(scene.particle_limit, max_particles)),
                      static_cast<double>(execution.memory) / bytes_per_particle(scene)})) {
    contents.substances = scene.substances;
    contents.used_substances = scene.used_substances();
    contents.bodies = Bodies(scene.bodies, scene.spacing, contents.solids);
    contents.bodies.set_liquid(scene.settings.density, particle_volume());
    for (const Liquid& liquid : scene.liquids) {
      const std::optional<Grains>& grains = scene.substances[liquid.substance].grains;
      if (grains && grains->is_fixed) contents.bodies.add_bed(liquid.shape);
    }
    obstacle_volume += contents.bodies.free_volume();
    contents.particles =
        scene.saved ? scene.saved->particles : fill(scene, contents.solids.bodies(), warnings);
    contents.particles.keep_matter(method.has_grid);
    contents.count = contents.particles.size();
    const std::shared_ptr<const Snapshot> saved = std::exchange(scene.saved, nullptr);
    if (saved) {
      resume(*saved);
    } else {
      begin();
    }
    for (Shape& drain : scene.drains) drain = thickened(drain, scene.spacing);
    solver = method.make_on_cpu(contents, kernels, pool);
    if (execution.accelerator) solver = execution.accelerator(scene, contents, std::move(solver));
    solver->load();
  }

  void begin() {
    for (const Liquid& liquid : scene.liquids)
      contents.fastest = std::max(contents.fastest, glm::length(liquid.velocity));
    const double volume = taken_share() * contents.count * smoothing::cube(scene.spacing);
    if (const double excess = (volume / (volume_of(tank.size()) - obstacle_volume)) - 1;
        excess > 0.01) {
      warnings.push_back(
          fmt::format("the lattice puts {}% more liquid in the tank than it has room for; leave "
                      "some air, or make the tank's sides multiples of the spacing",
                      std::lround(100 * excess)));
    }
    check_bodies(scene, contents.bodies, warnings);
    warn_of_narrow_gaps(scene, contents.solids, warnings);
    warn_of_blocked_emitters(scene, contents.solids, warnings);
    contents.next_id = contents.count;
    contents.tallest_block = tallest_block(scene, forces().gravity());
  }

  /// Of the particles' cubes. Water can be in the pores of grains.
  [[nodiscard]] double taken_share() const {
    double sum = 0;
    for (const std::uint8_t substance : contents.particles.substance) {
      const std::optional<Grains>& grains = scene.substances[substance].grains;
      sum += grains ? 1 - grains->porosity : 1;
    }
    return sum / std::max(contents.count, 1);
  }

  void resume(const Snapshot& snapshot) {
    time = snapshot.time;
    for (const unsigned substance : snapshot.particles.substance)
      contents.used_substances |= 1U << substance;
    effort = snapshot.effort;
    contents.solids.resize(tank.size());
    contents.bodies.restore(snapshot.bodies, contents.solids);
    contents.next_id = snapshot.next_id;
    contents.fastest = snapshot.fastest;
    contents.deepest = snapshot.deepest;
    contents.tallest_block = snapshot.tallest_block;
  }

  /// Throws, with nothing changed, if the solver cannot take it.
  std::uint8_t admit(const Substance& substance) {
    Scene with = scene;
    with.emitters.push_back({.substance = find_or_add(with.substances, substance)});
    check_substances(with);
    const std::uint8_t index = find_or_add(scene.substances, substance);
    contents.substances = scene.substances;
    return index;
  }

  [[nodiscard]] BodyForces forces() const { return {contents.settings.gravity, tank, pointer}; }

  [[nodiscard]] double particle_volume() const {
    return smoothing::cube(scene.spacing) / method.packing(contents.settings);
  }

  [[nodiscard]] std::int64_t capacity() const {
    const double room = fullest * (volume_of(tank.size()) - obstacle_volume);
    return static_cast<std::int64_t>(std::min(particle_limit, room / particle_volume()));
  }

  [[nodiscard]] double longest_step(double horizon) const {
    check_speeds();
    const double driven =
        std::max(fastest_jet(emitters, time, horizon), contents.bodies.top_speed(time, horizon));
    return method.longest_step(contents, forces(),
                               std::max(tank.wall_speed(), driven - contents.fastest));
  }

  /// One that depends on nothing but the world.
  [[nodiscard]] std::vector<std::uint32_t> lasting_order() const {
    solver->fetch_particles();
    if (method.has_grid) return contents.particles.order_of_ids();
    std::vector<std::uint32_t> order(contents.particles.size());
    std::iota(order.begin(), order.end(), 0);
    return order;
  }

  /// Adds the time to an error of the liquid's.
  template <class Work>
  void timed(const Work& work) const {
    try {
      work();
    } catch (const Error& error) {
      if (error.code() != ErrorCode::unstable) throw;
      throw Error(error.code(), fmt::format("stopped at {:g} s: {}", time, error.what()));
    }
  }

  /// Throws if the liquid has run away.
  void check_speeds() const {
    timed([&] {
      method.check_health(contents, forces());
      if (!(contents.bodies.top_speed(time, time) < 10 * max_speed))
        throw Error(
            ErrorCode::unstable,
            "a body has run away; the likely cause is one that is squeezed where it has no room");
    });
  }

  /// The steps up to the horizon are made equal: a very short last one would spoil the pressure.
  [[nodiscard]] double next_time(double until) const {
    const double beat = (std::floor((time + instant) * beats_a_second) + 1) / beats_a_second;
    const double longest = longest_step(beat);
    const bool before_or_just_after =
        until < beat - instant || (until > beat + instant && until < beat + longest);
    const double horizon = before_or_just_after ? until : beat;
    const double steps = std::ceil(((horizon - time) / longest) - 1e-6);
    return steps <= 1 ? horizon : time + ((horizon - time) / steps);
  }

  /// Returns false, with nothing changed, if a solve misses its goal.
  bool try_step(double end) {
    const double dt = end - time;
    const int count = contents.count;
    const Tank before = tank;
    tank.advance(dt, end, obstacle_volume + (count * particle_volume() / fullest));
    const BodyForces pull = forces();
    const std::vector<BodyState> bodies_before = contents.bodies.states();
    contents.bodies.begin(
        dt, end,
        {[&](const Point& place, const Point& velocity) { return Point(pull.at(place, velocity)); },
         tank.spin_rate()},
        contents.solids);
    std::optional<Solids> resized;
    if (Vec3(tank.size()) != contents.solids.tank())
      resized.emplace(contents.solids).resize(tank.size());
    const OpenBoundaries boundaries =
        plan_boundaries(scene, emitters, resized ? *resized : contents.solids,
                        {time, end, particle_volume(), capacity() - count});
    StepReport report;
    timed([&] { report = solver->step({dt, pull, resized ? &*resized : nullptr, boundaries}); });
    effort.density_iterations += report.density_iterations;
    effort.divergence_iterations += report.divergence_iterations;
    if (!report.taken) {
      tank = before;
      contents.bodies.restore(bodies_before, contents.solids);
      return false;
    }
    effort.peak_divergence = std::max(effort.peak_divergence, report.divergence);
    effort.particle_steps += count;
    ++effort.steps;
    time = end;
    check_speeds();
    if (method.after_step != nullptr)
      timed([&] { method.after_step(*solver, contents, dt, effort); });
    return true;
  }

  /// Where one step will not do, it takes several shorter ones.
  void step_to(double end) {
    double parts = 1;
    if (effort.steps == 0) {
      fit_between_walls(contents.particles, contents.solids, scene, forces().gravity());
      unsettle(contents.particles, contents.solids, scene);
      solver->load();
      if (method.before_first_step != nullptr) {
        timed([&] { method.before_first_step(*solver, contents, forces(), end - time, effort); });
        parts = std::max(std::ceil(((end - time) / longest_step(end)) - 1e-6), 1.0);
      }
    }
    for (int halvings = 0; parts > 0;) {
      if (try_step(parts == 1 ? end : time + ((end - time) / parts))) {
        --parts;
      } else if (++halvings <= most_halvings) {
        parts *= 2;
      } else {
        throw Error(
            ErrorCode::unstable,
            fmt::format(
                "stopped at {:g} s: no pressure keeps the liquid within 'max_compression', however "
                "short the step; the likely cause is liquid driven where it has no room",
                time));
      }
    }
  }

  Scene scene;
  const Method& method;
  const Kernels& kernels;
  ThreadPool pool;
  std::vector<std::string> warnings;
  Tank tank;
  Contents contents;
  double obstacle_volume;
  double particle_limit;
  std::unique_ptr<Solver> solver;
  std::optional<Pointer> pointer;
  std::vector<Emitter> emitters = scene.emitters;  ///< And then the tap, while there is one.
  double time = 0;
  Effort effort;
};

World::World(const Scene& scene, const Execution& execution)
    : state_(std::make_unique<State>(scene, execution)) {}
World::~World() = default;
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;

bool World::has_reached(double time) const { return state_->time >= time - instant; }

void World::step(double until) {
  if (!has_reached(until)) state_->step_to(state_->next_time(until));
}

bool World::would_cut_short(double until) const {
  return state_->next_time(until) != state_->next_time(std::numeric_limits<double>::infinity());
}

void World::advance(double seconds) {
  check_range("seconds", seconds, 0, max_seconds);
  for (const double end = time() + seconds; !has_reached(end);) step(end);
}

void World::set_settings(const Settings& settings) {
  check(settings);
  check_mixture(scene(), settings);
  state_->contents.settings = settings;
  state_->contents.bodies.set_liquid(settings.density, state_->particle_volume());
  state_->solver->refresh();
}

void World::turn_tank(const Point& degrees) {
  check_range("the tank's rotation", degrees, -max_degrees, max_degrees);
  state_->tank.turn_to(degrees);
}

void World::resize_tank(const Point& size) {
  check_range("the tank's size", size, scene().spacing, max_spacings_a_side * scene().spacing);
  Point allowed = size;
  if (scene().tank.is_periodic) allowed.x = std::max(size.x, least_period * scene().spacing);
  state_->tank.resize_to(allowed);
}

void World::set_pointer(const std::optional<Pointer>& pointer) {
  if (pointer) {
    check_range("the pointer's position", pointer->position, -max_coordinate, max_coordinate);
    check_range("the pointer's radius", pointer->radius, scene().spacing, max_coordinate);
    check_range("the pointer's strength", pointer->strength, -max_acceleration, max_acceleration);
  }
  state_->pointer = pointer;
}

void World::set_tap(const std::optional<Tap>& tap) {
  std::vector<Emitter>& emitters = state_->emitters;
  const std::size_t own = scene().emitters.size();
  const double start = emitters.size() > own ? emitters.back().start : time();
  if (tap) {
    check_range("the tap's position", tap->position, -max_coordinate, max_coordinate);
    check_range("the tap's radius", tap->radius, 0, 1000 * scene().spacing);
    check_range("the tap's speed", glm::length(tap->velocity), 1e-6, max_speed);
  }
  const std::uint8_t substance =
      tap && tap->substance ? state_->admit(*tap->substance) : scene().first_liquid();
  emitters.resize(own);
  if (!tap) return;
  state_->contents.used_substances |= 1U << substance;
  emitters.push_back({.position = tap->position,
                      .radius = tap->radius,
                      .velocity = tap->velocity,
                      .start = start,
                      .substance = substance});
}

void World::replace_emitter(std::size_t index, const Emitter& emitter) {
  check(emitter, scene());
  require(emitter.substance == scene().emitters.at(index).substance,
          "an emitter cannot change its substance");
  state_->emitters[index] = state_->scene.emitters[index] = emitter;
}

void World::hold_body(const std::optional<Hold>& hold) {
  if (hold) {
    check_range("the body to hold", hold->body, 0, bodies().size() - 1);
    check_range("the place to hold it at", hold->place, -max_coordinate, max_coordinate);
  }
  state_->contents.bodies.hold(hold);
}

const Scene& World::scene() const { return state_->scene; }
const Settings& World::settings() const { return state_->contents.settings; }
const Bodies& World::bodies() const { return state_->contents.bodies; }
const Solids& World::solids() const { return state_->contents.solids; }
const Tank& World::tank() const { return state_->tank; }
std::span<const std::string> World::warnings() const { return state_->warnings; }
double World::time() const { return state_->time; }
int World::size() const { return state_->contents.count; }
const Effort& World::effort() const { return state_->effort; }
std::string_view World::simd() const { return state_->kernels.name; }
int World::threads() const { return state_->pool.size(); }

std::size_t World::memory_bytes() const {
  return state_->contents.particles.bytes() + state_->solver->bytes();
}

Snapshot World::snapshot() const {
  Particles particles;
  particles.gather(raw_particles(), state_->lasting_order(), state_->pool);
  const Contents& contents = state_->contents;
  return {time(),           effort(),
          tank().motion(),  std::move(particles),
          contents.next_id, contents.fastest,
          contents.deepest, contents.tallest_block,
          nullptr,          contents.bodies.states()};
}

Scene World::save(std::shared_ptr<const Snapshot> unbroken) const {
  Snapshot now = snapshot();
  now.unbroken = std::move(unbroken);
  Scene saved = scene();
  saved.settings = settings();
  check(now, saved);
  saved.saved = std::make_shared<const Snapshot>(std::move(now));
  return saved;
}

std::vector<Particle> World::particles(double ago) {
  const Survey survey = state_->solver->survey();
  const auto rest_density = static_cast<float>(settings().density);
  const Mixture mixture = state_->contents.mixture();
  std::vector<Particle> seen(size());
  for (int i = 0; i < size(); ++i) {
    Vec3 position(survey.particles.position[i]);
    const Vec3 velocity(survey.particles.velocity[i]);
    if (Vec3 unused = velocity; ago > instant)
      position = state_->contents.solids.move(
          position, position - (static_cast<float>(ago) * velocity), unused, 0);
    const Point turned_since = glm::cross(tank().spin() * ago, Point(position) - tank().centre());
    const std::uint8_t substance = survey.particles.substance[i];
    const std::optional<Grains>& grains = scene().substances[substance].grains;
    seen[i] = {tank().to_world(Point(position) - turned_since),
               tank().velocity_in_world(position, velocity),
               grains
                   ? static_cast<float>(grains->bulk_density()) * survey.particles.density[i]
                   : rest_density * survey.particles.density[i] / mixture.parts[substance].mobility,
               rest_density * survey.particles.pressure[i],
               survey.particles.id[i],
               substance};
    if (!grains) continue;
    seen[i].grains = scene().substances[substance].material_number();
    seen[i].wetness = std::clamp(survey.particles.warm_start[i] / 2, 0.0F, 1.0F);
  }
  std::ranges::sort(seen, {}, &Particle::id);
  return seen;
}

std::vector<double> World::read_probes() { return measure(scene().probes); }

std::vector<double> World::measure(std::span<const Probe> probes) {
  if (probes.empty()) return {};
  for (const Probe& probe : probes) check(probe, scene());
  return fluid::read_probes(probes, *state_->solver, state_->contents, state_->forces(),
                            state_->particle_volume());
}

double World::compression() { return state_->solver->compression(); }

void World::finish() {
  state_->solver->finish();
  state_->check_speeds();
}

bool World::queues_steps() const { return state_->solver->queues_steps(); }

Solver& World::solver() { return *state_->solver; }

const Particles& World::raw_particles() const {
  state_->solver->fetch_particles();
  return state_->contents.particles;
}

int World::outside() const {
  const Contents& contents = state_->contents;
  return static_cast<int>(std::ranges::count_if(raw_particles().position, [&](const Record& point) {
    return !contents.solids.is_free(Vec3(point));
  }));
}

std::uint64_t World::hash() const {
  const Particles& particles = raw_particles();
  Hasher hasher;
  // Adding zero makes −0 into +0: instruction sets may differ in the sign of a zero.
  const auto add = [&](float number) { hasher.add(std::bit_cast<std::uint32_t>(number + 0.0F)); };
  for (const std::uint32_t i : state_->lasting_order()) {
    hasher.add(particles.id[i] | (std::uint64_t{particles.substance[i]} << 32));
    add(particles.pressure[i]);
    for (int axis = 0; axis < 3; ++axis) {
      add(particles.position[i][axis]);
      add(particles.velocity[i][axis]);
    }
  }
  for (const BodyState& body : bodies().states()) {
    const glm::dquat& turn = body.pose.turn;
    for (const Point& part : {body.pose.place, Point(turn.x, turn.y, turn.z), body.velocity.along,
                              body.velocity.about}) {
      for (int axis = 0; axis < 3; ++axis)
        hasher.add(std::bit_cast<std::uint64_t>(part[axis] + 0.0));
    }
  }
  return hasher.value();
}

}  // namespace alluvium::fluid
