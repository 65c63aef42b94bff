#pragma once

#include "io/exports/output.hpp"
#include "tank/world/world.hpp"

namespace alluvium::io {

struct FluidOutputDef {
  FilmDef film;
  std::string look;  ///< Of its pictures.
  /// Called only if pictures are wanted, since they need a GPU.
  std::function<Photographer()> make_photographer;
  std::function<std::string()> save;  ///< Of the world as it is.
  /// At the moment of the save that the run goes on from. The world may start a little before that.
  std::function<fluid::World()> saved_world;
};

/// Chooses by the name's extension. The world must outlive it.
[[nodiscard]] std::unique_ptr<Output> make_output(std::string_view name, fluid::World& world,
                                                  const FluidOutputDef& def);

/// A .csv of the bodies' poses after every step.
[[nodiscard]] std::unique_ptr<Output> make_pose_output(std::string_view name, fluid::World& world,
                                                       const FluidOutputDef& def);

/// The liquid's surface, or that of the grains, as .obj or .ply.
[[nodiscard]] std::unique_ptr<Output> make_surface_output(std::string_view name,
                                                          fluid::World& world, bool of_grains);

}  // namespace alluvium::io
