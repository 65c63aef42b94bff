#pragma once

#include "solvers/solver.hpp"
#include "tank/geometry/sparse_lattice.hpp"

// The numbers of `mpm`, which the CPU and the GPU share.

namespace alluvium::fluid::mpm {

inline constexpr int brick_side = 4;
inline constexpr int brick_size = brick_side * brick_side * brick_side;

template <class T>
using PerNode = std::array<T, brick_size>;

[[nodiscard]] inline Site site_in_brick(int node) { return {node & 3, (node >> 2) & 3, node >> 4}; }

/// A node's sums are whole numbers. This is what the heaviest particle adds to them in all; and
/// its momentum, were it to cross a cell in a step.
inline constexpr float mass_unit = 0x1p24F;
inline constexpr float momentum_unit = 0x1p26F;
/// In the sums. Less is rounding.
inline constexpr float least_mass = 16;

/// In cells. The splines smear a surface, so the pressure starts from this far above it.
inline constexpr float surface_head = 1.25F;
/// The share of a cell by which overfilling it can raise the pressure. More is from an emitter.
inline constexpr float most_excess = 0.05F;
/// The least share of a cell that is left for water.
inline constexpr float least_room = 0.1F;
/// In cells: a node nearer than this to a solid does not go toward it.
inline constexpr float contact_reach = 0.25F;
/// In cells: beyond this from a solid, no particle that touches a node meets the solid's far side.
inline constexpr float solid_reach = 2.6F;
/// In cells: particles on the two sides of a thicker solid share no node.
inline constexpr float thin = 3;
/// In cells: solids that are nearer than this may make a corner.
inline constexpr float company = 1;
/// The share of a cell from which fixed grains hold loose ones.
inline constexpr float firm = 0.15F;
/// A current's stress on a bed, over its density and its squared speed; and the Shields number at
/// which grains begin to move (Meyer-Peter and Müller, 1948).
inline constexpr float bed_friction = 0.01F;
inline constexpr float shields_threshold = 0.047F;
/// In cells. Finer grains are lifted as if they were this size: the currents that would move them
/// are below the grid's own noise.
inline constexpr float finest_lifted = 0.01F;
/// Over the density that it has packed to: the most that a grain's particle can be squeezed.
inline constexpr float most_squeeze = 1.5F;
/// How much stronger grains are at rest. Real slopes, too, start some degrees above where they
/// stop.
inline constexpr float locking = 0.2F;
/// The share of the grains' hush that water has. Its surface would keep it rippling for ever.
inline constexpr float water_hush = 0.3F;
/// The packing from which grains are a heap, and no cloud.
inline constexpr float settled = 0.2F;
/// The share of their shear stress that grains keep in a step, under a hand that smooths them.
inline constexpr float smoothed = 0.5F;
/// What a face of a cell weighs in a `Wetting`: as four particles that lie on the body.
inline constexpr float face_wetting = 0.64F;
/// The share of a cell that is full where a node counts for `Contents::deepest`.
inline constexpr float dense = 0.9F;

/// The nodes are the centres of cells of about two spacings, which fill the tank exactly. Beyond
/// each wall is a layer of ghosts, whose numbers put them in the same bricks as their mirrors.
struct Lattice {
  Lattice() = default;
  Lattice(const Vec3& tank, double spacing);

  Site first{0};  ///< The first and the last node in the tank.
  Site last{0};
  Vec3 cell{1};
  Vec3 per_cell{1};
  Vec3 shift{0};

  /// The whole part of this is the nearest node.
  [[nodiscard]] Vec3 place_of(const Vec3& point) const { return (point * per_cell) + shift; }
  [[nodiscard]] Site node_at(const Vec3& point) const {
    return glm::clamp(Site(glm::floor(place_of(point))), first, last);
  }
  [[nodiscard]] Vec3 point_of(const Site& node) const { return (Vec3(node - first) + 0.5F) * cell; }
  bool operator==(const Lattice&) const = default;
};

/// How the particles of one substance behave. Stresses are over the density that it starts with.
struct Rule {
  float mass = 0;  ///< In the sums.
  float friction = 0;
  float cohesion = 0;
  float damp_cohesion = 0;
  float moisture = 0;
  float crush = 0;
  float most_packing = 1;
  float inertia = 0;      ///< The inertial number is this times the shear rate, over √pressure.
  float to_pressure = 1;  ///< From its stresses to those of `Particles::pressure`.
  /// What it adds to a node's pores: its solid volume, that times √(least grain size / its own),
  /// that volume if it is fixed, and itself.
  Record pores{0};
  bool is_grain = false;
  bool is_fixed = false;
};

/// All that a step needs to know, but where the particles are. The stiffness is derived from the
/// scene, so that no spacing or depth blows it up.
struct Tuning {
  Tuning(const Contents& contents, const BodyForces& forces, double step);

  Lattice lattice;
  float dt;
  float per_speed;  ///< Turns a velocity times a mass in the sums into a momentum in them.
  std::array<Rule, max_substances> rules{};

  // Grains.
  float bulk = 0;
  float shear = 0;
  float bulk_viscosity = 0;
  float loosening = 0;  ///< The rate of shear at which none are locked.
  /// A heap that goes slower than this stays where it is. Otherwise the transfers, which smooth
  /// velocities, would let it settle for minutes. Open water does so at half of it: the nodes
  /// cannot see it part into layers.
  float stillness = 0;
  /// Grains are softer than real ones, and would wobble. Speeds below `tremor` die away at up to
  /// the rate `hush`, which is never more than a thirtieth of gravity.
  float tremor = 1;
  float hush = 0;
  /// Each side of the tank is 2 × its axis, and 1 more if it is the far one.
  std::array<float, 6> side_friction{};
  float obstacle_friction = 0;
  /// From a node's sums to kilograms in a cubic metre, and to shares of its cell.
  float density_unit = 0;
  float share_unit = 0;
  /// All grains are loose, and alike in weight and size. Their pores are then these times their
  /// mass.
  bool is_plain = true;
  Record plain_pores{0};
  float least_size = 1;

  // Water. Pressures are over its density.
  float water_density = 0;
  float water_to_pressure = 1;
  float viscosity = 0;
  float laminar = 0;  ///< As `wall_friction` takes it.
  float stiffness = 0;
  float damping = 0;
  float cell_head = 0;  ///< Of a cell's depth.
  Vec3 cell_fall{0};    ///< What still water's pressure gains over a cell along each axis.
  float shifting = 0;   ///< Times a particle's speed: how fast it evens out the nodes' roughness.
  float erosion = 0;

  Vec3 gravity{0};
  PerNode<float> heights{};  ///< Times gravity, above the first node of a brick.
  Vec3 lowest{0};            ///< The corner of the tank from which heights count.
};

/// The most energy for a kilogram that any particle or free body has, in m²/s².
[[nodiscard]] double energy_of(const Contents& contents, const BodyForces& forces);
/// Makes `Contents::deepest` follow what has been measured. It never falls, and rises in steps, so
/// that what rests is not stirred.
void note_energy(Contents& contents, double measured);

[[nodiscard]] double longest_step(const Contents& contents, const BodyForces& forces,
                                  double wall_speed);
/// Throws if many particles are near `most_squeeze`.
void check_room(std::size_t crushed, const Contents& contents);
/// Throws if the particles have run away.
void check_speeds(const Contents& contents, const BodyForces& forces);

}  // namespace alluvium::fluid::mpm
