// Pipelines, and what they are bound to.

#include <algorithm>

#include "gpu/native/native.hpp"
#include "gpu/reflection.hpp"

namespace alluvium::gpu {

Owned<WGPUShaderModule, wgpuShaderModuleRelease> Device::Native::compile(std::string_view wgsl) {
  const WGPUShaderSourceWGSL source{{nullptr, WGPUSType_ShaderSourceWGSL}, to_native(wgsl)};
  const WGPUShaderModuleDescriptor descriptor{.nextInChain = &source.chain};
  Owned<WGPUShaderModule, wgpuShaderModuleRelease> shader(
      wgpuDeviceCreateShaderModule(device.get(), &descriptor));
  check();
  return shader;
}

std::shared_ptr<Kernels> Device::kernels(const std::string& purpose, std::string wgsl) {
  return native_->kernels.get(*this, purpose, std::move(wgsl));
}

Pipeline Device::make_kernel(const std::string& wgsl, const std::string& function) {
  const auto shader = native_->compile(wgsl);
  const WGPUComputePipelineDescriptor descriptor{
      .compute = {.module = shader.get(), .entryPoint = to_native(function)}};
  Pipeline pipeline{std::make_shared<Pipeline::Native>(), used_bindings(wgsl, {function})};
  pipeline.native->compute.reset(
      wgpuDeviceCreateComputePipeline(native_->device.get(), &descriptor));
  native_->check();
  return pipeline;
}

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

}  // namespace alluvium::gpu
