// Divergence-free SPH (Bender and Koschier, 2015): one solve keeps the velocities from compressing
// the liquid, and another takes out the compression that is there.
//
// The two are arranged as in a rigid-body engine with split impulses. The divergence solve comes
// after gravity, so it carries the weight, and last step's pressure is a very good start for it.
// The density solve moves particles but leaves their velocities alone. An overlap therefore cannot
// become a speed, and the pressure is free of the noise of correcting positions.

#include "solvers/dfsph/dfsph.hpp"

#include <numeric>

#include "solvers/dfsph/pressure_solver.hpp"
#include "solvers/dfsph/shells.hpp"
#include "solvers/dfsph/surface_tension.hpp"
#include "solvers/dfsph/tuning.hpp"
#include "solvers/dfsph/viscosity.hpp"
#include "solvers/thickening.hpp"

namespace alluvium::fluid {
namespace {

using namespace dfsph;

class Dfsph final : public Solver {
 public:
  Dfsph(Contents& contents, const Kernels& kernels, ThreadPool& pool)
      : contents_(contents),
        particles_(contents.particles),
        passes_(find_passes(kernels.name)),
        pool_(pool),
        scales_(contents.spacing),
        mixture_(mixture_of(contents)),
        fluidity_(contents),
        neighbours_(kernels, pool),
        pressure_(passes_, pool),
        coarse_(pool),
        viscosity_(kernels, pool),
        tension_(kernels, pool, contents.spacing) {}

  StepReport step(const Step& step) override {
    const auto dt = static_cast<float>(step.dt);
    apply_forces(step);
    if (mixture_.has_thick) creep(step);
    const Goal goal = divergence_goal(contents_, step.forces, compression_);
    Bodies& bodies = contents_.bodies;
    Coupling giving(touches_, bodies, true);
    auto holding = problem(start_, goal, step.dt, false, &giving);
    holding.system.lowest = lowest_;
    holding.system.pull_limit = pull_limit_;
    // Over a deep inlet, the density solve would take more iterations than this one is spared.
    if (goal.least_iterations >= coarse_cycle && step.boundaries.mouths.empty()) {
      coarse_.lay_out(particles_.position, contents_.solids, coarse_width * contents_.spacing);
      holding.coarse = &coarse_;
      holding.least_iterations = coarse_cycle;
    }
    const auto held = pressure_.solve(holding, impulse_, velocity_);
    if (!held.met) return {.taken = false, .divergence_iterations = held.iterations};

    const float following = pressure_following(contents_.spacing, step.dt);
    const float scale = pressure_.best_scale(holding, impulse_, velocity_);
    for_each_block(pool_, particles_.size(), [&](Block block, int) {
      passes_.hand_over(stepping(dt), scale, following, mobilities(block), block);
    });
    for (int k = 0; k < bodies.size(); ++k) bodies.take(k, scale * giving.impulses()[k]);
    Coupling firm(touches_, bodies, false);
    const auto kept = pressure_.solve(
        problem(velocity_, density_goal(contents_), step.dt, true, &firm), impulse_, start_);

    if (step.resized != nullptr) contents_.solids = *step.resized;
    bodies.advance(contents_.solids);
    contents_.fastest = move(dt, 1);
    bodies.end(recoils_, touches_.wettings(bodies.size(), particles_.pressure), contents_.solids);
    apply_boundaries(step.boundaries, contents_);
    refresh();
    return {true, held.iterations, kept.iterations, held.error * step.dt};
  }

  void refresh() override {
    mixture_ = mixture_of(contents_);
    fluidity_ = Fluidity(contents_);
    neighbours_.sort(particles_.position, contents_.solids,
                     static_cast<float>(support * contents_.spacing));
    const int count = particles_.size();
    for (auto* records : {&gradient_, &drag_, &mend_, &drift_, &start_}) records->resize(count);
    for (auto* numbers : {&diagonal_, &limit_, &lowest_, &pull_limit_, &impulse_})
      numbers->resize(count);
    spare_.resize(count);
    for_each_block(pool_, count, [&, order = neighbours_.grid().order()](Block block, int) {
      for (int i = block.first; i < block.end; ++i) {
        spare_.copy(i, particles_, order[i]);
        start_[i] = {Vec3(spare_.position[i]), spare_.warm_start[i]};
      }
    });
    std::swap(particles_, spare_);

    touches_.reset(count);
    shell_loads_.assign(divide_up(count, block_size), {});
    std::vector<float> excess(divide_up(count, block_size));
    std::vector<float> pressures(excess.size() + 1);
    neighbours_.search([&](Block block, PairLists& lists) {
      excess[block.index] = survey_block(block, lists);
      const auto first = particles_.warm_start.begin() + block.first;
      pressures[block.index] = std::accumulate(first, first + block.size(), 0.0F) / block_size;
    });
    if (contents_.settings.surface_tension > 0) tension_.add_to(drag_, contents_);
    contents_.deepest = std::ranges::max(pressures) * mixture_.most_mobility;
    compression_ = std::accumulate(excess.begin(), excess.end(), 0.0) / std::max(count, 1);
  }

