// The neighbour search. Particles that follow each other in a row share one list of candidates:
// the points of nine ranges that are near their bounding box. Each particle then tests that list in
// a single loop, where nine short loops would each end in a mispredicted branch.

#if defined(ALLUVIUM_SEARCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_SEARCH_INL
#undef ALLUVIUM_SEARCH_INL
#else
#define ALLUVIUM_SEARCH_INL
#endif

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
  HWY_INLINE explicit Packer(hn::Mask<FloatTag> keep) : bits_(hn::BitsFromMask(FloatTag(), keep)) {}

  template <class V, class T>
  HWY_INLINE void store(V vector, T* to) const {
    const hn::DFromV<V> tag;
    hn::StoreU(hn::TableLookupLanes(vector, hn::SetTableIndices(tag, set_lanes[bits_].data())), tag,
               to);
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

/// Adds to the first `count` those that are near the run when they are moved by `shift` along x.
/// Returns how many there then are. A vector of far-away points follows them.
HWY_INLINE std::size_t list_candidates(const Search& search, const Run& run, float shift,
                                       std::size_t count, SearchScratch& scratch,
                                       PairLists& lists) {
  const float reach = search.radius * 1.01F;
  const auto ranges = search.grid.around(search.grid.row_of(run.first), run.low.x - reach - shift,
                                         run.high.x + reach - shift);
  std::size_t most = count + group_size;
  for (const RowGrid::Range range : ranges) {
    if (range.first == range.end) continue;
    most += range.end - range.first;
    lists.lowest_block = std::min(lists.lowest_block, static_cast<int>(range.first / block_size));
    lists.highest_block =
        std::max(lists.highest_block, static_cast<int>((range.end - 1) / block_size));
  }
  for (std::vector<float>& axis : scratch.candidate) grow_to(axis, most);
  grow_to(scratch.candidate_index, most);

  const std::array from{search.grid.coordinates(0), search.grid.coordinates(1),
                        search.grid.coordinates(2)};
  const std::array to{scratch.candidate[0].data(), scratch.candidate[1].data(),
                      scratch.candidate[2].data()};
  std::uint32_t* const to_index = scratch.candidate_index.data();
  const Records low{all(run.low.x), all(run.low.y), all(run.low.z), all(0)};
  const Records high{all(run.high.x), all(run.high.y), all(run.high.z), all(0)};
  const Floats limit = all(search.radius * search.radius);
  const auto beyond = [](Floats at, Floats min, Floats max)
                          HWY_ATTR { return at - hn::Clamp(at, min, max); };

  for (const RowGrid::Range range : ranges) {
    const auto end = hn::Set(hn::RebindToSigned<FloatTag>(), static_cast<std::int32_t>(range.end));
    for (std::uint32_t j = range.first; j < range.end; j += lanes) {
      const Records point{load(from[0] + j) + all(shift), load(from[1] + j), load(from[2] + j),
                          all(0)};
      const Records gap{beyond(point.x, low.x, high.x), beyond(point.y, low.y, high.y),
                        beyond(point.z, low.z, high.z), all(0)};
      const auto index = hn::Iota(hn::RebindToSigned<FloatTag>(), j);
      const auto near = hn::And(hn::Lt(length_squared(gap), limit),
                                hn::RebindMask(FloatTag(), hn::Lt(index, end)));
      const Packer packer(near);
      packer.store(point.x, to[0] + count);
      packer.store(point.y, to[1] + count);
      packer.store(point.z, to[2] + count);
      packer.store(hn::BitCast(IndexTag(), index), to_index + count);
      count += packer.count();
    }
  }
  hn::StoreU(all(run.high.x + (2 * reach)), FloatTag(), to[0] + count);
  return count;
}

HWY_INLINE std::size_t test_candidates(const Search& search, const Vec3& point,
                                       const SearchScratch& scratch, std::size_t candidates,
                                       std::uint32_t* found) {
  const std::array from{scratch.candidate[0].data(), scratch.candidate[1].data(),
                        scratch.candidate[2].data()};
  const std::uint32_t* const index = scratch.candidate_index.data();
  const Records own{all(point.x), all(point.y), all(point.z), all(0)};
  const Floats limit = all(search.radius * search.radius);
  std::size_t count = 0;
  for (std::size_t k = 0; k < candidates; k += lanes) {
    const Records other{load(from[0] + k), load(from[1] + k), load(from[2] + k), all(0)};
    const Packer packer(hn::Lt(length_squared(difference(own, other)), limit));
    packer.store(load(index + k), found + count);
    count += packer.count();
  }
  return count;
}

inline std::size_t drop_separated(const Search& search, const Vec3& point, std::uint32_t* found,
                                  std::size_t count) {
  for (const Obstacle& obstacle : search.thin) {
    if (!obstacle.is_within(point, point, search.radius)) continue;
    count = std::remove_if(found, found + count,
                           [&](std::uint32_t other) {
                             return obstacle.separates(
                                 point, search.period.image(
                                            search.grid.point(static_cast<int>(other)), point));
                           }) -
            found;
  }
  return count;
}

/// Pads a group's lists to one length, and turns them into rows. Returns the row after the last.
HWY_INLINE std::uint32_t store_rows(SearchScratch& scratch,
                                    const std::array<std::size_t, group_size>& counts, int first,
                                    Block block, std::size_t row, PairLists& lists) {
  const std::size_t rows = std::ranges::max(counts);
  std::array<const std::uint32_t*, group_size> found{};
  for (int lane = 0; lane < group_size; ++lane) {
    grow_to(scratch.found[lane], rows + (2 * group_size));
    std::uint32_t* const list = scratch.found[lane].data();
    const Indices own = hn::Set(IndexTag(), std::min(first + lane, block.end - 1));
    hn::StoreU(own, IndexTag(), list + counts[lane]);
    for (std::size_t k = counts[lane] + lanes; k < rows; k += lanes)
      hn::StoreU(own, IndexTag(), list + k);
    found[lane] = list;
  }
  grow_to(lists.others, (row + rows + PairLists::spare_rows) * group_size);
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
  return static_cast<std::uint32_t>(row + rows);
}

inline void search_block(const Search& search, Block block, SearchScratch& scratch,
                         PairLists& lists) {
  lists.lowest_block = lists.highest_block = block.index;
  lists.period = search.period;
  for (int group = 0; group < block.groups(); ++group) {
    const int first = block.first + (group * group_size);
    const int end = std::min(first + group_size, block.end);
    std::array<std::size_t, group_size> counts{};
    for (int i = first; i < end;) {
      const Run run = run_from(search, i, end);
      std::size_t candidates = list_candidates(search, run, 0, 0, scratch, lists);
      if (const float length = search.period.length; search.period.repeats()) {
        if (run.low.x < search.radius)
          candidates = list_candidates(search, run, -length, candidates, scratch, lists);
        if (run.high.x > length - search.radius)
          candidates = list_candidates(search, run, length, candidates, scratch, lists);
      }
      for (; i < run.end; ++i) {
        std::vector<std::uint32_t>& found = scratch.found[i - first];
        grow_to(found, candidates + group_size);
        const Vec3 point = search.grid.point(i);
        std::size_t count = test_candidates(search, point, scratch, candidates, found.data());
        if (!search.thin.empty()) count = drop_separated(search, point, found.data(), count);
        counts[i - first] = count;
      }
    }
    lists.first_row[group + 1] =
        store_rows(scratch, counts, first, block, lists.first_row[group], lists);
  }
}

}  // namespace alluvium::fluid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
