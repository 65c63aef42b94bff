#include "solvers/relaxed/gpu/relaxed.hpp"

#include "solvers/gpu/shaders.hpp"
#include "solvers/relaxed/tuning.hpp"

namespace alluvium::fluid_gpu {
namespace {

/// A step's length is known beforehand, so steps queue up without waiting, unless particles come
/// and go.
class Relaxed final : public GpuSolver {
 public:
  explicit Relaxed(Def def)
      : GpuSolver(std::move(def),
                  gpu::constant("LAYER_WEIGHT", fluid::relaxed::layer_weight) +
                      joined(embedded_fluid_shaders(), {"relaxed"}),
                  {"aheads", "pushings", "movings", "wall_kicks"}),
        scales_(contents_.settings.smoothing_radius, contents_.spacing) {}

  void refresh() override {
    const fluid::relaxed::Scales scales(contents_.settings.smoothing_radius, contents_.spacing);
    set_reach(1 / scales.inverse_radius, scales.wall);
    params_.density_scale = scales.density;
    params_.near_scale = scales.near;
    params_.slope_scale = scales.slope;
    params_.near_slope = scales.near_slope;
    params_.near_wall = scales.near_wall;
    params_.virial = scales.virial;
    params_.near_virial = scales.near_virial;
    params_.target_density = static_cast<float>(contents_.settings.target_density);
    params_.bounce = static_cast<float>(contents_.settings.damping);
    scales_ = scales;
    compression_.reset();
  }

  fluid::StepReport step(const fluid::Step& step) override {
    prepare(step);
    const fluid::relaxed::Tuning tuning(contents_, step.forces);
    params_.lookahead = static_cast<float>(tuning.lookahead());
    params_.stiffness = static_cast<float>(tuning.stiffness);
    params_.near_stiffness = static_cast<float>(tuning.near_stiffness);
    params_.tension = static_cast<float>(tuning.tension);
    params_.cling = static_cast<float>(tuning.cling);
    params_.viscosity = static_cast<float>(tuning.blend(scales_, step.dt));
    params_.extra_viscosity = static_cast<float>(tuning.extra_blend(scales_, step.dt));
    set_parts(tuning.mixture);
    const auto press = [&](gpu::Encoder& encoder) {
      record_sort(encoder, "predict", "gather_predicted");
      encoder.section("density");
      run(encoder, "find_pressures");
    };
    fluid::Bodies& bodies = contents_.bodies;
    if (!bodies.empty()) {
      bodies.look_ahead(tuning.lookahead(), contents_.solids);
      const BodySums sums = submit_for_bodies([&](gpu::Encoder& encoder) {
        press(encoder);
        run(encoder, "press_on_bodies");
      });
      std::vector<Vec3> kicks;
      for (const auto& [impulse, layer] : sums.pressed)
        kicks.push_back(bodies.take_with_layer(static_cast<int>(kicks.size()), impulse, layer));
      advance_bodies(kicks);
    }
    submit([&](gpu::Encoder& encoder) {
      if (bodies.empty()) press(encoder);
      encoder.section("forces and move");
      run(encoder, "push_and_move");
      record_boundaries(encoder);
    });
    end_bodies();
    compression_.reset();
    if (has_boundaries() || ++queued_ % most_queued == 0) finish();
    return {};
  }

  [[nodiscard]] bool queues_steps() const override { return true; }

  double compression() override {
    if (!compression_) {
      finish();
      submit([&](gpu::Encoder& encoder) {
        record_sort(encoder, "file_particles", "gather_particles");
        run(encoder, "survey");
        run(encoder, "total_excess", 1);
      });
      finish();
      compression_ = status().excess / static_cast<double>(std::max(contents_.count, 1));
    }
    return *compression_;
  }

 private:
  static constexpr unsigned most_queued = 32;

  fluid::relaxed::Scales scales_;
  unsigned queued_ = 0;
  std::optional<double> compression_;
};

}  // namespace

std::unique_ptr<fluid::Solver> make_relaxed(GpuSolver::Def def) {
  return std::make_unique<Relaxed>(std::move(def));
}

}  // namespace alluvium::fluid_gpu
