#include "fluid/dfsph_tuning.hpp"
#include "fluid_gpu/gpu_solver.hpp"

namespace alluvium::fluid_gpu {
namespace {

using namespace fluid::dfsph;

/// Each solve stops itself on the GPU. One small read-back after the step gives what the next
/// step's length depends on, and how many iterations to record for it.
class Dfsph final : public GpuSolver {
 public:
  explicit Dfsph(Def def)
      : GpuSolver(std::move(def), "dfsph", {"gradients", "drags", "given", "pushed", "unknowns"}),
        scales_(body_.spacing) {
    set_reach(static_cast<float>(support * body_.spacing), scales_.wall);
    params_.density_scale = scales_.density;
    params_.slope_scale = scales_.gradient * fluid::gradient_scale / params_.radius;
    params_.contact = scales_.contact;
    params_.slop = slop;
    params_.load_following = load_following;
    params_.spectrum = usual_spectrum;
  }

  void refresh() override {
    params_.viscosity = static_cast<float>(total_viscosity(body_)) * scales_.laplacian;
    params_.laminar = static_cast<float>(body_.settings.viscosity / (body_.spacing / 2));
    params_.tension = static_cast<float>(body_.settings.surface_tension / body_.settings.density);
    submit_and_survey([](gpu::Encoder&) {});
  }

  fluid::StepReport step(const fluid::Step& step) override {
    prepare(step);
    set_goal(divergence, divergence_goal(body_, step.forces), budget_[divergence]);
    set_goal(density, density_goal(body_), budget_[density]);
    submit_and_survey([&](gpu::Encoder& encoder) {
      encoder.section("divergence solve");
      run(encoder, "apply_forces");
      run(encoder, "begin_divergence", 1);
      for (std::uint32_t i = 0; i <= params_.most_iterations[divergence]; ++i) {
        run(encoder, "push");
        run(encoder, "measure_and_improve");
        run(encoder, "decide", 1);
      }
      run(encoder, "keep_pressure");
      record_density_solve(encoder);
      record_flows(encoder);
    });

    const glm::ivec2 taken = status().iterations;
    for (const int solve : {divergence, density})
      budget_[solve] =
          std::min(std::max((2 * taken[solve]) + 4, budget_[solve] * 7 / 8), max_iterations);
    return {taken[divergence], taken[density], status().error[divergence]};
  }

  int ease(double dt) override {
    params_.dt = static_cast<float>(dt);
    set_goal(density, easing_goal(body_, compression_), max_iterations);
    submit_and_survey([&](gpu::Encoder& encoder) {
      run(encoder, "stand_still");
      record_density_solve(encoder);
    });
    return static_cast<int>(status().iterations[density]);
  }

  double compression() override { return compression_; }

 private:
  static constexpr int divergence = 0;
  static constexpr int density = 1;

  void set_goal(int solve, Goal goal, int most_iterations) {
    params_.goal[solve] = static_cast<float>(goal.error);
    params_.least_iterations[solve] = goal.least_iterations;
    params_.most_iterations[solve] = std::max(most_iterations, goal.least_iterations);
  }

  void record_density_solve(gpu::Encoder& encoder) {
    encoder.section("density solve");
    run(encoder, "begin_density", 1);
    run(encoder, "improve_from_known_rate");
    run(encoder, "decide", 1);
    for (std::uint32_t i = 0; i < params_.most_iterations[density]; ++i) {
      run_swapped(encoder, "push", "given", "pushed");
      run_swapped(encoder, "measure_and_improve", "given", "pushed");
      run(encoder, "decide", 1);
    }
    encoder.section("move");
    run(encoder, "move_particles");
  }

  void submit_and_survey(const std::function<void(gpu::Encoder&)>& record) {
    submit([&](gpu::Encoder& encoder) {
      record(encoder);
      record_sort(encoder, "file_particles", "gather_particles");
      encoder.section("density");
      run(encoder, "survey");
      run(encoder, "total_excess", 1);
      run(encoder, "find_deepest", workgroups_for(params_.slots));
      if (params_.tension == 0) return;
      encoder.section("surface tension");
      for (const char* function : {"smooth_normals", "find_curvatures", "add_tension"})
        run(encoder, function);
    });
    finish();
    body_.deepest = status().deepest;
    compression_ = status().excess / static_cast<double>(std::max(body_.count, 1));
  }

  Scales scales_;
  glm::ivec2 budget_{max_iterations};
  double compression_ = 0;
};

}  // namespace

std::unique_ptr<fluid::Solver> make_dfsph(GpuSolver::Def def) {
  return std::make_unique<Dfsph>(std::move(def));
}

}  // namespace alluvium::fluid_gpu
