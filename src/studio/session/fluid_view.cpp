#include "studio/session/fluid_view.hpp"

namespace alluvium::studio {

FluidView::FluidView(const FluidSource& source, Solving solving, const gpu::AdapterInfo& adapter,
                     gpu::Region canvas, Preferences& preferences, const Wiring& wiring)
    : RunningView(FluidSandbox(source, solving.execution(), solving.gpu_use), wiring),
      solving_(std::move(solving)),
      editor_(source.scene, adapter, canvas, preferences,
              [this](const FluidCommand& command) { runner_.send(command); }) {}

void FluidView::open(FluidSource source) {
  editor_.abandon();
  runner_.post([source = std::move(source)](FluidSandbox& sandbox) { sandbox.open(source); });
}

void FluidView::use_device(gpu::Device& device) {
  const bool has_drawn = renderer_.has_value();
  renderer_.emplace(device, device.window_format());
  software_ = device.adapter().software;
  if (!has_drawn) return;
  // Its buffers are the lost device's, and a command that is waiting must not reach that one.
  (void)runner_.take_update();
  runner_.before_commands().replace_gpu(solving_.execution().accelerator);
}

bool FluidView::take_update() {
  auto update = runner_.take_update();
  if (!update) return false;
  editor_.receive(*update);
  if (renderer_ && update->frame) renderer_->show(std::move(*update->frame));
  return true;
}

void FluidView::prepare(int width, int height) {
  if (renderer_ && renderer_->frame()) renderer_->render(editor_.view(software_), width, height);
}

void FluidView::draw(gpu::Pass& pass) {
  if (renderer_ && renderer_->frame()) renderer_->draw(pass);
}

io::Json FluidView::summary() {
  FluidSandbox& sandbox = runner_.settle();
  const fluid::World& world = sandbox.world();
  io::Json summary = io::describe(world);
  summary.update({{"backend", sandbox.on_gpu() ? "gpu" : "cpu"},
                  {"outside", world.outside()},
                  {"threads", world.threads()}});
  return summary;
}

fluid::Scene start_of(fluid::Scene restored, const fluid::Scene* opened) {
  if (opened != nullptr && opened->saved->effort.steps > 0 && opened->solver == restored.solver &&
      opened->spacing == restored.spacing && things_of(*opened) == things_of(restored))
    return *opened;
  restored.saved = nullptr;
  return restored;
}

}  // namespace alluvium::studio
