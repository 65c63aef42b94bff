#pragma once

#include "desktop/mode.hpp"
#include "studio/recorder.hpp"

namespace alluvium::desktop {

/// The record button: films the world as it is shown, without the controls over it.
class Recording {
 public:
  explicit Recording(Shell& shell);

  /// `name` is the world's, for the file's.
  [[nodiscard]] studio::Action action(const Mode& mode, const std::string& name);
  /// After the mode has got its picture ready.
  void end_frame(Mode& mode);

 private:
  using Clock = std::chrono::steady_clock;

  void start(const Mode& mode, const std::string& name);
  [[nodiscard]] Picture photograph(Mode& mode);

  Shell& shell_;
  studio::Recorder recorder_;
  gpu::Region region_;
  gpu::Texture target_;
};

}  // namespace alluvium::desktop
