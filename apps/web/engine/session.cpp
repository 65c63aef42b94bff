#include "engine/session.hpp"

#include "core/checks.hpp"
#include "tank/world/scene_checks.hpp"

namespace alluvium::web {
namespace {

constexpr std::size_t fluid_memory = std::size_t{1} << 30;

}  // namespace

void Session::open(const std::string& name, const io::Scene& scene) {
  const auto* const sand = std::get_if<sand::Scene>(&scene);
  if (sand != nullptr) check_cells(name, sand->def.width, sand->def.height);
  if (sand == nullptr) {
    open_fluid(std::get<fluid::Scene>(scene), studio::fits_to_machine(name));
  } else if (sand_) {
    sand_->editor().open({name, *sand});
  } else {
    sand_ = std::make_unique<SandStage>(*device_, preferences, studio::Source{name, *sand},
                                        abilities_.threads);
  }
  show(sand != nullptr ? "sand" : "fluid");
}

fluid::Execution Session::fluid_execution() const {
  // A software GPU has only the same cores, and is not worth a trial.
  const bool may_use_gpu =
      studio::solves_on_gpu(abilities_.backend, [this] { return !device_->adapter().software; });
  fluid::Execution execution =
      studio::fluid_execution(abilities_.threads, "auto", may_use_gpu ? device_.get() : nullptr);
  execution.memory = fluid_memory;
  return execution;
}

void Session::open_fluid(const fluid::Scene& scene, bool fit) {
  using enum studio::FluidSandbox::GpuUse;
  require(abilities_.webgpu, "the fluid needs WebGPU, which this browser does not offer");
  fluid::check(scene, fluid_memory);
  studio::FluidSandbox sandbox(scene, fluid_execution(), fit,
                               abilities_.backend == studio::Backend::gpu ? always : if_faster);
  fluid_ = std::make_unique<FluidStage>(*device_, preferences, scene, std::move(sandbox), canvas_);
}

Stage* Session::find(std::string_view kind) {
  if (kind == "sand") return sand_.get();
  return fluid_.get();
}

Stage& Session::stage(std::string_view kind) {
  Stage* const found = find(kind);
  require(found != nullptr, "no such world is open");
  return *found;
}

bool Session::show(std::string_view kind) {
  if (find(kind) == nullptr) return false;
  if (Stage* const before = find(shown_)) {
    before->editor().release();
    before->editor().leave();
  }
  shown_ = kind;
  shown().rest();
  shown().editor().set_canvas(canvas_, scale_);
  return true;
}

void Session::renew_device() {
  const auto lost = std::exchange(device_, std::make_unique<gpu::Device>());
  painter_.reset();
  if (sand_) sand_->use_device(*device_);
  if (fluid_) fluid_->use_device(*device_, fluid_execution().accelerator);
  show(shown_);
}

void Session::set_canvas(int width, int height, double scale) {
  canvas_ = {0, 0, width, height};
  scale_ = scale;
  if (Stage* const stage = find(shown_)) stage->editor().set_canvas(canvas_, scale_);
}

Json Session::draw() {
  shown().editor().set_canvas(canvas_, scale_);
  return shown().draw(canvas_);
}

Json Session::describe(Describer& describer) {
  studio::Editor& editor = shown().editor();
  return {{"controls", describer.describe(editor.controls())},
          {"panel", shown().panel()},
          {"hint", editor.hint()},
          {"gestures", editor.gestures()},
          {"settings", describer.describe(preferences.section())},
          {"picture", import ? describer.describe(import->options()) : Json()},
          {"preferences", preferences.to_toml()},
          {"interfaceScale", preferences.interface_scale / 100.0}};
}

const gpu::Texture& Session::thumbnail(const std::string& name) {
  if (!painter_) painter_ = std::make_unique<studio::ThumbnailPainter>(*device_);
  studio::StillMaker maker;
  maker.apply(name);
  maker.step();
  thumbnail_ = painter_->paint(std::move(maker.take_update().front()));
  return thumbnail_;
}

}  // namespace alluvium::web
