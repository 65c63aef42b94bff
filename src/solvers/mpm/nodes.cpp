#include "solvers/mpm/nodes.hpp"

#include <hwy/base.h>

#include <utility>

#include "solvers/mpm/exchange.hpp"
#include "solvers/mpm/walls.hpp"

namespace alluvium::fluid::mpm {
namespace {

constexpr Surface open_air;
constexpr Waters no_waters;

/// The passes over one brick.
class Nodes {
 public:
  Nodes(Brick& brick, const Surroundings& around)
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

  void weigh() {
    begin();
    if (!brick_.waters) brick_.waters = std::make_unique<Waters>();
    Waters& waters = *brick_.waters;
    waters.flow = {};
    waters.solid = {};
    waters.pressure = {};
    waters.occupied = occupied(brick_.own);
    brick_.own.wetness = {};
    for (const int node : SetBits(waters.occupied)) {
      const Surface& surface = surface_of(node);
      const Load& load = waters.loads[node] = take(brick_.own, node, surface.share);
      const float soaked = soaked_share(load, surface.share);
      const float under = load.solid * soaked;
      waters.flow[node] = {(load.water * load.water_velocity) + (under * load.grain_velocity),
                           surface.distance < 0 && load.water > 0 ? -1 : load.water + under};
      waters.solid[node] = load.solid / std::max(1 - surface.share, least_room);
      brick_.own.wetness[node] = {soaked, load.packing / std::max(1 - surface.share, least_room)};
      if (surface.distance >= 0)
        brick_.excess += static_cast<std::int64_t>(mass_unit * load.water * excess(load, surface));
    }
    clear(brick_.own);
  }

  void find_pressure() {
    find_neighbours();
    Waters& waters = *brick_.waters;
    for (const int node : SetBits(waters.occupied)) {
      const Load& load = waters.loads[node];
      const Surface& surface = surface_of(node);
      waters.shut[node] = static_cast<std::uint8_t>(shut_sides(node, surface));
      if (load.water == 0 || surface.distance < 0) continue;
      const float level = brick_.own.wetness[node].soaked - 0.5F;
      const float head = surface_head + (level * (1.2F + (5.2F * level * level)));
      waters.pressure[node] = std::max(
          (tuning_.cell_head * head) +
              (tuning_.stiffness * std::min(excess(load, surface), most_excess)) -
              (tuning_.damping * brick_.own.wetness[node].soaked * swelling(node, surface)),
          0.0F);
    }
  }

  void move_wet() {
    find_neighbours();
    const Waters& waters = *brick_.waters;
    clear_handed(brick_.own);
    for (const int node : SetBits(waters.occupied)) {
      Load load = waters.loads[node];
      const Surface& surface = surface_of(node);
      const float soaked = brick_.own.wetness[node].soaked;
      const Vec3 pull = pull_on(node, load.water_velocity);
      float pressure = waters.pressure[node];
      float roughness = 0;
      Vec3 push(0);
      if (load.water > 0 && surface.distance < 0) {
        pressure = pressure_inside(node, pull);
        if (pressure > 0 || load.water > 0.2F * (1 - surface.share)) push = -pull;
        roughness =
            0.3F * std::max(load.water - (1 - surface.share) * (1 - waters.solid[node]), 0.0F);
      } else if (load.water > 0) {
        const Record around = pressure_around(node, surface, pull);
        push = around;
        roughness = (pressure - around.w) / tuning_.stiffness;
        pressure = (pressure + around.w) / 2;
      }
      brick_.own.wetness[node].gauge = pressure - (surface_head * tuning_.cell_head);
      load.water_velocity += tuning_.dt * (pull + push);
      accelerate_grains(load, node, soaked * push);
      if (load.water > 0 && load.solid > 0) exchange(load, node, surface, soaked);
      finish(brick_.own, node, load, surface, roughness);
    }
    move_twin();
  }

  void hand_excess() {
    const Waters& waters = *brick_.waters;
    clear_handed(brick_.own);
    for (const int node : SetBits(waters.occupied)) {
      const Surface& surface = surface_of(node);
      hand_back(brick_.own.velocity[1], node, walls_.at(node), 0,
                {0, 0, 0, excess(waters.loads[node], surface)}, around_);
    }
    if (!brick_.is_split) return;
    clear(*brick_.twin);
    clear_handed(*brick_.twin);
  }

 private:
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

  void find_neighbours() {
    for (int side = 0; side < 6; ++side) {
      const Brick* next = brick_.next[side];
      next_[side] = next != nullptr && next->channels != 0 ? next->waters.get() : &no_waters;
    }
  }

