#pragma once

#include "desktop/shell.hpp"
#include "studio/disk/recorder.hpp"

namespace alluvium::desktop {

/// The record button: films the world as it is shown, without the controls over it.
class Recording {
 public:
  explicit Recording(Shell& shell);

  void toggle();
  /// After the view has prepared its picture.
  void end_frame(studio::WorldView& view);

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] Picture photograph(studio::WorldView& view);

  Shell& shell_;
  studio::Recorder recorder_;
  gpu::Region region_;
  gpu::Texture target_;
};

}  // namespace alluvium::desktop
