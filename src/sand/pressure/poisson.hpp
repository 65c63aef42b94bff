#pragma once

#include <span>
#include <vector>

#include "sand/field/kernels.hpp"
#include "sand/tick/crew.hpp"

namespace alluvium::sand {

/// Finds the pressures at which as much leaves each node as `wanted` says comes in. Each link
/// passes its weight times the difference of pressure across it.
///
/// The nodes are those of some groups, and some extra ones that have no place on the grid. It is
/// the method of conjugate gradients, with one cycle of multigrid as its preconditioner.
class Poisson {
 public:
  struct Place {
    int strip = 0;
    int row = 0;
  };

  explicit Poisson(const FieldKernels& kernels) : kernels_(kernels) {}

  /// The groups must be in order, row by row. They are numbered from 1. The caller then fills
  /// `left`, `up`, `wanted` and `diagonal` for them; for the extras those start as zeros.
  void lay_out(std::span<const Place> groups, int extras);
  [[nodiscard]] const LevelView& view() const { return levels_.front().view; }
  [[nodiscard]] int extra_node(int extra) const { return first_extra_ + extra; }
  /// One of the two must be an extra.
  void link(int first, int second, float weight);
  /// A body passes a push on from one node to all that it touches. It has three modes: each is a
  /// sum of weights times pressures, and that sum times its weight leaves each node.
  void add_to_body(int node, std::array<float, 3> weights) { terms_.push_back({node, weights}); }
  void end_body();

  void solve(Crew& crew, int most_iterations);
  [[nodiscard]] const float* answer() const { return answer_; }
  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Level {
    std::vector<Place> places;  ///< From group 1 on.
    std::vector<Kin> kin;
    std::vector<float> memory;
    LevelView view{};

    [[nodiscard]] Range groups() const { return {1, static_cast<int>(places.size()) + 1}; }
    /// Returns the first of `more` further arrays.
    float* allocate(int groups, int more);
    void find_neighbours();
    void gather(Level& fine);
  };
  /// As seen from an extra.
  struct Link {
    int extra;
    int other;
    float weight;
  };
  struct Term {
    int node;
    std::array<float, 3> weights;
    /// What the cycle takes the body for: the node's share of how it gives to one pressure at all
    /// of its nodes, and how much more it gives to a pressure at that node alone.
    float shared_give = 0;
    float lone_give = 0;
  };

  void build(Crew& crew);
  void sort_links();
  void relax_extras(bool forward);
  double multiply_extras();
  double cycle(Crew& crew);
  /// Each group is as much work as `weight` of the finest.
  template <class Pass>
  static void share(Crew& crew, Range groups, const Pass& pass, int weight = 1);
  /// Returns the sum of what the pass returns, or the greatest.
  template <class Pass>
  double reduce(Crew& crew, bool adds, const Pass& pass);

  const FieldKernels& kernels_;
  std::vector<Level> levels_;
  int depth_ = 0;
  int first_extra_ = 0;
  int extras_ = 0;
  int end_ = 0;  ///< Of the finest groups, with those that hold the extras.
  float* answer_ = nullptr;
  float* direction_ = nullptr;
  float* product_ = nullptr;
  std::vector<Link> unsorted_;
  std::vector<Link> links_;  ///< By extra.
  std::vector<int> first_link_;
  std::vector<float> set_aside_;  ///< For each link, what the other node really wants.
  std::vector<Term> terms_;
  std::vector<std::size_t> body_ends_;
  std::vector<double> partial_;
};

}  // namespace alluvium::sand
