// Double density relaxation as forces: a pressure from the density, and a second one from a sharper
// "near" density that always repels. Both are taken where the particles are about to be, which
// damps what would otherwise ring. There is no iteration, so every step costs the same.

#include "solvers/relaxed/relaxed.hpp"

#include <numeric>

#include "solvers/relaxed/tuning.hpp"
#include "solvers/thickening.hpp"
#include "solvers/touches.hpp"

namespace alluvium::fluid {
namespace {

using relaxed::Scales;
using relaxed::Tuning;

class Relaxed final : public Solver {
 public:
  Relaxed(Contents& contents, const Kernels& kernels, ThreadPool& pool)
      : contents_(contents),
        particles_(contents.particles),
        kernels_(kernels),
        pool_(pool),
        scales_(contents.settings.smoothing_radius, contents.spacing),
        neighbours_(kernels, pool) {}

  StepReport step(const Step& step) override {
    const Tuning tuning(contents_, step.forces);
    if (step.resized != nullptr) contents_.solids = *step.resized;
    const Solids& solids = contents_.solids;
    for (auto* records : {&ahead_, &pushing_, &moving_, &wall_kick_})
      records->resize(particles_.size());

    Bodies& bodies = contents_.bodies;
    bodies.look_ahead(tuning.lookahead(), contents_.solids);
    touches_.reset(particles_.size());
    recoils_.assign(divide_up(particles_.size(), block_size), {});
    on_wall_.resize(particles_.size());

    predict(step, solids, static_cast<float>(tuning.lookahead()));
    neighbours_.sort(ahead_, solids, 1 / scales_.inverse_radius);
    const auto order = neighbours_.grid().order();
    for_each_block(pool_, particles_.size(), [&](Block block, int) {
      for (int i = block.first; i < block.end; ++i) ahead_[i] = {neighbours_.grid().point(i), 0};
    });
    spare_.resize(particles_.size());
    neighbours_.search([&](Block block, const PairLists& lists) {
      for (int i = block.first; i < block.end; ++i) spare_.copy(i, particles_, order[i]);
      find_pressures(block, lists, solids, tuning, static_cast<float>(step.dt));
    });
    std::swap(particles_, spare_);
    press_on_bodies();
    bodies.advance(contents_.solids);
    contents_.fastest = fastest_of(map_blocks(pool_, particles_.size(), [&](Block block) {
      return push_and_move(block, solids, tuning, step.dt);
    }));
    bodies.end(recoils_, touches_.wettings(bodies.size(), particles_.pressure), contents_.solids);
    apply_boundaries(step.boundaries, contents_);
    surveyed_ = false;
    return {};
  }

  void refresh() override {
    surveyed_ = false;
    if (scales_.radius != contents_.settings.smoothing_radius)
      scales_ = Scales(contents_.settings.smoothing_radius, contents_.spacing);
  }

  /// A step knows only the densities ahead, so this takes a search of its own.
  Survey survey() override {
    if (!surveyed_) {
      neighbours_.sort(particles_.position, contents_.solids, 1 / scales_.inverse_radius);
      spare_.gather(particles_, neighbours_.grid().order(), pool_);
      std::vector<float> excess(divide_up(spare_.size(), block_size));
      neighbours_.search([&](Block block, const PairLists& lists) {
        excess[block.index] = survey_block(block, lists);
      });
      compression_ =
          std::accumulate(excess.begin(), excess.end(), 0.0) / std::max(spare_.size(), 1);
      surveyed_ = true;
    }
    return {spare_, &neighbours_, compression_};
  }

  [[nodiscard]] std::size_t bytes() const override {
    return neighbours_.bytes() + spare_.bytes() +
           bytes_of(ahead_, pushing_, moving_, wall_kick_, on_wall_);
  }

 private:
  void predict(const Step& step, const Solids& solids, float lookahead) {
    const auto dt = static_cast<float>(step.dt);
    for_each_block(pool_, particles_.size(), [&](Block block, int) {
      for (int i = block.first; i < block.end; ++i) {
        const Vec3 position(particles_.position[i]);
        Vec3 velocity(particles_.velocity[i]);
        velocity += dt * step.forces.at(position, velocity);
        particles_.velocity[i] = {velocity, 0};
        ahead_[i] = {solids.move(position, position + (lookahead * velocity), velocity, 0), 0};
      }
    });
  }

  void find_pressures(Block block, const PairLists& lists, const Solids& solids,
                      const Tuning& tuning, float dt) {
    PerBlock<Record> sums;
    kernels_.relaxed_density(ahead_.data(), scales_.inverse_radius, block, lists, sums);
    const auto target = static_cast<float>(contents_.settings.target_density);
    const auto stiffness = static_cast<float>(tuning.stiffness);
    const auto near_stiffness = static_cast<float>(tuning.near_stiffness);
    const auto cling = static_cast<float>(tuning.cling);
    const auto tension = static_cast<float>(tuning.tension);
    for (int i = block.first; i < block.end; ++i) {
      const Vec3 ahead(ahead_[i]);
      const Record wall = touches_.share(block, i, ahead, solids, scales_.wall);
      const float density = (scales_.density * sums[i - block.first].x) + wall.w;
      const float near_density =
          (scales_.near * sums[i - block.first].y) + (scales_.near_wall * wall.w);
      const float pressure = std::max(stiffness * (density - target), -tension);
      const float near_pressure = near_stiffness * near_density;
      spare_.pressure[i] =
          stress_of((scales_.virial * pressure) + (scales_.near_virial * near_pressure), wall.w);

      spare_.density[i] = density;

      const float floor = std::max(density, 1.0F);
      const float weight = dt / (floor * floor);
      pushing_[i] = {ahead, weight * scales_.slope * pressure};
      moving_[i] = {Vec3(spare_.velocity[i]), weight * scales_.near_slope * near_pressure};
      const float on_wall = pressure + (scales_.near_wall * near_pressure);
      const float push = on_wall_[i] = weight * std::max(on_wall, cling * on_wall);
      wall_kick_[i] = {-push * Vec3(wall), dt * wall.w * scales_.wall.contact()};
    }
  }

