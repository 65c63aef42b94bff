#pragma once

#include <optional>

#include "studio/controls/editor.hpp"
#include "studio/sand/command.hpp"

namespace alluvium::studio {

/// Where a sand world stands on the screen. Until it is zoomed, it is as large as fits in the area,
/// and centred.
class Viewport {
 public:
  static constexpr double max_scale = 64;

  /// A world of another size is fitted afresh.
  void set_world(int width, int height);
  void set_area(gpu::Region area);

  void fit() { zoomed_ = false; }
  /// What is at that pixel stays there. Zooming out ends at the fit.
  void zoom(int notches, Pixel about);
  void zoom_to(double pixels_a_cell, Pixel about);
  /// The middle of the area stays over the world.
  void pan(double dx, double dy);
  void centre_on(double x, double y);

  [[nodiscard]] bool fitted() const { return !zoomed_; }
  [[nodiscard]] gpu::Region area() const { return area_; }
  [[nodiscard]] Pixel middle() const;
  /// In cells, while it is zoomed.
  [[nodiscard]] Pixel centre() const { return centre_; }
  /// Pixels for each cell.
  [[nodiscard]] double scale() const { return zoomed_ ? scale_ : fitting_scale(); }
  /// Of the top left corner of a cell. That of cell (0, 0) is a whole pixel.
  [[nodiscard]] Pixel pixel_of(double x, double y) const;
  [[nodiscard]] Spot cell_at(Pixel pixel) const;
  /// The cells that the area covers, and a margin. They may lie outside the world.
  [[nodiscard]] sand::Rect visible(int margin = 0) const;
  /// Where a small picture of the whole world goes, if some of the world is out of sight.
  [[nodiscard]] std::optional<gpu::Region> map(double interface_scale) const;

 private:
  [[nodiscard]] double fitting_scale() const;
  [[nodiscard]] Pixel origin() const;

  gpu::Region area_{0, 0, 1, 1};
  int width_ = 1;
  int height_ = 1;
  bool zoomed_ = false;
  double scale_ = 1;
  Pixel centre_;  ///< In cells.
};

}  // namespace alluvium::studio
