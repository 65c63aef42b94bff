#pragma once

#include <string>

#include "io/scenes/scene_file.hpp"
#include "studio/fluid/backend.hpp"

namespace alluvium::desktop {

struct PlayOptions {
  /// What the user named, if anything: a file or a built-in scene.
  std::optional<std::pair<std::string, io::Scene>> input;
  bool fit_to_machine = false;  ///< Gives that as many particles as run in real time.
  io::Pack pack;                ///< That has it already.
  sand::Execution execution;
  studio::Backend backend = studio::Backend::automatic;
};

/// Opens the window, and returns when the user closes it.
void play(PlayOptions options);

}  // namespace alluvium::desktop
