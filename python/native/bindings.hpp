#pragma once

// The module `longrun._native`. The package checks and converts what users give before it comes here.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <optional>
#include <string>

#include "longrun/analysis/exact.hpp"

namespace longrun::python {

namespace py = pybind11;

void bind_games(py::module_& module);
void bind_reports(py::module_& module);
void bind_commands(py::module_& module);
void bind_rows(py::module_& module);

/// Bytes that are not UTF-8, as in a file's name, become U+FFFD.
inline py::str to_str(const std::string& text) {
  return py::reinterpret_steal<py::str>(
      PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace"));
}

/// Keyword arguments, which are named as the fields of a request are.
class Options {
 public:
  explicit Options(py::dict values) : values_(std::move(values)) {}

  [[nodiscard]] bool has(const char* name) const { return values_.contains(name) && !values_[name].is_none(); }

  template <class Value>
  [[nodiscard]] Value get(const char* name) const {
    return values_[name].cast<Value>();
  }

  /// A field keeps its default if the option is None or left out.
  template <class Value>
  const Options& take(const char* name, Value& field) const {
    if (has(name)) {
      field = get<Value>(name);
    }
    return *this;
  }

  const Options& take(const char* name, std::optional<Fraction>& field) const {
    if (has(name)) {
      field = Fraction(py::str(values_[name]).cast<std::string>());
    }
    return *this;
  }

 private:
  py::dict values_;
};

}  // namespace longrun::python
