// Divergence-free SPH (Bender and Koschier, 2015): one solve keeps the velocities from compressing
// the liquid, and another takes out the compression that is there.
//
// The two are arranged as in a rigid-body engine with split impulses. The divergence solve comes
// after gravity, so it carries the weight, and last step's pressure is a very good start for it.
// The density solve moves particles but leaves their velocities alone. An overlap therefore cannot
// become a speed, and the pressure is free of the noise of correcting positions.

#include "fluid/dfsph.hpp"

#include <numeric>

#include "core/error.hpp"
#include "core/text.hpp"
#include "fluid/pressure_solver.hpp"
#include "fluid/smoothing.hpp"

namespace alluvium::fluid {
namespace {

/// In spacings.
constexpr double radius = 2;
/// How much of a step's pressure goes into the next one's first guess. With all of it, the part
/// that a solve leaves unfinished would ring.
constexpr float load_following = 0.35F;
/// A particle this near the rest density already bears a load.
constexpr float slop = 0.005F;

/// What the kernels' plain sums are multiplied by. The lattice has exactly the rest density.
struct Scales {
  explicit Scales(double spacing) {
    const auto value = [](double r) { return smoothing::spline(r, radius); };
    const double lattice = smoothing::lattice_sum(value);
    const double factor = 2 * value(0) / lattice;  // The plain kernel is 1/2 at the centre.
    density = static_cast<float>(factor);
    gradient = static_cast<float>(3 * factor / (radius * spacing * gradient_scale));
    // Σ w (vⱼ − v) is the Laplacian times Σ w r² / 6.
    const double moment = smoothing::lattice_sum([&](double r) {
      return -smoothing::spline_slope(r, radius) * r * radius * radius / (6 * value(0));
    });
    laplacian = static_cast<float>(6 / (moment * spacing * spacing));
    // At half a spacing a wall gives what the missing sheet of the lattice would. Its reach sets
    // its slope there. Any softer, and the first layer sinks toward the wall under pressure; any
    // harder, and that layer locks into a sheet that no particle can leave.
    constexpr double reach = 0.9;
    const double sheet = smoothing::sheet_sum(value, 1) / lattice;
    const auto share = [&](double d) {
      const double depth = std::max(reach - d, 0.0) / (reach - 0.5);
      return sheet * depth * depth;
    };
    wall = WallProfile(share, reach, spacing);
    contact = static_cast<float>(1 / (sheet * spacing));
  }

  float density;
  float gradient;
  float laplacian;
  float contact;  ///< From a wall's share of a particle's density to its area over the volume.
  WallProfile wall;
};

class Dfsph final : public Solver {
 public:
  Dfsph(Body& body, const Kernels& kernels, ThreadPool& pool)
      : body_(body),
        particles_(body.particles),
        kernels_(kernels),
        pool_(pool),
        scales_(body.spacing),
        neighbours_(kernels, pool),
        pressure_(kernels, pool) {}

  double longest_step(const BodyForces& forces, double wall_speed) override {
    const double spacing = body_.spacing;
    double calm = std::min(0.1 * std::sqrt(spacing / forces.strongest()), 1.0 / 60);
    calm = std::min(calm, 0.12 * spacing * spacing / total_viscosity());
    calm = std::min(calm, 0.15 * spacing / capillary_speed());
    // Under pressure, particles rattle in their cages at a rate that the solves do not see.
    calm = std::min(calm, 0.4 * spacing / std::sqrt(deepest_));
    const double limit = body_.settings.cfl * spacing / (body_.fastest + wall_speed);
    const bool sane = body_.fastest < 10 * max_speed;  // False for NaN.
    if (!sane) {
      throw Error(ErrorCode::unstable,
                  "the speeds are no longer finite; the likely cause is liquid squeezed "
                  "where it has no room, or too high a 'cfl'");
    }
    return std::min(calm, limit);
  }

  StepReport step(const Step& step) override {
    const Settings& settings = body_.settings;
    const auto dt = static_cast<float>(step.dt);
    apply_forces(step);
    // Tighter than the setting asks when the density's limit is the lower: what this solve leaves,
    // the next must take out, with no warm start.
    const double divergence = std::min(settings.max_divergence, 0.2 * settings.max_compression);
    // The longest sound wave hardly shows in the error, and takes more iterations the deeper it is.
    const double layers =
        deepest_ / (std::max(step.forces.strongest(), standard_gravity) * body_.spacing);
    const auto least = static_cast<int>(std::clamp<double>(layers / 10, 2, 12));
    const auto held =
        pressure_.solve(problem(start_, divergence / step.dt, least, false), impulse_, velocity_);

    for_each_block(pool_, particles_.size(), [&](Block block, int) {
      for (int i = block.first; i < block.end; ++i) {
        const float load = impulse_[i] / dt;
        particles_.load[i] += load_following * (load - particles_.load[i]);
        particles_.pressure[i] = stress_of(load, drag_[i].w);
        impulse_[i] = 0;
        limit_[i] += density_limit(i, dt) - divergence_limit(i, dt);
      }
    });
    // The rest of the allowance is for what the curve of a step adds.
    const auto kept = pressure_.solve(
        problem(velocity_, 0.7 * settings.max_compression / step.dt, 1, true), impulse_, start_);
    body_.fastest = move(step.resized != nullptr ? *step.resized : body_.solids, dt);
    return {held.iterations, kept.iterations, held.error * step.dt};
  }

