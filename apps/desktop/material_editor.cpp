#include "desktop/material_editor.hpp"

#include <utility>

#include "core/error.hpp"
#include "desktop/overlays.hpp"
#include "desktop/widgets.hpp"
#include "studio/material_list.hpp"

namespace alluvium::desktop {
namespace {

int make_room(ImGuiInputTextCallbackData* field) {
  auto& text = *static_cast<std::string*>(field->UserData);
  text.resize(field->BufTextLen);
  field->Buf = text.data();
  return 0;
}

}  // namespace

void MaterialEditor::open(Shell& shell, std::string draft) {
  // What was typed is still there if the card was closed by mistake.
  if (draft != draft_) {
    text_ = draft_ = std::move(draft);
    mistake_.clear();
  }
  wants_focus_ = true;
  shell.overlay = Overlay::material;
}

void MaterialEditor::show(Shell& shell, studio::SandEditor& editor) {
  begin_overlay(shell, "Material", scaled(820));
  if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
  const float height = std::min(scaled(340), 0.45F * ImGui::GetIO().DisplaySize.y);
  ImGui::InputTextMultiline("##text", text_.data(), text_.capacity() + 1, {share_of_row(1), height},
                            ImGuiInputTextFlags_CallbackResize, make_room, &text_);
  note(studio::material_keys);
  ImGui::PushStyleColor(ImGuiCol_Text, packed(theme::accent));
  ImGui::TextWrapped("%s", mistake_.c_str());
  ImGui::PopStyleColor();

  const studio::Action apply{.name = "Apply",
                             .perform =
                                 [&] {
                                   try {
                                     editor.use_pack({studio::material_editor_name, text_});
                                     shell.overlay = Overlay::none;
                                     draft_.clear();
                                   } catch (const Error& error) {
                                     mistake_ = error.what();
                                   }
                                 },
                             .active = true};
  show_action(apply, {share_of_row(1), scaled(32)});
  ImGui::End();
}

}  // namespace alluvium::desktop
