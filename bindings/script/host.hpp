#pragma once

#include <stdexcept>

#include "bindings/common/object.hpp"

// Python and JavaScript share one list of calls, and one way to turn their values into the
// library's. All that differs between them is here, and each of the two defines it in its own
// module. Their typed classes are written in the language itself, over `call`.

namespace alluvium::bindings::script {

/// A value of the language. It may be copied only on a thread that may run the language.
using Value = std::shared_ptr<const void>;
using Fields = std::vector<std::pair<std::string, Value>>;
using Bytes = std::vector<std::uint8_t>;

struct Held : Object {
  using Object::Object;

  std::vector<std::string> material_names;  ///< By id, once they have been asked for.
};

/// It becomes the language's `TypeError`.
struct WrongType : std::runtime_error {
  using std::runtime_error::runtime_error;
};

namespace host {

// Each of these gives nothing if the value is of another type.
[[nodiscard]] std::optional<double> number(const Value& value);
[[nodiscard]] std::optional<bool> flag(const Value& value);
[[nodiscard]] std::optional<std::string> text(const Value& value);
[[nodiscard]] std::optional<Bytes> bytes(const Value& value);
[[nodiscard]] std::optional<std::vector<Value>> list(const Value& value);
/// With its keys in snake case.
[[nodiscard]] std::optional<Fields> record(const Value& value);
[[nodiscard]] std::shared_ptr<Held> object(const Value& value);
[[nodiscard]] bool is_nothing(const Value& value);
/// It may be called inside `unlocked`.
[[nodiscard]] StepMonitor monitor(const Value& value);

[[nodiscard]] Value nothing();
[[nodiscard]] Value of_number(double number);
[[nodiscard]] Value of_whole(std::int64_t number);
[[nodiscard]] Value of_flag(bool flag);
[[nodiscard]] Value of_text(std::string_view text);
[[nodiscard]] Value of_bytes(std::span<const std::byte> bytes);
[[nodiscard]] Value of_list(const std::vector<Value>& items, bool is_tuple);
/// Without a type, its keys are data, and stay as they are.
[[nodiscard]] Value of_record(const char* type, const Fields& fields);
[[nodiscard]] Value of_object(std::shared_ptr<Held> held);

/// Lets the language's other threads run meanwhile.
void unlocked(const std::function<void()>& work);
/// The language's own spelling of a key.
[[nodiscard]] std::string spelled(std::string_view key);

}  // namespace host

/// `self` is null for what makes a scene or a world.
[[nodiscard]] Value call(Held* self, std::string_view name, const std::vector<Value>& arguments);

[[nodiscard]] const char* code_name(ErrorCode code);

}  // namespace alluvium::bindings::script