  template <class T>
  [[nodiscard]] const T& beside(PerNode<T> Waters::* values, int node, int side) const {
    const int along = (node >> (side & 6)) & 3;
    const bool is_outside = along == (side % 2 == 0 ? 0 : 3);
    const Waters* waters = is_outside ? next_[side] : brick_.waters.get();
    return (waters->*values)[node + ((is_outside ? -3 : 1) * side_steps[side])];
  }

  [[nodiscard]] unsigned shut_sides(int node, const Surface& surface) const {
    unsigned shut = walls_.at(node);
    for (int side = 0; side < 6 && surface.distance < solid_reach; ++side) {
      const float way = sign_of(side) * surface.normal[side / 2];
      const float there = beside(&Waters::flow, node, side).w;
      if (there < 0 || (there == 0 && surface.distance + way < 0) || surface.back + way < 0)
        shut |= 1U << side;
    }
    return shut;
  }

  [[nodiscard]] Vec3 solid_velocity(int node, const Surface& surface) const {
    if (surface.body < 0) return Vec3(0);
    return around_.contents.solids.bodies()[surface.body].velocity_at(point_of(node));
  }

  /// The divergence of the velocity of water and grains together.
  [[nodiscard]] float swelling(int node, const Surface& surface) const {
    const Record& own = brick_.waters->flow[node];
    const Vec3 velocity = Vec3(own) / own.w;
    const unsigned shut = brick_.waters->shut[node];
    float sum = 0;
    float fullest = own.w;
    HWY_UNROLL(6)
    for (int side = 0; side < 6; ++side) {
      const int axis = side / 2;
      float gained = 0;
      if ((shut >> side & 1) == 0) {
        const Record& there = beside(&Waters::flow, node, side);
        gained = there[axis] - (velocity[axis] * there.w);
        fullest = std::max(fullest, there.w);
      } else if ((walls_.at(node) >> side & 1) != 0) {
        gained = 2 * own.w * ((side % 2 == 0 ? 0 : around_.wall_velocity[axis]) - velocity[axis]);
      } else {
        gained = own.w * surface.normal[axis] *
                 glm::dot(solid_velocity(node, surface) - velocity, surface.normal);
      }
      sum += sign_of(side) * tuning_.lattice.per_cell[axis] * gained;
    }
    return sum / (2 * fullest);
  }

  /// As the open nodes around it have it; 0 if there are none.
  [[nodiscard]] float pressure_inside(int node, const Vec3& pull) const {
    float most = 0;
    for (const int side : SetBits(~brick_.waters->shut[node] & 63U)) {
      const float there = beside(&Waters::pressure, node, side);
      if (there > 0)
        most = std::max(most,
                        there - (sign_of(side) * pull[side / 2] * tuning_.lattice.cell[side / 2]));
    }
    return most;
  }

