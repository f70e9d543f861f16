#include "pta/plan/fingerprint.hpp"

#include <fmt/format.h>

namespace optempo {
namespace {

/// Fowler, Noll and Vo's FNV-1a, which unlike std::hash is the same in every build.
class Digest {
 public:
  Digest& add(std::string_view word) {
    for (const char byte : word) mix(static_cast<unsigned char>(byte));
    mix(0xFF);
    return *this;
  }
  std::uint64_t value() const { return value_; }
  std::string text() const { return fmt::format("{:016x}", value_); }

 private:
  void mix(unsigned char byte) { value_ = (value_ ^ byte) * 0x100000001B3U; }

  std::uint64_t value_ = 0xCBF29CE484222325U;
};

}  // namespace

std::string times_fingerprint(const std::vector<Plan::Step>& steps) {
  Digest digest;
  for (const Plan::Step& step : steps) digest.add(step.time.text());
  return digest.text();
}

std::string moves_fingerprint(const std::vector<Plan::Step>& steps) {
  Digest digest;
  for (const Plan::Step& step : steps) {
    digest.add(step.channel);
    for (const Plan::Move& move : step.moves) {
      std::uint64_t selected = 0;
      for (const auto& [name, value] : move.select) {
        selected += Digest{}.add(name).add(std::to_string(value)).value();
      }
      digest.add(move.process).add(move.from).add(move.to).add(std::to_string(selected));
    }
  }
  return digest.text();
}

std::string json_fingerprint(const Json& value) {
  Digest digest;
  const std::optional<Fraction> number = Fraction::parse(value.text());
  digest.add(number ? number->text() : value.text());
  for (const Json& item : value.items()) digest.add(json_fingerprint(item));
  std::uint64_t members = 0;
  for (const auto& [key, member] : value.members()) {
    members += Digest{}.add(key).add(json_fingerprint(member)).value();
  }
  return digest.add(std::to_string(members)).text();
}

}  // namespace optempo
