// The three passes of an iteration of pressure_solver.hpp.

#if defined(ALLUVIUM_ITERATION_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_ITERATION_INL
#undef ALLUVIUM_ITERATION_INL
#else
#define ALLUVIUM_ITERATION_INL
#endif

#include "solvers/dfsph/passes.hpp"
#include "solvers/neighbours/groups-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::fluid::HWY_NAMESPACE {

/// Has some of the coming lists fetched for each row that is worked on.
class Fetcher {
 public:
  /// Even shares take the entries, and odd ones the gradients.
  HWY_INLINE explicit Fetcher(const ListsInHand& lists) {
    const PairLists& coming = lists.coming;
    const bool is_own = &coming == &lists.own;
    const bool takes_entries = !is_own && lists.share % 2 == 0 && lists.shares > 1;
    const std::span bytes = takes_entries ? std::as_bytes(std::span(coming.others))
                                          : std::as_bytes(std::span(coming.gradients));
    const std::size_t row_bytes = takes_entries ? group_size * sizeof(std::uint32_t)
                                                : PairLists::gradients_a_row * sizeof(std::int16_t);
    const std::size_t rows = coming.rows() / (is_own ? 1 : divide_up(lists.shares, 2));
    next_ = bytes.data() + (row_bytes * (is_own ? PairLists::spare_rows : lists.share / 2 * rows));
    step_ = rows * row_bytes / (std::max<std::size_t>(lists.own.rows(), 1) * (group_size / lanes));
  }

  HWY_INLINE void next_row() {
    hwy::Prefetch(next_);
    next_ += step_;
  }

 private:
  const std::byte* next_;
  std::size_t step_;
};

/// The inner loop of the solver. Sums each stored gradient times `fetch(entries)`, axis by axis.
template <class Fetch>
HWY_INLINE Records sum_over_pairs(const Slice& slice, const PairLists& lists, Fetcher& fetcher,
                                  const Fetch& fetch) {
  const std::uint32_t* others = lists.others.data() + slice.first_pair;
  const std::int16_t* gradients = lists.gradients.data() + (3 * (slice.first_pair - slice.lane));
  Records sum = no_records();
  for (const std::uint32_t* const end = lists.others.data() + slice.end_pair; others != end;
       others += group_size, gradients += PairLists::gradients_a_row) {
    fetcher.next_row();
    const Records other = fetch(others);
    // x and y go to the high halves of their lanes.
    const auto both = hn::BitCast(WholeTag(), hn::LoadU(hn::Repartition<std::int16_t, FloatTag>(),
                                                        gradients + (2 * slice.lane)));
    const auto z =
        hn::LoadU(hn::Rebind<std::int16_t, FloatTag>(), gradients + (2 * group_size) + slice.lane);
    sum.x += hn::ConvertTo(FloatTag(), hn::ShiftLeft<16>(both)) * other.x;
    sum.y += hn::ConvertTo(FloatTag(), both & hn::Set(WholeTag(), -0x10000)) * other.y;
    sum.z += hn::ConvertTo(FloatTag(), hn::PromoteTo(WholeTag(), z)) * other.z;
  }
  return {sum.x * all(0x1p-16F), sum.y * all(0x1p-16F), sum.z, sum.w};
}

HWY_FLATTEN inline void push_block(const dfsph::System& system, std::span<const float> impulse,
                                   std::span<Record> velocity, Block block,
                                   const ListsInHand& lists) {
  Fetcher fetcher(lists);
  PerBlock<Record> sums;
  for (int offset = 0; offset < block.size(); offset += lanes) {
    const Slice slice = slice_at(offset, block, lists.own);
    const Group group = group_at(block.first + offset, block.end);
    fetch_ahead(system.start.data(), group);
    fetch_ahead(system.gradient.data(), group);
    fetch_ahead(velocity.data(), group);
    store(sum_over_pairs(slice, lists.own, fetcher,
                         [&](const std::uint32_t* others) HWY_ATTR {
                           const Floats other = gather(impulse.data(), others);
                           return Records{other, other, other, other};
                         }),
          slice, sums.data());
  }
  const QuadTag tag;
  const Quad unit = hn::Set(tag, system.gradient_unit);
  const Record* const starts = system.start.data();
  const Record* const gradients = system.gradient.data();
  for (int i = block.first; i < block.end; ++i) {
    const Quad start = hn::LoadU(tag, numbers(starts + i));
    const Quad pushed = (hn::Set(tag, impulse[i]) * hn::LoadU(tag, numbers(gradients + i))) +
                        (unit * hn::LoadU(tag, numbers(&sums[i - block.first])));
    hn::StoreU(start + ((hn::Broadcast<3>(start) - hn::Set(tag, 1)) * pushed), tag,
               numbers(&velocity[i]));
  }
}

HWY_FLATTEN inline void measure_block(const dfsph::System& system, std::span<const Record> velocity,
                                      std::span<float> rate, Block block,
                                      const ListsInHand& lists) {
  Fetcher fetcher(lists);
  for (int offset = 0; offset < block.size(); offset += lanes) {
    const Slice slice = slice_at(offset, block, lists.own);
    const Records sum = sum_over_pairs(slice, lists.own, fetcher,
                                       [&](const std::uint32_t* others)
                                           HWY_ATTR { return gather(velocity.data(), others); });
    store(sum.x + sum.y + sum.z, slice, &rate[block.first]);
  }
  for (int first = block.first; first < block.end; first += lanes) {
    const Group group = group_at(first, block.end);
    write(dot(read(velocity, group), read(system.gradient, group)) -
              (all(system.gradient_unit) * read(rate, group)),
          rate, group);
  }
}

HWY_FLATTEN inline dfsph::Progress improve_block(const dfsph::System& system,
                                                 const dfsph::Improving& step, Block block) {
  BlockSum error;
  BlockSum next_impulse;
  for (int first = block.first; first < block.end; first += lanes) {
    const Group group = group_at(first, block.end);
    const Floats diagonal = read(system.diagonal, group);
    const Floats impulse = read(step.impulse, group);
    const Floats rate = read(step.rate, group);
    Floats excess = rate - read(system.limit, group);
    Floats lowest = all(0);
    if (!system.lowest.empty()) {
      lowest = read(system.lowest, group);
      excess = larger(excess,
                      hn::Min(hn::Neg(impulse) * diagonal, rate - read(system.pull_limit, group)));
    }
    // Pushing too hard is as wrong as too softly: a stale first guess would throw the liquid apart.
    error.add(hn::Abs(larger(excess, (lowest - impulse) * diagonal)), group);
    const Floats change = (all(step.residual_weight) * excess / diagonal) +
                          (all(step.momentum_weight) * (impulse - read(step.previous, group)));
    const Floats next = larger(impulse + change, lowest);
    write(next, step.previous, group);
    next_impulse.add(next, group);
  }
  return {error.total(), next_impulse.total()};
}

}  // namespace alluvium::fluid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
