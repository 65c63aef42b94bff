#include "engine/page.hpp"

#include "engine/descriptions.hpp"

namespace alluvium::web {

Page::Page(const Abilities& abilities) : abilities_(abilities) { session_.use_device(*device_); }

studio::Host Page::describe_host() {
  using enum studio::FluidSandbox::GpuUse;
  const auto wanting = [this](const char* what) {
    return [this, what] { outbox_.add({{"want", what}}); };
  };
  return {.drive = studio::Drive::turns,
          .wake = [this] { woken_ = true; },
          .sand_execution = {.threads = abilities_.threads},
          .solving = {[this] { return fluid_execution(); },
                      abilities_.backend == studio::Backend::gpu ? always : if_faster},
          // With its history, such a world still fits in the 2 GiB that a page has.
          .most_cells = std::int64_t{8192} * 4096,
          .draws_fluid = abilities_.webgpu,
          .has_touch = abilities_.touch,
          .shares_links = true,
          .reserved_keys = {"Tab", "Shift+Tab", "Ctrl+N", "Ctrl+R"},
          .choose_input = wanting("chooseFile"),
          .download = wanting("download"),
          .save_scene = wanting("downloadScene"),
          .on_copy = wanting("emptyClipboard"),
          .toggle_recording = wanting("toggleRecording")};
}

fluid::Execution Page::fluid_execution() const {
  // A software GPU has only the same cores, and is not worth a trial.
  const bool may_use_gpu =
      studio::solves_on_gpu(abilities_.backend, [this] { return !device_->adapter().software; });
  fluid::Execution execution =
      studio::fluid_execution(abilities_.threads, "auto", may_use_gpu ? device_.get() : nullptr);
  execution.memory = std::size_t{1} << 30;
  return execution;
}

void Page::renew_device() {
  const auto lost = std::exchange(device_, std::make_unique<gpu::Device>());
  painter_.reset();
  session_.use_device(*device_);
}

void Page::set_canvas(int width, int height, double scale) {
  canvas_ = {0, 0, width, height};
  session_.set_canvas(canvas_, scale);
}

Json Page::catch_up() {
  const auto next = session_.catch_up(std::chrono::steady_clock::now());
  // The tools must know another world at once, however long its first frame is in coming.
  const studio::DocumentId document = session_.documents().document(session_.shown()).id;
  if (session_.is_ready() && std::exchange(document_, document) != document)
    session_.view().take_update();
  const bool at_risk = session_.documents().at_risk();
  // Some browsers ask the user, who should first have something to lose.
  if (at_risk && !std::exchange(has_had_work_, true)) outbox_.add({{"want", "persist"}});
  return {{"wants", outbox_.take()},
          {"wait", milliseconds_to(next)},
          {"ready", session_.is_ready()},
          {"woken", std::exchange(woken_, false)},
          {"atRisk", at_risk}};
}

Json Page::draw(double seconds_since_last) {
  const bool moving = session_.begin_frame(seconds_since_last);
  studio::WorldView& view = session_.view();
  view.prepare(canvas_.width, canvas_.height);
  device_->present(canvas_.width, canvas_.height, studio::backdrop,
                   [&](gpu::Pass& pass) { view.draw(pass); });
  const studio::DrawList list = view.editor().draw_list();
  if (list.image && std::exchange(image_, list.image->picture) != list.image->picture) ++images_;
  return {{"moving", moving}, {"list", describe(list, images_)}};
}

const gpu::Texture& Page::thumbnail(const std::string& name) {
  if (!painter_) painter_.emplace(*device_);
  thumbnail_ = painter_->paint(studio::make_still(name));
  return thumbnail_;
}

Json milliseconds_to(std::optional<studio::Session::Time> time) {
  if (!time) return {};
  const auto left =
      std::chrono::ceil<std::chrono::milliseconds>(*time - std::chrono::steady_clock::now());
  return std::max<std::int64_t>(left.count(), 0);
}

}  // namespace alluvium::web
