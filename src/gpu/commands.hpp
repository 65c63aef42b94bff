#pragma once

#include "gpu/gpu.hpp"

// What `Encoder` and `Pass` record, and what each back end must do with it. A command keeps its
// objects alive.

namespace alluvium::gpu {

struct UseStage {
  std::shared_ptr<Pipeline::Native> pipeline;
  std::shared_ptr<Bindings::Native> bindings;
};
struct UseMesh {
  Buffer vertices;
  Buffer indices;
};
struct Draw {
  int vertices;
};
struct DrawIndexed {
  int count;
  int first_index;
  int first_vertex;
};

struct Pass::Native {
  /// A region clips what follows.
  std::vector<std::variant<UseStage, UseMesh, Region, Draw, DrawIndexed>> steps;
};

struct Dispatch {
  UseStage stage;
  std::uint32_t workgroups;
  const char* section;
};
struct ClearBuffer {
  Buffer buffer;
};
struct CopyBuffer {
  Buffer from;
  Buffer to;
};
struct Render {
  Texture target;
  Texture depth;  ///< It may be null.
  Colour clear;
  const char* section;
  Pass::Native pass;
};

using Command = std::variant<Dispatch, ClearBuffer, CopyBuffer, Render>;

struct Encoder::Native {
  std::vector<Command> commands;
  const char* section = "compute";
};

/// A visitor made of lambdas.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

/// The most work in one submission, in workgroups. A single larger command goes alone.
[[nodiscard]] std::size_t submission_limit(const AdapterInfo& adapter);

/// As one submission.
void submit(Device::Native& device, std::span<const Command> commands);

/// Waits until the GPU has done all that was submitted before the last such call.
void keep_pace(Device::Native& device);

}  // namespace alluvium::gpu
