#pragma once

#include "solvers/mpm/exchange.hpp"
#include "solvers/mpm/walls.hpp"

namespace alluvium::fluid::mpm {

/// All that happens to a brick's nodes one by one, with no look at their neighbours: their sums are
/// read, the forces, the walls and the solids act, and they are handed back.
class NodePass {
 public:
  NodePass(Brick& brick, const Surroundings& around)
      : brick_(brick), around_(around), tuning_(around.tuning), walls_(brick, tuning_.lattice) {}

  void move_dry() {
    begin();
    Layer& own = brick_.own;
    if (brick_.surfaces || !tuning_.is_plain || !around_.forces.is_uniform()) {
      clear_handed(own);
      move_alone(own, occupied(own), false);
    } else {
      const std::uint64_t open = walls_.inside() & ~walls_.against_any();
      brick_.energy =
          around_.transfers.move_open({open, own.sums[0], own.velocity[0], height_of(0)}, tuning_);
      move_alone(own, open == walls_.inside() ? 0 : occupied(own) & ~open, false);
    }
    move_twin();
  }

 protected:
  static constexpr Surface open_air{};

  void begin() {
    brick_.body_loads.clear();
    brick_.energy = 0;
    brick_.excess = 0;
  }

  void clear(Layer& layer) const {
    for (const int channel : SetBits(brick_.channels)) layer.sums[channel] = {};
  }

  void clear_handed(Layer& layer) const {
    for (const int phase : SetBits(brick_.channels & 3)) layer.velocity[phase] = {};
  }

  [[nodiscard]] const Surface& surface_of(int node) const {
    return brick_.surfaces ? (*brick_.surfaces)[node] : open_air;
  }

  [[nodiscard]] Vec3 point_of(int node) const {
    return tuning_.lattice.point_of(brick_.first + site_in_brick(node));
  }

  /// Times gravity.
  [[nodiscard]] float height_of(int node) const {
    return glm::dot(tuning_.lowest - point_of(node), tuning_.gravity);
  }

  [[nodiscard]] Vec3 pull_on(int node, const Vec3& velocity) const {
    return around_.forces.is_uniform() ? around_.forces.gravity()
                                       : around_.forces.at(point_of(node), velocity);
  }

  /// No ghost has more than its mirror.
  [[nodiscard]] std::uint64_t occupied(const Layer& layer) const {
    std::uint64_t nodes = 0;
    for (const int channel : SetBits(brick_.channels)) {
      for (int node = 0; node < brick_size; ++node)
        nodes |= std::uint64_t{layer.sums[channel][node].w >= static_cast<int>(least_mass)} << node;
    }
    return nodes & walls_.inside();
  }

  [[nodiscard]] static float soaked_share(const Load& load, float solids) {
    return std::min(load.water / std::max((1 - solids) - load.solid, least_room), 1.0F);
  }

  [[nodiscard]] static float excess(const Load& load, const Surface& surface) {
    return std::max(load.water - std::max((1 - surface.share) - load.solid, least_room), 0.0F);
  }

  [[nodiscard]] Load take(const Layer& layer, int node, float solids) const {
    const unsigned sides = walls_.at(node);
    const Vec3 gain = tuning_.dt * around_.forces.gravity();
    const auto has = [&](Channel channel) {
      return brick_.has(channel) &&
             layer.sums[static_cast<int>(channel)][node].w >= static_cast<int>(least_mass);
    };
    Load load;
    Record pores(0);
    if (has(Channel::grains)) {
      const Folded sums(layer.sums[0], node, sides);
      const Mirrored grains = mirrored(sums, sides, gain, true, around_);
      load.grain_velocity = grains.velocity;
      load.density = sums.all.w * tuning_.density_unit;
      load.grip = grains.grip;
      load.held[0] = grains.held;
      pores = sums.all.w * tuning_.plain_pores;
    }
    if (has(Channel::pores)) pores = Folded(layer.sums[2], node, sides).all;
    load.solid = pores.x * tuning_.share_unit;
    load.fixed = pores.z * tuning_.share_unit;
    load.packing = pores.w * tuning_.share_unit;
    if (pores.x > 0) load.fineness = pores.y * pores.y / (pores.x * pores.x * tuning_.least_size);
    if (has(Channel::water)) {
      const Folded sums(layer.sums[1], node, sides);
      load.water = sums.all.w * tuning_.share_unit;
      const Mirrored water =
          mirrored(sums, sides, gain, soaked_share(load, solids) < 0.9F, around_);
      load.water_velocity = water.velocity;
      load.held[1] = water.held;
    }
    return load;
  }

  /// For nodes that no pressure reaches: dry ones, and twins, whose water is borne by the solid.
  void move_alone(Layer& layer, std::uint64_t nodes, bool is_twin) {
    for (const int node : SetBits(nodes)) {
      Surface surface = surface_of(node);
      if (is_twin) {
        surface.normal = -surface.normal;
        surface.distance = -std::max(surface.back, 0.0F);
        surface.share = 1 - surface.share;
        surface.cornered >>= 1;
      }
      Load load = take(layer, node, surface.share);
      const float soaked = load.water > 0 ? soaked_share(load, surface.share) : 0;
      if (is_twin) layer.wetness[node] = {soaked, load.packing};
      accelerate_grains(load, node, -soaked * around_.forces.gravity());
      if (load.water > 0 && load.solid > 0) drag(load, 1, tuning_);
      finish(layer, node, load, surface, 0);
    }
    clear(layer);
  }

  void move_twin() {
    if (!brick_.is_split) return;
    Layer& twin = *brick_.twin;
    clear_handed(twin);
    twin.wetness = {};
    move_alone(twin, occupied(twin), true);
  }

