#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace optempo {

/// A fault in what the user gave us. The message is complete and ready to print; exit status 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A text that expressions were read from.
struct Source {
  std::string file;
  /// Where in the file, such as "template Train, guard". May be empty.
  std::string context;
  /// The whole file, shared among its labels.
  std::shared_ptr<const std::string> text;
};

/// A byte of a source. The default is nowhere, which is where built networks come from.
struct Place {
  /// One more than the position in `Sources`.
  std::uint32_t source = 0;
  std::uint32_t offset = 0;
};

class Sources {
 public:
  /// Returns the place of the text's first byte.
  Place add(Source source);
  /// The text that `place` is in, which must not be nowhere.
  const Source& at(Place place) const { return sources_[place.source - 1]; }

  /// "file:line:column: message (context)", then the line with a caret under the place.
  InputError error(Place place, std::string_view message) const;

 private:
  std::vector<Source> sources_;
};

/// "; did you mean 'x'?" for the candidate nearest to `name`, or nothing if none is near.
std::string suggestion(std::string_view name, std::span<const std::string> candidates);

}  // namespace optempo
