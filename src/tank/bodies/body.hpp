#pragma once

#include <glm/mat3x3.hpp>
#include <string>
#include <vector>

#include "core/picture.hpp"
#include "tank/bodies/motion.hpp"

namespace alluvium::fluid {

inline constexpr std::size_t max_bodies = 256;
/// kg/m³.
inline constexpr double min_body_density = 1;
inline constexpr double max_body_density = 1e5;
inline constexpr Colour obstacle_colour{231, 155, 111};
inline constexpr Colour glass_colour{225, 240, 245};
inline constexpr Colour body_colour{238, 206, 120};

/// A solid with a pose. With a density it moves freely; with none it follows its motion.
struct BodyDef {
  Shape shape;
  std::optional<double> density;
  std::string name;
  Point rotation{0};  ///< Degrees about the fixed x, then y, then z, around its box's centre.
  Point velocity{0};  ///< Of a free one at the start. So is its motion's spin, and no more of that.
  Motion motion;
  Colour colour = body_colour;
  bool is_glass = false;  ///< It is drawn clear.
  std::string place;      ///< Where it was written, for messages.
};

/// The force at a contact in the last step: the next one's first guess.
struct Grip {
  std::uint32_t key = 0;  ///< Of the other solid, and of the point.
  double push = 0;
  Point rub{0};
};

/// What a body keeps from one step to the next.
struct BodyState {
  Pose pose;  ///< Of its centre of mass.
  Screw velocity;
  Screw load;     ///< The force of the liquid in the last step.
  Screw support;  ///< The part of its contacts' force that is likely to last.
  double contact_force = 0;
  bool has_been_clear = false;  ///< Of other solids. It may have started in one.
  Screw seepage;            ///< The force of the liquid in gaps that are too narrow for particles.
  std::vector<Grip> grips;  ///< By key.
};

/// What follows from a shape alone.
struct Build {
  Build(const Shape& shape, double spacing);

  Point centre{0};  ///< Of its mass.
  double volume = 0;
  double area = 0;
  glm::dmat3 inertia{0};  ///< For a density of 1.
  double radius = 0;      ///< No part is further from the centre.
  /// To other solids it is a ball of `ball_radius` at each of these, which are from the centre.
  std::vector<Point> balls;
  double ball_radius = 0;
  double ball_pitch = 0;

  /// A piece of its surface.
  struct Patch {
    Point place{0};  ///< From the centre.
    Point area{0};   ///< Outward.
  };
  std::vector<Patch> patches;
};

/// How a body, as it is turned, gives way to an impulse. One that is not free never does.
struct Give {
  double per_mass = 0;
  glm::dmat3 per_inertia{0};

  [[nodiscard]] Screw operator()(const Screw& impulse) const {
    return {per_mass * impulse.along, per_inertia * impulse.about};
  }
};

void check(const BodyDef& body);
void check(const BodyState& state);

}  // namespace alluvium::fluid
