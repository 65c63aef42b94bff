#include "desktop/material_editor.hpp"

#include <utility>

#include "desktop/overlays.hpp"
#include "desktop/widgets.hpp"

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

void MaterialEditor::show(Shell& shell) {
  // Before the field sees it, which would take back all that has been typed.
  if (ImGui::IsKeyPressed(ImGuiKey_Escape)) {
    shell.session.dismiss();
    return;
  }
  studio::MaterialForm& form = shell.session.material_form();
  begin_overlay(shell, "Material", scaled(820));
  if (std::exchange(version_, form.version()) != form.version()) {
    text_ = form.text();
    line_to_select_ = form.mistake_line();
    ImGui::SetKeyboardFocusHere();
    shell.pacer.request(frames_after_input);
  }
  const float height = std::min(scaled(400), 0.52F * ImGui::GetIO().DisplaySize.y);
  ImGui::PushStyleColor(ImGuiCol_FrameBg, packed(theme::backdrop));
  const bool entered = ImGui::InputTextMultiline(
      "##text", text_.data(), text_.capacity() + 1, {share_of_row(1), height},
      ImGuiInputTextFlags_CallbackResize | ImGuiInputTextFlags_CallbackAlways |
          ImGuiInputTextFlags_EnterReturnsTrue,
      on_field_event, this);
  ImGui::PopStyleColor();
  if (text_ != form.text()) form.type(text_);
  if (entered) shell.session.press("Ctrl+Enter", false);
  note(studio::MaterialForm::reminder);
  ImGui::PushStyleColor(ImGuiCol_Text, packed(theme::accent));
  ImGui::TextWrapped("%s", form.mistake().c_str());
  ImGui::PopStyleColor();
  show_answers(shell.session.answers());
  ImGui::End();
}

}  // namespace alluvium::desktop
