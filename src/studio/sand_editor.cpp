// How the pointer drives the sand tools.

#include "studio/sand_editor.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace alluvium::studio {
namespace {

/// Pixels a cell from which a jump from one cell to the next can be seen.
constexpr double gliding_scale = 3;

/// Opening a scene is none, and nor is undo if there has been nothing else.
bool is_work(const Command& command, bool after_work) {
  if (const auto* edit = std::get_if<Edit>(&command)) return !std::holds_alternative<Load>(*edit);
  const bool travels =
      std::holds_alternative<Undo>(command) || std::holds_alternative<Redo>(command);
  return std::holds_alternative<MoveBrush>(command) || (travels && after_work);
}

}  // namespace

SandEditor::SandEditor(const sand::WorldDef& def, Preferences& preferences, Send send)
    : preferences_(preferences),
      send_([this, send = std::move(send)](Command command) {
        if (is_work(command, changes() > 0)) note_change();
        send(std::move(command));
      }),
      status_{.def = def},
      palette_(*def.materials) {
  viewport_.set_world(def.width, def.height);
  options_.material = materials().find("sand").value_or(sand::wall_id);
}

void SandEditor::receive(const Sandbox::Update& update) {
  const std::string held = materials()[options_.material].name;
  if (update.status.def.width != status_.def.width ||
      update.status.def.height != status_.def.height)
    selection_.reset();
  if (update.status.def.materials != status_.def.materials)
    palette_ = sand::Palette(*update.status.def.materials);
  status_ = update.status;
  options_.material = materials().find(held).value_or(sand::wall_id);
  if (const auto awaited = materials().find(awaited_material_)) {
    awaited_material_.clear();
    choose_material(*awaited);
  }
  viewport_.set_world(status_.def.width, status_.def.height);
  if (update.copied) clipboard_ = update.copied;
  if (update.picked && *update.picked != sand::empty_id) choose_material(*update.picked);
  follow_pointer();
}

void SandEditor::set_canvas(gpu::Region canvas, double scale) {
  viewport_.set_area(canvas);
  interface_scale_ = scale;
  follow_pointer();
}

bool SandEditor::over_map() const {
  if (drag_) return drag_->grip == Grip::map;
  const auto map = viewport_.map(interface_scale_);
  return map && pointer_ && map->contains(pointer_->x, pointer_->y);
}

std::optional<ToolUse> SandEditor::use() const {
  if (!pointer_ || over_map()) return std::nullopt;
  const Spot spot = viewport_.cell_at(*pointer_);
  ToolUse use{modifiers_.alt ? Tool::picker : tool_, options_, spot, spot, modifiers_.shift};
  use.options.size = preferences_.brush_size;
  use.options.square = preferences_.square_brush;
  if (drag_) {
    use.tool = drag_->tool;
    use.from = drag_->from;
    if (drag_->erases) use.options.material = sand::empty_id;
  }
  return use;
}

/// After anything that may have changed the cell under the pointer, or what is to be watched.
void SandEditor::follow_pointer() {
  const auto now = use();
  if (const auto brush = now && drag_ ? now->brush() : std::nullopt) {
    if (std::exchange(brush_at_, Spot{brush->x, brush->y}) != Spot{brush->x, brush->y})
      send_(*brush);
  }
  const bool glides = preferences_.glide && speed_ <= 1 && viewport_.scale() >= gliding_scale &&
                      lens_ == sand::Lens::colour && !paused_;
  const Watch watch{now ? std::optional(now->to) : std::nullopt, now && now->tool == Tool::fill,
                    lens_, show_awake_,
                    glides ? viewport_.visible(2 * sand::max_speed) : sand::Rect()};
  if (std::exchange(watch_, watch) != watch) send_(watch);
}

void SandEditor::move(Pixel pixel, Modifiers modifiers) {
  const Pixel before = pointer_.value_or(pixel);
  pointer_ = pixel;
  modifiers_ = modifiers;
  if (drag_ && drag_->grip == Grip::map) {
    if (const auto map = viewport_.map(interface_scale_)) {
      viewport_.centre_on((pixel.x - map->x) / map->width * status_.def.width,
                          (pixel.y - map->y) / map->height * status_.def.height);
    }
  } else if (drag_ && drag_->tool == Tool::pan) {
    viewport_.pan(pixel.x - before.x, pixel.y - before.y);
  }
  follow_pointer();
}

void SandEditor::leave() {
  if (!drag_) pointer_.reset();
  follow_pointer();
}

void SandEditor::press(Button button) {
  if (!pointer_ || drag_) return;
  const auto now = use();
  Drag drag{now ? Grip::tool : Grip::map, now ? now->tool : Tool::pan, viewport_.cell_at(*pointer_),
            button == Button::right};
  if (button == Button::middle) drag.tool = Tool::pan;
  if (drag.erases && (tool_ == Tool::paste || tool_ == Tool::select)) {
    cancel();
    return;
  }
  if (drag.erases && drag.tool != Tool::line && drag.tool != Tool::rectangle &&
      drag.tool != Tool::fill)
    drag.tool = Tool::eraser;
  if (drag.tool == Tool::select && selection_ && selection_->contains(drag.from.x, drag.from.y))
    drag.grip = Grip::selection;
  drag_ = drag;
  move(*pointer_, modifiers_);
}

