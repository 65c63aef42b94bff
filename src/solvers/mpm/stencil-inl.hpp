// Which nodes a particle touches, and how much. Its own arithmetic goes a lane to a particle. Its
// 27 nodes go a lane to each of a node's four numbers, so that a node is one load or store.

#if defined(ALLUVIUM_STENCIL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_STENCIL_INL
#undef ALLUVIUM_STENCIL_INL
#else
#define ALLUVIUM_STENCIL_INL
#endif

#include "solvers/mpm/stress-inl.hpp"
#include "solvers/mpm/transfer.hpp"
#include "solvers/neighbours/groups-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::fluid::HWY_NAMESPACE {

HWY_INLINE Six stress_in(const Slopes& slopes, const Records& rest) {
  return {slopes.z.w, rest.x, hn::Neg(slopes.z.w + rest.x), rest.y, rest.z, rest.w};
}

/// The lower 128 bits of `low` and, if vectors are that wide, the upper 128 of `high`.
template <class V>
HWY_INLINE V blended(V low, [[maybe_unused]] V high) {
  if constexpr (records_a_vector == 1) {
    return low;
  } else {
    return hn::ConcatUpperLower(hn::DFromV<V>(), high, low);
  }
}

/// Where a group's particles are among the nodes. Weights are kept over that of the middle node,
/// which saves a third of the products.
struct Stencil {
  HWY_INLINE void locate(const Records& position, const mpm::Lattice& lattice, const Site& corner) {
    const auto along = [&](int axis, Floats metres, Floats& above) HWY_ATTR {
      const Floats place = (metres * all(lattice.per_cell[axis])) + all(lattice.shift[axis]);
      const Floats node = clamped(hn::Floor(place), all(static_cast<float>(lattice.first[axis])),
                                  all(static_cast<float>(lattice.last[axis])));
      above = clamped(place - node, all(0), all(1));
      return node - all(static_cast<float>(corner[axis] + 1));
    };
    const Floats column = along(0, position.x, offset.x);
    const Floats row = along(1, position.y, offset.y);
    const Floats plane = along(2, position.z, offset.z);
    hn::StoreU(hn::ConvertInRangeTo(WholeTag(), column + (all(mpm::tile_side) *
                                                          (row + (all(mpm::tile_side) * plane)))),
               WholeTag(), first_node.data());
  }

  /// After `locate`, which leaves the offsets from a cell's corner.
  HWY_INLINE void weigh() {
    const auto along = [&](std::size_t axis, Floats& off) HWY_ATTR {
      const Floats above = off;
      const Floats below = all(1) - above;
      off = above - all(0.5F);
      const Floats own = all(0.75F) - (off * off);
      const Floats half_over = all(0.5F) / own;
      hn::StoreU(below * below * half_over, FloatTag(), weights[2 * axis].data());
      hn::StoreU(above * above * half_over, FloatTag(), weights[(2 * axis) + 1].data());
      return own;
    };
    middle = along(0, offset.x) * along(1, offset.y) * along(2, offset.z);
    offset.w = all(0);
  }

  /// One of the weights of a pair, in every number of its half.
  [[nodiscard]] HWY_INLINE Floats side(int which, int lane) const {
    return blended(all(weights[which][lane]), all(weights[which][lane + lanes - 4]));
  }
  /// Those along x and y.
  [[nodiscard]] HWY_INLINE std::array<Floats, 4> sides(int lane) const {
    return {side(0, lane), side(1, lane), side(2, lane), side(3, lane)};
  }
  /// The same of one particle, in both halves.
  [[nodiscard]] HWY_INLINE std::array<Floats, 4> own_sides(int lane) const {
    return {all(weights[0][lane]), all(weights[1][lane]), all(weights[2][lane]),
            all(weights[3][lane])};
  }
  /// One particle's weights along z, one in each half.
  [[nodiscard]] HWY_INLINE Floats ends(int lane) const {
    return blended(all(weights[4][lane]), all(weights[5][lane]));
  }

  Records offset;  ///< From the middle node, in cells.
  Floats middle;   ///< That node's weight.
  /// Before and after the middle along x, y and z.
  std::array<PerLane<float>, 6> weights;
  PerLane<std::int32_t> first_node;
};

/// Some groups of a batch. They go through each short pass together, since all of a particle's
/// arithmetic is one long chain, of which a processor overlaps little with the next.
struct Chunk {
  static constexpr int most_groups = 8;

  /// Calls `visit(k, group)`. It is compiled apart for whole groups, which need no checks.
  template <class Visit>
  HWY_INLINE void for_each(const Visit& visit) const {
    const int whole = count / lanes;
    for (int k = 0; k < whole; ++k) visit(k, Group{first + (k * lanes), lanes});
    if (count % lanes != 0) visit(whole, Group{first + (whole * lanes), count % lanes});
  }
  [[nodiscard]] int groups() const { return divide_up(count, lanes); }
  [[nodiscard]] Group group(int k) const { return group_at(first + (k * lanes), first + count); }

  int first;
  int count;
  std::array<Stencil, most_groups> stencils;
};

template <class T>
using PerGroup = std::array<T, Chunk::most_groups>;

