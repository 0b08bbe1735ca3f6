#include "reports.hpp"

#include <algorithm>

#include "bindings.hpp"
#include "longrun/analysis/writers.hpp"
#include "report_fields.hpp"
#include "two_wordings.hpp"
#include "waiting.hpp"

namespace longrun::python {
namespace {

template <class Value>
concept HasFields = requires(Value& value) { fields_of(value); };
template <class Value>
concept IsList = std::same_as<Value, std::vector<typename Value::value_type>>;
template <class Value>
concept IsOptional = std::same_as<Value, std::optional<typename Value::value_type>>;

template <class Value>
void reword(Value& value) {
  if constexpr (std::same_as<Value, std::string>) {
    value = in_program_terms(value);
  } else if constexpr (std::same_as<Value, Cell>) {
    std::visit([](auto& held) { reword(held); }, value);
  } else if constexpr (IsList<Value>) {
    std::ranges::for_each(value, [](auto& item) { reword(item); });
  } else if constexpr (HasFields<Value>) {
    std::apply([](auto&... fields) { (reword(fields), ...); }, fields_of(value));
  }
}

// A report's state is nested lists of plain values, with text as bytes.
template <class Value>
py::object state_of(Value& value) {
  py::list items;
  if constexpr (std::same_as<Value, std::string>) {
    return py::bytes(value);
  } else if constexpr (std::same_as<Value, Fraction>) {
    return py::bytes(value.get_str());
  } else if constexpr (std::same_as<Value, Cell>) {
    return std::visit([](auto& held) { return state_of(held); }, value);
  } else if constexpr (std::is_enum_v<Value>) {
    return py::cast(static_cast<int>(value));
  } else if constexpr (IsOptional<Value>) {
    return value ? state_of(*value) : py::none();
  } else if constexpr (IsList<Value>) {
    std::ranges::for_each(value, [&](auto& item) { items.append(state_of(item)); });
    return items;
  } else if constexpr (HasFields<Value>) {
    std::apply([&](auto&... fields) { (items.append(state_of(fields)), ...); }, fields_of(value));
    return items;
  } else {
    return py::cast(value);
  }
}

// A field that an earlier release's state lacks keeps its default.
template <class Value>
void restore(Value& value, const py::handle& state) {
  if constexpr (std::same_as<Value, Fraction>) {
    value = Fraction(state.cast<std::string>());
  } else if constexpr (std::is_enum_v<Value>) {
    value = static_cast<Value>(state.cast<int>());
  } else if constexpr (IsOptional<Value>) {
    if (!state.is_none()) {
      restore(value.emplace(), state);
    }
  } else if constexpr (IsList<Value>) {
    for (const py::handle& item : state) {
      restore(value.emplace_back(), item);
    }
  } else if constexpr (HasFields<Value>) {
    const auto items = state.cast<py::list>();
    std::size_t place = 0;
    std::apply([&](auto&... fields) { ((place < items.size() ? restore(fields, items[place++]) : void()), ...); },
               fields_of(value));
  } else {
    value = state.cast<Value>();
  }
}

py::str written(const Report& report, const std::string& format, bool all_outcomes) {
  std::string text;
  without_gil([&] {
    const ProgramTermsOnly terms;
    text =
        format == "text" ? to_text(report, TextOptions{.all_outcomes = all_outcomes}) : report_writer(format)(report);
  });
  return to_str(text);
}

void save(const Report& report, const std::filesystem::path& path, bool all_outcomes) {
  without_gil([&] {
    check_report_path(path);
    const ProgramTermsOnly terms;
    save_report(report, path, {.all_outcomes = all_outcomes});
  });
}

}  // namespace

Report in_program_terms(Report report) {
  reword(report);
  return report;
}

void bind_reports(py::module_& module) {
  py::class_<Report>(module, "Report")
      .def("written", written)
      .def("save", save)
      .def("state", [](Report& report) { return state_of(report); })
      .def_static("of_state", [](const py::handle& state) {
        Report report;
        restore(report, state);
        return report;
      });
}

}  // namespace longrun::python