void SandEditor::release() {
  const auto done = use();
  const auto drag = std::exchange(drag_, std::nullopt);
  if (std::exchange(brush_at_, std::nullopt)) send_(LiftBrush{});
  if (!done || !drag) return;
  const auto reaches_world = [&] {
    return world().contains(done->to.x, done->to.y) ||
           std::ranges::any_of(done->cells(world().width, world().height),
                               [&](sand::Rect rect) { return overlap(rect, world()); });
  };

  if (drag->grip == Grip::selection && selection_) {
    const Shift shift{*selection_, done->to.x - done->from.x, done->to.y - done->from.y};
    selection_ = intersection(
        {shift.rect.x + shift.dx, shift.rect.y + shift.dy, shift.rect.width, shift.rect.height},
        world());
    if (done->from != done->to) send_(shift);
  } else if (done->tool == Tool::select) {
    selection_ = done->from == done->to ? sand::Rect() : intersection(done->rect(), world());
  } else if (done->tool == Tool::picker) {
    send_(Pick{done->to});
  } else if (const auto rect = clip_rect(done->to); done->tool == Tool::paste && rect) {
    send_(Paste{clipboard_, rect->x, rect->y});
  } else if (const auto edit = done->edit(); edit && reaches_world()) {
    send_(*edit);
  }
  if (selection_ && selection_->empty()) selection_.reset();
  follow_pointer();
}

void SandEditor::wheel(double notches) {
  wheel_ += std::clamp(notches, -100.0, 100.0);
  const auto whole = static_cast<int>(wheel_);
  wheel_ -= whole;
  if (whole == 0) return;
  if (!modifiers_.control && (modifiers_.shift || preferences_.wheel_sizes_brush)) {
    resize_pen(whole);
  } else {
    zoom(whole);
  }
}

void SandEditor::pinch(Pixel centre, Pixel shift, double factor) {
  viewport_.zoom_to(viewport_.scale() * factor, {centre.x - shift.x, centre.y - shift.y});
  if (!viewport_.fitted()) viewport_.pan(shift.x, shift.y);
  leave();
}

bool SandEditor::cancel() {
  if (drag_) {
    drag_.reset();
    release();
  } else if (tool_ == Tool::paste) {
    tool_ = Tool::select;
  } else if (selection_) {
    selection_.reset();
  } else {
    return false;
  }
  return true;
}

void SandEditor::open(Source source) {
  send_(Load{std::make_shared<const Source>(std::move(source))});
  selection_.reset();
  viewport_.fit();
  set_paused(false);
}

void SandEditor::hold(std::shared_ptr<const sand::Clip> clip) {
  clipboard_ = std::move(clip);
  choose_tool(Tool::paste);
}

void SandEditor::choose_material(sand::MaterialId material) {
  if (material == sand::empty_id || material >= materials().size()) return;
  options_.material = material;
  choose_tool(drawing_tool_);
}

void SandEditor::use_pack(const io::Pack& pack) {
  const auto table = pack.over(status_.def.materials);
  if (table->text() == materials().text()) return;
  if (table->size() > materials().size()) awaited_material_ = table->names().back();
  send_(SetMaterials{table});
}

void SandEditor::choose_tool(Tool tool) {
  tool_ = tool;
  if (describe(tool).uses_material) drawing_tool_ = tool;
  if (tool != Tool::select) selection_.reset();
  if (brush_at_) brush_at_ = Spot{sand::max_coordinate + 1, 0};  // So that it is sent again.
  follow_pointer();
}

void SandEditor::seek(std::int64_t time) {
  paused_ = true;
  status_.timeline.now = std::clamp(time, status_.timeline.earliest, status_.timeline.latest);
  send_(Seek{time});
}

void SandEditor::set_paused(bool paused) { send_(SetPaused{paused_ = paused}); }

void SandEditor::set_speed(double speed) { send_(SetSpeed{speed_ = speed}); }

void SandEditor::resize_pen(int notches) {
  const Control size = preferences_.control("brush_size");
  size.set(size.setting.nudge(size.value, notches));
  choose_tool(tool_);
}

void SandEditor::zoom(int notches) {
  viewport_.zoom(notches, pointer_ && !over_map() ? *pointer_ : viewport_.middle());
  follow_pointer();
}

void SandEditor::flip(sand::Axis axis) {
  if (tool_ == Tool::paste && clipboard_) {
    auto flipped = std::make_shared<sand::Clip>(*clipboard_);
    flipped->flip(axis);
    clipboard_ = std::move(flipped);
  } else if (selection_) {
    send_(Flip{*selection_, axis});
  }
}

std::optional<sand::Rect> SandEditor::clip_rect(Spot centre) const {
  if (!clipboard_) return std::nullopt;
  const Raster<sand::PackedCell>& cells = clipboard_->cells;
  return sand::Rect{centre.x - (cells.width / 2), centre.y - (cells.height / 2), cells.width,
                    cells.height};
}

}  // namespace alluvium::studio
