#pragma once

#include <array>
#include <span>
#include <vector>

#include "solvers/dfsph/coupling.hpp"

namespace alluvium::fluid {

/// Finds the long waves that a guess of the impulses lacks, which Jacobi's iteration is the slower
/// to find the deeper the liquid is.
///
/// The guess λ becomes λ (1 + c), where c is trilinear on a coarse grid. Such a change knows the
/// free surface, the walls and the chains of force, since λ does. With φ the function of one node,
/// the impulses λ φ change a particle's velocity by about
///
///     b = φ (v − v₀) − λ ∇φ
///
/// which takes no sum over neighbours. The best c (Galerkin's) then solves Σ b bᵀ c = Σ λ φ e, with
/// e the excess of the density's rate. Where neighbours are missing, b is too large and c too
/// small.
class CoarseLevel {
 public:
  struct Guess {
    std::span<const Record> start;  ///< v₀; and 1 less the mobility.
    std::span<const Record> velocity;
    std::span<const float> impulse;
    std::span<const float> excess;
    const Coupling* coupling;
  };

  explicit CoarseLevel(ThreadPool& pool) : pool_(pool) {}

  /// Divides the tank into cells of about that width. The positions must outlast the solves.
  void lay_out(std::span<const Record> positions, const Solids& solids, double width);
  void solve(const Guess& guess);
  /// The last solve's c, for each particle of a block that has an impulse.
  void find_factors(const Guess& guess, Block block, std::span<float> factors) const;

 private:
  template <class T>
  using Corners = std::array<T, 8>;

  /// A cell, and the way through it along each axis, from 0 to 1.
  struct Place {
    glm::ivec3 cell;
    Vec3 within;
  };

  /// What some particles of one cell add to the equations of its corners.
  template <class Number>
  struct Element {
    glm::ivec3 cell;
    Corners<Corners<Number>> matrix{};
    Corners<Number> load{};
    Corners<int> nodes{};
  };

  /// What a body gets from a c of 1 at a node.
  struct Push {
    int node;
    int body;
    Screw impulse;
  };

  [[nodiscard]] Place place_of(int particle) const;
  [[nodiscard]] std::vector<Element<float>> sum_block(const Guess& guess, Block block) const;
  void assemble(const Guess& guess);
  void list_pushes(const Guess& guess);
  [[nodiscard]] const Element<double>& element_of(const glm::ivec3& cell) const;
  void multiply(std::span<const double> factors, std::span<double> loads) const;

  ThreadPool& pool_;
  std::span<const Record> positions_;
  glm::ivec3 cells_{1};
  Vec3 cells_a_metre_{0};
  bool is_periodic_ = false;
  std::vector<Element<double>> elements_;  ///< In the order of their cells.
  std::vector<Push> pushes_;
  std::span<const Give> gives_;
  std::vector<double> factors_;  ///< By node.
};

}  // namespace alluvium::fluid
