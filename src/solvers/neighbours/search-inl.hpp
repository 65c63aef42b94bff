// The neighbour search. Particles that follow each other in a row share one list of candidates:
// the points of nine ranges that are near their bounding box. The whole group then tests that list
// in a single loop, where short loops would each end in a mispredicted branch.

#if defined(ALLUVIUM_SEARCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_SEARCH_INL
#undef ALLUVIUM_SEARCH_INL
#else
#define ALLUVIUM_SEARCH_INL
#endif

#include <bit>
#include <utility>

#include "solvers/neighbours/records-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::fluid::HWY_NAMESPACE {

/// For each mask of eight lanes, the lanes that are set.
alignas(32) inline constexpr auto set_lanes = [] {
  std::array<std::array<std::int32_t, group_size>, 1 << group_size> table{};
  for (std::size_t mask = 0; mask < table.size(); ++mask) {
    int count = 0;
    for (const int lane : SetBits(mask)) table[mask][count++] = lane;
  }
  return table;
}();

/// Highway's `CompressStore`, with one table look-up for any number of vectors.
class Packer {
 public:
  HWY_INLINE explicit Packer(std::uint64_t bits) : bits_(bits) {}

  template <class V, class T>
  HWY_INLINE void store(V vector, T* to) const {
    const hn::DFromV<V> tag;
    hn::StoreU(hn::TableLookupLanes(vector, hn::SetTableIndices(tag, set_lanes[bits_].data())), tag,
               to);
  }
  /// The numbers of the lanes that are kept.
  [[nodiscard]] HWY_INLINE Indices kept() const {
    return hn::BitCast(IndexTag(), hn::Load(WholeTag(), set_lanes[bits_].data()));
  }
  [[nodiscard]] HWY_INLINE std::size_t count() const { return hwy::PopCount(bits_); }

 private:
  std::uint64_t bits_;
};

/// Consecutive particles of one row, and their bounding box.
struct Run {
  int first;
  int end;
  Vec3 low;
  Vec3 high;
};

HWY_INLINE Run run_from(const Search& search, int first, int limit) {
  const RowGrid& grid = search.grid;
  Run run{first, first + 1, grid.point(first), grid.point(first)};
  for (; run.end < limit && grid.row_of(run.end) == grid.row_of(first); ++run.end) {
    const Vec3 point = grid.point(run.end);
    if (point.x - run.low.x > 3 * search.radius) break;
    run.low = glm::min(run.low, point);
    run.high = glm::max(run.high, point);
  }
  return run;
}

/// The rows around one, laid out so that their bins are found a vector at a time.
class NearRows {
 public:
  /// Calls `visit` with ranges that hold all their points from `low` to `high` in x.
  template <class Visit>
  HWY_INLINE void for_each_range(const RowGrid& grid, std::uint32_t row, float low, float high,
                                 const Visit& visit) {
    if (std::exchange(row_, row) != row) {
      count_ = 0;
      grid.for_each_around(row, [&](const RowGrid::Row& near) {
        first_[count_] = near.first;
        points_[count_] = static_cast<std::int32_t>(near.count);
        low_[count_] = near.low;
        bins_a_metre_[count_++] = near.bins_a_metre;
      });
    }
    PerRow<std::int32_t> low_bins;
    PerRow<std::int32_t> high_bins;
    for (int k = 0; k < 9; k += lanes) {
      const auto points = hn::LoadU(WholeTag(), &points_[k]);
      // As `Row::bin`.
      const auto bins_at = [&](float x) HWY_ATTR {
        const Floats place = clamped((all(x) - load(&low_[k])) * load(&bins_a_metre_[k]), all(0),
                                     hn::ConvertTo(FloatTag(), points));
        return hn::Min(hn::ConvertInRangeTo(WholeTag(), place), points - hn::Set(WholeTag(), 1));
      };
      hn::StoreU(bins_at(low), WholeTag(), &low_bins[k]);
      hn::StoreU(bins_at(high), WholeTag(), &high_bins[k]);
    }
    for (int k = 0; k < count_; ++k) visit(grid.range(first_[k], low_bins[k], high_bins[k]));
  }

