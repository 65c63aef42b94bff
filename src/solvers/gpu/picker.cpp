#include "solvers/gpu/picker.hpp"

#include <algorithm>

#include "gpu/kernels.hpp"
#include "gpu/prelude.hpp"
#include "solvers/gpu/shaders.hpp"
#include "solvers/gpu/sort.hpp"

namespace alluvium::fluid_gpu {
namespace {

// clang-format off
#define ALLUVIUM_WANTED(X) \
  X(fluid::Vec3, centre) X(float, period) X(fluid::Vec3, reach) X(float, per_period) \
  X(std::uint32_t, slots)
// clang-format on
ALLUVIUM_SHADER_STRUCT(Wanted, ALLUVIUM_WANTED);

}  // namespace

Picker::Picker(gpu::Device& device, const gpu::Resources& particles)
    : device_(device),
      resources_{{"wanted", device.make_buffer(gpu::BufferUse::uniform, sizeof(Wanted))},
                 {"count", device.make_buffer(gpu::BufferUse::storage, sizeof(std::uint32_t))}} {
  for (const char* name : {"positions", "velocities", "ids"}) resources_[name] = particles.at(name);
  make_room(1024);
}

void Picker::make_room(std::size_t particles) {
  resources_["picked"] = device_.make_buffer(gpu::BufferUse::storage, particles * sizeof(Picked));
  const std::string source = gpu::constant("WORKGROUP", workgroup_size) + Wanted::wgsl() +
                             joined(embedded_fluid_shaders(), {"substances", "picker"});
  stage_ = device_.kernels("picker", source)->stage("pick", resources_);
}

std::vector<Picker::Picked> Picker::pick(const fluid::Surround& box, const fluid::Period& period,
                                         std::uint32_t slots) {
  const auto buffer = [&](const char* name) { return std::get<gpu::Buffer>(resources_.at(name)); };
  device_.write_value(buffer("wanted"),
                      Wanted{box.centre, period.length, box.reach, period.per_length, slots});
  device_.compute([&](gpu::Encoder& encoder) {
    encoder.clear(buffer("count"));
    encoder.dispatch(stage_, workgroups_for(slots));
  });
  std::uint32_t count = 0;
  device_.read(buffer("count"), std::as_writable_bytes(std::span(&count, 1)));
  if (count * sizeof(Picked) > buffer("picked").size) {
    make_room(count + (count / 4));
    return pick(box, period, slots);
  }
  std::vector<Picked> picked(count);
  device_.read(buffer("picked"), std::as_writable_bytes(std::span(picked)));
  std::ranges::sort(picked, {}, &Picked::id);
  return picked;
}

}  // namespace alluvium::fluid_gpu
