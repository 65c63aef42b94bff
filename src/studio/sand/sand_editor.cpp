// How the pointer drives the sand tools.

#include "studio/sand/sand_editor.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "studio/sand/material_list.hpp"

namespace alluvium::studio {
namespace {

/// Pixels a cell from which a jump from one cell to the next can be seen.
constexpr double gliding_scale = 3;

/// Pixels at the usual scale: the least between arrows, and how far a stir goes before it turns.
constexpr double arrow_pitch = 18;
constexpr double towline = 10;
/// The same: how far the pointer may miss a body or a pin by.
constexpr double leeway = 8;

/// A second finger that comes later than this does not take back what the first has drawn.
constexpr std::chrono::milliseconds latest_second_finger{1500};

}  // namespace

SandEditor::SandEditor(const sand::WorldDef& def, Preferences& preferences, Send send)
    : preferences_(preferences),
      send_(std::move(send)),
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
  // An undo may bring back another world's speed, but a late update must not move the slider.
  if (status_.speeds_set >= speeds_sent_) speed_ = status_.timeline.speed;
  options_.material = materials().find(held).value_or(sand::wall_id);
  if (const auto awaited = materials().find(awaited_material_)) choose_material(*awaited);
  viewport_.set_world(status_.def.width, status_.def.height);
  if (!update.remark.empty()) remark_ = update.remark;
  if (update.copied) set_clipboard(update.copied);
  if (early_paste_ && clipboard_ && tool_ == Tool::paste) paste_at(*early_paste_);
  if (picked_with_ && update.picked && is_material(*update.picked)) {
    take_material(*update.picked);
    if (tool_ == picked_with_) choose_tool(drawing_tool_);
  }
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
  use.options.loose = options_.loose && materials()[use.options.material].kind == sand::Kind::solid;
  if (!is_facing_chosen(use.options.material)) use.options.facing = sand::Facing::either;
  return use;
}

bool SandEditor::is_facing_chosen(sand::MaterialId material) const {
  return materials()[material].faces.value_or(sand::Facing::either) != sand::Facing::either;
}

int SandEditor::reach() const {
  return static_cast<int>(
      std::min<double>(leeway * interface_scale_ / viewport_.scale(), sand::max_world_side));
}

/// After anything that may have changed the cell under the pointer, or what is to be watched.
void SandEditor::follow_pointer() {
  const auto now = use();
  if (const auto brush = now && drag_ ? now->brush() : std::nullopt;
      brush && std::exchange(brush_at_, now->to) != now->to) {
    if (drag_->sketch) {
      drag_->sketch->extend(*brush, world().width, world().height);
    } else {
      send_(*brush);
    }
  }
  if (now && hand_at_ && std::exchange(hand_at_, now->to) != now->to) send_(LeadHand{now->to});
  const bool glides = preferences_.glide && speed_ <= 1 && viewport_.scale() >= gliding_scale &&
                      lens_ == sand::Lens::colour && !paused_;
  Watch watch{now ? std::optional(now->to) : std::nullopt, now && now->tool == Tool::fill, lens_,
              show_awake_, glides ? viewport_.visible(2 * sand::max_speed) : sand::Rect()};
  if (lens_ == sand::Lens::pressure) {
    watch.arrow_spacing = static_cast<int>(std::ceil(std::min<double>(
        arrow_pitch * interface_scale_ / viewport_.scale(), sand::max_world_side)));
    watch.arrows = viewport_.visible(watch.arrow_spacing);
  }
  if (std::exchange(watch_, watch) != watch) send_(watch);
}

/// A hand that comes to rest trembles, and that must not turn the wind round.
void SandEditor::steer(Pixel pointer, Pixel& trailer) {
  const double length = towline * interface_scale_;
  const double distance = std::hypot(pointer.x - trailer.x, pointer.y - trailer.y);
  if (distance <= length + 0.5) return;
  options_.heading = {(pointer.x - trailer.x) / distance, (pointer.y - trailer.y) / distance};
  trailer = {pointer.x - (length * options_.heading.x), pointer.y - (length * options_.heading.y)};
  brush_at_ = Spot{sand::max_coordinate + 1, 0};  // So that it is sent again.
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
  } else if (drag_ && drag_->tool == Tool::stir) {
    steer(pixel, drag_->trailer);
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
            button == Button::right, *pointer_};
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
  remark_.clear();
  if (now && drag.tool == Tool::brush && now->options.loose) drag.sketch.emplace();
  if (drag.tool == Tool::grab) {
    hand_at_ = drag.from;
    send_(CloseHand{drag.from, reach()});
  }
  drag_ = drag;
  move(*pointer_, modifiers_);
}

