#pragma once

#include <complex>
#include <memory>
#include <vector>

namespace longrun {

using Spectrum = std::vector<std::complex<double>>;

/// The n/2 + 1 distinct terms of the transform of n real values. n is a power of two, at least 4.
Spectrum to_spectrum(const std::vector<double>& values);

std::vector<double> from_spectrum(const Spectrum& spectrum);

/// Convolves many sequences with one kernel, and keeps the transform's tables between them.
class Convolver {
 public:
  /// The convolution is circular, over the kernel's length, which is a power of two and at least 4.
  explicit Convolver(const std::vector<double>& kernel);
  Convolver(const Convolver&) = delete;
  Convolver& operator=(const Convolver&) = delete;
  ~Convolver();

  /// `values` must be as long as the kernel.
  void apply(std::vector<double>& values);

 private:
  struct Transform;

  std::unique_ptr<Transform> transform_;
  Spectrum kernel_;
  Spectrum scratch_;
};

}  // namespace longrun
