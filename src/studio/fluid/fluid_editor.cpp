// How the pointer drives a fluid and its camera.

#include "studio/fluid/fluid_editor.hpp"

#include "core/text.hpp"

namespace alluvium::studio {

FluidEditor::FluidEditor(const fluid::Scene& scene, gpu::AdapterInfo adapter, gpu::Region canvas,
                         Preferences& preferences, Send send)
    : preferences_(preferences),
      send_(std::move(send)),
      adapter_(std::move(adapter)),
      first_size_(scene.tank.size),
      tank_(fluid::first_tank(scene)),
      viewpoint_(scene.camera),
      canvas_(canvas),
      camera_(tank_, canvas.width, canvas.height, preferences.field_of_view),
      controls_{scene.settings, scene.tank.size, scene.tank.rotation} {
  frame_tank();
}

void FluidEditor::receive(const FluidSandbox::Update& update) {
  if (update.status.generation != status_.generation) controls_ = update.status.controls;
  const bool is_another = update.status.document != status_.document;
  status_ = update.status;
  if (is_for_grains(tool_) && !takes_grains()) tool_ = Use::pull;
  builder_.follow();
  if (!update.frame) return;
  tank_ = update.frame->tank;
  if (is_another) {
    first_size_ = update.frame->first_size;
    viewpoint_ = update.frame->camera;
    frame_tank();
    if (const auto pose = std::exchange(recalled_, std::nullopt)) camera_.set_pose(*pose);
  }
  using enum render::FluidLook;
  for (const render::FluidLook look : {speed, pressure, density})
    ranges_[look] = update.frame->legend(look);
}

io::Json FluidEditor::remember() const {
  return {
      {"paused", status_.paused}, {"look", look_}, {"camera", recalled_.value_or(camera_.pose())}};
}

void FluidEditor::recall(const io::Json& choices) {
  look_ = static_cast<render::FluidLook>(choices.value("look", 0U) % render::look_names().size());
  recalled_ = choices.at("camera").get<Camera::Pose>();
  status_.paused = choices.value("paused", false);
}

void FluidEditor::set_canvas(gpu::Region canvas, double scale) {
  canvas_ = canvas;
  interface_scale_ = scale;
  camera_.set_field_of_view(preferences_.field_of_view);
}

void FluidEditor::frame_tank() {
  camera_ = {tank_, canvas_.width, canvas_.height, preferences_.field_of_view};
  if (viewpoint_) camera_.aim(*viewpoint_);
}

FluidEditor::Use FluidEditor::use_of(Button button) const {
  if (button == Button::right) return modifiers_.shift ? Use::pan : Use::orbit;
  if (button == Button::middle) return Use::pan;
  if (modifiers_.control) return Use::tilt;
  if (modifiers_.shift && tool_ == Use::pull) return Use::push;
  if (modifiers_.shift && tool_ == Use::orbit) return Use::pan;
  return tool_;
}

void FluidEditor::press(Button button) {
  drag_ = use_of(button);
  if (building() && drag_ == tool_ && tool_ != Use::add)
    builder_.press(building_tool(), sight(), pointer_);
  move(pointer_, modifiers_);
}

void FluidEditor::release() {
  if (drag_ == Use::pull || drag_ == Use::push || drag_ == Use::pour || is_for_grains(drag_))
    send_(LiftHand{});
  // Not on the press, which may be the first finger of two.
  if (drag_ == Use::add) builder_.press(Builder::Tool::add, sight(), pointer_);
  builder_.release();
  drag_ = Use::none;
}

void FluidEditor::abandon() {
  if (drag_ >= Use::add) {
    builder_.cancel();
    drag_ = Use::none;
  }
  release();
}

void FluidEditor::move(Pixel pixel, Modifiers modifiers) {
  const double dx = (pixel.x - pointer_.x) / canvas_.height;
  const double dy = (pixel.y - pointer_.y) / canvas_.height;
  pointer_ = pixel;
  modifiers_ = modifiers;
  switch (drag_) {
    case Use::pull:
    case Use::push: send_(MoveHand{sight().ray_through(pixel), drag_ == Use::pull}); break;
    case Use::pour:
      send_(
          Pour{sight().ray_through(pixel), takes_grains() ? std::optional(poured_) : std::nullopt});
      break;
    case Use::dig: send_(WorkGrains{sight().ray_through(pixel), fluid::Pointer::Work::dig}); break;
    case Use::smooth:
      send_(WorkGrains{sight().ray_through(pixel), fluid::Pointer::Work::smooth});
      break;
    case Use::wet: send_(WorkGrains{sight().ray_through(pixel), fluid::Pointer::Work::wet}); break;
    case Use::move:
    case Use::turn:
    case Use::size: builder_.drag(sight(), pixel, modifiers.shift); break;
    case Use::tilt:
      controls_.tank_rotation = camera_.tilted(controls_.tank_rotation, dx, dy);
      send_(SetControls{controls_});
      break;
    case Use::orbit: camera_.orbit(dx, dy); break;
    case Use::pan: camera_.pan(dx, dy, canvas_.width, canvas_.height); break;
    case Use::add:
    case Use::none: break;
  }
}

void FluidEditor::pinch(Pixel /*centre*/, Pixel shift, double factor) {
  camera_.orbit(shift.x / canvas_.height, shift.y / canvas_.height);
  camera_.zoom(std::log(factor) / -std::log(Camera::closer_a_notch));
}

render::FluidView FluidEditor::view(bool software) const {
  const bool hurried = software && (!status_.paused || drag_ != Use::none);
  const double resolution =
      hurried ? std::min(std::sqrt(1.5e5 / canvas_.width / canvas_.height), 1.0) : 1;
  return {camera_.eye(), look_, canvas_, resolution, interface_scale_};
}

DrawList FluidEditor::draw_list() const {
  DrawList list;
  if (building()) builder_.draw(list, sight(), pointer_);
  if (shows_plot_) status_.plot.draw(list, canvas_, interface_scale_);
  if (const auto& hand = status_.hand) {
    if (const auto seen = sight().see(hand->position))
      list.rings.push_back(
          {seen->first, hand->radius * seen->second, 1.5 * interface_scale_, {255, 255, 255, 170}});
  }
  return list;
}

std::optional<Legend> FluidEditor::legend() const {
  if (!ranges_.contains(look_)) return std::nullopt;
  const render::ValueRange& range = ranges_.at(look_);
  return Legend{
      fmt::format("{}, {}", as_title(render::look_names()[static_cast<std::size_t>(look_)]),
                  range.unit),
      [](double share) { return along(render::ValueRange::ramp, share); },
      {fmt::format("{:g}", range.low), fmt::format("{:g}", range.high)}};
}

std::string FluidEditor::message() const {
  return status_.generation == 0 && status_.message.empty() ? "Filling the tank…" : status_.message;
}

std::string FluidEditor::progress() const {
  return fmt::format("{:.1f} s, {}", status_.seconds, count_of(status_.particles, "particle"));
}

std::string FluidEditor::pace(double frames_per_second) const {
  if (status_.generation == 0) return "Starting";
  if (status_.paused) return fmt::format("Paused at {:.2f} s", status_.seconds);
  std::string place = "the CPU";
  if (status_.on_gpu) place = adapter_.software ? "a software GPU" : adapter_.name;
  return fmt::format("{} FPS, {:.2f}× real time on {}", std::lround(frames_per_second),
                     std::min(1000 / (60 * status_.ms_per_frame), status_.controls.speed), place);
}

}  // namespace alluvium::studio
