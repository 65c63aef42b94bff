// The part of `SandEditor` that says what to draw.

#include <algorithm>

#include "core/step_clock.hpp"
#include "core/text.hpp"
#include "studio/sand_editor.hpp"

namespace alluvium::studio {
namespace {

Colour tint_of(const ToolUse& use, const sand::Palette& palette) {
  if (use.tool == Tool::heat) return {255, 110, 40, 50};
  if (use.tool == Tool::cool) return {110, 190, 255, 50};
  if (!describe(use.tool).uses_material) return {255, 255, 255, 20};
  if (use.options.material == sand::empty_id) return {255, 255, 255, 70};
  Colour colour = palette.colour({use.options.material, sand::shade_count / 2});
  colour.a = use.brush() ? 50 : (use.tool == Tool::fill ? 80 : 150);
  return colour;
}

}  // namespace

Preview SandEditor::preview() const {
  Preview preview{.selection = selection_};
  const auto now = use();
  const Tool tool = now ? now->tool : tool_;
  if (tool == Tool::emitter || tool == Tool::eraser) {
    for (const sand::Emitter& emitter : status_.emitters) {
      if (emitter.until > status_.ticks) preview.emitters.push_back(emitter.rect);
    }
  }
  if (!now) return preview;
  if (drag_ && drag_->grip == Grip::selection && preview.selection) {
    preview.selection->x += now->to.x - now->from.x;
    preview.selection->y += now->to.y - now->from.y;
    return preview;
  }

  preview.tint = tint_of(*now, palette_);
  preview.cells = now->cells(world().width, world().height);
  const bool boxed = tool == Tool::rectangle || tool == Tool::select;
  preview.outline = boxed ? outline_of(std::vector{now->rect()}) : outline_of(preview.cells);
  if (tool == Tool::fill && status_.flood) preview.cells = *status_.flood;
  if (tool == Tool::paste) preview.clip = clip_rect(now->to);
  if (drag_ && now->brush()) preview.cells.clear();  // It would veil what is being drawn.

  if (drag_ && (boxed || tool == Tool::emitter)) {
    preview.label = fmt::format("{} × {}", now->rect().width, now->rect().height);
  } else if (const auto& under = status_.under_pointer; under && !drag_) {
    const bool blank = under->material == sand::empty_id;
    const std::string& name = materials()[under->material].name;
    if (tool == Tool::picker && !blank) preview.label = name;
    if (tool == Tool::replace)
      preview.label =
          fmt::format("{} to {}", blank ? "anything" : name, materials()[options_.material].name);
  }
  return preview;
}

std::string SandEditor::hint() const { return describe(tool_).hint; }

std::string SandEditor::reading() const {
  const auto& under = status_.under_pointer;
  if (!under) return {};
  return fmt::format("{}, heat {}  at {}, {}", materials()[under->material].name,
                     std::lround(under->heat), under->spot.x, under->spot.y);
}

std::string SandEditor::pace(double frames_per_second) const {
  if (paused_) return fmt::format("Paused at tick {}", status_.ticks);
  if (status_.at_rest) return "At rest";
  return fmt::format(
      "{}{:.2f} ms a tick",
      frames_per_second > 0 ? fmt::format("{} FPS, ", std::lround(frames_per_second)) : "",
      status_.ms_per_tick);
}

std::string SandEditor::zoom_text() const {
  return fmt::format("{}%", std::lround(100 * viewport_.scale()));
}

std::optional<Legend> SandEditor::legend() const {
  if (lens_ != sand::Lens::heat) return std::nullopt;
  return Legend{fmt::format("Heat; the air is at {}", sand::ambient_heat),
                [](double share) {
                  return render::heat_colour(static_cast<int>(std::lround(share * sand::max_heat)));
                },
                {"0", "64", "128", "192", "255"}};
}

render::SandView SandEditor::view(std::chrono::steady_clock::time_point now) const {
  const Pixel corner = viewport_.pixel_of(0, 0);
  const double steps =
      std::chrono::duration<double>(now - status_.stepped).count() * StepClock::steps_per_second;
  const double phase = std::min(status_.phase + (std::clamp(steps, 0.0, 1.0) * speed_), 1.0);
  return {viewport_.area(),
          corner.x,
          corner.y,
          viewport_.scale(),
          gliding() ? phase : 0,
          preferences_.glow,
          viewport_.map(interface_scale_)};
}

std::string seconds_back(std::int64_t ticks) {
  if (ticks == 0) return "now";
  return fmt::format("−{:.{}f} s", static_cast<double>(ticks) / sand::ticks_per_second,
                     ticks < sand::ticks_per_second ? 2 : 1);
}

void show(const Sandbox::Update& update, render::SandRenderer& renderer) {
  if (!update.picture) return;
  if (update.picture->new_layout) renderer.reset(update.status.def);
  renderer.upload(update.picture->patches, update.picture->lens);
  renderer.set_glides(update.picture->glides);
  renderer.set_awake(update.picture->awake);
}

Picture picture_of(const sand::Clip& clip, int side) {
  const sand::Palette palette(*clip.materials);
  const int longer = std::max(clip.cells.width, clip.cells.height);
  const int pixels = longer > side ? side : longer * (side / longer);
  Picture picture(std::max(clip.cells.width * pixels / longer, 1),
                  std::max(clip.cells.height * pixels / longer, 1));
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      const sand::PackedCell& cell = clip.cells.at(x * longer / pixels, y * longer / pixels);
      picture.at(x, y) = palette.colour(sand::look_of(cell, *clip.materials));
      if (cell.material == sand::empty_id) picture.at(x, y).a = 0;
    }
  }
  return picture;
}

}  // namespace alluvium::studio
