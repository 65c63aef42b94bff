// What all the vector passes share: records turned into one vector for each of their numbers.
//
// A record is one 128-bit load, and four shuffles a vector transpose them. That is far faster than
// a hardware gather on Zen, and needs none elsewhere. No pass uses a fused multiply-add or an
// approximate root, since those differ between processors.

#if defined(ALLUVIUM_RECORDS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_RECORDS_INL
#undef ALLUVIUM_RECORDS_INL
#else
#define ALLUVIUM_RECORDS_INL
#endif

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include "solvers/neighbours/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::fluid::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, group_size>;
using IndexTag = hn::RebindToUnsigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Indices = hn::Vec<IndexTag>;

inline constexpr int lanes = static_cast<int>(hn::MaxLanes(FloatTag()));
inline constexpr int records_a_vector = lanes / 4;

HWY_INLINE Floats all(float value) { return hn::Set(FloatTag(), value); }
HWY_INLINE Floats load(const float* from) { return hn::LoadU(FloatTag(), from); }
HWY_INLINE Indices load(const std::uint32_t* from) { return hn::LoadU(IndexTag(), from); }
HWY_INLINE Floats positive_part(Floats v) { return hn::Max(v, all(0)); }
HWY_INLINE const float* numbers(const Record* record) {
  return reinterpret_cast<const float*>(record);
}
HWY_INLINE float* numbers(Record* record) { return reinterpret_cast<float*>(record); }

/// The lower 128 bits of `low` and, if vectors are that wide, the upper 128 of `high`.
template <class V>
HWY_INLINE V halves(V low, [[maybe_unused]] V high) {
  if constexpr (records_a_vector == 1) {
    return low;
  } else {
    return hn::ConcatUpperLower(hn::DFromV<V>(), high, low);
  }
}

template <class V>
struct Four {
  V x, y, z, w;
};
using Records = Four<Floats>;

/// `address(lane)` points at four numbers. Gives the first of each lane's in x, and so on.
template <class Tag, class Address>
HWY_INLINE Four<hn::Vec<Tag>> transposed(Tag tag, const Address& address) {
  const auto fetch = [&](int lane) HWY_ATTR {
    return halves(hn::LoadDup128(tag, address(lane)),
                  hn::LoadDup128(tag, address(lane + lanes - 4)));
  };
  const auto a = fetch(0);
  const auto b = fetch(1);
  const auto c = fetch(2);
  const auto d = fetch(3);
  const auto xy_of_ac = hn::InterleaveLower(tag, a, c);
  const auto xy_of_bd = hn::InterleaveLower(tag, b, d);
  const auto zw_of_ac = hn::InterleaveUpper(tag, a, c);
  const auto zw_of_bd = hn::InterleaveUpper(tag, b, d);
  return {
      hn::InterleaveLower(tag, xy_of_ac, xy_of_bd), hn::InterleaveUpper(tag, xy_of_ac, xy_of_bd),
      hn::InterleaveLower(tag, zw_of_ac, zw_of_bd), hn::InterleaveUpper(tag, zw_of_ac, zw_of_bd)};
}

HWY_INLINE Records gather(const Record* records, const std::uint32_t* indices) {
  return transposed(FloatTag(),
                    [&](int lane) HWY_ATTR { return numbers(records + indices[lane]); });
}

HWY_INLINE void store(const Records& from, Record* to) {
  hn::StoreInterleaved4(from.x, from.y, from.z, from.w, FloatTag(), numbers(to));
}

HWY_INLINE Records no_records() { return {all(0), all(0), all(0), all(0)}; }

// These leave the fourth number alone.

HWY_INLINE Records difference(const Records& a, const Records& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z, a.w};
}
/// Of two positions, the short way round.
HWY_INLINE Records apart(const Records& a, const Records& b, const PairLists& lists) {
  Records way = difference(a, b);
  if (lists.period.repeats())
    way.x -= all(lists.period.length) * hn::Round(way.x * all(lists.period.per_length));
  return way;
}
HWY_INLINE Floats length_squared(const Records& v) {
  return (v.x * v.x) + (v.y * v.y) + (v.z * v.z);
}
HWY_INLINE void add_scaled(Records& sum, const Records& v, Floats factor) {
  sum = {sum.x + (v.x * factor), sum.y + (v.y * factor), sum.z + (v.z * factor), sum.w};
}

/// One vector's width of a group: the particles, and the rows of their lists.
struct Slice {
  int offset;  ///< Of its first particle, in the block.
  std::size_t first_pair;
  std::size_t end_pair;                  ///< Rows lie `group_size` apart, up to here.
  std::array<std::uint32_t, lanes> own;  ///< Lanes past the last particle repeat it.
};

HWY_INLINE Slice slice_at(int offset, Block block, const PairLists& lists) {
  const int group = offset / group_size;
  Slice slice{offset,
              (std::size_t{lists.first_row[group]} * group_size) + (offset % group_size),
              std::size_t{lists.first_row[group + 1]} * group_size,
              {}};
  for (int lane = 0; lane < lanes; ++lane)
    slice.own[lane] = std::min(block.first + offset + lane, block.end - 1);
  return slice;
}

/// `value`, but 0 in the lanes where the neighbour is the particle itself.
HWY_INLINE Floats unless_self(Floats value, const std::uint32_t* others, Indices own) {
  return hn::IfThenZeroElse(hn::RebindMask(FloatTag(), hn::Eq(load(others), own)), value);
}

}  // namespace alluvium::fluid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
