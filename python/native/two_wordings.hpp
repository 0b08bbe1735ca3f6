#pragma once

// An exception names an option as Python does, while a report must equal the program's, flags and all. The library
// cannot know which of the two a message will end in, so it is given both wordings, between marks. The marks are
// noncharacters, which Unicode keeps for such use inside a program.

#include <string>
#include <string_view>

namespace longrun::python {

void word_options_both_ways();

/// Each keeps one of the two wordings.
std::string in_python_terms(std::string_view message);
std::string in_program_terms(std::string_view message);

/// While one lives, this thread's messages have the program's wording alone, as a report's writer needs.
class ProgramTermsOnly {
 public:
  ProgramTermsOnly();
  ProgramTermsOnly(const ProgramTermsOnly&) = delete;
  ProgramTermsOnly& operator=(const ProgramTermsOnly&) = delete;
  ~ProgramTermsOnly();
};

}  // namespace longrun::python