  void refresh() override {
    neighbours_.sort(particles_.position, body_.solids, static_cast<float>(radius * body_.spacing));
    spare_.gather(particles_, neighbours_.grid().order(), pool_);
    std::swap(particles_, spare_);

    const int count = particles_.size();
    for (auto* records : {&gradient_, &drag_, &start_}) records->resize(count);
    for (auto* numbers : {&density_, &limit_, &impulse_}) numbers->resize(count);
    std::vector<float> excess(divide_up(count, block_size));
    std::vector<float> loads(excess.size() + 1);
    neighbours_.search([&](Block block, PairLists& lists) {
      excess[block.index] = survey_block(block, lists);
      const auto first = particles_.load.begin() + block.first;
      loads[block.index] = std::accumulate(first, first + block.size(), 0.0F) / block_size;
    });
    deepest_ = std::ranges::max(loads);
    compression_ = std::accumulate(excess.begin(), excess.end(), 0.0) / std::max(count, 1);
  }

  /// The density solve is linear, and sees neither a start off the lattice nor what a step's curve
  /// adds. Where the densities, summed afresh, are still too high, it runs again from there.
  int ease(double dt) override {
    int iterations = 0;
    for (int round = 0; round < 8 && compression_ > body_.settings.max_compression; ++round) {
      const double before = compression_;
      velocity_ = particles_.velocity;
      std::vector<Record>& still = spare_.velocity;
      still.assign(particles_.size(), Record(0));
      for (int i = 0; i < particles_.size(); ++i) {
        impulse_[i] = 0;
        limit_[i] = density_limit(i, static_cast<float>(dt));
      }
      const double tolerance = std::max(0.5 * body_.settings.max_compression, 0.1 * before) / dt;
      iterations +=
          pressure_.solve(problem(still, tolerance, 1, false), impulse_, start_).iterations;
      (void)move(body_.solids, static_cast<float>(dt));
      refresh();
      if (compression_ > 0.95 * before) break;  // There is no room.
    }
    return iterations;
  }

  Survey survey() override { return {particles_, neighbours_, density_, compression_}; }

  [[nodiscard]] std::size_t bytes() const override {
    return neighbours_.bytes() + pressure_.bytes() + spare_.bytes() +
           bytes_of(gradient_, drag_, start_, velocity_, density_, limit_, impulse_);
  }

 private:
  [[nodiscard]] double capillary_speed() const {
    return std::sqrt(body_.settings.surface_tension / (body_.settings.density * body_.spacing));
  }

  [[nodiscard]] double total_viscosity() const {
    const Settings& settings = body_.settings;
    // The jitter's speed is that of the shortest wave.
    const double jitter =
        std::sqrt(glm::length(settings.gravity) * body_.spacing) + capillary_speed();
    return settings.viscosity + (0.06 * settings.numerical_viscosity * body_.spacing * jitter);
  }

  /// A particle that is short of the rest density may close that gap, and no more.
  [[nodiscard]] float divergence_limit(int i, float dt) const {
    return std::max(1 - slop - density_[i], 0.0F) / dt;
  }

  /// A deep overlap is taken out over several steps, since the gradients hold only nearby.
  [[nodiscard]] float density_limit(int i, float dt) const {
    return std::max(1 - density_[i], -0.1F) / dt;
  }

  [[nodiscard]] PressureSolver::Problem problem(std::span<const Record> start, double tolerance,
                                                int least_iterations, bool continues) const {
    return {neighbours_, scales_.gradient, gradient_,        start,
            limit_,      tolerance,        least_iterations, continues};
  }

  /// The boundary layer is far thinner than a particle, so the layer that touches a wall gets the
  /// stress of a smooth pipe: Blasius's 0.0225 u² (ν / uy)^¼, or the laminar νu / y if that is
  /// more.
  [[nodiscard]] Vec3 wall_friction(const Vec3& velocity, float share) const {
    const auto laminar = static_cast<float>(body_.settings.viscosity / (body_.spacing / 2));
    const float speed = glm::length(velocity);
    const float turbulent = 0.0225F * std::sqrt(speed * std::sqrt(speed * laminar));
    return -std::max(laminar, turbulent) * share * scales_.contact * velocity;
  }

