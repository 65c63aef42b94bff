#pragma once

#include "render/fluid_renderer.hpp"
#include "studio/controls/preferences.hpp"

namespace alluvium::studio {

struct Ray {
  fluid::Point origin{0};
  fluid::Point direction{0, 0, -1};  ///< Of length 1.
};

/// An eye that orbits a point. Drags are in heights of the picture, with y pointing down.
class Camera {
 public:
  static constexpr double closer_a_notch = 0.88;

  /// From a little above and to the right, as near as shows all of the tank in such a picture.
  Camera(const fluid::Tank& tank, int width, int height,
         double degrees = render::Eye().field_of_view);

  /// Goes there. Under its own field of view, it then stands as near as shows the target as large.
  void aim(const fluid::Viewpoint& viewpoint);
  void orbit(double dx, double dy);
  /// What is at the distance of the orbit's centre follows the pointer.
  void pan(double dx, double dy, int width, int height);
  void zoom(double notches);
  /// `way` is right, up and forward.
  void fly(const fluid::Point& way, double seconds);
  void set_field_of_view(double degrees);

  /// Where it stands, as numbers to be kept.
  using Pose = std::array<double, 8>;
  [[nodiscard]] Pose pose() const;
  void set_pose(const Pose& pose);

  [[nodiscard]] render::Eye eye() const;
  [[nodiscard]] Ray ray_through(double x, double y, int width, int height) const;
  /// A tank's rotation, in degrees, after a drag that tips it as it is seen from here.
  [[nodiscard]] fluid::Point tilted(const fluid::Point& rotation, double dx, double dy) const;

 private:
  fluid::Point centre_;
  double scale_;  ///< Half of the tank's diagonal.
  double distance_ = 0;
  double degrees_;
  glm::dquat orientation_{1, 0, 0, 0};
};

}  // namespace alluvium::studio
