#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>

#include "bindings/script/records.hpp"

namespace alluvium::bindings::script {

template <class Type, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Parts>
inline constexpr bool is_a<Template<Parts...>, Template> = true;

template <class Type>
concept IsRecord = requires { Record<Type>::fields; };
template <class Type>
concept IsWord = requires(Type value) { words_of(value); };
template <class Type>
concept IsObject = name_of<Type> != nullptr;
/// A list of these goes as its bytes, to or from a typed array.
template <class Type>
concept IsBulk = std::is_same_v<Type, std::uint8_t> || std::is_same_v<Type, float> ||
                 std::is_same_v<Type, Particle> || std::is_same_v<Type, FluidMaterial> ||
                 std::is_same_v<Type, std::array<float, 3>> ||
                 std::is_same_v<Type, std::array<std::uint32_t, 3>>;

/// Turns a script's values into the library's, and back. A material goes by its name, or its id;
/// so the calls of a sand world have that at hand.
class Conversion {
 public:
  explicit Conversion(Held* self) : self_(self) {}

  template <class Type>
  [[nodiscard]] Type from(const Value& value, const std::string& what) const {
    if constexpr (std::is_same_v<Type, bool>) {
      return needed(host::flag(value), what, "true or false");
    } else if constexpr (std::is_same_v<Type, double>) {
      return needed(host::number(value), what, "a number");
    } else if constexpr (std::is_same_v<Type, std::string>) {
      return needed(host::text(value), what, "a string");
    } else if constexpr (std::is_same_v<Type, MaterialId>) {
      const auto name = host::text(value);
      return name ? sand().material(*name) : whole<MaterialId>(value, what);
    } else if constexpr (std::is_same_v<Type, MaterialFilter>) {
      const auto name = host::text(value);
      return sand().select(name ? std::vector{*name} : from<std::vector<std::string>>(value, what));
    } else if constexpr (std::is_integral_v<Type>) {
      return whole<Type>(value, what);
    } else if constexpr (IsWord<Type>) {
      return static_cast<Type>(index_of(from<std::string>(value, what), words_of(Type{}), what));
    } else if constexpr (std::is_enum_v<Type>) {
      return Type{whole<std::underlying_type_t<Type>>(value, what)};
    } else if constexpr (std::is_same_v<Type, CellVelocity>) {
      const std::vector<double> parts = numbers(value, 2, what);
      return {parts[0], parts[1]};
    } else if constexpr (std::is_same_v<Type, Vector3>) {
      const std::vector<double> parts = numbers(value, 3, what);
      return {parts[0], parts[1], parts[2]};
    } else if constexpr (std::is_same_v<Type, StepMonitor>) {
      return host::monitor(value);
    } else if constexpr (IsObject<Type>) {
      const std::shared_ptr<Held> held = host::object(value);
      if (!held) throw WrongType(what + " must be a " + name_of<Type>);
      return held->as<Type>();
    } else if constexpr (is_a<Type, std::optional>) {
      return host::is_nothing(value) ? Type() : Type(from<typename Type::value_type>(value, what));
    } else if constexpr (is_a<Type, std::vector>) {
      return list_from<typename Type::value_type>(value, what);
    } else if constexpr (is_a<Type, std::variant>) {
      return shape_from(value, what, Type());
    } else {
      return record_from<Type>(needed(host::record(value), what, Record<Type>::name), what);
    }
  }