 private:
  template <class T>
  using PerRow = std::array<T, std::size_t{2} * group_size>;

  std::uint32_t row_ = ~0U;
  int count_ = 0;
  PerRow<std::uint32_t> first_{};
  PerRow<std::int32_t> points_{};
  PerRow<float> low_{};
  PerRow<float> bins_a_metre_{};
};

inline std::size_t drop_separated(const Search& search, const Vec3& point, std::uint32_t* found,
                                  std::size_t count) {
  for (const Obstacle& obstacle : search.thin) {
    if (!obstacle.is_within(point, point, search.radius)) continue;
    count = std::remove_if(
                found, found + count,
                [&](std::uint32_t other) {
                  return obstacle.separates(
                      point, search.period.image(
                                 search.grid.point(static_cast<int>(other / PairLists::entry_unit)),
                                 point));
                }) -
            found;
  }
  return count;
}

/// Lists the neighbours of a block's particles, a group at a time.
class GroupSearch {
 public:
  using Found = std::span<std::vector<std::uint32_t>, group_size>;

  HWY_INLINE explicit GroupSearch(const Search& search) : search_(search) {}

  /// No list names a point outside this.
  [[nodiscard]] RowGrid::Range reach() const { return reach_; }

  /// Each list is in the order of the ranges, and leaves out its own particle.
  HWY_INLINE void find(int first, int end, Found found, std::uint32_t* counts) {
    first_ = first;
    end_ = end;
    found_ = found.data();
    tested_ = 0;
    for (int i = 0; i < group_size; ++i) ends_[i] = found[i].data();
    for (int i = first; i < end;) {
      const Run run = run_from(search_, i, end);
      const float length = search_.period.length;
      const std::array wanted{true, run.low.x<search_.radius, run.high.x> length - search_.radius};
      const std::array shifts{0.0F, -length, length};
      for (std::size_t k = 0; k < (search_.period.repeats() ? shifts.size() : 1); ++k) {
        if (wanted[k]) add(run, shifts[k]);
      }
      i = run.end;
    }
    for (int i = 0; i < group_size; ++i)
      counts[i] = static_cast<std::uint32_t>(ends_[i] - found[i].data());
    for (int i = 0; i < end - first && !search_.thin.empty(); ++i) {
      counts[i] = static_cast<std::uint32_t>(
          drop_separated(search_, search_.grid.point(first + i), found[i].data(), counts[i]));
    }
  }

 private:
  static constexpr float far_away = 1e15F;
  static constexpr std::uint32_t at_a_time = 32 / lanes;
  static constexpr std::size_t most_candidates = 384;
  static constexpr std::size_t most_stretches = most_candidates / lanes;

  /// A vector's width of a range.
  struct Stretch {
    std::uint32_t first;
    std::uint32_t bits;  ///< Of the lanes that count.
  };

  HWY_INLINE static Indices entries_of(Indices indices) {
    return hn::ShiftLeft<std::countr_zero(unsigned{PairLists::entry_unit})>(indices);
  }

  /// For that many more than the group has been tested against.
  HWY_INLINE void make_room(std::size_t more) {
    tested_ += more;
    if (std::ranges::all_of(std::span(found_, group_size), [&](const auto& list) {
          return list.size() >= tested_ + (std::size_t{2} * group_size);
        }))
      return;
    for (int i = 0; i < group_size; ++i) {
      const std::ptrdiff_t count = ends_[i] - found_[i].data();
      found_[i].resize(tested_ + (tested_ / 2) + (std::size_t{2} * group_size));
      ends_[i] = found_[i].data() + count;
    }
  }

