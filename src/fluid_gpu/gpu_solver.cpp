#include "fluid_gpu/gpu_solver.hpp"

#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "fluid_gpu/packed_solids.hpp"
#include "fluid_gpu/shaders.hpp"

namespace alluvium::fluid_gpu {
namespace {

constexpr float dead = -1;

template <class T>
std::span<const std::byte> bytes_in(const std::vector<T>& items) {
  return std::as_bytes(std::span(items));
}

template <class T>
std::vector<T> read_array(gpu::Device& device, const gpu::Buffer& buffer, std::size_t count) {
  std::vector<T> items(count);
  device.read(buffer, std::as_writable_bytes(std::span(items)));
  return items;
}

std::uint32_t shape_count(std::size_t count) {
  if (count > max_shapes)
    throw Error(ErrorCode::too_large,
                concat("a GPU takes at most ", max_shapes, " obstacles, drains or emitters"));
  return static_cast<std::uint32_t>(count);
}

/// A scene without fields gets shaders from which the compiler drops all that concerns them.
std::string source_for(const fluid::Solids& solids, std::string_view own) {
  const bool has_fields = std::ranges::any_of(
      solids.obstacles(), [](const fluid::Obstacle& solid) { return solid.field != nullptr; });
  return concat("const HAS_FIELDS = ", has_fields ? "true" : "false", ";\n",
                joined(embedded_fluid_shaders(), {"state", "field", "solids", "grid", "plumbing"}),
                own);
}

}  // namespace

fluid::Accelerator on_device(gpu::Device& device) {
  return [&device](const fluid::Scene& scene, fluid::Body& body,
                   std::unique_ptr<fluid::Solver> on_cpu) {
    return (scene.solver == fluid::SolverKind::dfsph ? make_dfsph : make_relaxed)(
        {device, scene, body, std::move(on_cpu)});
  };
}

std::optional<ParticleBuffers> snapshot_of(fluid::Solver& solver) {
  auto* on_gpu = dynamic_cast<GpuSolver*>(&solver);
  return on_gpu != nullptr ? std::optional(on_gpu->snapshot()) : std::nullopt;
}

GpuSolver::GpuSolver(Def def, std::string_view shaders, std::vector<std::string> arrays)
    : body_(def.body),
      device_(def.device),
      on_cpu_(std::move(def.on_cpu)),
      source_(source_for(def.body.solids, shaders)),
      arrays_(std::move(arrays)) {
  using enum gpu::BufferUse;
  if (const auto count = static_cast<std::size_t>(body_.count); count > most_slots()) {
    const double spacing =
        1.02 * body_.spacing *
        std::cbrt(static_cast<double>(count) / static_cast<double>(most_slots()));
    throw Error(ErrorCode::too_large,
                concat("the buffers of this GPU (", device_.adapter().name, ") hold ", most_slots(),
                       " particles, not ", count, "; a spacing of ", spacing,
                       " would fit, or use the CPU"));
  }
  resources_["params"] = device_.make_buffer(uniform, sizeof(Params));
  resources_["status"] = device_.make_buffer(storage, sizeof(Status));
  resources_["tally"] = device_.make_buffer(storage, 64 * sizeof(std::uint32_t));
  resources_["newcomers"] = device_.make_buffer(storage, sizeof(Pair));
  resources_["wall_profile"] =
      device_.make_buffer(uniform, fluid::WallProfile().samples().size() * sizeof(Record));
  for (const char* name : {"obstacles", "thin_obstacles", "drains", "mouths"})
    resources_[name] = device_.make_buffer(uniform, max_shapes * sizeof(Pair));

  resources_["field_nodes"] = field_texture(device_, body_.solids.obstacles());

  std::vector<fluid::Obstacle> drains;
  std::ranges::transform(def.scene.drains, std::back_inserter(drains), fluid::Obstacle::of);
  write_solids("drains", drains, params_.drain_count);
  write_solids("obstacles", body_.solids.obstacles(), params_.obstacle_count);
  params_.spacing = static_cast<float>(body_.spacing);
  allocate(std::max(body_.count, 1));
}

std::size_t GpuSolver::most_slots() const {
  return std::min<std::size_t>(max_items, device_.largest_buffer() / largest_buffer_for(1));
}

void GpuSolver::write_solids(const std::string& name, std::span<const fluid::Obstacle> solids,
                             std::uint32_t& count) {
  count = shape_count(solids.size());
  static_assert(sizeof(PackedSolid) == sizeof(Pair));
  device_.write(buffer(name), bytes_in(packed(solids)));
}

void GpuSolver::allocate(std::size_t slots) {
  using enum gpu::BufferUse;
  capacity_ = slots;
  stages_.clear();
  for (const char* name : {"positions", "velocities", "loose_positions", "loose_velocities"})
    resources_[name] = device_.make_buffer(storage, slots * sizeof(Record));
  for (const std::string& name : arrays_)
    resources_[name] = device_.make_buffer(storage, slots * sizeof(Record));
  for (const char* name : {"ids", "loose_ids", "densities", "keys"})
    resources_[name] = device_.make_buffer(storage, slots * sizeof(float));

  params_.dead_key =
      static_cast<std::uint32_t>(std::clamp<std::size_t>(6 * slots, 4096, 30'000'000));
  sort_.emplace(device_, buffer("keys"), buffer("loose_ids"), params_.dead_key + 1);
  resources_["order"] = sort_->order();
  resources_["cell_starts"] = sort_->starts();
}

void GpuSolver::upload() {
  const fluid::Particles& particles = body_.particles;
  std::vector<Record> records(capacity_, Record(0, 0, 0, dead));
  for (int i = 0; i < particles.size(); ++i)
    records[i] = {Vec3(particles.position[i]), particles.load[i]};
  device_.write(buffer("positions"), bytes_in(records));
  for (int i = 0; i < particles.size(); ++i)
    records[i] = {Vec3(particles.velocity[i]), particles.pressure[i]};
  device_.write(buffer("velocities"), bytes_in(records));
  device_.write(buffer("ids"), bytes_in(particles.id));
  device_.write(buffer("densities"), bytes_in(std::vector<float>(capacity_, 1)));
  used_ = particles.size();
}

void GpuSolver::load() {
  upload();
  refresh();
}

void GpuSolver::fetch_particles() {
  finish();
  if (fetched_) return;
  const auto positions = read_array<Record>(device_, buffer("positions"), used_);
  const auto velocities = read_array<Record>(device_, buffer("velocities"), used_);
  const auto ids = read_array<std::uint32_t>(device_, buffer("ids"), used_);
  // In the order of their ids, so that it does not show when they were last sorted.
  std::vector<std::uint32_t> alive;
  for (std::uint32_t i = 0; i < used_; ++i) {
    if (positions[i].w >= 0) alive.push_back(i);
  }
  std::ranges::sort(alive, {}, [&](std::uint32_t i) { return ids[i]; });
  fluid::Particles& particles = body_.particles;
  particles.resize(0);
  for (const std::uint32_t i : alive) {
    particles.add(Vec3(positions[i]), Vec3(velocities[i]), ids[i]);
    particles.load.back() = positions[i].w;
    particles.pressure.back() = velocities[i].w;
  }
  fetched_ = true;
  surveyed_ = false;
}

fluid::Survey GpuSolver::survey() {
  if (!surveyed_) {
    fetch_particles();
    const double deepest = body_.deepest;
    on_cpu_->refresh();
    body_.deepest = deepest;
    surveyed_ = true;
    fetched_ = false;  // The CPU has sorted them its own way.
  }
  return on_cpu_->survey();
}

void GpuSolver::set_reach(float radius, const fluid::WallProfile& wall,
                          const fluid::WallProfile& capillary_wall) {
  params_.radius = radius;
  params_.wall_reach = wall.reach();
  params_.contact = wall.contact();
  params_.capillary_radius = capillary_wall.reach();
  std::vector<Record> samples;
  std::ranges::transform(wall.samples(), capillary_wall.samples(), std::back_inserter(samples),
                         [](const auto& own, const auto& wide) {
                           return Record(own.share, own.slope, wide.share, wide.slope);
                         });
  device_.write(buffer("wall_profile"), bytes_in(samples));
  write_solids("thin_obstacles",
               body_.solids.thinner_than(std::max(radius, capillary_wall.reach())),
               params_.thin_count);
}

void GpuSolver::lay_out_grid() {
  const Vec3 tank = params_.tank = body_.solids.tank();
  const float width = 1.001F * params_.radius;
  // No two of the five rows that surface tension walks may share a number.
  glm::uvec3 cells = glm::max(glm::uvec3(tank / width) + 2U, 5U);
  const auto rows = [&] { return std::uint64_t{cells.y} * cells.z; };
  while (rows() * std::min(cells.x, 256U) > params_.dead_key && std::max(cells.y, cells.z) >= 10)
    (cells.y > cells.z ? cells.y : cells.z) /= 2;
  // Finer along x, where there are cells to spare: a range then overshoots less.
  cells.x = static_cast<std::uint32_t>(
      std::min<std::uint64_t>(4ULL * cells.x, params_.dead_key / rows()));
  params_.cells = cells;
  params_.cell_scale = {static_cast<float>(cells.x) / tank.x, 1 / width, 1 / width};
}

void GpuSolver::prepare(const fluid::Step& step) {
  static_assert(sizeof(fluid::Mouth) == sizeof(Pair) && sizeof(fluid::Newcomer) == sizeof(Pair));
  const std::span all(step.flows.newcomers);
  const auto newcomers = all.first(std::min(all.size(), most_slots() - body_.count));
  fastest_jet_ = 0;
  for (const fluid::Mouth& mouth : step.flows.mouths)
    fastest_jet_ = std::max<double>(fastest_jet_, glm::length(mouth.velocity));
  if (const std::size_t needed = body_.count + newcomers.size(); needed > capacity_) {
    fetch_particles();
    allocate(std::min((needed * 3 / 2) + 1024, most_slots()));
    load();
  }
  if (buffer("newcomers").size < newcomers.size_bytes()) {
    resources_["newcomers"] =
        device_.make_buffer(gpu::BufferUse::storage, 2 * newcomers.size_bytes());
    stages_.erase("emit");
  }
  params_.mouth_count = shape_count(step.flows.mouths.size());
  device_.write(buffer("mouths"), bytes_in(step.flows.mouths));
  device_.write(buffer("newcomers"), std::as_bytes(newcomers));

  if (step.resized != nullptr) body_.solids = *step.resized;
  params_.resizing = step.resized != nullptr ? 1 : 0;
  params_.forces = step.forces.packed();
  params_.dt = static_cast<float>(step.dt);
  params_.newcomer_count = static_cast<std::uint32_t>(newcomers.size());
  params_.first_id = std::exchange(body_.next_id, body_.next_id + params_.newcomer_count);
  moved_ = true;
}

void GpuSolver::submit(const std::function<void(gpu::Encoder&)>& record) {
  lay_out_grid();
  params_.count = body_.count;
  params_.slots = std::max(used_, params_.count + params_.newcomer_count);
  // Each of the tally's 64 words must hold a mean of 1/2 over its part of the particles.
  params_.tally_scale = std::min(0x1p20F, 0x1p39F / static_cast<float>(params_.slots + 1));
  device_.write_value(buffer("params"), params_);
  device_.compute([&](gpu::Encoder& encoder) {
    // Steps that queue up share it, so that a runaway in any of them is seen.
    if (!unread_) encoder.clear(buffer("status"));
    record(encoder);
  });
  // Every submission sorts, which closes the gaps.
  used_ = params_.count + std::exchange(params_.newcomer_count, 0);
  unread_ = true;
  fetched_ = surveyed_ = false;
}

void GpuSolver::finish() {
  if (!std::exchange(unread_, false)) return;
  device_.read(buffer("status"), std::as_writable_bytes(std::span(&status_, 1)));
  body_.count += static_cast<int>(status_.emitted) - static_cast<int>(status_.drained);
  if (std::exchange(moved_, false))
    body_.fastest = std::max<double>(std::sqrt(status_.fastest_squared), fastest_jet_);
}

void GpuSolver::run(gpu::Encoder& encoder, const std::string& function,
                    std::optional<std::size_t> threads) {
  gpu::Stage& stage = stages_[function];
  if (!stage.bindings.native)
    stage = device_.stage(device_.make_kernel(source_, function), resources_);
  encoder.dispatch(stage, workgroups_for(threads.value_or(params_.slots)));
}

void GpuSolver::run_swapped(gpu::Encoder& encoder, const std::string& function,
                            const std::string& a, const std::string& b) {
  gpu::Stage& stage = stages_[function + ", swapped"];
  if (!stage.bindings.native) {
    gpu::Resources swapped = resources_;
    std::swap(swapped.at(a), swapped.at(b));
    stage = device_.stage(device_.make_kernel(source_, function), swapped);
  }
  encoder.dispatch(stage, workgroups_for(params_.slots));
}

void GpuSolver::record_sort(gpu::Encoder& encoder, const std::string& file,
                            const std::string& gather) {
  encoder.section("cell keys");
  run(encoder, file);
  encoder.section("sort");
  sort_->record(encoder, params_.slots);  // NOLINT(bugprone-unchecked-optional-access)
  encoder.section("gather");
  run(encoder, gather);
}

void GpuSolver::record_flows(gpu::Encoder& encoder) {
  if (!has_flows()) return;
  encoder.section("flows");
  run(encoder, "drain_and_drive");
  if (params_.newcomer_count > 0) run(encoder, "emit", params_.newcomer_count);
}

ParticleBuffers GpuSolver::snapshot() {
  std::erase_if(snapshots_, [&](const ParticleBuffers& old) {
    return old.positions.size != buffer("positions").size;
  });
  auto unused = std::ranges::find(
      snapshots_, 1, [](const ParticleBuffers& old) { return old.positions.native.use_count(); });
  if (unused == snapshots_.end()) {
    const auto like = [&](const char* name) {
      return device_.make_buffer(gpu::BufferUse::storage, buffer(name).size);
    };
    unused = snapshots_.insert(unused, {like("positions"), like("velocities"), like("densities")});
  }
  unused->slots = used_;
  device_.compute([&](gpu::Encoder& encoder) {
    encoder.copy(buffer("positions"), unused->positions);
    encoder.copy(buffer("velocities"), unused->velocities);
    encoder.copy(buffer("densities"), unused->densities);
  });
  return *unused;
}

std::size_t GpuSolver::bytes() const {
  return (capacity_ * (((4 + arrays_.size()) * sizeof(Record)) + (4 * sizeof(float)))) +
         (sort_ ? sort_->bytes() : 0);
}

}  // namespace alluvium::fluid_gpu
