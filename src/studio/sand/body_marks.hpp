#pragma once

#include "sand/world/world.hpp"
#include "studio/controls/draw_list.hpp"

// What holds a body, as it is drawn over the world. It keeps its size at any zoom: `scale` is that
// of the interface.

namespace alluvium::studio {

/// A pivot is a white ring. A motor is a gold one, in an arrow that goes its way round.
void draw_pin(DrawList& list, const sand::Pin& pin, Pixel at, double scale, double opacity = 1);

/// From the held cell to the hand.
void draw_tether(DrawList& list, Pixel held, Pixel hand, double scale);
/// The same for a throw.
void draw_aim(DrawList& list, Pixel held, Pixel hand, double scale);

}  // namespace alluvium::studio
