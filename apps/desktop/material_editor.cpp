#include "desktop/material_editor.hpp"

#include <utility>

#include "desktop/overlays.hpp"
#include "desktop/widgets.hpp"
#include "studio/material_draft.hpp"

namespace alluvium::desktop {
namespace {

void select_line(ImGuiInputTextCallbackData& field, int line) {
  const std::string_view text(field.Buf, field.BufTextLen);
  const auto end_from = [&](std::size_t start) {
    return std::min(text.find('\n', start), text.size());
  };
  std::size_t start = 0;
  for (; line > 1; --line) start = std::min(end_from(start) + 1, text.size());
  field.SetSelection(static_cast<int>(start), static_cast<int>(end_from(start)));
}

}  // namespace

int MaterialEditor::on_field_event(ImGuiInputTextCallbackData* field) {
  auto& self = *static_cast<MaterialEditor*>(field->UserData);
  if (field->EventFlag == ImGuiInputTextFlags_CallbackResize) {
    self.text_.resize(field->BufTextLen);
    field->Buf = self.text_.data();
  } else if (const int line = std::exchange(self.line_to_select_, 0); line > 0) {
    select_line(*field, line);
  }
  return 0;
}

void MaterialEditor::open(Shell& shell, std::string draft) {
  // What was typed is still there if the card was closed by mistake.
  if (draft != draft_) {
    text_ = draft_ = std::move(draft);
    mistake_.clear();
  }
  wants_focus_ = true;
  shell.overlay = Overlay::material;
}

void MaterialEditor::apply(Shell& shell, studio::SandEditor& editor) {
  if (const auto mistake = studio::apply_draft(editor, text_)) {
    mistake_ = mistake->message;
    line_to_select_ = mistake->line;
    wants_focus_ = true;
  } else {
    shell.overlay = Overlay::none;
    draft_.clear();
  }
  shell.pacer.request(frames_after_input);
}

void MaterialEditor::show(Shell& shell, studio::SandEditor& editor) {
  // Before the field sees it, which would take back all that has been typed.
  if (ImGui::IsKeyPressed(ImGuiKey_Escape)) {
    shell.overlay = Overlay::none;
    return;
  }
  begin_overlay(shell, "Material", scaled(820));
  if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
  const float height = std::min(scaled(400), 0.52F * ImGui::GetIO().DisplaySize.y);
  ImGui::PushStyleColor(ImGuiCol_FrameBg, packed(theme::backdrop));
  const bool entered = ImGui::InputTextMultiline(
      "##text", text_.data(), text_.capacity() + 1, {share_of_row(1), height},
      ImGuiInputTextFlags_CallbackResize | ImGuiInputTextFlags_CallbackAlways |
          ImGuiInputTextFlags_EnterReturnsTrue,
      on_field_event, this);
  ImGui::PopStyleColor();
  if (entered) apply(shell, editor);
  note(studio::material_keys);
  ImGui::PushStyleColor(ImGuiCol_Text, packed(theme::accent));
  ImGui::TextWrapped("%s", mistake_.c_str());
  ImGui::PopStyleColor();
  show_action({.name = "Apply",
               .keys = {"Ctrl+Return"},
               .perform = [&] { apply(shell, editor); },
               .active = true},
              {share_of_row(1), scaled(32)});
  ImGui::End();
}

}  // namespace alluvium::desktop
