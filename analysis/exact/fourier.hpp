#pragma once

#include <complex>
#include <functional>
#include <vector>

namespace longrun {

using Spectrum = std::vector<std::complex<double>>;

/// The n/2 + 1 distinct terms of the transform of n real values. n is a power of two, at least 4.
Spectrum to_spectrum(const std::vector<double>& values);

std::vector<double> from_spectrum(const Spectrum& spectrum);

/// A function that convolves sequences with this kernel, in place, and keeps the transform's tables between them. The
/// convolution is circular. All have the kernel's length, which is a power of two and at least 4.
std::function<void(std::vector<double>&)> convolver_of(const std::vector<double>& kernel);

}  // namespace longrun
