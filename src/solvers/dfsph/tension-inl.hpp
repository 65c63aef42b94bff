// The two passes of surface tension.

#if defined(ALLUVIUM_TENSION_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_TENSION_INL
#undef ALLUVIUM_TENSION_INL
#else
#define ALLUVIUM_TENSION_INL
#endif

#include "solvers/neighbours/records-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::fluid::HWY_NAMESPACE {

inline void fullness(const Record* points, float inverse_radius, Block block,
                     const PairLists& lists, PerBlock<float>& sums) {
  const Floats inverse_square = all(inverse_radius * inverse_radius);
  for (int offset = 0; offset < block.size(); offset += lanes) {
    const Slice slice = slice_at(offset, block, lists);
    const Indices own = load(slice.own);
    const Records position = gather(points, slice.own);
    Floats sum = all(1);
    for (std::size_t pair = slice.first_pair; pair < slice.end_pair; pair += group_size) {
      const std::uint32_t* const others = &lists.others[pair];
      const Floats squared = length_squared(apart(position, gather(points, others), lists));
      const Floats rest = unless_self(all(1) - (squared * inverse_square), others, own);
      sum += rest * rest;
    }
    store(sum, slice, sums.data());
  }
}

inline void pulls(const Record* points, float inverse_radius, Block block, const PairLists& lists,
                  PerBlock<Record>& sums) {
  const Floats inverse_square = all(inverse_radius * inverse_radius);
  for (int offset = 0; offset < block.size(); offset += lanes) {
    const Slice slice = slice_at(offset, block, lists);
    const Records position = gather(points, slice.own);
    Records sum = no_records();
    for (std::size_t pair = slice.first_pair; pair < slice.end_pair; pair += group_size) {
      const Records other = gather(points, &lists.others[pair]);
      const Records toward = apart(other, position, lists);
      const Floats rest = all(1) - (length_squared(toward) * inverse_square);
      add_scaled(sum, toward, (position.w + other.w) * rest);
    }
    store(sum, slice, sums.data());
  }
}

}  // namespace alluvium::fluid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
