#include "solvers/gpu/gpu_solver.hpp"

#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "gpu/kernels.hpp"
#include "solvers/gpu/packed_solids.hpp"
#include "solvers/gpu/shaders.hpp"

namespace alluvium::fluid_gpu {
namespace {

constexpr std::size_t tallies = 64;

template <class T>
std::span<const std::byte> bytes_in(const std::vector<T>& items) {
  return std::as_bytes(std::span(items));
}

std::uint32_t shape_count(std::size_t count) {
  if (count > max_shapes)
    throw Error(ErrorCode::too_large,
                fmt::format("a GPU takes at most {} obstacles, drains or emitters", max_shapes));
  return static_cast<std::uint32_t>(count);
}

std::string source_for(const fluid::Contents& contents, std::string_view own) {
  const fluid::Solids& solids = contents.solids;
  using gpu::constant;
  const bool has_fields = std::ranges::any_of(
      solids.obstacles(), [](const fluid::Obstacle& solid) { return solid.field != nullptr; });
  return constant("WORKGROUP", workgroup_size) +
         constant("IS_PERIODIC", solids.period().repeats()) +
         constant("PLATE_TRIM", fluid::plate_trim) + constant("IS_MIXED", contents.is_mixed()) +
         constant("TALLIES", tallies) + constant("LINK_LENGTH", fluid::link_length) +
         PoolQuery::wgsl() + PoolReading::wgsl() +
         constant("WALL_INTERVALS", fluid::WallProfile().samples().size() - 1) + Params::wgsl() +
         Status::wgsl() + Mouth::wgsl() + Newcomer::wgsl() + field_shader(has_fields) +
         body_constants(!solids.bodies().empty()) +
         joined(embedded_fluid_shaders(),
                {"substances", "state", "solids", "bodies", "grid", "open_boundaries", "pools"}) +
         std::string(own);
}

}  // namespace

std::optional<ParticleBuffers> copy_for_drawing(fluid::Solver& solver) {
  auto* on_gpu = dynamic_cast<GpuSolver*>(&solver);
  return on_gpu != nullptr ? std::optional(on_gpu->copy_for_drawing()) : std::nullopt;
}

GpuSolver::GpuSolver(Def def, std::string_view shaders, std::vector<std::string> arrays)
    : contents_(def.contents),
      device_(def.device),
      on_cpu_(std::move(def.on_cpu)),
      kernels_(def.device.kernels("solver", source_for(def.contents, shaders))),
      arrays_(std::move(arrays)) {
  using enum gpu::BufferUse;
  if (const auto count = static_cast<std::size_t>(contents_.count); count > most_slots()) {
    const double spacing =
        1.02 * contents_.spacing *
        std::cbrt(static_cast<double>(count) / static_cast<double>(most_slots()));
    throw Error(ErrorCode::too_large,
                fmt::format("the buffers of this GPU ({}) hold {} particles, not {}; a spacing of "
                            "{:g} would fit, or use the CPU",
                            device_.adapter().name, most_slots(), count, spacing));
  }
  resources_["params"] = device_.make_buffer(uniform, sizeof(Params));
  resources_["status"] = device_.make_buffer(storage, sizeof(Status));
  resources_["tally"] = device_.make_buffer(
      storage, (tallies + (body_words * fluid::max_bodies)) * sizeof(std::uint32_t));
  resources_["bodies"] = device_.make_buffer(uniform, fluid::max_bodies * sizeof(Body));
  resources_["newcomers"] = device_.make_buffer(storage, sizeof(Newcomer));
  resources_["wall_profile"] =
      device_.make_buffer(uniform, fluid::WallProfile().samples().size() * sizeof(Record));
  for (const char* name : {"obstacles", "thin_obstacles", "drains"})
    resources_[name] = device_.make_buffer(uniform, max_shapes * sizeof(Solid));
  resources_["mouths"] = device_.make_buffer(uniform, max_shapes * sizeof(Mouth));

  resources_["field_nodes"] = field_texture(device_, contents_.solids.obstacles());

  std::vector<fluid::Obstacle> drains;
  std::ranges::transform(def.scene.drains, std::back_inserter(drains), fluid::Obstacle::of);
  write_solids("drains", drains, params_.drain_count);
  write_solids("obstacles", contents_.solids.obstacles(), params_.obstacle_count);
  params_.fixed_count = shape_count(contents_.solids.fixed().size());
  params_.body_count = contents_.bodies.size();
  params_.spacing = static_cast<float>(contents_.spacing);
  allocate(std::max(contents_.count, 1));
}

std::size_t GpuSolver::most_slots() const {
  return std::min<std::size_t>(
      max_items, device_.largest_buffer() / largest_buffer_for(1, contents_.particles.has_matter));
}

void GpuSolver::write_solids(const std::string& name, std::span<const fluid::Obstacle> solids,
                             std::uint32_t& count) {
  count = shape_count(solids.size());
  device_.write(buffer(name), bytes_in(packed(solids)));
}

void GpuSolver::provide(const std::string& name, gpu::BufferUse use, std::size_t size) {
  resources_[name] = device_.make_buffer(use, size);
  stages_.clear();
}

void GpuSolver::allocate(std::size_t slots) {
  using enum gpu::BufferUse;
  capacity_ = slots;
  picker_.reset();
  resources_.erase("pool_members");
  stages_.clear();
  for (const char* name : {"positions", "velocities", "loose_positions", "loose_velocities"})
    resources_[name] = device_.make_buffer(storage, slots * sizeof(Record));
  for (const std::string& name : arrays_)
    resources_[name] = device_.make_buffer(storage, slots * sizeof(Record));
  for (const char* name : {"ids", "loose_ids", "densities", "keys"})
    resources_[name] = device_.make_buffer(storage, slots * sizeof(float));
  for (const char* name : {"matter", "loose_matter"}) {
    if (contents_.particles.has_matter)
      resources_[name] = device_.make_buffer(storage, largest_buffer_for(slots));
  }

  params_.dead_key =
      static_cast<std::uint32_t>(std::clamp<std::size_t>(6 * slots, 4096, 30'000'000));
  sort_.emplace(device_, buffer("keys"), buffer("loose_ids"), params_.dead_key + 1);
  resources_["order"] = sort_->order();
  resources_["cell_starts"] = sort_->starts();
}

void GpuSolver::upload() {
  const fluid::Particles& particles = contents_.particles;
  std::vector<Record> records(capacity_, Record(0, 0, 0, dead));
  for (int i = 0; i < particles.size(); ++i)
    records[i] = {Vec3(particles.position[i]),
                  has_substances() ? with_substance(particles.warm_start[i], particles.substance[i])
                                   : particles.warm_start[i]};
  device_.write(buffer("positions"), bytes_in(records));
  for (int i = 0; i < particles.size(); ++i)
    records[i] = {Vec3(particles.velocity[i]), particles.pressure[i]};
  device_.write(buffer("velocities"), bytes_in(records));
  device_.write(buffer("ids"), bytes_in(particles.id));
  device_.write(buffer("densities"), bytes_in(std::vector<float>(capacity_, 1)));
  used_ = particles.size();
  pooled_ = false;
  if (!particles.has_matter) return;
  device_.write(buffer("densities"), bytes_in(particles.density));
  records.clear();
  for (int i = 0; i < particles.size(); ++i) {
    for (const std::vector<Record>& part : particles.matter) records.push_back(part[i]);
  }
  device_.write(buffer("matter"), bytes_in(records));
}

void GpuSolver::load() {
  upload();
  refresh();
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
  thin_reach_ = std::max(radius, capillary_wall.reach());
  write_solids("thin_obstacles", contents_.solids.thinner_than(thin_reach_), params_.thin_count);
  write_bodies();
}

void GpuSolver::set_parts(const fluid::Mixture& mixture) {
  std::ranges::transform(
      mixture.parts, params_.parts.begin(), [](const fluid::Mixture::Part& part) {
        return Record(part.mobility, part.extra_viscosity, part.laminar, part.thick);
      });
}

void GpuSolver::write_bodies(std::span<const Vec3> layer_kicks) {
  if (contents_.bodies.empty()) return;
  const fluid::Solids& solids = contents_.solids;
  bodies_ = packed(contents_.bodies, solids, contents_.spacing,
                   params_.dt > 0 ? contents_.spacing / params_.dt : 1);
  for (std::size_t k = 0; k < layer_kicks.size(); ++k) bodies_[k].layer_kick = layer_kicks[k];
  device_.write(buffer("bodies"), bytes_in(bodies_));
  write_solids("obstacles", solids.obstacles(), params_.obstacle_count);
  write_solids("thin_obstacles", solids.thinner_than(thin_reach_), params_.thin_count);
}

BodySums GpuSolver::read_body_sums() {
  const auto words = read_array<std::int32_t>("tally", tallies + (body_words * bodies_.size()));
  return unpacked(bodies_, std::span(words).subspan(tallies));
}

BodySums GpuSolver::submit_for_bodies(const std::function<void(gpu::Encoder&)>& record) {
  const std::uint32_t newcomers = std::exchange(params_.newcomer_count, 0);
  moved_ = false;
  params_.bodies_move = 1;
  write_bodies();
  submit([&](gpu::Encoder& encoder) {
    encoder.clear(buffer("tally"));
    record(encoder);
  });
  finish();
  params_.bodies_move = 0;
  params_.newcomer_count = newcomers;
  return read_body_sums();
}

void GpuSolver::advance_bodies(std::span<const Vec3> layer_kicks) {
  contents_.bodies.advance(contents_.solids);
  write_bodies(layer_kicks);
  moved_ = true;
}

void GpuSolver::end_bodies() {
  if (contents_.bodies.empty()) return;
  finish();
  const BodySums sums = read_body_sums();
  contents_.bodies.end({&sums.recoiled, 1}, sums.wettings, contents_.solids);
  write_bodies();
}

void GpuSolver::lay_out_grid() {
  const Vec3 tank = params_.tank = contents_.solids.tank();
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
  static_assert(sizeof(fluid::Mouth) == sizeof(Mouth) &&
                sizeof(fluid::Newcomer) == sizeof(Newcomer));
  const std::span all(step.boundaries.newcomers);
  const auto newcomers = all.first(std::min(all.size(), most_slots() - contents_.count));
  fastest_jet_ = 0;
  for (const fluid::Mouth& mouth : step.boundaries.mouths)
    fastest_jet_ = std::max<double>(fastest_jet_, glm::length(mouth.velocity));
  if (const std::size_t needed = contents_.count + newcomers.size(); needed > capacity_) {
    fetch_particles();
    allocate(std::min((needed * 3 / 2) + 1024, most_slots()));
    load();
  }
  if (buffer("newcomers").size < newcomers.size_bytes()) {
    resources_["newcomers"] =
        device_.make_buffer(gpu::BufferUse::storage, 2 * newcomers.size_bytes());
    stages_.erase("emit");
  }
  params_.mouth_count = shape_count(step.boundaries.mouths.size());
  device_.write(buffer("mouths"), bytes_in(step.boundaries.mouths));
  device_.write(buffer("newcomers"), std::as_bytes(newcomers));

  if (step.resized != nullptr) contents_.solids = *step.resized;
  params_.resizing = step.resized != nullptr ? 1 : 0;
  step.forces.copy_to(params_);
  params_.dt = static_cast<float>(step.dt);
  params_.newcomer_count = static_cast<std::uint32_t>(newcomers.size());
  params_.first_id = std::exchange(contents_.next_id, contents_.next_id + params_.newcomer_count);
  moved_ = true;
}

void GpuSolver::submit(const std::function<void(gpu::Encoder&)>& record) {
  lay_out_grid();
  params_.count = contents_.count;
  params_.slots = std::max(used_, params_.count + params_.newcomer_count);
  // Each of the tally's 64 words must hold a mean of 1/2 over its part of the particles.
  params_.tally_scale = std::min(0x1p20F, 0x1p39F / static_cast<float>(params_.slots + 1));
  device_.write_value(buffer("params"), params_);
  device_.compute([&](gpu::Encoder& encoder) {
    // Steps that queue up share it, so that a runaway in any of them is seen.
    if (!unread_) encoder.clear(buffer("status"));
    record(encoder);
  });
  // A submission that finds gaps sorts, which closes them.
  used_ = params_.count + std::exchange(params_.newcomer_count, 0);
  unread_ = true;
  fetched_ = surveyed_ = pooled_ = false;
}

void GpuSolver::finish() {
  if (!std::exchange(unread_, false)) return;
  device_.read(buffer("status"), std::as_writable_bytes(std::span(&status_, 1)));
  contents_.count +=
      static_cast<int>(status_.emitted.value) - static_cast<int>(status_.drained.value);
  if (std::exchange(moved_, false))
    contents_.fastest =
        std::max<double>(std::sqrt(std::bit_cast<float>(status_.fastest_squared)), fastest_jet_);
}

void GpuSolver::run(gpu::Encoder& encoder, const std::string& function,
                    std::optional<std::size_t> threads) {
  gpu::Stage& stage = stages_[function];
  if (!stage.bindings.native) stage = kernels_->stage(function, resources_);
  encoder.dispatch(stage, workgroups_for(threads.value_or(params_.slots)));
}

void GpuSolver::run_swapped(gpu::Encoder& encoder, const std::string& function,
                            const std::string& a, const std::string& b) {
  gpu::Stage& stage = stages_[function + ", swapped"];
  if (!stage.bindings.native) {
    gpu::Resources swapped = resources_;
    std::swap(swapped.at(a), swapped.at(b));
    stage = kernels_->stage(function, swapped);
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

void GpuSolver::record_boundaries(gpu::Encoder& encoder) {
  if (!contents_.bodies.empty()) run(encoder, "wet_bodies");
  if (!has_boundaries()) return;
  encoder.section("flows");
  run(encoder, "drain_and_drive");
  if (params_.newcomer_count > 0) run(encoder, "emit", params_.newcomer_count);
}

ParticleBuffers GpuSolver::copy_for_drawing() {
  std::erase_if(copies_, [&](const ParticleBuffers& old) {
    return old.positions.size != buffer("positions").size;
  });
  auto unused = std::ranges::find(
      copies_, 1, [](const ParticleBuffers& old) { return old.positions.native.use_count(); });
  if (unused == copies_.end()) {
    const auto like = [&](const char* name) {
      return device_.make_buffer(gpu::BufferUse::storage, buffer(name).size);
    };
    unused = copies_.insert(unused, {like("positions"), like("velocities"), like("densities")});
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
  return (capacity_ *
          (((4 + arrays_.size() + (contents_.particles.has_matter ? 8 : 0)) * sizeof(Record)) +
           (4 * sizeof(float)))) +
         (sort_ ? sort_->bytes() : 0) +
         (resources_.contains("pool_members") ? buffer("pool_members").size : 0);
}

}  // namespace alluvium::fluid_gpu
