#include "desktop/ui_renderer.hpp"

#include <array>
#include <cstddef>

#include "core/embedded.hpp"

namespace alluvium {
EmbeddedFiles embedded_ui_shader();
}

namespace alluvium::desktop {

using Attribute = gpu::VertexAttribute::Type;

UiRenderer::UiRenderer(gpu::Device& device)
    : device_(device),
      pipeline_(
          device.make_pipeline({.wgsl = embedded_ui_shader().front().bytes,
                                .target = device.window_format(),
                                .blend = gpu::Blend::alpha,
                                .vertex_stride = sizeof(ImDrawVert),
                                .attributes = {{Attribute::float2, offsetof(ImDrawVert, pos)},
                                               {Attribute::float2, offsetof(ImDrawVert, uv)},
                                               {Attribute::unorm8x4, offsetof(ImDrawVert, col)}}})),
      sampler_(device.make_sampler()),
      target_size_(device.make_buffer(gpu::BufferUse::uniform, 4 * sizeof(float))) {
  ImGui::GetIO().BackendFlags |=
      ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
}

ImTextureID UiRenderer::adopt(const gpu::Texture& texture) {
  atlases_[++last_id_] = {
      texture, device_.bind(pipeline_, {{0, target_size_}, {1, texture}, {2, sampler_}})};
  return last_id_;
}

ImTextureID UiRenderer::adopt(const Picture& picture) {
  const gpu::Texture texture = device_.make_texture({picture.width, picture.height});
  device_.write(texture, picture);
  return adopt(texture);
}

void UiRenderer::update_atlas(ImTextureData& data) {
  if (data.Status == ImTextureStatus_WantCreate)
    data.SetTexID(adopt(device_.make_texture({data.Width, data.Height})));
  if (data.Status == ImTextureStatus_WantCreate || data.Status == ImTextureStatus_WantUpdates) {
    const std::span pixels(static_cast<const std::byte*>(data.GetPixels()), data.GetSizeInBytes());
    device_.write(atlases_.at(data.TexID).texture, {0, 0, data.Width, data.Height}, 0, pixels,
                  data.GetPitch());
    data.SetStatus(ImTextureStatus_OK);
  } else if (data.Status == ImTextureStatus_WantDestroy) {
    atlases_.erase(data.TexID);
    data.SetTexID(ImTextureID_Invalid);
    data.SetStatus(ImTextureStatus_Destroyed);
  }
}

void UiRenderer::upload_mesh(const ImDrawData& data) {
  static_assert(sizeof(ImDrawIdx) == 2);
  std::vector<ImDrawVert> vertices;
  std::vector<ImDrawIdx> indices;
  for (const ImDrawList* list : data.CmdLists) {
    vertices.insert(vertices.end(), list->VtxBuffer.begin(), list->VtxBuffer.end());
    indices.insert(indices.end(), list->IdxBuffer.begin(), list->IdxBuffer.end());
  }
  indices.resize(indices.size() + (indices.size() % 2));

  const auto fill = [&](gpu::Buffer& buffer, gpu::BufferUse use, std::span<const std::byte> bytes) {
    if (buffer.size < bytes.size()) buffer = device_.make_buffer(use, 2 * bytes.size());
    device_.write(buffer, bytes);
  };
  fill(vertices_, gpu::BufferUse::vertex, std::as_bytes(std::span(vertices)));
  fill(indices_, gpu::BufferUse::index, std::as_bytes(std::span(indices)));
  const std::array<float, 4> size{data.DisplaySize.x, data.DisplaySize.y, 0, 0};
  device_.write(target_size_, std::as_bytes(std::span(size)));
}

void UiRenderer::draw(gpu::Pass& pass, const ImDrawData& data) {
  for (ImTextureData* atlas : *data.Textures) update_atlas(*atlas);
  if (data.TotalIdxCount == 0) return;
  upload_mesh(data);
  pass.use_mesh(vertices_, indices_);

  int first_vertex = 0;
  int first_index = 0;
  for (const ImDrawList* list : data.CmdLists) {
    for (const ImDrawCmd& command : list->CmdBuffer) {
      const ImVec4 clip = command.ClipRect;
      pass.use(pipeline_, atlases_.at(command.GetTexID()).bindings);
      pass.clip({static_cast<int>(clip.x), static_cast<int>(clip.y),
                 static_cast<int>(clip.z - clip.x), static_cast<int>(clip.w - clip.y)});
      pass.draw_indexed(static_cast<int>(command.ElemCount),
                        first_index + static_cast<int>(command.IdxOffset),
                        first_vertex + static_cast<int>(command.VtxOffset));
    }
    first_vertex += list->VtxBuffer.Size;
    first_index += list->IdxBuffer.Size;
  }
}

}  // namespace alluvium::desktop