  int weigh(const BodyForces& forces, double layers, double step) override {
    const auto dt = static_cast<float>(step);
    for (int i = 0; i < particles_.size(); ++i) {
      start_[i] = {dt * forces.at(Vec3(particles_.position[i]), Vec3(0)), 1 - part(i).mobility};
      impulse_[i] = particles_.warm_start[i] * dt;
      limit_[i] = 0;  // Any gap will soon have closed.
    }
    const auto held =
        pressure_.solve(problem(start_, weighing_goal(layers), dt, false), impulse_, velocity_);
    for (int i = 0; i < particles_.size(); ++i)
      particles_.pressure[i] = particles_.warm_start[i] = impulse_[i] / dt;
    refresh();
    return held.iterations;
  }

  int ease(double step) override {
    const auto dt = static_cast<float>(step);
    velocity_ = particles_.velocity;
    std::vector<Record>& still = spare_.velocity;
    still.assign(particles_.size(), Record(0));
    for (int i = 0; i < particles_.size(); ++i) {
      still[i].w = 1 - part(i).mobility;
      impulse_[i] = 0;
      limit_[i] = std::max(settled_density - particles_.density[i], -most_easing) / dt;
    }
    const auto eased =
        pressure_.solve(problem(still, density_goal(contents_), dt, false), impulse_, start_);
    (void)move(dt, 0);
    refresh();
    return eased.iterations;
  }

  Survey survey() override { return {particles_, &neighbours_, compression_}; }

  [[nodiscard]] std::size_t bytes() const override {
    return neighbours_.bytes() + pressure_.bytes() + viscosity_.bytes() + tension_.bytes() +
           spare_.bytes() +
           bytes_of(gradient_, drag_, mend_, drift_, start_, velocity_, diagonal_, limit_, lowest_,
                    pull_limit_, impulse_);
  }

 private:
  [[nodiscard]] const Mixture::Part& part(int i) const {
    return mixture_.parts[particles_.substance[i]];
  }

  /// The least and the most.
  [[nodiscard]] std::pair<float, float> mobilities_around(int i) const {
    std::pair range(part(i).mobility, part(i).mobility);
    if (mixture_.least_mobility == mixture_.most_mobility) return range;
    neighbours_.for_each(i, [&](int j) {
      range = {std::min(range.first, part(j).mobility), std::max(range.second, part(j).mobility)};
    });
    return range;
  }

  [[nodiscard]] PerBlock<float> mobilities(Block block) const {
    PerBlock<float> own;
    for (int i = block.first; i < block.end; ++i) own[i - block.first] = part(i).mobility;
    return own;
  }

  [[nodiscard]] Stepping stepping(float dt) {
    return {dt,
            particles_.position,
            particles_.velocity,
            particles_.density,
            mend_,
            drift_,
            drag_,
            particles_.pressure,
            particles_.warm_start,
            start_,
            velocity_,
            impulse_,
            limit_,
            lowest_,
            pull_limit_};
  }

  [[nodiscard]] PressureSolver::Problem problem(std::span<const Record> start, Goal goal, double dt,
                                                bool continues,
                                                Coupling* coupling = nullptr) const {
    return {neighbours_,     {scales_.gradient, gradient_, diagonal_, start, limit_},
            goal.error / dt, goal.least_iterations,
            goal.trust / dt, continues,
            coupling};
  }

  /// The share of its speed over a solid that a particle loses in a second.
  [[nodiscard]] float grip(int i, const Vec3& slip, float share) const {
    return wall_friction(glm::length(slip), part(i).laminar) * share * scales_.wall.contact();
  }

