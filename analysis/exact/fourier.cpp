#include "analysis/exact/fourier.hpp"

#include <unsupported/Eigen/FFT>

namespace longrun {

Spectrum to_spectrum(const std::vector<double>& values) {
  Eigen::FFT<double> transform;
  transform.SetFlag(Eigen::FFT<double>::HalfSpectrum);
  Spectrum spectrum((values.size() / 2) + 1);
  transform.fwd(spectrum.data(), values.data(), static_cast<Eigen::Index>(values.size()));
  return spectrum;
}

std::vector<double> from_spectrum(const Spectrum& spectrum) {
  Eigen::FFT<double> transform;
  transform.SetFlag(Eigen::FFT<double>::HalfSpectrum);
  std::vector<double> values(2 * (spectrum.size() - 1));
  transform.inv(values.data(), spectrum.data(), static_cast<Eigen::Index>(values.size()));
  return values;
}

}  // namespace longrun
