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
  static int on_field_event(ImGuiInputTextCallbackData* field);
  void apply(Shell& shell, studio::SandEditor& editor);

  std::string draft_;
  std::string text_;
  std::string mistake_;
  int line_to_select_ = 0;  ///< From 1.
  bool wants_focus_ = false;
};

}  // namespace alluvium::desktop
