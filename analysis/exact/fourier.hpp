#pragma once

#include <complex>
#include <vector>

namespace longrun {

using Spectrum = std::vector<std::complex<double>>;

/// The n/2 + 1 distinct terms of the transform of n real values. n is a power of two, at least 4.
Spectrum to_spectrum(const std::vector<double>& values);

std::vector<double> from_spectrum(const Spectrum& spectrum);

}  // namespace longrun
