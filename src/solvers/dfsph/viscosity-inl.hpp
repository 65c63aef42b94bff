// The pass of the implicit viscosity.

#if defined(ALLUVIUM_VISCOSITY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_VISCOSITY_INL
#undef ALLUVIUM_VISCOSITY_INL
#else
#define ALLUVIUM_VISCOSITY_INL
#endif

#include "solvers/neighbours/records-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::fluid::HWY_NAMESPACE {

inline void strains(const Record* points, const Record* velocities, float inverse_radius,
                    Block block, const PairLists& lists, PerBlock<Record>& sums) {
  const Floats inverse_square = all(inverse_radius * inverse_radius);
  for (int offset = 0; offset < block.size(); offset += lanes) {
    const Slice slice = slice_at(offset, block, lists);
    const Records position = gather(points, slice.own);
    const Records velocity = gather(velocities, slice.own);
    Records sum = no_records();
    for (std::size_t pair = slice.first_pair; pair < slice.end_pair; pair += group_size) {
      const Records other = gather(points, &lists.others[pair]);
      const Records offsets = apart(position, other, lists);
      const Records slip = difference(velocity, gather(velocities, &lists.others[pair]));
      const Floats q2 = length_squared(offsets) * inverse_square;
      const Floats rest = all(1) - q2;
      const Floats parting = (slip.x * offsets.x) + (slip.y * offsets.y) + (slip.z * offsets.z);
      add_scaled(sum, offsets,
                 hn::Min(position.w, other.w) * rest * rest * (q2 + all(strain_offset)) *
                     (parting * inverse_square) / hn::Max(q2, all(1e-6F)));
    }
    store(sum, slice, sums.data());
  }
}

}  // namespace alluvium::fluid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
