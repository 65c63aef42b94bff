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
  grab,
  pin,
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
  bool draws_loose = false;  ///< It can make a body.
};

enum class Motor : std::uint8_t { off, clockwise, anticlockwise };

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
  bool loose = false;            ///< Solids are drawn as bodies.
  sand::Facing facing = sand::Facing::either;  ///< Of a material that faces one way.
  Motor motor = Motor::off;                    ///< Of pins.
  double spin = 2;                             ///< Of a motor, in degrees a tick.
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
  [[nodiscard]] sand::Pin pin() const;
  /// The cells that it would act on, if the world's content has no say in that.
  [[nodiscard]] std::vector<sand::Rect> cells(int world_width, int world_height) const;
};

/// A stroke that is only shown until it ends, since a body would fall from under the brush.
class Sketch {
 public:
  /// Leads it on to there, in a world of that size.
  void extend(const MoveBrush& brush, int world_width, int world_height);

  [[nodiscard]] const std::vector<sand::Line>& lines() const { return lines_; }
  /// In rectangles that do not overlap.
  [[nodiscard]] std::vector<sand::Rect> cells() const;

 private:
  std::vector<sand::Line> lines_;
  std::vector<sand::Rect> runs_;
};

/// The corners of a polygon round rectangles that are stacked from the top down.
[[nodiscard]] std::vector<Spot> outline_of(std::span<const sand::Rect> rows);

}  // namespace alluvium::studio