  /// Those that are near a run of the group when they are moved by `shift` along x.
  HWY_INLINE void add(const Run& run, float shift) {
    for (int axis = 0; axis < 3; ++axis)
      std::copy_n(search_.grid.coordinates(axis) + first_, group_size, own_[axis].data());
    for (int i = first_; i < first_ + group_size && run.end - run.first < group_size; ++i) {
      if (i < run.first || i >= run.end) own_[0][i - first_] = -far_away;
    }
    std::size_t stretches = 0;
    // A few are written whether or not they count, which spares most ranges a branch.
    const auto cut_up = [&](std::uint32_t first, std::uint32_t end) HWY_ATTR {
      for (std::uint32_t j = first; j < end; j += at_a_time * lanes) {
        if (stretches + at_a_time > most_stretches)
          test_early(run, shift, std::exchange(stretches, 0));
        const std::uint32_t count = std::min(end - j, at_a_time * lanes);
        const std::uint64_t bits = (std::uint64_t{1} << count) - 1;
        HWY_UNROLL(8)
        for (std::uint32_t k = 0; k < at_a_time; ++k)
          stretches_[stretches + k] = {j + (k * lanes),
                                       static_cast<std::uint32_t>(bits >> (k * lanes))};
        stretches += (count + lanes - 1) / lanes;
      }
    };
    const float reach = search_.radius * 1.01F;
    RowGrid::Range all_ranges = reach_;
    rows_.for_each_range(search_.grid, search_.grid.row_of(run.first), run.low.x - reach - shift,
                         run.high.x + reach - shift, [&](RowGrid::Range range) HWY_ATTR {
                           all_ranges = {std::min(all_ranges.first, range.first),
                                         std::max(all_ranges.end, range.end)};
                           cut_up(range.first, range.end);
                         });
    reach_ = all_ranges;
    test(cull(run, shift, stretches));
  }

  /// Keeps the points of the stretches that are near the run's box, and returns how many they are.
  /// A vector of far-away points follows them.
  HWY_INLINE std::size_t cull(const Run& run, float shift, std::size_t stretches) {
    const std::array from{search_.grid.coordinates(0), search_.grid.coordinates(1),
                          search_.grid.coordinates(2)};
    const Records low{all(run.low.x), all(run.low.y), all(run.low.z), all(0)};
    const Records high{all(run.high.x), all(run.high.y), all(run.high.z), all(0)};
    const Floats limit = all(search_.radius * search_.radius);
    const auto beyond = [](Floats at, Floats min, Floats max)
                            HWY_ATTR { return at - clamped(at, min, max); };
    const auto points_at = [&](std::uint32_t j) HWY_ATTR {
      return Records{load(from[0] + j) + all(shift), load(from[1] + j), load(from[2] + j), all(0)};
    };
    for (Stretch& stretch : std::span(stretches_.data(), stretches)) {
      const Records point = points_at(stretch.first);
      const Records gap{beyond(point.x, low.x, high.x), beyond(point.y, low.y, high.y),
                        beyond(point.z, low.z, high.z), all(0)};
      stretch.bits &= static_cast<std::uint32_t>(
          hn::BitsFromMask(FloatTag(), hn::Lt(length_squared(gap), limit)));
    }
    std::size_t count = 0;
    for (const Stretch stretch : std::span(stretches_.data(), stretches)) {
      const Records point = points_at(stretch.first);
      const Packer packer(stretch.bits);
      packer.store(point.x, &candidates_[0][count]);
      packer.store(point.y, &candidates_[1][count]);
      packer.store(point.z, &candidates_[2][count]);
      hn::StoreU(entries_of(hn::Set(IndexTag(), stretch.first) + packer.kept()), IndexTag(),
                 &entries_[count]);
      count += packer.count();
    }
    hn::StoreU(all(far_away), FloatTag(), &candidates_[0][count]);
    hn::StoreU(all(0), FloatTag(), &candidates_[1][count]);
    hn::StoreU(all(0), FloatTag(), &candidates_[2][count]);
    return count;
  }