  /// Returns the block's summed compression.
  float survey_block(Block block, PairLists& lists) {
    Vicinity vicinity;
    PerBlock<float> fixed_share;
    for (int i = block.first; i < block.end; ++i) {
      const int k = i - block.first;
      vicinity.wall[k] =
          touches_.share(block, i, Vec3(particles_.position[i]), contents_.solids, scales_.wall);
      fixed_share[k] = vicinity.wall[k].w;
      const auto [least, most] = mobilities_around(i);
      vicinity.mobility[k] = {part(i).mobility, least, most, 0};
    }
    for (const Touch& touch : touches_.in(block)) {
      vicinity.mobility[touch.particle - block.first].w +=
          lightness_share * static_cast<float>(contents_.bodies.lightness(touch.body)) *
          glm::dot(Vec3(touch.share), Vec3(touch.share));
      fixed_share[touch.particle - block.first] -= touch.share.w;
    }
    const auto radius = static_cast<float>(support * contents_.spacing);
    const float excess =
        passes_.survey({start_, particles_.velocity, static_cast<float>(contents_.spacing),
                        1 / radius, scales_.density, scales_.gradient,
                        static_cast<float>(mixture_.viscosity) * scales_.laplacian,
                        fluidity_.viscosity * scales_.laplacian, fluidity_, particles_.density,
                        gradient_, diagonal_, mend_, drift_, drag_},
                       vicinity, block, lists);
    if (!contents_.bodies.empty()) heed_shells(block);

    const auto slope_over_q = [&](float distance) {
      const float q = std::max(distance / radius, 1e-6F);
      const float outer = std::max(1 - q, 0.0F);
      const float inner = std::max(outer - q, 0.0F);
      return scales_.laplacian * ((outer * outer) - (inner * inner)) / q;
    };
    for (int i = block.first; i < block.end; ++i) {
      if (part(i).extra_viscosity != 0) {
        drag_[i] += Record(
            part(i).mobility * thickening(i, neighbours_, mixture_, particles_.substance,
                                          particles_.position, particles_.velocity, slope_over_q),
            0);
      }
      if (const float share = fixed_share[i - block.first]; share > 0 && part(i).thick == 0)
        drag_[i] -= grip(i, particles_.velocity[i], share) * particles_.velocity[i];
    }
    return excess;
  }

  /// Fades fluidity.hpp out in the bodies' narrow passages, and loads them with the rest of it.
  void heed_shells(Block block) {
    Shells shells(contents_.solids, contents_.spacing);
    for (int i = block.first; i < block.end; ++i) {
      if (drift_[i].w == 0) continue;
      if (const float open = shells.go_to(particles_.position[i]); open < 1) {
        drag_[i] -= Record((1 - open) * part(i).mobility * Vec3(mend_[i]), 0);
        mend_[i] = glm::mix(Record(0, 0, 0, particles_.warm_start[i]), mend_[i], open);
        drift_[i] *= open;
      }
      shells.load(mend_[i], shell_loads_[block.index]);
    }
  }

  /// All that `Passes::begin` leaves out, but for the bodies.
  void apply_rare_forces(const Step& step, int i) {
    const auto dt = static_cast<float>(step.dt);
    const Vec3 position(particles_.position[i]);
    start_[i] +=
        Record(dt * (step.forces.at(position, particles_.velocity[i]) - step.forces.gravity()), 0);
    if (step.resized != nullptr)
      pull_limit_[i] = limit_[i] -=
          (step.resized->share(position, scales_.wall).w - drag_[i].w) / dt;
    // A thick liquid holds together at its surface too, but pulls no gap shut there. On a solid
    // its viscosity holds it.
    if (part(i).thick > 0 && drag_[i].w == 0) {
      lowest_[i] = -fluidity_.most_pull * dt;
      pull_limit_[i] = std::min(drift_[i].w * limit_[i], limit_[i]);
      impulse_[i] = std::max(mend_[i].w * dt, lowest_[i]);
    }
    if (const Mouth* mouth = step.boundaries.mouth_at(position))
      start_[i] = {mouth->velocity, 1 - (part(i).mobility * (1 - driven_inertia))};
  }

  void apply_forces(const Step& step) {
    const auto dt = static_cast<float>(step.dt);
    recoils_ = shell_loads_;
    for (Recoils& block : recoils_) {
      for (Recoil& recoil : block) recoil.impulse = step.dt * recoil.impulse;
    }
    const bool is_plain = step.forces.is_uniform() && step.resized == nullptr &&
                          !mixture_.has_thick && step.boundaries.mouths.empty();
    for_each_block(pool_, particles_.size(), [&](Block block, int) {
      passes_.begin(stepping(dt), step.forces.gravity(), fluidity_.most_pull, mobilities(block),
                    block);
      for (int i = block.first; i < block.end && !is_plain; ++i) apply_rare_forces(step, i);
      for (const Touch& touch : touches_.in(block)) {
        if (part(touch.particle).thick > 0) continue;
        const Vec3 position(particles_.position[touch.particle]);
        const Vec3 slip = Vec3(particles_.velocity[touch.particle]) -
                          contents_.solids.bodies()[touch.body].velocity_at(position);
        const float lost = std::min(dt * grip(touch.particle, slip, touch.share.w), 1.0F);
        start_[touch.particle] -= Record(lost * slip, 0);
        contents_.solids.add_recoil({&recoils_[block.index], 1 / part(touch.particle).mobility},
                                    touch.body, position, -lost * slip, lost);
      }
    });
  }

