#pragma once

#include "sand/bodies/fleet.hpp"
#include "sand/field/kernels.hpp"

namespace alluvium::sand {

/// Contacts are found for all gaps that are narrower, in cells.
inline constexpr double contact_margin = 1;

/// A place at which a body touches something, or is about to.
struct Touch {
  Vec place;
  Vec normal;  ///< The way in which the body is pushed.
  double gap = 0;
  double friction = 0;
  int key = 0;  ///< The same contact has the same one in the next tick.
  /// Grains give way: to this force, and to more the faster they are pushed. 0 for a solid.
  double yield = 0;
  double grain_mass = 0;
};

/// What does not move in a tick, around one body.
class Ground {
 public:
  Ground(const Cells& cells, const FieldKernels& kernels, const Fleet& fleet)
      : cells_(cells), kernels_(kernels), fleet_(fleet) {}

  void forget() { covered_ = {}; }
  /// As for two bodies. One that skims is too fast to drop into each step of a slope, and must not
  /// trip on them.
  double find_contacts(const Body& body, bool skims, std::vector<Touch>& contacts);

 private:
  /// Makes sure that it has that much of the world.
  void cover(Rect rect);
  [[nodiscard]] bool carries(const Body& body, Point grain) const;
  void add_grains(const Body& body, std::vector<Touch>& contacts) const;
  [[nodiscard]] Vec smooth_normal(const Touch& touch) const;

  const Cells& cells_;
  const FieldKernels& kernels_;
  const Fleet& fleet_;
  Rect covered_;
  BitGrid solids_;
  BitGrid grains_;  ///< At rest.
  Rect solid_box_;
  bool has_grains_ = false;
};

/// Of the first, with the second. It returns how far they may move before any other contact closes.
double find_contacts(const Body& body, const Body& other, std::vector<Touch>& contacts);

/// Around a body's cells, as its pose has them.
[[nodiscard]] Rect box_of(const Body& body);

}  // namespace alluvium::sand
