#include "desktop/overlays.hpp"

#include <algorithm>

#include "core/bits.hpp"
#include "core/text.hpp"
#include "desktop/widgets.hpp"
#include "studio/controls/icons.hpp"
#include "studio/fluid/backend.hpp"

namespace alluvium::desktop {
namespace {

void show_close_button(const std::function<void()>& close) {
  show_action({"Close", "", {"Esc"}, studio::icon::close, close}, {scaled(28), scaled(26)}, true);
}

}  // namespace

void begin_overlay(Shell& shell, const char* title, float width) {
  const gpu::Region window = shell.window.pixels();
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
  ImGui::PushStyleColor(
      ImGuiCol_WindowBg,
      IM_COL32(0, 0, 0, shell.session.dialog() == studio::Dialog::settings ? 60 : 150));
  ImGui::Begin("veil", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleColor();
  if (ImGui::IsWindowHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left))
    shell.session.dismiss();
  ImGui::End();

  begin_card(title, window, {0.5F, 0.5F});
  heading(title);
  ImGui::SameLine(width - scaled(12));
  show_close_button([&] { shell.session.dismiss(); });
}

void show_help(Shell& shell) {
  const std::vector<studio::Gesture> rows = shell.session.help();
  const float column_width = scaled(300);
  const int columns =
      std::clamp(static_cast<int>((ImGui::GetIO().DisplaySize.x - scaled(70)) / column_width), 1,
                 rows.size() > 30 ? 3 : 2);
  const auto height = static_cast<std::size_t>(divide_up(static_cast<int>(rows.size()), columns));
  begin_overlay(shell, "Help", column_width * static_cast<float>(columns));
  for (std::size_t line = 0; line < height; ++line) {
    for (std::size_t i = line; i < rows.size(); i += height) {
      if (i != line) ImGui::SameLine(0, 0);
      ImGui::Dummy({column_width, scaled(20)});
      draw_label(rows[i].first, theme::accent, 0, 0);
      draw_label(rows[i].second, theme::text, 0, scaled(112));
    }
  }
  ImGui::End();
}

void show_settings(Shell& shell, const std::optional<io::Path>& file) {
  begin_overlay(shell, "Settings", scaled(380));
  show_rows(shell.session.settings());
  ImGui::Spacing();
  note(fmt::format("Drawing with {}.", studio::describe_backend(&shell.device)));
  if (file) note(fmt::format("Settings are kept in {}", io::to_text(*file)));
  ImGui::End();
}

void show_question(Shell& shell) {
  const studio::Question question = shell.session.question();
  begin_overlay(shell, question.title.c_str(), scaled(400));
  ImGui::Spacing();
  ImGui::TextWrapped("%s", question.text.c_str());
  show_answers(shell.session.answers());
  ImGui::End();
}

void show_tip(Shell& shell) {
  const std::string tip = shell.session.tip();
  if (tip.empty()) return;
  const gpu::Region canvas = shell.layout().canvas;
  begin_card("tip", canvas, {1, 0});
  ImGui::PushTextWrapPos(std::min(static_cast<float>(canvas.width) - scaled(150), scaled(300)));
  ImGui::TextUnformatted(tip.c_str());
  ImGui::PopTextWrapPos();
  ImGui::SameLine(0, scaled(10));
  show_action({"Next", "The next hint.", {}, {}, [&] { shell.session.next_tip(); }},
              {scaled(48), scaled(26)}, true);
  ImGui::SameLine(0, scaled(2));
  show_action({"No more hints",
               "Settings can bring them back.",
               {},
               studio::icon::close,
               [&] { shell.session.end_tips(); }},
              {scaled(28), scaled(26)}, true);
  ImGui::End();
}

void show_notice(Shell& shell) {
  if (shell.session.notice().empty()) return;
  const gpu::Region canvas = shell.layout().canvas;
  begin_card("notice", canvas, {0.5F, 0});
  ImGui::PushTextWrapPos(std::min(static_cast<float>(canvas.width) - scaled(100), scaled(640)));
  ImGui::AlignTextToFramePadding();
  ImGui::TextUnformatted(shell.session.notice().c_str());
  ImGui::PopTextWrapPos();
  ImGui::SameLine(0, scaled(10));
  show_close_button([&] { shell.session.tell(""); });
  ImGui::End();
}

}  // namespace alluvium::desktop
