#pragma once

#include <stdexcept>

namespace longrun {

/// Bad usage or a refused file. The message is one line that names the fix.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The system failed at a sound request, such as a write to a full disk.
class SystemError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace longrun
