#pragma once

#include <functional>
#include <map>
#include <optional>

#include "studio/controls/editor.hpp"
#include "studio/controls/preferences.hpp"
#include "studio/fluid/builder.hpp"

namespace alluvium::studio {

class FluidEditor final : public Editor {
 public:
  using Send = std::function<void(FluidCommand)>;

  /// The adapter is only named, for a fluid that is solved there.
  FluidEditor(const fluid::Scene& scene, gpu::AdapterInfo adapter, gpu::Region canvas,
              Preferences& preferences, Send send);

  void receive(const FluidSandbox::Update& update);

  void set_canvas(gpu::Region canvas, double scale) override;
  void move(Pixel pixel, Modifiers modifiers) override;
  void press(Button button) override;
  void release() override;
  void abandon() override;
  bool cancel() override { return building() && builder_.cancel(); }
  void wheel(double notches) override { camera_.zoom(notches); }
  void pinch(Pixel centre, Pixel shift, double factor) override;
  void set_paused(bool paused) override { send_(SetPaused{status_.paused = paused}); }
  /// `way` is right, up and forward.
  void fly(const fluid::Point& way, double seconds) { camera_.fly(way, std::min(seconds, 0.1)); }

  [[nodiscard]] Controls controls() override;
  [[nodiscard]] std::vector<Gesture> gestures() const override;
  [[nodiscard]] const char* pinch_meaning() const override { return "Orbit and zoom"; }
  /// How far the hand reaches, the things that can be built on, and the probes.
  [[nodiscard]] DrawList draw_list() const override;
  [[nodiscard]] std::string hint() const override;
  [[nodiscard]] std::string pace(double frames_per_second) const override;
  [[nodiscard]] std::optional<Legend> legend() const override;

  [[nodiscard]] const FluidStatus& status() const { return status_; }
  [[nodiscard]] std::string message() const override;
  /// The simulated time, and the number of particles.
  [[nodiscard]] std::string progress() const override;
  [[nodiscard]] io::Json remember() const override;
  void recall(const io::Json& choices) override;
  /// A software GPU shares the cores with the solver, so it shades few pixels while that runs.
  [[nodiscard]] render::FluidView view(bool software) const;

 private:
  /// All before `pan` can be the left button's. From `add` on, they are in the order of
  /// `Builder::Tool`.
  enum class Use : std::uint8_t {
    pull,
    push,
    tilt,
    orbit,
    pour,
    dig,
    smooth,
    wet,
    add,
    move,
    turn,
    size,
    pan,
    none
  };

  [[nodiscard]] bool building() const { return tool_ >= Use::add; }
  [[nodiscard]] bool takes_grains() const { return status_.solver == fluid::SolverKind::mpm; }
  [[nodiscard]] static bool is_for_grains(Use use) { return use >= Use::dig && use <= Use::wet; }
  [[nodiscard]] Builder::Tool building_tool() const {
    return static_cast<Builder::Tool>(static_cast<int>(tool_) - static_cast<int>(Use::add));
  }
  [[nodiscard]] Sight sight() const { return {camera_, tank_, canvas_, interface_scale_}; }
  [[nodiscard]] Use use_of(Button button) const;
  void frame_tank();

  // In fluid_controls.cpp.
  [[nodiscard]] Control sent(Setting setting, double& field);
  [[nodiscard]] Section hand_section();
  [[nodiscard]] Section simulation_section();
  [[nodiscard]] Section tank_section();
  [[nodiscard]] Section liquid_section();

  Preferences& preferences_;
  Send send_;
  gpu::AdapterInfo adapter_;
  fluid::Point first_size_;
  fluid::Tank tank_;
  std::optional<fluid::Viewpoint> viewpoint_;
  gpu::Region canvas_;
  double interface_scale_ = 1;
  Camera camera_;
  std::optional<Camera::Pose> recalled_;  ///< For the world that is being opened.
  FluidStatus status_;
  FluidControls controls_;
  Builder builder_{status_, send_};
  bool shows_plot_ = true;
  render::FluidLook look_ = render::FluidLook::water;
  std::map<render::FluidLook, render::ValueRange> ranges_;  ///< Of the last frame.
  /// Under `mpm`.
  NewThing::Stuff poured_ = NewThing::Stuff::sand;
  Use tool_ = Use::pull;
  Use drag_ = Use::none;
  Pixel pointer_;
  Modifiers modifiers_;
};

}  // namespace alluvium::studio
