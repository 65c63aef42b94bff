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

#include <bit>
#include <cstring>

#include "solvers/neighbours/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::fluid::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, group_size>;
using IndexTag = hn::RebindToUnsigned<FloatTag>;
using WholeTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Indices = hn::Vec<IndexTag>;

inline constexpr int lanes = static_cast<int>(hn::MaxLanes(FloatTag()));
inline constexpr int records_a_vector = lanes / 4;

using QuadTag = hn::FixedTag<float, 4>;
using Quad = hn::Vec<QuadTag>;
template <class T>
using PerLane = std::array<T, lanes>;

HWY_INLINE Floats all(float value) { return hn::Set(FloatTag(), value); }
HWY_INLINE Floats load(const float* from) { return hn::LoadU(FloatTag(), from); }
HWY_INLINE Indices load(const std::uint32_t* from) { return hn::LoadU(IndexTag(), from); }
HWY_INLINE Floats positive_part(Floats v) { return hn::Max(v, all(0)); }
/// As `std::max`. What `Max` makes of a NaN, or of zeros of both signs, differs between processors.
HWY_INLINE Floats larger(Floats a, Floats b) { return hn::IfThenElse(hn::Lt(a, b), b, a); }
HWY_INLINE Floats clamped(Floats value, Floats low, Floats high) {
  return hn::Min(hn::Max(value, low), high);
}

/// To the nearest. On x86, `NearestInt` spends three steps on overflow.
HWY_INLINE hn::Vec<WholeTag> rounded(Floats value) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE2
  return hn::NearestIntInRange(WholeTag(), value);
#else
  return hn::NearestInt(value);
#endif
}

HWY_INLINE const float* numbers(const Record* record) {
  return reinterpret_cast<const float*>(record);
}
HWY_INLINE float* numbers(Record* record) { return reinterpret_cast<float*>(record); }

