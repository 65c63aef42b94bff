#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "studio/fluid/camera.hpp"
#include "tank/scene/scene.hpp"

// The parts of a fluid scene, as the tools that build one see them: each is a box that can be
// turned. All is in the tank's frame.

namespace alluvium::studio {

struct ThingId {
  /// The scene's list that it is in. An obstacle that is turned or named is among the bodies.
  enum class List : std::uint8_t { liquids, obstacles, bodies, emitters, drains, probes };

  List list = List::liquids;
  int index = 0;

  bool operator==(const ThingId&) const = default;
};

struct Placement {
  fluid::Point centre{0};
  fluid::Point size{0};
  glm::dquat turn{1, 0, 0, 0};  ///< Unturned, an emitter points down.
  double amount = 0;            ///< A free body's density, or an emitter's speed; otherwise 0.

  /// How far along a ray it is entered.
  [[nodiscard]] std::optional<double> hit_by(const Ray& ray) const;
  bool operator==(const Placement&) const = default;
};

struct Thing {
  ThingId id;
  std::string name;
  Placement placement;
  bool is_free = false;  ///< A body that moves by itself.
  bool is_even = false;  ///< It can grow only in all ways at once.

  [[nodiscard]] bool is_solid() const {
    return id.list == ThingId::List::obstacles || id.list == ThingId::List::bodies;
  }
  bool operator==(const Thing&) const = default;
};

/// With `bodies` as a world has them, the free ones are where they have got to.
[[nodiscard]] std::vector<Thing> things_of(const fluid::Scene& scene,
                                           std::span<const fluid::Obstacle> bodies = {});

/// A thing as the user last saw it. Edits that were on their way may since have renumbered it.
struct Seen {
  ThingId id;
  Placement placement;
  std::optional<std::int64_t> edits;  ///< That had been made. With none, the number is trusted.

  /// Among the things after so many edits: the nearest of its size, or else the one with its
  /// number.
  [[nodiscard]] ThingId find_in(std::span<const Thing> things, std::int64_t edits_now) const;
};

/// The nearest on a ray. Blocks of liquid count only where there is nothing else.
[[nodiscard]] const Thing* pick(std::span<const Thing> things, const Ray& ray);

[[nodiscard]] Ray in_tank(const Ray& ray, const fluid::Tank& tank);

}  // namespace alluvium::studio
