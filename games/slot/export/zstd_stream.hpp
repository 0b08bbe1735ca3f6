#pragma once

#include <zstd.h>

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "longrun/engine/errors.hpp"

namespace longrun::slot {

/// Compresses text of any length into one zstd frame, and gives that to `write` a piece at a time.
class ZstdStream {
 public:
  using Write = std::function<void(std::string_view)>;

  explicit ZstdStream(const Write& write) : write_(write) {
    checked(ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1));
  }

  void add(std::string_view text) { compress(text, ZSTD_e_continue); }
  void finish() { compress({}, ZSTD_e_end); }

 private:
  static std::size_t checked(std::size_t result) {
    if (ZSTD_isError(result) != 0) {
      throw SystemError(std::string("cannot compress: ") + ZSTD_getErrorName(result));
    }
    return result;
  }

  void compress(std::string_view text, ZSTD_EndDirective directive) {
    ZSTD_inBuffer input{text.data(), text.size(), 0};
    for (bool is_done = false; !is_done;) {
      ZSTD_outBuffer output{room_.data(), room_.size(), 0};
      const std::size_t left = checked(ZSTD_compressStream2(context_.get(), &output, &input, directive));
      if (output.pos > 0) {
        write_({room_.data(), output.pos});
      }
      is_done = directive == ZSTD_e_end ? left == 0 : input.pos == input.size;
    }
  }

  const Write& write_;
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context_{ZSTD_createCCtx(), &ZSTD_freeCCtx};
  std::string room_ = std::string(ZSTD_CStreamOutSize(), '\0');
};

}  // namespace longrun::slot
