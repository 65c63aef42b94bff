#include "studio/fluid/camera.hpp"

#include <numbers>

namespace alluvium::studio {
namespace {

using fluid::Point;

constexpr Point right{1, 0, 0};
constexpr Point up{0, 1, 0};
constexpr Point backward{0, 0, 1};

}  // namespace

Camera::Camera(const fluid::Tank& tank, int width, int height, double degrees)
    : centre_(tank.centre() - (0.14 * tank.size().y * up)),
      scale_(glm::length(tank.centre())),
      degrees_(degrees) {
  orientation_ = glm::angleAxis(0.42, up) * glm::angleAxis(-0.44, right);
  const double focal = eye().focal_length(width, height);
  for (int corner = 0; corner < 8; ++corner) {
    const Point world =
        tank.to_world(tank.size() * Point(corner & 1, (corner >> 1) & 1, corner >> 2));
    const Point seen = glm::conjugate(orientation_) * (world - centre_);
    distance_ = std::max(
        distance_,
        seen.z + (2.25 * focal * std::max(std::abs(seen.x) / width, std::abs(seen.y) / height)));
  }
}

void Camera::aim(const fluid::Viewpoint& viewpoint) {
  const Point back = viewpoint.position - viewpoint.target;
  centre_ = viewpoint.target;
  distance_ = glm::length(back) * std::tan(glm::radians(viewpoint.field_of_view) / 2) /
              std::tan(glm::radians(degrees_) / 2);
  orientation_ = glm::angleAxis(std::atan2(back.x, back.z), up) *
                 glm::angleAxis(-std::atan2(back.y, std::hypot(back.x, back.z)), right);
}

Camera::Pose Camera::pose() const {
  return {centre_.x,      centre_.y,      centre_.z,      distance_,
          orientation_.w, orientation_.x, orientation_.y, orientation_.z};
}

void Camera::set_pose(const Pose& pose) {
  const glm::dquat turn(pose[4], pose[5], pose[6], pose[7]);
  if (pose[3] <= 0 || std::abs(glm::length(turn) - 1) > 0.01) return;
  centre_ = {pose[0], pose[1], pose[2]};
  distance_ = pose[3];
  orientation_ = turn;
}

void Camera::orbit(double dx, double dy) {
  // Not over the pole, so that up stays up.
  constexpr double steepest = 0.49 * std::numbers::pi;
  const double elevation = std::asin(std::clamp((orientation_ * backward).y, -1.0, 1.0));
  const double rise = std::clamp(elevation + (3 * dy), -steepest, steepest) - elevation;
  orientation_ =
      glm::normalize(glm::angleAxis(-3 * dx, up) * orientation_ * glm::angleAxis(-rise, right));
}

void Camera::pan(double dx, double dy, int width, int height) {
  centre_ +=
      orientation_ * Point(-dx, dy, 0) * (distance_ * height / eye().focal_length(width, height));
}

void Camera::zoom(double notches) {
  distance_ = std::clamp(distance_ * std::pow(closer_a_notch, notches), 0.05 * scale_, 30 * scale_);
}

void Camera::fly(const Point& way, double seconds) {
  centre_ += ((orientation_ * Point(way.x, 0, -way.z)) + (way.y * up)) * (scale_ * seconds);
}

void Camera::set_field_of_view(double degrees) {
  degrees_ = std::clamp<double>(degrees, narrowest_view, widest_view);
}

render::Eye Camera::eye() const {
  return {centre_ + (orientation_ * (distance_ * backward)), orientation_, degrees_};
}

Ray Camera::ray_through(double x, double y, int width, int height) const {
  const render::Eye from = eye();
  return {from.position, orientation_ * glm::normalize(Point(x - (width / 2.0), (height / 2.0) - y,
                                                             -from.focal_length(width, height)))};
}

Point Camera::tilted(const Point& rotation, double dx, double dy) const {
  const Point across = orientation_ * right;
  const glm::dquat tip =
      glm::angleAxis(2 * dx, glm::cross(up, across)) * glm::angleAxis(2 * dy, across);
  return glm::degrees(glm::eulerAngles(tip * glm::dquat(glm::radians(rotation))));
}

}  // namespace alluvium::studio