  /// Returns the block's summed compression.
  float survey_block(Block block, PairLists& lists) {
    const Settings& settings = body_.settings;
    const double spacing = body_.spacing;
    SplineSums sums;
    kernels_.survey({particles_.position.data(), particles_.velocity.data(),
                     static_cast<float>(1 / (radius * spacing)), settings.surface_tension > 0},
                    block, lists, sums);

    const auto viscosity = static_cast<float>(total_viscosity()) * scales_.laplacian;
    // Pair forces f(r) between volumes give a tension of π/8 ∫ r⁴ f dr (Rayleigh, 1890).
    const auto cohesion = static_cast<float>(
        settings.surface_tension / (0.0359 * settings.density * radius * smoothing::cube(spacing)));
    const auto least_diagonal = static_cast<float>(0.01 / (spacing * spacing));

    float excess = 0;
    for (int i = block.first; i < block.end; ++i) {
      const int k = i - block.first;
      const Record wall = body_.solids.share(Vec3(particles_.position[i]), scales_.wall);
      density_[i] = (scales_.density * sums.laplacian[k].w) + wall.w;
      excess += std::max(density_[i] - 1, 0.0F);

      const Vec3 gradient = (scales_.gradient * Vec3(sums.gradient[k])) + Vec3(wall);
      const float diagonal =
          glm::dot(gradient, gradient) + (scales_.gradient * scales_.gradient * sums.gradient[k].w);
      gradient_[i] = {gradient, std::max(diagonal, least_diagonal)};

      Vec3 drag = (viscosity * Vec3(sums.laplacian[k])) + (cohesion * Vec3(sums.cohesion[k]));
      if (wall.w > 0) drag += wall_friction(Vec3(particles_.velocity[i]), wall.w);
      drag_[i] = {drag, wall.w};
    }
    return excess;
  }

  void apply_forces(const Step& step) {
    const auto dt = static_cast<float>(step.dt);
    for_each_block(pool_, particles_.size(), [&](Block block, int) {
      for (int i = block.first; i < block.end; ++i) {
        const Vec3 position(particles_.position[i]);
        const Vec3 velocity(particles_.velocity[i]);
        start_[i] = {velocity + (dt * (step.forces.at(position, velocity) + Vec3(drag_[i]))), 0};
        impulse_[i] = particles_.load[i] * dt;
        limit_[i] = divergence_limit(i, dt);
        if (step.resized != nullptr)
          limit_[i] -= (step.resized->share(position, scales_.wall).w - drag_[i].w) / dt;
      }
    });
  }

  /// The particles travel by `start_`, and keep `velocity_`. Returns the highest speed.
  double move(const Solids& solids, float dt) {
    const auto longest_shift = static_cast<float>(0.3 * body_.spacing);
    return fastest_of(map_blocks(pool_, particles_.size(), [&](Block block) {
      float fastest = 0;
      for (int i = block.first; i < block.end; ++i) {
        const Vec3 from(particles_.position[i]);
        Vec3 velocity(velocity_[i]);
        const Vec3 path = dt * Vec3(start_[i]);
        const float squared = glm::dot(velocity, velocity);
        if (!std::isfinite(squared + glm::dot(path, path)))
          return std::numeric_limits<float>::quiet_NaN();
        const float longest = longest_shift + (dt * std::sqrt(squared));
        const Vec3 to = from + (path * (longest / std::max(glm::length(path), longest)));
        particles_.position[i] = {solids.move(from, to, velocity, 0), 0};
        particles_.velocity[i] = {velocity, 0};
        fastest = std::max(fastest, squared);
      }
      return fastest;
    }));
  }

  Body& body_;
  Particles& particles_;
  const Kernels& kernels_;
  ThreadPool& pool_;
  Scales scales_;
  Neighbours neighbours_;
  PressureSolver pressure_;
  Particles spare_;
  double compression_ = 0;
  double deepest_ = 0;  ///< The highest mean pressure of a block.

  std::vector<float> density_;
  std::vector<Record> gradient_;  ///< As `PressureSolver::Problem` has it.
  std::vector<Record> drag_;      ///< Of viscosity and surface tension; and the solids' share.
  std::vector<Record> start_;
  std::vector<Record> velocity_;
  std::vector<float> limit_;
  std::vector<float> impulse_;
};

}  // namespace

std::unique_ptr<Solver> make_dfsph(Body& body, const Kernels& kernels, ThreadPool& pool) {
  return std::make_unique<Dfsph>(body, kernels, pool);
}

}  // namespace alluvium::fluid
