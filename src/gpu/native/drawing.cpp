// Pipelines and render passes.

#include <algorithm>

#include "gpu/native/native.hpp"
#include "gpu/reflection.hpp"

namespace alluvium::gpu {

Pipeline Device::make_pipeline(const PipelineDef& def) {
  const auto shader = native_->compile(def.wgsl);
  std::vector<WGPUVertexAttribute> attributes;
  for (const VertexAttribute& attribute : def.attributes) {
    const WGPUVertexFormat format = attribute.type == VertexAttribute::Type::float2
                                        ? WGPUVertexFormat_Float32x2
                                        : WGPUVertexFormat_Unorm8x4;
    attributes.push_back({format, attribute.offset, static_cast<std::uint32_t>(attributes.size())});
  }
  const WGPUVertexBufferLayout vertices{WGPUVertexStepMode_Vertex, def.vertex_stride,
                                        attributes.size(), attributes.data()};
  const WGPUBlendState blend{
      {WGPUBlendOperation_Add, WGPUBlendFactor_SrcAlpha, WGPUBlendFactor_OneMinusSrcAlpha},
      {WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrcAlpha}};
  const WGPUBlendComponent sum{WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_One};
  const WGPUBlendState adding{sum, sum};
  const WGPUStencilFaceState no_stencil{WGPUCompareFunction_Always, WGPUStencilOperation_Keep,
                                        WGPUStencilOperation_Keep, WGPUStencilOperation_Keep};
  const WGPUDepthStencilState depth{.format = to_native(Format::depth),
                                    .depthWriteEnabled = WGPUOptionalBool_True,
                                    .depthCompare = WGPUCompareFunction_Less,
                                    .stencilFront = no_stencil,
                                    .stencilBack = no_stencil};
  const WGPUColorTargetState target{
      .format = to_native(def.target),
      .blend = def.blend == Blend::none ? nullptr : (def.blend == Blend::add ? &adding : &blend),
      .writeMask = WGPUColorWriteMask_All};
  const WGPUFragmentState fragment{.module = shader.get(),
                                   .entryPoint = to_native(def.fragment),
                                   .targetCount = 1,
                                   .targets = &target};
  const WGPURenderPipelineDescriptor descriptor{
      .vertex = {.module = shader.get(),
                 .entryPoint = to_native(def.vertex),
                 .bufferCount = attributes.empty() ? 0U : 1U,
                 .buffers = &vertices},
      .primitive = {.topology = WGPUPrimitiveTopology_TriangleList},
      .depthStencil = def.depth ? &depth : nullptr,
      .multisample = {.count = 1, .mask = ~0U},
      .fragment = &fragment};
  Pipeline pipeline{std::make_shared<Pipeline::Native>(),
                    used_bindings(def.wgsl, {def.vertex, def.fragment})};
  pipeline.native->render.reset(wgpuDeviceCreateRenderPipeline(native_->device.get(), &descriptor));
  native_->check();
  return pipeline;
}

Bindings Device::bind(const Pipeline& pipeline,
                      const std::map<std::uint32_t, Resource>& resources) {
  std::vector<WGPUBindGroupEntry> entries;
  for (const auto& [binding, resource] : resources) {
    WGPUBindGroupEntry entry{.binding = binding};
    if (const auto* buffer = std::get_if<Buffer>(&resource)) {
      entry.buffer = buffer->native->get();
      entry.size = buffer->size;
    }
    if (const auto* texture = std::get_if<Texture>(&resource))
      entry.textureView = texture->native->view.get();
    if (const auto* sampler = std::get_if<Sampler>(&resource))
      entry.sampler = sampler->native->get();
    entries.push_back(entry);
  }
  const Owned<WGPUBindGroupLayout, wgpuBindGroupLayoutRelease> layout(
      pipeline.native->render
          ? wgpuRenderPipelineGetBindGroupLayout(pipeline.native->render.get(), 0)
          : wgpuComputePipelineGetBindGroupLayout(pipeline.native->compute.get(), 0));
  const WGPUBindGroupDescriptor descriptor{
      .layout = layout.get(), .entryCount = entries.size(), .entries = entries.data()};
  Bindings bindings{
      adopt<Bindings::Native>(wgpuDeviceCreateBindGroup(native_->device.get(), &descriptor))};
  native_->check();
  return bindings;
}

void Device::render(const Texture& target, Colour clear, const std::function<void(Pass&)>& draw,
                    const RenderDef& def) {
  native_->submit([&](WGPUCommandEncoder encoder) {
    const WGPURenderPassColorAttachment attachment{
        .view = target.native->view.get(),
        .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
        .loadOp = WGPULoadOp_Clear,
        .storeOp = WGPUStoreOp_Store,
        .clearValue = {clear.r / 255.0, clear.g / 255.0, clear.b / 255.0, clear.a / 255.0}};
    const WGPURenderPassDepthStencilAttachment depth{
        .view = def.depth != nullptr ? def.depth->native->view.get() : nullptr,
        .depthLoadOp = WGPULoadOp_Clear,
        .depthStoreOp = WGPUStoreOp_Discard,
        .depthClearValue = 1};
    const auto query = native_->timer.next(def.section);
    const WGPURenderPassTimestampWrites stamps{native_->timer.queries.get(), query.value_or(0),
                                               query.value_or(0) + 1};
    const WGPURenderPassDescriptor descriptor{
        .colorAttachmentCount = 1,
        .colorAttachments = &attachment,
        .depthStencilAttachment = def.depth != nullptr ? &depth : nullptr,
        .timestampWrites = query ? &stamps : nullptr};
    Pass::Native native;
    native.reset(wgpuCommandEncoderBeginRenderPass(encoder, &descriptor));
    Pass pass(native, target.def);
    draw(pass);
    wgpuRenderPassEncoderEnd(native.get());
  });
}

void Pass::use(const Pipeline& pipeline, const Bindings& bindings) {
  wgpuRenderPassEncoderSetPipeline(native_.get(), pipeline.native->render.get());
  wgpuRenderPassEncoderSetBindGroup(native_.get(), 0, bindings.native->get(), 0, nullptr);
}

void Pass::use_mesh(const Buffer& vertices, const Buffer& indices) {
  wgpuRenderPassEncoderSetVertexBuffer(native_.get(), 0, vertices.native->get(), 0, vertices.size);
  wgpuRenderPassEncoderSetIndexBuffer(native_.get(), indices.native->get(), WGPUIndexFormat_Uint16,
                                      0, indices.size);
}

void Pass::clip(Region region) {
  const Region inside = region.within(target_);
  wgpuRenderPassEncoderSetScissorRect(native_.get(), inside.x, inside.y, inside.width,
                                      inside.height);
}

void Pass::draw(int vertices) { wgpuRenderPassEncoderDraw(native_.get(), vertices, 1, 0, 0); }

void Pass::draw_indexed(int count, int first_index, int first_vertex) {
  wgpuRenderPassEncoderDrawIndexed(native_.get(), count, 1, first_index, first_vertex, 0);
}

}  // namespace alluvium::gpu
