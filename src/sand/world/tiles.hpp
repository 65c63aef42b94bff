#pragma once

#include "sand/cells/translation.hpp"
#include "sand/world/state.hpp"

// Between a world's parts and the planes of a tile.

namespace alluvium::sand {

void read_tile(const State& state, int strip, int band, TilePlanes& planes);
/// Lays the planes with their top left corner at any place, and writes what of them is in the
/// rectangle. That leaves out the nodes.
void write_places(State& state, const TilePlanes& planes, Point corner, Rect rect);
void write_nodes(State& state, const TilePlanes& planes, int strip, int band);
void translate(TilePlanes& planes, const Translation& translation);

}  // namespace alluvium::sand
