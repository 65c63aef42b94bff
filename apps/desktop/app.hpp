#pragma once

#include <string>

#include "io/scenes/scene_file.hpp"
#include "studio/backend.hpp"

namespace alluvium::desktop {

struct PlayOptions {
  sand::Execution execution;
  studio::Backend backend = studio::Backend::automatic;
  bool fit_to_machine = false;  ///< Gives the first scene as many particles as run in real time.
  io::Pack pack;                ///< The first scene has it already.
};

/// Opens the window, and returns when the user closes it.
void play(const std::string& name, const io::Scene& scene, const PlayOptions& options);

}  // namespace alluvium::desktop
