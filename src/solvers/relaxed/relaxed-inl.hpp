// The two passes of `relaxed`.

#if defined(ALLUVIUM_RELAXED_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_RELAXED_INL
#undef ALLUVIUM_RELAXED_INL
#else
#define ALLUVIUM_RELAXED_INL
#endif

#include "solvers/neighbours/records-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::fluid::HWY_NAMESPACE {

inline void relaxed_density(const Record* points, float inverse_radius, Block block,
                            const PairLists& lists, PerBlock<Record>& sums) {
  for (int offset = 0; offset < block.size(); offset += lanes) {
    const Slice slice = slice_at(offset, block, lists);
    const Indices own = load(slice.own);
    const Records position = gather(points, slice.own);
    Records sum{all(1), all(1), all(0), all(0)};
    for (std::size_t pair = slice.first_pair; pair < slice.end_pair; pair += group_size) {
      const std::uint32_t* const others = &lists.others[pair];
      const Floats distance =
          hn::Sqrt(length_squared(apart(position, gather(points, others), lists)));
      const Floats rest = unless_self(all(1) - (distance * all(inverse_radius)), others, own);
      sum.x += rest * rest;
      sum.y += rest * rest * rest;
    }
    store(sum, slice, sums.data());
  }
}

inline void relaxed_forces(const RelaxedForces& forces, Block block, const PairLists& lists,
                           PerBlock<Record>& kicks) {
  const Floats inverse_radius = all(forces.inverse_radius);
  const Floats nearest = all(1e-6F / forces.inverse_radius);
  for (int offset = 0; offset < block.size(); offset += lanes) {
    const Slice slice = slice_at(offset, block, lists);
    const Records position = gather(forces.position, slice.own);
    const Records velocity = gather(forces.velocity, slice.own);
    Records kick = no_records();
    for (std::size_t pair = slice.first_pair; pair < slice.end_pair; pair += group_size) {
      const std::uint32_t* const others = &lists.others[pair];
      const Records other = gather(forces.position, others);
      const Records other_velocity = gather(forces.velocity, others);
      const Records way = apart(position, other, lists);
      const Floats distance_squared = length_squared(way);
      const Floats distance = hn::Sqrt(distance_squared);
      const Floats rest = all(1) - (distance * inverse_radius);

      // Pressure and near pressure: the same for both of a pair.
      const Floats push =
          ((position.w + other.w) + ((velocity.w + other_velocity.w) * rest)) * rest;
      add_scaled(kick, way, push / hn::Max(distance, nearest));

      // Viscosity.
      const Floats blend = all(1) - (distance_squared * (inverse_radius * inverse_radius));
      add_scaled(kick, difference(other_velocity, velocity),
                 blend * blend * (blend * all(forces.viscosity)));
    }
    store(kick, slice, kicks.data());
  }
}

}  // namespace alluvium::fluid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
