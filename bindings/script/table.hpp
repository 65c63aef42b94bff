#pragma once

#include <map>

#include "bindings/script/conversion.hpp"

namespace alluvium::bindings::script {

/// The calls that a script can make, by name.
class Table {
 public:
  using Arguments = std::vector<Value>;
  /// A slow one lets other threads run.
  enum class Pace : std::uint8_t { quick, slow };

  /// `signature` is such as "sand.paint(area, brush)". The function's first parameter is what it is
  /// called on: a `Held`, one of its kinds, or `Nothing`.
  template <class Function>
  void add(std::string_view signature, Function function, Pace pace = Pace::quick) {
    add_typed(signature, function, pace, parameters_of(function));
  }

  [[nodiscard]] Value call(Held* self, std::string_view name, const Arguments& arguments) const;

  struct Nothing {};

 private:
  template <class... Types>
  struct List {};
  struct Entry {
    std::vector<std::string> parameters;
    std::function<Value(Held*, const Entry&, const Arguments&)> run;
  };

  template <class Result, class Self, class... Rest>
  static List<Self, Rest...> parameters_of(Result (Self::*)(Rest...)) {
    return {};
  }
  template <class Result, class Self, class... Rest>
  static List<Self, Rest...> parameters_of(Result (Self::*)(Rest...) const) {
    return {};
  }
  template <class Result, class... All>
  static List<All...> parameters_of(Result (*)(All...)) {
    return {};
  }
  template <class Lambda>
    requires std::is_class_v<Lambda>
  static auto parameters_of(Lambda lambda) {
    return parameters_of(+lambda);
  }

  template <class Type>
  using Stored = std::conditional_t<std::is_same_v<Type, std::string_view>, std::string,
                                    std::remove_cvref_t<Type>>;

  template <class Self>
  static decltype(auto) subject(Held* self) {
    if constexpr (std::is_same_v<Self, Nothing>) {
      return Nothing();
    } else {
      if (self == nullptr) throw WrongType("this call needs an object");
      if constexpr (std::is_same_v<Self, Held>)
        return *self;
      else
        return self->as<Self>();
    }
  }

  template <class Function, class Self, class... Rest>
  void add_typed(std::string_view signature, Function function, Pace pace, List<Self, Rest...>) {
    enter(signature, sizeof...(Rest)).run = [=](Held* self, const Entry& entry,
                                                const Arguments& given) {
      decltype(auto) object = subject<std::remove_cvref_t<Self>>(self);
      const Conversion conversion(self);
      const auto arguments = [&]<std::size_t... i>(std::index_sequence<i...>) {
        return std::tuple<Stored<Rest>...>{
            conversion.from<Stored<Rest>>(given[i], entry.parameters[i])...};
      }(std::index_sequence_for<Rest...>());
      const auto invoke = [&] {
        return std::apply(
            [&](const auto&... each) { return std::invoke(function, object, each...); }, arguments);
      };
      const auto at_pace = [&](const auto& work) {
        pace == Pace::slow ? host::unlocked(work) : work();
      };
      if constexpr (std::is_void_v<decltype(invoke())>) {
        at_pace(invoke);
        return host::nothing();
      } else {
        std::optional<decltype(invoke())> result;
        at_pace([&] { result.emplace(invoke()); });
        return conversion.to(std::move(*result));  // NOLINT(bugprone-unchecked-optional-access)
      }
    };
  }

  Entry& enter(std::string_view signature, std::size_t count);

  std::map<std::string, Entry, std::less<>> entries_;
};

void add_sand_calls(Table& table);
void add_fluid_calls(Table& table);
/// Those that only one language has. Its module defines this.
void add_host_calls(Table& table);

}  // namespace alluvium::bindings::script
