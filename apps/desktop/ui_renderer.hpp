#pragma once

#include <imgui.h>

#include <map>

#include "gpu/gpu.hpp"

namespace alluvium::desktop {

/// Dear ImGui's drawing, through `gpu`.
class UiRenderer {
 public:
  explicit UiRenderer(gpu::Device& device);

  /// Makes a texture into a picture that ImGui can show, until it is forgotten.
  [[nodiscard]] ImTextureID adopt(const gpu::Texture& texture);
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

}  // namespace alluvium::desktop
