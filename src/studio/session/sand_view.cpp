#include "studio/session/sand_view.hpp"

namespace alluvium::studio {
namespace {

Sandbox sandbox_of(const Source& source, bool paused, const sand::Execution& execution) {
  Sandbox sandbox(source, execution);
  sandbox.apply(SetPaused{paused});
  return sandbox;
}

}  // namespace

SandView::SandView(const Source& source, bool paused, const sand::Execution& execution,
                   Preferences& preferences, const Wiring& wiring,
                   std::function<bool(const Command&)> permit)
    : RunningView(sandbox_of(source, paused, execution), wiring),
      editor_(source.scene.def, preferences, [this, permit = std::move(permit)](Command command) {
        if (permit(command)) runner_.send(std::move(command));
      }) {
  editor_.set_paused(paused);
  editor_.set_speed(source.scene.speed);
}

void SandView::use_device(gpu::Device& device) {
  const bool has_drawn = renderer_.has_value();
  renderer_.emplace(device, device.window_format(), editor_.status().def);
  if (has_drawn) runner_.post([](Sandbox& sandbox) { sandbox.picture_afresh(); });
}

bool SandView::take_update() {
  const auto update = runner_.take_update();
  if (!update) return false;
  if (renderer_) show(*update, *renderer_);
  editor_.receive(*update);
  return true;
}

void SandView::draw(gpu::Pass& pass) {
  if (renderer_) renderer_->draw(pass, editor_.view(std::chrono::steady_clock::now()));
}

gpu::Region SandView::picture_region() const {
  const Viewport& view = editor_.viewport();
  const sand::WorldDef& def = editor_.status().def;
  const Pixel corner = view.pixel_of(0, 0);
  const gpu::Region area = view.area();
  const sand::Rect shown = sand::intersection(
      {static_cast<int>(corner.x), static_cast<int>(corner.y),
       static_cast<int>(def.width * view.scale()), static_cast<int>(def.height * view.scale())},
      {area.x, area.y, area.width, area.height});
  return shown.empty() ? area : gpu::Region{shown.x, shown.y, shown.width, shown.height};
}

void SandView::advance(std::int64_t count) {
  editor_.set_paused(true);
  Sandbox& sandbox = runner_.settle();
  const auto start = std::chrono::steady_clock::now();
  sandbox.apply(StepOnce{count});
  const std::chrono::duration<double, std::milli> spent = std::chrono::steady_clock::now() - start;
  ms_per_tick_ = spent.count() / static_cast<double>(std::max<std::int64_t>(count, 1));
}

io::Json SandView::summary() {
  Sandbox& sandbox = runner_.settle();
  while (sandbox.history().travelling()) sandbox.step();
  return io::describe_run(sandbox.world(), ms_per_tick_);
}

}  // namespace alluvium::studio
