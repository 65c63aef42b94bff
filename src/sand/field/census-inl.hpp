// Turns cells into the masks that the field works with.

#if defined(ALLUVIUM_CENSUS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_CENSUS_INL
#undef ALLUVIUM_CENSUS_INL
#else
#define ALLUVIUM_CENSUS_INL
#endif

#include "sand/field/census.hpp"
#include "sand/tick/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::sand::HWY_NAMESPACE {

inline Lanes find_bytes(const std::uint8_t* bytes, int value) { return where_equal(bytes, value); }

inline Census take_census(Site block, Lanes carried) {
  const std::uint8_t* const codes = &block.matter();
  const Lanes empty = where_equal(codes, 0);
  if (empty == ~Lanes{0}) return {.open = empty, .air = empty, .empty = empty};
  const Lanes air = empty | where_gas(block);
  const Lanes firm = where_set(codes, matter::firm);
  const Lanes untossed = ~where_set(codes, matter::tossed);
  if ((air | firm) == 0 && carried == ~Lanes{0})
    return {.open = carried, .liquid = untossed, .tossed = ~untossed};
  const Lanes solid = where([&](int i) HWY_ATTR { return is_solid(load(codes + i)); });
  const Lanes slow =
      where([&](int i) HWY_ATTR { return is_zero(field(load(&block.state() + i), state::speed)); });
  return {.solid = solid,
          .open = ~(firm & slow & untossed),
          .liquid = ~air & ~firm & untossed & (slow | carried),
          .powder = firm & ~solid,
          .air = air,
          .empty = empty,
          .tossed = ~untossed};
}

inline Occupancy find_occupancy(Site block) {
  const std::uint8_t* const codes = &block.matter();
  return {where([&](int i) HWY_ATTR { return is_solid(load(codes + i)); }), where_equal(codes, 0)};
}

HWY_FLATTEN inline void count_group(Site first, int rows, const Lanes* carried, Lanes inside,
                                    GroupCensus& group) {
  group.material = empty_id;
  group.mixed = false;
  Lanes spray = 0;
  for (int row = 0; row < node_size; ++row) {
    const Census census = row < rows ? take_census(first.down(row), carried[row]) : Census();
    group.open[row] = census.open & inside;
    group.liquid[row] = census.liquid;
    group.powder[row] = census.powder;
    group.air[row] = census.air & inside;
    group.empty[row] = census.empty & inside;
    spray |= census.tossed & ~census.powder;
    if (census.liquid == 0) continue;
    const Site block = first.down(row);
    if (group.material == empty_id)
      group.material = block.right(std::countr_zero(census.liquid)).material();
    group.mixed |= (census.liquid & ~where_equal(&block.material(), group.material)) != 0;
  }
  group.sprayed = nodes_of(spray);
}

}  // namespace alluvium::sand::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
