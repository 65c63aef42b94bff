// The passes of poisson.cpp.

#if defined(ALLUVIUM_POISSON_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_POISSON_INL
#undef ALLUVIUM_POISSON_INL
#else
#define ALLUVIUM_POISSON_INL
#endif

#include "sand/field/floats-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::sand::HWY_NAMESPACE {

/// How much of its residual a node takes up at once. Less than all damps the finest ripples too.
inline constexpr float jacobi_share = 0.85F;
/// Four nodes that move as one are stiffer than a smooth field, by a factor of nearly 2.
inline constexpr float coarse_share = 0.55F;
/// That goes for a link to a known pressure only if it is much stiffer than this. Under a weak one,
/// such as a raft, the field has no slope.
inline constexpr float firm_hold = 20;
/// Or a crevice that nothing holds would be given any pressure, and cost an iteration to undo.
inline constexpr float least_diagonal = 0.3F;

/// The matrix times `values`, for a vector of one group's nodes.
HWY_INLINE Floats product(const LevelView& level, const float* values, int group, int lane) {
  const int at = (group * group_nodes) + lane;
  const int up = (level.kin[group].up * group_nodes) + lane;
  const int down = (level.kin[group].down * group_nodes) + lane;
  const Floats beside = (load(level.left + at) * load(values + at - 1)) +
                        (load(level.left + at + 1) * load(values + at + 1));
  const Floats upright =
      (load(level.up + at) * load(values + up)) + (load(level.up + down) * load(values + down));
  return (load(level.diagonal + at) * load(values + at)) - (beside + upright);
}

HWY_INLINE Floats pair_sums(Floats first, Floats second) {
  return hn::ConcatEven(FloatTag(), second, first) + hn::ConcatOdd(FloatTag(), second, first);
}

/// Calls `visit(coarse node, upper child, lower child, lane in those)` for each coarse vector.
template <class Visit>
HWY_INLINE void for_each_family(const LevelView& coarse, Range groups, const Visit& visit) {
  constexpr int half = group_nodes / 2;
  for (int group = groups.first; group < groups.end; ++group) {
    const std::array<int, 4> children = coarse.kin[group].children;
    for (int lane = 0; lane < group_nodes; lane += float_lanes) {
      visit((group * group_nodes) + lane, children[lane / half], children[2 + (lane / half)],
            2 * (lane % half));
    }
  }
}

inline void coarsen(const LevelView& fine_view, const LevelView& coarse_view, Range groups) {
  const LevelView fine = fine_view;
  const LevelView coarse = coarse_view;
  for_each_family(coarse, groups, [&](int at, int upper, int lower, int lane) HWY_ATTR {
    const auto both = [&](const float* values, int offset) HWY_ATTR {
      return load(values + (upper * group_nodes) + lane + offset) +
             load(values + (lower * group_nodes) + lane + offset);
    };
    const float* const up = fine.up + (upper * group_nodes) + lane;
    const Floats share = every(coarse_share);
    store(share * hn::ConcatEven(FloatTag(), both(fine.left, float_lanes), both(fine.left, 0)),
          coarse.left + at);
    store(share * pair_sums(load(up), load(up + float_lanes)), coarse.up + at);
    const Floats hold = pair_sums(both(fine.diagonal, 0), both(fine.diagonal, float_lanes));
    store(hold * (share + (every((1 - coarse_share) * firm_hold) / (every(firm_hold) + hold))),
          coarse.diagonal + at);
  });
}

inline void complete(const LevelView& view, Range groups) {
  const LevelView level = view;
  for (int group = groups.first; group < groups.end; ++group) {
    for (int lane = 0; lane < group_nodes; lane += float_lanes) {
      const int at = (group * group_nodes) + lane;
      const Floats diagonal =
          load(level.diagonal + at) + (load(level.left + at) + load(level.left + at + 1)) +
          (load(level.up + at) + load(level.up + (level.kin[group].down * group_nodes) + lane));
      store(diagonal, level.diagonal + at);
      store(hn::IfThenElseZero(hn::Gt(diagonal, every(0)),
                               every(jacobi_share) / (diagonal + every(least_diagonal))),
            level.relax + at);
    }
  }
}

