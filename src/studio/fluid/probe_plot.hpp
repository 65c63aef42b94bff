#pragma once

#include <chrono>
#include <deque>

#include "gpu/gpu.hpp"
#include "studio/controls/draw_list.hpp"
#include "tank/world/world.hpp"

namespace alluvium::studio {

/// What a world's probes have read of late.
class ProbePlot {
 public:
  /// Call it after each frame. Where reading is slow, as from a GPU, it reads less often.
  void follow(fluid::World& world);
  /// Keeps the past of those probes that the world still has.
  void adopt(const fluid::World& world);

  [[nodiscard]] bool empty() const { return traces_.empty(); }
  /// One strip for each probe that fits, down the canvas's right side.
  void draw(DrawList& list, gpu::Region canvas, double scale) const;

 private:
  using Clock = std::chrono::steady_clock;

  struct Trace {
    std::string name;
    const char* unit;
    std::deque<glm::dvec2> samples;  ///< Seconds, and the value.
  };

  std::vector<Trace> traces_;
  double span_ = 1;  ///< The seconds that are shown.
  Clock::time_point due_;
};

}  // namespace alluvium::studio
