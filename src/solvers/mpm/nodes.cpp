#include "solvers/mpm/nodes.hpp"

#include <hwy/base.h>

#include <utility>

#include "solvers/mpm/node_pass.hpp"

namespace alluvium::fluid::mpm {
namespace {

constexpr Waters no_waters;

/// The passes over a brick, where there is water.
class WetPass : public NodePass {
 public:
  using NodePass::NodePass;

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
      // The inverse of the splines' sum under a level surface, as a cubic.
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
        // It pushes back the particles that have crowded against the solid.
        roughness =
            0.3F * std::max(load.water - ((1 - surface.share) * (1 - waters.solid[node])), 0.0F);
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
      const Load& load = waters.loads[node];
      // Pores must not be left short either: in a fine bed they would take long to fill.
      const bool is_drowned =
          load.solid > 0.1F && brick_.own.wetness[node].soaked > 0.8F && surface.distance >= 0;
      const float over = is_drowned
                             ? load.water - std::max((1 - surface.share) - load.solid, least_room)
                             : excess(load, surface);
      hand_back(brick_.own.velocity[1], node, walls_.at(node), 0, {0, 0, 0, over}, around_);
    }
    if (!brick_.is_split) return;
    clear(*brick_.twin);
    clear_handed(*brick_.twin);
  }

 private:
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

HWY_FLATTEN void move_dry(Brick& brick, const Surroundings& around) {
  NodePass(brick, around).move_dry();
}
void weigh(Brick& brick, const Surroundings& around) { WetPass(brick, around).weigh(); }
void find_pressure(Brick& brick, const Surroundings& around) {
  WetPass(brick, around).find_pressure();
}
void move_wet(Brick& brick, const Surroundings& around) { WetPass(brick, around).move_wet(); }
void hand_excess(Brick& brick, const Surroundings& around) { WetPass(brick, around).hand_excess(); }

}  // namespace alluvium::fluid::mpm
