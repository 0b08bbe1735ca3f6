#pragma once

#include <string_view>

#include "serve/http.hpp"

namespace longrun::cli::serve {

/// The page's file at this path, from those compiled into the program.
Handler page_file(std::string_view path);

}  // namespace longrun::cli::serve
