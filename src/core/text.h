// Building messages and JSON.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "core/dims.h"
#include "core/dtype.h"

namespace scanpad {

// Appends a JSON string. Bytes that are not UTF-8 become U+FFFD. Control and bidirectional
// characters are escaped, so the result is safe to print.
void AppendQuoted(std::string& out, std::string_view text, bool only_ascii = false);

// Text from a file or a caller, for a message: quoted, and cut if it is long.
struct Quoted {
  std::string_view text;
};

// What takes the place of a {} in a pattern. It erases the type, to keep each message's code small.
class Piece {
 public:
  // NOLINTBEGIN(google-explicit-constructor): arguments convert on their own
  template <std::integral Integer>
  Piece(Integer number) : kind_(Kind::kNumber), number_(static_cast<int64_t>(number)) {}
  Piece(const char* text) : Piece(std::string_view(text)) {}
  Piece(const std::string& text) : Piece(std::string_view(text)) {}
  Piece(std::string_view text) : Piece(Kind::kText, text.data(), text.size()) {}
  Piece(Quoted quoted) : Piece(Kind::kQuoted, quoted.text.data(), quoted.text.size()) {}
  Piece(DType type) : kind_(Kind::kType), number_(static_cast<int64_t>(type)) {}
  Piece(DimsView dims) : Piece(Kind::kDims, dims.data(), dims.size()) {}
  Piece(const Dims& dims) : Piece(DimsView(dims)) {}
  // NOLINTEND(google-explicit-constructor)

  void AppendTo(std::string& out) const;

 private:
  enum class Kind : uint8_t { kNumber, kType, kText, kQuoted, kDims };

  Piece(Kind kind, const void* items, size_t size)
      : kind_(kind), items_(items), number_(static_cast<int64_t>(size)) {}

  Kind kind_;
  const void* items_ = nullptr;
  int64_t number_;
};

void AppendPieces(std::string& out, const char* pattern, std::initializer_list<Piece> pieces);

template <class... Pieces>
void Append(std::string& out, const char* pattern, const Pieces&... pieces) {
  AppendPieces(out, pattern, {Piece(pieces)...});
}

template <class... Pieces>
std::string Format(const char* pattern, const Pieces&... pieces) {
  std::string text;
  Append(text, pattern, pieces...);
  return text;
}

// Adds an item to a list that commas separate, and ends a long list with an ellipsis.
void AppendListed(std::string& list, const Piece& item);

}  // namespace scanpad
