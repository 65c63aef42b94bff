#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "studio/sand/command.hpp"

namespace alluvium::studio {

/// `paste` has no button: pasting puts it in hand.
enum class Tool : std::uint8_t {
  brush,
  line,
  rectangle,
  fill,
  replace,
  emitter,
  eraser,
  picker,
  heat,
  cool,
  stir,
  select,
  pan,
  paste
};

struct ToolDescription {
  const char* name;
  const char* key;
  std::string_view icon;
  const char* hint;
  bool has_pen;  ///< It has a size and a shape.
  bool uses_material;
};

[[nodiscard]] const ToolDescription& describe(Tool tool);

/// How the tools are set.
struct ToolOptions {
  sand::MaterialId material = sand::empty_id;
  int size = 1;
  bool square = false;
  bool hollow = false;           ///< Rectangles.
  double rate = 30;              ///< Of emitters, in percent.
  sand::Velocity push;           ///< The same; y points up.
  double strength = 4;           ///< Of stirring, in cells a tick.
  sand::Velocity heading{1, 0};  ///< The way of the last stir, of length 1; y points down.
};

/// A tool that has been dragged from one cell to another or, if they are the same, only put there.
struct ToolUse {
  Tool tool = Tool::brush;
  ToolOptions options;
  Spot from;
  Spot to;
  bool constrained = false;  ///< To a square, or to a multiple of 45°.

  /// Between the two cells.
  [[nodiscard]] sand::Rect rect() const;
  /// For the tools that act all the while that they are held.
  [[nodiscard]] std::optional<MoveBrush> brush() const;
  /// For those that act when they are let go.
  [[nodiscard]] std::optional<Edit> edit() const;
  /// The cells that it would act on, if the world's content has no say in that.
  [[nodiscard]] std::vector<sand::Rect> cells(int world_width, int world_height) const;
};

/// The corners of a polygon round rectangles that are stacked from the top down.
[[nodiscard]] std::vector<Spot> outline_of(std::span<const sand::Rect> rows);

}  // namespace alluvium::studio
