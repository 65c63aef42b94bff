#pragma once

#include "fluid/world.hpp"
#include "io/output.hpp"

namespace alluvium::io {

using FluidOutput = Output<fluid::World>;

struct FluidOutputDef {
  FilmDef film;
  /// Called only if pictures are wanted, since they need a GPU.
  std::function<FilmOutput<fluid::World>::Photographer()> make_photographer;
  std::function<fluid::Scene(fluid::World&)> save;
};

/// Chooses by the name's extension.
[[nodiscard]] std::unique_ptr<FluidOutput> open_output(std::string_view name,
                                                       const FluidOutputDef& def);

/// The liquid's surface, as .obj or .ply.
[[nodiscard]] std::unique_ptr<FluidOutput> open_surface_output(std::string_view name);

}  // namespace alluvium::io
