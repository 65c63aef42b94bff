#pragma once

#include <imgui.h>

#include <map>
#include <utility>

#include "gpu/gpu.hpp"

namespace alluvium::desktop {

/// Dear ImGui's drawing, through `gpu`.
class UiRenderer {
 public:
  explicit UiRenderer(gpu::Device& device);

  /// Makes a texture into a picture that ImGui can show, until it is forgotten.
  [[nodiscard]] ImTextureID adopt(const gpu::Texture& texture);
  [[nodiscard]] ImTextureID adopt(const Picture& picture);
  void forget(ImTextureID id) { atlases_.erase(id); }

  void draw(gpu::Pass& pass, const ImDrawData& data);

 private:
  struct Atlas {
    gpu::Texture texture;
    gpu::Bindings bindings;
  };

  void update_atlas(ImTextureData& data);
  void upload_mesh(const ImDrawData& data);

  gpu::Device& device_;
  gpu::Pipeline pipeline_;
  gpu::Sampler sampler_;
  gpu::Buffer target_size_;
  gpu::Buffer vertices_;
  gpu::Buffer indices_;
  std::map<ImTextureID, Atlas> atlases_;
  ImTextureID last_id_ = 0;
};

/// Keeps the last picture that it was given on the GPU.
class ShownPicture {
 public:
  explicit ShownPicture(UiRenderer& renderer) : renderer_(renderer) {}

  [[nodiscard]] ImTextureID texture_of(const std::shared_ptr<const Picture>& picture) {
    if (std::exchange(picture_, picture) != picture)
      renderer_.forget(std::exchange(id_, renderer_.adopt(*picture)));
    return id_;
  }

 private:
  UiRenderer& renderer_;
  std::shared_ptr<const Picture> picture_;
  ImTextureID id_ = ImTextureID_Invalid;
};

}  // namespace alluvium::desktop
