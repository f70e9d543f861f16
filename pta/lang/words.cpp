#include "pta/lang/words.hpp"

#include <algorithm>
#include <array>

namespace optempo {
namespace {

using namespace std::string_view_literals;

constexpr std::array kTypeWords = {"int"sv,    "bool"sv, "clock"sv,  "chan"sv,      "const"sv,
                                   "struct"sv, "void"sv, "urgent"sv, "broadcast"sv, "typedef"sv};

constexpr std::array kKeywords = {
    "true"sv, "false"sv, "not"sv, "and"sv,    "or"sv,     "imply"sv,  "if"sv,     "else"sv,
    "for"sv,  "while"sv, "do"sv,  "return"sv, "forall"sv, "exists"sv, "system"sv, "process"sv};

/// Each has a blank on both sides.
constexpr std::string_view kOtherReservedWords =
    " meta scalar double string hybrid xor sum break continue switch case default assert state"
    " commit init trans select guard sync assign probability branchpoint priority progress gantt"
    " before_update after_update import dynamic spawn exit numOf foreach location rate deadlock"
    " sup inf bounds control simulate strategy under query Pr A E M R U W X IO cost remaining heur"
    " abs fabs fmod fma fmax fmin fdim exp exp2 expm1 ln log log10 log2 log1p pow sqrt cbrt hypot"
    " sin cos tan asin acos atan atan2 sinh cosh tanh ceil floor trunc round fint random"
    " int8_t uint8_t int16_t uint16_t int32_t INT8_MIN INT8_MAX UINT8_MAX INT16_MIN INT16_MAX"
    " UINT16_MAX INT32_MIN INT32_MAX optempo_cost_scale optempo_time_scale ";

}  // namespace

bool is_reserved_word(std::string_view word) {
  if (word.empty()) return false;
  if (lang::is_keyword(word)) return true;
  const std::string_view list = kOtherReservedWords;
  for (auto at = list.find(word, 1); at != std::string_view::npos; at = list.find(word, at + 1)) {
    if (list[at - 1] == ' ' && list.substr(at + word.size()).starts_with(' ')) return true;
  }
  return false;
}

namespace lang {

bool is_type_word(std::string_view word) {
  return std::ranges::find(kTypeWords, word) != kTypeWords.end();
}

bool is_keyword(std::string_view word) {
  return is_type_word(word) || std::ranges::find(kKeywords, word) != kKeywords.end();
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

}  // namespace lang
}  // namespace optempo
