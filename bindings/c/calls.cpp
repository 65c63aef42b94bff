#include "bindings/c/calls.hpp"

#include <unordered_map>

namespace alluvium::bindings::c {
namespace {

struct Registry {
  std::mutex mutex;
  std::unordered_map<alv_handle, std::shared_ptr<Entry>> entries;
  alv_handle last = 0;
};

/// It is never destroyed: on Windows, a library that is being unloaded cannot join threads.
Registry& registry() {
  static auto* const the = new Registry;
  return *the;
}

/// No string, so that a thread which ends has nothing to destroy, and noting it cannot fail.
thread_local std::array<char, 2048> last_message{};

alv_status note(alv_status status, std::string_view message) noexcept {
  last_message[message.copy(last_message.data(), last_message.size() - 1)] = '\0';
  return status;
}

alv_status status_of(ErrorCode code) noexcept {
  switch (code) {
    case ErrorCode::usage: return ALV_ERROR_USAGE;
    case ErrorCode::unreadable_file: return ALV_ERROR_UNREADABLE_FILE;
    case ErrorCode::syntax: return ALV_ERROR_SYNTAX;
    case ErrorCode::unknown_key: return ALV_ERROR_UNKNOWN_KEY;
    case ErrorCode::missing_key: return ALV_ERROR_MISSING_KEY;
    case ErrorCode::unknown_name: return ALV_ERROR_UNKNOWN_NAME;
    case ErrorCode::bad_value:
    case ErrorCode::bad_picture: return ALV_ERROR_BAD_VALUE;
    case ErrorCode::bad_mesh: return ALV_ERROR_BAD_MESH;
    case ErrorCode::damaged_save: return ALV_ERROR_DAMAGED_SAVE;
    case ErrorCode::newer_save: return ALV_ERROR_NEWER_SAVE;
    case ErrorCode::too_large: return ALV_ERROR_TOO_LARGE;
    case ErrorCode::stale_handle: return ALV_ERROR_STALE_HANDLE;
    case ErrorCode::write_failed: return ALV_ERROR_WRITE_FAILED;
    case ErrorCode::unstable: return ALV_ERROR_UNSTABLE;
    case ErrorCode::no_window:
    case ErrorCode::gpu: break;
  }
  return ALV_ERROR_INTERNAL;
}

}  // namespace

alv_handle add(Object::Value value) {
  auto entry = std::make_shared<Entry>(std::move(value));
  const std::scoped_lock lock(registry().mutex);
  return registry().entries.emplace(++registry().last, std::move(entry)).first->first;
}

std::shared_ptr<Entry> find(alv_handle handle) {
  const std::scoped_lock lock(registry().mutex);
  const auto found = registry().entries.find(handle);
  if (found == registry().entries.end())
    throw Error(ErrorCode::stale_handle,
                "there is no handle " + std::to_string(handle) + "; it may have been released");
  return found->second;
}

void remove(alv_handle handle) {
  const std::shared_ptr<Entry> entry = find(handle);  // It ends after the lock does.
  const std::scoped_lock lock(registry().mutex);
  registry().entries.erase(handle);
}

alv_status failure() noexcept {
  try {
    throw;
  } catch (const Error& error) {
    return note(status_of(error.code()), error.what());
  } catch (const std::bad_alloc&) {
    return note(ALV_ERROR_OUT_OF_MEMORY, "there is not enough memory");
  } catch (const std::length_error&) {
    return note(ALV_ERROR_TOO_LARGE, "a count is too large");
  } catch (const std::exception& error) {
    return note(ALV_ERROR_INTERNAL, error.what());
  } catch (...) {
    return note(ALV_ERROR_INTERNAL, "a callback has thrown");
  }
}

Execution execution_of(const alv_execution* given) {
  if (given == nullptr) return {};
  Execution execution{.threads = given->threads};
  if (given->simd != nullptr) execution.simd = given->simd;
  if (given->jobs == nullptr) return execution;
  using Job = std::function<void(int)>;
  execution.jobs = [own = *given](int count, const Job& job) {
    own.jobs(
        own.context, count,
        [](void* data, std::int32_t index) { (*static_cast<const Job*>(data))(index); },
        const_cast<Job*>(&job));
  };
  return execution;
}

}  // namespace alluvium::bindings::c

const char* alv_error_message() { return alluvium::bindings::c::last_message.data(); }
