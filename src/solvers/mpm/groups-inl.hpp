// A particle's own arithmetic goes a lane to a particle. Its 27 nodes go a lane to each of a node's
// four numbers, so that a node is one load or store. This turns one form into the other.

#if defined(ALLUVIUM_GROUPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_GROUPS_INL
#undef ALLUVIUM_GROUPS_INL
#else
#define ALLUVIUM_GROUPS_INL
#endif

#include "solvers/mpm/stress-inl.hpp"
#include "solvers/mpm/transfer.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::fluid::HWY_NAMESPACE {

using NodeTag = hn::FixedTag<float, 4>;
using SumTag = hn::RebindToSigned<NodeTag>;
using WholeTag = hn::RebindToSigned<FloatTag>;
using NodeValue = hn::Vec<NodeTag>;
template <class T>
using PerLane = std::array<T, lanes>;

/// A vector's width of particles. Lanes past the last repeat it.
struct Group {
  int first;
  int count;

  [[nodiscard]] int at(int lane) const { return first + std::min(lane, count - 1); }
};

HWY_INLINE Records read(const std::vector<Record>& records, Group group) {
  const Record* from = records.data() + group.first;
  if (group.count == lanes)
    return transposed(FloatTag(), [&](int lane) HWY_ATTR { return numbers(from + lane); });
  return transposed(FloatTag(),
                    [&](int lane) HWY_ATTR { return numbers(&records[group.at(lane)]); });
}

template <class T>
HWY_INLINE auto read(const std::vector<T>& values, Group group) {
  if (group.count == lanes) return load(values.data() + group.first);
  PerLane<T> some;
  for (int lane = 0; lane < lanes; ++lane) some[lane] = values[group.at(lane)];
  return load(some.data());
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

HWY_INLINE void write_all(const Records& from, Record* to) {
  const Pairs pairs = paired(from);
  HWY_UNROLL(4)
  for (int lane = 0; lane < 4; ++lane) {
    for_each_half(pairs[lane], [&](int half, NodeValue record) HWY_ATTR {
      hn::StoreU(record, NodeTag(), numbers(to + lane + (4 * half)));
    });
  }
}

HWY_INLINE void write(const Records& from, std::vector<Record>& records, Group group) {
  PerLane<Record> some;
  write_all(from, group.count == lanes ? records.data() + group.first : some.data());
  for (int lane = 0; group.count < lanes && lane < group.count; ++lane)
    records[group.first + lane] = some[lane];
}

HWY_INLINE void write(Floats from, std::vector<float>& values, Group group) {
  if (group.count == lanes) {
    hn::StoreU(from, FloatTag(), values.data() + group.first);
    return;
  }
  PerLane<float> some;
  hn::StoreU(from, FloatTag(), some.data());
  for (int lane = 0; lane < group.count; ++lane) values[group.first + lane] = some[lane];
}

HWY_INLINE Six stress_in(const Slopes& slopes, const Records& rest) {
  return {slopes.z.w, rest.x, hn::Neg(slopes.z.w + rest.x), rest.y, rest.z, rest.w};
}

HWY_INLINE Slopes read_slopes(const Particles& particles, Group group) {
  return {read(particles.matter[0], group), read(particles.matter[1], group),
          read(particles.matter[2], group)};
}

}  // namespace alluvium::fluid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