  void press_on_bodies() {
    Bodies& bodies = contents_.bodies;
    std::vector<double> layers(bodies.size());
    const std::vector<Screw> impulses = touches_.sum(bodies.size(), [&](const Touch& touch) {
      layers[touch.body] += relaxed::layer_weight * touch.share.w;
      return on_wall_[touch.particle];
    });
    layer_kicks_.clear();
    for (int k = 0; k < bodies.size(); ++k)
      layer_kicks_.push_back(bodies.take_with_layer(k, impulses[k], layers[k]));
  }

  /// The velocity that the solids' friction leaves a particle. `contact` is as in `wall_kick_`.
  [[nodiscard]] Vec3 rubbed(Vec3 velocity, const Vec3& point, float contact,
                            std::span<const Touch> touches, float dt, const Mixture::Part& part,
                            Striker striker) const {
    const auto kept = [&](const Vec3& slip, float own) {
      return slip / (1 + (own * wall_friction(glm::length(slip), part.laminar)));
    };
    for (const Touch& touch : touches) {
      const float own = dt * touch.share.w * scales_.wall.contact();
      velocity += part.mobility * relaxed::layer_weight * touch.share.w * layer_kicks_[touch.body];
      const Vec3 slip = velocity - contents_.solids.bodies()[touch.body].velocity_at(point);
      const Vec3 change = kept(slip, own) - slip;
      contents_.solids.add_recoil(striker, touch.body, point, change,
                                  glm::length(change) / std::max(glm::length(slip), 1e-20F));
      velocity += change;
      contact -= own;
    }
    return contact > 0 ? kept(velocity, contact) : velocity;
  }

  /// Returns the highest squared speed.
  float push_and_move(Block block, const Solids& solids, const Tuning& tuning, double dt) {
    const double blend = tuning.blend(scales_, dt);
    const auto extra_blend =
        [&, most = static_cast<float>(tuning.extra_blend(scales_, dt))](float distance) {
          const float rest =
              1 - (distance * distance * scales_.inverse_radius * scales_.inverse_radius);
          return most * rest * rest * rest;
        };
    PerBlock<Record> kicks;
    kernels_.relaxed_forces(
        {pushing_.data(), moving_.data(), scales_.inverse_radius, static_cast<float>(blend)}, block,
        neighbours_.lists(block), kicks);
    const auto bounce = static_cast<float>(contents_.settings.damping);
    float fastest = 0;
    std::span<const Touch> touches = touches_.in(block);
    for (int i = block.first; i < block.end; ++i) {
      const Vec3 from(particles_.position[i]);
      const Mixture::Part& part = tuning.mixture.parts[particles_.substance[i]];
      const Striker striker{&recoils_[block.index], 1 / part.mobility};
      const Vec3 kick = Vec3(kicks[i - block.first]) + thickening(i, neighbours_, tuning.mixture,
                                                                  particles_.substance, pushing_,
                                                                  moving_, extra_blend);
      Vec3 velocity = Vec3(particles_.velocity[i]) + (part.mobility * kick) +
                      (part.mobility * Vec3(wall_kick_[i]));
      const std::span<const Touch> own = Touches::take(touches, i);
      if (const float contact = wall_kick_[i].w; contact > 0)
        velocity = rubbed(velocity, from, contact, own, static_cast<float>(dt), part, striker);
      const float squared = glm::dot(velocity, velocity);
      if (!std::isfinite(squared)) return std::numeric_limits<float>::quiet_NaN();
      fastest = std::max(fastest, squared);
      particles_.position[i] = {
          solids.move(from, from + (static_cast<float>(dt) * velocity), velocity, bounce, striker),
          0};
      particles_.velocity[i] = {velocity, 0};
    }
    return fastest;
  }

  /// Returns the block's summed compression.
  float survey_block(Block block, const PairLists& lists) {
    PerBlock<Record> sums;
    kernels_.relaxed_density(spare_.position.data(), scales_.inverse_radius, block, lists, sums);
    float excess = 0;
    for (int i = block.first; i < block.end; ++i) {
      spare_.density[i] = (scales_.density * sums[i - block.first].x) +
                          contents_.solids.share(Vec3(spare_.position[i]), scales_.wall).w;
      excess += std::max(spare_.density[i] - 1, 0.0F);
    }
    return excess;
  }

  Contents& contents_;
  Particles& particles_;
  const Kernels& kernels_;
  ThreadPool& pool_;
  Scales scales_;
  Neighbours neighbours_;
  Particles spare_;

  std::vector<Record> ahead_;
  std::vector<Record> pushing_;  ///< These two as `RelaxedForces` has them.
  std::vector<Record> moving_;
  std::vector<Record> wall_kick_;  ///< And the step times the area in contact over the volume.
  std::vector<float> on_wall_;     ///< The pressure's impulse on solids.
  Touches touches_;
  std::vector<Vec3> layer_kicks_;  ///< By body.
  std::vector<Recoils> recoils_;   ///< By block.

  bool surveyed_ = false;
  double compression_ = 0;
};

}  // namespace

std::unique_ptr<Solver> make_relaxed(Contents& contents, const Kernels& kernels, ThreadPool& pool) {
  return std::make_unique<Relaxed>(contents, kernels, pool);
}

}  // namespace alluvium::fluid
