#pragma once

#include <string>

#include "desktop/shell.hpp"

namespace alluvium::desktop {

/// The session's material form, as a dialog.
class MaterialEditor {
 public:
  void show(Shell& shell);

 private:
  static int on_field_event(ImGuiInputTextCallbackData* field);

  std::string text_;
  int version_ = 0;
  int line_to_select_ = 0;  ///< From 1.
};

}  // namespace alluvium::desktop
