#include "solvers/mpm/gpu/mpm.hpp"

#include <unordered_set>

#include "solvers/gpu/shaders.hpp"
#include "solvers/mpm/gpu/packed_tuning.hpp"

namespace alluvium::fluid_gpu {
namespace {

namespace mpm = fluid::mpm;

/// The records of a node, and its sums, as in mpm_grid.wgsl.
constexpr std::size_t node_fields = 8;
constexpr std::size_t node_channels = 3;

/// The nodes have twins only where there are solids.
std::size_t layers_for(const fluid::Contents& contents) {
  return contents.solids.obstacles().empty() ? 1 : 2;
}

/// Steps queue up without waiting, unless particles come and go or bodies move. Now and then the
/// particles are sorted, which only makes it faster, and the peaks are read.
class Mpm final : public GpuSolver {
 public:
  explicit Mpm(Def def)
      : GpuSolver({def.device, def.scene, def.contents, std::move(def.on_cpu)},
                  tuning_prelude() + gpu::constant("LAYERS", layers_for(def.contents)) +
                      gpu::constant("FIELDS", node_fields) +
                      joined(embedded_fluid_shaders(), {"mpm_grid", "mpm_surfaces", "mpm_scatter",
                                                        "mpm_nodes", "mpm_gather"}),
                  {}),
        layers_(layers_for(contents_)) {
    provide("tuning", gpu::BufferUse::uniform, sizeof(Tuning));
    provide("peaks", gpu::BufferUse::storage, sizeof(Peaks));
  }

  void load() override {
    GpuSolver::load();
    const mpm::Lattice lattice(contents_.solids.tank(), contents_.spacing);
    std::unordered_set<fluid::Site, fluid::SiteHash> bricks;
    for (const Record& position : contents_.particles.position) {
      for (const int way : {-1, 1})
        bricks.insert((lattice.node_at(position) + way) / mpm::brick_side);
    }
    make_room(2 * bricks.size());
    is_sorted_ = false;
  }

  void refresh() override {}

  int ease(double dt) override {
    fetch_particles();
    on_cpu().load();
    const int done = on_cpu().ease(dt);
    load();
    return done;
  }

  fluid::StepReport step(const fluid::Step& step) override {
    const mpm::Tuning tuning(contents_, step.forces, step.dt);
    const Vec3 tank = contents_.solids.tank();
    prepare(step);
    moved_ = false;
    // A newcomer may be the first in a brick.
    wanted_bricks_ += params_.newcomer_count / 4;
    make_room(wanted_bricks_);
    // Beyond this, the shaders take a field for its box.
    params_.radius = 2 * mpm::solid_reach * static_cast<float>(fluid::largest(tuning.lattice.cell));
    write_tuning(tuning, (contents_.solids.tank() - tank) / tuning.dt, step.forces.work());

    fluid::Bodies& bodies = contents_.bodies;
    const auto to_nodes = [&](gpu::Encoder& encoder) { record_nodes(encoder); };
    if (!bodies.empty()) {
      const BodySums sums = submit_for_bodies(to_nodes);
      bodies.bear(sums.pressed, sums.wettings, contents_.solids);
      advance_bodies();
      moved_ = false;
    }
    const bool is_open = has_boundaries() || step.forces.work() != fluid::Pointer::Work::force;
    submit([&](gpu::Encoder& encoder) {
      if (bodies.empty()) to_nodes(encoder);
      encoder.section("to particles");
      run(encoder, "gather_nodes");
      if (!is_open) return;
      encoder.section("flows");
      run(encoder, "open_and_work");
      if (params_.newcomer_count == 0) return;
      run(encoder, "emit", params_.newcomer_count);
      run(encoder, "clear_newcomers", params_.newcomer_count);
    });
    bodies.rest(contents_.solids);
    if (is_open) finish();
    if (++steps_ % steps_a_look == 0) look();
    return {};
  }

  [[nodiscard]] bool queues_steps() const override { return true; }

  double compression() override {
    if (steps_ == 0) return 0;
    finish();
    submit([&](gpu::Encoder& encoder) {
      if (has_gaps()) record_tidying(encoder);
      for (const char* measure : {"water", "excess"}) {
        run(encoder, std::string("tally_") + measure, most_bricks_ * mpm::brick_size);
        run(encoder, std::string("keep_") + measure, 1);
      }
    });
    finish();
    return status().error.x / std::max(status().error.y, 1e-9F);
  }