  template <class Type>
  // NOLINTNEXTLINE(performance-unnecessary-value-param): some types are moved from.
  [[nodiscard]] Value to(Type value) const {
    if constexpr (std::is_same_v<Type, Value>) {
      return value;
    } else if constexpr (std::is_same_v<Type, bool>) {
      return host::of_flag(value);
    } else if constexpr (std::is_same_v<Type, double>) {
      return host::of_number(value);
    } else if constexpr (std::is_convertible_v<Type, std::string_view>) {
      return host::of_text(value);
    } else if constexpr (std::is_same_v<Type, MaterialId>) {
      return host::of_text(names()[value]);
    } else if constexpr (std::is_same_v<Type, MaterialFilter>) {
      std::vector<std::string> chosen;
      for (std::size_t id = 0; id < names().size(); ++id) {
        if (value[id]) chosen.push_back(names()[id]);
      }
      return to(chosen);
    } else if constexpr (std::is_same_v<Type, std::vector<std::int64_t>>) {
      Fields counts;
      for (std::size_t id = 0; id < value.size(); ++id) {
        if (value[id] != 0) counts.emplace_back(names()[id], to(value[id]));
      }
      return host::of_record(nullptr, counts);
    } else if constexpr (IsWord<Type>) {
      return host::of_text(words_of(value)[static_cast<std::size_t>(value)]);
    } else if constexpr (std::is_integral_v<Type> || std::is_enum_v<Type>) {
      return host::of_whole(static_cast<std::int64_t>(value));
    } else if constexpr (std::is_same_v<Type, CellVelocity>) {
      return tuple_of(value.x, value.y);
    } else if constexpr (std::is_same_v<Type, Vector3>) {
      return tuple_of(value.x, value.y, value.z);
    } else if constexpr (std::is_same_v<Type, Object::Value> || IsObject<Type>) {
      return host::of_object(std::make_shared<Held>(std::move(value)));
    } else if constexpr (is_a<Type, std::optional>) {
      return value ? to(std::move(*value)) : host::nothing();
    } else if constexpr (is_a<Type, std::vector>) {
      return list_to(std::move(value));
    } else if constexpr (IsRecord<Type>) {
      Fields fields;
      std::apply(
          [&](auto... field) {
            (fields.emplace_back(field.first, to(std::move(value.*field.second))), ...);
          },
          Record<Type>::fields);
      return host::of_record(Record<Type>::name, fields);
    } else {
      // Its bytes are numbers, and no materials.
      return std::apply([&](auto... parts) { return tuple_of((+parts)...); }, value);
    }
  }

 private:
  template <class Type>
  [[nodiscard]] static Type needed(std::optional<Type> value, const std::string& what,
                                   const char* kind) {
    if (!value) throw WrongType(what + " must be " + (kind[0] < 'a' ? "a " : "") + kind);
    return std::move(*value);
  }

  /// One that is too large for a double comes as its digits.
  template <class Whole>
  [[nodiscard]] static Whole whole(const Value& value, const std::string& what) {
    using Limits = std::numeric_limits<Whole>;
    const auto out_of_range = [&] {
      return Error(ErrorCode::bad_value, what + " must be from " + std::to_string(Limits::min()) +
                                             " to " + std::to_string(Limits::max()));
    };
    if constexpr (std::is_same_v<Whole, std::uint64_t>) {
      if (const auto digits = host::text(value)) {
        Whole number = 0;
        const char* const end = digits->data() + digits->size();
        const auto [stop, error] = std::from_chars(digits->data(), end, number);
        if (error != std::errc() || stop != end) throw out_of_range();
        return number;
      }
    }
    const double number = needed(host::number(value), what, "a whole number");
    if (number != std::floor(number)) throw WrongType(what + " must be a whole number");
    if (number < static_cast<double>(Limits::min()) || number >= std::ldexp(1.0, Limits::digits))
      throw out_of_range();
    return static_cast<Whole>(number);
  }

  [[nodiscard]] static std::size_t index_of(const std::string& word, const Words& words,
                                            const std::string& what) {
    const auto found = std::ranges::find(words, word);
    if (found != words.end()) return found - words.begin();
    std::string message = what + " cannot be '" + word + "'; it is one of";
    for (const std::string_view each : words)
      message.append(each == words[0] ? " " : ", ").append(each);
    throw Error(ErrorCode::unknown_name, message);
  }

