#pragma once

#include <string>

#include "io/input.hpp"
#include "studio/backend.hpp"

namespace alluvium::desktop {

/// The built-in scene that the window opens on when it is given nothing else.
inline constexpr const char* opening_scene = "valley";
/// The built-in scene whose particle count follows the machine.
inline constexpr const char* fluid_playground = "playground";

struct PlayOptions {
  sand::Execution execution;
  studio::Backend backend = studio::Backend::automatic;
  bool fit_to_machine = false;  ///< Gives the first scene as many particles as run in real time.
};

/// Opens the window, and returns when the user closes it.
void play(const std::string& name, const io::Scene& scene, const PlayOptions& options);

}  // namespace alluvium::desktop
