#include "render/whitewater.hpp"

#include <bit>

#include "gpu/prelude.hpp"

namespace alluvium::render {
namespace {

using fluid::Point;
using fluid::Vec3;

constexpr std::uint32_t specks_a_particle = 4;
constexpr std::uint32_t most_specks = 1 << 21;
constexpr std::size_t speck_bytes = 32;
constexpr std::uint32_t froth_workgroup = 64;
constexpr double most_cells_a_side = 96;
/// Above this viscosity, in m²/s, a liquid does not froth.
constexpr double syrup = 1e-4;

// clang-format off
#define ALLUVIUM_FROTH(X) \
  X(Vec3, gravity) X(float, dt) X(glm::uvec3, cells) X(float, cell) \
  X(float, spacing) X(std::uint32_t, particles) X(std::uint32_t, specks) X(std::uint32_t, seed) \
  X(std::uint32_t, steps) X(std::uint32_t, frothy)  /* A bit for each substance. */ \
  X(float, pace)  /* The speed of the shortest wave. */
// clang-format on
ALLUVIUM_SHADER_STRUCT(Froth, ALLUVIUM_FROTH);

}  // namespace

std::string Whitewater::prelude() {
  return Froth::wgsl() + gpu::constant("WORKGROUP", froth_workgroup);
}

void Whitewater::follow(gpu::Encoder& encoder, gpu::Resources& resources, const FluidFrame& frame,
                        std::uint32_t particles, double time) {
  using enum gpu::BufferUse;
  const auto buffer = [&](const char* name) -> gpu::Buffer& {
    return std::get<gpu::Buffer>(resources.at(name));
  };
  const auto make_room = [&](const char* name, std::size_t bytes) {
    if (!resources.contains(name) || buffer(name).size < bytes)
      resources[name] = device_.make_buffer(storage, bytes);
  };
  if (!resources.contains("froth"))
    resources["froth"] = device_.make_buffer(uniform, sizeof(Froth));
  // More of them keep those that there are.
  const std::uint32_t wanted =
      std::min(std::bit_ceil(std::max(specks_a_particle * particles, 1024U)), most_specks);
  if (wanted > count_ || 4 * wanted < count_) {
    const gpu::Buffer fresh = device_.make_buffer(storage, wanted * speck_bytes);
    if (count_ > 0 && wanted > count_) encoder.copy(buffer("specks"), fresh);
    resources["specks"] = fresh;
    count_ = wanted;
  }

  // With no picture just before, a moment of the present flow stands in for the past.
  const double pace = std::sqrt(frame.gravity * frame.spacing);
  const double beat = frame.spacing / pace;
  double passed = time_ ? time - *time_ : -1;
  time_ = time;
  if (passed == 0) return;
  if (passed < 0 || passed > 8 * beat) {
    encoder.clear(buffer("specks"));
    passed = frame.has_moved ? 2 * beat : 0;
  }

  const Point& tank = frame.tank.size();
  const double cell = std::max(1.5 * frame.spacing, fluid::largest(tank) / most_cells_a_side);
  const glm::uvec3 cells = glm::uvec3(tank / cell) + 2U;
  make_room("flow", std::size_t{16} * cells.x * cells.y * cells.z);
  const double steps = std::clamp(std::ceil(2 * passed / beat), 1.0, 8.0);
  unsigned frothy = 0;
  for (std::size_t k = 0; k < frame.substances.size(); ++k)
    frothy |= unsigned{frame.substances[k].viscosity.value_or(frame.viscosity) < syrup} << k;
  device_.write_value(buffer("froth"),
                      Froth{frame.pull, static_cast<float>(passed / steps), cells,
                            static_cast<float>(cell), static_cast<float>(frame.spacing), particles,
                            count_, std::bit_cast<std::uint32_t>(static_cast<float>(time)),
                            static_cast<std::uint32_t>(steps), frothy, static_cast<float>(pace)});
  if (passed == 0 || particles == 0) {
    encoder.clear(buffer("specks"));
    return;
  }
  encoder.section("draw: whitewater");
  encoder.clear(buffer("flow"));
  for (const auto& [function, threads] :
       {std::pair("spread_flow", particles), {"move_specks", count_}})
    encoder.dispatch(kernels_->stage(function, resources),
                     // Each thread takes four, since a dispatch may have only so many groups.
                     divide_up(static_cast<int>(threads), 4 * static_cast<int>(froth_workgroup)));
}

}  // namespace alluvium::render
