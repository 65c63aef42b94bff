// JavaScript's side of bindings/script/host.hpp.

#include <emscripten/bind.h>

#include "bindings/script/table.hpp"
#include "io/saves/save_file.hpp"
#include "library/scene_state.hpp"

using emscripten::val;

namespace alluvium::bindings::script {
namespace {

const val& open(const Value& value) { return *static_cast<const val*>(value.get()); }
Value wrap(val value) { return std::make_shared<const val>(std::move(value)); }

std::string_view view_of(const Bytes& bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}
Value bytes_of(std::string_view text) { return host::of_bytes(std::as_bytes(std::span(text))); }

std::string in_snake_case(std::string_view key) {
  std::string made;
  for (const char letter : key) {
    const bool is_capital = letter >= 'A' && letter <= 'Z';
    if (is_capital) made += '_';
    made += is_capital ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return made;
}

/// Gives `{ value }`, or `{ code, message }`.
val call_from_script(const val& self, const std::string& name, const val& given) {
  val outcome = val::object();
  const auto fail = [&](const char* code, const char* message) {
    outcome.set("code", code);
    outcome.set("message", std::string(message));
  };
  try {
    const auto held = self.isNull() ? nullptr : self.as<std::shared_ptr<Held>>();
    outcome.set("value", open(call(held.get(), name,
                                   host::list(wrap(given)).value_or(std::vector<Value>()))));
  } catch (const WrongType& error) {
    fail("type", error.what());
  } catch (const Error& error) {
    fail(code_name(error.code()), error.what());
  } catch (const std::exception&) {
    fail("too_large", "there is not enough memory: WebAssembly has 2 GiB for all its worlds");
  }
  return outcome;
}

}  // namespace

std::optional<double> host::number(const Value& value) {
  return open(value).isNumber() ? std::optional(open(value).as<double>()) : std::nullopt;
}

std::optional<bool> host::flag(const Value& value) {
  return open(value).isTrue() || open(value).isFalse() ? std::optional(open(value).isTrue())
                                                       : std::nullopt;
}

std::optional<std::string> host::text(const Value& value) {
  return open(value).isString() ? std::optional(open(value).as<std::string>()) : std::nullopt;
}

std::optional<Bytes> host::bytes(const Value& value) {
  if (!open(value).instanceof(val::global("Uint8Array"))) return std::nullopt;
  Bytes bytes(open(value)["length"].as<std::size_t>());
  val(emscripten::typed_memory_view(bytes.size(), bytes.data())).call<void>("set", open(value));
  return bytes;
}

std::optional<std::vector<Value>> host::list(const Value& value) {
  if (!open(value).isArray()) return std::nullopt;
  std::vector<Value> items(open(value)["length"].as<std::size_t>());
  for (std::size_t i = 0; i < items.size(); ++i) items[i] = wrap(open(value)[i]);
  return items;
}

/// A key whose value is `undefined` is as good as left out.
std::optional<Fields> host::record(const Value& value) {
  if (open(value).isNull() || open(value).typeOf().as<std::string>() != "object")
    return std::nullopt;
  Fields fields;
  for (const val& key :
       emscripten::vecFromJSArray<val>(val::global("Object").call<val>("keys", open(value)))) {
    if (val item = open(value)[key]; !item.isUndefined())
      fields.emplace_back(in_snake_case(key.as<std::string>()), wrap(std::move(item)));
  }
  return fields;
}

std::shared_ptr<Held> host::object(const Value& value) {
  return open(value).instanceof(val::module_property("Held"))
             ? open(value).as<std::shared_ptr<Held>>()
             : nullptr;
}

bool host::is_nothing(const Value& value) {
  return open(value).isNull() || open(value).isUndefined();
}
StepMonitor host::monitor(const Value& /*value*/) { return {}; }

Value host::nothing() { return wrap(val::null()); }
Value host::of_number(double number) { return wrap(val(number)); }
Value host::of_whole(std::int64_t number) { return of_number(static_cast<double>(number)); }
Value host::of_flag(bool flag) { return wrap(val(flag)); }
Value host::of_text(std::string_view text) { return wrap(val(std::string(text))); }
Value host::of_object(std::shared_ptr<Held> held) { return wrap(val(std::move(held))); }

Value host::of_bytes(std::span<const std::byte> bytes) {
  const auto* const first = reinterpret_cast<const std::uint8_t*>(bytes.data());
  return wrap(val(emscripten::typed_memory_view(bytes.size(), first)).call<val>("slice"));
}

Value host::of_list(const std::vector<Value>& items, bool /*is_tuple*/) {
  val made = val::array();
  for (std::size_t i = 0; i < items.size(); ++i) made.set(i, open(items[i]));
  return wrap(std::move(made));
}

Value host::of_record(const char* type, const Fields& fields) {
  val made = val::object();
  for (const auto& [key, item] : fields) made.set(type != nullptr ? spelled(key) : key, open(item));
  return wrap(std::move(made));
}

void host::unlocked(const std::function<void()>& work) { work(); }

std::string host::spelled(std::string_view key) {
  std::string made;
  for (std::size_t i = 0; i < key.size(); ++i) {
    const bool starts_word =
        key[i] == '_' && i + 1 < key.size() && key[i + 1] >= 'a' && key[i + 1] <= 'z';
    made += starts_word ? static_cast<char>(key[++i] - 'a' + 'A') : key[i];
  }
  return made;
}

/// The steps of a save between which src/saves.ts puts the language's own zlib.
void add_host_calls(Table& table) {
  using Nothing = Table::Nothing;
  table.add("scene.payload()",
            [](Scene& scene) { return bytes_of(io::write_payload(SceneAccess::started(scene))); });
  table.add("join(packed, size)", [](Nothing, const Bytes& packed, std::uint32_t size) {
    return bytes_of(io::join_save({{}, view_of(packed), size}));
  });
  table.add("split(save, checksum)", [](Nothing, const Bytes& save, std::uint32_t checksum) {
    const io::SaveParts parts = io::split_save(view_of(save), checksum, "save");
    return host::of_record("", {{"packed", bytes_of(parts.packed)},
                                {"size", host::of_number(static_cast<double>(parts.payload_bytes))},
                                {"version", host::of_whole(parts.version)}});
  });
  table.add("read_payload(payload, version)",
            [](Nothing, const Bytes& payload, std::uint32_t version) {
              return SceneAccess::wrap(io::read_payload(view_of(payload), "save", version), "save");
            });
}

// NOLINTNEXTLINE: the macro's own code.
EMSCRIPTEN_BINDINGS(alluvium) {
  emscripten::class_<Held>("Held").smart_ptr<std::shared_ptr<Held>>("SharedHeld");
  emscripten::function("call", call_from_script);
}

}  // namespace alluvium::bindings::script
