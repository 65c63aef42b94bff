#include "desktop/sand_mode.hpp"

#include "core/text.hpp"
#include "desktop/drawing.hpp"
#include "desktop/sand_preview.hpp"
#include "desktop/timeline.hpp"
#include "studio/material_draft.hpp"

namespace alluvium::desktop {

SandMode::SandMode(Shell& shell, const studio::Source& source, const sand::Execution& execution)
    : shell_(shell),
      editor_(source.scene.def, shell.preferences,
              [this](studio::Command command) { runner_.send(std::move(command)); }),
      renderer_(shell.device, shell.device.window_format(), source.scene.def),
      shown_clip_(shell.ui_renderer),
      runner_({source, execution}, wake_window) {}

std::shared_future<io::Scene> SandMode::capture() {
  return runner_.ask([](studio::Sandbox& sandbox) -> io::Scene { return sandbox.save(); });
}

gpu::Region SandMode::picture_region() const {
  const studio::Viewport& view = editor_.viewport();
  const sand::WorldDef& def = editor_.status().def;
  const studio::Pixel corner = view.pixel_of(0, 0);
  const gpu::Region area = view.area();
  const sand::Rect shown = sand::intersection(
      {static_cast<int>(corner.x), static_cast<int>(corner.y),
       static_cast<int>(def.width * view.scale()), static_cast<int>(def.height * view.scale())},
      {area.x, area.y, area.width, area.height});
  return shown.empty() ? area : gpu::Region{shown.x, shown.y, shown.width, shown.height};
}

void SandMode::begin_frame(double /*seconds_since_last*/) {
  if (const auto update = runner_.take_update()) {
    studio::show(*update, renderer_);
    editor_.receive(*update);
  }
  if (const std::string cause = runner_.take_refusal(); !cause.empty())
    shell_.notice = fmt::format("That could not be done: {}.", cause);
  if (editor_.clipboard() != pictured_clip_) {
    pictured_clip_ = editor_.clipboard();
    clip_picture_ = shown_clip_.texture_of(
        std::make_shared<const Picture>(studio::picture_of(*pictured_clip_, 1024)));
  }
}

studio::Actions SandMode::material_actions() {
  const auto editing = [this](bool is_new) {
    return
        [this, is_new] { material_editor_.open(shell_, studio::material_draft(editor_, is_new)); };
  };
  return {{"Edit material", "Changes the material in hand.", {"Ctrl+E"}, {}, editing(false)},
          {"New material", "Starts from the one in hand.", {"Ctrl+Shift+E"}, {}, editing(true)}};
}

studio::Actions SandMode::panel_actions() {
  studio::Actions actions = material_actions();
  actions.push_back(
      {"Search the materials", "", {"/", "Ctrl+F"}, {}, [this] { panel_.start_search(); }});
  return actions;
}

void SandMode::show_timeline(float width) { desktop::show_timeline(editor_, width); }

void SandMode::end_frame() {
  draw_preview(editor_, clip_picture_, shell_.layout().scale);
  if (editor_.gliding()) shell_.pacer.request();
}

void SandMode::draw(gpu::Pass& pass) {
  renderer_.draw(pass, editor_.view(std::chrono::steady_clock::now()));
}

}  // namespace alluvium::desktop
