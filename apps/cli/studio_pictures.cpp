#include "cli/studio_pictures.hpp"

#include "core/error.hpp"
#include "core/text.hpp"

namespace alluvium::cli {

io::Photographer StudioPictures::photographer() {
  if (!camera_) {
    try {
      device_ = std::make_unique<gpu::Device>();
    } catch (const Error& error) {
      throw Error(error.code(),
                  fmt::format("--look studio: {}. --look plain needs no GPU", error.what()));
    }
    camera_ = std::make_unique<render::SandCamera>(*device_, world_);
  }
  return [this](double /*ago*/) { return camera_->photograph(scale_); };
}

}  // namespace alluvium::cli
