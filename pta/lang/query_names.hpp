#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "pta/lang/scope.hpp"

namespace optempo::lang {

/// The names that a query can use, recovered from a finished network.
class QueryNames {
 public:
  /// What can follow `Process.`
  struct Members {
    Scope declared;
    std::unordered_map<std::string, LocationId> locations;
  };

  explicit QueryNames(const Network& network);

  const Scope& globals() const { return globals_; }
  std::optional<ProcessId> find_process(const std::string& name) const;
  /// Indexes the process on first use.
  const Members& members(ProcessId process);

 private:
  struct Owned {
    std::vector<ObjectId> objects;
    std::vector<FunctionId> functions;
    std::optional<Members> members;
  };

  const Network& network_;
  Scope globals_;
  std::unordered_map<std::string, ProcessId> processes_;
  IdVector<ProcessId, Owned> owned_;
};

}  // namespace optempo::lang
