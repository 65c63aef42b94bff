#pragma once

#include "io/files/files.hpp"
#include "tank/world/surface_mesh.hpp"

namespace alluvium::io {

// Triangles with a normal at each vertex, in metres, with y up.

void write_surface_obj(const fluid::SurfaceMesh& mesh, Sink& file);
void write_surface_ply(const fluid::SurfaceMesh& mesh, Sink& file);

}  // namespace alluvium::io
