// Python's side of bindings/script/host.hpp: the module `alluvium._native`.

#include <nanobind/nanobind.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string_view.h>

#include <chrono>

#include "bindings/script/table.hpp"

namespace nb = nanobind;

namespace alluvium::bindings::script {
namespace {

nb::handle open(const Value& value) {
  return static_cast<PyObject*>(const_cast<void*>(value.get()));
}

Value wrap(nb::object object) {
  return {object.release().ptr(), [](PyObject* owned) { Py_DecRef(owned); }};
}

/// Text from a file may not be UTF-8.
nb::str str_of(std::string_view text) {
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): its size goes with it.
  return nb::steal<nb::str>(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

nb::object call_from_python(Held* self, std::string_view name, const nb::args& given) {
  std::vector<Value> arguments;
  for (const nb::handle argument : given) arguments.push_back(wrap(nb::borrow(argument)));
  try {
    return nb::borrow(open(call(self, name, arguments)));
  } catch (const WrongType& error) {
    throw nb::type_error(error.what());
  } catch (const Error& error) {
    const nb::object made = nb::module_::import_("alluvium.errors")
                                .attr("error_of")(code_name(error.code()), str_of(error.what()));
    PyErr_SetObject(made.type().ptr(), made.ptr());
    throw nb::python_error();
  }
}

/// It comes as `os.fsencode` gives it.
std::filesystem::path path_of(const Bytes& name) { return std::u8string(name.begin(), name.end()); }

}  // namespace

std::optional<double> host::number(const Value& value) {
  const double number = PyFloat_AsDouble(open(value).ptr());
  if (PyErr_Occurred() == nullptr) return number;
  const bool is_huge = PyErr_ExceptionMatches(PyExc_OverflowError) != 0;
  PyErr_Clear();
  return is_huge ? std::optional(HUGE_VAL) : std::nullopt;
}

std::optional<bool> host::flag(const Value& value) {
  const std::optional<double> given = number(value);
  return given == 0 || given == 1 ? std::optional(given == 1) : std::nullopt;
}

std::optional<std::string> host::text(const Value& value) {
  std::string_view text;
  return nb::try_cast(open(value), text) ? std::optional<std::string>(text) : std::nullopt;
}

std::optional<Bytes> host::bytes(const Value& value) {
  Py_buffer view;
  if (PyObject_GetBuffer(open(value).ptr(), &view, PyBUF_SIMPLE) != 0) {
    PyErr_Clear();
    return std::nullopt;
  }
  const std::unique_ptr<Py_buffer, void (*)(Py_buffer*)> lent(&view, PyBuffer_Release);
  const auto* const first = static_cast<const std::uint8_t*>(view.buf);
  return Bytes(first, first + view.len);
}

std::optional<std::vector<Value>> host::list(const Value& value) {
  if (nb::isinstance<nb::str>(open(value)) || !nb::isinstance<nb::iterable>(open(value)))
    return std::nullopt;
  std::vector<Value> items;
  for (const nb::handle item : open(value)) items.push_back(wrap(nb::borrow(item)));
  return items;
}

std::optional<Fields> host::record(const Value& value) {
  const nb::object entries = nb::isinstance<nb::dict>(open(value))
                                 ? nb::borrow(open(value))
                                 : nb::getattr(open(value), "__dict__", nb::none());
  if (!nb::isinstance<nb::dict>(entries)) return std::nullopt;
  Fields fields;
  for (const auto [key, item] : nb::borrow<nb::dict>(entries))
    fields.emplace_back(nb::str(key).c_str(), wrap(nb::borrow(item)));
  return fields;
}

std::shared_ptr<Held> host::object(const Value& value) {
  std::shared_ptr<Held> held;
  return nb::try_cast(nb::getattr(open(value), "_held", nb::none()), held) ? held : nullptr;
}

bool host::is_nothing(const Value& value) { return open(value).is_none(); }

/// It looks in on Python only now and then, which is when Ctrl-C is seen.
StepMonitor host::monitor(const Value& value) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds pause{50};
  return [value, pause, next = Clock::now() + pause](double done) mutable {
    if (Clock::now() < next) return true;
    const nb::gil_scoped_acquire lock;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    if (!is_nothing(value) && done < 1) open(value)(done);
    next = Clock::now() + pause;
    return true;
  };
}

Value host::nothing() { return wrap(nb::none()); }
Value host::of_number(double number) { return wrap(nb::float_(number)); }
Value host::of_whole(std::int64_t number) { return wrap(nb::int_(number)); }
Value host::of_flag(bool flag) { return wrap(nb::bool_(flag)); }
Value host::of_text(std::string_view text) { return wrap(str_of(text)); }
Value host::of_object(std::shared_ptr<Held> held) { return wrap(nb::cast(std::move(held))); }

Value host::of_bytes(std::span<const std::byte> bytes) {
  PyObject* const made =
      PyByteArray_FromStringAndSize(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
  if (made == nullptr) throw nb::python_error();
  return wrap(nb::steal(made));
}

Value host::of_list(const std::vector<Value>& items, bool is_tuple) {
  nb::list made;
  for (const Value& item : items) made.append(open(item));
  return is_tuple ? wrap(nb::tuple(made)) : wrap(made);
}

Value host::of_record(const char* type, const Fields& fields) {
  const nb::dict made;
  for (const auto& [key, item] : fields) made[str_of(key)] = open(item);
  if (type == nullptr) return wrap(made);
  return wrap(nb::module_::import_("alluvium").attr(type)(**made));
}

void host::unlocked(const std::function<void()>& work) {
  const nb::gil_scoped_release released;
  work();
}

std::string host::spelled(std::string_view key) { return std::string(key); }

void add_host_calls(Table& table) {
  using enum Table::Pace;
  using Nothing = Table::Nothing;
  table.add("load(save)", [](Nothing, const Bytes& save) { return Scene::load(save); }, slow);
  table.add(
      "read(path)", [](Nothing, const Bytes& path) { return Scene::read(path_of(path)); }, slow);
  table.add("scene.save()", &Scene::save, slow);
  table.add(
      "scene.write(path)", [](Scene& scene, const Bytes& path) { scene.write(path_of(path)); },
      slow);
}

}  // namespace alluvium::bindings::script

// NOLINTNEXTLINE: the macro's own code.
NB_MODULE(_native, module) {
  using namespace alluvium::bindings::script;
  nb::set_leak_warnings(false);  // A notebook's worlds are still alive at its exit.
  const nb::class_<Held> held(module, "Held");
  module.def("call", call_from_python, nb::arg("held").none(), nb::arg("name"),
             nb::arg("arguments"));
}