  [[nodiscard]] std::size_t bytes() const override {
    return GpuSolver::bytes() + (most_bricks_ * layers_ * mpm::brick_size *
                                 (node_fields + node_channels) * sizeof(Record));
  }

 private:
  static constexpr unsigned steps_a_look = 16;

  /// With as many again to spare, since they are counted only now and then.
  void make_room(std::size_t bricks) {
    const std::size_t brick_bytes = layers_ * mpm::brick_size * sizeof(Record);
    const std::size_t limit =
        std::min<std::size_t>(device().largest_buffer() / (node_fields * brick_bytes),
                              max_items / (layers_ * mpm::brick_size));
    if (most_bricks_ >= std::min(bricks + 256, limit)) return;
    most_bricks_ = std::min(bricks + (bricks / 4) + 256, limit);
    provide("nodes", gpu::BufferUse::storage, most_bricks_ * node_fields * brick_bytes);
    provide("sums", gpu::BufferUse::storage, most_bricks_ * node_channels * brick_bytes);
    provide("table", gpu::BufferUse::storage,
            (1 + most_bricks_ + (2 * table_size())) * sizeof(std::uint32_t));
  }

  [[nodiscard]] std::size_t table_size() const { return (4 * most_bricks_) + 1; }

  void write_tuning(const mpm::Tuning& tuning, const Vec3& wall_velocity,
                    fluid::Pointer::Work work) {
    if (fluid::volume_of(fluid::Point((tuning.lattice.last / mpm::brick_side) + 1)) >= 0x1p32 - 1)
      throw Error(ErrorCode::gpu, "this tank has too many cells for a GPU; use the CPU");
    tuning_ = packed(tuning, contents_.used_substances);
    tuning_.wall_velocity = wall_velocity;
    tuning_.work = static_cast<std::uint32_t>(work);
    tuning_.most_bricks = static_cast<std::uint32_t>(most_bricks_);
    tuning_.table_size = static_cast<std::uint32_t>(table_size());
    device().write_value(buffer("tuning"), tuning_);
  }

  void record_tidying(gpu::Encoder& encoder) {
    record_sort(encoder, "file_by_cell", "gather_particles");
    encoder.copy(buffer("matter"), buffer("loose_matter"));
    encoder.copy(buffer("densities"), buffer("keys"));
    run(encoder, "gather_matter");
    is_sorted_ = true;
  }

  void record_nodes(gpu::Encoder& encoder) {
    if (!is_sorted_ || has_gaps()) record_tidying(encoder);
    const std::size_t nodes = most_bricks_ * mpm::brick_size;
    encoder.section("bricks");
    encoder.clear(buffer("table"));
    encoder.clear(buffer("sums"));
    run(encoder, "claim_bricks");
    if (layers_ > 1) run(encoder, "find_surfaces", nodes);
    encoder.section("to nodes");
    run(encoder, "scatter_particles");
    encoder.section("nodes");
    run(encoder, "weigh", layers_ * nodes);
    if ((tuning_.channels & 0b010) == 0) return;
    run(encoder, "find_pressure", nodes);
    run(encoder, "move_wet", nodes);
  }

  void look() {
    Peaks peaks;
    device().read(buffer("peaks"), std::as_writable_bytes(std::span(&peaks, 1)));
    device().write_value(buffer("peaks"), Peaks());
    if (peaks.bricks.value > most_bricks_)
      throw Error(
          ErrorCode::gpu,
          "the particles have spread over more cells than this GPU has room for; use the CPU");
    mpm::check_room(peaks.crushed.value / steps_a_look, contents_);
    contents_.fastest = std::sqrt(std::bit_cast<float>(peaks.speed_squared));
    mpm::note_energy(contents_, std::bit_cast<float>(peaks.energy));
    wanted_bricks_ = 2 * std::size_t{peaks.bricks.value};
    is_sorted_ = false;
  }

  std::size_t layers_;
  std::size_t most_bricks_ = 0;
  std::size_t wanted_bricks_ =
      0;  ///< For the next step: until then, `compression` reads the nodes.
  Tuning tuning_{};
  unsigned steps_ = 0;
  bool is_sorted_ = false;
};

}  // namespace

std::unique_ptr<fluid::Solver> make_mpm(GpuSolver::Def def) {
  return std::make_unique<Mpm>(std::move(def));
}

}  // namespace alluvium::fluid_gpu