void SandEditor::release() {
  const auto done = use();
  const auto drag = std::exchange(drag_, std::nullopt);
  if (std::exchange(brush_at_, std::nullopt)) send_(LiftBrush{});
  if (std::exchange(hand_at_, std::nullopt)) send_(OpenHand{.throws = drag.has_value()});
  if (!done || !drag) return;
  const auto reaches_world = [&] {
    return world().contains(done->to.x, done->to.y) ||
           std::ranges::any_of(done->cells(world().width, world().height),
                               [&](sand::Rect rect) { return overlap(rect, world()); });
  };

  if (drag->grip == Grip::selection && selection_) {
    move_selection(done->to.x - done->from.x, done->to.y - done->from.y);
  } else if (done->tool == Tool::select) {
    selection_ = done->from == done->to ? sand::Rect() : intersection(done->rect(), world());
  } else if (drag->sketch) {
    send_(DrawStroke{
        drag->sketch->lines(),
        {.material = done->options.material, .loose = true, .facing = done->options.facing}});
  } else if (done->tool == Tool::pin) {
    send_(TogglePin{done->pin(), reach()});
  } else if (done->tool == Tool::picker) {
    picked_with_ = tool_;
    send_(Pick{done->to});
  } else if (done->tool == Tool::paste) {
    paste_at(done->to);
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

void SandEditor::abandon() {
  if (!drag_) return;
  if ((brush_at_ || hand_at_) &&
      std::chrono::steady_clock::now() - drag_->since < latest_second_finger)
    send_(RetractBrush{});
  cancel();
}

/// Some of it stays in the world, to take hold of.
void SandEditor::move_selection(int dx, int dy) {
  if (!selection_) return;
  const sand::Rect from = *selection_;
  selection_->x = std::clamp(from.x + dx, 1 - from.width, world().width - 1);
  selection_->y = std::clamp(from.y + dy, 1 - from.height, world().height - 1);
  if (selection_ != from)
    send_(MoveSelection{from, selection_->x - from.x, selection_->y - from.y});
}

void SandEditor::paste_at(Spot centre) {
  const auto rect = clip_rect(centre);
  early_paste_ = rect ? std::nullopt : std::optional(centre);
  if (rect) send_(Paste{clipboard_, rect->x, rect->y});
}

void SandEditor::set_clipboard(std::shared_ptr<const sand::Clip> clip) {
  clipboard_ = std::move(clip);
  clipboard_picture_ = std::make_shared<const Picture>(picture_of(*clipboard_, 1024));
}

bool SandEditor::cancel() {
  if (drag_) {
    drag_.reset();
    release();
  } else if (!remark_.empty()) {
    remark_.clear();
  } else if (tool_ == Tool::paste) {
    tool_ = Tool::select;
  } else if (selection_) {
    selection_.reset();
  } else {
    return false;
  }
  return true;
}

void SandEditor::open(Source source, bool paused) {
  release();
  set_paused(true);
  viewport_.set_world(source.scene.def.width, source.scene.def.height);
  const double speed = source.scene.speed;
  send_(Load{std::make_shared<const Source>(std::move(source))});
  set_speed(speed);
  selection_.reset();
  viewport_.fit();
  set_paused(paused);
}

io::Json SandEditor::remember() const {
  io::Json choices{{"paused", paused_},
                   {"speed", speed_},
                   {"material", materials()[options_.material].name},
                   {"tool", describe(tool_ == Tool::paste ? Tool::select : tool_).name}};
  if (!viewport_.fitted())
    choices["zoom"] = {viewport_.scale(), viewport_.centre().x, viewport_.centre().y};
  return choices;
}

void SandEditor::recall(const io::Json& choices) {
  set_speed(std::clamp(choices.value("speed", speed_), sand::slowest_speed, sand::fastest_speed));
  const std::string name = choices.value("material", "");
  options_.material = materials().find(name).value_or(options_.material);
  options_.facing = materials()[options_.material].faces.value_or(sand::Facing::either);
  for (int index = 0; index < static_cast<int>(Tool::paste); ++index) {
    if (choices.value("tool", "") == describe(static_cast<Tool>(index)).name)
      choose_tool(static_cast<Tool>(index));
  }
  if (choices.contains("zoom")) {
    const auto [scale, x, y] = choices["zoom"].get<std::array<double, 3>>();
    viewport_.zoom_to(std::max(scale, 0.001), viewport_.middle());
    if (!viewport_.fitted()) viewport_.centre_on(x, y);
  }
}

void SandEditor::choose_searched() {
  const std::string words = std::exchange(search_, {});
  if (const auto match = best_match(materials(), words); match && !words.empty())
    choose_material(*match);
}

void SandEditor::hold(std::shared_ptr<const sand::Clip> clip) {
  set_clipboard(std::move(clip));
  choose_tool(Tool::paste);
}

bool SandEditor::is_material(sand::MaterialId id) const {
  return id != sand::empty_id && id < materials().size();
}

void SandEditor::take_material(sand::MaterialId material) {
  if (options_.material != material && is_facing_chosen(material))
    options_.facing = materials()[material].faces.value_or(options_.facing);
  options_.material = material;
}

void SandEditor::choose_material(sand::MaterialId material) {
  awaited_material_.clear();
  picked_with_.reset();
  if (!is_material(material)) return;
  take_material(material);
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
  early_paste_.reset();
  remark_.clear();
  if (describe(tool).uses_material) drawing_tool_ = tool;
  if (tool != Tool::select) selection_.reset();
  if (brush_at_) brush_at_ = Spot{sand::max_coordinate + 1, 0};  // So that it is sent again.
  follow_pointer();
}

void SandEditor::seek(Seek moment) {
  paused_ = true;
  status_.timeline.now =
      std::clamp(moment.time, status_.timeline.earliest, status_.timeline.latest);
  status_.timeline.edits = moment.edits;
  send_(moment);
}

void SandEditor::set_paused(bool paused) {
  remark_.clear();
  send_(SetPaused{paused_ = paused});
}

void SandEditor::set_speed(double speed) {
  ++speeds_sent_;
  send_(SetSpeed{speed_ = speed});
}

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
    set_clipboard(std::move(flipped));
  } else if (selection_) {
    send_(MoveSelection{*selection_, 0, 0, axis});
  }
}

std::optional<sand::Rect> SandEditor::clip_rect(Spot centre) const {
  if (!clipboard_) return std::nullopt;
  const Raster<sand::PackedCell>& cells = clipboard_->cells;
  return sand::Rect{centre.x - (cells.width / 2), centre.y - (cells.height / 2), cells.width,
                    cells.height};
}

}  // namespace alluvium::studio