  /// `push` is what the pressure would do to water.
  void accelerate_grains(Load& load, int node, const Vec3& push) const {
    if (load.fixed > firm || load.density == 0) {
      load.density = 0;
      load.grain_velocity = Vec3(0);
      return;
    }
    const float buoyed = tuning_.water_density * (load.solid - load.fixed) / load.density;
    load.grain_velocity += tuning_.dt * (pull_on(node, load.grain_velocity) + (buoyed * push));
  }

  [[nodiscard]] Vec3 solid_velocity(int node, const Surface& surface) const {
    if (surface.body < 0) return Vec3(0);
    return around_.contents.solids.bodies()[surface.body].velocity_at(point_of(node));
  }

  [[nodiscard]] BodyLoad& load_on(int body) {
    std::vector<BodyLoad>& loads = brick_.body_loads;
    const auto found = std::ranges::find(loads, body, &BodyLoad::body);
    return found != loads.end() ? *found : loads.emplace_back(BodyLoad{body});
  }

  /// In particles of the settings' density.
  [[nodiscard]] float mass_of(float density) const {
    return density * tuning_.water_to_pressure /
           (tuning_.water_density * tuning_.share_unit * mass_unit);
  }

  /// What friction takes from a velocity, if it can take so much speed.
  [[nodiscard]] static Vec3 braked(float grip, const Vec3& sliding) {
    const float speed = glm::length(sliding);
    return speed <= (1 + (2 * locking)) * grip ? sliding : (grip / speed) * sliding;
  }

  /// Stops a velocity from going into a solid, with Coulomb's friction.
  void meet(Vec3& velocity, float density, float friction, int node, const Surface& surface) {
    const Vec3 slip = velocity - solid_velocity(node, surface);
    const float into = -glm::dot(slip, surface.normal);
    const bool is_stuck = (surface.cornered & 1) != 0;
    if ((into <= 0 && !is_stuck) || density == 0) return;
    const Vec3 sliding = slip + (into * surface.normal);
    const Vec3 change =
        is_stuck ? -slip : (into * surface.normal) - braked(friction * into, sliding);
    velocity += change;
    if (surface.body < 0) return;
    Recoil& recoil = load_on(surface.body).recoil;
    recoil.impulse +=
        Screw::of(-mass_of(density) * change,
                  point_of(node) - around_.contents.solids.bodies()[surface.body].pivot);
    recoil.weight += mass_of(density);
  }

  /// With a share of `Tuning::tremor` and of `Tuning::hush`.
  [[nodiscard]] Vec3 hushed(const Vec3& velocity, float share) const {
    const float slow = std::max(share - (glm::length(velocity) / tuning_.tremor), 0.0F);
    return (1 - (tuning_.dt * tuning_.hush * slow)) * velocity;
  }

  /// Lets the walls and the solids act, and hands the node back.
  void finish(Layer& layer, int node, Load& load, const Surface& surface, float roughness) {
    const unsigned sides = walls_.at(node);
    if (load.grip > 0) {
      // Along a wall that grips, and not into it.
      Vec3 sliding = load.grain_velocity;
      for (const int side : SetBits(load.held[0]))
        sliding[side / 2] *= tuning_.side_friction[side] > 0 ? 0.0F : 1.0F;
      load.grain_velocity -= braked(load.grip, sliding);
    }
    if (load.water > 0 && (load.held[1] != 0 || (surface.distance < 1 && surface.distance >= 0))) {
      const Vec3 solid = load.held[1] != 0 ? Vec3(0) : solid_velocity(node, surface);
      const Vec3 slip = load.water_velocity - solid;
      const float rate =
          wall_friction(glm::length(slip), tuning_.laminar) * tuning_.lattice.per_cell.y;
      load.water_velocity = solid + (slip / (1 + (tuning_.dt * rate)));
    }
    if (load.water > 0 && surface.distance < 0.5F && surface.body < 0) {
      // The nodes cut a slope into steps, which would stir still water.
      const Vec3 n = surface.normal * surface.normal;
      const float slant = 4 * ((n.x * n.y) + (n.y * n.z) + (n.z * n.x));
      const float slow = 1 / (1 + (glm::dot(load.water_velocity, load.water_velocity) /
                                   (2 * tuning_.tremor * tuning_.tremor)));
      load.water_velocity /= 1 + (5 * tuning_.dt * tuning_.hush * slant * slow);
    }
    if (surface.distance < contact_reach) {
      meet(load.grain_velocity, load.density, tuning_.obstacle_friction, node, surface);
      meet(load.water_velocity, load.water * tuning_.water_density, 0, node, surface);
    }
    if (load.packing > settled) load.grain_velocity = hushed(load.grain_velocity, 1);
    if (load.water > 0) load.water_velocity = hushed(load.water_velocity, water_hush);
    for_each_ghost(node, sides,
                   [&](int ghost, unsigned) { layer.wetness[ghost] = layer.wetness[node]; });
    if (load.packing > 0)
      hand_back(layer.velocity[0], node, sides, load.held[0],
                {load.grain_velocity, load.packing + surface.share}, around_);
    if (load.water > 0)
      hand_back(layer.velocity[1], node, sides, load.held[1], {load.water_velocity, roughness},
                around_);
    if (std::max(load.packing, load.water) > dense) {
      const Vec3& velocity = load.water > dense ? load.water_velocity : load.grain_velocity;
      brick_.energy =
          std::max(brick_.energy, height_of(node) + (0.25F * glm::dot(velocity, velocity)));
    }
  }

  Brick& brick_;
  const Surroundings& around_;
  const Tuning& tuning_;
  Walls walls_;
};

}  // namespace alluvium::fluid::mpm
