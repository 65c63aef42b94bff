// The part of `GpuSolver` that brings the particles, or what a probe wants of them, to the CPU.

#include "solvers/gpu/gpu_solver.hpp"

namespace alluvium::fluid_gpu {

void GpuSolver::unpack(const Record& position, const Record& velocity, std::uint32_t id,
                       fluid::Particles& particles) const {
  particles.add(Vec3(position), Vec3(velocity), id,
                has_substances() ? substance_in(position.w) : 0);
  particles.warm_start.back() = position.w;
  particles.pressure.back() = velocity.w;
}

void GpuSolver::fetch_matter(std::span<const std::uint32_t> slots) {
  fluid::Particles& particles = contents_.particles;
  const std::size_t parts = particles.matter.size();
  const auto densities = read_array<float>("densities", used_);
  const auto matter = read_array<Record>("matter", parts * used_);
  for (std::size_t i = 0; i < slots.size(); ++i) {
    particles.density[i] = densities[slots[i]];
    for (std::size_t k = 0; k < parts; ++k) particles.matter[k][i] = matter[(parts * slots[i]) + k];
  }
}

void GpuSolver::fetch_particles() {
  finish();
  if (fetched_) return;
  const auto positions = read_array<Record>("positions", used_);
  const auto velocities = read_array<Record>("velocities", used_);
  const auto ids = read_array<std::uint32_t>("ids", used_);
  // In the order of their ids, so that it does not show when they were last sorted.
  std::vector<std::uint64_t> keys;
  for (std::uint32_t i = 0; i < used_; ++i) {
    if (positions[i].w != dead) keys.push_back((std::uint64_t{ids[i]} << 32) | i);
  }
  std::ranges::sort(keys);
  std::vector<std::uint32_t> alive(keys.size());
  std::ranges::transform(keys, alive.begin(),
                         [](std::uint64_t key) { return static_cast<std::uint32_t>(key); });
  fluid::Particles& particles = contents_.particles;
  particles.resize(0);
  for (const std::uint32_t i : alive) unpack(positions[i], velocities[i], ids[i], particles);
  if (particles.has_matter) fetch_matter(alive);
  fetched_ = true;
  surveyed_ = false;
}

fluid::Survey GpuSolver::survey() {
  if (!surveyed_) {
    fetch_particles();
    const double deepest = contents_.deepest;
    on_cpu_->refresh();
    contents_.deepest = deepest;
    surveyed_ = true;
    fetched_ = false;  // The CPU has sorted them its own way.
  }
  return on_cpu_->survey();
}

const fluid::Particles& GpuSolver::particles_in(const fluid::Surround& box) {
  finish();
  picked_.resize(0);
  if (used_ == 0) return picked_;
  // For a large box all are fetched, so that the picker's buffer stays small.
  const Vec3 side = glm::min(2.0F * box.reach, contents_.solids.tank()) / params_.spacing;
  if (side.x * side.y * side.z > 1e5F) return survey().particles;
  Picker& picker = picker_ ? *picker_ : picker_.emplace(device_, resources_);
  for (const Picker::Picked& each : picker.pick(box, contents_.solids.period(), used_))
    unpack(each.position, each.velocity, each.id, picked_);
  return picked_;
}

std::optional<fluid::Extent> GpuSolver::find_extent(const fluid::Surround& box, const Vec3& way) {
  if (contents_.particles.has_matter) return std::nullopt;  // A solver on a grid has no neighbours.
  (void)compression();                                      // It leaves the particles sorted.
  if (!resources_.contains("pool_members")) {
    provide("pool_members", gpu::BufferUse::storage, 2 * capacity_ * sizeof(std::uint32_t));
    provide("pool_query", gpu::BufferUse::uniform, sizeof(PoolQuery));
    provide("pool_reading", gpu::BufferUse::storage, sizeof(PoolReading));
  }
  device_.write_value(buffer("pool_query"), PoolQuery{box.centre, box.reach, way});
  device_.compute([&](gpu::Encoder& encoder) {
    if (!std::exchange(pooled_, true)) {
      for (const char* pass : {"begin_pools", "link_pools", "count_pools"}) run(encoder, pass);
    }
    encoder.clear(buffer("pool_reading"));
    for (const char* pass : {"choose_pool", "measure_pool"}) run(encoder, pass);
  });
  const auto [largest, size, furthest] = read_array<PoolReading>("pool_reading", 1).front();
  if (size.value == 0) return fluid::Extent();
  constexpr std::uint32_t sign = 0x80000000;
  return fluid::Extent{
      static_cast<double>(size.value) / largest.value,
      std::bit_cast<float>(furthest.value >= sign ? furthest.value ^ sign : ~furthest.value)};
}

}  // namespace alluvium::fluid_gpu
