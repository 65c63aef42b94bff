#pragma once

#include <chrono>
#include <functional>
#include <optional>

#include "io/scenes/scene_file.hpp"
#include "render/sand_renderer.hpp"
#include "studio/controls/editor.hpp"
#include "studio/controls/preferences.hpp"
#include "studio/sand/sand_tools.hpp"
#include "studio/sand/sandbox.hpp"
#include "studio/sand/viewport.hpp"

namespace alluvium::studio {

/// What the tool in hand would do, to be drawn over the world. All is in cells.
struct Preview {
  std::vector<sand::Rect> cells;
  Colour tint;
  std::vector<Spot> outline;
  std::optional<sand::Velocity> heading;  ///< The way that a stir goes.
  std::optional<sand::Rect> selection;
  std::optional<sand::Rect> clip;    ///< Where the clipboard would go.
  std::vector<sand::Rect> emitters;  ///< With the tools that place or erase them.
  std::optional<sand::Pin> pin;      ///< That a click would place.
  std::string label;                 ///< Beside the pointer.
};

class SandEditor final : public Editor {
 public:
  using Send = std::function<void(Command)>;

  SandEditor(const sand::WorldDef& def, Preferences& preferences, Send send);

  void receive(const Sandbox::Update& update);

  void set_canvas(gpu::Region canvas, double scale) override;
  void move(Pixel pixel, Modifiers modifiers) override;
  void leave() override;
  void press(Button button) override;
  void release() override;
  void wheel(double notches) override;
  void pinch(Pixel centre, Pixel shift, double factor) override;
  void abandon() override;
  bool cancel() override;
  void set_paused(bool paused) override;

  [[nodiscard]] Controls controls() override;
  [[nodiscard]] std::vector<Gesture> gestures() const override;
  [[nodiscard]] const char* pinch_meaning() const override { return "Zoom and pan"; }
  [[nodiscard]] DrawList draw_list() const override;
  [[nodiscard]] std::string hint() const override;
  [[nodiscard]] std::string pace(double frames_per_second) const override;
  [[nodiscard]] std::optional<Legend> legend() const override;

  [[nodiscard]] std::string reading() const override;
  [[nodiscard]] std::string message() const override { return remark_; }
  [[nodiscard]] std::string zoom_text() const override;
  [[nodiscard]] io::Json remember() const override;
  void recall(const io::Json& choices) override;

  /// It is one more action, which can be undone.
  void open(Source source, bool paused);
  /// Puts it in hand, as pasting does.
  void hold(std::shared_ptr<const sand::Clip> clip);
  /// Also puts a tool that draws back in hand.
  void choose_material(sand::MaterialId material);
  /// Adds or changes materials, as one more action, and takes the last new one in hand. If there
  /// is a mistake in the pack it throws, and nothing has changed.
  void use_pack(const io::Pack& pack);
  void choose_tool(Tool tool);
  void seek(Seek moment);
  void set_speed(double speed);
  /// Narrows the list of materials.
  void search(std::string words) { search_ = std::move(words); }
  /// Takes the best match in hand, and shows the whole list again.
  void choose_searched();

  [[nodiscard]] const Status& status() const { return status_; }
  [[nodiscard]] const sand::Materials& materials() const { return *status_.def.materials; }
  [[nodiscard]] const sand::Palette& palette() const { return palette_; }
  [[nodiscard]] sand::MaterialId material() const { return options_.material; }
  [[nodiscard]] const std::string& searched() const { return search_; }
  /// Of a material, by the last update.
  [[nodiscard]] std::int64_t count(int id) const {
    return id < std::ssize(status_.counts) ? status_.counts[id] : 0;
  }
  [[nodiscard]] const Viewport& viewport() const { return viewport_; }
  [[nodiscard]] const std::shared_ptr<const sand::Clip>& clipboard() const { return clipboard_; }
  [[nodiscard]] Preview preview() const;
  [[nodiscard]] render::SandView view(std::chrono::steady_clock::time_point now) const;
  /// Whether the picture changes between steps.
  [[nodiscard]] bool gliding() const {
    return !paused_ && !status_.at_rest && !watch_.glides.empty();
  }

 private:
  enum class Grip : std::uint8_t { tool, selection, map };
  struct Drag {
    Grip grip;
    Tool tool;
    Spot from;
    bool erases;
    Pixel trailer;  ///< It is towed behind the pointer, and so tells which way that goes.
    std::chrono::steady_clock::time_point since = std::chrono::steady_clock::now();
    std::optional<Sketch> sketch;  ///< Of a brush that draws loose.
  };

  [[nodiscard]] std::optional<ToolUse> use() const;
  [[nodiscard]] bool over_map() const;
  [[nodiscard]] bool is_material(sand::MaterialId id) const;
  /// Whether the user says which way it faces.
  [[nodiscard]] bool is_facing_chosen(sand::MaterialId material) const;
  [[nodiscard]] std::optional<sand::Rect> clip_rect(Spot centre) const;
  [[nodiscard]] sand::Rect world() const { return {0, 0, status_.def.width, status_.def.height}; }
  /// Cells from the pointer within which it finds a body or a pin.
  [[nodiscard]] int reach() const;
  void take_material(sand::MaterialId material);
  void follow_pointer();
  void steer(Pixel pointer, Pixel& trailer);
  void resize_pen(int notches);
  void zoom(int notches);
  void flip(sand::Axis axis);
  void move_selection(int dx, int dy);
  void paste_at(Spot centre);
  void set_clipboard(std::shared_ptr<const sand::Clip> clip);

  // In sand_controls.cpp.
  [[nodiscard]] Section tool_options();
  [[nodiscard]] Section world_section();
  [[nodiscard]] Actions selection_actions();
  [[nodiscard]] Actions transport_actions();
  [[nodiscard]] Actions view_actions();
  [[nodiscard]] Actions key_actions();

  Preferences& preferences_;
  Send send_;
  Status status_;
  sand::Palette palette_;
  Viewport viewport_;
  double interface_scale_ = 1;

  Tool tool_ = Tool::brush;
  Tool drawing_tool_ = Tool::brush;  ///< The last that used a material.
  ToolOptions options_;              ///< The pen is in the preferences.
  std::string awaited_material_;     ///< It is taken in hand once the world has it.
  /// The tool at the last pick, until a material is chosen otherwise. The answer can come late.
  std::optional<Tool> picked_with_;
  std::optional<sand::Rect> selection_;
  std::shared_ptr<const sand::Clip> clipboard_;
  std::shared_ptr<const Picture> clipboard_picture_;
  std::optional<Spot> early_paste_;  ///< A click that has come before the copy itself.
  std::string search_;
  std::string remark_;  ///< The sandbox's last, until the user does something else.
  bool paused_ = false;
  double speed_ = sand::usual_speed;
  std::int64_t speeds_sent_ = 0;
  sand::Lens lens_ = sand::Lens::colour;
  bool show_awake_ = false;

  std::optional<Pixel> pointer_;
  Modifiers modifiers_;
  std::optional<Drag> drag_;
  std::optional<Spot> brush_at_;
  std::optional<Spot> hand_at_;
  double wheel_ = 0;  ///< The part of a notch that has not been used.
  Watch watch_;
};

/// Brings a renderer up to date.
void show(const Sandbox::Update& update, render::SandRenderer& renderer);

/// With clear pixels for its empty cells, and as large as fits in a square of that side.
[[nodiscard]] Picture picture_of(const sand::Clip& clip, int side);

}  // namespace alluvium::studio
