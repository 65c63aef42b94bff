#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <utility>

#include "core/platform.hpp"

namespace alluvium::platform {
namespace {

constexpr std::size_t largest_write = 1 << 30;

std::optional<Path> user_folder(const wchar_t* variable) {
  const wchar_t* const value = _wgetenv(variable);
  if (value == nullptr || !Path(value).is_absolute()) return std::nullopt;
  return Path(value) / "Alluvium";
}

int checked(int result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return result;
}

void require(BOOL done) {
  if (done == 0) throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
}

HANDLE handle(std::intptr_t number) { return reinterpret_cast<HANDLE>(number); }

/// As the C runtime splits a command line: backslashes are doubled only before a quotation mark.
std::wstring quoted(const std::string& argument) {
  std::wstring out = L"\"";
  std::size_t backslashes = 0;
  for (const wchar_t c : Path(std::u8string(argument.begin(), argument.end())).wstring()) {
    if (c == L'"') out.append(backslashes + 1, L'\\');
    backslashes = c == L'\\' ? backslashes + 1 : 0;
    out += c;
  }
  return out.append(backslashes, L'\\') + L"\" ";
}

}  // namespace

std::optional<Path> settings_folder() { return user_folder(L"APPDATA"); }
std::optional<Path> state_folder() { return user_folder(L"LOCALAPPDATA"); }
std::optional<int> allowed_cores() { return std::nullopt; }
void prefer_large_pages(void* /*memory*/, std::size_t /*bytes*/) {}
bool standard_error_is_terminal() { return _isatty(2) != 0; }
void set_environment(const char* name, const char* value) { _putenv_s(name, value); }

std::vector<int> stopping_signals() { return {SIGINT, SIGTERM}; }
void survive_failed_writes() {}
void terminate_on_hang_up() {}

std::string shell_word(std::string_view text) {
  // No file's name holds a quotation mark.
  const bool plain = !text.empty() && text.find_first_of(" &()[]{}^=;!'+,`~$@#%") == text.npos;
  return plain ? std::string(text) : '"' + std::string(text) + '"';
}

bool is_read_only(const Path& path) { return _waccess(path.c_str(), 2) != 0 && errno == EACCES; }

std::optional<Path> program_file() {
  std::wstring name(32768, 0);  // The longest path.
  name.resize(GetModuleFileNameW(nullptr, name.data(), static_cast<DWORD>(name.size())));
  return name.empty() ? std::nullopt : std::optional<Path>(name);
}

std::optional<std::size_t> available_memory() {
  MEMORYSTATUSEX status{.dwLength = sizeof(MEMORYSTATUSEX)};
  if (GlobalMemoryStatusEx(&status) == 0) return std::nullopt;
  return static_cast<std::size_t>(status.ullAvailPhys);
}

File::File(const Path& path)
    : descriptor_(
          checked(_wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_TRUNC | _O_BINARY | _O_NOINHERIT,
                         _S_IREAD | _S_IWRITE))) {}

File::~File() {
  if (descriptor_ >= 0) _close(descriptor_);
}

void File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const auto count = static_cast<unsigned>(std::min(bytes.size(), largest_write));
    bytes.remove_prefix(checked(_write(descriptor_, bytes.data(), count)));
  }
}

void File::sync() const { checked(_commit(descriptor_)); }
void File::close() { checked(_close(std::exchange(descriptor_, -1))); }

bool File::try_lock() const {
  // Far past the end, so that it hinders nothing but another lock.
  return LockFile(handle(_get_osfhandle(descriptor_)), 0, 1, 1, 0) != 0;
}

void replace_file(const Path& from, const Path& to) {
  require(
      MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH));
}

Program::Program(std::span<const std::string> arguments) {
  std::wstring line;
  for (const std::string& argument : arguments) line += quoted(argument);
  HANDLE theirs = nullptr;
  HANDLE ours = nullptr;
  require(CreatePipe(&theirs, &ours, nullptr, 0));
  SetHandleInformation(theirs, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  STARTUPINFOW startup{.cb = sizeof(STARTUPINFOW),
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = theirs,
                       .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
  PROCESS_INFORMATION started{};
  const BOOL done = CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE,
                                   CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW, nullptr, nullptr,
                                   &startup, &started);
  const DWORD error = GetLastError();
  CloseHandle(theirs);
  if (done == 0) {
    CloseHandle(ours);
    throw std::system_error(static_cast<int>(error), std::system_category());
  }
  CloseHandle(started.hThread);
  process_ = reinterpret_cast<std::intptr_t>(started.hProcess);
  input_ = reinterpret_cast<std::intptr_t>(ours);
}

Program::~Program() {
  if (process_ == 0) return;
  TerminateProcess(handle(process_), 1);
  (void)finish();
}

void Program::write(std::string_view bytes) const {
  for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
    require(WriteFile(handle(input_), bytes.data(),
                      static_cast<DWORD>(std::min(bytes.size(), largest_write)), &written,
                      nullptr));
  }
}

bool Program::finish() {
  CloseHandle(handle(input_));
  const HANDLE process = handle(std::exchange(process_, 0));
  WaitForSingleObject(process, INFINITE);
  DWORD status = 1;
  GetExitCodeProcess(process, &status);
  CloseHandle(process);
  return status == 0;
}

}  // namespace alluvium::platform

#endif
