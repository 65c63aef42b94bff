#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Every call that is particular to an operating system. What fails throws `std::system_error`.
namespace alluvium::platform {

using Path = std::filesystem::path;

/// How many cores the process is confined to, where the system can say.
[[nodiscard]] std::optional<int> allowed_cores();

/// The bytes that the process could still take, where the system can say.
[[nodiscard]] std::optional<std::size_t> available_memory();

/// A hint that the memory is worth backing with large pages.
void prefer_large_pages(void* memory, std::size_t bytes);

[[nodiscard]] bool standard_error_is_terminal();

/// Where this user's settings for Alluvium belong, if the user has a home. It may not exist yet.
[[nodiscard]] std::optional<Path> settings_folder();

/// The same, for autosaves and the list of recent files.
[[nodiscard]] std::optional<Path> state_folder();

/// The file of the program that is running, where the system can say.
[[nodiscard]] std::optional<Path> program_file();

/// Not safe while another thread reads the environment.
void set_environment(const char* name, const char* value);

/// The signals that ask the program to end. A hang-up is one, unless it is being ignored.
[[nodiscard]] std::vector<int> stopping_signals();

/// From now on, a write past the limit on a file's size, or to a pipe that nobody reads, fails as
/// one to a full disk does, and does not kill the process.
void survive_failed_writes();

/// From now on, the loss of the terminal is passed on as SIGTERM, unless it is being ignored.
void terminate_on_hang_up();

/// The text as one word of a command, quoted if the system's shell needs that.
[[nodiscard]] std::string shell_word(std::string_view text);

/// Whether there is such a file, and it is marked as not to be written by this user. Renaming
/// another over it would not ask.
[[nodiscard]] bool is_read_only(const Path& path);

/// Makes a call into a library that answers a failure with `abort()`, and returns false if it did
/// so. No destructor runs on the way out, so the call must own nothing. On Windows, where such an
/// abort raises no signal, it still ends the process.
[[nodiscard]] bool survive_abort(const std::function<void()>& call);

/// Keeps libwayland from printing an error each time that a library looks for a compositor where
/// there can be none. Not safe while another thread reads the environment.
void quieten_wayland();

/// A file that is open for writing, with no buffer of its own.
class File {
 public:
  /// Makes it, or empties it.
  explicit File(const Path& path);
  ~File();
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  void write(std::string_view bytes) const;
  /// Returns once the bytes are on the disk.
  void sync() const;
  void close();
  /// False if another `File`, of any process, has the lock. Closing or dying gives it up.
  [[nodiscard]] bool try_lock() const;

 private:
  int descriptor_;
};

/// Gives a file the name of another in one step, which outlasts a power cut. It takes over the
/// permissions of the one that it replaces.
void replace_file(const Path& from, const Path& to);

/// Another program, which is started without a shell and reads what is written to it. Ctrl-C at the
/// terminal does not reach it, and its standard output is thrown away.
class Program {
 public:
  /// The first argument is looked for on the PATH. All are UTF-8.
  explicit Program(std::span<const std::string> arguments);
  /// Kills it, unless it has finished.
  ~Program();
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  void write(std::string_view bytes) const;
  /// Ends its input, waits for it, and says whether it succeeded.
  [[nodiscard]] bool finish();

 private:
  std::intptr_t process_ = 0;
  std::intptr_t input_ = 0;
};

}  // namespace alluvium::platform