inline void restrict_residual(const LevelView& fine_view, const LevelView& coarse_view,
                              Range groups) {
  const LevelView fine = fine_view;
  const LevelView coarse = coarse_view;
  for_each_family(coarse, groups, [&](int at, int upper, int lower, int lane) HWY_ATTR {
    const auto residual = [&](int group, int offset) HWY_ATTR {
      if (group == 0) return every(0);
      return load(fine.wanted + (group * group_nodes) + lane + offset) -
             product(fine, fine.guess, group, lane + offset);
    };
    const Floats sum = pair_sums(residual(upper, 0) + residual(lower, 0),
                                 residual(upper, float_lanes) + residual(lower, float_lanes));
    store(sum, coarse.wanted + at);
    store(sum * load(coarse.relax + at), coarse.guess + at);
  });
}

inline void prolong(const LevelView& fine, const LevelView& coarse, Range groups) {
  for (int group = groups.first; group < groups.end; ++group) {
    const float* const from = coarse.better + fine.kin[group].parent;
    float* to = fine.guess + (group * group_nodes);
    for (int lane = 0; lane < group_nodes / 2; lane += float_lanes, to += 2 * float_lanes) {
      const Floats change = load(from + lane);
      store(load(to) + hn::InterleaveWholeLower(FloatTag(), change, change), to);
      store(load(to + float_lanes) + hn::InterleaveWholeUpper(FloatTag(), change, change),
            to + float_lanes);
    }
  }
}

inline void smooth(const LevelView& view, Range groups) {
  const LevelView level = view;
  for (int group = groups.first; group < groups.end; ++group) {
    for (int lane = 0; lane < group_nodes; lane += float_lanes) {
      const int at = (group * group_nodes) + lane;
      const Floats residual = load(level.wanted + at) - product(level, level.guess, group, lane);
      store(load(level.guess + at) + (load(level.relax + at) * residual), level.better + at);
    }
  }
}

inline double dot(const float* first, const float* second, Range groups) {
  std::array<float, group_nodes> sums{};
  for (int lane = 0; lane < group_nodes; lane += 2 * float_lanes) {
    Floats low = every(0);
    Floats high = every(0);
    for (int at = (groups.first * group_nodes) + lane; at < groups.end * group_nodes;
         at += group_nodes) {
      low = low + (load(first + at) * load(second + at));
      high = high + (load(first + at + float_lanes) * load(second + at + float_lanes));
    }
    store(low, &sums[lane]);
    store(high, &sums[lane + float_lanes]);
  }
  double total = 0;
  for (const float sum : sums) total += sum;
  return total;
}

inline void turn(const LevelView& view, Search search, float share, Range groups) {
  const LevelView level = view;
  for (int group = groups.first; group < groups.end; ++group) {
    for (int lane = 0; lane < group_nodes; lane += float_lanes) {
      const int at = (group * group_nodes) + lane;
      store(product(level, level.better, group, lane) + (every(share) * load(search.product + at)),
            search.product + at);
      store(load(level.better + at) + (every(share) * load(search.direction + at)),
            search.direction + at);
    }
  }
}

inline double advance(const LevelView& view, Search search, float length, Range groups) {
  const LevelView level = view;
  const auto [answer, direction, pushed] = search;
  Floats worst = every(0);
  for (int at = groups.first * group_nodes; at < groups.end * group_nodes; at += float_lanes) {
    const Floats residual = load(level.wanted + at) - (every(length) * load(pushed + at));
    store(load(answer + at) + (every(length) * load(direction + at)), answer + at);
    store(residual, level.wanted + at);
    store(residual * load(level.relax + at), level.guess + at);
    worst = hn::Max(worst, hn::Abs(residual));
  }
  return hn::ReduceMax(FloatTag(), worst);
}

}  // namespace alluvium::sand::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
