#include "studio/sand/sand_tools.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <iterator>

#include "studio/controls/icons.hpp"
#include "studio/sand/runs.hpp"

namespace alluvium::studio {
namespace {

int toward(int distance, int offset) { return offset < 0 ? -distance : distance; }

sand::Line line_of(const ToolUse& use) {
  int dx = use.to.x - use.from.x;
  int dy = use.to.y - use.from.y;
  if (use.constrained) {
    // 5/12 is the tangent of 22.6°.
    const int longer = std::max(std::abs(dx), std::abs(dy));
    for (int* offset : {&dx, &dy})
      *offset = 12 * std::abs(*offset) < 5 * longer ? 0 : toward(longer, *offset);
  }
  return {use.from.x,      use.from.y,       use.from.x + dx,
          use.from.y + dy, use.options.size, use.options.square};
}

DrawRectangle rectangle_of(const ToolUse& use) {
  return {use.rect(), use.options.material, use.options.hollow ? use.options.size : 0,
          use.options.loose, use.options.facing};
}

/// A click gives a spout as wide as the pen.
sand::Rect emitter_rect(const ToolUse& use) {
  if (use.from != use.to) return use.rect();
  return {use.to.x - ((use.options.size - 1) / 2), use.to.y, use.options.size, 1};
}

}  // namespace

const ToolDescription& describe(Tool tool) {
  static constexpr auto tools = std::to_array<ToolDescription>({
      {"Brush", "B", icon::brush, "Drag to draw; hold to pour. The right button erases.", true,
       true, true},
      {"Line", "L", icon::line, "Drag a line. Shift keeps it to multiples of 45°.", true, true,
       true},
      {"Rectangle", "R", icon::rectangle, "Drag a rectangle. Shift keeps it square.", false, true,
       true},
      {"Fill", "F", icon::fill, "Click to change all that is joined to a cell.", false, true, true},
      {"Replace", "X", icon::replace, "Changes only the material that you press on.", true, true},
      {"Emitter", "M", icon::emitter, "Click or drag to place a source. The right button erases.",
       false, true},
      {"Eraser", "E", icon::eraser, "Drag to erase cells, emitters and pins.", true, false},
      {"Picker", "I", icon::picker, "Click to take a material. Alt does this with any tool.", false,
       false},
      {"Heat", "T", icon::heat, "Hold to melt, boil and set alight.", true, false},
      {"Cool", "C", icon::cool, "Hold to freeze, condense and put out.", true, false},
      {"Stir", "W", icon::stir, "Drag to stir liquid and air; hold to keep blowing.", true, false},
      {"Grab", "D", icon::grab, "Drag a solid to carry it, and release it to throw it.", false,
       false},
      {"Pin", "N", icon::pin, "Click a solid to pin it there, or a pin to remove it.", false,
       false},
      {"Select", "S", icon::select, "Drag to select; drag the selection to move it.", false, false},
      {"Pan", "P", icon::pan, "Drag to move the view, as the middle button always does.", false,
       false},
      {"Paste", "", {}, "Click to put the copy down. Esc ends pasting.", false, false},
  });
  return tools.at(static_cast<std::size_t>(tool));
}

sand::Rect ToolUse::rect() const {
  int dx = to.x - from.x;
  int dy = to.y - from.y;
  if (constrained) {
    const int side = std::max(std::abs(dx), std::abs(dy));
    dx = toward(side, dx);
    dy = toward(side, dy);
  }
  return {from.x + std::min(dx, 0), from.y + std::min(dy, 0), std::abs(dx) + 1, std::abs(dy) + 1};
}

std::optional<MoveBrush> ToolUse::brush() const {
  const auto with = [&](sand::MaterialId material, Effect effect) {
    return MoveBrush{to.x,   to.y,           options.size, material,
                     effect, options.square, std::nullopt, options.facing};
  };
  switch (tool) {
    case Tool::brush: return with(options.material, Effect::paint);
    case Tool::replace: return with(options.material, Effect::replace);
    case Tool::eraser: return with(sand::empty_id, Effect::paint);
    case Tool::heat: return with(sand::empty_id, Effect::heat);
    case Tool::cool: return with(sand::empty_id, Effect::cool);
    case Tool::stir: {
      MoveBrush paddle = with(sand::empty_id, Effect::paint);
      paddle.stir = {options.strength * options.heading.x, options.strength * options.heading.y};
      return paddle;
    }
    default: return std::nullopt;
  }
}

std::optional<Edit> ToolUse::edit() const {
  switch (tool) {
    case Tool::line:
      return DrawLine{
          line_of(*this),
          {.material = options.material, .loose = options.loose, .facing = options.facing}};
    case Tool::rectangle: return rectangle_of(*this);
    case Tool::fill: return Fill{to.x, to.y, options.material, options.loose, options.facing};
    case Tool::emitter:
      return PlaceEmitter{{options.material,
                           emitter_rect(*this),
                           options.rate / 100,
                           {options.push.x, -options.push.y}}};
    default: return std::nullopt;
  }
}

sand::Pin ToolUse::pin() const {
  if (options.motor == Motor::off) return {to.x, to.y};
  return {to.x, to.y, options.motor == Motor::clockwise ? options.spin : -options.spin};
}

std::vector<sand::Rect> ToolUse::cells(int world_width, int world_height) const {
  if (brush()) {
    return sand::cover(sand::Line{to.x, to.y, to.x, to.y, options.size, options.square},
                       world_width, world_height);
  }
  switch (tool) {
    case Tool::line: return sand::cover(line_of(*this), world_width, world_height);
    case Tool::rectangle: return cells_of(rectangle_of(*this));
    case Tool::emitter: return {emitter_rect(*this)};
    case Tool::select: return {rect()};
    case Tool::picker: return {{to.x, to.y, 1, 1}};
    default: return {};
  }
}

void Sketch::extend(const MoveBrush& brush, int world_width, int world_height) {
  const int x = std::clamp(brush.x, -sand::max_coordinate, sand::max_coordinate);
  const int y = std::clamp(brush.y, -sand::max_coordinate, sand::max_coordinate);
  const Spot from = lines_.empty() ? Spot{x, y} : Spot{lines_.back().x1, lines_.back().y1};
  lines_.push_back({from.x, from.y, x, y, brush.size, brush.square});
  std::ranges::copy(sand::cover(lines_.back(), world_width, world_height),
                    std::back_inserter(runs_));
  runs_ = merged_runs(runs_);
}

std::vector<sand::Rect> Sketch::cells() const { return stacked(runs_); }

std::vector<Spot> outline_of(std::span<const sand::Rect> rows) {
  std::vector<Spot> corners;
  const auto add_side = [&](int x, int from_y, int to_y) {
    if (!corners.empty() && corners.back() == Spot{x, from_y}) {
      corners.back().y = to_y;
    } else {
      corners.insert(corners.end(), {{x, from_y}, {x, to_y}});
    }
  };
  for (const sand::Rect row : rows) add_side(row.x + row.width, row.y, row.y + row.height);
  for (std::size_t i = rows.size(); i-- > 0;)
    add_side(rows[i].x, rows[i].y + rows[i].height, rows[i].y);
  return corners;
}

}  // namespace alluvium::studio
