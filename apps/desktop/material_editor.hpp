#pragma once

#include <string>

#include "desktop/shell.hpp"
#include "studio/sand_editor.hpp"

namespace alluvium::desktop {

/// A card on which materials are written, in the format of a pack.
class MaterialEditor {
 public:
  void open(Shell& shell, std::string draft);
  void show(Shell& shell, studio::SandEditor& editor);

 private:
  std::string draft_;
  std::string text_;
  std::string mistake_;
  bool wants_focus_ = false;
};

}  // namespace alluvium::desktop
