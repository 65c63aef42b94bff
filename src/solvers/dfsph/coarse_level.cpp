#include "solvers/dfsph/coarse_level.hpp"

#include <map>
#include <numeric>
#include <tuple>

#include "tank/geometry/sparse_lattice.hpp"

namespace alluvium::fluid {
namespace {

/// Of c. A guess that is further out has the wrong shape, which no factor mends.
constexpr float most_factor = 0.5F;
/// Of the diagonal. A cell with one particle leaves most of its corners undecided.
constexpr double firmness = 1e-5;
/// The share of the squared residual that conjugate gradients may leave.
constexpr double coarse_tolerance = 1e-5;
constexpr int most_coarse_iterations = 200;

std::tuple<int, int, int> ordered(const glm::ivec3& site) { return {site.z, site.y, site.x}; }

/// The products of one of two numbers for each axis, with x running fastest.
std::array<float, 8> products(const glm::vec2& x, const glm::vec2& y, const glm::vec2& z) {
  const Record level(x[0] * y[0], x[1] * y[0], x[0] * y[1], x[1] * y[1]);
  const Record near = z[0] * level;
  const Record far = z[1] * level;
  return {near[0], near[1], near[2], near[3], far[0], far[1], far[2], far[3]};
}

glm::vec2 ends(float within) { return {1 - within, within}; }

std::array<float, 8> corner_weights(const Vec3& within) {
  return products(ends(within.x), ends(within.y), ends(within.z));
}

double inner(std::span<const double> a, std::span<const double> b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

}  // namespace

void CoarseLevel::lay_out(std::span<const Record> positions, const Solids& solids, double width) {
  positions_ = positions;
  cells_ = glm::max(glm::ivec3((Point(solids.tank()) / width) + 0.5), 1);
  cells_a_metre_ = Vec3(cells_) / solids.tank();
  is_periodic_ = solids.period().repeats();
}

CoarseLevel::Place CoarseLevel::place_of(int particle) const {
  const Vec3 place = Vec3(positions_[particle]) * cells_a_metre_;
  const glm::ivec3 cell = glm::clamp(glm::ivec3(place), glm::ivec3(0), cells_ - 1);
  return {cell, place - Vec3(cell)};
}

std::vector<CoarseLevel::Element<float>> CoarseLevel::sum_block(const Guess& guess,
                                                                Block block) const {
  std::vector<Element<float>> elements;
  Element<float>* element = nullptr;
  for (int i = block.first; i < block.end; ++i) {
    const float impulse = guess.impulse[i];
    if (impulse == 0) continue;
    const auto [cell, within] = place_of(i);
    if (element == nullptr || element->cell != cell) {
      const auto found = std::ranges::find(elements, cell, &Element<float>::cell);
      element = found != elements.end() ? &*found : &elements.emplace_back(Element<float>{cell});
    }
    // Times the root of the mass, so that the products are energies.
    const float lightness = std::sqrt(1 - guess.start[i].w);
    const Vec3 change = Vec3(guess.velocity[i] - guess.start[i]) / lightness;
    const Vec3 slope = lightness * impulse * cells_a_metre_;
    const std::array along{ends(within.x), ends(within.y), ends(within.z)};
    const auto moved = [&](int axis) {
      return (change[axis] * along[axis]) + glm::vec2(slope[axis], -slope[axis]);
    };
    const Corners<float> x = products(moved(0), along[1], along[2]);
    const Corners<float> y = products(along[0], moved(1), along[2]);
    const Corners<float> z = products(along[0], along[1], moved(2));
    const Corners<float> load = products(impulse * guess.excess[i] * along[0], along[1], along[2]);
    for (int a = 0; a < 8; ++a) {
      element->load[a] += load[a];
      for (int b = 0; b < 8; ++b)
        element->matrix[a][b] += (x[a] * x[b]) + (y[a] * y[b]) + (z[a] * z[b]);
    }
  }
  return elements;
}

void CoarseLevel::assemble(const Guess& guess) {
  std::map<std::tuple<int, int, int>, Element<double>> by_cell;
  for (const auto& parts : map_blocks(pool_, static_cast<int>(guess.impulse.size()),
                                      [&](Block block) { return sum_block(guess, block); })) {
    for (const Element<float>& part : parts) {
      Element<double>& whole = by_cell[ordered(part.cell)];
      whole.cell = part.cell;
      for (int a = 0; a < 8; ++a) {
        whole.load[a] += part.load[a];
        for (int b = 0; b < 8; ++b) whole.matrix[a][b] += part.matrix[a][b];
      }
    }
  }
  elements_.clear();
  std::map<std::tuple<int, int, int>, int> nodes;
  for (auto& [cell, element] : by_cell) {
    for (int a = 0; a < 8; ++a) {
      glm::ivec3 site = element.cell + cell_corner(a);
      if (is_periodic_) site.x %= cells_.x;
      element.nodes[a] = nodes.emplace(ordered(site), static_cast<int>(nodes.size())).first->second;
      element.matrix[a][a] *= 1 + firmness;
    }
    elements_.push_back(element);
  }
  factors_.assign(nodes.size(), 0);
}

const CoarseLevel::Element<double>& CoarseLevel::element_of(const glm::ivec3& cell) const {
  return *std::ranges::lower_bound(elements_, ordered(cell), {},
                                   [](const Element<double>& one) { return ordered(one.cell); });
}

void CoarseLevel::list_pushes(const Guess& guess) {
  pushes_.clear();
  gives_ = {};
  if (guess.coupling == nullptr) return;
  gives_ = guess.coupling->gives();
  const auto count = static_cast<int>(guess.impulse.size());
  std::map<std::pair<int, int>, Screw> sums;
  for (int index = 0; index * block_size < count; ++index) {
    for (const Touch& touch : guess.coupling->touches().in(block_at(index, count))) {
      const float impulse = guess.impulse[touch.particle];
      if (impulse == 0) continue;
      const auto [cell, within] = place_of(touch.particle);
      const Corners<int>& nodes = element_of(cell).nodes;
      const Corners<float> weights = corner_weights(within);
      for (int a = 0; a < 8; ++a)
        sums[{nodes[a], touch.body}] += impulse * weights[a] * touch.push();
    }
  }
  for (const auto& [pair, impulse] : sums) pushes_.push_back({pair.first, pair.second, impulse});
}

void CoarseLevel::multiply(std::span<const double> factors, std::span<double> loads) const {
  std::ranges::fill(loads, 0);
  for (const Element<double>& element : elements_) {
    Corners<double> sums{};
    for (int a = 0; a < 8; ++a) {
      for (int b = 0; b < 8; ++b) sums[b] += element.matrix[a][b] * factors[element.nodes[a]];
    }
    for (int b = 0; b < 8; ++b) loads[element.nodes[b]] += sums[b];
  }
  std::vector<Screw> borne(gives_.size());
  for (const Push& push : pushes_) borne[push.body] += factors[push.node] * push.impulse;
  for (const Push& push : pushes_)
    loads[push.node] += dot(push.impulse, gives_[push.body](borne[push.body]));
}

void CoarseLevel::solve(const Guess& guess) {
  assemble(guess);
  list_pushes(guess);
  const std::size_t count = factors_.size();
  std::vector<double> residual(count);
  std::vector<double> diagonal(count, std::numeric_limits<float>::min());
  for (const Element<double>& element : elements_) {
    for (int a = 0; a < 8; ++a) {
      residual[element.nodes[a]] += element.load[a];
      diagonal[element.nodes[a]] += element.matrix[a][a];
    }
  }

  // Conjugate gradients, scaled by the diagonal.
  std::vector<double> scaled(count);
  std::vector<double> direction(count);
  std::vector<double> response(count);
  double first = 0;
  double last = 0;
  for (int iteration = 0; iteration < most_coarse_iterations; ++iteration) {
    for (std::size_t k = 0; k < count; ++k) scaled[k] = residual[k] / diagonal[k];
    const double left = inner(residual, scaled);
    if (iteration == 0) first = last = left;
    if (!(left > coarse_tolerance * first)) break;
    for (std::size_t k = 0; k < count; ++k) direction[k] = scaled[k] + (left / last * direction[k]);
    last = left;
    multiply(direction, response);
    const double energy = inner(direction, response);
    if (!(energy > 0)) break;
    for (std::size_t k = 0; k < count; ++k) {
      factors_[k] += left / energy * direction[k];
      residual[k] -= left / energy * response[k];
    }
  }
}

void CoarseLevel::find_factors(const Guess& guess, Block block, std::span<float> factors) const {
  glm::ivec3 known(-1);
  Corners<float> corners{};
  for (int i = block.first; i < block.end; ++i) {
    float& factor = factors[i - block.first] = 0;
    if (guess.impulse[i] == 0) continue;
    const auto [cell, within] = place_of(i);
    if (cell != known) {
      known = cell;
      std::ranges::transform(element_of(cell).nodes, corners.begin(),
                             [&](int node) { return static_cast<float>(factors_[node]); });
    }
    const Corners<float> weights = corner_weights(within);
    factor = std::clamp(std::inner_product(weights.begin(), weights.end(), corners.begin(), 0.0F),
                        -most_factor, most_factor);
  }
}

}  // namespace alluvium::fluid
