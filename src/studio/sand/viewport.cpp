#include "studio/sand/viewport.hpp"

#include <algorithm>
#include <cmath>

namespace alluvium::studio {
namespace {

/// The scales are the powers of two, and one and a half times each.
double next_scale(double scale, bool larger) {
  const double power = std::exp2(std::floor(std::log2(scale * (larger ? 1.05 : 0.95))));
  if (larger) return 1.5 * power > scale * 1.05 ? 1.5 * power : 2 * power;
  return 1.5 * power < scale * 0.95 ? 1.5 * power : power;
}

}  // namespace

void Viewport::set_world(int width, int height) {
  if (width != width_ || height != height_) fit();
  width_ = width;
  height_ = height;
}

void Viewport::set_area(gpu::Region area) {
  area_ = {area.x, area.y, std::max(area.width, 1), std::max(area.height, 1)};
}

double Viewport::fitting_scale() const {
  const double scale = std::min(area_.width / static_cast<double>(width_),
                                area_.height / static_cast<double>(height_));
  // Cells of equal size are worth a small margin.
  return std::floor(scale) >= 0.9 * scale ? std::floor(scale) : scale;
}

Pixel Viewport::middle() const {
  return {area_.x + (area_.width / 2.0), area_.y + (area_.height / 2.0)};
}

Pixel Viewport::origin() const {
  const Pixel centre = zoomed_ ? centre_ : Pixel{width_ / 2.0, height_ / 2.0};
  return {middle().x - (centre.x * scale()), middle().y - (centre.y * scale())};
}

void Viewport::zoom(int notches, Pixel about) {
  double to = scale();
  for (int i = 0; i < std::min(std::abs(notches), 64); ++i) to = next_scale(to, notches > 0);
  zoom_to(to, about);
}

void Viewport::zoom_to(double pixels_a_cell, Pixel about) {
  const Pixel anchor{(about.x - origin().x) / scale(), (about.y - origin().y) / scale()};
  scale_ = std::min(pixels_a_cell, max_scale);
  zoomed_ = scale_ > fitting_scale();
  centre_ = {std::clamp<double>(anchor.x + ((middle().x - about.x) / scale_), 0, width_),
             std::clamp<double>(anchor.y + ((middle().y - about.y) / scale_), 0, height_)};
}

void Viewport::pan(double dx, double dy) {
  centre_on((middle().x - dx - origin().x) / scale(), (middle().y - dy - origin().y) / scale());
}

void Viewport::centre_on(double x, double y) {
  scale_ = scale();
  zoomed_ = true;
  centre_ = {std::clamp<double>(x, 0, width_), std::clamp<double>(y, 0, height_)};
}

Pixel Viewport::pixel_of(double x, double y) const {
  return {std::round(origin().x) + (x * scale()), std::round(origin().y) + (y * scale())};
}

Spot Viewport::cell_at(Pixel pixel) const {
  const auto cell = [&](double offset) {
    return static_cast<int>(std::clamp<double>(std::floor(offset / scale()), -sand::max_coordinate,
                                               sand::max_coordinate));
  };
  const Pixel corner = pixel_of(0, 0);
  return {cell(pixel.x - corner.x), cell(pixel.y - corner.y)};
}

sand::Rect Viewport::visible(int margin) const {
  const Spot first = cell_at({area_.x + 0.5, area_.y + 0.5});
  const Spot last = cell_at({area_.x + area_.width - 0.5, area_.y + area_.height - 0.5});
  return {first.x - margin, first.y - margin, last.x - first.x + 1 + (2 * margin),
          last.y - first.y + 1 + (2 * margin)};
}

std::optional<gpu::Region> Viewport::map(double interface_scale) const {
  const sand::Rect world{0, 0, width_, height_};
  if (!zoomed_ || intersection(world, visible()) == world) return std::nullopt;
  const double side = 150 * interface_scale / std::max(width_, height_);
  const int width = std::max(static_cast<int>(width_ * side), 1);
  const auto margin = static_cast<int>(12 * interface_scale);
  return gpu::Region{area_.x + area_.width - width - margin, area_.y + margin, width,
                     std::max(static_cast<int>(height_ * width / static_cast<double>(width_)), 1)};
}

}  // namespace alluvium::studio
