// Every generator writes to a buffer that fits the first-level cache, as it would for a game's kernel.

#include "analysis/benchmark/generators.hpp"

#include <array>
#include <pcg_random.hpp>
#include <random>
#include <type_traits>

#include "engine/random/bulk_draws.hpp"
#include "engine/random/stream_buffer.hpp"

namespace longrun {
namespace {

constexpr std::size_t words_a_buffer = StreamBuffer::byte_count / sizeof(std::uint32_t);

// Any element may be the sample, so the compiler must write them all.
template <class Buffer>
void count_items(const Buffer& buffer, std::size_t items, Tally& tally) {
  tally.counts[items_made_count] += items;
  tally.counts[items_sample_count] += buffer[buffer.front() % buffer.size()];
}

template <class Generator>
Generator generator_for(Block block) {
  return Generator(static_cast<typename Generator::result_type>(stream_seed(block, 0).state));
}

template <class Generator>
class PlainWordKernel final : public Kernel {
 public:
  void play(Block block, std::uint64_t rounds, Tally& tally, BlockWatch& /*watch*/) override {
    auto generator = generator_for<Generator>(block);
    for (std::uint64_t made = 0; made < rounds; made += words_a_buffer) {
      for (Output& output : buffer_) {
        output = static_cast<Output>(generator());
      }
      count_items(buffer_, words_a_buffer, tally);
    }
  }

 private:
  using Output = std::conditional_t<(Generator::max() > UINT32_MAX), std::uint64_t, std::uint32_t>;

  std::array<Output, StreamBuffer::byte_count / sizeof(Output)> buffer_{};
};

template <class Generator>
class PlainDrawKernel final : public Kernel {
 public:
  explicit PlainDrawKernel(std::uint32_t range) : range_(range) {}

  void play(Block block, std::uint64_t rounds, Tally& tally, BlockWatch& /*watch*/) override {
    auto generator = generator_for<Generator>(block);
    std::uniform_int_distribution<std::uint32_t> distribution(0, range_ - 1);
    for (std::uint64_t made = 0; made < rounds; made += draws_.size()) {
      for (std::uint32_t& draw : draws_) {
        draw = distribution(generator);
      }
      count_items(draws_, draws_.size(), tally);
    }
  }

 private:
  std::uint32_t range_;
  std::array<std::uint32_t, words_a_buffer> draws_{};
};

class StreamWordKernel final : public Kernel {
 public:
  explicit StreamWordKernel(Isa isa) : isa_(isa) {}

  void play(Block block, std::uint64_t rounds, Tally& tally, BlockWatch& /*watch*/) override {
    Stream stream(block, 0, isa_);
    for (std::uint64_t made = 0; made < rounds; made += words_a_buffer) {
      count_items(buffer_.refill(stream), words_a_buffer, tally);
    }
  }

 private:
  StreamBuffer buffer_;
  Isa isa_;
};

class StreamDrawKernel final : public Kernel {
 public:
  StreamDrawKernel(Isa isa, std::uint32_t range) : isa_(isa), range_(range) {}

  void play(Block block, std::uint64_t rounds, Tally& tally, BlockWatch& /*watch*/) override {
    Stream stream(block, 0, isa_);
    for (std::uint64_t made = 0; made < rounds;) {
      const auto bytes = buffer_.refill(stream);
      for (std::size_t start = 0; start < bytes.size(); start += draws_.size()) {
        const std::size_t count = draw_in_bulk(isa_, bytes.subspan(start, draws_.size()), range_, draws_.data());
        count_items(draws_, count, tally);
        made += count;
      }
    }
  }

 private:
  StreamBuffer buffer_;
  alignas(64) std::array<std::uint32_t, words_a_buffer> draws_{};
  Isa isa_;
  std::uint32_t range_;
};

template <class Generator>
constexpr TimedGenerator plain_generator(std::string_view name) {
  return {.name = name,
          .words = [](Isa) -> std::unique_ptr<Kernel> { return std::make_unique<PlainWordKernel<Generator>>(); },
          .draws = [](Isa, std::uint32_t range) -> std::unique_ptr<Kernel> {
            return std::make_unique<PlainDrawKernel<Generator>>(range);
          }};
}

constexpr TimedGenerator stream_generator{
    .name = "stream",
    .is_vectorised = true,
    .words = [](Isa isa) -> std::unique_ptr<Kernel> { return std::make_unique<StreamWordKernel>(isa); },
    .draws = [](Isa isa, std::uint32_t range) -> std::unique_ptr<Kernel> {
      return std::make_unique<StreamDrawKernel>(isa, range);
    }};

}  // namespace

std::span<const TimedGenerator> timed_generators() {
  static constexpr std::array generators{plain_generator<pcg32>("pcg32"), plain_generator<pcg64>("pcg64"),
                                         plain_generator<std::mt19937>("mt19937"),
                                         plain_generator<std::mt19937_64>("mt19937_64"), stream_generator};
  return generators;
}

}  // namespace longrun
