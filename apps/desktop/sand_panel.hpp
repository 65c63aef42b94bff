#pragma once

#include <array>

#include "studio/sand_editor.hpp"

namespace alluvium::desktop {

/// The materials, or the world's settings and counts.
class SandPanel {
 public:
  void show(studio::SandEditor& editor, const studio::Controls& controls,
            const studio::Actions& material_actions);
  void start_search() {
    tab_ = 0;
    wants_focus_ = true;
  }

 private:
  void show_materials(studio::SandEditor& editor, const studio::Actions& actions);

  int tab_ = 0;
  std::array<char, 64> search_{};
  bool wants_focus_ = false;
  sand::MaterialId scrolled_to_ = sand::empty_id;
};

}  // namespace alluvium::desktop
