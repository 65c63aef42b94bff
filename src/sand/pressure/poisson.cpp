// A coarser level joins four nodes into one, whatever walls lie between them. That only slows the
// solve where it is wrong, since the answer is held to the finest level. The extras take no part
// in the coarser levels: they follow their neighbours, before and after.

#include "sand/pressure/poisson.hpp"

#include <algorithm>
#include <numeric>

namespace alluvium::sand {
namespace {

/// Cells a tick that may go missing in any one node. What is left is made up in the next tick.
constexpr double tolerance = 0.12;
/// Among bodies, a crevice or two would hold up the solve long after all else is right. So from
/// here on, each iteration allows more.
constexpr int patient_iterations = 8;
/// Groups that are summed together, or handed to a thread.
constexpr int batch = 64;
/// A pass over this many groups takes about as long as one over the cells of a chunk.
constexpr int groups_a_chunk = 16;

}  // namespace

float* Poisson::Level::allocate(int groups, int more) {
  constexpr int arrays = 7;
  constexpr std::size_t line = 64;
  // With group 0, and one at the end for the last node to look at.
  const std::size_t length = std::size_t{group_nodes} * ((groups + 2) | 1);
  if (const std::size_t needed = ((arrays + more) * length) + group_nodes; memory.size() < needed)
    memory = std::vector<float>(needed + (needed / 16));
  void* start = memory.data();
  std::size_t space = memory.size() * sizeof(float);
  auto* const first = static_cast<float*>(std::align(line, sizeof(float), start, space));
  for (int array = 0; array < arrays + more; ++array) {
    float* const values = first + (array * length);
    std::fill_n(values, group_nodes, 0.0F);
    std::fill(values + (group_nodes * (places.size() + 1)), values + length, 0.0F);
  }
  kin.assign(groups + 1, {});
  view = {kin.data(),           first,
          first + length,       first + (2 * length),
          first + (3 * length), first + (4 * length),
          first + (5 * length), first + (6 * length)};
  return first + (arrays * length);
}

void Poisson::Level::find_neighbours() {
  const auto count = static_cast<int>(places.size());
  for (int group = 0, above = 0; group < count; ++group) {
    const std::pair wanted(places[group].row - 1, places[group].strip);
    while (std::pair(places[above].row, places[above].strip) < wanted) ++above;
    if (std::pair(places[above].row, places[above].strip) != wanted) continue;
    kin[group + 1].up = above + 1;
    kin[above + 1].down = group + 1;
  }
}

void Poisson::Level::gather(Level& fine) {
  places.clear();
  const std::vector<Place>& from = fine.places;
  const auto count = static_cast<int>(from.size());
  for (int upper = 0; upper < count;) {
    const int row = from[upper].row / 2;
    int middle = upper;
    while (middle < count && from[middle].row == 2 * row) ++middle;
    int end = middle;
    while (end < count && from[end].row == (2 * row) + 1) ++end;
    for (int lower = middle; upper < middle || lower < end;) {
      const bool is_upper =
          lower == end || (upper < middle && from[upper].strip < from[lower].strip);
      const int child = is_upper ? upper++ : lower++;
      const int strip = from[child].strip / 2;
      if (places.empty() || places.back().row != row || places.back().strip != strip)
        places.push_back({strip, row});
      fine.kin[child + 1].parent = (static_cast<int>(places.size()) * group_nodes) +
                                   (from[child].strip % 2 * group_nodes / 2);
    }
    upper = end;
  }
  allocate(static_cast<int>(places.size()), 0);
  for (int child = 0; child < count; ++child) {
    kin[fine.kin[child + 1].parent / group_nodes]
        .children[(from[child].row % 2 * 2) + (from[child].strip % 2)] = child + 1;
  }
  find_neighbours();
}

void Poisson::lay_out(std::span<const Place> groups, int extras) {
  depth_ = 1;
  if (!groups.empty()) {
    const auto [left, right] = std::ranges::minmax(groups, {}, &Place::strip);
    const int extent = std::max((right.strip - left.strip + 1) * group_nodes,
                                groups.back().row - groups.front().row + 1);
    while ((extent >> depth_) > 1) ++depth_;
  }
  if (std::ssize(levels_) < depth_) levels_.resize(depth_);

  Level& finest = levels_.front();
  finest.places.assign(groups.begin(), groups.end());
  first_extra_ = finest.groups().end * group_nodes;
  extras_ = extras;
  end_ = finest.groups().end + divide_up(extras, group_nodes);
  answer_ = finest.allocate(end_ - 1, 3);
  direction_ = answer_ + (finest.view.up - finest.view.left);
  product_ = direction_ + (finest.view.up - finest.view.left);
  finest.find_neighbours();
  for (int level = 1; level < depth_; ++level) levels_[level].gather(levels_[level - 1]);
  unsorted_.clear();
  terms_.clear();
  body_ends_.clear();
}

void Poisson::link(int first, int second, float weight) {
  if (first >= first_extra_) unsorted_.push_back({first, second, weight});
  if (second >= first_extra_) unsorted_.push_back({second, first, weight});
}

/// The cycle has to know how far a body gives. Else a bubble on one would seem to take any
/// pressure, and so would the sea under a raft.
void Poisson::end_body() {
  const auto terms = std::span(terms_).subspan(body_ends_.empty() ? 0 : body_ends_.back());
  body_ends_.push_back(terms_.size());
  const auto squared = [](const std::array<float, 3>& weights) {
    return (weights[0] * weights[0]) + (weights[1] * weights[1]) + (weights[2] * weights[2]);
  };
  std::array<float, 3> sums{};
  float on_grid = 0;
  for (const Term& term : terms) {
    if (term.node >= first_extra_) continue;
    ++on_grid;
    for (int mode = 0; mode < 3; ++mode) sums[mode] += term.weights[mode];
  }
  for (Term& term : terms) {
    term.shared_give = term.node < first_extra_ ? squared(sums) / on_grid : 0;
    term.lone_give = std::max(squared(term.weights) - term.shared_give, 0.0F);
  }
}

template <class Pass>
void Poisson::share(Crew& crew, Range groups, const Pass& pass, int weight) {
  const int count = groups.end - groups.first;
  const int size = batch / weight;
  crew.share_items(divide_up(count, size), weight * count / groups_a_chunk,
                   [&](int index, Worker&) {
                     const int first = groups.first + (index * size);
                     pass(Range{first, std::min(first + size, groups.end)});
                   });
}

template <class Pass>
double Poisson::reduce(Crew& crew, bool adds, const Pass& pass) {
  partial_.assign(divide_up(end_ - 1, batch), 0);
  share(crew, {1, end_},
        [&](Range groups) { partial_[(groups.first - 1) / batch] = pass(groups); });
  return adds ? std::accumulate(partial_.begin(), partial_.end(), 0.0) : std::ranges::max(partial_);
}

void Poisson::sort_links() {
  first_link_.assign(extras_ + 2, 0);
  for (const Link& link : unsorted_) ++first_link_[link.extra - first_extra_ + 2];
  std::partial_sum(first_link_.begin(), first_link_.end(), first_link_.begin());
  links_.resize(unsorted_.size());
  for (const Link& link : unsorted_) links_[first_link_[link.extra - first_extra_ + 1]++] = link;
  set_aside_.resize(links_.size());
}

void Poisson::build(Crew& crew) {
  sort_links();
  float* const diagonal = view().diagonal;
  // To the coarser levels, an extra holds its neighbours back only as far as it is held itself.
  for (const Link& link : links_) diagonal[link.extra] += link.weight;
  for (int extra = 0; extra < extras_; ++extra) {
    float on_grid = 0;
    for (int i = first_link_[extra]; i < first_link_[extra + 1]; ++i)
      on_grid += links_[i].other < first_extra_ ? links_[i].weight : 0;
    const float held = std::max(1 - (on_grid / diagonal[first_extra_ + extra]), 0.001F);
    for (int i = first_link_[extra]; i < first_link_[extra + 1]; ++i) {
      if (links_[i].other >= first_extra_) continue;
      diagonal[links_[i].other] += held * links_[i].weight;
      set_aside_[i] = (1 - held) * links_[i].weight;
    }
  }
  for (const Term& term : terms_) diagonal[term.node] += term.shared_give;
  for (int level = 1; level < depth_; ++level) {
    share(
        crew, levels_[level].groups(),
        [&](Range groups) {
          kernels_.coarsen(levels_[level - 1].view, levels_[level].view, groups);
        },
        4);
  }
  for (std::size_t i = 0; i < links_.size(); ++i) {
    if (links_[i].other < first_extra_) diagonal[links_[i].other] += set_aside_[i];
  }
  for (const Term& term : terms_) diagonal[term.node] += term.lone_give;
  for (const Level& level : std::span(levels_).first(depth_))
    share(crew, level.groups(), [&](Range groups) { kernels_.complete(level.view, groups); });
}

/// Each extra takes the pressure at which it balances, and its neighbours then want what it gives.
void Poisson::relax_extras(bool forward) {
  const LevelView& level = view();
  for (int step = 0; step < extras_; ++step) {
    const int extra = forward ? step : extras_ - 1 - step;
    float sum = level.wanted[first_extra_ + extra];
    for (int i = first_link_[extra]; i < first_link_[extra + 1]; ++i)
      sum += links_[i].weight * level.guess[links_[i].other];
    level.guess[first_extra_ + extra] = sum / level.diagonal[first_extra_ + extra];
  }
  for (const Link& link : links_) {
    if (link.other < first_extra_)
      level.wanted[link.other] += link.weight * level.guess[link.extra];
  }
}

/// From a first `guess` to a `better` one. It returns the sum of that times what is wanted.
double Poisson::cycle(Crew& crew) {
  float* const wanted = view().wanted;
  const auto put_back = [&] {
    for (std::size_t i = 0; i < links_.size(); ++i) wanted[links_[i].other] = set_aside_[i];
  };
  for (std::size_t i = 0; i < links_.size(); ++i) set_aside_[i] = wanted[links_[i].other];
  relax_extras(true);
  for (int level = 1; level < depth_; ++level) {
    share(
        crew, levels_[level].groups(),
        [&](Range groups) {
          kernels_.restrict_residual(levels_[level - 1].view, levels_[level].view, groups);
        },
        4);
  }
  put_back();
  for (int level = depth_ - 1; level >= 0; --level) {
    const Level& fine = levels_[level];
    if (level + 1 < depth_) {
      share(crew, fine.groups(),
            [&](Range groups) { kernels_.prolong(fine.view, levels_[level + 1].view, groups); });
    }
    if (level > 0)
      share(crew, fine.groups(), [&](Range groups) { kernels_.smooth(fine.view, groups); });
  }
  relax_extras(false);
  double sum = reduce(crew, true, [&](Range groups) {
    kernels_.smooth(view(), groups);
    return kernels_.dot(wanted, view().better, groups);
  });
  // The sum is to be with what is really wanted.
  for (std::size_t i = 0; i < links_.size(); ++i) {
    const int node = links_[i].other;
    sum -= double{wanted[node] - set_aside_[i]} * view().better[node];
    wanted[node] = set_aside_[i];
  }
  return sum;
}

/// Adds what the vector pass leaves out of the matrix, times `better`, to the product. It returns
/// the sum of that times the direction.
double Poisson::multiply_extras() {
  const float* const better = view().better;
  double sum = 0;
  const auto add = [&](int node, float value) {
    product_[node] += value;
    sum += value * direction_[node];
  };
  for (const Link& link : links_) {
    add(link.extra, -link.weight * better[link.other]);
    if (link.other < first_extra_) add(link.other, -link.weight * better[link.extra]);
  }
  std::size_t first = 0;
  for (const std::size_t end : body_ends_) {
    const auto terms = std::span(terms_).subspan(first, end - first);
    first = end;
    std::array<float, 3> sums{};
    for (const Term& term : terms) {
      for (int mode = 0; mode < 3; ++mode) sums[mode] += term.weights[mode] * better[term.node];
    }
    for (const auto& [node, weights, shared_give, lone_give] : terms) {
      add(node, (weights[0] * sums[0]) + (weights[1] * sums[1]) + (weights[2] * sums[2]) -
                    ((shared_give + lone_give) * better[node]));
    }
  }
  return sum;
}

void Poisson::solve(Crew& crew, int most_iterations) {
  build(crew);
  const LevelView& level = view();
  const Search search{answer_, direction_, product_};
  float length = 0;
  double last_error = 0;
  double allowed = tolerance;
  for (int iteration = 0;; ++iteration) {
    const double worst = reduce(crew, false, [&](Range groups) {
      for (float* values : {answer_, direction_, product_}) {
        if (iteration == 0)
          std::fill(values + (groups.first * group_nodes), values + (groups.end * group_nodes),
                    0.0F);
      }
      return kernels_.advance(level, search, length, groups);
    });
    if (iteration > patient_iterations && !body_ends_.empty()) allowed *= 1.4;
    if ((worst < allowed && iteration > 0) || iteration == most_iterations) return;
    const double error = cycle(crew);
    if (!(error > 1e-12)) return;
    const auto kept = static_cast<float>(iteration == 0 ? 0 : error / last_error);
    last_error = error;
    double stiffness = reduce(crew, true, [&](Range groups) {
      kernels_.turn(level, search, kept, groups);
      return kernels_.dot(direction_, product_, groups);
    });
    stiffness += multiply_extras();
    if (!(stiffness > 1e-6 * error)) return;
    length = static_cast<float>(error / stiffness);
  }
}

std::size_t Poisson::bytes() const {
  std::size_t total = 0;
  for (const Level& level : levels_)
    total += std::span(level.memory).size_bytes() + std::span(level.kin).size_bytes();
  return total;
}

}  // namespace alluvium::sand