  HWY_INLINE void test(std::size_t candidates) {
    make_room(candidates);
    const Floats limit = all(search_.radius * search_.radius);
    std::array ends = ends_;
    const int first = first_;
    for (std::size_t k = 0; k < candidates; k += lanes) {
      const Records other{load(&candidates_[0][k]), load(&candidates_[1][k]),
                          load(&candidates_[2][k]), all(0)};
      const Indices entries = load(&entries_[k]);
      HWY_UNROLL(8)
      for (int i = 0; i < group_size; ++i) {
        const Records own{all(own_[0][i]), all(own_[1][i]), all(own_[2][i]), all(0)};
        const auto is_self = hn::Eq(entries, entries_of(hn::Set(IndexTag(), first + i)));
        const auto is_near = hn::Lt(length_squared(difference(other, own)), limit);
        const Packer packer(
            hn::BitsFromMask(FloatTag(), hn::AndNot(hn::RebindMask(FloatTag(), is_self), is_near)));
        packer.store(entries, ends[i]);
        ends[i] += packer.count();
      }
    }
    ends_ = ends;
  }

  /// When there are more stretches than there is room for.
  HWY_NOINLINE void test_early(const Run& run, float shift, std::size_t stretches) {
    test(cull(run, shift, stretches));
  }

  const Search& search_;
  NearRows rows_;
  RowGrid::Range reach_{~0U, 0};
  int first_ = 0;
  int end_ = 0;
  std::size_t tested_ = 0;
  std::vector<std::uint32_t>* found_ = nullptr;
  std::array<std::uint32_t*, group_size> ends_{};  ///< Of the lists.
  std::array<std::array<float, group_size>, 3> own_{};
  std::array<Stretch, most_stretches> stretches_;
  alignas(32) std::array<std::array<float, most_candidates + group_size>, 3> candidates_;
  alignas(32) std::array<std::uint32_t, most_candidates + group_size> entries_;
};

template <class T>
using PerWindow = std::array<T, SearchScratch::window>;

/// For each of a window's first `size` lists, how many of them are shorter, or as long and earlier.
HWY_INLINE PerWindow<std::int16_t> ranks_of(const PerWindow<std::uint32_t>& counts, int size) {
  constexpr std::int16_t most = std::numeric_limits<std::int16_t>::max();
  PerWindow<std::int16_t> keys;
  keys.fill(most);
  for (int i = 0; i < size; ++i) {
    keys[i] = static_cast<std::int16_t>(
        (std::min<std::uint32_t>(counts[i], (most / keys.size()) - 1) * keys.size()) + i);
  }
  const hn::Repartition<std::int16_t, FloatTag> shorts;
  PerWindow<std::int16_t> ranks;
  for (int i = 0; i < size; i += 4 * lanes) {
    const auto low = hn::LoadU(shorts, &keys[i]);
    const auto high = hn::LoadU(shorts, &keys[i + (2 * lanes)]);
    auto below_low = hn::Zero(shorts);
    auto below_high = hn::Zero(shorts);
    HWY_UNROLL(4)
    for (const std::int16_t key : keys) {
      below_low -= hn::VecFromMask(shorts, hn::Lt(hn::Set(shorts, key), low));
      below_high -= hn::VecFromMask(shorts, hn::Lt(hn::Set(shorts, key), high));
    }
    hn::StoreU(below_low, shorts, &ranks[i]);
    hn::StoreU(below_high, shorts, &ranks[i + (2 * lanes)]);
  }
  return ranks;
}

