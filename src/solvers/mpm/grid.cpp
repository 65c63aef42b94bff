#include "solvers/mpm/grid.hpp"

#include <tuple>
#include <utility>

namespace alluvium::fluid::mpm {
namespace {

/// Particles of one substance whose nearest nodes are in the middle of one tile.
struct Run {
  std::uint64_t key;
  int first;
  int count;
};

constexpr int key_bits = 16;

std::uint64_t key_of(const Site& node, std::uint8_t substance) {
  const glm::u64vec3 tile = (node - 2) / brick_side;
  return (((((tile.z << key_bits) | tile.y) << key_bits) | tile.x) << 8) | substance;
}

Site corner_of(std::uint64_t key) {
  const glm::u64vec3 tile(key >> 8, key >> (8 + key_bits), key >> (8 + (2 * key_bits)));
  return brick_side * Site(tile & ((std::uint64_t{1} << key_bits) - 1));
}

}  // namespace

void Bin::measure(const Particles& particles) {
  Record least(std::numeric_limits<float>::max());
  Record most(0);
  for (int i = first; i < end; ++i) {
    least = glm::min(least, particles.position[i]);
    most = glm::max(most, particles.position[i]);
  }
  low = least;
  high = most;
}

bool Grid::is_in_place(const Bin& bin) const {
  return glm::all(glm::greaterThan(lattice_.node_at(bin.low), bin.corner)) &&
         glm::all(glm::lessThan(lattice_.node_at(bin.high), bin.corner + (tile_side - 1)));
}

void Grid::arrange(const Lattice& lattice) {
  if (std::exchange(lattice_, lattice) != lattice) {
    for (Brick* brick : ordered_) brick->knows_surfaces = false;
  }
  const bool are_many_loose = bins_.size() > sorted_bins_ + (sorted_bins_ / 8) + 16;
  if (are_many_loose ||
      !std::ranges::all_of(bins_, [&](const Bin& bin) { return is_in_place(bin); }))
    bins_.clear();
  const int first = bins_.empty() ? 0 : bins_.back().end;
  if (first == particles_.size() && first > 0) return;
  sort_from(first);
  if (first == 0) sorted_bins_ = bins_.size();
  lay_bricks();
}

template <class T>
void Grid::reorder(std::vector<T>& values, std::vector<T>& spare, int first) {
  spare.resize(values.size());
  for_each_block(pool_, particles_.size() - first, [&](Block block, int) {
    for (int i = block.first; i < block.end; ++i) spare[first + i] = values[order_[i]];
  });
  if (first == 0) {
    values.swap(spare);
  } else {
    std::copy(spare.begin() + first, spare.end(), values.begin() + first);
  }
}

void Grid::sort_from(int first) {
  const int count = particles_.size() - first;
  // Most particles are where they were, so there are far fewer runs to sort than particles.
  std::vector<Run> runs;
  for (const std::vector<Run>& some : map_blocks(pool_, count, [&](Block block) {
         std::vector<Run> found;
         for (int i = first + block.first; i < first + block.end; ++i) {
           const std::uint64_t key =
               key_of(lattice_.node_at(particles_.position[i]), particles_.substance[i]);
           if (found.empty() || found.back().key != key) found.push_back({key, i, 0});
           ++found.back().count;
         }
         return found;
       }))
    runs.insert(runs.end(), some.begin(), some.end());
  std::ranges::sort(runs, {}, [](const Run& run) { return std::pair(run.key, run.first); });

  order_.resize(count);
  const std::size_t old_bins = bins_.size();
  int place = 0;
  for (std::size_t k = 0; k < runs.size(); ++k) {
    const Run& run = runs[k];
    if (k == 0 || run.key != runs[k - 1].key)
      bins_.push_back({first + place, 0, static_cast<std::uint8_t>(run.key), corner_of(run.key)});
    std::iota(order_.begin() + place, order_.begin() + place + run.count, run.first);
    place += run.count;
    bins_.back().end = first + place;
  }

  for (auto* records : {&particles_.position, &particles_.velocity})
    reorder(*records, spare_records_, first);
  for (std::vector<Record>& records : particles_.matter) reorder(records, spare_records_, first);
  for (auto* floats : {&particles_.pressure, &particles_.warm_start, &particles_.density})
    reorder(*floats, spare_floats_, first);
  reorder(particles_.id, spare_ids_, first);
  pool_.parallel_for(static_cast<int>(bins_.size() - old_bins), [&](int index, int) {
    Bin& bin = bins_[old_bins + index];
    std::fill(particles_.substance.begin() + bin.first, particles_.substance.begin() + bin.end,
              bin.substance);
    bin.measure(particles_);
  });
}

void Grid::lay_bricks() {
  const std::size_t known = bricks_.size();
  std::vector<Brick*> used;
  for (Bin& bin : bins_) {
    for (int k = 0; k < 8; ++k) {
      if (bin.bricks[k] == nullptr) {
        const Site first = bin.corner + (brick_side * cell_corner(k));
        std::unique_ptr<Brick>& brick = bricks_[first];
        if (!brick) brick = std::make_unique<Brick>();
        brick->first = first;
        bin.bricks[k] = brick.get();
      }
      // Between steps this is free to serve as a mark.
      if (std::exchange(bin.bricks[k]->channels, ~0U) != ~0U) used.push_back(bin.bricks[k]);
    }
  }
  // Some that are out of use are kept, since spray comes back.
  const bool are_many_idle = bricks_.size() > used.size() + (used.size() / 4) + 8;
  if (are_many_idle)
    std::erase_if(bricks_, [](const auto& entry) { return entry.second->channels != ~0U; });
  for (const auto& [first, brick] : bricks_) brick->channels = 0;
  if (!are_many_idle && bricks_.size() == known) return;

  ordered_.clear();
  for (const auto& [first, brick] : bricks_) {
    ordered_.push_back(brick.get());
    for (int side = 0; side < 6; ++side) {
      Site beside = first;
      beside[side / 2] += side % 2 == 0 ? -brick_side : brick_side;
      const auto found = bricks_.find(beside);
      brick->next[side] = found != bricks_.end() ? found->second.get() : nullptr;
    }
  }
  std::ranges::sort(ordered_, {}, [](const Brick* brick) {
    return std::tuple(brick->first.z, brick->first.y, brick->first.x);
  });
}

void Grid::close_gaps() {
  // Each bin fills its holes from its end, and then as many go from its end to before its start
  // as the bins before it have lost.
  int lost = 0;
  for (Bin& bin : bins_) {
    for (; !bin.leaving.empty(); bin.leaving.pop_back())
      particles_.copy(bin.leaving.back(), particles_, --bin.end);
    const int count = bin.end - bin.first;
    lost = bin.first - (&bin == bins_.data() ? 0 : (&bin - 1)->end);
    for (int k = 0; k < std::min(lost, count); ++k)
      particles_.copy(bin.first - lost + k, particles_, bin.end - 1 - k);
    bin.first -= lost;
    bin.end -= lost;
  }
  const int count = bins_.empty() ? 0 : bins_.back().end;
  if (count == particles_.size()) return;
  particles_.resize(count);
  std::erase_if(bins_, [](const Bin& bin) { return bin.first == bin.end; });
}

std::size_t Grid::bytes() const {
  std::size_t total = bytes_of(bins_, ordered_, order_, spare_records_, spare_floats_, spare_ids_);
  for (const Brick* brick : ordered_) {
    total += sizeof(Brick) + (brick->twin ? sizeof(Layer) : 0) +
             (brick->waters ? sizeof(Waters) : 0) +
             (brick->surfaces ? sizeof(PerNode<Surface>) : 0);
  }
  return total;
}

}  // namespace alluvium::fluid::mpm
