#include "tank/probes/pools.hpp"

#include "tank/geometry/sparse_lattice.hpp"

namespace alluvium::fluid {
namespace {

/// In spacings. With no neighbours to go by, cells of this size that share a face are one pool.
constexpr double link_cell = 2;

}  // namespace

Pools::Pools(const Survey& survey, const Contents& contents, bool of_grains)
    : pool_of_(survey.particles.size(), -1) {
  if (survey.neighbours == nullptr) {
    link_cells(survey.particles, contents, of_grains);
  } else if (!of_grains) {
    link_neighbours(survey.particles, *survey.neighbours, contents.spacing);
  }
  for (const int size : sizes_) largest_ = std::max(largest_, size);
}

Extent Pools::find_extent(const Particles& particles, const Surround& box, const Vec3& way) const {
  std::pair<int, float> best{};
  for (int i = 0; i < particles.size(); ++i) {
    const Vec3 point(particles.position[i]);
    if (pool_of_[i] >= 0 && glm::all(glm::lessThan(glm::abs(point - box.centre), box.reach)))
      best = std::max(best, {sizes_[pool_of_[i]], glm::dot(point, way)});
  }
  return {static_cast<double>(best.first) / largest_, best.second};
}

void Pools::link_neighbours(const Particles& particles, const Neighbours& neighbours,
                            double spacing) {
  const auto limit = static_cast<float>(link_length * spacing);
  std::vector<int> open;
  for (int seed = 0; seed < std::ssize(pool_of_); ++seed) {
    if (pool_of_[seed] >= 0) continue;
    const auto pool = pool_of_[seed] = static_cast<int>(sizes_.size());
    open.assign(1, seed);
    for (std::size_t next = 0; next < open.size(); ++next) {
      const int i = open[next];
      neighbours.for_each(i, [&](std::uint32_t j) {
        if (pool_of_[j] >= 0) return;
        if (neighbours.distance(particles.position[i], particles.position[j]) >= limit) return;
        pool_of_[j] = pool;
        open.push_back(static_cast<int>(j));
      });
    }
    sizes_.push_back(static_cast<int>(open.size()));
  }
}

void Pools::link_cells(const Particles& particles, const Contents& contents, bool of_grains) {
  struct Cell {
    Site site;
    int count = 0;
    int pool = -1;
  };
  std::vector<Cell> cells;
  SparseLattice numbers;  // Of the cells, from 1.
  SparseLattice::Brick* brick = nullptr;
  const auto per_cell = static_cast<float>(1 / (link_cell * contents.spacing));
  for (int i = 0; i < particles.size(); ++i) {
    if (contents.is_grain(particles.substance[i]) != of_grains) continue;
    const Site site = Vec3(particles.position[i]) * per_cell;
    if (brick == nullptr || brick->first != (site & ~(SparseLattice::side - 1)))
      brick = &numbers.brick_at(site);
    float& number = brick->values[SparseLattice::Brick::index(site)];
    if (number == 0) {
      cells.push_back({site});
      number = static_cast<float>(cells.size());
    }
    pool_of_[i] = static_cast<int>(number) - 1;
    ++cells[pool_of_[i]].count;
  }
  std::vector<Cell*> open;
  for (Cell& seed : cells) {
    if (seed.pool >= 0) continue;
    seed.pool = static_cast<int>(sizes_.size());
    int& size = sizes_.emplace_back();
    for (open.assign(1, &seed); !open.empty();) {
      const Cell& cell = *open.back();
      open.pop_back();
      size += cell.count;
      for (int side = 0; side < 6; ++side) {
        Site site = cell.site;
        site[side / 2] += (2 * (side % 2)) - 1;
        const SparseLattice::Brick* there = numbers.find(site);
        const auto number = static_cast<int>(
            there != nullptr ? there->values[SparseLattice::Brick::index(site)] : 0);
        if (number == 0 || cells[number - 1].pool >= 0) continue;
        open.emplace_back(&cells[number - 1])->pool = seed.pool;
      }
    }
  }
  for (int& pool : pool_of_) pool = pool < 0 ? pool : cells[pool].pool;
}

}  // namespace alluvium::fluid
