#pragma once

#include "sand/bodies/body.hpp"
#include "sand/cells/cells.hpp"

namespace alluvium::sand {

/// Cells a tick. Nothing slower is a blow.
inline constexpr double least_blow = 2;

/// Something has hit a body.
struct Blow {
  BodyId body = 0;
  Vec at;            ///< In its own coordinates.
  double speed = 0;  ///< At which the ground would hit as hard.
  Screw before;      ///< The body's velocity.
};

/// The cracks that a blow makes.
class Fracture {
 public:
  /// The shard that is all of the body beyond the blow's reach.
  static constexpr int remainder = -1;

  Fracture(const Cells& cells, const Body& body, const Blow& blow, Dice dice);

  [[nodiscard]] bool breaks() const { return !middles_.empty(); }
  [[nodiscard]] int shard_of(Point cell) const;
  /// Of a shard at that arm from the centre of the whole, which now has that velocity.
  [[nodiscard]] Screw velocity_of(int shard, const Screw& whole, Vec arm) const;

 private:
  Blow blow_;
  double excess_ = 0;  ///< Its speed, over the one that just breaks the body.
  double reach_ = 0;
  std::vector<Vec> middles_;
};

}  // namespace alluvium::sand
