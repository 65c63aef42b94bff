// Turns recorded commands into wgpu's.

#include <utility>

#include "gpu/native/native.hpp"

namespace alluvium::gpu {
namespace {

void encode_steps(WGPURenderPassEncoder pass, const Pass::Native& recorded) {
  const Overloaded encode{
      [&](const UseStage& stage) {
        wgpuRenderPassEncoderSetPipeline(pass, stage.pipeline->render.get());
        wgpuRenderPassEncoderSetBindGroup(pass, 0, stage.bindings->get(), 0, nullptr);
      },
      [&](const UseMesh& mesh) {
        wgpuRenderPassEncoderSetVertexBuffer(pass, 0, mesh.vertices.native->get(), 0,
                                             mesh.vertices.size);
        wgpuRenderPassEncoderSetIndexBuffer(pass, mesh.indices.native->get(),
                                            WGPUIndexFormat_Uint16, 0, mesh.indices.size);
      },
      [&](const Region& clip) {
        wgpuRenderPassEncoderSetScissorRect(pass, clip.x, clip.y, clip.width, clip.height);
      },
      [&](const Draw& draw) { wgpuRenderPassEncoderDraw(pass, draw.vertices, 1, 0, 0); },
      [&](const DrawIndexed& draw) {
        wgpuRenderPassEncoderDrawIndexed(pass, draw.count, 1, draw.first_index, draw.first_vertex,
                                         0);
      }};
  for (const auto& step : recorded.steps) std::visit(encode, step);
}

/// Dispatches in a row share a pass, unless they are timed apart.
class CommandWriter {
 public:
  CommandWriter(WGPUCommandEncoder encoder, Timer& timer) : encoder_(encoder), timer_(timer) {}

  void operator()(const Dispatch& dispatch) {
    if (std::exchange(section_, dispatch.section) != dispatch.section && timer_.queries) end_pass();
    if (!pass_) {
      const auto query = timer_.next(section_);
      const WGPUComputePassTimestampWrites stamps{timer_.queries.get(), query.value_or(0),
                                                  query.value_or(0) + 1};
      const WGPUComputePassDescriptor descriptor{.timestampWrites = query ? &stamps : nullptr};
      pass_.reset(wgpuCommandEncoderBeginComputePass(encoder_, &descriptor));
    }
    wgpuComputePassEncoderSetPipeline(pass_.get(), dispatch.stage.pipeline->compute.get());
    wgpuComputePassEncoderSetBindGroup(pass_.get(), 0, dispatch.stage.bindings->get(), 0, nullptr);
    wgpuComputePassEncoderDispatchWorkgroups(pass_.get(), dispatch.workgroups, 1, 1);
  }

  void operator()(const ClearBuffer& clear) {
    end_pass();
    wgpuCommandEncoderClearBuffer(encoder_, clear.buffer.native->get(), 0, clear.buffer.size);
  }

  void operator()(const CopyBuffer& copy) {
    end_pass();
    wgpuCommandEncoderCopyBufferToBuffer(encoder_, copy.from.native->get(), 0,
                                         copy.to.native->get(), 0, copy.from.size);
  }

  void operator()(const Render& render) {
    end_pass();
    const Colour clear = render.clear;
    const WGPURenderPassColorAttachment attachment{
        .view = render.target.native->view.get(),
        .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
        .loadOp = WGPULoadOp_Clear,
        .storeOp = WGPUStoreOp_Store,
        .clearValue = {clear.r / 255.0, clear.g / 255.0, clear.b / 255.0, clear.a / 255.0}};
    const WGPURenderPassDepthStencilAttachment depth{
        .view = render.depth.native ? render.depth.native->view.get() : nullptr,
        .depthLoadOp = WGPULoadOp_Clear,
        .depthStoreOp = WGPUStoreOp_Discard,
        .depthClearValue = 1};
    const auto query = timer_.next(render.section);
    const WGPURenderPassTimestampWrites stamps{timer_.queries.get(), query.value_or(0),
                                               query.value_or(0) + 1};
    const WGPURenderPassDescriptor descriptor{
        .colorAttachmentCount = 1,
        .colorAttachments = &attachment,
        .depthStencilAttachment = render.depth.native ? &depth : nullptr,
        .timestampWrites = query ? &stamps : nullptr};
    const Owned<WGPURenderPassEncoder, wgpuRenderPassEncoderRelease> pass(
        wgpuCommandEncoderBeginRenderPass(encoder_, &descriptor));
    encode_steps(pass.get(), render.pass);
    wgpuRenderPassEncoderEnd(pass.get());
  }

  void end_pass() {
    if (pass_) wgpuComputePassEncoderEnd(pass_.get());
    pass_.reset();
  }

 private:
  WGPUCommandEncoder encoder_;
  Timer& timer_;
  Owned<WGPUComputePassEncoder, wgpuComputePassEncoderRelease> pass_;
  const char* section_ = nullptr;
};

}  // namespace

void submit(Device::Native& device, std::span<const Command> commands) {
  device.submit([&](WGPUCommandEncoder encoder) {
    CommandWriter writer(encoder, device.timer);
    for (const Command& command : commands) std::visit(writer, command);
    writer.end_pass();
  });
}

}  // namespace alluvium::gpu