  /// The push of the pressure, and the mean of that at the six nodes around. Where a side is shut,
  /// it goes on as in still water.
  [[nodiscard]] Record pressure_around(int node, const Surface& surface, const Vec3& pull) {
    const float own = brick_.waters->pressure[node];
    const unsigned shut = brick_.waters->shut[node];
    Vec3 push(0);
    float sum = 0;
    HWY_UNROLL(6)
    for (int side = 0; side < 6; ++side) {
      const int axis = side / 2;
      float there = 0;
      if ((shut >> side & 1) == 0) {
        there = beside(&Waters::pressure, node, side);
      } else if (own > 0) {
        there = std::max(own + (sign_of(side) * pull[axis] * tuning_.lattice.cell[axis]), 0.0F);
        if (surface.body >= 0 && (walls_.at(node) >> side & 1) == 0)
          press_on_body(node, surface, side,
                        glm::mix(own, there,
                                 surface.distance / std::max({std::abs(surface.normal[axis]),
                                                              surface.distance, 1e-6F})));
      }
      push[axis] -= sign_of(side) * there;
      sum += there;
    }
    return {0.5F * tuning_.lattice.per_cell * push, sum / 6};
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

  void press_on_body(int node, const Surface& surface, int side, float pressure) {
    const int body = surface.body;
    const int axis = side / 2;
    const Vec3 way = along(axis, sign_of(side));
    const Vec3 arm = point_of(node) + (0.5F * tuning_.lattice.cell * way) -
                     around_.contents.solids.bodies()[body].pivot;
    const float gauge = std::max(pressure - (surface_head * tuning_.cell_head), 0.0F);
    const float mass = mass_of(tuning_.water_density);
    BodyLoad& load = load_on(body);
    load.recoil.impulse +=
        Screw::of(mass * tuning_.dt * tuning_.lattice.per_cell[axis] * gauge * way, arm);
    load.recoil.weight += 0.5F * mass * brick_.own.wetness[node].soaked;
    if (gauge > 0) load.wetting.add({way, face_wetting}, arm, gauge * tuning_.water_to_pressure);
  }

  void exchange(Load& load, int node, const Surface& surface, float soaked) const {
    const Waters& waters = *brick_.waters;
    const float own = waters.solid[node];
    float most = own;
    float current = 0;
    Vec3 thinning(0);
    HWY_UNROLL(6)
    for (int side = 0; side < 6; ++side) {
      const bool is_shut = (waters.shut[node] >> side & 1) != 0;
      const float there = is_shut ? own : beside(&Waters::solid, node, side);
      most = std::max(most, there);
      thinning[side / 2] -= sign_of(side) * there;
      const Vec3 flow = beside(&Waters::flow, node, side);
      if (!is_shut) current = std::max(current, glm::dot(flow, flow));
    }
    if (load.density > 0 && surface.distance >= 0)
      load.grain_velocity +=
          (tuning_.dt * soaked * lift(load, current, tuning_) / (2 * most)) * thinning;
    // The splines smear a bed beyond its surface, where it would brake a stream.
    const float real = own * own / (most * most);
    load.solid = own;
    drag(load, real * real, tuning_);
    load.solid = waters.loads[node].solid;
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
    if (into <= 0 || density == 0) return;
    const Vec3 sliding = slip + (into * surface.normal);
    const Vec3 change = (into * surface.normal) - braked(friction * into, sliding);
    velocity += change;
    if (surface.body < 0) return;
    Recoil& recoil = load_on(surface.body).recoil;
    recoil.impulse +=
        Screw::of(-mass_of(density) * change,
                  point_of(node) - around_.contents.solids.bodies()[surface.body].pivot);
    recoil.weight += mass_of(density);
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
    if (load.packing > settled) {
      const float speed = glm::length(load.grain_velocity);
      load.grain_velocity *=
          1 - (tuning_.dt * tuning_.hush * std::max(1 - (speed / tuning_.tremor), 0.0F));
    }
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
  std::array<const Waters*, 6> next_{};
};

}  // namespace

void find_surfaces(Brick& brick, const Contents& contents, const Lattice& lattice) {
  const Solids& solids = contents.solids;
  const auto cell = static_cast<float>(largest(lattice.cell));
  const Vec3 low = lattice.point_of(brick.first);
  const Vec3 high = lattice.point_of(brick.first + (brick_side - 1));
  const auto is_near = [&](const Obstacle& solid) {
    return solid.is_within(low, high, solid_reach * cell);
  };
  bool may_change = false;
  for (int k = 0; k < contents.bodies.size() && !may_change; ++k)
    may_change = contents.bodies.can_move(k) && is_near(solids.bodies()[k]);
  if (std::exchange(brick.knows_surfaces, !may_change) && !may_change) return;

  std::vector<const Obstacle*> near;
  for (const Obstacle& solid : solids.obstacles()) {
    if (is_near(solid)) near.push_back(&solid);
  }
  brick.is_split = false;
  if (near.empty()) {
    brick.surfaces.reset();
    return;
  }
  if (!brick.surfaces) brick.surfaces = std::make_unique<PerNode<Surface>>();
  PerNode<Surface>& surfaces = *brick.surfaces;
  surfaces = {};
  const Walls walls(brick, lattice);
  for (const int node : SetBits(walls.inside())) {
    const Surface& surface = surfaces[node] =
        surface_at(lattice.point_of(brick.first + site_in_brick(node)), near, solids, cell);
    brick.is_split |= surface.back < solid_reach;
    // A ghost is hidden from the same particles as its mirror.
    for_each_ghost(node, walls.at(node), [&](int ghost, unsigned) {
      surfaces[ghost] = surface;
      surfaces[ghost].back +=
          glm::dot(surface.normal, Vec3(site_in_brick(ghost) - site_in_brick(node)));
    });
  }
  if (brick.is_split && !brick.twin) brick.twin = std::make_unique<Layer>();
}

void move_dry(Brick& brick, const Surroundings& around) { Nodes(brick, around).move_dry(); }
void weigh(Brick& brick, const Surroundings& around) { Nodes(brick, around).weigh(); }
void find_pressure(Brick& brick, const Surroundings& around) {
  Nodes(brick, around).find_pressure();
}
void move_wet(Brick& brick, const Surroundings& around) { Nodes(brick, around).move_wet(); }
void hand_excess(Brick& brick, const Surroundings& around) { Nodes(brick, around).hand_excess(); }

}  // namespace alluvium::fluid::mpm
