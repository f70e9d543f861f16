#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "pta/model/network.hpp"
#include "pta/plan/plan.hpp"

namespace optempo {

/// Commands for each move that all four names fit; an empty name fits anything. With a channel
/// alone, only the sender's move counts.
struct Binding {
  /// A channel, an array of them, or a part of one: "go", "leave", "leave[2]".
  std::string channel;
  /// A process, or a template for all of its instances: "Gate", "Train(0)", "Train".
  std::string process;
  std::string from;
  std::string to;
  /// Their texts hold placeholders such as `{process}`.
  std::vector<Command> commands;
  /// For messages: "file:line:column".
  std::string origin;
};

struct Bindings {
  /// The length of one of the user's units of time.
  Fraction seconds_per_unit{1};
  std::vector<Binding> bindings;
  std::vector<Command> safe_state;
};

/// Throws InputError.
Bindings read_bindings(const std::filesystem::path& path);
/// The same for a text in memory. `file` is for messages.
Bindings parse_bindings(std::string text, const std::string& file);

/// Throws InputError if a binding matches nothing in the network, or uses a placeholder that one of
/// its matches cannot fill. To be called before the search, so that a slip costs no time.
void check_bindings(const Bindings& bindings, const Network& network);

/// Gives the plan its commands, time unit and safe state, in place of any that it had.
void apply_bindings(const Bindings& bindings, Plan& plan);

}  // namespace optempo
