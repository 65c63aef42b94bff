#include "solvers/dfsph/gpu/dfsph.hpp"

#include <utility>

#include "solvers/dfsph/fluidity.hpp"
#include "solvers/dfsph/surface_tension.hpp"
#include "solvers/dfsph/tuning.hpp"
#include "solvers/dfsph/viscosity.hpp"
#include "solvers/gpu/shaders.hpp"

namespace alluvium::fluid_gpu {
namespace {

using namespace fluid::dfsph;

std::string dfsph_shaders() {
  using gpu::constant;
  return constant("SETTLED_DENSITY", settled_density) + constant("SLOP", slop) +
         constant("WARM_START_FOLLOWING", warm_start_following) +
         constant("USUAL_SPECTRUM", usual_spectrum) + constant("MOST_SCALING", most_scaling) +
         constant("DRIVEN_INERTIA", driven_inertia) + constant("LIGHTNESS_SHARE", lightness_share) +
         constant("FULL", fluid::Capillarity::full) +
         constant("MOST_LACK", fluid::Capillarity::most_lack) +
         constant("FIT_OWN_WEIGHT", fit_own_weight) + constant("FIT_FIRMNESS", fit_firmness) +
         constant("SURFACE_DENSITY", surface_density) + constant("INNER_DENSITY", inner_density) +
         constant("MOST_DISORDER", most_disorder) + constant("REPLACED_SHARE", replaced_share) +
         constant("PRESSURE_SMOOTHING", pressure_smoothing) + constant("DRIFT_RATE", drift_rate) +
         constant("RESTING_SHARE", resting_share) + constant("KEPT_GAP", kept_gap) +
         constant("SHELL_START", shell_start) + constant("SHELL_END", shell_end) +
         constant("NARROW_PASSAGE", narrow_passage) + constant("OPEN_PASSAGE", open_passage) +
         constant("CORNER_START", corner_start) + constant("CORNER_END", corner_end) +
         constant("STRAIN_OFFSET", fluid::strain_offset) +
         joined(embedded_fluid_shaders(), {"dfsph", "fluidity", "viscosity", "tension"});
}

/// Each solve stops itself on the GPU. One small read-back after the step gives what the next
/// step's length depends on, and how many iterations to record for it.
class Dfsph final : public GpuSolver {
 public:
  explicit Dfsph(Def def)
      : GpuSolver(std::move(def), dfsph_shaders(),
                  {"gradients", "drags", "given", "pushed", "unknowns", "mends", "drifts"}),
        scales_(contents_.spacing) {
    params_.density_scale = scales_.density;
    params_.slope_scale =
        scales_.gradient * gradient_scale / static_cast<float>(support * contents_.spacing);
  }

  void refresh() override {
    const fluid::Capillarity capillarity(contents_.settings, contents_.spacing);
    set_reach(static_cast<float>(support * contents_.spacing), scales_.wall,
              capillarity.stiffness > 0 ? fluid::capillary_wall(contents_.spacing)
                                        : fluid::WallProfile());
    const fluid::Mixture mixture = mixture_of(contents_);
    params_.tension = capillarity.stiffness;
    params_.adhesion = capillarity.adhesion;
    params_.fullness_weight = capillarity.weight;
    params_.viscosity = static_cast<float>(mixture.viscosity) * scales_.laplacian;
    params_.extra_viscosity = scales_.laplacian;
    const Fluidity fluidity(contents_);
    params_.fluidity = fluidity.share;
    params_.resting = fluidity.resting;
    params_.trusted = fluidity.trusted;
    params_.most_pull = fluidity.most_pull;
    params_.calming = fluidity.viscosity * scales_.laplacian;
    thickest_ = mixture.has_thick ? mixture.thickest : 0;
    set_parts(mixture);
    submit_and_survey([](gpu::Encoder&) {});
  }

  fluid::StepReport step(const fluid::Step& step) override {
    const bool had_all = budget_[divergence] == most_extra_iterations;
    fluid::StepReport report = try_step(step);
    // It may only have been given too few iterations.
    if (!report.taken && !had_all) report = try_step(step);
    return report;
  }

  int weigh(const fluid::BodyForces& forces, double layers, double dt) override {
    forces.copy_to(params_);
    params_.dt = static_cast<float>(dt);
    set_goal(divergence, weighing_goal(layers), 0);
    const float most_pull = std::exchange(params_.most_pull, 0);
    submit_and_survey([&](gpu::Encoder& encoder) {
      run(encoder, "apply_weight");
      record_divergence_solve(encoder);
      run(encoder, "keep_weight");
    });
    params_.most_pull = most_pull;
    return static_cast<int>(status().iterations[divergence]);
  }

  int ease(double dt) override {
    params_.dt = static_cast<float>(dt);
    set_goal(density, density_goal(contents_), budget_[density]);
    submit_and_survey([&](gpu::Encoder& encoder) {
      run(encoder, "stand_still");
      record_density_solve(encoder);
      run(encoder, "move_particles");
    });
    return learn(density);
  }

  double compression() override { return compression_; }

 private:
  static constexpr int divergence = 0;
  static constexpr int density = 1;

