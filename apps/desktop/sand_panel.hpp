#pragma once

#include <array>

#include "studio/session/session.hpp"

namespace alluvium::desktop {

/// The materials, or the world's settings and counts.
class SandPanel {
 public:
  /// While the sand is shown.
  void show(studio::Session& session, const studio::Controls& controls);

 private:
  void show_materials(studio::SandEditor& editor, const studio::Actions& actions,
                      bool takes_keyboard);

  int tab_ = 0;
  int searches_ = 0;
  sand::MaterialId scrolled_to_ = sand::empty_id;
};

}  // namespace alluvium::desktop
