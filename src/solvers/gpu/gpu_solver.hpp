#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "solvers/gpu/packed_bodies.hpp"
#include "solvers/gpu/particle_buffers.hpp"
#include "solvers/gpu/picker.hpp"
#include "solvers/gpu/sort.hpp"

namespace alluvium::fluid_gpu {

/// What all solvers share on the GPU: the particles' buffers, the grid, the solids and the
/// boundaries.
///
/// A step is recorded at once. The particles come back to the CPU only to be written out or probed.
class GpuSolver : public fluid::Solver {
 public:
  struct Def {
    gpu::Device& device;
    const fluid::Scene& scene;
    fluid::Contents& contents;
    std::unique_ptr<fluid::Solver> on_cpu;
  };

  /// `shaders` is the solver's own source, and `arrays` names its own `vec4f` arrays.
  GpuSolver(Def def, std::string_view shaders, std::vector<std::string> arrays);

  void load() override;
  void finish() final;
  void fetch_particles() final;
  [[nodiscard]] fluid::Survey survey() final;
  [[nodiscard]] const fluid::Particles& particles_in(const fluid::Surround& box) final;
  [[nodiscard]] std::optional<fluid::Extent> find_extent(const fluid::Surround& box,
                                                         const Vec3& way) final;
  [[nodiscard]] std::size_t bytes() const override;
  [[nodiscard]] ParticleBuffers copy_for_drawing();

 protected:
  /// Sets the reach of the kernel and of surface tension, and what depends on them.
  void set_reach(float radius, const fluid::WallProfile& wall,
                 const fluid::WallProfile& capillary_wall = {});
  void set_parts(const fluid::Mixture& mixture);
  /// Puts a step's forces, tank and boundaries in `params_`, and makes room for what is emitted.
  void prepare(const fluid::Step& step);
  /// Sends `params_`, and submits what `record` records.
  void submit(const std::function<void(gpu::Encoder&)>& record);
  /// The first half of a step with bodies: all that comes before they move. Waits for it, and gives
  /// what they have been dealt.
  BodySums submit_for_bodies(const std::function<void(gpu::Encoder&)>& record);
  /// Between the halves: the bodies move.
  void advance_bodies(std::span<const Vec3> layer_kicks = {});
  /// After the second half. Does nothing where there are none.
  void end_bodies();

  /// A thread for each slot, or else for each of `threads`.
  void run(gpu::Encoder& encoder, const std::string& function,
           std::optional<std::size_t> threads = {});
  /// As `run`, with the two arrays in each other's places.
  void run_swapped(gpu::Encoder& encoder, const std::string& function, const std::string& a,
                   const std::string& b);
  void record_sort(gpu::Encoder& encoder, const std::string& file, const std::string& gather);
  void record_boundaries(gpu::Encoder& encoder);

  /// Gives the shaders a buffer of the solver's own, in place of any of that name.
  void provide(const std::string& name, gpu::BufferUse use, std::size_t size);
  [[nodiscard]] const gpu::Buffer& buffer(const std::string& name) const {
    return std::get<gpu::Buffer>(resources_.at(name));
  }
  [[nodiscard]] gpu::Device& device() { return device_; }
  [[nodiscard]] fluid::Solver& on_cpu() { return *on_cpu_; }
  /// If there are empty slots among the particles, the next submission must sort them.
  [[nodiscard]] bool has_gaps() const { return std::cmp_greater(used_, contents_.count); }

  /// Of the last submission, once `finish` has been called.
  [[nodiscard]] const Status& status() const { return status_; }
  [[nodiscard]] bool has_boundaries() const {
    return params_.drain_count + params_.mouth_count > 0;
  }

  fluid::Contents& contents_;
  Params params_{};
  bool moved_ = false;  ///< The last submission moved the particles, and so measured their speed.

 private:
  static constexpr float dead = -1e30F;  ///< As in substances.wgsl.

  [[nodiscard]] bool has_substances() const {
    return contents_.is_mixed() || contents_.particles.has_matter;
  }
  template <class T>
  [[nodiscard]] std::vector<T> read_array(const std::string& name, std::size_t count) {
    std::vector<T> items(count);
    device_.read(buffer(name), std::as_writable_bytes(std::span(items)));
    return items;
  }
  void unpack(const Record& position, const Record& velocity, std::uint32_t id,
              fluid::Particles& particles) const;
  [[nodiscard]] std::size_t most_slots() const;
  void allocate(std::size_t slots);
  void upload();
  void fetch_matter(std::span<const std::uint32_t> slots);
  void lay_out_grid();
  void write_bodies(std::span<const Vec3> layer_kicks = {});
  [[nodiscard]] BodySums read_body_sums();
  void write_solids(const std::string& name, std::span<const fluid::Obstacle> solids,
                    std::uint32_t& count);

  gpu::Device& device_;
  std::unique_ptr<fluid::Solver> on_cpu_;
  std::shared_ptr<gpu::Kernels> kernels_;
  std::vector<std::string> arrays_;
  gpu::Resources resources_;
  std::map<std::string, gpu::Stage> stages_;
  std::optional<CountingSort> sort_;
  std::optional<Picker> picker_;
  fluid::Particles picked_;
  std::vector<ParticleBuffers> copies_;  ///< Used again once nobody else holds them.
  std::vector<Body> bodies_;
  float thin_reach_ = 0;
  std::size_t capacity_ = 0;
  std::uint32_t used_ = 0;  ///< No slot from here on holds a particle.
  double fastest_jet_ = 0;
  Status status_{};
  bool unread_ = false;
  bool fetched_ = true;
  bool surveyed_ = false;
  bool pooled_ = false;
};

}  // namespace alluvium::fluid_gpu
