// Reads and writes a vector's width of consecutive particles, a lane to a particle.

#if defined(ALLUVIUM_GROUPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_GROUPS_INL
#undef ALLUVIUM_GROUPS_INL
#else
#define ALLUVIUM_GROUPS_INL
#endif

#include <numeric>

#include "solvers/neighbours/records-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::fluid::HWY_NAMESPACE {

/// A vector's width of particles. Lanes past the last repeat it.
struct Group {
  int first;
  int count;

  [[nodiscard]] int at(int lane) const { return first + std::min(lane, count - 1); }
};

HWY_INLINE Group group_at(int first, int end) { return {first, std::min(lanes, end - first)}; }

HWY_INLINE Records read(std::span<const Record> records, Group group) {
  const Record* from = records.data() + group.first;
  if (group.count == lanes)
    return transposed(FloatTag(), [&](int lane) HWY_ATTR { return numbers(from + lane); });
  return transposed(FloatTag(),
                    [&](int lane) HWY_ATTR { return numbers(&records[group.at(lane)]); });
}

template <class Values, class T = Values::value_type>
  requires std::is_arithmetic_v<T>
HWY_INLINE auto read(const Values& values, Group group) {
  if (group.count == lanes) return load(values.data() + group.first);
  PerLane<T> some;
  for (int lane = 0; lane < lanes; ++lane) some[lane] = values[group.at(lane)];
  return load(some.data());
}

HWY_INLINE void write_all(const Records& from, Record* to) {
  write_each(from, [&](int lane) { return numbers(to + lane); });
}

HWY_INLINE void write(const Records& from, std::span<Record> records, Group group) {
  PerLane<Record> some;
  write_all(from, group.count == lanes ? records.data() + group.first : some.data());
  for (int lane = 0; group.count < lanes && lane < group.count; ++lane)
    records[group.first + lane] = some[lane];
}

HWY_INLINE void write(Floats from, std::span<float> values, Group group) {
  if (group.count == lanes) {
    hn::StoreU(from, FloatTag(), values.data() + group.first);
    return;
  }
  PerLane<float> some;
  hn::StoreU(from, FloatTag(), some.data());
  for (int lane = 0; lane < group.count; ++lane) values[group.first + lane] = some[lane];
}

/// Has a group's records on their way to the cache.
HWY_INLINE void fetch_ahead(const Record* records, Group group) {
  hwy::Prefetch(records + group.first);
  if (lanes > 4) hwy::Prefetch(records + group.at(4));
}

/// A sum over a block's particles, in the same order at any width.
class BlockSum {
 public:
  HWY_INLINE void add(Floats values, Group group) {
    float* const sums = &sums_[group.first % group_size];
    if (group.count < lanes)
      values = hn::IfThenElseZero(hn::FirstN(FloatTag(), group.count), values);
    hn::StoreU(load(sums) + values, FloatTag(), sums);
  }
  [[nodiscard]] float total() const { return std::accumulate(sums_.begin(), sums_.end(), 0.0F); }

 private:
  std::array<float, group_size> sums_{};
};

}  // namespace alluvium::fluid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
