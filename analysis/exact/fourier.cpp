#include "analysis/exact/fourier.hpp"

#include <algorithm>
#include <unsupported/Eigen/FFT>

namespace longrun {
namespace {

Eigen::FFT<double> half_transform() { return {{}, Eigen::FFT<double>::HalfSpectrum}; }

}  // namespace

Spectrum to_spectrum(const std::vector<double>& values) {
  Spectrum spectrum((values.size() / 2) + 1);
  half_transform().fwd(spectrum.data(), values.data(), static_cast<Eigen::Index>(values.size()));
  return spectrum;
}

std::vector<double> from_spectrum(const Spectrum& spectrum) {
  std::vector<double> values(2 * (spectrum.size() - 1));
  half_transform().inv(values.data(), spectrum.data(), static_cast<Eigen::Index>(values.size()));
  return values;
}

std::function<void(std::vector<double>&)> convolver_of(const std::vector<double>& kernel) {
  const Spectrum factors = to_spectrum(kernel);
  return [transform = half_transform(), factors, terms = factors](std::vector<double>& values) mutable {
    const auto size = static_cast<Eigen::Index>(values.size());
    transform.fwd(terms.data(), values.data(), size);
    std::ranges::transform(terms, factors, terms.begin(), std::multiplies());
    transform.inv(values.data(), terms.data(), size);
  };
}

}  // namespace longrun
