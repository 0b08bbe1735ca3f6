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

struct Convolver::Transform : Eigen::FFT<double> {};

Convolver::Convolver(const std::vector<double>& kernel)
    : transform_(std::make_unique<Transform>()), kernel_(to_spectrum(kernel)), scratch_(kernel_.size()) {
  transform_->SetFlag(Eigen::FFT<double>::HalfSpectrum);
}

Convolver::~Convolver() = default;

void Convolver::apply(std::vector<double>& values) {
  const auto size = static_cast<Eigen::Index>(values.size());
  transform_->fwd(scratch_.data(), values.data(), size);
  for (std::size_t term = 0; term < scratch_.size(); ++term) {
    scratch_[term] *= kernel_[term];
  }
  transform_->inv(values.data(), scratch_.data(), size);
}

}  // namespace longrun