/// Turns a group's padded lists into rows.
HWY_INLINE void store_rows(const std::array<const std::uint32_t*, group_size>& found, int group,
                           PairLists& lists) {
  const std::size_t row = lists.first_row[group];
  const std::size_t rows = lists.first_row[group + 1] - row;
  std::uint32_t* const others = lists.others.data() + (row * group_size);
  for (int lane = 0; lane < group_size; lane += lanes) {
    for (std::size_t k = 0; k < rows; k += 4) {
      const Four<Indices> four =
          transposed(IndexTag(), [&](int i) HWY_ATTR { return found[lane + i] + k; });
      std::uint32_t* const to = others + (k * group_size) + lane;
      hn::StoreU(four.x, IndexTag(), to);
      hn::StoreU(four.y, IndexTag(), to + group_size);
      hn::StoreU(four.z, IndexTag(), to + (2 * group_size));
      hn::StoreU(four.w, IndexTag(), to + (3 * group_size));
    }
  }
}

/// Deals a window's lists out to its slots, pads them, and stores them.
HWY_INLINE void store_window(SearchScratch& scratch, const PerWindow<std::uint32_t>& counts,
                             int offset, Block block, PairLists& lists) {
  const int size = std::min(SearchScratch::window, block.size() - offset);
  const PerWindow<std::int16_t> ranks = ranks_of(counts, size);
  PerWindow<int> order;
  for (int i = 0; i < size; ++i) {
    order[ranks[i]] = i;
    lists.slots[offset + i] = static_cast<std::uint8_t>(offset + ranks[i]);
  }
  std::fill(order.begin() + size, order.end(), order[size - 1]);

  const int groups = divide_up(size, group_size);
  std::array<std::array<const std::uint32_t*, group_size>, SearchScratch::window / group_size>
      found;
  std::uint32_t* const first_row = &lists.first_row[offset / group_size];
  for (int group = 0; group < groups; ++group) {
    const std::span members(&order[group * group_size], group_size);
    std::uint32_t rows = 0;
    for (const int i : members) rows = std::max(rows, counts[i]);
    first_row[group + 1] = first_row[group] + rows;
    for (int lane = 0; lane < group_size; ++lane) {
      const int i = members[lane];
      const std::uint32_t entry = PairLists::entry_unit * (block.first + offset + i);
      lists.owners[offset + (group * group_size) + lane] = entry;
      grow_to(scratch.found[i], rows + (2 * group_size));
      std::uint32_t* const list = scratch.found[i].data();
      std::uint32_t k = counts[i];
      do hn::StoreU(hn::Set(IndexTag(), entry), IndexTag(), list + k);
      while ((k += lanes) < rows);
      found[group][lane] = list;
    }
  }
  grow_to(lists.others, (std::size_t{first_row[groups]} + PairLists::spare_rows) * group_size);
  for (int group = 0; group < groups; ++group)
    store_rows(found[group], (offset / group_size) + group, lists);
}

HWY_FLATTEN inline void search_block(const Search& search, Block block, SearchScratch& scratch,
                                     PairLists& lists) {
  GroupSearch groups(search);
  for (int offset = 0; offset < block.size(); offset += SearchScratch::window) {
    PerWindow<std::uint32_t> counts;
    for (int k = 0; k < SearchScratch::window && offset + k < block.size(); k += group_size) {
      // Where this group's rows were in the last step.
      const std::size_t group = (offset + k) / group_size;
      const std::size_t end =
          std::min<std::size_t>(lists.first_row[group + 1] * group_size, lists.others.size());
      for (std::size_t pair = std::size_t{lists.first_row[group]} * group_size; pair < end;
           pair += 16)
        hwy::Prefetch(&lists.others[pair]);
      const int first = block.first + offset + k;
      groups.find(first, std::min(first + group_size, block.end),
                  GroupSearch::Found(&scratch.found[k], group_size), &counts[k]);
    }
    store_window(scratch, counts, offset, block, lists);
  }
  std::fill(lists.first_row.begin() + block.groups(), lists.first_row.end(),
            std::uint32_t{lists.first_row[block.groups()]});
  lists.period = search.period;
  lists.lowest_block = std::min(block.index, static_cast<int>(groups.reach().first / block_size));
  lists.highest_block =
      std::max(block.index, static_cast<int>((groups.reach().end - 1) / block_size));
}

}  // namespace alluvium::fluid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
