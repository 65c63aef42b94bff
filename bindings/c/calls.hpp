#pragma once

#include <alluvium/alluvium.h>

#include <any>
#include <map>

#include "bindings/common/object.hpp"

// What every function of the C interface is made of.

namespace alluvium::bindings::c {

struct Entry : Object {
  using Object::Object;

  /// Keeps it until the next of its type.
  template <class Lent>
  const Lent& keep(Lent lent, int slot = 0) {
    static const char key = 0;
    return kept_[{&key, slot}].template emplace<Lent>(std::move(lent));
  }

 private:
  std::map<std::pair<const void*, int>, std::any> kept_;
};

[[nodiscard]] alv_handle add(Object::Value value);
[[nodiscard]] std::shared_ptr<Entry> find(alv_handle handle);
void remove(alv_handle handle);

/// Inside a handler: the status of its exception, whose message it notes.
[[nodiscard]] alv_status failure() noexcept;

template <class Work>
alv_status guarded(const Work& work) noexcept {
  try {
    work();
    return ALV_OK;
  } catch (...) {
    return failure();
  }
}

/// Calls `use(entry)`, when it is this thread's turn.
template <class Use>
alv_status with_entry(alv_handle handle, const Use& use) noexcept {
  return guarded([&] {
    const std::shared_ptr<Entry> entry = find(handle);
    const std::scoped_lock lock(entry->mutex);
    use(*entry);
  });
}

template <class Kind, class Use>
alv_status with(alv_handle handle, const Use& use) noexcept {
  return with_entry(handle, [&](Entry& entry) { use(entry.as<Kind>()); });
}

/// Throws if it is null.
template <class Target>
Target& at(Target* pointer, const char* name) {
  if (pointer == nullptr) throw Error(ErrorCode::usage, "'" + std::string(name) + "' is null");
  return *pointer;
}

[[nodiscard]] inline std::string_view text(const char* pointer, const char* name) {
  return &at(pointer, name);
}

template <class Item>
[[nodiscard]] std::span<Item> items(Item* first, std::size_t count, const char* name) {
  return count == 0 ? std::span<Item>() : std::span(&at(first, name), count);
}

/// Checks the pointer before it makes what goes there.
template <class Target, class Make>
void give(Target* out, const Make& make) {
  Target& target = at(out, "the result");
  target = make();
}

/// For what `read(world)` gives.
template <class Kind, class Target, class Read>
alv_status get(alv_handle handle, Target* out, const Read& read) noexcept {
  return with<Kind>(handle, [&](Kind& world) { give(out, [&] { return read(world); }); });
}

/// Lends `convert` of each item that `read(entry)` gives. Those are kept too, for their texts.
template <class Item, class Read, class Convert>
alv_status lend(alv_handle handle, const Item** first, std::size_t* count, const Read& read,
                const Convert& convert, int slot = 0) noexcept {
  return with_entry(handle, [&](Entry& entry) {
    at(first, "the result");
    at(count, "count");
    std::vector<Item> made;
    for (const auto& item : entry.keep(read(entry), slot)) made.push_back(convert(item));
    *count = made.size();
    *first = entry.keep(std::move(made), slot).data();
  });
}

template <class Enum>
[[nodiscard]] Enum choice(std::int32_t number, Enum last, const char* what) {
  if (number < 0 || number > static_cast<std::int32_t>(last))
    throw Error(ErrorCode::bad_value,
                "there is no " + std::string(what) + " " + std::to_string(number));
  return static_cast<Enum>(number);
}

[[nodiscard]] Execution execution_of(const alv_execution* given);

}  // namespace alluvium::bindings::c
