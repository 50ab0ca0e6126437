#include "core/text.h"

#include <array>
#include <charconv>

namespace scanpad {
namespace {

constexpr char32_t kReplacement = 0xFFFD;
constexpr size_t kMaxQuotedBytes = 200;
constexpr size_t kMaxListBytes = 1000;
constexpr size_t kMaxDimsShown = 64;

struct CodePoint {
  char32_t value;
  size_t bytes;
};

CodePoint FirstCodePoint(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text[0]);
  if (lead < 0x80) return {lead, 1};
  const size_t bytes = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < bytes) return {kReplacement, 1};
  char32_t value = lead & (0x7FU >> bytes);
  for (size_t i = 1; i < bytes; ++i) {
    const auto next = static_cast<uint8_t>(text[i]);
    if ((next & 0xC0) != 0x80) return {kReplacement, i};
    value = value << 6 | (next & 0x3F);
  }
  const bool overlong = value < (bytes == 4 ? 0x10000U : bytes == 3 ? 0x800U : 0x80U);
  const bool surrogate = value >= 0xD800 && value < 0xE000;
  return {overlong || surrogate || value > 0x10FFFF ? kReplacement : value, bytes};
}

bool NeedsEscape(char32_t value) {
  const bool control = value < 0x20 || (value >= 0x7F && value < 0xA0);
  const bool reorders = (value >= 0x2028 && value <= 0x202E) || (value >= 0x2066 && value <= 0x2069);
  return control || reorders || value == kReplacement;
}

void AppendEscape(std::string& out, char32_t unit) {
  out += "\\u";
  for (int shift = 12; shift >= 0; shift -= 4) out += "0123456789abcdef"[unit >> shift & 15];
}

void AppendNumber(std::string& out, int64_t number) {
  std::array<char, 20> digits{};
  out.append(digits.data(),
             std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr - digits.data());
}

void AppendDims(std::string& out, DimsView dims) {
  out += '[';
  for (size_t i = 0; i < dims.size() && i < kMaxDimsShown; ++i) {
    if (i > 0) out += ", ";
    if (IsSymbolic(dims[i])) {
      out += '?';
    } else {
      AppendNumber(out, dims[i]);
    }
  }
  out += dims.size() > kMaxDimsShown ? ", ...]" : "]";
}

}  // namespace

void AppendQuoted(std::string& out, std::string_view text, bool only_ascii) {
  out += '"';
  while (!text.empty()) {
    const auto [value, bytes] = FirstCodePoint(text);
    if (only_ascii && value > 0xFFFF) {
      AppendEscape(out, 0xD800 + ((value - 0x10000) >> 10));
      AppendEscape(out, 0xDC00 + (value & 0x3FF));
    } else if (NeedsEscape(value) || (only_ascii && bytes > 1)) {
      AppendEscape(out, value);
    } else {
      if (value == '"' || value == '\\') out += '\\';
      for (size_t i = 0; i < bytes; ++i) out += text[i];
    }
    text.remove_prefix(bytes);
  }
  out += '"';
}

void FormatArg::AppendTo(std::string& out) const {
  const auto size = static_cast<size_t>(number_);
  const auto* const characters = static_cast<const char*>(items_);
  switch (kind_) {
    case Kind::kNumber: AppendNumber(out, number_); break;
    case Kind::kType: out += NameOf(TypeOfCode(number_)); break;
    case Kind::kText: out += std::string_view(characters, size); break;
    case Kind::kQuoted:
      AppendQuoted(out, {characters, std::min(size, kMaxQuotedBytes)});
      if (size > kMaxQuotedBytes) out += "...";
      break;
    case Kind::kDims: AppendDims(out, {static_cast<const int64_t*>(items_), size}); break;
  }
}

void AppendFormatted(std::string& out, const char* pattern, std::initializer_list<FormatArg> args) {
  const FormatArg* next = args.begin();
  for (; *pattern != '\0'; ++pattern) {
    if (pattern[0] == '{' && pattern[1] == '}' && next != args.end()) {
      (next++)->AppendTo(out);
      ++pattern;
    } else {
      out += *pattern;
    }
  }
}

void AppendListed(std::string& list, const FormatArg& item) {
  if (list.size() > kMaxListBytes) return;
  if (!list.empty()) list += ", ";
  item.AppendTo(list);
  if (list.size() > kMaxListBytes) list += ", ...";
}

}  // namespace scanpad
