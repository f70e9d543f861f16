#pragma once

#include <gmock/gmock.h>

#include <string>

#include "pta/lang/read.hpp"
#include "pta/lang/write.hpp"

namespace optempo {

/// A model with one process P, which has one edge from `a` to `b`.
inline std::string one_edge(const std::string& declarations, const std::string& labels = "",
                            const std::string& invariant = "") {
  return declarations + "\nprocess P() { state a { " + invariant +
         " }, b; init a; trans a -> b { " + labels + " }; }\nsystem P;\n";
}

/// The same in XML. `labels` are elements.
inline std::string one_xml_edge(const std::string& declarations, const std::string& labels = "",
                                const std::string& rest = "<system>system P;</system>") {
  return "<nta><declaration>" + declarations +
         "</declaration>\n<template><name>P</name><location id='id0'><name>a</name></location>"
         "<location id='id1'/><init ref='id0'/>\n<transition><source ref='id0'/><target "
         "ref='id1'/>" +
         labels + "</transition></template>\n" + rest + "</nta>";
}

inline Network network_of(const std::string& text) { return parse_model(text, "m").network; }

inline const Edge& first_edge(const Network& network) {
  return network.processes.front().edges.front();
}

/// The message of the InputError that `action` throws, or "no error".
template <class Action>
std::string error_from(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

inline std::string load_error(const std::string& text) {
  return error_from([&] { parse_model(text, "m"); });
}

inline std::string repeated(const std::string& text, int times) {
  std::string result;
  while (times-- > 0) result += text;
  return result;
}

}  // namespace optempo