  [[nodiscard]] std::vector<double> numbers(const Value& value, std::size_t count,
                                            const std::string& what) const {
    std::vector<double> parts = list_from<double>(value, what);
    if (parts.size() != count)
      throw Error(ErrorCode::bad_value, what + " must have " + std::to_string(count) +
                                            " numbers, not " + std::to_string(parts.size()));
    return parts;
  }

  template <class Item>
  [[nodiscard]] std::vector<Item> list_from(const Value& value, const std::string& what) const {
    std::vector<Item> items;
    if constexpr (IsBulk<Item>) {
      const Bytes bytes = needed(host::bytes(value), what, "an array of the right type");
      if (bytes.size() % sizeof(Item) != 0)
        throw Error(ErrorCode::bad_value, what + " must have three numbers for each item");
      items.resize(bytes.size() / sizeof(Item));
      if (!bytes.empty()) std::memcpy(items.data(), bytes.data(), bytes.size());
    } else {
      for (const Value& item : needed(host::list(value), what, "a list"))
        items.push_back(from<Item>(item, what + "[" + std::to_string(items.size()) + "]"));
    }
    return items;
  }

  template <class Item>
  // NOLINTNEXTLINE(performance-unnecessary-value-param): some types are moved from.
  [[nodiscard]] Value list_to(std::vector<Item> items) const {
    if constexpr (IsBulk<Item>) {
      return host::of_bytes(std::as_bytes(std::span(items)));
    } else {
      std::vector<Value> values;
      values.reserve(items.size());
      for (Item& item : items) values.push_back(to(std::move(item)));
      return host::of_list(values, false);
    }
  }

  template <class Type>
  [[nodiscard]] Type record_from(Fields given, const std::string& what) const {
    Type record{};
    int index = 0;
    const auto take = [&]<class Member>(const char* key, Member& member) {
      const bool is_required = index++ < Record<Type>::required;
      const auto found = std::ranges::find(given, key, &Fields::value_type::first);
      if (found == given.end()) {
        if (is_required) throw WrongType(what + " needs '" + host::spelled(key) + "'");
        return;
      }
      member = from<Member>(found->second, "'" + host::spelled(key) + "'");
      given.erase(found);
    };
    std::apply([&](auto... field) { (take(field.first, record.*field.second), ...); },
               Record<Type>::fields);
    if (!given.empty()) throw WrongType(what + " has no '" + host::spelled(given[0].first) + "'");
    return record;
  }

  /// The one that has all the fields which it needs.
  template <class... Shapes>
  [[nodiscard]] std::variant<Shapes...> shape_from(const Value& value, const std::string& what,
                                                   std::variant<Shapes...> shape) const {
    const Fields given = host::record(value).value_or(Fields());
    const auto suits = [&]<class Shape>(const Shape&) {
      int index = 0;
      const auto has = [&](const char* key) {
        return index++ >= Record<Shape>::required ||
               std::ranges::count(given, key, &Fields::value_type::first) > 0;
      };
      if (!std::apply([&](auto... field) { return (has(field.first) && ...); },
                      Record<Shape>::fields))
        return false;
      shape = record_from<Shape>(given, what);
      return true;
    };
    if ((suits(Shapes()) || ...)) return shape;
    throw WrongType(what + " must be one of:" + ((std::string(" ") + Record<Shapes>::name) + ...));
  }

  [[nodiscard]] Value tuple_of(auto... parts) const { return host::of_list({to(parts)...}, true); }

  [[nodiscard]] SandWorld& sand() const { return self_->as<SandWorld>(); }

  [[nodiscard]] const std::vector<std::string>& names() const {
    std::vector<std::string>& names = self_->material_names;
    if (names.empty()) {
      for (const MaterialInfo& material : sand().materials()) names.push_back(material.name);
    }
    return names;
  }

  Held* self_;
};

}  // namespace alluvium::bindings::script
