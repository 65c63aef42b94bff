#include "engine/fluid_stage.hpp"

namespace alluvium::web {

FluidStage::FluidStage(gpu::Device& device, studio::Preferences& preferences,
                       const fluid::Scene& scene, studio::FluidSandbox sandbox, gpu::Region canvas)
    : device_(&device),
      pump_(std::move(sandbox)),
      editor_(scene, device.adapter(), canvas, preferences,
              [this](const studio::FluidCommand& command) { pump_.send(command); }),
      renderer_(std::make_unique<render::FluidRenderer>(device, device.window_format())) {}

void FluidStage::use_device(gpu::Device& device, fluid::Accelerator accelerator) {
  device_ = &device;
  renderer_ = std::make_unique<render::FluidRenderer>(device, device.window_format());
  pump_.before_commands().replace_gpu(std::move(accelerator));
}

bool FluidStage::turn(bool may_publish) {
  auto update = pump_.turn(may_publish);
  if (!update) return false;
  editor_.receive(*update);
  if (update->frame) renderer_->show(std::move(*update->frame));
  return true;
}

void FluidStage::advance(std::int64_t count) { pump_.sandbox().apply(studio::StepOnce{count}); }

Json FluidStage::summary() {
  const fluid::World& world = pump_.sandbox().world();
  Json summary = io::describe(world);
  summary.update({{"backend", pump_.sandbox().on_gpu() ? "gpu" : "cpu"},
                  {"outside", world.outside()},
                  {"threads", world.threads()}});
  return summary;
}

Json FluidStage::draw(gpu::Region canvas) {
  if (renderer_->frame())
    renderer_->render(editor_.view(device_->adapter().software), canvas.width, canvas.height);
  device_->present(canvas.width, canvas.height, backdrop, [&](gpu::Pass& pass) {
    if (renderer_->frame()) renderer_->draw(pass);
  });
  const auto hand = editor_.hand();
  return {{"kind", "fluid"},
          {"hand", hand ? Json{hand->centre.x, hand->centre.y, hand->radius} : Json()}};
}

Json FluidStage::panel() { return {{"kind", "fluid"}, {"legend", legend_of(editor_)}}; }

Json FluidStage::readouts() const {
  return {{"message", editor_.message()}, {"progress", editor_.progress()}};
}

}  // namespace alluvium::web
