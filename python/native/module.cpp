#include <utility>

#include "bindings.hpp"
#include "longrun/analysis/user_text.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/games/catalogue.hpp"
#include "longrun/games/runs.hpp"
#include "two_wordings.hpp"
#include "waiting.hpp"

namespace longrun::python {
namespace {

void raise_as(const py::handle& type, const std::exception& error) {
  PyErr_SetObject(type.ptr(), to_str(user_text::printable(in_python_terms(error.what()))).ptr());
}

void translate_error(std::exception_ptr thrown) {
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const InputError& error) {
    raise_as(py::module_::import("longrun._errors").attr("InputError"), error);
  } catch (const SystemError& error) {
    raise_as(PyExc_OSError, error);
  }
}

void bind_module(py::module_& module) {
  word_options_both_ways();
  guard_exit_against_workers();
  py::register_local_exception_translator(translate_error);
  module.def("version", version);
  module.def("random_seed", random_seed);
  module.def("built_in_games", built_in_games);
  module.def("built_in_strategies", built_in_strategies);
  module.def("read_count", user_text::read_count);
  module.def("read_number", [](std::string_view text) -> std::optional<std::string> {
    const std::optional<Fraction> number = user_text::read_number(text);
    return number ? std::optional(number->get_str()) : std::nullopt;
  });
  bind_games(module);
  bind_reports(module);
  bind_rows(module);
  bind_commands(module);
}

}  // namespace
}  // namespace longrun::python

PYBIND11_MODULE(_native, module) { longrun::python::bind_module(module); }
