// The part of `SandEditor` that says what to draw.

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "core/step_clock.hpp"
#include "core/text.hpp"
#include "studio/sand/body_marks.hpp"
#include "studio/sand/reach.hpp"
#include "studio/sand/sand_editor.hpp"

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

/// The nearest of eight.
const char* way_of(sand::Velocity flow) {
  constexpr std::array ways{"right", "down-right", "down", "down-left",
                            "left",  "up-left",    "up",   "up-right"};
  return ways.at(std::lround(4 * std::atan2(flow.y, flow.x) / std::numbers::pi) & 7);
}

constexpr Colour accent{232, 190, 104};

/// Draws in the cells of a viewport.
class Pen {
 public:
  Pen(const Viewport& view, double scale, DrawList& list)
      : view_(view),
        seen_(view.visible(2)),
        thickness_(std::max(std::floor(scale), 1.0)),
        list_(list) {}

  [[nodiscard]] Pixel at(int x, int y) const {
    const Pixel pixel = view_.pixel_of(x, y);
    return {std::round(pixel.x), std::round(pixel.y)};
  }
  [[nodiscard]] Pixel from(sand::Rect rect) const { return at(rect.x, rect.y); }
  [[nodiscard]] Pixel to(sand::Rect rect) const {
    return at(rect.x + rect.width, rect.y + rect.height);
  }

  void fill(sand::Rect rect, Colour colour) const {
    rect = intersection(rect, seen_);
    if (!rect.empty()) list_.boxes.push_back({from(rect), to(rect), colour});
  }
  void outline(std::span<const Spot> corners, Colour colour) const {
    std::vector<Pixel> pixels;
    for (const Spot corner : corners) pixels.push_back(at(corner.x, corner.y));
    list_.outline(pixels, colour, thickness_);
  }
  void frame(sand::Rect rect, Colour colour) const {
    list_.frame(from(rect), to(rect), colour, thickness_);
  }

  /// Dots that lead away from the rim of a pen, which has those corners.
  void point_out(std::span<const Spot> corners, sand::Velocity way) const {
    if (corners.empty()) return;
    const auto [west, east] = std::ranges::minmax(corners, {}, &Spot::x);
    const auto [north, south] = std::ranges::minmax(corners, {}, &Spot::y);
    const Pixel first = at(west.x, north.y);
    const Pixel last = at(east.x, south.y);
    for (int dot = 1; dot <= 3; ++dot) {
      const double reach = ((last.x - first.x) / 2) + (7 * dot * thickness_);
      const double radius = (1.7 - (0.25 * dot)) * thickness_;
      list_.rings.push_back(
          {{((first.x + last.x) / 2) + (reach * way.x), ((first.y + last.y) / 2) + (reach * way.y)},
           radius,
           2 * radius,
           accent});
    }
  }

  /// Just outside the world, where it covers no cell.
  void border(sand::Rect world) const {
    const auto [x0, y0] = from(world);
    const auto [x1, y1] = to(world);
    constexpr Colour grey{42, 45, 56};
    list_.boxes.insert(list_.boxes.end(), {{{x0 - 1, y0 - 1}, {x1 + 1, y0}, grey},
                                           {{x0 - 1, y1}, {x1 + 1, y1 + 1}, grey},
                                           {{x0 - 1, y0}, {x0, y1}, grey},
                                           {{x1, y0}, {x1 + 1, y1}, grey}});
  }

  void frame_map(gpu::Region map, sand::Rect world) const {
    const double scale = static_cast<double>(map.width) / world.width;
    const auto frame_of = [&](sand::Rect part, Colour colour) {
      const auto on_map = [&](int x, int y) {
        return Pixel{std::round(map.x + (x * scale)) - 1, std::round(map.y + (y * scale)) - 1};
      };
      list_.frame(on_map(part.x, part.y), on_map(part.x + part.width, part.y + part.height), colour,
                  thickness_);
    };
    frame_of(world, {152, 157, 171});
    frame_of(intersection(view_.visible(), world), accent);
  }

 private:
  const Viewport& view_;
  sand::Rect seen_;
  double thickness_;
  DrawList& list_;
};

}  // namespace

