#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

/// Every call that is particular to an operating system.
namespace alluvium::platform {

/// How many cores the process is confined to, where the system can say.
[[nodiscard]] std::optional<int> allowed_cores();

/// The bytes that the process could still take, where the system can say.
[[nodiscard]] std::optional<std::size_t> available_memory();

/// A hint that the memory is worth backing with large pages.
void prefer_large_pages(void* memory, std::size_t bytes);

[[nodiscard]] bool standard_error_is_terminal();

/// Where this user's settings for Alluvium belong, if the user has a home. It may not exist yet.
[[nodiscard]] std::optional<std::filesystem::path> settings_folder();

/// Not safe while another thread reads the environment.
void set_environment(const char* name, const char* value);

}  // namespace alluvium::platform
