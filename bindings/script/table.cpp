#include "bindings/script/table.hpp"

namespace alluvium::bindings::script {
namespace {

std::string hash_of(Held& self) {
  std::string digits(16, '0');
  std::uint64_t hash = self.as_world([](auto& world) { return world.hash(); });
  for (auto digit = digits.rbegin(); hash != 0; hash /= 16)
    *digit++ = "0123456789abcdef"[hash % 16];
  return digits;
}

void add_shared_calls(Table& table) {
  using enum Table::Pace;
  using Nothing = Table::Nothing;
  table.add("version()", [](Nothing) { return std::string(ALLUVIUM_VERSION); });
  table.add("built_in_names()", [](Nothing) { return Scene::built_in_names(); });
  table.add("built_in(name)", [](Nothing, std::string_view name) { return Scene::built_in(name); });
  table.add(
      "parse(toml, name)",
      [](Nothing, std::string_view toml, std::string_view name) {
        return Scene::parse(toml, name);
      },
      slow);
  table.add("scene.kind()", &Scene::kind);
  table.add("scene.about()", &Scene::about);
  table.add("scene.speed()", &Scene::speed);
  table.add(
      "scene.start(options)",
      [](Scene& scene, const Machine& how) { return world_of(scene, {how.threads, how.simd}); },
      slow);

  table.add("hash()", hash_of);
  table.add("capture()", [](Held& self) { return self.as_scene(); });
  table.add("simd()",
            [](Held& self) { return self.as_world([](auto& world) { return world.simd(); }); });
  table.add("snapshot()", [](Held& self) {
    return self.as_world([](auto& world) { return Object::Value(world.snapshot()); });
  });
  table.add("emitters()",
            [](Held& self) { return self.as_world([](auto& world) { return world.emitters(); }); });
  table.add("remove_emitter(emitter)", [](Held& self, EmitterId id) {
    self.as_world([&](auto& world) { world.remove_emitter(id); });
  });
}

}  // namespace

Table::Entry& Table::enter(std::string_view signature, std::size_t count) {
  std::size_t end = signature.find('(');
  Entry& entry = entries_[std::string(signature.substr(0, end))];
  while (entry.parameters.size() < count) {
    const std::size_t start = signature.find_first_not_of("(, ", end);
    end = signature.find_first_of(",)", start);
    entry.parameters.push_back("'" + host::spelled(signature.substr(start, end - start)) + "'");
  }
  return entry;
}

Value Table::call(Held* self, std::string_view name, const Arguments& arguments) const {
  const auto found = entries_.find(name);
  if (found == entries_.end() || found->second.parameters.size() != arguments.size())
    throw WrongType("there is no call '" + std::string(name) + "' with so many arguments");
  std::unique_lock<std::recursive_mutex> turn;
  if (self != nullptr) {
    turn = std::unique_lock(self->mutex, std::try_to_lock);
    // The thread whose turn it is may need the language's lock to end it.
    if (!turn) host::unlocked([&] { turn.lock(); });
  }
  return found->second.run(self, found->second, arguments);
}

Value call(Held* self, std::string_view name, const std::vector<Value>& arguments) {
  static const Table table = [] {
    Table made;
    for (const auto add : {add_shared_calls, add_sand_calls, add_fluid_calls, add_host_calls})
      add(made);
    return made;
  }();
  return table.call(self, name, arguments);
}

const char* code_name(ErrorCode code) {
  switch (code) {
    case ErrorCode::usage: return "usage";
    case ErrorCode::unreadable_file: return "unreadable_file";
    case ErrorCode::syntax: return "syntax";
    case ErrorCode::unknown_key: return "unknown_key";
    case ErrorCode::missing_key: return "missing_key";
    case ErrorCode::unknown_name: return "unknown_name";
    case ErrorCode::bad_value: return "bad_value";
    case ErrorCode::bad_picture: return "bad_picture";
    case ErrorCode::bad_mesh: return "bad_mesh";
    case ErrorCode::damaged_save: return "damaged_save";
    case ErrorCode::newer_save: return "newer_save";
    case ErrorCode::too_large: return "too_large";
    case ErrorCode::stale_handle: return "stale_handle";
    case ErrorCode::write_failed: return "write_failed";
    case ErrorCode::unstable: return "unstable";
    case ErrorCode::no_window: return "no_window";
    case ErrorCode::gpu: break;
  }
  return "gpu";
}

}  // namespace alluvium::bindings::script