DrawList SandEditor::draw_list() const {
  const Preview shown = preview();
  DrawList list;
  const Pen pen(viewport_, interface_scale_, list);
  pen.border(world());
  for (const sand::Rect rect : shown.cells) pen.fill(intersection(rect, world()), shown.tint);
  for (const sand::Rect rect : shown.emitters) pen.frame(rect, {110, 220, 255});
  pen.outline(shown.outline, {255, 255, 255, 220});
  if (shown.heading) pen.point_out(shown.outline, *shown.heading);
  const auto middle_of = [&](int x, int y) { return viewport_.pixel_of(x + 0.5, y + 0.5); };
  const auto map = viewport_.map(interface_scale_);
  for (const sand::Rect seen = viewport_.visible(reach()); const sand::Pin& pin : status_.pins) {
    const Pixel at = middle_of(pin.x, pin.y);
    if (seen.contains(pin.x, pin.y) && !(map && map->contains(at.x, at.y)))
      draw_pin(list, pin, at, interface_scale_);
  }
  if (const auto& pin = shown.pin)
    draw_pin(list, *pin, middle_of(pin->x, pin->y), interface_scale_, 0.5);
  if (const auto& hand = status_.hand) {
    const Pixel to = hand_at_ && pointer_ ? *pointer_ : middle_of(hand->target.x, hand->target.y);
    (status_.aim ? draw_aim : draw_tether)(list, middle_of(hand->held.x, hand->held.y), to,
                                           interface_scale_);
  }
  if (shown.selection) pen.frame(*shown.selection, accent);
  if (shown.clip) {
    list.image = {pen.from(*shown.clip), pen.to(*shown.clip), clipboard_picture_, 0.75};
    pen.frame(*shown.clip, accent);
  }
  if (map) pen.frame_map(*map, world());
  if (pointer_ && !shown.label.empty())
    list.tags.push_back(
        {{pointer_->x + (18 * interface_scale_), pointer_->y + (16 * interface_scale_)},
         shown.label});
  return list;
}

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
  if (tool == Tool::stir) preview.heading = options_.heading;
  if (tool == Tool::paste) preview.clip = clip_rect(now->to);
  if (drag_ && now->brush()) preview.cells.clear();  // It would veil what is being drawn.
  if (drag_ && drag_->sketch) {
    preview.cells = drag_->sketch->cells();
    preview.tint.a = 220;
  }

  if (tool == Tool::pin && nearest_pin(status_.pins, now->to, reach())) {
    preview.label = "Remove";
  } else if (tool == Tool::pin) {
    preview.pin = now->pin();
  } else if (const auto& aim = status_.aim) {
    preview.label = fmt::format("Throw at {:.1f} cells a tick", std::hypot(aim->x, aim->y));
  } else if (drag_ && (boxed || tool == Tool::emitter)) {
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
  std::string text = fmt::format("{}{}{}{}, heat {}", under->loose ? "loose " : "",
                                 under->wet ? "wet " : "", under->charged ? "charged " : "",
                                 materials()[under->material].name, std::lround(under->heat));
  if (std::abs(under->pressure) >= 0.0005) text += fmt::format(", {:+.3f} atm", under->pressure);
  if (const double speed = std::hypot(under->flow.x, under->flow.y);
      speed >= sand::least_shown_flow)
    text += fmt::format(", flow {:.1f} {}", speed, way_of(under->flow));
  return fmt::format("{}  at {}, {}", text, under->spot.x, under->spot.y);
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
  if (lens_ == sand::Lens::pressure) {
    return Legend{"Pressure in atm, and flow",
                  [](double share) {
                    return render::pressure_colour(static_cast<int>(std::lround(std::lerp(
                        sand::lowest_pressure_level, sand::highest_pressure_level, share))));
                  },
                  {"-1", "-0.1", "0", "+0.1", "+1", "+10"}};
  }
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
          preferences_.plain_cells ? render::SandLook::plain : render::SandLook::studio,
          preferences_.glow,
          status_.ticks,
          viewport_.map(interface_scale_)};
}

void show(const Sandbox::Update& update, render::SandRenderer& renderer) {
  if (!update.picture) return;
  if (update.picture->new_layout) renderer.reset(update.status.def);
  renderer.upload(update.picture->patches, update.picture->lens);
  renderer.set_glides(update.picture->glides);
  renderer.set_arrows(update.picture->arrows, update.picture->arrow_spacing);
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