/// `quad(0)` gives the lower 128 bits and, if vectors are that wide, `quad(1)` the upper.
template <class Tag, class Quad>
HWY_INLINE hn::Vec<Tag> joined(Tag tag, const Quad& quad) {
  if constexpr (records_a_vector == 1) {
    return quad(0);
  } else {
    return hn::Combine(tag, quad(1), quad(0));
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
    return joined(tag, [&](int half) HWY_ATTR {
      return hn::LoadU(hn::FixedTag<hn::TFromD<Tag>, 4>(), address(lane + (4 * half)));
    });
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

/// Two to a load, since loads are what the sums over neighbours are short of.
HWY_INLINE PerLane<std::size_t> entries_at(const std::uint32_t* entries) {
  static_assert(std::endian::native == std::endian::little);
  PerLane<std::size_t> each;
  HWY_UNROLL(4)
  for (int lane = 0; lane < lanes; lane += 2) {
    std::uint64_t two = 0;
    std::memcpy(&two, entries + lane, sizeof two);
    each[lane] = static_cast<std::uint32_t>(two);
    each[lane + 1] = static_cast<std::uint32_t>(two >> 32);
  }
  return each;
}

/// By the entries of a list.
HWY_INLINE Records gather(const Record* records, const std::uint32_t* entries) {
  const PerLane<std::size_t> each = entries_at(entries);
  return transposed(FloatTag(), [&](int lane) HWY_ATTR { return numbers(records) + each[lane]; });
}

/// As whole numbers, which GCC inserts straight from memory.
HWY_INLINE Floats gather(const float* values, const std::uint32_t* entries) {
  const PerLane<std::size_t> each = entries_at(entries);
  return hn::BitCast(
      FloatTag(), joined(IndexTag(), [&](int half) HWY_ATTR {
        const auto at = [&](int lane) {
          std::uint32_t bits = 0;
          std::memcpy(&bits, reinterpret_cast<const std::byte*>(values) + each[(4 * half) + lane],
                      sizeof bits);
          return bits;
        };
        auto quad = hn::Set(hn::RebindToUnsigned<QuadTag>(), at(0));
        quad = hn::InsertLane(quad, 1, at(1));
        quad = hn::InsertLane(quad, 2, at(2));
        return hn::InsertLane(quad, 3, at(3));
      }));
}

/// Four numbers of each 128 bits of four vectors, with rows and columns exchanged.
HWY_INLINE Records exchanged(Floats a, Floats b, Floats c, Floats d) {
  const FloatTag tag;
  const Floats low_ac = hn::InterleaveLower(tag, a, c);
  const Floats low_bd = hn::InterleaveLower(tag, b, d);
  const Floats high_ac = hn::InterleaveUpper(tag, a, c);
  const Floats high_bd = hn::InterleaveUpper(tag, b, d);
  return {hn::InterleaveLower(tag, low_ac, low_bd), hn::InterleaveUpper(tag, low_ac, low_bd),
          hn::InterleaveLower(tag, high_ac, high_bd), hn::InterleaveUpper(tag, high_ac, high_bd)};
}

/// A record for each lane. A wide vector holds two: its own, and that from four lanes on.
using Pairs = std::array<Floats, 4>;

HWY_INLINE Pairs paired(const Records& records) {
  const Records pairs = exchanged(records.x, records.y, records.z, records.w);
  return {pairs.x, pairs.y, pairs.z, pairs.w};
}

/// Calls `visit(half, its 128 bits)`.
template <class V, class Visit>
HWY_INLINE void for_each_half(V both, const Visit& visit) {
  if constexpr (records_a_vector == 1) {
    visit(0, both);
  } else {
    const hn::Half<hn::DFromV<V>> half;
    visit(0, hn::LowerHalf(half, both));
    visit(1, hn::UpperHalf(half, both));
  }
}

/// The reverse of `transposed`.
template <class Address>
HWY_INLINE void write_each(const Records& from, const Address& address) {
  const Pairs pairs = paired(from);
  HWY_UNROLL(4)
  for (int lane = 0; lane < 4; ++lane) {
    for_each_half(pairs[lane], [&](int half, Quad record) HWY_ATTR {
      hn::StoreU(record, QuadTag(), address(lane + (4 * half)));
    });
  }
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
HWY_INLINE Floats dot(const Records& a, const Records& b) {
  return (a.x * b.x) + (a.y * b.y) + (a.z * b.z);
}
HWY_INLINE Floats length_squared(const Records& v) { return dot(v, v); }
HWY_INLINE void add_scaled(Records& sum, const Records& v, Floats factor) {
  sum = {sum.x + (v.x * factor), sum.y + (v.y * factor), sum.z + (v.z * factor), sum.w};
}

/// One vector's width of a group's slots: the particles, and the rows of their lists.
struct Slice {
  std::size_t lane;  ///< Of its first slot, in the group.
  std::size_t first_pair;
  std::size_t end_pair;       ///< Rows lie `group_size` apart, up to here.
  const std::uint32_t* own;   ///< As entries.
  std::uint32_t block_entry;  ///< That of the block's first particle.
};

HWY_INLINE Slice slice_at(int offset, Block block, const PairLists& lists) {
  const auto group = static_cast<unsigned>(offset) / group_size;
  const auto lane = lanes == group_size ? 0 : static_cast<unsigned>(offset) % group_size;
  return {lane, (std::size_t{lists.first_row[group]} * group_size) + lane,
          (std::size_t{lists.first_row[group + 1]} * group_size) + lane, &lists.owners[offset],
          static_cast<std::uint32_t>(PairLists::entry_unit * block.first)};
}

/// To the slice's particles, in an array that starts with their block's first.
HWY_INLINE void store(const Records& from, const Slice& slice, Record* to) {
  write_each(from, [&](int lane) { return numbers(to) + (slice.own[lane] - slice.block_entry); });
}

HWY_INLINE void store(Floats from, const Slice& slice, float* to) {
  PerLane<float> values;
  hn::StoreU(from, FloatTag(), values.data());
  HWY_UNROLL(8)
  for (int lane = 0; lane < lanes; ++lane)
    to[(slice.own[lane] - slice.block_entry) / PairLists::entry_unit] = values[lane];
}

/// `value`, but 0 in the lanes where the neighbour is the particle itself.
HWY_INLINE Floats unless_self(Floats value, const std::uint32_t* others, Indices own) {
  return hn::IfThenZeroElse(hn::RebindMask(FloatTag(), hn::Eq(load(others), own)), value);
}

}  // namespace alluvium::fluid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
