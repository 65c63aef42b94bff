#pragma once

#include <cstddef>
#include <cstdint>

#include "gpu/gpu.hpp"

// What the page gives this back end; apps/web/src/worker/gpu/imports.ts is the other side. Objects
// are known by numbers, and enumerations have the values of gpu.hpp.

extern "C" {

/// Copies the adapter's name, and returns its length.
int host_adapter_name(char* to, std::size_t room);
int host_adapter_is_software();
int host_window_format();
std::size_t host_largest_buffer();
int host_largest_side();

int host_make_texture(int width, int height, int format, int layers, int target);
int host_make_buffer(int use, std::size_t size);
int host_make_sampler();
/// The texts end with a zero. With no fragment function, the other is a compute function.
int host_make_pipeline(const char* wgsl, const char* first_function, const char* fragment,
                       int target, int blend, int depth);
/// Each binding's number, and then its object's.
int host_bind(int pipeline, const std::int32_t* pairs, std::size_t count);
void host_release(int object);

void host_write_buffer(int buffer, const void* bytes, std::size_t size);
void host_write_texture(int texture, const alluvium::gpu::Region* region, int layer,
                        const void* bytes, std::size_t size, std::size_t bytes_per_row);
/// The call is suspended until the GPU answers. Returns 0 if it is lost.
int host_read_buffer(int buffer, void* to, std::size_t size);

/// As `gpu::keep_pace`. The call is suspended meanwhile. Returns 0 if the GPU is lost.
int host_keep_pace();

// These two add to the next submission.

/// A target of 0 is the canvas, and a depth of 0 is none.
void host_render(int target, int depth, const alluvium::Colour* clear, const std::int32_t* commands,
                 std::size_t count);
void host_compute(const std::int32_t* commands, std::size_t count);

void host_submit();
}

namespace alluvium::gpu {

/// Each command is one of these and four numbers.
enum class HostCommand : std::uint8_t { use, clip, draw, dispatch, clear, copy };

[[nodiscard]] int host_number(const Texture& texture);

}  // namespace alluvium::gpu
