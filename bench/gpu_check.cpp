#include <algorithm>
#include <limits>

#include "bench/cases.hpp"
#include "io/scenes/scene_file.hpp"
#include "studio/fluid/backend.hpp"
#include "studio/fluid/particle_count.hpp"

namespace alluvium::bench {
namespace {

struct Difference {
  double each = 0;   ///< The root mean square over the particles.
  double whole = 0;  ///< Of the centre of mass.
};

/// In spacings.
Difference difference_of(fluid::World& first, fluid::World& second) {
  const std::vector<fluid::Particle> ones = first.particles();
  const std::vector<fluid::Particle> others = second.particles();
  if (ones.size() != others.size() || second.outside() > 0)
    return {std::numeric_limits<double>::max(), std::numeric_limits<double>::max()};
  fluid::Point sum(0);
  double squares = 0;
  for (std::size_t i = 0; i < ones.size(); ++i) {
    const fluid::Point apart =
        fluid::Point(ones[i].position - others[i].position) / first.scene().spacing;
    sum += apart;
    squares += glm::dot(apart, apart);
  }
  const auto count = static_cast<double>(ones.size());
  return {std::sqrt(squares / count), glm::length(sum) / count};
}

}  // namespace

/// Both start from one state that is in motion. Single particles soon part, since a splash is
/// chaotic, so later only the whole is compared.
void check_gpu(const Options& options, Report& report) {
  gpu::Device device;
  const fluid::Execution on_cpu = studio::fluid_execution(options.threads, options.simd, nullptr);
  for (const char* name : {"dam-break-96k", "playground", "crater", "sandcastle"}) {
    fluid::World begun(studio::with_particle_count(io::built_in<fluid::Scene>(name), 30000),
                       on_cpu);
    begun.advance(0.1);
    std::array worlds{fluid::World(begun.save(), on_cpu),
                      fluid::World(begun.save(), studio::fluid_execution(options.threads,
                                                                         options.simd, &device))};
    const auto after = [&](double seconds) {
      for (fluid::World& world : worlds) world.advance(seconds);
      return difference_of(worlds[0], worlds[1]);
    };
    const auto note = [&](const char* what, double spacings, double limit) {
      report.goals.push_back({fmt::format("{}: % of a spacing off the CPU, {}", name, what),
                              100 * spacings, limit, false});
    };
    note("at first", after(0.01).each, 1);
    note("in bulk", after(0.29).whole, 10);
  }
}

}  // namespace alluvium::bench
