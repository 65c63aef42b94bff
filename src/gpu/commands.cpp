// Recording commands, and cutting them into submissions.
//
// A system resets a GPU that spends about two seconds on one submission, and a GPU takes its queue
// in order. So a long computation goes in short pieces, and only two pieces are queued at a time:
// one that runs, and one that keeps the GPU from idling. A picture then waits for those two at
// most.

#include "gpu/commands.hpp"

namespace alluvium::gpu {
namespace {

// About as much work as a workgroup of 256 particles that visit their neighbours.
constexpr std::size_t vertices_a_workgroup = 256;
constexpr std::size_t pixels_a_workgroup = 4096;
constexpr std::size_t bytes_a_workgroup = 65536;

std::size_t work_of(const Render& render) {
  std::size_t vertices = 0;
  for (const auto& step : render.pass.steps) {
    if (const auto* draw = std::get_if<Draw>(&step)) vertices += draw->vertices;
    if (const auto* draw = std::get_if<DrawIndexed>(&step)) vertices += draw->count;
  }
  const auto pixels = static_cast<std::size_t>(render.target.def.width) * render.target.def.height;
  return (vertices / vertices_a_workgroup) + (pixels / pixels_a_workgroup);
}

std::size_t work_of(const Dispatch& dispatch) { return dispatch.workgroups; }
std::size_t work_of(const ClearBuffer& clear) { return clear.buffer.size / bytes_a_workgroup; }
std::size_t work_of(const CopyBuffer& copy) { return copy.from.size / bytes_a_workgroup; }

/// Calls `send(commands, work)` for each run of what is recorded that is within the limit.
template <class Send>
void in_pieces(const std::function<void(Encoder&)>& record, std::size_t limit, const Send& send) {
  Encoder::Native recorded;
  Encoder encoder(recorded);
  record(encoder);
  for (std::span<const Command> rest = recorded.commands; !rest.empty();) {
    std::size_t count = 0;
    std::size_t work = 0;
    for (; count < rest.size(); ++count) {
      const std::size_t more =
          std::visit([](const auto& each) { return work_of(each); }, rest[count]);
      if (count > 0 && work + more > limit) break;
      work += more;
    }
    send(rest.first(count), work);
    rest = rest.subspan(count);
  }
}

}  // namespace

/// It is by the kind of GPU and not by the clock, which would also count the other thread's
/// drawing. At a mere 20 million particles a second, the largest takes a tenth of the watchdog's
/// time.
std::size_t submission_limit(const AdapterInfo& adapter) {
  if (adapter.software) return 256;
  return adapter.integrated ? 4096 : 16384;
}

void Device::render(const std::function<void(Encoder&)>& record) {
  in_pieces(record, submission_limit(adapter()),
            [&](std::span<const Command> piece, std::size_t) { submit(*native_, piece); });
}

void Device::render(const Texture& target, Colour clear, const std::function<void(Pass&)>& draw,
                    const RenderDef& def) {
  render([&](Encoder& encoder) { encoder.render(target, clear, draw, def); });
}

void Device::compute(const std::function<void(Encoder&)>& record) {
  const std::size_t limit = submission_limit(adapter());
  in_pieces(record, limit, [&](std::span<const Command> piece, std::size_t work) {
    unpaced_work_ += work;
    if (unpaced_work_ > limit) {
      keep_pace(*native_);
      unpaced_work_ = work;
    }
    submit(*native_, piece);
  });
}

void Encoder::section(const char* name) { native_.section = name; }

void Encoder::dispatch(const Stage& stage, std::uint32_t workgroups) {
  if (workgroups == 0) return;
  native_.commands.emplace_back(
      Dispatch{{stage.pipeline.native, stage.bindings.native}, workgroups, native_.section});
}

void Encoder::clear(const Buffer& buffer) { native_.commands.emplace_back(ClearBuffer{buffer}); }

void Encoder::copy(const Buffer& from, const Buffer& to) {
  native_.commands.emplace_back(CopyBuffer{from, to});
}

void Encoder::render(const Texture& target, Colour clear, const std::function<void(Pass&)>& draw,
                     const RenderDef& def) {
  Render render{target, def.depth != nullptr ? *def.depth : Texture(), clear, def.section, {}};
  Pass pass(render.pass, target.def);
  draw(pass);
  native_.commands.emplace_back(std::move(render));
}

void Pass::use(const Pipeline& pipeline, const Bindings& bindings) {
  native_.steps.emplace_back(UseStage{pipeline.native, bindings.native});
}

void Pass::use_mesh(const Buffer& vertices, const Buffer& indices) {
  native_.steps.emplace_back(UseMesh{vertices, indices});
}

void Pass::clip(Region region) { native_.steps.emplace_back(region.within(target_)); }

void Pass::draw(int vertices) { native_.steps.emplace_back(Draw{vertices}); }

void Pass::draw_indexed(int count, int first_index, int first_vertex) {
  native_.steps.emplace_back(DrawIndexed{count, first_index, first_vertex});
}

}  // namespace alluvium::gpu