  fluid::StepReport try_step(const fluid::Step& step) {
    const Vec3 tank = contents_.solids.tank();
    const std::uint32_t next_id = contents_.next_id;
    const double fastest = contents_.fastest;
    prepare(step);
    set_goal(divergence, divergence_goal(contents_, step.forces, compression_),
             budget_[divergence]);
    set_goal(density, density_goal(contents_), budget_[density]);
    params_.pressure_following = pressure_following(contents_.spacing, step.dt);
    const Creep creep(thickest_, contents_.spacing, step.dt);
    params_.creep_scale = creep.scale;
    params_.creep_middle = creep.middle;
    params_.creep_half_width = creep.half_width;
    const auto solve = [&](gpu::Encoder& encoder) {
      encoder.section("divergence solve");
      run(encoder, "apply_forces");
      if (!contents_.bodies.empty()) run(encoder, "rub_bodies");
      if (thickest_ > 0) record_creep(encoder, creep.iterations);
      record_divergence_solve(encoder);
      run(encoder, "sum_for_scale");
      run(encoder, "find_scale", 1);
      run(encoder, "keep_pressure");
      run(encoder, "switch_limits");
      record_density_solve(encoder);
    };
    const auto move = [&](gpu::Encoder& encoder) {
      encoder.section("move");
      run(encoder, "move_particles");
      record_boundaries(encoder);
    };
    fluid::Bodies& bodies = contents_.bodies;
    BodySums sums;
    if (bodies.empty()) {
      submit_and_survey([&](gpu::Encoder& encoder) {
        solve(encoder);
        move(encoder);
      });
    } else {
      sums = submit_for_bodies(solve);
    }
    if (status().missed == 0) {
      const fluid::StepReport report{true, learn(divergence), learn(density),
                                     status().error[divergence]};
      if (bodies.empty()) return report;
      for (int k = 0; k < bodies.size(); ++k)
        bodies.take(k, status().scale * sums.pressed[k].impulse);
      advance_bodies();
      submit_and_survey(move);
      end_bodies();
      return report;
    }

    params_.newcomer_count = 0;
    const auto wasted = static_cast<int>(status().iterations[divergence]);
    budget_[divergence] = most_extra_iterations;
    contents_.solids.resize(tank);
    contents_.next_id = next_id;
    contents_.fastest = fastest;
    if (step.resized != nullptr) refresh();
    return {.taken = false, .divergence_iterations = wasted};
  }

  void set_goal(int solve, Goal goal, int extra_iterations) {
    params_.goal[solve] = static_cast<float>(goal.error);
    params_.least_iterations[solve] = goal.least_iterations;
    params_.most_iterations[solve] = goal.least_iterations + extra_iterations;
    params_.trust = static_cast<float>(goal.trust);
  }

  /// Sets the next budget by the iterations that a solve has just taken, and returns those.
  int learn(int solve) {
    const auto taken = static_cast<int>(status().iterations[solve]);
    const int extra = taken - static_cast<int>(params_.least_iterations[solve]);
    budget_[solve] =
        std::min(std::max((2 * extra) + 6, budget_[solve] * 7 / 8), most_extra_iterations);
    return taken;
  }

  void record_creep(gpu::Encoder& encoder, int iterations) {
    // As a density solve, the push leaves the bodies alone.
    run(encoder, "begin_density", 1);
    run(encoder, "push");
    run(encoder, "begin_creep");
    for (int i = 0; i < iterations; i += 2) {
      run(encoder, "next_creep_weight", 1);
      run(encoder, "creep");
      run(encoder, "next_creep_weight", 1);
      run_swapped(encoder, "creep", "loose_positions", "loose_velocities");
    }
    run(encoder, "end_creep");
  }

  void record_divergence_solve(gpu::Encoder& encoder) {
    run(encoder, "begin_divergence", 1);
    for (std::uint32_t i = 0; i <= params_.most_iterations[divergence]; ++i) {
      run(encoder, "push");
      run(encoder, "measure_and_improve");
      run(encoder, "decide", 1);
    }
  }

  void record_density_solve(gpu::Encoder& encoder) {
    encoder.section("density solve");
    run(encoder, "begin_density", 1);
    run(encoder, "improve_from_known_rate");
    run(encoder, "decide", 1);
    for (std::uint32_t i = 0; i < params_.most_iterations[density]; ++i) {
      run_swapped(encoder, "push", "given", "pushed");
      run_swapped(encoder, "measure_and_improve", "given", "pushed");
      run(encoder, "find_strongest", workgroups_for(params_.slots));
      run(encoder, "decide", 1);
    }
  }

  void submit_and_survey(const std::function<void(gpu::Encoder&)>& record) {
    submit([&](gpu::Encoder& encoder) {
      record(encoder);
      record_sort(encoder, "file_particles", "gather_particles");
      encoder.section("density");
      run(encoder, "survey");
      run(encoder, "mend");
      run(encoder, "total_excess", 1);
      run(encoder, "find_deepest", workgroups_for(params_.slots));
      if (params_.tension == 0) return;
      encoder.section("surface tension");
      run(encoder, "find_pulls");
      run(encoder, "add_pulls");
    });
    finish();
    contents_.deepest = std::bit_cast<float>(status().deepest) * contents_.mixture().most_mobility;
    compression_ = status().excess / static_cast<double>(std::max(contents_.count, 1));
  }

  Scales scales_;
  glm::ivec2 budget_{most_extra_iterations};  ///< Beyond the least that a goal asks for.
  double compression_ = 0;
  double thickest_ = 0;  ///< 0 if no liquid is thick.
};

}  // namespace

std::unique_ptr<fluid::Solver> make_dfsph(GpuSolver::Def def) {
  return std::make_unique<Dfsph>(std::move(def));
}

}  // namespace alluvium::fluid_gpu
