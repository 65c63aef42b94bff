#include "desktop/sand_mode.hpp"

#include <cmath>

#include "core/text.hpp"
#include "desktop/drawing.hpp"
#include "desktop/sand_preview.hpp"
#include "desktop/timeline.hpp"

namespace alluvium::desktop {

SandMode::SandMode(Shell& shell, const studio::Source& source, const sand::Execution& execution)
    : shell_(shell),
      editor_(source.scene.def, shell.preferences,
              [this](studio::Command command) { runner_.send(std::move(command)); }),
      renderer_(shell.device, shell.device.window_format(), source.scene.def),
      runner_({source, execution}, wake_window) {}

void SandMode::begin_frame(double /*seconds_since_last*/) {
  if (const auto update = runner_.take_update()) {
    studio::show(*update, renderer_);
    editor_.receive(*update);
  }
  if (editor_.clipboard() != pictured_clip_) {
    pictured_clip_ = editor_.clipboard();
    const Picture picture = studio::picture_of(*pictured_clip_, 1024);
    const gpu::Texture texture = shell_.device.make_texture({picture.width, picture.height});
    shell_.device.write(texture, picture);
    shell_.ui_renderer.forget(clip_picture_);
    clip_picture_ = shell_.ui_renderer.adopt(texture);
  }
}

studio::Actions SandMode::panel_actions() {
  return {{"Search the materials", "", {"/", "Ctrl+F"}, {}, [this] { panel_.start_search(); }}};
}

void SandMode::show_timeline(float width) { desktop::show_timeline(editor_, width); }

std::string SandMode::zoom() const {
  return concat(std::lround(100 * editor_.viewport().scale()), '%');
}

void SandMode::end_frame() {
  const Layout layout = shell_.layout();
  draw_preview(editor_, clip_picture_, layout.scale);
  if (editor_.lens() == sand::Lens::heat) {
    show_legend(layout.canvas, concat("Heat; the air is at ", sand::ambient_heat),
                [](double share) {
                  return render::heat_colour(static_cast<int>(std::lround(share * sand::max_heat)));
                },
                {{0, "0"}, {0.25, "64"}, {0.5, "128"}, {0.76, "192"}, {1, "255"}});
  }
  if (editor_.gliding()) shell_.pacer.request();
}

void SandMode::draw(gpu::Pass& pass) {
  renderer_.draw(pass, editor_.view(std::chrono::steady_clock::now()));
}

}  // namespace alluvium::desktop
