#pragma once

#include <array>
#include <cstdint>
#include <glm/mat3x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <string>

#include "core/text.hpp"

// What C++ and a shader must agree on is written once, in C++, and put before the shader's text.

namespace alluvium::gpu {

/// `atomic<u32>` in a shader.
struct Atomic {
  std::uint32_t value;
};

/// A type's name and alignment in WGSL.
struct WgslType {
  const char* name = nullptr;
  std::size_t alignment = 0;
  std::size_t count = 0;  ///< Of an array.
};

template <class T>
inline constexpr WgslType wgsl_type;
template <>
inline constexpr WgslType wgsl_type<float>{"f32", 4};
template <>
inline constexpr WgslType wgsl_type<std::uint32_t>{"u32", 4};
template <>
inline constexpr WgslType wgsl_type<Atomic>{"atomic<u32>", 4};
template <>
inline constexpr WgslType wgsl_type<glm::vec2>{"vec2f", 8};
template <>
inline constexpr WgslType wgsl_type<glm::uvec2>{"vec2u", 8};
template <>
inline constexpr WgslType wgsl_type<glm::vec3>{"vec3f", 16};
template <>
inline constexpr WgslType wgsl_type<glm::uvec3>{"vec3u", 16};
template <>
inline constexpr WgslType wgsl_type<glm::vec4>{"vec4f", 16};
/// Its columns are padded.
template <>
inline constexpr WgslType wgsl_type<glm::mat3x4>{"mat3x3f", 16};
template <std::size_t count>
inline constexpr WgslType wgsl_type<std::array<glm::vec4, count>>{"vec4f", 16, count};

[[nodiscard]] inline std::string wgsl_member(WgslType type, const char* name) {
  return type.count > 0 ? fmt::format("  {}: array<{}, {}>,\n", name, type.name, type.count)
                        : fmt::format("  {}: {},\n", name, type.name);
}

/// A line of WGSL. A whole number is a `u32`.
template <class T>
[[nodiscard]] std::string constant(const char* name, T value) {
  const char* type = std::is_integral_v<T> ? "u32" : "f32";
  return fmt::format("const {}: {} = {};\n", name, std::is_same_v<T, bool> ? "bool" : type, value);
}

}  // namespace alluvium::gpu

// NOLINTBEGIN(bugprone-macro-parentheses): these are types and names.
#define ALLUVIUM_SHADER_MEMBER(type, name) \
  alignas(alluvium::gpu::wgsl_type<type>.alignment) type name{};
#define ALLUVIUM_SHADER_LINE(type, name) \
  +alluvium::gpu::wgsl_member(alluvium::gpu::wgsl_type<type>, #name)

/// Declares a struct that is laid out as WGSL lays it out, and whose `wgsl()` declares it there.
/// `MEMBERS(X)` is a list of `X(type, name)`.
#define ALLUVIUM_SHADER_STRUCT(Name, MEMBERS)                                           \
  struct alignas(16) Name {                                                             \
    MEMBERS(ALLUVIUM_SHADER_MEMBER)                                                     \
    [[nodiscard]] static std::string wgsl() {                                           \
      return std::string("struct " #Name " {\n") MEMBERS(ALLUVIUM_SHADER_LINE) + "}\n"; \
    }                                                                                   \
  }
// NOLINTEND(bugprone-macro-parentheses)
