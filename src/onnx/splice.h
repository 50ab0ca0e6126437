// Editing protobuf bytes without decoding them. What no edit touches is copied as it is, so unknown
// fields survive, and weights cost one copy.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace scanpad::rewrite {

// The bytes of an edited message, as runs of the original, of its edits and of new headers.
struct Spliced {
  std::vector<std::string_view> runs;
  uint64_t size = 0;
  std::deque<std::string> headers;

  [[nodiscard]] std::string Joined() const;
};

// A string or message field, at any depth, is named by its content: a view into the original bytes.
// The lengths of the messages around an edit follow from it.
class Edits {
 public:
  // Puts whole `fields` in the place of the field. Edits inside it then have no effect.
  void Replace(std::string_view content, std::string fields);
  void Remove(std::string_view content) { Replace(content, {}); }
  // These add `fields` inside a message, which may be the outermost one.
  void Prepend(std::string_view message, std::string fields);
  void Append(std::string_view message, std::string fields);

  // Equal for equal edits of `message`, made in the same order.
  [[nodiscard]] std::string Signature(std::string_view message) const;

  // `message` must be well formed. It and these edits must outlive the result.
  void Apply(std::string_view message, Spliced& result);

 private:
  enum class Kind : uint8_t { kReplace, kPrepend, kAppend };
  struct Edit {
    // Where the content starts. No two fields share that, since a header stands before each.
    const char* at;
    Kind kind;
    std::string fields;
  };
  class Splicer;

  void Add(std::string_view content, Kind kind, std::string fields);

  std::vector<Edit> edits_;
};

}  // namespace scanpad::rewrite
