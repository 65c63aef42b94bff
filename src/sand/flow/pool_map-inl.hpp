// Turns cells into the masks that levelling works with.

#if defined(ALLUVIUM_SURVEY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_SURVEY_INL
#undef ALLUVIUM_SURVEY_INL
#else
#define ALLUVIUM_SURVEY_INL
#endif

#include "sand/cells/stillness.hpp"
#include "sand/tick/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::sand::HWY_NAMESPACE {

/// The rank of each liquid, and 0 for all else.
HWY_INLINE Bytes liquid_rank(Bytes code) {
  return hn::IfThenZeroElse(hn::Or(has(code, matter::firm), is_gas(code)),
                            field(code, matter::rank));
}

inline Lanes map_blocks(Site block, bool has_above, std::span<MappedBlock> results) {
  Lanes any_settled = 0;
  Site above = block.down(has_above ? -1 : 0);
  for (MappedBlock& result : results) {
    Lanes liquid = 0;
    Lanes loose = 0;
    Lanes plain = 0;
    Lanes moving = 0;
    Lanes covered = 0;
    for (int i = 0; i < strip_width; i += vector_lanes) {
      const Bytes code = load(&block.matter() + i);
      const Bytes rank = liquid_rank(code);
      const Bytes over = liquid_rank(load(&above.matter() + i));
      const Bytes motion =
          hn::Or(field(code, matter::tossed), field(load(&block.state() + i), state::speed));
      liquid |= to_lanes(hn::Not(is_zero(rank))) << i;
      loose |= to_lanes(is_zero(field(code, matter::firm))) << i;
      plain |= to_lanes(hn::Or(is_zero(code), is_solid(code))) << i;
      moving |= to_lanes(hn::Not(is_zero(motion))) << i;
      covered |= to_lanes(hn::AndNot(is_zero(over), hn::Lt(over, rank))) << i;
    }
    const Lanes settled = liquid & ~moving;
    result = {{liquid, loose & ~settled, plain}, covered & settled, settled};
    any_settled |= settled;
    above = block;
    block = block.down(1);
  }
  return any_settled;
}

inline Lanes find_material(Site block, MaterialId material) {
  return where_equal(&block.material(), material);
}

}  // namespace alluvium::sand::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