template <class Visit>
HWY_INLINE void for_each_chunk(const mpm::Batch& batch, const Visit& visit) {
  const mpm::Lattice lattice = batch.tuning.lattice;
  const Site corner = batch.corner;
  const std::span<const Record> positions = batch.particles.position;
  Chunk chunk;
  for (chunk.first = batch.first; chunk.first < batch.end; chunk.first += chunk.count) {
    chunk.count = std::min(Chunk::most_groups * lanes, batch.end - chunk.first);
    chunk.for_each([&](int k, Group group) HWY_ATTR {
      chunk.stencils[k].locate(read(positions, group), lattice, corner);
    });
    for (int k = 0; k < chunk.groups(); ++k) chunk.stencils[k].weigh();
    visit(chunk);
  }
}

/// Calls `visit(group, stencil)`.
template <class Visit>
HWY_INLINE void for_each_group(const mpm::Batch& batch, const Visit& visit) {
  for_each_chunk(batch, [&](const Chunk& chunk) HWY_ATTR {
    for (int k = 0; k < chunk.groups(); ++k) visit(chunk.group(k), chunk.stencils[k]);
  });
}

/// A value for the middle of one plane of a particle's nodes, and one each for x and y.
struct Plane {
  Floats middle;
  Floats x;
  Floats y;
};

/// A wide vector can take a particle's first and last planes at once, with no shuffle, from a
/// second tile that has each node beside the one two planes on. For a few particles that is not
/// worth making.
HWY_INLINE bool uses_ends(const mpm::Batch& batch) {
  return records_a_vector == 2 && batch.hidden == nullptr && batch.end - batch.first >= 64;
}

/// Calls `visit(node)` for those that can be in a particle's first plane.
template <class Visit>
HWY_INLINE void for_each_end(const mpm::Batch& batch, const Visit& visit) {
  const Site low = batch.low;
  const Site high = batch.high;
  for (int z = low.z; z <= high.z - 2; ++z) {
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) visit(mpm::tile_index(x, y, z));
    }
  }
}

/// From a particle's first node to another.
template <bool is_split>
HWY_INLINE int node_offset(int i, int j, int k, std::uint32_t hidden) {
  const auto twin = static_cast<int>((hidden >> (i + (3 * j) + (9 * k))) & 1);
  return mpm::tile_index(i, j, k) + (is_split ? twin * mpm::tile_size : 0);
}

HWY_INLINE std::uint32_t hidden_from(const mpm::Batch& batch, int particle) {
  return batch.hidden != nullptr ? batch.hidden[particle] : 0;
}

inline void find_hidden(const mpm::Batch& batch, const mpm::Backs& backs) {
  const QuadTag tag;
  for_each_group(batch, [&](Group group, const Stencil& stencil) HWY_ATTR {
    PerLane<Record> offsets;
    write_all(stencil.offset, offsets.data());
    for (int lane = 0; lane < group.count; ++lane) {
      const Vec3 from_first = Vec3(offsets[lane]) + 1.0F;
      const Quad x = hn::Set(tag, from_first.x) - hn::Iota(tag, 0);
      std::uint32_t hidden = 0;
      for (int row = 0; row < 9; ++row) {
        const glm::ivec2 across(row % 3, row / 3);
        const int node = stencil.first_node[lane] + mpm::tile_index(0, across.x, across.y);
        const auto part = [&](int which) HWY_ATTR { return hn::LoadU(tag, &backs[which][node]); };
        const Quad clear = part(3) + (part(0) * x) +
                           (part(1) * hn::Set(tag, from_first.y - static_cast<float>(across.x))) +
                           (part(2) * hn::Set(tag, from_first.z - static_cast<float>(across.y)));
        hidden |=
            static_cast<std::uint32_t>(hn::BitsFromMask(tag, hn::Lt(clear, hn::Zero(tag))) & 7)
            << (3 * row);
      }
      batch.hidden[group.first + lane] = hidden;
    }
  });
}

/// Where the nodes of a lane's particle are in a tile.
template <bool is_split>
struct Pair {
  HWY_INLINE Pair(const Stencil& stencil, const mpm::Batch& batch, Group group, int lane) {
    for (int half = 0; half < records_a_vector; ++half) {
      first[half] = stencil.first_node[lane + (4 * half)];
      if (is_split) hidden[half] = batch.hidden[group.at(lane + (4 * half))];
    }
  }

  template <class T>
  HWY_INLINE T* node(T* tile, int half, int i, int j, int k) const {
    return tile + first[half] + node_offset<is_split>(i, j, k, hidden[half]);
  }

  std::array<std::ptrdiff_t, records_a_vector> first;
  std::array<std::uint32_t, records_a_vector> hidden{};
};

/// Calls `visit(lane, pair)` for each of the four pairs.
template <class Visit>
HWY_INLINE void for_each_pair(const Stencil& stencil, const mpm::Batch& batch, Group group,
                              const Visit& visit) {
  if (batch.hidden == nullptr) {
    HWY_UNROLL(1)
    for (int lane = 0; lane < 4; ++lane) visit(lane, Pair<false>(stencil, batch, group, lane));
    return;
  }
  for (int lane = 0; lane < 4; ++lane) {
    if ((hidden_from(batch, group.at(lane)) | hidden_from(batch, group.at(lane + lanes - 4))) !=
        0) {
      visit(lane, Pair<true>(stencil, batch, group, lane));
    } else {
      visit(lane, Pair<false>(stencil, batch, group, lane));
    }
  }
}

}  // namespace alluvium::fluid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
