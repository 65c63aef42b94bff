#include "solvers/mpm/tuning.hpp"

#include "core/text.hpp"
#include "tank/geometry/trigonometry.hpp"

namespace alluvium::fluid::mpm {
namespace {

/// How much the most energetic water is squeezed when it has come to rest, and the same for grains.
constexpr double water_strain = 0.007;
constexpr double grain_strain = 0.03;
/// Over the bulk modulus, for a Poisson's ratio of 0.3.
constexpr double shear_ratio = 6.0 / 13;
/// Cells that a pressure wave in grains crosses in a step. A lone particle bears 0.73.
constexpr double courant = 0.6;
/// Cells that a particle may cross in a step.
constexpr double stride = 0.4;

double energy_scale(const Contents& contents, const BodyForces& forces) {
  const double gravity = std::max<double>(glm::length(forces.gravity()), 1);
  const double energy = std::max(
      {contents.deepest, gravity * contents.tallest_block, 8 * gravity * contents.spacing});
  // Snow must be far stiffer than it is strong, or it would bounce where it should pack.
  double strength = 0;
  for (const Substance& substance : contents.substances) {
    if (substance.grains)
      strength =
          std::max(strength, substance.grains->crush_strength / substance.grains->bulk_density());
  }
  return contents.settings.stiffness * std::clamp(3 * strength, energy, 4 * energy);
}

double wave_speed(double energy) {
  return std::sqrt(energy / grain_strain * (1 + (4 * shear_ratio / 3)));
}

Vec3 lowest_corner(const Contents& contents, const BodyForces& forces) {
  return glm::step(0.0F, forces.gravity()) * contents.solids.tank();
}

}  // namespace

Lattice::Lattice(const Vec3& tank, double spacing) {
  const Site cells = glm::max(glm::round(Point(tank) / (2 * spacing)), 1.0);
  first = glm::mix(Site(2), Site(3), glm::equal(cells & 3, Site(2)));
  last = first + cells - 1;
  cell = tank / Vec3(cells);
  per_cell = Vec3(cells) / tank;
  shift = first;
}

Tuning::Tuning(const Contents& contents, const BodyForces& forces, double step)
    : lattice(contents.solids.tank(), contents.spacing),
      dt(static_cast<float>(step)),
      gravity(forces.gravity()),
      lowest(lowest_corner(contents, forces)) {
  const auto real = [](double value) { return static_cast<float>(value); };
  const Settings& settings = contents.settings;
  const double cell = smallest(lattice.cell);
  const double energy = energy_scale(contents, forces);
  const double pull = glm::length(forces.gravity());
  // A step that was cut short must not make the sums too coarse.
  per_speed = real(momentum_unit / mass_unit * longest_step(contents, forces, 0) / cell);
  bulk = real(energy / grain_strain);
  shear = real(shear_ratio * bulk);
  bulk_viscosity = real(0.1 * wave_speed(energy) * cell);
  loosening = real(0.1 * std::sqrt(std::max(pull, 1.0) / cell));
  tremor = real(0.35 * std::sqrt(std::max(pull, 1e-6) * cell));
  hush = real(0.35 * std::sqrt(pull / cell));
  stillness = real(0.006 * std::sqrt(pull * cell));

  const Mixture mixture = contents.mixture();
  water_density = real(settings.density / mixture.most_mobility);
  water_to_pressure = real(1 / mixture.most_mobility);
  viscosity = real(mixture.thickest);
  laminar = real(mixture.thickest / (0.5 * cell));
  stiffness = real(energy / water_strain);
  damping = real(0.2 * std::sqrt(stiffness) * cell);
  cell_head = real(pull * 2 * contents.spacing);
  cell_fall = forces.gravity() * lattice.cell;
  for (int node = 0; node < brick_size; ++node)
    heights[node] = -glm::dot(Vec3(site_in_brick(node)), cell_fall);
  shifting = real(6 / std::sqrt(std::max(pull, 1.0) * cell));
  erosion = real(settings.erosion);

  const unsigned used = grain_substances(contents.substances);
  double heaviest = 0;
  double grip = 0;
  for (const int k : SetBits(used)) {
    const Grains& grains = contents.substances[k].grains.value_or(Grains());
    heaviest = std::max(heaviest, grains.bulk_density());
    least_size = std::min(least_size, real(grains.grain_size));
  }
  for (Rule& rule : rules) rule.mass = mass_unit;
  for (const int k : SetBits(used)) {
    const Grains grains = contents.substances[k].grains.value_or(Grains());
    const double weight = grains.bulk_density();
    const double solid = 1 - grains.porosity;
    // With the sine, Drucker and Prager's cone meets Mohr and Coulomb's law in plane strain.
    const double sine = sine_of_turns(grains.friction_angle / 360);
    const double cosine = cosine_of_turns(grains.friction_angle / 360);
    rules[k] = {
        .mass = real(mass_unit * weight / heaviest),
        .friction = real(sine),
        .cohesion = real(cosine * grains.cohesion / weight),
        .damp_cohesion = real(cosine * grains.damp_cohesion / weight),
        .moisture = real(grains.moisture),
        .crush = real(grains.crush_strength / weight),
        .most_packing = real(std::max(0.8 / solid, 1.0)),
        .inertia = real(grains.grain_size / std::sqrt(solid)),
        .to_pressure = real(weight / settings.density),
        .pores = mass_unit * Record(solid, solid * std::sqrt(least_size / grains.grain_size),
                                    grains.is_fixed ? solid : 0, 1),
        .is_grain = true,
        .is_fixed = grains.is_fixed};
    const Rule& first = rules[std::countr_zero(used)];
    is_plain &= !grains.is_fixed && rules[k].pores == first.pores && rules[k].mass == first.mass;
    plain_pores = first.pores / mass_unit;
    const double stick = grains.cohesion + (grains.moisture > 0 ? grains.damp_cohesion : 0);
    if (!grains.is_fixed)
      grip = std::max(grip, sine + (stick / (weight * std::max(pull, 1e-3) * cell)));
  }
  share_unit = real(volume_of(contents.spacing / Point(lattice.cell)) / mass_unit);
  density_unit = real(heaviest * share_unit);
  for (int side = 0; side < 6; ++side) {
    const double friction = side == 2 ? settings.floor_friction : settings.side_friction;
    side_friction[side] = real(std::min(friction, grip));
  }
  obstacle_friction = real(std::min(settings.obstacle_friction, grip));
}

double energy_of(const Contents& contents, const BodyForces& forces) {
  const Particles& particles = contents.particles;
  const Vec3 lowest = lowest_corner(contents, forces);
  float most = 0;
  for (int i = 0; i < particles.size(); ++i) {
    const Vec3 velocity(particles.velocity[i]);
    most = std::max(most, glm::dot(lowest - Vec3(particles.position[i]), forces.gravity()) +
                              (0.25F * glm::dot(velocity, velocity)));
  }
  // A body that is thrown in strikes harder than the grains weigh.
  for (int k = 0; k < contents.bodies.size(); ++k) {
    const BodyState& body = contents.bodies.states()[k];
    const Vec3 velocity = body.velocity.along;
    if (contents.bodies.lightness(k) > 0)
      most = std::max(most, glm::dot(lowest - Vec3(body.pose.place), forces.gravity()) +
                                (0.5F * glm::dot(velocity, velocity)));
  }
  return most;
}

void note_energy(Contents& contents, double measured) {
  if (measured > 1.25 * contents.deepest) contents.deepest = measured;
}

double longest_step(const Contents& contents, const BodyForces& forces, double wall_speed) {
  const double cell = smallest(Lattice(contents.solids.tank(), contents.spacing).cell);
  const double sound = wave_speed(energy_scale(contents, forces)) / courant;
  const double travel = (contents.fastest + std::max(wall_speed, 0.0)) / stride;
  const double creep = 10 * contents.mixture().thickest / cell;
  return cell / (std::max(sound, travel) + creep);
}

void check_room(std::size_t crushed, const Contents& contents) {
  if (crushed <= 8 + (static_cast<std::size_t>(contents.count) / 10)) return;
  throw Error(ErrorCode::unstable,
              "the grains are squeezed to two thirds of their volume; the likely cause is "
              "something that drives them where they have no room");
}

void check_speeds(const Contents& contents, const BodyForces& /*forces*/) {
  if (contents.fastest < 10 * max_speed) return;
  throw Error(ErrorCode::unstable,
              "the particles have run away; the likely cause is water or grains that are driven "
              "where they have no room");
}

}  // namespace alluvium::fluid::mpm
