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

HWY_INLINE Slopes read_slopes(const Particles& particles, Group group) {
  return {read(particles.matter[0], group), read(particles.matter[1], group),
          read(particles.matter[2], group)};
}

/// Where a group's particles are among the nodes. Weights are kept over that of the middle node,
/// which saves a third of the products.
struct Stencil {
  HWY_INLINE void find(const Records& position, const mpm::Batch& batch) {
    middle = all(1);
    const mpm::Lattice& lattice = batch.tuning.lattice;
    const auto along = [&](int axis, Floats metres, Floats& off, Floats& before,
                           Floats& after) HWY_ATTR {
      const Floats place = (metres * all(lattice.per_cell[axis])) + all(lattice.shift[axis]);
      const Floats node = clamped(hn::Floor(place), all(static_cast<float>(lattice.first[axis])),
                                  all(static_cast<float>(lattice.last[axis])));
      const Floats above = clamped(place - node, all(0), all(1));
      const Floats below = all(1) - above;
      off = above - all(0.5F);
      const Floats own = all(0.75F) - (off * off);
      const Floats half_over = all(0.5F) / own;
      before = below * below * half_over;
      after = above * above * half_over;
      middle *= own;
      return node - all(static_cast<float>(batch.corner[axis] + 1));
    };
    offset.w = all(0);
    Records xy;
    Records z;
    const Floats column = along(0, position.x, offset.x, xy.x, xy.y);
    const Floats row = along(1, position.y, offset.y, xy.z, xy.w);
    const Floats plane = along(2, position.z, offset.z, z.x, z.y);
    weights = {paired(xy), paired({z.x, z.y, z.x, z.y})};
    hn::StoreU(hn::ConvertInRangeTo(WholeTag(), column + (all(mpm::tile_side) *
                                                          (row + (all(mpm::tile_side) * plane)))),
               WholeTag(), first_node.data());
  }

  /// The weights before and after the middle along x, y and z, each in every number of a pair.
  [[nodiscard]] HWY_INLINE std::array<Floats, 6> sides(int lane) const {
    const Floats xy = weights[0][lane];
    const Floats z = weights[1][lane];
    return {hn::Broadcast<0>(xy), hn::Broadcast<1>(xy), hn::Broadcast<2>(xy),
            hn::Broadcast<3>(xy), hn::Broadcast<0>(z),  hn::Broadcast<1>(z)};
  }

  Records offset;  ///< From the middle node, in cells.
  Floats middle;   ///< That node's weight.
  std::array<Pairs, 2> weights;
  PerLane<std::int32_t> first_node;
};

/// Calls `visit(group, stencil)`. Several stencils are found at a time, since each is one long
/// chain that would otherwise hold up all that follows it.
template <class Visit>
HWY_INLINE void for_each_group(const mpm::Batch& batch, const Visit& visit) {
  std::array<Stencil, 8> stencils;
  const int most = static_cast<int>(stencils.size()) * lanes;
  for (int first = batch.first; first < batch.end; first += most) {
    const int count = divide_up(std::min(most, batch.end - first), lanes);
    const auto group = [&](int k) {
      return Group{first + (k * lanes), std::min(lanes, batch.end - first - (k * lanes))};
    };
    for (int k = 0; k < count; ++k)
      stencils[k].find(read(batch.particles.position, group(k)), batch);
    for (int k = 0; k < count; ++k) visit(group(k), stencils[k]);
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