  /// Takes `start_` through the viscosity of the thick liquids. It includes the pressure that is
  /// known, or liquid that creeps along a wall would be pressed on as if the wall did not hold it.
  void creep(const Step& step) {
    const auto dt = static_cast<float>(step.dt);
    const auto hold = [&](int i, float share) {
      return part(i).thick > 0 ? dt * part(i).laminar * scales_.wall.contact() * share : 0;
    };
    const auto body_velocity = [&](const Touch& touch) {
      return contents_.solids.bodies()[touch.body].velocity_at(particles_.position[touch.particle]);
    };
    const int count = particles_.size();
    viscosity_.resize(count);
    velocity_.resize(count);
    for_each_block(pool_, count, [&](Block block, int) {
      passes_.push(problem(start_, {}, dt, false).system, impulse_, velocity_, block,
                   {neighbours_.lists(block)});
      std::span<const Touch> touches = touches_.in(block);
      for (int i = block.first; i < block.end; ++i) {
        const Vec3 position(particles_.position[i]);
        Vec3 target(velocity_[i]);
        for (const Touch& touch : Touches::take(touches, i))
          target += hold(i, touch.share.w) * body_velocity(touch);
        viscosity_.points[i] = {position, part(i).thick};
        viscosity_.targets[i] = Record(target, part(i).mobility) / (1 + hold(i, drag_[i].w));
        if (step.boundaries.mouth_at(position) != nullptr)
          viscosity_.targets[i] = {Vec3(velocity_[i]), 0};
        viscosity_.velocities[i] = particles_.velocity[i];
      }
    });
    viscosity_.solve(Creep(mixture_.thickest, contents_.spacing, step.dt), neighbours_);
    for_each_block(pool_, count, [&](Block block, int) {
      for (int i = block.first; i < block.end; ++i)
        start_[i] += Record(Vec3(viscosity_.velocities[i] - velocity_[i]), 0);
      for (const Touch& touch : touches_.in(block)) {
        const int i = touch.particle;
        const float held = hold(i, touch.share.w);
        contents_.solids.add_recoil(
            {&recoils_[block.index], 1 / part(i).mobility}, touch.body, particles_.position[i],
            held * (body_velocity(touch) - Vec3(viscosity_.velocities[i])), held);
      }
    });
  }

  /// The particles travel by `start_` and a share of their drift, and keep `velocity_`. Returns the
  /// highest speed.
  double move(float dt, float drifting) {
    const Solids& solids = contents_.solids;
    const Aiming aiming{drifting, static_cast<float>(0.3 * contents_.spacing), solids.tank()};
    recoils_.resize(divide_up(particles_.size(), block_size));
    return fastest_of(map_blocks(pool_, particles_.size(), [&](Block block) {
      PerBlock<Record> targets;
      const float fastest = passes_.aim(stepping(dt), aiming, targets, block);
      if (std::isnan(fastest)) return fastest;
      for (int i = block.first; i < block.end; ++i) {
        Vec3 to(targets[i - block.first]);
        Vec3 velocity(velocity_[i]);
        // One that does not even feel a wall cannot meet it.
        if (!solids.obstacles().empty() || targets[i - block.first].w < scales_.wall.reach()) {
          to = solids.move(particles_.position[i], to, velocity, 0,
                           {&recoils_[block.index], 1 / part(i).mobility});
        }
        particles_.position[i] = {to, 0};
        particles_.velocity[i] = {velocity, 0};
      }
      return fastest;
    }));
  }

  Contents& contents_;
  Particles& particles_;
  const Passes& passes_;
  ThreadPool& pool_;
  Scales scales_;
  Mixture mixture_;
  Fluidity fluidity_;
  Neighbours neighbours_;
  PressureSolver pressure_;
  CoarseLevel coarse_;
  Viscosity viscosity_;
  SurfaceTension tension_;
  Touches touches_;
  std::vector<Recoils> recoils_;      ///< By block.
  std::vector<Recoils> shell_loads_;  ///< The same, of forces.
  Particles spare_;
  double compression_ = 0;

  // As passes.hpp has them.
  std::vector<Record> gradient_;
  std::vector<Record> drag_;
  std::vector<Record> mend_;
  std::vector<Record> drift_;
  std::vector<Record> start_;
  std::vector<Record> velocity_;
  std::vector<float> diagonal_;
  std::vector<float> limit_;
  std::vector<float> lowest_;
  std::vector<float> pull_limit_;
  std::vector<float> impulse_;
};

}  // namespace

std::unique_ptr<Solver> make_dfsph(Contents& contents, const Kernels& kernels, ThreadPool& pool) {
  return std::make_unique<Dfsph>(contents, kernels, pool);
}

}  // namespace alluvium::fluid
