#pragma once

#include <algorithm>
#include <cmath>

#include "sand/shapes.hpp"

namespace alluvium::studio {

/// Where a world stands on the screen: as large as fits in an area without distortion, and centred.
class Viewport {
 public:
  Viewport(sand::Rect area, int world_width, int world_height)
      : scale_(std::min(std::max(area.width, 1) / static_cast<double>(world_width),
                        std::max(area.height, 1) / static_cast<double>(world_height))) {
    // Cells of equal size are worth a small margin.
    if (std::floor(scale_) >= 0.9 * scale_) scale_ = std::floor(scale_);
    pixels_.width = std::max(static_cast<int>(std::lround(world_width * scale_)), 1);
    pixels_.height = std::max(static_cast<int>(std::lround(world_height * scale_)), 1);
    pixels_.x = area.x + ((area.width - pixels_.width) / 2);
    pixels_.y = area.y + ((area.height - pixels_.height) / 2);
  }

  [[nodiscard]] sand::Rect pixels() const { return pixels_; }
  [[nodiscard]] double pixels_per_cell() const { return scale_; }

  /// The cell under a pixel; it may lie outside the world.
  [[nodiscard]] int cell_x(double pixel_x) const { return to_cell(pixel_x - pixels_.x); }
  [[nodiscard]] int cell_y(double pixel_y) const { return to_cell(pixel_y - pixels_.y); }

 private:
  [[nodiscard]] int to_cell(double offset) const {
    return static_cast<int>(std::clamp<double>(std::floor(offset / scale_), -sand::max_coordinate,
                                               sand::max_coordinate));
  }

  double scale_;
  sand::Rect pixels_;
};

}  // namespace alluvium::studio
