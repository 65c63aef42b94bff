#include "cli/fluid_pictures.hpp"

#include <iostream>

#include "io/output_parts.hpp"
#include "io/png.hpp"
#include "studio/camera.hpp"

namespace alluvium::cli {
namespace {

class FluidPicture : public io::FluidOutput {
 public:
  FluidPicture(std::string name, gpu::Device& device, const RunOptions& options)
      : name_(std::move(name)),
        sequence_(io::is_sequence(name_)),
        renderer_(device, gpu::Format::rgba8),
        view_{.look = options.look,
              .canvas = {0, 0, options.size[0], options.size[1]},
              .line_width = std::max(options.size[1] / 720.0, 1.0)} {
    if (!sequence_) const io::OutputFile trial(io::to_path(name_));
  }

  void on_start(fluid::World& world) override {
    view_.eye = studio::Camera(world.tank(), view_.canvas.width, view_.canvas.height).eye();
    if (view_.look == render::FluidLook::water) return;
    const render::Legend legend = render::FluidFrame(world).legend(view_.look);
    std::cerr << name_ << ": blue is " << legend.low << ", and red is " << legend.high << ' '
              << legend.unit << '\n';
  }

  void on_frame(fluid::World& world, std::int64_t frame, double time) override {
    if (sequence_) write(io::frame_name(name_, frame), world, std::max(world.time() - time, 0.0));
  }

  void on_end(fluid::World& world) override {
    if (!sequence_) write(name_, world, 0);
  }

 private:
  void write(const std::string& name, fluid::World& world, double ago) {
    view_.ago = ago;
    renderer_.show(render::FluidFrame(world));
    const Picture picture = renderer_.photograph(view_);
    io::OutputFile file(io::to_path(name));
    file.write(io::encode_png(picture.width, picture.height, [&](int y, std::span<Colour> row) {
      std::copy_n(&picture.at(0, y), row.size(), row.begin());
    }));
    file.commit();
  }

  std::string name_;
  bool sequence_;
  render::FluidRenderer renderer_;
  render::FluidView view_;
};

}  // namespace

std::unique_ptr<io::FluidOutput> open_fluid_picture(const std::string& name, gpu::Device& device,
                                                    const RunOptions& options) {
  return std::make_unique<FluidPicture>(name, device, options);
}

}  // namespace alluvium::cli
